// A choice between elements of one array of resources is a choice of index.
// needs: recent-tools
// given: control = 1 2
// expect: buffers[1] = 7
// expect: buffers[2] = 8
StructuredBuffer<uint> control;
RWStructuredBuffer<uint> buffers[3];
[numthreads(1, 1, 1)] void main()
{
    RWStructuredBuffer<uint> chosen = buffers[0];
    if (control[0] != 0)
        chosen = buffers[1];
    chosen[0] = 7;
    for (uint i = 0; i <= control[1]; i++)
        chosen = buffers[i];
    chosen[0] = 8;
}
