/* operations.h: the `dx.op` functions. */
#ifndef HLSL_DXIL_OPERATIONS_H
#define HLSL_DXIL_OPERATIONS_H

#include "compiler/request.h"
#include "targets/dxil/module.h"

enum operation_result {
    GIVES_OVERLOAD,
    GIVES_VOID,
    GIVES_I1,
    GIVES_I32,
    GIVES_F32,
    GIVES_HANDLE,
    GIVES_TEXEL,      /* four of the overload, and a status */
    GIVES_ROW,        /* sixteen bytes of the overload */
    GIVES_DIMENSIONS, /* four i32 */
    GIVES_POSITION,   /* two f32 */
    GIVES_WORDS,      /* two i32 */
    GIVES_MASK,       /* four i32 */
    GIVES_FOUR,       /* of the overload */
};

enum {
    FOR_NONE = 1 << LL_VOID,
    FOR_I1 = 1 << LL_I1,
    FOR_I32 = 1 << LL_I32,
    FOR_F32 = 1 << LL_F32,
    FOR_F64 = 1 << LL_F64,
    FOR_FLOAT = 1 << LL_F16 | FOR_F32,
    FOR_REAL = FOR_FLOAT | FOR_F64,
    FOR_SHORT = 1 << LL_I16 | FOR_I32,
    FOR_WIDE = FOR_I32 | 1 << LL_I64,
    FOR_INT = FOR_SHORT | FOR_WIDE,
    FOR_TEXEL = FOR_FLOAT | FOR_SHORT,
    FOR_NUMBER = FOR_REAL | FOR_INT,
    FOR_ANY = FOR_NUMBER | FOR_I1,
};

enum operation_trait {
    DX_PURE = 1 << 0,
    DX_READS = 1 << 1,
    DX_NO_DUPLICATE = 1 << 2,
    DX_WAVE = 1 << 3,
    DX_PIXEL = 1 << 4,      /* for pixel shaders only */
    DX_QUAD = 1 << 5,       /* for pixel and compute shaders */
    DX_DERIVATIVE = 1 << 6, /* likewise, and compute shaders need a newer model and whole quads */
    DX_SAMPLES = 1 << 7,    /* has three offsets, from the seventh argument on */
    DX_CLAMPS = 1 << 8,     /* its last argument is the least level */

    DX_SAMPLE_AT = DX_READS | DX_SAMPLES,
    DX_SAMPLE_GRADED = DX_SAMPLE_AT | DX_CLAMPS,
    DX_SAMPLE_DERIVED = DX_SAMPLE_GRADED | DX_DERIVATIVE,
};

