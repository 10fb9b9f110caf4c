// Structured buffers are packed by component, whichever operations the model has for them.
// run: -T cs_6_0
// run: -T cs_6_2
// run: -T cs_6_6
// given: items = 1 _ double 2.5 uint 10 11 12 13 14 15 20 21 22 23 24 25 1 _
// given: items = 0*18
// expect: items = _*18 2 _ double 5 uint 10 11 12 99 14 15 20 21 22 23 24 25 0 _
// expect: data = 11 13 15 23 24 25 72
struct Item
{
    uint tag;
    double wide;
    uint2x3 columns;
    row_major uint2x3 rows;
    bool flag;
};
RWStructuredBuffer<Item> items;
RWStructuredBuffer<uint3> data;

[numthreads(1, 1, 1)] void main()
{
    Item item = items[0];
    data[0] = items[0].columns[item.tag];
    data[1] = items[0].rows[item.tag];
    uint count, stride;
    items.GetDimensions(count, stride);
    data[2].x = stride;
    item.tag++;
    item.wide *= 2;
    item.flag = !item.flag;
    items[1] = item;
    items[1].columns[item.tag - 1][1] = 99;
}
