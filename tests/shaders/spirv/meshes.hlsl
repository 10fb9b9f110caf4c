// Mesh shaders are valid with either extension.
// needs: recent-tools
// run: -T ms_6_5 -spirv
// run: -T ms_6_5 -spirv -fspv-target-env=vulkan1.2 -fvk-invert-y
// run: -T as_6_5 -E amplify -spirv
// run: -T as_6_5 -E amplify -spirv -fspv-target-env=vulkan1.2
// contains: OpCapability MeshShading
struct Payload { float4 corners[3]; bool visible; };
struct Vertex { float4 position : SV_Position; float2 clip : SV_ClipDistance; };
struct Primitive { uint layer : SV_RenderTargetArrayIndex; float shade : SHADE; };
groupshared Payload staged;

[numthreads(3, 1, 1)] void amplify(uint id : SV_GroupIndex, uint group : SV_GroupID)
{
    staged.corners[id] = id;
    staged.visible = true;
    if (group < 2)
        DispatchMesh(group, 2, 1, staged);
}

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint id : SV_GroupIndex, in payload Payload given, out vertices Vertex vertices[3],
          out indices uint3 triangles[2], out primitives Primitive primitives[2])
{
    SetMeshOutputCounts(3, given.visible);
    vertices[id].position = given.corners[id];
    vertices[id].clip = id;
    triangles[id & 1] = uint3(0, 1, 2);
    primitives[0].layer = 1;
    primitives[0].shade = 0.5;
}
