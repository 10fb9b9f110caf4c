// Flattened arrays, packed locations, reflection and Vulkan's memory model.
// run: -T ps_6_0 -spirv -fspv-target-env=vulkan1.1 -fspv-flatten-resource-arrays -pack-optimized -fspv-reflect -fspv-use-vulkan-memory-model
// contains: %in_var_B Location 0 OpDecorate %in_var_B Component 2
// contains: %in_var_C Location 1
// contains: UserTypeGOOGLE "rwtexture2d:<float4>"
// contains: %after Binding 3
// contains: %layers_2_ Binding 2
// contains: Rgba16f
// contains: MakeTexelVisible
globallycoherent RWTexture2D<float4> layers[3];
RWTexture2D<half4> after;

float4 main(float2 a : A, float b : B, nointerpolation float c : C) : SV_Target
{
    return layers[2][a] + after[a] + b + c;
}
