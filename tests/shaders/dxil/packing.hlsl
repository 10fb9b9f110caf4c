// Elements go first-fit in order. A row has one interpolation, with system values to the right.
// run: -T ps_6_0
// Each ends in its rows, columns, first row and first column.
// contains: !"A", i8 9, i8 0, !
// contains: i8 2, i32 1, i8 2, i32 0, i8 0
// contains: !"B", i8 5
// contains: i8 1, i32 1, i8 1, i32 1, i8 0
// contains: !"SV_ClipDistance"
// contains: i8 2, i32 1, i8 1, i32 2, i8 0
// contains: !"C"
// contains: i8 2, i32 1, i8 2, i32 0, i8 2
// contains: !"SV_PrimitiveID"
// contains: i8 1, i32 1, i8 1, i32 1, i8 1
// contains: !"D"
// contains: i8 1, i32 1, i8 1, i32 3, i8 0
// contains: !"M"
// contains: i8 2, i32 3, i8 2, i32 4, i8 0
// contains: !"SV_SampleIndex"
// contains: i8 1, i32 1, i8 1, i32 -1, i8 -1
float4 main(float2 a : A, uint b : B, float clip : SV_ClipDistance, float2 c : C,
            uint primitive : SV_PrimitiveID, uint d : D, float2x3 m : M,
            uint index : SV_SampleIndex) : SV_Target
{
    return index;
}
