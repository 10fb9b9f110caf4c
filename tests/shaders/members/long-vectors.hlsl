// A vector of over four components is only indexed, and stays out of constant buffers.
// run: -T ps_6_9 -spirv -fspv-target-env=vulkan1.3
typedef vector<float, 8> float8;
struct Wide { float8 lanes[2]; };
Wide constants;              // error: vectors of over 4 components cannot be in a constant buffer
ConstantBuffer<Wide> buffer; // error: cannot be in ConstantBuffer
StructuredBuffer<Wide> fine;
float f(float8 input) 
{
    float8 sum = fine[0].lanes[1] * 2 + float8(input[7], 1.xxx, (float4)input);
    float first = sum.x;     // error: can only be indexed
    sum = (float4)sum;       // error: cannot convert from 'float4' to 'vector<float, 8>'
    return sum[8];           // error: out of the bounds
}
