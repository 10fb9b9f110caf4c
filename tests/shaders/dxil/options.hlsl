// Options reach the flags, the attributes, the registers and the packing.
// run: -T ps_6_2 -O3 -all-resources-bound -denorm ftz -pack-optimized -flegacy-resource-reservation
// contains: "fp32-denorm-mode"="ftz"
// contains: !"image", i32 0, i32 1, i32 1
// contains: !"A"
// contains: i32 1, i8 1, i32 1, i8 0
// contains: !"B"
// contains: i32 1, i8 4, i32 0, i8 0
// contains: !{i32 0, i64 256}
Texture2D unused : register(t0);
Texture2D image;

float4 main(float a : A, float4 b : B) : SV_Target
{
    return image[b.xy] * a;
}
