// A mesh shader's parameters must agree with each other and with its topology.
// run: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
struct Vertex {
    float4 position : SV_Position;
};
struct Primitive {
    bool culled : SV_CullPrimitive;
};

[numthreads(1, 1, 1)] [outputtopology("line")] void main(
    out vertices Vertex corners[2],
    out vertices Vertex more[2],        // error: repeats the role
    out indices uint3 lines[1],         // error: must be an array of uint2
    out primitives Primitive flags[2],  // error: equally many
    out float plain : PLAIN)            // error: cannot have this output
{
}
