// A global struct may mix data and resources, in $Globals or in a cbuffer.
// given: $Globals = 3
// given: Constants = 4
// given: loose.values = 10
// given: inner.values = 20
// given: pair.1.values = 30
// expect: result = 30 80 30
struct Scaled {
    StructuredBuffer<int> values;
    int scale;
    int get() { return values[0] * scale; }
};
struct Bare {
    StructuredBuffer<int> values;
};

Scaled loose;
cbuffer Constants { Scaled inner; };
Bare pair[2];
RWStructuredBuffer<int> result;

int get(Scaled scaled) { return scaled.get(); }

[numthreads(1, 1, 1)] void main()
{
    result[0] = loose.get();
    result[1] = get(inner);
    Bare chosen = pair[1];
    result[2] = chosen.values[0];
}
