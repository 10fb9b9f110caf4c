// Values, clip distances and patch constants pass through all five stages.
// run: -T ps_6_0 -spirv
// stages: vs=vertex hs=hull ds=domain gs=geometry
// draw: 3 patches=3
// resource: SV_Target0 r32f 2x1
// expect: SV_Target0 = 1036.0 0.0
struct Vertex { float4 position : SV_Position; float value : VALUE; float clip : SV_ClipDistance; };
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float sum : SUM; };

Vertex vertex(uint id : SV_VertexID)
{
    float2 corner = float2(id == 1 ? 3 : -1, id == 2 ? 3 : -1);
    Vertex result = {corner, 0, 1, id + 1, -corner.x};
    return result;
}

Patch constants(InputPatch<Vertex, 3> inputs, const OutputPatch<Vertex, 3> outputs)
{
    Patch patch = {1, 1, 1, 1, 0};
    for (uint i = 0; i < 3; i++)
        patch.sum += inputs[i].value + outputs[i].value;
    return patch;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Vertex hull(InputPatch<Vertex, 3> inputs, uint id : SV_OutputControlPointID)
{
    Vertex result = inputs[id];
    result.value *= 5;
    return result;
}

[domain("tri")]
Vertex domain(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Vertex, 3> points)
{
    Vertex result = {(float4)0, patch.sum, 0};
    for (uint i = 0; i < 3; i++) {
        result.position += points[i].position * at[i];
        result.clip += points[i].clip * at[i];
    }
    return result;
}

[maxvertexcount(3)]
void geometry(triangle Vertex corners[3], inout TriangleStream<Vertex> stream)
{
    for (uint i = 0; i < 3; i++) {
        Vertex corner = corners[i];
        corner.value += 1000;
        stream.Append(corner);
    }
}

float main(Vertex input) : SV_Target { return input.value; }
