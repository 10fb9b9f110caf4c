// Prototypes, default arguments, static locals and enums.
// expect: data = 12 7 1 2 6 5 4
RWStructuredBuffer<int> data;
int add(int, int = 10);
int early() { return add(2); }
int add(int left, int right) { return left + right; }
int count(void) { static int calls = 0; return ++calls; }
enum Plain { A = 5, B, C = A - 1 };
enum class Scoped : uint { X = 4, Y = X + 1 };
int name(Plain plain) { switch (plain) { case A: return 1; case B: return 6; case C: return 3; } }
_Static_assert(B == 6, "enumerators count up");

[numthreads(1, 1, 1)] void main()
{
    data[0] = early();
    data[1] = add(3, 4);
    data[2] = count();
    data[3] = count();
    data[4] = name(B);
    data[5] = (int)Scoped::Y;
    unsigned int sample = 1, center = 3;
    data[6] = sample + center;
}
