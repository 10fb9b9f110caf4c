// An operator on two values of one enum gives that enum. Scoped enums only compare.
// given: data = 2
// expect: data = 2 3 1 1 0x40400000
RWStructuredBuffer<uint> data;
enum Flags { A = 1, B = 2 };
enum class Mode : uint { OFF, ON, AUTO };
[numthreads(1, 1, 1)] void main()
{
    Flags flags = A | (Flags)data[0];
    data[1] = flags;
    flags &= ~B;
    data[2] = flags;
    data[3] = Mode(data[0]) == Mode::AUTO;
    data[4] = asuint(B * 1.5);
}
