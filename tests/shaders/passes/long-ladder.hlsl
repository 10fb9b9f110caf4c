// A ladder of a hundred `else if`s takes one rung, and its rungs can still leave a loop.
// run: -T cs_6_0 -spirv
// needs: recent-tools
// given: data = 0 57 99 100 200 3
// expect: data = 1 58 100 1000 200 3
RWStructuredBuffer<uint> data;
#define RUNG(n) if (x <= (n)) x = (n) + 1; else
#define TEN(n) RUNG(n) RUNG(n + 1) RUNG(n + 2) RUNG(n + 3) RUNG(n + 4) \
               RUNG(n + 5) RUNG(n + 6) RUNG(n + 7) RUNG(n + 8) RUNG(n + 9)
[numthreads(1, 1, 1)] void main()
{
    for (uint i = 0; i < 6; i++) {
        uint x = data[i];
        TEN(0) TEN(10) TEN(20) TEN(30) TEN(40) TEN(50) TEN(60) TEN(70) TEN(80) TEN(90)
        if (x == 200) break; else x = 1000;
        data[i] = x;
    }
}
