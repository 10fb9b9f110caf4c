// `precise` on a variable, a field, a parameter or a result keeps (x + big) - big from becoming x.
// given: data = 1.0 1e10
// expect: data = 1.0 1e10 0.0 0.0 0.0 0.0
struct Holder {
    precise float value;
};
RWStructuredBuffer<float> data;

float cancel(float x) { return (x + 1e10) - 1e10; }
precise float as_result(float x) { return cancel(x); }
void as_parameter(float x, precise out float result) { result = cancel(x); }

[numthreads(1, 1, 1)] void main()
{
    float x = data[0];
    precise float variable = cancel(x);
    data[2] = variable;
    Holder holder = {cancel(x * 2)};
    data[3] = holder.value;
    data[4] = as_result(x * 3);
    as_parameter(x * 4, data[5]);
}
