// Loading, sampling, gathering and measuring textures.
// tolerance: 0.01
// resource: flat r32f 2x2 mips=2
// resource: layered r32f 1x1x2
// resource: volume r32f 1x1x2
// resource: depths d32f 2x2
// resource: smooth linear
// resource: below less
// given: flat = float 1 2 3 4 9
// given: layered = float 5 6
// given: volume = float 10 20
// given: depths = 0.1 0.9 0.9 0.1
Texture2D<float> flat, depths;
Texture2DArray<float> layered;
Texture3D<float> volume;
SamplerState nearest, smooth;
SamplerComparisonState below;
#define RESULT float
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    float3 size;
    // expect: result = 2.0 9.0 3.0
    put3(float3(flat[uint2(1, 0)], flat.mips[1][uint2(0, 0)], flat.Load(0, int2(0, 1))));
    // expect: result = 6.0 5.0
    put2(float2(layered.Load(int4(0, 0, 1, 0)), layered.SampleLevel(nearest, 0, 0)));
    // expect: result = 2.5 15.0
    put2(float2(flat.SampleLevel(smooth, 0.5, 0), volume.SampleLevel(smooth, 0.5, 0)));
    // expect: result = 4.0 9.0
    put2(float2(flat.SampleLevel(nearest, 0.25, 0, 1), flat.SampleGrad(nearest, 0.25, 1, 1)));
    // expect: result = 3.0 4.0 2.0 1.0 4.0 4.0 2.0 2.0
    put4(flat.Gather(nearest, 0.5)); put4(flat.GatherRed(nearest, 0.5, int2(1, 0)));
    // expect: result = 4.0 1.0 2.0 4.0
    put4(flat.GatherRed(nearest, 0.5, int2(1, 0), -1, 0, 1));
    // expect: result = 0.0 1.0 0.0 1.0 0.0
    put(depths.SampleCmpLevelZero(below, 0.25, 0.5)); put4(depths.GatherCmp(below, 0.5, 0.5));
    // expect: result = 1.0 1.0 2.0
    flat.GetDimensions(1, size.x, size.y, size.z); put3(size);
    // expect: result = 1.0 1.0 2.0
    layered.GetDimensions(size.x, size.y, size.z); put3(size);
}
