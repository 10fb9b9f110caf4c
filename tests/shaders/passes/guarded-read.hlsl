// A resource that both arms read is not read ahead of a nested `return` that guards its index.
// options: -T cs_6_0 -O3 --emit-ir
// contains: return
// contains: fetch
// contains: return
// contains: fetch
Buffer<uint> tables[];
RWStructuredBuffer<uint> result;
uint side, checks, index;

[numthreads(1, 1, 1)] void main()
{
    if (side) {
        if (checks) {
            result[1] = 1;
            if (index == ~0u)
                return;
        }
        result[0] = tables[index][0];
    } else {
        if (checks) {
            result[2] = 1;
            if (index == ~0u)
                return;
        }
        result[3] = tables[index][0];
    }
}
