// Sampling of shader model 3 is an error only where the entry point reaches it.
// options: -T ps_6_0
sampler2D state;
float4 unused(float4 at) { return tex2Dlod(state, at) + texCUBE(state, at.xyz); }
float4 main(float2 at : TEXCOORD) : SV_Target
{
    return tex2D(state, at); // error: shader model 3
}
