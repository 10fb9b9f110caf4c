// A decoration with text declares its extension, and a result's id passes between instructions.
// run: -T cs_6_0 -spirv
// contains: UserSemantic "first"
// contains: UserTypeGOOGLE "second"
// given: a = -2.5
// expect: b = 2.5
[[vk::ext_decorate_string(5635, "first")]] RWStructuredBuffer<float> a;
[[vk::ext_decorate_string(5636, "second")]] RWStructuredBuffer<float> b;

[[vk::ext_instruction(127)]] vk::ext_result_id<float> negate(float x);
[[vk::ext_instruction(83)]] float copy(vk::ext_result_id<float> id);

[numthreads(1, 1, 1)] void main()
{
    vk::ext_result_id<float> id = negate(a[0]);
    b[0] = copy(id);
}
