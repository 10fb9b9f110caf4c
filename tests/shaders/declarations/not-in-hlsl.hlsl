// What C++ has and HLSL lacks is refused by name.
// run: -T cs_6_0
int *pointer;                              // error: pointers
void reference(int &x) {}                  // error: references
_Complex float number;                     // error: complex numbers
union U { int i; float f; };               // error: unions
namespace { int hidden; }                  // error: anonymous namespaces
inline namespace v1 { int versioned; }     // error: inline namespaces
struct A { int a; };
struct B { int b; };
struct Both : A, B {};                     // error: multiple inheritance
struct Open : public A {};                 // error: access specifiers
struct Class {
    Class() {}                             // error: constructors
    ~Class() {}                            // error: destructors
    virtual void method();                 // error: virtual functions
private:                                   // error: access specifiers
    operator int() { return 0; }           // error: conversion operators
    void operator+=(int x) {}              // error: cannot be overloaded
    int field;
};
template<typename... T> void many(T x) {}  // error: variadic
void statements(int n)
{
    int sized[n];                          // error: variable-length arrays
    goto end;                              // error: 'goto'
end:                                       // error: labels
    try { n++; } catch (int e) { n--; }    // error: exceptions
    throw n;                               // error: exceptions
    n = static_cast<int>(1.5);             // error: C++ casts
    n = typeid(n);                         // error: run-time type information
    n = new int;                           // error: dynamic allocation
    delete n;                              // error: dynamic allocation
    n = *n;                                // error: pointers
    Class object;
    object->field = 1;                     // error: pointers
}
[numthreads(1, 1, 1)] void main() {}
