// What contributes to a precise value is not rewritten, even by way of a call and an array.
// tolerance: 0
// given: data = float 1 0 0
// expect: data = float 1 0 0
// contains spirv: NoContraction
RWStructuredBuffer<float> data;
float absorb(float x) { return (x + 1e20) - 1e20; }
[numthreads(1, 1, 1)] void main()
{
    float kept[2] = {5, 5};
    kept[(uint)data[1]] = absorb(data[0]);
    precise float result = kept[0];
    data[2] = result;
}
