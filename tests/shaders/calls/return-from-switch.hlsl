// A return leaves a switch and the loops around it. For SPIR-V only: dxil-spirv 2.68 aborts on this
// shape of control flow, as it does on DXC's output for similar loops.
// run: -T cs_6_0 -spirv
// given: data = 4 7
// expect: data = 22 -1
RWStructuredBuffer<int> data;

int find(int wanted)
{
    [loop] for (int i = 1; i < 4; i++) {
        [loop] for (int j = 1; j < 4; j++) {
            switch (i * j - wanted) {
            case 0:
                return i * 10 + j;
            case 1:
                continue;
            }
        }
    }
    return -1;
}

[numthreads(1, 1, 1)] void main()
{
    data[0] = find(data[0]);
    data[1] = find(data[1]);
}
