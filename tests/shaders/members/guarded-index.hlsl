// An index may be out of bounds where a constant condition keeps it from being used.
// expect: data = 2 0
RWStructuredBuffer<int> data;
static const uint COUNT = 2;
static const bool HAS_THIRD = COUNT > 2 && COUNT < 9;

[numthreads(1, 1, 1)] void main()
{
    int items[COUNT] = {1, 2};
    data[0] = COUNT > 2 ? items[2] : items[1];
    if (HAS_THIRD)
        data[1] = items[2];
}
