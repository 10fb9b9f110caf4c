// A default argument before a parameter without one is reported once, however it came about.
int plain(int a = 1, int b, int c); // error: needs one too
int again(int a, int b);            // error: needs one too
int again(int a = 1, int b);
int completed(int a, int b = 2);
int completed(int a = 1, int b) { return a + b; }
template <typename T> T generic(T a, int b = 1, int c) { return a; }
[numthreads(1, 1, 1)] void main()
{
    int sum = plain() + again() + completed();
    sum += generic(sum); // error: no matching function
}
