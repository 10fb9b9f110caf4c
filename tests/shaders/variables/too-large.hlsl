// A variable of absurd size is an error, not a wait.
RWStructuredBuffer<float> data;
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    float values[1 << 24]; // error: too large
    values[id] = 1;
    data[0] = values[id / 2];
}
