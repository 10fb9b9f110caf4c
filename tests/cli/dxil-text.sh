# The disassembly of DXIL has the interface and the module, and LLVM reads it back.
cat > a.hlsl <<'END'
struct Light { float3 direction; row_major float2x3 turn[2]; };
cbuffer Scene : register(b1, space2) { Light light; float gain; }
Texture2D<float4> layers[4] : register(t3);
SamplerState smooth;
static const float weights[3] = {1, 2.5, 0.1};
float4 main(float2 uv : UV, uint count : COUNT) : SV_Target
{
    float4 sum = gain + WaveGetLaneIndex();
    [loop] for (uint i = 0; i < count; i++)
        sum += layers[i].Sample(smooth, uv) * weights[i];
    switch (count) { case 1: discard; break; case 7: return sin(sum); }
    return sum;
}
END
succeeds hlsl-driver -T ps_6_6 a.hlsl -Fo a.dxil -Fc a.txt
has a.txt ';       Wave operations'
has a.txt '; COUNT                    0   x           1     NONE    uint   x'
has a.txt ';           row_major float2x3 turn[2];               ; Offset:   16'
has a.txt '; Scene                             cbuffer      NA          NA     CB0     cb1,space2     1'
has a.txt '; layers                            texture     f32          2d      T0             t3     4'
has a.txt '[float 1.000000e+00, float 2.500000e+00, float 0x3FB99999A0000000]'
has a.txt '; Sin(value)'
has a.txt 'resource: Texture2D<4xf32>'
succeeds "${LLVM_AS:-llvm-as-14}" a.txt -o a.bc

# The same comes from the object, and goes to the standard output if no file is named.
succeeds hlsl-driver -dumpbin a.dxil
same stdout a.txt
succeeds hlsl-driver -T ps_6_6 a.hlsl
same stdout a.txt

# Debug information is shown, from the container or from its database.
succeeds hlsl-driver -T ps_6_0 -Od -Zi a.hlsl -Fo a.dxil -Fd a.pdb
succeeds hlsl-driver -dumpbin a.pdb
has stdout '; line:10 col:'
has stdout '!DILocalVariable(tag: DW_TAG_auto_variable, name: "sum"'

for file in a.dxil a.pdb; do
    head -c 2500 $file > truncated
    fails hlsl-driver -dumpbin truncated
    has stderr 'error:'
done

echo 'float main() : SV_Depth { return 1; }' > depth.hlsl
succeeds hlsl-driver -T ps_6_0 depth.hlsl
has stdout 'N/A   oDepth    DEPTH'
