// Under Direct3D's layout a field may share the last register of a matrix, however deep that lies.
// run: -T cs_6_0 -spirv -fvk-use-dx-layout
// run: -T cs_6_0
// given: Constants = float 1 2 _ _  3 4 5 _  _*12  6 7 8 9
// expect: result = float 4 5 8 9
struct Pair { row_major float2x3 matrices[2]; };
cbuffer Constants { row_major float2x2 m; float a; Pair pair; float b; };
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)] void main()
{
    result[0] = m._m11;
    result[1] = a;
    result[2] = pair.matrices[1]._m12;
    result[3] = b;
}
