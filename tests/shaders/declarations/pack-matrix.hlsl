// `#pragma pack_matrix` holds where a type is written, and a modifier overrides it.
// given: Constants = float 0..47
// expect: data = float 1 20 36
RWStructuredBuffer<float> data;
#pragma pack_matrix(row_major)
typedef float4x4 Rows;
#pragma pack_matrix(column_major)
cbuffer Constants { Rows rows; float4x4 columns; column_major Rows overridden; }

[numthreads(1, 1, 1)] void main()
{
    data[0] = rows._12;
    data[1] = columns._12;
    data[2] = overridden._12;
}
