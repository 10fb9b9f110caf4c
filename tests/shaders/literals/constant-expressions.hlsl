// Sizes may come from casts, components, constant arrays and intrinsics.
// expect: data = 5 8 4 3 32 16 8
RWStructuredBuffer<uint> data;
static const float radius = 2.0;
static const uint3 brick = uint3(2, 3, 4);
static const int table[] = {1, 3};
struct Padded { float a; double b; float3 c; };
struct Bits { uint a : 20; uint b : 12; uint c : 1; };
[numthreads(1, 1, 1)] void main()
{
    int a[(uint)radius * 2 + 1], b[brick.x * brick.z], c[max(2, 4)], d[table[1]];
    data[0] = sizeof(a) / sizeof(int);
    data[1] = sizeof(b) / sizeof(int);
    data[2] = sizeof(c) / sizeof(int);
    data[3] = sizeof(d) / sizeof(int);
    data[4] = sizeof(Padded);
    data[5] = sizeof(bool2x2);
    data[6] = sizeof(Bits);
}
