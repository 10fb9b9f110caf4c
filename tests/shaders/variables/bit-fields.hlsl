// Bit-fields wrap, extend their sign, share a unit while they fit, and flatten one by one.
// A cast from or to one number takes their whole unit.
// given: data = 13
// expect: data = 13  5 -3 5 0  1 3 25  4 -2 7  0x3f4
// expect: packed = 0x3e4 7
struct Fields {
    uint low : 3;
    int middle : 4;
    uint high : 25;
    uint next : 8;
};
RWStructuredBuffer<int> data;
RWStructuredBuffer<Fields> packed;

[numthreads(1, 1, 1)] void main()
{
    Fields fields = (Fields)0;
    data[3] = fields.low = data[0];
    fields.middle = data[0];
    data[1] = fields.low;
    data[2] = fields.middle;
    fields.low += 3;
    data[4] = fields.low + fields.high;

    fields = (Fields)25;
    data[5] = fields.low;
    data[6] = fields.middle;
    data[7] = fields.next;

    Fields listed = {4, -2, 7, 7};
    int flat[4] = (int[4])listed;
    data[8] = flat[0];
    data[9] = flat[1];
    data[10] = flat[2];
    data[11] = (uint)listed;
    packed[0] = listed;
    packed[0].middle -= 2;
}
