// A read that no path has given a value is reported once; one that some path has is not.
RWStructuredBuffer<float> data;

void fill(inout float value) { value = 1; }

[numthreads(1, 1, 1)] void main()
{
    float never; // note: declared here
    data[0] = never * 2; // warning: 'never' is uninitialized
    data[1] = never * 3;

    float2 half_set; // note: declared here
    half_set.x = 1;
    data[2] = half_set.x;
    half_set.y += 1; // warning: this part of 'half_set' is uninitialized

    float sometimes, filled;
    if (data[3] > 0)
        sometimes = 1;
    fill(filled);
    data[4] = sometimes + filled;
}
