// Every component of a system value must be written; a user's semantic may be left out.
// run: -T vs_6_0 -no-warnings
struct Output
{
    float4 position : SV_Position; // error: not every component
    float2 spare : SPARE;
};

Output main(float3 at : AT)
{
    Output output;
    output.position.xyz = at;
    return output;
}
