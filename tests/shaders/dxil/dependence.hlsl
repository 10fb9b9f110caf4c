// Outputs depend on inputs through values, branches and memory.
// run: -T vs_6_1
// Four inputs and four outputs; those that depend on the view; then a mask for each input.
// contains: !{[7 x i32] [i32 4, i32 4, i32 8, i32 1, i32 2, i32 6, i32 0]}
float4 main(float4 v : V, uint view : SV_ViewID) : OUT
{
    float chosen = 1, list[2] = {0, 0};
    [branch] if (v.y > 0)
        chosen = sin(v.z);
    list[v.z > 0] = 3;
    float sum = 0;
    [loop] for (int i = 0; i < 2; i++)
        sum += list[i];
    return float4(v.x, chosen, sum, view);
}
