// An array or a struct that is passed by value keeps what it held at the call.
// given: data = 1
// expect: data = 1  2 50  2 60  2 70  3 4
RWStructuredBuffer<int> data;
static int statics[3] = {1, 2, 3};
groupshared int shared_values[3];

int change_static(int values[3], int i)
{
    statics[i] = 50;
    return values[i];
}

int change_shared(int values[3], int i)
{
    shared_values[i] = 60;
    return values[i];
}

int change_other(int values[3], inout int other[3], int i)
{
    other[i] = 70;
    return values[i];
}

struct Counter {
    int count;
    int next() { return ++count; }
    int step_by(Counter other)
    {
        count += other.count;
        return count + other.count + 1;
    }
};

Counter make(int count)
{
    Counter counter = {count};
    return counter;
}

[numthreads(1, 1, 1)] void main()
{
    int i = data[0];
    data[1] = change_static(statics, i);
    data[2] = statics[i];
    shared_values = (int[3])2;
    data[3] = change_shared(shared_values, i);
    data[4] = shared_values[i];
    int locals[3] = {1, 2, 3};
    data[5] = change_other(locals, locals, i);
    data[6] = locals[i];
    data[7] = make(i + 1).next();
    Counter counter = make(i);
    data[8] = counter.step_by(counter);
}
