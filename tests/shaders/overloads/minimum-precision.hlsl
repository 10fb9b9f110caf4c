// With 16-bit types, minimum precision is 16 bits wide but still has overloads of its own.
// options: -T cs_6_2 -enable-16bit-types -Wno-conversion
// given: data = 3
// expect: data = 3 1 2 2 1 3 2 5
RWStructuredBuffer<int> data;
int kind(half x) { return 1; }
int kind(min16float x) { return 2; }
int kind(min16uint x) { return 3; }
[numthreads(1, 1, 1)] void main()
{
    half h = data[0];
    min16float m = data[0];
    min16uint u = data[0];
    data[1] = kind(h);
    data[2] = kind(m);
    data[3] = kind(m * 2.0);
    data[4] = kind(m * h);
    data[5] = kind(u + 1);
    data[6] = sizeof(m);
    data[7] = length(min16float2(m, 4));
}
