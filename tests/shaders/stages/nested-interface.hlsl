// Structs, arrays and `out` parameters flatten alike in both stages.
// options: -T ps_6_0
// stages: vs=vertex
// draw: 3 triangles
// expect: SV_Target0 = 1.0 2.0 3.0 4.0
// expect: SV_Target1 = 5.0 6.0 7.0 8.0
struct Pair {
    float first, second;
};
struct Base {
    float4 position : SV_Position;
};
struct Varyings : Base {
    nointerpolation Pair pairs[2] : PAIR;
    nointerpolation float2 list[2] : LIST;
};

void vertex(uint id : SV_VertexID, out Varyings result)
{
    result.position = float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
    Pair pairs[2] = {1, 2, 3, 4};
    result.pairs = pairs;
    result.list[0] = float2(5, 6);
    result.list[1] = float2(7, 8);
}

float4 main(Varyings input, out float4 second : SV_Target1) : SV_Target0
{
    int one = input.pairs[0].first;
    second = float4(input.list[one - 1], input.list[one]);
    return float4(input.pairs[0], input.pairs[one]);
}
