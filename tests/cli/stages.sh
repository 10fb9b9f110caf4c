# The pipeline in pieces gives the bytes of one step, and the identity target's IR is finished later.
cp "$SOURCE/examples/blur.hlsl" .
cat > part.hlsli <<'END'
#define TWICE(x) ((x) * 2)
#line 50 "generated.txt"
uint step_on(uint n) { uint doubled = TWICE(n); return n > 9 ? doubled : n + 1; }
END
cat > a.hlsl <<'END'
#include "part.hlsli"
#define SIGNATURE "UAV(u0)"
RWStructuredBuffer<uint> data : register(u0);
[numthreads(1, 1, 1)] void main()
{
    uint values[2];
    [unroll] for (uint i = 0; i < 2; i++)
        values[i] = step_on(data[i]);
    data[0] = values[0] + values[1];
}
END
staged() {
    succeeds hlsl-driver "$@" -Fo one
    succeeds hlsl-driver "$@" -fcgl -Fo a.ir
    succeeds hlsl-opt a.ir -o b.ir
    succeeds hlsl-as b.ir -o two
    same one two
    succeeds hlsl-as a.ir -o two
    same one two
}
staged -T rootsig_1_1 -E SIGNATURE a.hlsl
staged -T cs_6_0 -Od -Zi -Qembed_debug a.hlsl
staged -T cs_6_0 -Od -spirv -fspv-debug=vulkan-with-source a.hlsl
staged -T cs_6_0 -spirv -fspv-target-env=vulkan1.3 -fvk-u-shift 7 all -fvk-use-dx-layout blur.hlsl
staged -T cs_6_6 -rootsig-define SIGNATURE a.hlsl
hlsl-opt a.ir | hlsl-as /dev/stdin -o piped
same piped one
sed 's/^capabilities.*/&\nlegal/' a.ir > edited.ir
succeeds hlsl-as edited.ir -o two
same one two

succeeds hlsl-opt --list-passes
mv stdout passes
while read -r pass _; do
    succeeds hlsl-opt "--passes=$pass" a.ir -o b.ir
    succeeds hlsl-as b.ir -o two
    valid two
done < passes
has a.ir ' loop '
succeeds hlsl-opt --passes=promote,unroll-counted --print-after=promote --time-passes a.ir
lacks stdout ' loop '
has stderr '; after promote'
lacks stderr '; after unroll'
has stderr 'unroll-counted     1 runs'
fails hlsl-opt --passes=promot a.ir
has stderr "unknown pass 'promot'; did you mean 'promote'?"
fails hlsl-opt a.ir -o a.ir
has stderr 'would overwrite'
fails hlsl-as -O1 a.ir
has stderr '-O does not apply to IR'
sed 's/u32 = add/f32 = add/' a.ir > wrong.ir
for program in hlsl-opt hlsl-as; do
    fails "$program" wrong.ir
    grep -q '^wrong.ir:[0-9]*:[0-9]*: error: invalid IR' stderr || die "$(cat stderr)"
    fails "$program" a.hlsl
    has stderr "a.hlsl:1:1: error: expected 'hlsl-ir'"
done

succeeds hlsl-driver --target=identity -T cs_6_0 a.hlsl -Fo a.ir
succeeds hlsl-as a.ir -o a.dxil
valid a.dxil
fails hlsl-as a.ir -spirv -o a.spv
has stderr "'a.ir' was made for a target without native_vectors, which the spirv target has"

cat > own.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Extends: shipped
Targets:
- {Backend: identity, Flags: [never], Triple: "vectors-{stage}", Namespace: vk,
   Capabilities: [native_vectors, inlines_everything]}
- {Backend: identity, Flags: [never], Triple: "big-{stage}", ByteOrder: big, FloatWidths: [], Macros: [WIDTH=3],
   Capabilities: [far_jumps, inlines_everything, narrow_min_precision]}
END
succeeds hlsl-driver --multi-lib-config=own.yaml --target=vectors-compute -T cs_6_0 blur.hlsl -Fo blur.ir
succeeds hlsl-as blur.ir -spirv -fspv-target-env=vulkan1.2 -o blur.spv
valid blur.spv
cat > big.hlsl <<'END'
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = data[1] * SCALE + __BIG_ENDIAN__ * WIDTH; }
END
succeeds hlsl-driver --multi-lib-config=own.yaml --target=big-compute -T cs_6_0 -DSCALE=0 big.hlsl -Fo big.ir
has big.ir 'u32 3'
fails hlsl-as big.ir --target=dxil -o big.dxil
has stderr 'with big_endian, which the dxil target lacks'
fails hlsl-driver --multi-lib-config=own.yaml --target=big-compute -T cs_6_0 -DSCALE=1.5 big.hlsl -Fo big.ir
has stderr 'the target has no 32-bit floats'
sed 's/far_jumps/far_jump/' own.yaml > slip.yaml
fails hlsl-driver --multi-lib-config=slip.yaml -print-targets
has stderr "slip.yaml:8:19: error: unknown capability 'far_jump'; did you mean 'far_jumps'?"

# Variables that one macro declares stay apart, however their names and types are numbered.
{
    printf '#define DECLARE'
    for count in $(seq 40); do printf ' float v%s[%s] = (float[%s])x;' "$count" "$count" "$count"; done
    printf '\nfloat main(float x : X) : SV_Target { DECLARE return x; }\n'
} >macro.hlsl
succeeds hlsl-driver -T ps_6_0 -spirv -Od -fspv-debug=vulkan macro.hlsl
equal "$(grep -c 'OpString "v[0-9]*"' stdout)" 40