/* An operation's last column names it in errors, where one can arise. */
/* clang-format off */
#define OPERATIONS(X) /* name, number, class, result, overloads, first model 6.x, traits, source */ \
    X(LOAD_INPUT,       4, "loadInput",      OVERLOAD, TEXEL,  0, DX_PURE, "an input") \
    X(STORE_OUTPUT,     5, "storeOutput",    VOID,     TEXEL,  0, 0, "an output") \
    X(FABS,             6, "unary",          OVERLOAD, REAL,   0, DX_PURE, "abs") \
    X(SATURATE,         7, "unary",          OVERLOAD, REAL,   0, DX_PURE, "saturate") \
    X(IS_NAN,           8, "isSpecialFloat", I1,       FLOAT,  0, DX_PURE, "isnan") \
    X(IS_INF,           9, "isSpecialFloat", I1,       FLOAT,  0, DX_PURE, "isinf") \
    X(IS_FINITE,       10, "isSpecialFloat", I1,       FLOAT,  0, DX_PURE, "isfinite") \
    X(IS_NORMAL,       11, "isSpecialFloat", I1,       FLOAT,  0, DX_PURE, "isnormal") \
    X(COS,             12, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "cos") \
    X(SIN,             13, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "sin") \
    X(TAN,             14, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "tan") \
    X(ACOS,            15, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "acos") \
    X(ASIN,            16, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "asin") \
    X(ATAN,            17, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "atan") \
    X(COSH,            18, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "cosh") \
    X(SINH,            19, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "sinh") \
    X(TANH,            20, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "tanh") \
    X(EXP2,            21, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "exp2") \
    X(FRAC,            22, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "frac") \
    X(LOG2,            23, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "log2") \
    X(SQRT,            24, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "sqrt") \
    X(RSQRT,           25, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "rsqrt") \
    X(ROUND,           26, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "round") \
    X(FLOOR,           27, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "floor") \
    X(CEIL,            28, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "ceil") \
    X(TRUNC,           29, "unary",          OVERLOAD, FLOAT,  0, DX_PURE, "trunc") \
    X(REVERSE_BITS,    30, "unary",          OVERLOAD, INT,    0, DX_PURE, "reversebits") \
    X(COUNT_BITS,      31, "unaryBits",      I32,      INT,    0, DX_PURE, "countbits") \
    X(FIRST_BIT_LOW,   32, "unaryBits",      I32,      INT,    0, DX_PURE, "firstbitlow") \
    X(LEADING_ZEROS,   33, "unaryBits",      I32,      INT,    0, DX_PURE, "firstbithigh") \
    X(LEADING_SIGNS,   34, "unaryBits",      I32,      INT,    0, DX_PURE, "firstbithigh") \
    X(FMAX,            35, "binary",         OVERLOAD, REAL,   0, DX_PURE, "max") \
    X(FMIN,            36, "binary",         OVERLOAD, REAL,   0, DX_PURE, "min") \
    X(IMAX,            37, "binary",         OVERLOAD, INT,    0, DX_PURE, "max") \
    X(IMIN,            38, "binary",         OVERLOAD, INT,    0, DX_PURE, "min") \
    X(UMAX,            39, "binary",         OVERLOAD, INT,    0, DX_PURE, "max") \
    X(UMIN,            40, "binary",         OVERLOAD, INT,    0, DX_PURE, "min") \
    X(FMAD,            46, "tertiary",       OVERLOAD, REAL,   0, DX_PURE, "mad") \
    X(FMA,             47, "tertiary",       OVERLOAD, F64,    0, DX_PURE, "fma") \
    X(IMAD,            48, "tertiary",       OVERLOAD, INT,    0, DX_PURE, "mad") \
    X(UMAD,            49, "tertiary",       OVERLOAD, INT,    0, DX_PURE, "mad") \
    X(MASKED_SAD,      50, "tertiary",       OVERLOAD, I32,    0, DX_PURE, "msad4") \
    X(DOT2,            54, "dot2",           OVERLOAD, FLOAT,  0, DX_PURE, "dot") \
    X(DOT3,            55, "dot3",           OVERLOAD, FLOAT,  0, DX_PURE, "dot") \
    X(DOT4,            56, "dot4",           OVERLOAD, FLOAT,  0, DX_PURE, "dot") \
    X(CREATE_HANDLE,   57, "createHandle",   HANDLE,   NONE,   0, DX_READS, "") \
    X(LOAD_ROW,        59, "cbufferLoadLegacy", ROW,   NUMBER, 0, DX_READS, "") \
    X(SAMPLE,          60, "sample",         TEXEL,    TEXEL,  0, DX_SAMPLE_DERIVED, "Sample") \
    X(SAMPLE_BIAS,     61, "sampleBias",     TEXEL,    TEXEL,  0, DX_SAMPLE_DERIVED, "SampleBias") \
    X(SAMPLE_LEVEL,    62, "sampleLevel",    TEXEL,    TEXEL,  0, DX_SAMPLE_AT, "SampleLevel") \
    X(SAMPLE_GRAD,     63, "sampleGrad",     TEXEL,    TEXEL,  0, DX_SAMPLE_GRADED, "SampleGrad") \
    X(COMPARE,         64, "sampleCmp",      TEXEL,    FLOAT,  0, DX_SAMPLE_DERIVED, "SampleCmp") \
    X(COMPARE_LEVEL_ZERO, 65, "sampleCmpLevelZero", TEXEL, FLOAT, 0, DX_SAMPLE_AT, \
      "SampleCmpLevelZero") \
    X(TEXTURE_LOAD,    66, "textureLoad",    TEXEL,    TEXEL,  0, DX_READS, "Load") \
    X(TEXTURE_STORE,   67, "textureStore",   VOID,     TEXEL,  0, 0, "a store") \
    X(BUFFER_LOAD,     68, "bufferLoad",     TEXEL,    TEXEL,  0, DX_READS, "Load") \
    X(BUFFER_STORE,    69, "bufferStore",    VOID,     TEXEL,  0, 0, "a store") \
    X(UPDATE_COUNTER,  70, "bufferUpdateCounter", I32, NONE,   0, 0, "") \
    X(IS_MAPPED,       71, "checkAccessFullyMapped", I1, I32,  0, DX_READS, "") \
    X(DIMENSIONS,      72, "getDimensions",  DIMENSIONS, NONE, 0, DX_READS, "") \
    X(GATHER,          73, "textureGather",  TEXEL,    TEXEL,  0, DX_READS, "Gather") \
    X(GATHER_COMPARE,  74, "textureGatherCmp", TEXEL,  TEXEL,  0, DX_READS, "GatherCmp") \
    X(SAMPLE_POSITION, 75, "texture2DMSGetSamplePosition", POSITION, NONE, 0, DX_READS, "") \
    X(TARGET_SAMPLE_POSITION, 76, "renderTargetGetSamplePosition", POSITION, NONE, 0, \
      DX_READS | DX_PIXEL, "GetRenderTargetSamplePosition") \
    X(TARGET_SAMPLE_COUNT, 77, "renderTargetGetSampleCount", I32, NONE, 0, \
      DX_READS | DX_PIXEL, "GetRenderTargetSampleCount") \
    X(ATOMIC,          78, "atomicBinOp",    OVERLOAD, WIDE,   0, 0, "an atomic operation") \
    X(COMPARE_EXCHANGE, 79, "atomicCompareExchange", OVERLOAD, WIDE, 0, 0, "an atomic operation") \
    X(BARRIER,         80, "barrier",        VOID,     NONE,   0, DX_NO_DUPLICATE, "") \
    X(LEVEL_OF_DETAIL, 81, "calculateLOD",   F32,      F32,    0, DX_READS | DX_DERIVATIVE, \
      "CalculateLevelOfDetail") \
    X(DISCARD,         82, "discard",        VOID,     NONE,   0, DX_PIXEL, "discard") \
    X(DDX_COARSE,      83, "unary",          OVERLOAD, FLOAT,  0, DX_PURE | DX_DERIVATIVE, "ddx") \
    X(DDY_COARSE,      84, "unary",          OVERLOAD, FLOAT,  0, DX_PURE | DX_DERIVATIVE, "ddy") \
    X(DDX_FINE,        85, "unary",          OVERLOAD, FLOAT,  0, DX_PURE | DX_DERIVATIVE, "ddx") \
    X(DDY_FINE,        86, "unary",          OVERLOAD, FLOAT,  0, DX_PURE | DX_DERIVATIVE, "ddy") \
    X(AT_OFFSET,       87, "evalSnapped",    OVERLOAD, FLOAT,  0, DX_PURE | DX_PIXEL, \
      "EvaluateAttributeSnapped") \
    X(AT_SAMPLE,       88, "evalSampleIndex", OVERLOAD, FLOAT, 0, DX_PURE | DX_PIXEL, \
      "EvaluateAttributeAtSample") \
    X(AT_CENTROID,     89, "evalCentroid",   OVERLOAD, FLOAT,  0, DX_PURE | DX_PIXEL, \
      "EvaluateAttributeCentroid") \
    X(SAMPLE_INDEX,    90, "sampleIndex",    OVERLOAD, I32,    0, DX_PURE, "") \
    X(COVERAGE,        91, "coverage",       OVERLOAD, I32,    0, DX_PURE, "") \
    X(INNER_COVERAGE,  92, "innerCoverage",  OVERLOAD, I32,    0, DX_PURE, "") \
    X(THREAD_ID,       93, "threadId",       OVERLOAD, I32,    0, DX_PURE, "") \
    X(GROUP_ID,        94, "groupId",        OVERLOAD, I32,    0, DX_PURE, "") \
    X(GROUP_THREAD_ID, 95, "threadIdInGroup", OVERLOAD, I32,   0, DX_PURE, "") \
    X(GROUP_INDEX,     96, "flattenedThreadIdInGroup", OVERLOAD, I32, 0, DX_PURE, "") \
    X(EMIT_VERTEX,     97, "emitStream",     VOID,     NONE,   0, 0, "") \
    X(END_STRIP,       98, "cutStream",      VOID,     NONE,   0, 0, "") \
    X(GS_INSTANCE_ID, 100, "gsInstanceID",   OVERLOAD, I32,    0, DX_PURE, "") \
    X(MAKE_DOUBLE,    101, "makeDouble",     OVERLOAD, F64,    0, DX_PURE, "") \
    X(SPLIT_DOUBLE,   102, "splitDouble",    WORDS,    F64,    0, DX_PURE, "") \
    X(LOAD_OUTPUT_POINT, 103, "loadOutputControlPoint", OVERLOAD, TEXEL, 0, DX_PURE, "an input") \
    X(LOAD_PATCH_CONSTANT, 104, "loadPatchConstant", OVERLOAD, TEXEL, 0, DX_PURE, "an input") \
    X(DOMAIN_LOCATION, 105, "domainLocation", OVERLOAD, F32,   0, DX_PURE, "") \
    X(STORE_PATCH_CONSTANT, 106, "storePatchConstant", VOID, TEXEL, 0, 0, "an output") \
    X(OUTPUT_POINT_ID, 107, "outputControlPointID", OVERLOAD, I32, 0, DX_PURE, "") \
    X(PRIMITIVE_ID,   108, "primitiveID",    OVERLOAD, I32,    0, DX_PURE, "") \
    X(WAVE_IS_FIRST,  110, "waveIsFirstLane", I1,      NONE,   0, DX_WAVE, "") \
    X(LANE_INDEX,     111, "waveGetLaneIndex", I32,    NONE,   0, DX_READS | DX_WAVE, "") \
    X(LANE_COUNT,     112, "waveGetLaneCount", I32,    NONE,   0, DX_PURE | DX_WAVE, "") \
    X(WAVE_ANY,       113, "waveAnyTrue",    I1,       NONE,   0, DX_WAVE, "") \
    X(WAVE_ALL,       114, "waveAllTrue",    I1,       NONE,   0, DX_WAVE, "") \
    X(WAVE_ALL_EQUAL, 115, "waveActiveAllEqual", I1,   ANY,    0, DX_WAVE, "") \
    X(WAVE_BALLOT,    116, "waveActiveBallot", MASK,   NONE,   0, DX_WAVE, "") \
    X(WAVE_READ,      117, "waveReadLaneAt", OVERLOAD, ANY,    0, DX_WAVE, "") \
    X(WAVE_READ_FIRST, 118, "waveReadLaneFirst", OVERLOAD, ANY, 0, DX_WAVE, "") \
    X(WAVE_REDUCE,    119, "waveActiveOp",   OVERLOAD, ANY,    0, DX_WAVE, "") \
    X(WAVE_REDUCE_BITS, 120, "waveActiveBit", OVERLOAD, INT,   0, DX_WAVE, "WaveActiveBit") \
    X(WAVE_PREFIX,    121, "wavePrefixOp",   OVERLOAD, NUMBER, 0, DX_WAVE, "") \
    X(QUAD_READ,      122, "quadReadLaneAt", OVERLOAD, ANY,    0, DX_WAVE | DX_QUAD, \
      "QuadReadLaneAt") \
    X(QUAD_SWAP,      123, "quadOp",         OVERLOAD, NUMBER, 0, DX_WAVE | DX_QUAD, \
      "QuadReadAcross") \
    X(F32_TO_F16,     130, "legacyF32ToF16", I32,      NONE,   0, DX_PURE, "") \
    X(F16_TO_F32,     131, "legacyF16ToF32", F32,      NONE,   0, DX_PURE, "") \
    X(WAVE_COUNT,     135, "waveAllOp",      I32,      NONE,   0, DX_WAVE, "") \
    X(WAVE_PREFIX_COUNT, 136, "wavePrefixOp", I32,     NONE,   0, DX_WAVE, "") \
    X(AT_VERTEX,      137, "attributeAtVertex", OVERLOAD, TEXEL, 1, DX_PURE | DX_PIXEL, \
      "GetAttributeAtVertex") \
    X(VIEW_ID,        138, "viewID",         OVERLOAD, I32,    1, DX_PURE, "SV_ViewID") \
    X(RAW_LOAD,       139, "rawBufferLoad",  TEXEL,    NUMBER, 2, DX_READS, "") \
    X(RAW_STORE,      140, "rawBufferStore", VOID,     NUMBER, 2, 0, "") \
    X(DOT2_ADD,       162, "dot2AddHalf",    OVERLOAD, F32,    4, DX_PURE, "dot2add") \
    X(DOT4_ADD_I8,    163, "dot4AddPacked",  OVERLOAD, I32,    4, DX_PURE, "dot4add_i8packed") \
    X(DOT4_ADD_U8,    164, "dot4AddPacked",  OVERLOAD, I32,    4, DX_PURE, "dot4add_u8packed") \
    X(WAVE_MATCH,     165, "waveMatch",      MASK,     NUMBER, 5, DX_WAVE, "WaveMatch") \
    X(WAVE_MULTI_PREFIX, 166, "waveMultiPrefixOp", OVERLOAD, NUMBER, 5, DX_WAVE, \
      "WaveMultiPrefix") \
    X(WAVE_MULTI_PREFIX_COUNT, 167, "waveMultiPrefixBitCount", I32, NONE, 5, DX_WAVE, \
      "WaveMultiPrefixCountBits") \
    X(ANNOTATE_HANDLE, 216, "annotateHandle", HANDLE,  NONE,   6, DX_PURE, "a descriptor heap") \
    X(BOUND_HANDLE,   217, "createHandleFromBinding", HANDLE, NONE, 6, DX_PURE, "") \
    X(HEAP_HANDLE,    218, "createHandleFromHeap", HANDLE, NONE, 6, DX_PURE, "a descriptor heap") \
    X(UNPACK_BYTES,   219, "unpack4x8",      FOUR,     SHORT,  6, DX_PURE, "unpack") \
    X(PACK_BYTES,     220, "pack4x8",        I32,      SHORT,  6, DX_PURE, "pack") \
    X(IS_HELPER_LANE, 221, "isHelperLane",   OVERLOAD, I1,     6, DX_READS, "IsHelperLane") \
    X(QUAD_VOTE,      222, "quadVote",       I1,       I1,     7, DX_WAVE | DX_QUAD, \
      "QuadAny or QuadAll") \
    X(GATHER_RAW,     223, "textureGatherRaw", TEXEL,  INT,    7, DX_READS, "GatherRaw") \
    X(COMPARE_LEVEL,  224, "sampleCmpLevel", TEXEL,    FLOAT,  7, DX_SAMPLE_AT, "SampleCmpLevel") \
    X(STORE_SAMPLE,   225, "textureStoreSample", VOID, TEXEL,  7, 0, "a store to a sample") \
    X(COMPARE_GRAD,   254, "sampleCmpGrad",  TEXEL,    FLOAT,  8, DX_SAMPLE_GRADED, \
      "SampleCmpGrad") \
    X(COMPARE_BIAS,   255, "sampleCmpBias",  TEXEL,    FLOAT,  8, DX_SAMPLE_DERIVED, \
      "SampleCmpBias") \
    X(START_VERTEX,   256, "startVertexLocation", OVERLOAD, I32, 8, DX_PURE, "") \
    X(START_INSTANCE, 257, "startInstanceLocation", OVERLOAD, I32, 8, DX_PURE, "")
/* clang-format on */

#define AS_OPERATION(name, number, class, result, overloads, model, traits, source) DX_##name,
enum operation {
    DX_NONE,
    OPERATIONS(AS_OPERATION) DX_OPERATION_COUNT
};
#undef AS_OPERATION

struct operation_info {
    uint16_t number, overloads, traits;
    uint8_t result, model;
    char class[32], source[32];
};

extern const struct operation_info operation_info[DX_OPERATION_COUNT];

enum {
    /* A call's operands are the callee, the operation's number, and then its arguments. */
    FIRST_ARGUMENT = 2,
    MAX_ARGUMENTS = 18,
};

static inline struct ll_value *call_argument(const struct ll_value *call, uint32_t index)
{
    return call->operands[FIRST_ARGUMENT + index];
}

/* The function for these arguments, which the module gets once. A row holds eight 16-bit values
 * with `native_16bit`, and four without. */
struct ll_function *declare_operation(struct ll_module *module, enum operation operation,
                                      enum ll_type_kind overload, bool native_16bit,
                                      struct ll_value *const *arguments, uint32_t count);

#endif
