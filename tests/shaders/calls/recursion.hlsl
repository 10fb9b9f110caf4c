// Recursion is refused, also through another function.
RWStructuredBuffer<int> data;
int odd(int n);
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
int odd(int n) { return n == 0 ? 0 : even(n - 1); } // error: recurs
[numthreads(1, 1, 1)] void main() { data[0] = even(data[0]); }
