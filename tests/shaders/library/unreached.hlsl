// What a variant lacks is an error only where the entry point reaches it.
// run: -T cs_6_0 -fmultilib-flag=no-emulation
RWStructuredBuffer<uint> data;
uint unused(uint x) { return dot4add_u8packed(x, x, 0) + WaveMultiPrefixSum(x, 0); }

[numthreads(1, 1, 1)] void main()
{
    data[0] = dot4add_u8packed(data[0], 1, 2); // error: needs shader model 6.4
    data[1] = WaveMatch(data[1]).x;            // error: needs shader model 6.5
    data[2] = pack_u8(data[2]);                // error: needs shader model 6.6
}
