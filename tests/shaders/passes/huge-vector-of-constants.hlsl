// A huge vector that only gets constants, one at a time, can still be read whole.
// run: -T cs_6_9
// needs: interpreter
// given: data = 3
// expect: result = 3..82
RWByteAddressBuffer data, result;

[numthreads(1, 1, 1)] void main()
{
    vector<uint, 80> steps;
    [unroll] for (uint i = 0; i < 80; i++)
        steps[i] = i;
    result.Store(0, steps + data.Load(0));
}
