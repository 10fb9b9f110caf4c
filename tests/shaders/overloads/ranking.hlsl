// Each argument's conversion has a cost, and the lowest sum wins.
// options: -Wno-conversion
// expect: data = 1 2 1 1 2 1 1 1 2 7
RWStructuredBuffer<int> data;
int kind(int x) { return 1; }
int kind(float x) { return 2; }
int shape(float4 x) { return 1; }
int shape(float x) { return 2; }
int spread(float4 x) { return 1; }
int spread(int x) { return 2; }
int sum(int a, int b, int c) { return 1; }
int sum(float a, float b, float c) { return 2; }
struct A { int a; };
struct B : A { int b; };
struct C : B { int c; };
int nearest(A a) { return 2; }
int nearest(B b) { return 1; }
int output(out int x) { x = 0; return 1; }
int output(out float x) { x = 0; return 2; }
int defaulted(int a, int b = 5) { return a + b; }
[numthreads(1, 1, 1)] void main()
{
    float f = 0;
    data[0] = kind(1);
    data[1] = kind(1.0);
    data[2] = kind(1u);
    data[3] = spread(f);
    data[4] = shape(f.xx);
    data[5] = sum(1, 2, data[0]);
    data[6] = sum(f, f, data[0]);
    data[7] = nearest((C)0);
    data[8] = output(f);
    data[9] = defaulted(2);
}
