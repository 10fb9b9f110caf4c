// A function needs a body only if a call of it can run.
RWStructuredBuffer<int> data;
int absent(int n);
[numthreads(1, 1, 1)] void main()
{
    if (false)
        data[1] = absent(1);
    data[0] = absent(0); // error: 'absent' is called, but it is never defined
}
