// -fvk-invert-y negates the y of the position that goes to the rasterizer.
// run: -T vs_6_0 -spirv -fvk-invert-y
// contains: OpCompositeExtract %float
// contains: OpFNegate
// contains: OpStore %gl_Position
float4 main(float4 position : POSITION) : SV_Position { return position; }
