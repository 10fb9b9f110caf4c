// Arrays within structs and arrays are indexed by variables, also in methods.
// given: data = 1 2
// expect: data = 1 2  2 20 10  0 7 8
struct Stack {
    int items[4];
    int count;
    void push(int item) { items[count++] = item; }
    int pop() { return items[--count]; }
};
struct Cell {
    int2 pair;
    int row[3];
};
RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)] void main()
{
    int one = data[0], two = data[1];
    Stack stack = (Stack)0;
    for (int i = 1; i <= two; i++)
        stack.push(i * 10);
    data[2] = stack.count;
    data[3] = stack.pop();
    data[4] = stack.pop();

    Cell cells[2] = (Cell[2])0;
    cells[one].row[two] = 7;
    cells[one].pair[one] = 8;
    cells[0] = cells[one];
    data[5] = cells[0].row[one];
    data[6] = cells[0].row[two];
    data[7] = cells[0].pair.y;
}
