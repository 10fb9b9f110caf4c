// A method changes its object even if that is a const local or parameter.
// given: data = 1
// expect: data = 1 2 4 2
struct Sequence {
    uint state;
    uint next() { return ++state; }
};
RWStructuredBuffer<uint> data;

uint second(const Sequence sequence)
{
    sequence.next();
    return sequence.next();
}

[numthreads(1, 1, 1)] void main()
{
    const Sequence sequence = {data[0]};
    sequence.next();
    data[1] = sequence.state;
    data[2] = second(sequence);
    data[3] = sequence.state;
}
