// Every way out of a shader with rasterizer-ordered views ends its critical section.
// run: -T ps_6_0 -spirv
// contains: PixelInterlockOrderedEXT
// contains: OpBeginInvocationInterlockEXT
// contains: OpEndInvocationInterlockEXT OpReturn
RasterizerOrderedTexture2D<float> sums;

void main(float4 position : SV_Position)
{
    if (position.z > 0.5)
        return;
    sums[position.xy] += 1;
}
