// An intrinsic comes before a user's function of its name, unless the call names that one's scope.
// given: data = 1 2
// expect: data = 1 2  7 2 2 9 1
RWStructuredBuffer<int> data;
namespace math {
int max(int a, int b) { return 7; }
int unqualified() { return max(data[0], data[1]); }
}
int min(int a, int b) { return 9; }

[numthreads(1, 1, 1)] void main()
{
    data[2] = math::max(data[0], data[1]);
    data[3] = math::unqualified();
    data[4] = max(data[0], data[1]);
    data[5] = ::min(data[0], data[1]);
    data[6] = min(data[0], data[1]);
}
