// Unused resources are dropped; the others take the first free registers that are wide enough.
// run: -T ps_6_0
// contains: !"first", i32 0, i32 0, i32 1
// contains: !"fixed", i32 0, i32 2, i32 2
// contains: !"pair", i32 0, i32 4, i32 2
// contains: !"filler", i32 0, i32 1, i32 1
// contains: !"rest", i32 0, i32 22, i32 -1
// contains: !"spaced", i32 3, i32 0, i32 1
// contains: !"both.a", i32 0, i32 20, i32 1
// contains: !"both.b", i32 0, i32 21, i32 1
// contains: !"$Globals", i32 0, i32 0, i32 1, i32 4
// contains: !"Early", i32 0, i32 1, i32 1, i32 16
// contains: !"both.s", i32 0, i32 5, i32 1
// lacks: !"unused"
struct Both { Texture2D a; SamplerState s; Texture2D b; };
cbuffer Early { float4 tint; };
uint which;
Texture2D unused : register(t0);
Texture2D first;
Texture2D fixed[2] : register(t2);
Texture2D pair[2];
Texture2D filler;
Texture2D rest[];
Texture2D spaced : register(space3);
Both both : register(t20) : register(s5);

float4 main(uint2 at : AT) : SV_Target
{
    return tint + first[at] + fixed[which][at] + pair[1][at] + filler[at] + rest[which][at] +
           spaced[at] + both.a.Sample(both.s, at) + both.b[at];
}
