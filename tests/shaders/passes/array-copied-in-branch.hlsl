// An array that was copied to another in a branch is not read from that one outside the branch.
// given: data = 0 2 10 11 12 13
// expect: result = 12 7 12
RWStructuredBuffer<uint> data, result;

[numthreads(1, 1, 1)] void main()
{
    uint at = data[1];
    uint source[4] = {data[2], data[3], data[4], data[5]};
    source[at + 1] = 20;
    uint kept[4] = source;
    uint other[4] = {7, 7, 7, 7}, third[4] = {8, 8, 8, 8};
    if (data[0] != 0) {
        other = kept;
        third = other;
        result[3] = third[at];
    } else {
        result[2] = kept[at];
    }
    result[0] = kept[at];
    result[1] = other[at];
}
