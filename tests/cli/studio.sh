# A shader model, a profile, a layer and a variant are added by YAML and HLSL alone.
mkdir -p studio/house/include studio/fast studio/headers
cat > studio/multilib.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Extends: shipped
ShaderModels: [{Name: 6.10, Features: [novelty]}]
Profiles: [{Prefix: kernel, Stage: compute}]
Variants:
- {Dir: house, Flags: []}
- {Dir: fast, Flags: [hlsl:feature=novelty], When: [hlsl:sm > 6.9], IncludeDirs: [headers]}
END
cat > studio/house/house.hlsl <<'END'
intrinsic uint tier() { return 1001; }
struct Pair { uint first, second; };
uint total(Pair pair) { return pair.first + pair.second; }
END
echo 'intrinsic uint tier() { return 2002; }' > studio/fast/fast.hlsl
echo '#define BONUS 10' > studio/house/include/bonus.h
echo '#define BONUS 20' > studio/headers/bonus.h
cat > a.hlsl <<'END'
#include <bonus.h>
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    Pair pair = {tier(), BONUS};
    data[0] = total(pair);
    data[1] = __SHADER_TARGET_MINOR + 3000;
}
END
config=--multi-lib-config=studio/multilib.yaml
succeeds hlsl-driver "$config" --lint-multilib
succeeds hlsl-driver "$config" -T kernel_6_6 --emit-ir a.hlsl
has stdout 1011
succeeds hlsl-driver --sysroot=studio -T cs_6_10 -spirv --emit-ir a.hlsl
has stdout 2022
has stdout 3010
succeeds hlsl-driver "$config" -T kernel_6_10 -spirv a.hlsl -Fo a.spv -MF a.d
valid a.spv
has a.d studio/multilib.yaml
has a.d studio/fast/fast.hlsl
succeeds hlsl-driver "$config" -T kernel_6_10 -print-multi-flags
has stdout -Tcs_6_10
has stdout --target=dxil-pc-shadermodel6.10-compute
fails hlsl-driver -T cs_6_10 -spirv a.hlsl
fails hlsl-driver -T kernel_6_6 a.hlsl

# Without a layer, the output changes.
cat > dot.hlsl <<'END'
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = dot4add_u8packed(data[1], data[2], data[3]); }
END
printf 'MultilibVersion: 1.0\nExtensions: hlsl-1\nExtends: studio/multilib.yaml\nRemove: [sm6.4]\n' > less.yaml
succeeds hlsl-driver -T cs_6_6 --emit-ir dot.hlsl
has stdout dot4add
succeeds hlsl-driver --multi-lib-config=less.yaml -T cs_6_6 --emit-ir dot.hlsl
lacks stdout dot4add

mv studio/house studio/moved
succeeds hlsl-driver "$config" -T cs_6_6 dot.hlsl -Fo dot.dxil
has stderr "studio/multilib.yaml:7:3: warning: there is no folder 'studio/house'"
