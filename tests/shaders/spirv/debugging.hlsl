// printf and vk::ReadClock reach the module even though nothing uses a result.
// run: -T cs_6_0 -spirv
// contains: OpExtInstImport "NonSemantic.DebugPrintf"
// contains: OpString "at %v3u: %f"
// contains: OpString "four"
// contains: OpReadClockKHR
static const string word = "four";

[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID)
{
    printf("at %v3u: %f", id, 1.5);
    printf(word);
    vk::ReadClock(vk::SubgroupScope);
}
