// A method can call an operator by its name.
// given: data = 1 2
// expect: data = 1 2 1 0
RWStructuredBuffer<int> data;
struct Key {
    int value;
    bool operator>(Key other) { return value > other.value; }
    bool operator<=(Key other) { return !operator>(other); }
};

[numthreads(1, 1, 1)] void main()
{
    Key low = {data[0]}, high = {data[1]};
    data[2] = low <= high;
    data[3] = high <= low;
}
