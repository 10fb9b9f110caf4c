// What becomes known only once calls are inlined is still reported at its line.
float2 scale;
RWStructuredBuffer<float> data;

float component(uint index) { return scale[index]; } // error: index 2 is out of the bounds

[numthreads(1, 1, 1)] void main()
{
    float sum = data[0] + sum; // warning: 'sum' is uninitialized
    data[0] = sum + component(1) + component(2);
}
