// A resource cannot be chosen at run time between two globals.
RWStructuredBuffer<uint> a, b;
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex)
{
    RWStructuredBuffer<uint> chosen = a;
    if (id != 0)
        chosen = b;
    chosen[0] = 1; // error: chosen at run time
}
