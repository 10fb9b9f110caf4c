// A resource that is declared in a cbuffer takes its register after those outside.
// run: -T ps_6_0 -Qkeep_reflect_in_dxil
// contains: !"outside", i32 0, i32 0, i32 1
// contains: !"inside", i32 0, i32 1, i32 1
cbuffer Constants { Texture2D inside; float4 tint; };
Texture2D outside;
float4 main() : SV_Target { return inside.Load(0) + outside.Load(0) + tint; }
