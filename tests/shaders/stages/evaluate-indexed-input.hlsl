// An element of an input array can be evaluated at another point, also by a loop's counter.
// options: -T ps_6_0
// contains dxil: evalCentroid
// contains spirv: InterpolateAtCentroid
struct Input {
    float4 position : SV_Position;
    float2 uv[2] : UV;
};

float2 sum_at_centroid(Input input)
{
    float2 sum = 0;
    [unroll] for (uint i = 0; i < 2; i++)
        sum += EvaluateAttributeCentroid(input.uv[i]);
    return sum;
}

float2 main(Input input) : SV_Target
{
    return sum_at_centroid(input);
}
