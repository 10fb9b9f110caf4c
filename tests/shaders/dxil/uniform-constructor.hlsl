// A static that starts from a constant buffer is not a constant, so the library has a constructor.
// run: -T lib_6_3
// contains: @llvm.global_ctors = appending global
float scale;
static const float doubled = 2 * scale;
export float grow(float x) { return x * doubled; }
