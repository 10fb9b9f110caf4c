// A hull shader cannot call its patch function.
// options: -T hs_6_0
struct Point { float3 position : POSITION; };
void factors(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 2> points, uint index : SV_OutputControlPointID)
{
    float edges[2];
    factors(edges); // error: cannot call each other
    return points[index];
}
