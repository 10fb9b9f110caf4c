# A source gives the same object however it was saved, and look-alike characters are named.
compile() { succeeds hlsl-driver -T ps_6_0 shader.hlsl -Fo "$1"; }
# shellcheck disable=SC2059 # the comment holds escapes
write() { printf "float4 main() : SV_Target { // $1\n return 1; }" >shader.hlsl; }

write 'plain'
compile plain.dxil
# Windows-1252; then Shift-JIS, whose last byte here is a backslash in ASCII.
for comment in 'caf\351' '\225\134' '\202\240\203\134\r'; do
    write "$comment"
    compile other.dxil
    same plain.dxil other.dxil
done
# After a whole character, in UTF-8 or in Shift-JIS, a backslash still continues the comment.
for comment in '\350\241\250\134\n junk' '\202\240\134 \n junk'; do
    write "$comment"
    compile other.dxil
    same plain.dxil other.dxil
done

printf 'float4 main() : SV_Target { return\302\2401; }' >shader.hlsl
compile other.dxil
has stderr 'no-break space'
same plain.dxil other.dxil

printf '[RootSignature(\342\200\234\342\200\235)] void f();\nint x = 2 \342\200\223 1;' >shader.hlsl
fails hlsl-driver -T ps_6_0 shader.hlsl -Fo other.dxil
has stderr 'smart quote'
has stderr 'typographic dash'
printf 'int x = \223a\224;\nint y =\2401;' >shader.hlsl
fails hlsl-driver -T ps_6_0 shader.hlsl -Fo other.dxil
has stderr 'shader.hlsl:1:9: error: a smart quote (U+201C)'
has stderr 'shader.hlsl:2:8: error: a no-break space'

# Every kind of file, in a folder of any name, saved in every way. Each has a comment with an @.
folder='тени 影'
mkdir clean "$folder"
printf '#include "päth ü.h" // @\n#define TWO \\\n 2\nfloat main() : SV_Target { return ONE + TWO; }\n' >clean/a.hlsl
printf '/* @ */ // @\n#define ONE (OWN + \\\n 1)\n' >'clean/päth ü.h'
printf '# @\nMultilibVersion: 1.0 # @\nExtensions: hlsl-1\nExtends: shipped\n' >clean/config.yaml
printf '# @\n-T ps_6_0 -DOWN=1 # @\n"%s/a.hlsl"\n' "$folder" >clean/a.rsp
printf '// @\n#if 1\na.hlsl -T ps -m 6_0 -X -DOWN=1\n#endif\n' >clean/a.cfg
printf '# @\nBuildVersion: 1\nShaders: # @\n- File: a.hlsl\n  Profile: ps_6_0\n  Defines: [OWN=1]\n' >clean/a.yaml
cp clean/* "$folder"
succeeds hlsl-driver "@$folder/a.rsp" -Fo clean.dxil
succeeds hlsl-driver "@$folder/a.rsp" -fcgl -Fo clean/a.ir
marked() { printf '\357\273\277' && cat; }
marked_utf16() { marked | iconv -f UTF-8 -t "$1"; }
commented() { LC_ALL=C sed "s/\\([#/*]\\) @/\\1 $1/g"; }
crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
blank_after_backslash() { sed 's/\\$/\\ \t/'; }
for way in marked 'marked_utf16 UTF-16LE' 'marked_utf16 UTF-16BE' 'iconv -f UTF-8 -t UTF-16LE' \
    'iconv -f UTF-8 -t UTF-16BE' 'commented \x93caf\xe9\x94\x85' 'commented \xc2\x85\x40\x95\x5c' \
    crlf cr 'head -c -1' blank_after_backslash; do
    echo "saved by: $way"
    for file in clean/*; do $way <"$file" >"$folder/${file#*/}"; done
    succeeds hlsl-driver "@$folder/a.rsp" --multi-lib-config="$folder/config.yaml" -Fo "$folder/a.dxil"
    same clean.dxil "$folder/a.dxil"
    succeeds hlsl-as "$folder/a.ir" -o other.dxil
    same clean.dxil other.dxil
    succeeds hlsl-build "$folder/a.yaml" -o "$folder/yaml"
    same clean.dxil "$folder"/yaml/objects/*
    succeeds hlsl-build "$folder/a.cfg" -o "$folder/cfg"
    same clean.dxil "$folder/cfg/a.dxil"
done

# Look-alikes are named outside sources too.
# shellcheck disable=SC2059
named() {
    printf -- "$2" >"$1"
    case $1 in
    *.rsp) fails hlsl-driver "@$1" ;;
    *) fails hlsl-build "$1" -o never ;;
    esac
    has stderr "$3"
}
named a.rsp 'shader.hlsl \342\200\223T ps_6_0' 'note: that holds a typographic dash (U+2013)'
named a.rsp '-T ps_6_0 \342\200\234a.hlsl\342\200\235' 'note: that holds a smart quote'
named a.cfg 'shader.hlsl\302\240-T ps' 'a.cfg:1:12: note: a no-break space (U+00A0) stands here'
named a.yaml 'BuildVersion:\302\2401\nShaders: []' 'a.yaml:1:14: note: a no-break space'
named a.yaml 'Defines: [A=caf\351]' 'a.yaml:1:11: error: outside comments, the file must be UTF-8'
named a.cfg '// a\n// b\000' 'a.cfg:2:5: error: a build file cannot hold a NUL byte'
