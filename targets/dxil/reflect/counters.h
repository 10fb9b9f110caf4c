/* counters.h: the kinds of instructions that a STAT part counts. */
#ifndef HLSL_DXIL_REFLECT_COUNTERS_H
#define HLSL_DXIL_REFLECT_COUNTERS_H

/* clang-format off */
#define COUNTERS(X) /* name, spelling; the first six go in pairs */ \
    X(LOCAL_BYTES, "array_local_bytes")   X(LOCAL_ACCESSES, "array_local_ldst") \
    X(STATIC_BYTES, "array_static_bytes") X(STATIC_ACCESSES, "array_static_ldst") \
    X(SHARED_BYTES, "array_tgsm_bytes")   X(SHARED_ACCESSES, "array_tgsm_ldst") \
    X(ATOMIC, "atomic")     X(BARRIER, "barrier")   X(BRANCH, "branches")   X(FLOAT, "floats") \
    X(CUT, "gs_cut")        X(EMIT, "gs_emit")      X(ALL, "insts")         X(INT, "ints") \
    X(INPUT, "sig_ld")      X(OUTPUT, "sig_st")     X(BIAS, "tex_bias")     X(COMPARE, "tex_cmp") \
    X(GRADIENT, "tex_grad") X(LOAD, "tex_load")     X(SAMPLE, "tex_norm")   X(STORE, "tex_store") \
    X(UINT, "uints")

#define AS_COUNTER(name, spelling) COUNT_##name,
enum counter { COUNTERS(AS_COUNTER) COUNT_NOTHING };
#undef AS_COUNTER
/* clang-format on */

#define AS_SPELLING(name, spelling) spelling,
static const char counter_spellings[COUNT_NOTHING][19] = {COUNTERS(AS_SPELLING)};
#undef AS_SPELLING

#endif
