// What only other stages or later models can do is refused where it is written.
// run: -T vs_6_0
Texture2D image;
Texture2D<uint> counts;
SamplerState point_sampler;
RWStructuredBuffer<uint64_t> wide;
RWStructuredBuffer<uint> list;
groupshared float shared_value;

float4 main(float2 at : AT, int2 offset : OFFSET) : SV_Position
{
    float4 sum = image.Sample(point_sampler, at); // error: has no derivatives
    sum += image.SampleLevel(point_sampler, at, 0, offset); // error: must be a constant
    sum += image.Load(int3(at, 0), int2(8, 0)); // error: from -8 to 7
    sum += counts.SampleLevel(point_sampler, at, 0); // error: needs shader model 6.7
    sum += shared_value; // error: needs a thread group
    GroupMemoryBarrier(); // error: needs a thread group
    InterlockedAdd(wide[0], 1); // error: needs shader model 6.6
    list.IncrementCounter();
    list.DecrementCounter(); // error: but not both
    uint never_set;
    list[0] = never_set; // error: uninitialized
    // warning -1: uninitialized
    if (at.x < 0)
        discard; // error: cannot be used in a vertex shader
    return sum;
}
