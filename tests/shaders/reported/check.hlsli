// `failed` gets the line of the last check that did not hold, and then the number of checks.
// run_time(n) is n, but no compiler can know it.
RWStructuredBuffer<uint> failed;
StructuredBuffer<uint> zero;
uint run_time(uint n) { return zero[0] + n; }
#define CHECK(condition) (failed[0] = (condition) ? failed[0] : __LINE__, failed[1]++)
