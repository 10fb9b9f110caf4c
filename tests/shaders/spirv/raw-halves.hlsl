// Threads that write the two halves of one word of a raw buffer do not disturb each other.
// options: -T cs_6_2 -enable-16bit-types
// given: data = uint16 0*8 100 101 102 103 0*12
// expect: data = uint16 1..8 100 101 102 103  101 102 103 0  double 2.5
RWByteAddressBuffer data;

[numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex)
{
    data.Store<uint16_t>(id * 2, uint16_t(id + 1));
    if (id == 3) {
        data.Store<uint16_t3>(id * 8, data.Load<uint16_t3>(id * 6));
        data.Store<double>(32, 2.5);
    }
}
