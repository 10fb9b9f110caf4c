// Matrices of integers and bools keep their orientation in buffers, though SPIR-V has no such type.
// given: data = 1 2 3 4 5 6  7 8 9 10 11 12  0 1 1 0  0*16
// given: index = 1 2
// expect: data = 1 2 3 4 5 6  7 8 9 10 11 12  0 1 1 0  7 10 8 11 9 12  1 3 5 2 4 60  1 0 0 1
// expect: index = 6 11
struct Matrices { int2x3 columns; row_major int3x2 rows; bool2x2 flags; };
RWStructuredBuffer<Matrices> data;
RWStructuredBuffer<int> index;

[numthreads(1, 1, 1)] void main()
{
    int row = index[0], column = index[1];
    index[0] = data[0].columns[row][column];
    index[1] = data[0].rows[column].x;
    data[1].columns = (int2x3)int2x3(data[0].rows[0], data[0].rows[1], data[0].rows[2]);
    data[1].rows = int3x2(data[0].columns[0], data[0].columns[1]);
    data[1].rows[column][row] *= 10;
    data[1].flags = !data[0].flags;
}
