// A mistake in an instance leads back to where the instance was needed.
// run: -T cs_6_0
struct Plain { int x; };
template<typename T> int field(T value) { return value.y; } // error: 'y'
template<typename T> struct Holder { typename T::type item; }; // error: no member named 'type'
template<typename T, int N> struct Array { T items[N]; };
template<typename T> T same(T a, T b) { return a; }
template<> int undeclared<int>(int x) { return x; }         // error: no template named
template<> int same<int>(int a, int b) { return 1; }
template<> int same<int>(int a, int b) { return 2; }        // error: redefinition of 'same'
Array<int> few;                                             // error: too few template arguments
Array<int, 1, 2> many;                                      // error: too many template arguments
Array<1, 1> value;                                          // error: must be a type
static Array<int, 1> used;
template<> struct Array<int, 1> {};                         // error: already instantiated
[numthreads(1, 1, 1)] void main(uint index : SV_GroupIndex)
{
    Plain plain = {1};
    field(plain);                                           // note: in the instance of 'field'
    Holder<Plain> holder;                                   // note: in the instance of 'Holder<Plain>'
    same(plain, index);                                     // error: 'same'
}
