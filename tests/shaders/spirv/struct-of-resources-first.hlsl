// A global struct without data is no member of $Globals, and so takes its bindings before that.
// run: -T ps_6_0 -spirv
// contains: %material_image Binding 0
// contains: %material_state Binding 1
// contains: %_Globals Binding 2
struct Material {
    Texture2D image;
    SamplerState state;
};
Material material;
float2 at;
float4 main() : SV_Target { return material.image.Sample(material.state, at); }
