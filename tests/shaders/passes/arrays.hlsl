// Arrays that are indexed by a variable: in a struct, copied, constant, and of two dimensions.
// given: data = 1 2 0*5
// expect: data = 1 2 9 20 6 31 4
RWStructuredBuffer<uint> data;
struct Stack { uint size; uint items[4]; };
static const uint table[2][3] = {{1, 2, 3}, {4, 5, 6}};

uint pick(uint values[3], uint index) { return values[index]; }

[numthreads(1, 1, 1)] void main()
{
    uint one = data[0], two = data[1];
    Stack stack = (Stack)0;
    stack.items[stack.size++] = 8;
    stack.items[one] = 9;
    Stack copy = stack;
    stack.items[one] = 10;
    data[2] = copy.items[one];

    uint values[3] = {one, two * 10, 30};
    data[3] = pick(values, one);
    data[4] = table[one][two];

    uint2x2 m = 0;
    m[one][two - 1] = 31;
    data[5] = m._22 + m._21;

    uint grid[2][2] = {one, two, one + two, two * two};
    data[6] = grid[one][one];
}
