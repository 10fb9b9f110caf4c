# A configuration reads alike however it was saved, and a bad one is refused with its place.
cat > clean <<'END'
MultilibVersion: 1.0
Variants:
- Dir: café
  Flags: [-O3]
- Dir: 6.10
  Flags:
  - -O3
- Dir: bare
  Flags:
END
reads_alike() {
    cat > m.yaml
    succeeds hlsl-driver --multi-lib-config=m.yaml -print-multi-directory
    equal "$(tr '\n' ' ' < stdout)" 'café 6.10 bare '
}
reads_alike < clean
{ printf '\357\273\277'; sed 's/$/\r/' clean; } | reads_alike
{ printf '\377\376'; iconv -f UTF-8 -t UTF-16LE clean; } | reads_alike
{ printf '\376\377'; iconv -f UTF-8 -t UTF-16BE clean; } | reads_alike
{ cat clean; printf -- '---\nnot: [read\n'; } | reads_alike
echo '{Variants: [{Flags: &f ["-O3"], Dir: "caf\u00e9"}, {Dir: 6.10, Flags: *f},
       {Dir: bare, Flags: ~}], MultilibVersion: 1}' | reads_alike

refused() {
    cat > m.yaml
    fails hlsl-driver --multi-lib-config=m.yaml -print-multi-directory
    has stderr "m.yaml:$1"
}
with_header() { printf 'MultilibVersion: 1.0\nExtensions: hlsl-1\n%b\n' "$1"; }
: | refused '1:1: error: the configuration is empty'
sed 's/Variants/Varients/' clean | refused "2:1: error: unknown key 'Varients'; did you mean 'Variants'?"
sed 's/$/\r/; s/1\.0/2.0/' clean | refused "1:18: error: multilib version '2.0'"
iconv -f UTF-8 -t ISO-8859-1 clean | refused '3:'
{ cat clean; echo '  When: []'; } | refused "10:3: error: the key 'When' needs 'Extensions: hlsl-1'"
{ cat clean; echo '  Dir: again'; } | refused "10:3: error: the key 'Dir' is repeated"
with_header 'Variants: [{Dir: a' | refused '4:1: error: invalid YAML'
with_header 'Variants: [{Dir: /a, Flags: []}]' | refused "3:18: error: the folder '/a' must be relative"
with_header 'Variants: [{Dir: a, Flags: x}]' | refused "3:28: error: 'Flags' must be a list"
with_header 'Variants: [{Dir: a, Flags: [], When: [hlsl:sm => 6]}]' | refused '3:39: error:'
with_header 'Variants: [{Dir: a, Flags: [], When: [hlsl:sm > six]}]' | refused "3:39: error: 'six' has no order"
with_header 'Groups: [{Name: ship, Type: Exclusive}]\nVariants: [{Dir: a, Flags: [], Group: shop}]' |
    refused "4:39: error: unknown group 'shop'; did you mean 'ship'?"
with_header 'Extends: shipped\nVariants: [{Dir: dxil/sm6.0, Flags: [], Args: []}]' |
    refused '4:12: error: two build variants'
with_header 'Extends: shipped\nRemove: [emulatoin]' | refused "4:10: error: unknown variant 'emulatoin'; did you"
with_header 'Extends: m.yaml' | refused '3:10: error: this configuration extends itself'
with_header 'Variants: []\nMappings: [{Match: "a+?", Flags: [x]}]' | refused '4:20: error: the POSIX pattern'
with_header 'Variants: []\nMappings: [{Match: "(.*)*(.*)*(.*)*[0-9]{9}", Flags: [x]}]' | refused '4:20: error:'
has stderr 'runs away'

{
    echo 'a0: &a0 [x, x, x, x, x, x, x, x]'
    for i in 1 2 3 4 5 6 7 8 9; do
        alias="*a$((i - 1))"
        echo "a$i: &a$i [$alias, $alias, $alias, $alias, $alias, $alias, $alias, $alias]"
    done
} | refused ''
has stderr 'aliases expand to more than'
echo 'a: &a [*a]' | refused "1:8: error: no anchor 'a' ends before"
head -c 100000 /dev/zero | tr '\0' '[' | refused '1:66: error: this nests more than'

cat > m.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Groups: [{Name: g, Type: Exclusive}]
Mappings:
- {Match: '-O\d', Flags: [digit]}
- {Match: '-Zpr|-Zi', Flags: [either]}
Variants:
- {Dir: shadowed, Flags: [hlsl:backend=dxil, hlsl:matrix=row], Group: g}
- {Dir: ., Flags: [hlsl:backend=dxil], Group: g}
- {Dir: ., Flags: [hlsl:16bit=no]}
- {Dir: built, Flags: [-Zs], When: [hlsl:sn > 6], Args: [-Zi]}
- {Dir: ., Flags: [hlsl:backend=spirv], When: {not: [-O1, spirv:layout=gl]}}
END
fails hlsl-driver --multi-lib-config=m.yaml --lint-multilib
has stderr 'm.yaml:5:11: error: in a POSIX pattern \d is only the letter d'
has stderr "m.yaml:6:11: error: the choices of '-Zpr|-Zi'"
has stderr 'm.yaml:8:3: error: shadowed is never selected: a later variant of its group always wins'
has stderr "m.yaml:8:3: error: there is no folder 'shadowed'"
has stderr "produces 'hlsl:16bit=no'; did you mean 'hlsl:16bit=on'?"
has stderr "produces 'hlsl:sn'; did you mean 'hlsl:sm'?"
has stderr 'built cannot be built from its own Args: the flag -Zs is missing'
has stderr 'get no library, such as: -spirv -Tcs_6_0 -Zpc -fvk-use-gl-layout -fno-debug -O1;'
lacks stderr 'm.yaml:9:'
lacks stderr 'm.yaml:12:'

# The shipped file is baked into the program, and yet an edit counts, even one that keeps its size.
mkdir -p moved/config
cp "$BUILD/hlsl-driver$EXE" moved
wrap_programs moved
sed 's/{Prefix: cs,/{Prefix: ks,/' "$SOURCE/config/multilib.yaml" > moved/config/multilib.yaml
succeeds moved/hlsl-driver -T ks_6_0 -print-multi-flags
has stdout hlsl:stage=compute
fails moved/hlsl-driver -T cs_6_0 -print-multi-flags
