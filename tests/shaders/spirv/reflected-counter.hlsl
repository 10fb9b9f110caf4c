// A counter is declared before the buffer that names it, even if the buffer is used first.
// run: -T cs_6_0 -spirv -fspv-reflect
// contains: OpDecorateId %data CounterBuffer %counter_var_data
// contains: %counter_var_data = OpVariable
// contains: %data = OpVariable
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)] void main()
{
    data[0] = 1;
    data[data.IncrementCounter()] = 2;
}
