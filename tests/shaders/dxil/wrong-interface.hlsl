// Semantics and registers are checked against the stage and against each other.
// run: -T ps_6_0
Texture2D many[4] : register(t0); // note: declared here
Texture2D one : register(t3); // error: overlaps 'many' at t3
struct Huge { float4 values[200]; };
StructuredBuffer<Huge> huge; // error: the limit is 2048

void main(float2 position : SV_Position, // error: must be a float4
          uint vertex : SV_VertexID, // error: invalid for this input
          float unknown : SV_Nothing, // error: not a system value
          double wide : WIDE, // error: 64-bit
          float list[2] : ITEM0, // note: the other one
          float item : ITEM1, // error: 'ITEM1' is used twice
          linear uint whole : WHOLE, // error: cannot be interpolated
          uint rate : SV_ShadingRate, // error: needs shader model 6.4
          out float4 color : SV_Target8) // error: at most 7
{
    color = many[vertex][position] + one[position] + huge[0].values[0];
}
