# A SPIR-V disassembly has names and values, and a damaged module is an error.
cat >a.hlsl <<'EOF'
RWStructuredBuffer<float> data;
[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex)
{
    switch (id) {
    case 7: data[0] = sin(data[1]) * -1.5; break;
    default: printf("say \"%u\"", id);
    }
}
EOF
succeeds hlsl-driver -T cs_6_0 -spirv -Zi a.hlsl -Fo a.spv -Fc a.txt
valid a.spv
has a.txt 'OpEntryPoint GLCompute %main "main" %LocalInvocationIndex'
has a.txt 'OpExecutionMode %main LocalSize 2 1 1'
has a.txt 'OpDecorate %data Binding 0'
has a.txt '%float_n1_5 = OpConstant %float -1.5'
has a.txt ' Sin %'
has a.txt 'OpString "say \"%u\""'
has a.txt 'case 7: data[0]'
grep -q 'OpLine %[0-9]* 5 ' a.txt || die 'no instruction is on line 5'

succeeds hlsl-driver -dumpbin a.spv
same stdout a.txt

for size in 7 22 400; do
    head -c "$size" a.spv >cut.spv
    fails hlsl-driver -dumpbin cut.spv
    has stderr 'error:'
done

fails hlsl-driver -T cs_6_0 -spirv -fspv-debug=everything a.hlsl -Fo a.spv
has stderr everything

succeeds hlsl-driver -T cs_6_0 -spirv -fspv-max-id 3fffFFFF a.hlsl -Fo a.spv
fails hlsl-driver -T cs_6_0 -spirv -fspv-max-id many a.hlsl -Fo a.spv
has stderr hexadecimal
