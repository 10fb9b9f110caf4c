// Each field of an array of structs under one semantic is one element, as in DXC's signatures,
// while the semantic's indices count through the array.
// options: -T ps_6_0
// stages: vs=vertex
// resource: SV_Target0 rgba32f 1x1
// expect: SV_Target0 = 1.0 6.0 7.0 12.0
// contains dxil: !"DATA", i8 9, i8 0,
// contains dxil: !{i32 0, i32 3}
// contains dxil: !{i32 1, i32 2, i32 4, i32 5}
struct Item { float4 a; float b[2]; };
struct Varying { float4 position : SV_Position; Item items[2] : DATA; };
Varying vertex(uint id : SV_VertexID)
{
    Varying result = {float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    return result;
}
float4 main(Varying v) : SV_Target
{
    return float4(v.items[0].a.x, v.items[0].b[1], v.items[1].a.x, v.items[1].b[1]);
}
