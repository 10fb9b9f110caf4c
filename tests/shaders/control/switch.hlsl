// Cases fall through and share variables, whether or not the selector is a constant.
// given: data = 0 1 2 3 4
// expect: data = 0 1 2 3 4  111 110 100 7 100  111 110 100 7 100
RWStructuredBuffer<int> data;

int choose(int selector)
{
    int sum = 0;
    switch (selector) {
    case 0:
        int shared_by_cases;
        sum += 1;
    case 1:
        shared_by_cases = 10;
        sum += shared_by_cases;
    default:
    case 2:
        sum += 100;
        break;
    case 3:
        shared_by_cases = 7;
        sum = shared_by_cases;
    }
    return sum;
}

[numthreads(1, 1, 1)] void main()
{
    for (int i = 0; i < 5; i++)
        data[5 + i] = choose(data[i]);
    data[10] = choose(0);
    data[11] = choose(1);
    data[12] = choose(2);
    data[13] = choose(3);
    data[14] = choose(4);
}
