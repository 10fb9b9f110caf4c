// Members of a constant buffer lie where DXC puts them, and any of their indices may vary.
// run: -T cs_6_0
// run: -T cs_6_6
// given: Constants = 0..63
// given: Placed = 100..115
// given: data = 1 2 0*12
// expect: data = 1 2 4 7 12 16 17 25 30 38 40 106 108 113
struct Pair { uint2 a; uint b; };
cbuffer Constants
{
    uint2 first;               // 0
    uint3 pushed;              // 4: it would straddle a row
    uint tail;                 // 7
    uint list[2];              // 8, 12
    Pair pair;                 // 16
    uint2x3 columns;           // 20, 24, 28
    uint2 after;               // 30
    row_major uint2x3 rows;    // 32, 36
    uint2 last;                // 40
};
cbuffer Placed
{
    uint late : packoffset(c1.z);
    uint2 pairs[2] : packoffset(c2);
};
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)] void main()
{
    uint one = data[0], two = data[1];
    data[2] = pushed.x;
    data[3] = tail;
    data[4] = list[one];
    data[5] = pair.a.x;
    data[6] = pair.a[one];
    data[7] = columns[one][one];
    data[8] = after.x;
    data[9] = rows[one][two];
    data[10] = last.x;
    data[11] = late;
    data[12] = pairs[0].x;
    data[13] = pairs[one][one];
}
