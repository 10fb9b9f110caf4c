# Every build variant of the shipped configuration selects itself and gives a valid object.
succeeds hlsl-driver --lint-multilib
cat > a.hlsl <<'END'
RWStructuredBuffer<uint> data;
[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex)
{
    data[i] = dot4add_u8packed(data[i], pack_u8(uint4(i, 1, 2, 3)), WaveMatch(i).x) + sizeof(half);
}
END
sed 's/WaveMatch(i).x/0/' a.hlsl > plain.hlsl
succeeds hlsl-driver --all-variants -T cs plain.hlsl -Fo out/
hlsl-driver -print-multi-lib > lines
equal "$(wc -l < lines) $(grep -c '"status": "built"' out/manifest.json)" '26 26'
while IFS=';' read -r dir options; do
    # shellcheck disable=SC2046
    set -- $(echo "$options" | sed 's/@/ -/g')
    equal "$(hlsl-driver -print-multi-directory "$@" | tail -n 1)" "$dir"
    case $dir in dxil/*) object=out/$dir/plain.dxil ;; *) object=out/$dir/plain.spv ;; esac
    valid "$object"
    succeeds hlsl-driver -T cs "$@" plain.hlsl -Fo alone
    same alone "$object"
    has out/manifest.json "\"sha256\": \"$(sha256sum < alone | cut -d ' ' -f 1)\""
done < lines

built() { (cd "$1" && find . -name '*.dxil' -o -name '*.spv' | LC_ALL=C sort | tr '\n' ' '); }
succeeds hlsl-driver --variant=dxil/sm6.0 --variant=spirv/vulkan1.3/ -T cs a.hlsl -Fo two
equal "$(built two)" './dxil/sm6.0/a.dxil ./spirv/vulkan1.3/a.spv '
fails hlsl-driver --variant=dxil/sm6 -T cs a.hlsl -Fo two
has stderr "unknown build variant 'dxil/sm6'; did you mean 'dxil/sm6.0'?"

# Options that select another variant narrow the list, and never mislabel an object.
succeeds hlsl-driver --all-variants -T cs --shader-model=6.4 -enable-16bit-types --variant=dxil a.hlsl -Fo one
equal "$(built one)" './dxil/sm6.4-16bit/a.dxil '
fails hlsl-driver --variant=dxil/sm6.4 -T ms a.hlsl -Fo none
has stderr 'skipped the variant dxil/sm6.4: the mesh stage needs shader model 6.5 or later'
has stderr 'no variant can be built'

echo '[shader("raygeneration")] void rays() {}' > rays.hlsl
succeeds hlsl-driver --variant=spirv/vulkan1.1 --variant=spirv/vulkan1.2 -T lib rays.hlsl -Fo rays
equal "$(built rays)" './spirv/vulkan1.2/rays.spv '
has stderr 'skipped the variant spirv/vulkan1.1: ray tracing libraries need SPIR-V 1.4'

cat > late.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Extends: shipped
Profiles: [{Prefix: cs, Stage: compute, Since: 6.6}]
END
succeeds hlsl-driver --multi-lib-config=late.yaml --variant=dxil/sm6.5 --variant=dxil/sm6.6 -T cs a.hlsl -Fo late
equal "$(built late)" './dxil/sm6.6/a.dxil '
has late/manifest.json '"reason": "the compute stage needs shader model 6.6 or later, not 6.5"'

# One failure writes nothing, and names the variants that it happened in.
fails hlsl-driver --variant=dxil -fmultilib-flag=no-emulation -T cs a.hlsl -Fo strict
has stderr 'note: in the variants dxil/sm6.5, dxil/sm6.5-16bit'
lacks stderr 'dxil/sm6.6'
[ ! -e strict ] || die 'a failure wrote objects'

sed 's|^Profiles.*|Variants: [{Dir: a/../../escaped, Flags: [], Args: [--shader-model=6.0]}]|' late.yaml > up.yaml
fails hlsl-driver --multi-lib-config=up.yaml --all-variants -T cs plain.hlsl -Fo inside/
has stderr 'leads out of the output folder'
[ ! -e escaped ] || die 'a variant was written outside the folder'

# A mistake in a variant's own options is shown where it stands.
printf 'MultilibVersion: 1.0\nExtensions: hlsl-1\nVariants:\n- {Dir: a, Flags: [], Args: [--shader-modl=6.0]}\n' > slip.yaml
fails hlsl-driver --multi-lib-config=slip.yaml --all-variants -T cs "$SOURCE/examples/blur.hlsl" -Fo slip/
has stderr 'slip.yaml:4:3: error:'
