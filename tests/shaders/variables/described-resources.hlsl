// A texture of unorm values can be kept in a plain texture variable, and stays what it is.
// resource: image rgba8 1x1
// given: image = uint8 255 0 0 0
// expect: result = 1.0
Texture2D<unorm float4> image;
RWStructuredBuffer<float> result;
struct Holder {
    Texture2D<float4> texture;
};

[numthreads(1, 1, 1)] void main()
{
    Holder holder = {image};
    result[0] = holder.texture[uint2(0, 0)].x;
}
