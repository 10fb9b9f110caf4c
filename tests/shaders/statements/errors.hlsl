// After a mistake, reading goes on at the next statement, and nothing else is reported for it.
// run: -T cs_6_0
struct Unended { int x; }                  // error: expected ';'
int falls(int x) { if (x) return 1; }      // error: can reach the end of 'falls'
int loops(int x) { while (true) { if (x) return 1; } }
int empty() { return; }                    // error: must return a value
void full() { return 1; }                  // error: cannot return a value
void recovers(int count)
{
    int a = (1 + ;                         // error: expected an expression
    int b = a + 1                          // error: expected ';'
    int c = a + b + cuont;                 // error: did you mean 'count'
    if (a +) { b = 1; } else { b = 2; }    // error: expected an expression
    for (int i = 0; i < ; i++) { b++; }    // error: expected an expression
    Missing m = c;                         // error: unknown type name 'Missing'
    m.field = m + 1;
    for (int j = 0; j < 2; j++) {}
    c = j;                                 // error: undeclared identifier 'j'
    int count;                             // error: redefinition of 'count'
    break;                                 // error: not in a loop
    switch (a) {
    case 1: continue;                      // error: not in a loop
    case 2 - 1: break;                     // error: duplicate case value
    case b: break;                         // error: constant
    }
    [unroll] if (a) {}                     // warning: only to a loop
    [loop] [unroll] while (a) {}           // error: cannot be used together
    [unrol] while (a) {}                   // warning: did you mean 'unroll'
}
[numthreads(1, 1, 1)] void main() {}
