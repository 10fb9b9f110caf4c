// Locations follow declaration order, and all clip distances are one array.
// run: -T vs_6_0 -spirv
// contains: %in_var_TRANSFORM Location 0
// contains: %in_var_WIDE Location 3
// contains: %in_var_FLAG Location 5
// contains: %out_var_B1 Location 0
// contains: %out_var_A Location 2 OpDecorate %out_var_A Flat
// contains: OpVariable %_ptr_Output__arr_float_uint_3 Output
struct Out {
    float4 position : SV_Position;
    float2 b[2] : B1;
    float far : SV_ClipDistance1;
    bool a : A;
    float2 near : SV_ClipDistance0;
};

Out main(float3x4 transform : TRANSFORM, double3 wide : WIDE, bool flag : FLAG)
{
    Out result = {transform[0], transform[1], (float)wide.z, flag, transform[2].xy};
    return result;
}
