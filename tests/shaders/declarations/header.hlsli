// Declarations that a test includes before its own.
int pick(float) { return 1; }
int early() { return pick(0); }
namespace tools { int choose(float) { return 3; } }
int choose(float2) { return 4; }
int before_using() { return choose(0.0f); }
int counted() { static int calls; return ++calls; }
int with_type() { struct Local { int x; } local = {9}; return local.x; }
