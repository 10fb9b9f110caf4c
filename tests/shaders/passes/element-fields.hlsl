// A field of a buffer's element is read once, though branches and loops use it.
// given: items = 1 2 3 4 5 6 0 0 7 8 9 10 11 12 0 0
// given: data = 1 3 0 0
// expect: data = 1 3 40 19
struct Item
{
    uint4 parts;
    uint scale, bias, unused[2];
};

StructuredBuffer<Item> items;
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)] void main()
{
    uint index = data[0], count = data[1];
    Item item = items[index];
    [branch] if (count > 1)
        data[2] = item.parts.x;
    for (uint i = 0; i < count; i++)
        data[2] += item.scale;
    [branch] if (index != 0)
        data[3] = item.parts.x + item.bias;
}
