// An input can be evaluated through calls and loops, while other parts of its struct change.
// options: -T ps_6_0
// resource: SV_Target0 r32f 2x1
// expect: SV_Target0 = 0.5 4.5
struct Input {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

float across(Input input) { return EvaluateAttributeCentroid(input.uv.yx).y; }

float main(Input input) : SV_Target
{
    input.position.x *= 2;
    float sum = 0;
    for (int i = 0; i < input.position.x; i++)
        sum += across(input) * 2;
    return sum;
}
