// Code shared by both arms, and a ladder of `else if`, keep their values.
// given: data = 3 5 0*8
// expect: data = 3 5 22 1 23 2 8 3 16 0
RWStructuredBuffer<uint> data;
[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex)
{
    uint a = data[0], b = data[1], result;
    if (id == 0) {
        result = a * b + 7;
        data[3] = 1;
    } else if (id == 1) {
        data[5] = 2;
        result = a * b + a + b;
    } else if (id == 2) {
        data[7] = 3;
        result = a + b;
    } else {
        result = (a + b) * 2;
    }
    data[2 + 2 * id] = result;
}
