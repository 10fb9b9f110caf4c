// A test of the counter does not bound a loop if its arm can still continue.
// given: data = 1 1 1 1 1 0
// expect: result = 5 1 5
RWStructuredBuffer<uint> data, result;

[numthreads(1, 1, 1)] void main()
{
    uint i, sum = 0;
    for (i = 0;; i++) {
        if (i >= 1) {
            if (data[i] != 0)
                continue;
            break;
        }
        sum++;
    }
    result[0] = i;
    result[1] = sum;

    for (i = 0;; i++) {
        if (i >= 1) {
            switch (data[i]) {
            case 1:
                continue;
            case 2:
                result[3] = 1;
            }
            break;
        }
    }
    result[2] = i;
}
