// A constant component of a local array becomes a table, and one that is never read goes.
// run: -T ps_6_0 -O3
// contains: internal constant [3 x float]
// contains: alloca [3 x float]
// lacks: [9 x float]
float main(float3 v : V, uint i : I) : SV_Target
{
    float3 rows[3] = {v.x, 1, v.y, v.y, 2, v.z, v.z, 4, v.x};
    return rows[i].x * rows[i].y;
}
