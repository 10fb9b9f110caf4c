// Braces and casts see values as rows of scalars: bases first, and matrices by rows.
// given: data = 1 2 3 4
// expect: data = 1 2 3 4  3 4  2  3 4  2 2  1  2  1
RWStructuredBuffer<int> data;
struct Base { int first; };
struct Span : Base { float2 middle; uint last; };
struct Mixed { bool flag; float real; int whole; };
[numthreads(1, 1, 1)] void main()
{
    int4 v = int4(data[0], data[1], data[2], data[3]);
    Span span = (Span)v;
    data[4] = span.middle.y;
    data[5] = span.last;
    int2 pairs[] = {span};
    data[6] = sizeof(pairs) / sizeof(int2);
    column_major int2x2 m = {{v.x}, v.yzw};
    int flat[4] = (int[4])m;
    data[7] = flat[2];
    data[8] = flat[3];
    Mixed filled = (Mixed)2.5;
    data[9] = filled.whole;
    data[10] = filled.real * 2 - 3;
    data[11] = filled.flag;
    data[12] = ((int2)span).y;
    Base base = span;
    data[13] = base.first;
}
