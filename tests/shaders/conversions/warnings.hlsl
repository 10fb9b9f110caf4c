// Implicit conversions warn where they may lose something. Casts and constants in range do not.
RWStructuredBuffer<float> data;
static const float small = 0.5f;
[numthreads(1, 1, 1)] void main()
{
    float3 v = data[0];
    float2 a = v;                // warning: implicit truncation of vector type 'float3' to 'float2'
    a = (float2)v;
    min16float h = v.x;          // warning: from larger type 'float' to smaller type 'min16float'
    h = small;
    h *= 2.0;
    h += v.y;                    // warning: larger type
    int i = 1.5;                 // warning: changes the value from 1.5 to 1
    i = 2.0;
    i = 0xffffffff;
    i = 0x100000001;             // warning: changes the value from 4294967297 to 1
    i = 1 << i;                  // warning: the type of this shift is ambiguous
    i == 2;                      // warning: comparison is unused
    if (i = 2) {}                // warning: this condition assigns
    i = i & 1 == 0;              // warning: lower precedence than the comparison
    i = i << i + 1;              // warning: lower precedence than '+'
    i = int(i + 1) << (i + 1);
    v.x;                         // warning: expression is unused
    (void)i;
    data[1] = a.y + h + i;
}
