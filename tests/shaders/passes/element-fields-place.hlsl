// The field that a loop uses is read before it, and two components with one load.
// run: -T ps_6_2 -O3
// contains: i32 16, i8 1, i32 4)
// contains: phi
// lacks: i32 12, i8 1, i32 4)
struct Item
{
    float4 parts;
    float scale;
};

StructuredBuffer<Item> items;

float main(uint index : I, uint count : N) : SV_Target
{
    Item item = items[index];
    float sum = items[index].parts.x + items[index].parts.w;
    for (uint i = 0; i < count; i++)
        sum = sin(sum) * item.scale;
    return sum;
}
