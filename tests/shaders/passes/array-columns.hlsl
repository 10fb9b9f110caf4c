// Only the parts of a local array that vary and are read stay in memory.
// given: data = 2 1 3 0*4
// expect: data = 2 1 3 41 48 24 6
RWStructuredBuffer<uint> data;

struct Item
{
    uint3 position;
    uint unread;
    uint steps[2];
};

uint sum(uint values[3], uint count)
{
    uint total = 0;
    for (uint i = 0; i < count; i++)
        total += values[i];
    return total;
}

[numthreads(1, 1, 1)] void main()
{
    uint two = data[0], one = data[1], three = data[2];
    Item items[3];
    [unroll] for (uint i = 0; i < 3; i++) {
        items[i].position = uint3(two * i, 10 * i, three);
        items[i].unread = one;
        items[i].steps[0] = one + i;
        items[i].steps[1] = two + i;
    }
    uint total = items[0].position.x;
    for (uint k = 0; k < three; k++) {
        total += items[0].position.x + items[k].position.y;
        items[0].position.x += items[k].steps[one];
    }
    data[3] = total + items[two].position.x;
    data[4] = items[0].position.x * 5 + items[two].steps[one - 1];

    uint2 pairs[2] = {two, 7, three, 8};
    data[5] = pairs[one].x * pairs[one].y;

    uint values[3] = {one, two, three};
    data[6] = sum(values, three);
}
