/* operations.h: the `dx.op` functions. */
#ifndef HLSL_DXIL_OPERATIONS_H
#define HLSL_DXIL_OPERATIONS_H

#include "compiler/request.h"
#include "targets/dxil/module.h"

enum operation_result {
    GIVES_OVERLOAD,
    GIVES_VOID,
    GIVES_I1,
    GIVES_I16,
    GIVES_I32,
    GIVES_I64,
    GIVES_F16,
    GIVES_F32,
    GIVES_F64,
    GIVES_ELEMENT, /* of the overload, which is a vector */
    GIVES_HANDLE,
    GIVES_HIT,
    GIVES_NODE,
    GIVES_RECORDS,
    GIVES_TEXEL,      /* four of the overload, and a status */
    GIVES_ROW,        /* sixteen bytes of the overload */
    GIVES_DIMENSIONS, /* four i32 */
    GIVES_POSITION,   /* two f32 */
    GIVES_WORDS,      /* two i32 */
    GIVES_MASK,       /* four i32 */
    GIVES_FOUR,       /* of the overload */
    GIVES_CARRY,      /* an i32 and an i1 */
};

enum {
    FOR_NONE = 1 << LL_VOID,
    FOR_STRUCT = 1 << LL_POINTER | 1 << LL_STRUCT,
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

/* Sets of stages. STAGE_LIBRARY stands for a function that a library exports. */
#define IN(stage) (1 << STAGE_##stage)
enum {
    IN_ANY = (1 << STAGE_COUNT) - 1,
    IN_PIXEL = IN(PIXEL),
    IN_VERTEX = IN(VERTEX),
    IN_GEOMETRY = IN(GEOMETRY),
    IN_HULL = IN(HULL),
    IN_DOMAIN = IN(DOMAIN),
    IN_MESH = IN(MESH),
    IN_AMPLIFICATION = IN(AMPLIFICATION),
    IN_NODE = IN(NODE),
    IN_ANY_HIT = IN(ANY_HIT),
    IN_PATCHES = IN_HULL | IN_DOMAIN,
    IN_PRIMITIVES = IN_PATCHES | IN_GEOMETRY,
    IN_VIEWS = IN_VERTEX | IN_PRIMITIVES | IN_PIXEL | IN_MESH,
    IN_GROUPS = IN(COMPUTE) | IN_MESH | IN_AMPLIFICATION | IN_NODE,
    IN_FEEDBACK = IN(LIBRARY) | IN_PIXEL,
    IN_QUADS = IN_FEEDBACK | IN_GROUPS,
    IN_RAY_GENERATION = IN(LIBRARY) | IN(RAY_GENERATION),
    IN_INTERSECTION = IN(LIBRARY) | IN(INTERSECTION),
    IN_HITS = IN_INTERSECTION | IN_ANY_HIT | IN(CLOSEST_HIT),
    IN_RAYS = IN_HITS | IN(MISS),
    IN_TRACERS = IN_RAY_GENERATION | IN(CLOSEST_HIT) | IN(MISS),
    IN_CALLERS = IN_TRACERS | IN(CALLABLE),
    IN_TRACING = IN_RAYS | IN_CALLERS,
};

static inline bool stage_is_in(enum stage stage, uint32_t stages)
{
    return stages >> stage & 1;
}

enum operation_trait {
    DX_PURE = 1 << 0,
    DX_READS = 1 << 1,
    DX_NO_DUPLICATE = 1 << 2,
    DX_WAVE = 1 << 3,
    DX_NO_RETURN = 1 << 4,
    DX_TRANSLATED = 1 << 5, /* linking a library can rewrite it for an older model */
    DX_DERIVATIVE = 1 << 6, /* a thread group needs model 6.6 and whole quads */
    DX_SAMPLES = 1 << 7,    /* has three offsets, from the seventh argument on */
    DX_CLAMPS = 1 << 8,     /* its last argument is the least level */

    DX_FINITE = 1 << 9, /* its argument may not be an infinite constant */

    DX_SLOPE = DX_PURE | DX_DERIVATIVE | DX_FINITE,
    DX_SAMPLE_AT = DX_READS | DX_SAMPLES,
    DX_SAMPLE_GRADED = DX_SAMPLE_AT | DX_CLAMPS,
    DX_SAMPLE_DERIVED = DX_SAMPLE_GRADED | DX_DERIVATIVE,
};

/* An operation's last column names it in errors, where one can arise. */
/* clang-format off */
#define OF_QUERY(X, name, number, shape, type) \
    X(name, number, "rayQuery_State" #shape, OVERLOAD, type, 5, ANY, DX_READS, "RayQuery")
#define OF_HIT(X, name, number, shape, type) \
    X(name, number, "hitObject_State" #shape, OVERLOAD, type, 9, TRACERS, DX_PURE, "HitObject")

#define OPERATIONS(X) /* name, number, class, result, overloads, model, stages, traits, source */ \
    X(LOAD_REGISTER, 0, "tempRegLoad", OVERLOAD, TEXEL, 0, ANY, DX_READS, "") \
    X(STORE_REGISTER, 1, "tempRegStore", VOID, TEXEL, 0, ANY, 0, "") \
    X(LOAD_INPUT, 4, "loadInput", OVERLOAD, TEXEL, 0, ANY, DX_PURE, "an input") \
    X(STORE_OUTPUT, 5, "storeOutput", VOID, TEXEL, 0, ANY, 0, "an output") \
    X(FABS, 6, "unary", OVERLOAD, REAL, 0, ANY, DX_PURE, "abs") \
    X(SATURATE, 7, "unary", OVERLOAD, REAL, 0, ANY, DX_PURE, "saturate") \
    X(IS_NAN, 8, "isSpecialFloat", I1, FLOAT, 0, ANY, DX_PURE, "isnan") \
    X(IS_INF, 9, "isSpecialFloat", I1, FLOAT, 0, ANY, DX_PURE, "isinf") \
    X(IS_FINITE, 10, "isSpecialFloat", I1, FLOAT, 0, ANY, DX_PURE, "isfinite") \
    X(IS_NORMAL, 11, "isSpecialFloat", I1, FLOAT, 0, ANY, DX_PURE, "isnormal") \
    X(COS, 12, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "cos") \
    X(SIN, 13, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "sin") \
    X(TAN, 14, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "tan") \
    X(ACOS, 15, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE | DX_FINITE, "acos") \
    X(ASIN, 16, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE | DX_FINITE, "asin") \
    X(ATAN, 17, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "atan") \
    X(COSH, 18, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "cosh") \
    X(SINH, 19, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "sinh") \
    X(TANH, 20, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "tanh") \
    X(EXP2, 21, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "exp2") \
    X(FRAC, 22, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "frac") \
    X(LOG2, 23, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE | DX_FINITE, "log2") \
    X(SQRT, 24, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "sqrt") \
    X(RSQRT, 25, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "rsqrt") \
    X(ROUND, 26, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "round") \
    X(FLOOR, 27, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "floor") \
    X(CEIL, 28, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "ceil") \
    X(TRUNC, 29, "unary", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "trunc") \
    X(REVERSE_BITS, 30, "unary", OVERLOAD, INT, 0, ANY, DX_PURE, "reversebits") \
    X(COUNT_BITS, 31, "unaryBits", I32, INT, 0, ANY, DX_PURE, "countbits") \
    X(FIRST_BIT_LOW, 32, "unaryBits", I32, INT, 0, ANY, DX_PURE, "firstbitlow") \
    X(LEADING_ZEROS, 33, "unaryBits", I32, INT, 0, ANY, DX_PURE, "firstbithigh") \
    X(LEADING_SIGNS, 34, "unaryBits", I32, INT, 0, ANY, DX_PURE, "firstbithigh") \
    X(FMAX, 35, "binary", OVERLOAD, REAL, 0, ANY, DX_PURE, "max") \
    X(FMIN, 36, "binary", OVERLOAD, REAL, 0, ANY, DX_PURE, "min") \
    X(IMAX, 37, "binary", OVERLOAD, INT, 0, ANY, DX_PURE, "max") \
    X(IMIN, 38, "binary", OVERLOAD, INT, 0, ANY, DX_PURE, "min") \
    X(UMAX, 39, "binary", OVERLOAD, INT, 0, ANY, DX_PURE, "max") \
    X(UMIN, 40, "binary", OVERLOAD, INT, 0, ANY, DX_PURE, "min") \
    X(FMAD, 46, "tertiary", OVERLOAD, REAL, 0, ANY, DX_PURE, "mad") \
    X(FMA, 47, "tertiary", OVERLOAD, F64, 0, ANY, DX_PURE, "fma") \
    X(IMAD, 48, "tertiary", OVERLOAD, INT, 0, ANY, DX_PURE, "mad") \
    X(UMAD, 49, "tertiary", OVERLOAD, INT, 0, ANY, DX_PURE, "mad") \
    X(MASKED_SAD, 50, "tertiary", OVERLOAD, I32, 0, ANY, DX_PURE, "msad4") \
    X(IMUL, 41, "binaryWithTwoOuts", WORDS, I32, 0, ANY, DX_PURE, "") \
    X(UMUL, 42, "binaryWithTwoOuts", WORDS, I32, 0, ANY, DX_PURE, "") \
    X(UDIV, 43, "binaryWithTwoOuts", WORDS, I32, 0, ANY, DX_PURE, "") \
    X(ADD_WITH_CARRY, 44, "binaryWithCarryOrBorrow", CARRY, I32, 0, ANY, DX_PURE, "") \
    X(SUB_WITH_BORROW, 45, "binaryWithCarryOrBorrow", CARRY, I32, 0, ANY, DX_PURE, "") \
    X(SIGNED_BITS, 51, "tertiary", OVERLOAD, I32, 0, ANY, DX_PURE, "") \
    X(UNSIGNED_BITS, 52, "tertiary", OVERLOAD, I32, 0, ANY, DX_PURE, "") \
    X(INSERT_BITS, 53, "quaternary", OVERLOAD, I32, 0, ANY, DX_PURE, "") \
    X(DOT2, 54, "dot2", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "dot") \
    X(DOT3, 55, "dot3", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "dot") \
    X(DOT4, 56, "dot4", OVERLOAD, FLOAT, 0, ANY, DX_PURE, "dot") \
    X(CREATE_HANDLE, 57, "createHandle", HANDLE, NONE, 0, ANY, DX_READS, "") \
    X(LOAD_CONSTANT, 58, "cbufferLoad", OVERLOAD, NUMBER, 0, ANY, DX_READS, "") \
    X(LOAD_ROW, 59, "cbufferLoadLegacy", ROW, NUMBER, 0, ANY, DX_READS, "") \
    X(SAMPLE, 60, "sample", TEXEL, TEXEL, 0, QUADS, DX_SAMPLE_DERIVED, "Sample") \
    X(SAMPLE_BIAS, 61, "sampleBias", TEXEL, TEXEL, 0, QUADS, DX_SAMPLE_DERIVED, "SampleBias") \
    X(SAMPLE_LEVEL, 62, "sampleLevel", TEXEL, TEXEL, 0, ANY, DX_SAMPLE_AT, "SampleLevel") \
    X(SAMPLE_GRAD, 63, "sampleGrad", TEXEL, TEXEL, 0, ANY, DX_SAMPLE_GRADED, "SampleGrad") \
    X(COMPARE, 64, "sampleCmp", TEXEL, FLOAT, 0, QUADS, DX_SAMPLE_DERIVED, "SampleCmp") \
    X(COMPARE_LEVEL_ZERO, 65, "sampleCmpLevelZero", TEXEL, FLOAT, 0, ANY, DX_SAMPLE_AT, \
      "SampleCmpLevelZero") \
    X(TEXTURE_LOAD, 66, "textureLoad", TEXEL, TEXEL, 0, ANY, DX_READS, "Load") \
    X(TEXTURE_STORE, 67, "textureStore", VOID, TEXEL, 0, ANY, 0, "a store") \
    X(BUFFER_LOAD, 68, "bufferLoad", TEXEL, TEXEL, 0, ANY, DX_READS, "Load") \
    X(BUFFER_STORE, 69, "bufferStore", VOID, TEXEL, 0, ANY, 0, "a store") \
    X(UPDATE_COUNTER, 70, "bufferUpdateCounter", I32, NONE, 0, ANY, 0, "") \
    X(IS_MAPPED, 71, "checkAccessFullyMapped", I1, I32, 0, ANY, DX_READS, "") \
    X(DIMENSIONS, 72, "getDimensions", DIMENSIONS, NONE, 0, ANY, DX_READS, "") \
    X(GATHER, 73, "textureGather", TEXEL, TEXEL, 0, ANY, DX_READS, "Gather") \
    X(GATHER_COMPARE, 74, "textureGatherCmp", TEXEL, TEXEL, 0, ANY, DX_READS, "GatherCmp") \
    X(SAMPLE_POSITION, 75, "texture2DMSGetSamplePosition", POSITION, NONE, 0, ANY, DX_READS, "") \
    X(TARGET_SAMPLE_POSITION, 76, "renderTargetGetSamplePosition", POSITION, NONE, 0, PIXEL, \
      DX_READS, "GetRenderTargetSamplePosition") \
    X(TARGET_SAMPLE_COUNT, 77, "renderTargetGetSampleCount", I32, NONE, 0, PIXEL, DX_READS, \
      "GetRenderTargetSampleCount") \
    X(ATOMIC, 78, "atomicBinOp", OVERLOAD, WIDE, 0, ANY, 0, "an atomic operation") \
    X(COMPARE_EXCHANGE, 79, "atomicCompareExchange", OVERLOAD, WIDE, 0, ANY, 0, \
      "an atomic operation") \
    X(BARRIER, 80, "barrier", VOID, NONE, 0, ANY, DX_NO_DUPLICATE, "") \
    X(LEVEL_OF_DETAIL, 81, "calculateLOD", F32, F32, 0, QUADS, DX_READS | DX_DERIVATIVE, \
      "CalculateLevelOfDetail") \
    X(DISCARD, 82, "discard", VOID, NONE, 0, PIXEL, 0, "discard") \
    X(DDX_COARSE, 83, "unary", OVERLOAD, FLOAT, 0, QUADS, DX_SLOPE, "ddx") \
    X(DDY_COARSE, 84, "unary", OVERLOAD, FLOAT, 0, QUADS, DX_SLOPE, "ddy") \
    X(DDX_FINE, 85, "unary", OVERLOAD, FLOAT, 0, QUADS, DX_SLOPE, "ddx") \
    X(DDY_FINE, 86, "unary", OVERLOAD, FLOAT, 0, QUADS, DX_SLOPE, "ddy") \
    X(AT_OFFSET, 87, "evalSnapped", OVERLOAD, FLOAT, 0, PIXEL, DX_PURE, \
      "EvaluateAttributeSnapped") \
    X(AT_SAMPLE, 88, "evalSampleIndex", OVERLOAD, FLOAT, 0, PIXEL, DX_PURE, \
      "EvaluateAttributeAtSample") \
    X(AT_CENTROID, 89, "evalCentroid", OVERLOAD, FLOAT, 0, PIXEL, DX_PURE, \
      "EvaluateAttributeCentroid") \
    X(SAMPLE_INDEX, 90, "sampleIndex", OVERLOAD, I32, 0, PIXEL, DX_PURE, "") \
    X(COVERAGE, 91, "coverage", OVERLOAD, I32, 0, PIXEL, DX_PURE, "") \
    X(INNER_COVERAGE, 92, "innerCoverage", OVERLOAD, I32, 0, PIXEL, DX_PURE, "") \
    X(THREAD_ID, 93, "threadId", OVERLOAD, I32, 0, GROUPS, DX_PURE, "") \
    X(GROUP_ID, 94, "groupId", OVERLOAD, I32, 0, GROUPS, DX_PURE, "") \
    X(GROUP_THREAD_ID, 95, "threadIdInGroup", OVERLOAD, I32, 0, GROUPS, DX_PURE, "") \
    X(GROUP_INDEX, 96, "flattenedThreadIdInGroup", OVERLOAD, I32, 0, GROUPS, DX_PURE, "") \
    X(EMIT_VERTEX, 97, "emitStream", VOID, NONE, 0, GEOMETRY, 0, "") \
    X(END_STRIP, 98, "cutStream", VOID, NONE, 0, GEOMETRY, 0, "") \
    X(EMIT_AND_END, 99, "emitThenCutStream", VOID, NONE, 0, GEOMETRY, 0, "") \
    X(GS_INSTANCE_ID, 100, "gsInstanceID", OVERLOAD, I32, 0, GEOMETRY, DX_PURE, "") \
    X(MAKE_DOUBLE, 101, "makeDouble", OVERLOAD, F64, 0, ANY, DX_PURE, "") \
    X(SPLIT_DOUBLE, 102, "splitDouble", WORDS, F64, 0, ANY, DX_PURE, "") \
    X(LOAD_OUTPUT_POINT, 103, "loadOutputControlPoint", OVERLOAD, TEXEL, 0, PATCHES, DX_PURE, \
      "an input") \
    X(LOAD_PATCH_CONSTANT, 104, "loadPatchConstant", OVERLOAD, TEXEL, 0, PATCHES, DX_PURE, \
      "an input") \
    X(DOMAIN_LOCATION, 105, "domainLocation", OVERLOAD, F32, 0, DOMAIN, DX_PURE, "") \
    X(STORE_PATCH_CONSTANT, 106, "storePatchConstant", VOID, TEXEL, 0, HULL, 0, "an output") \
    X(OUTPUT_POINT_ID, 107, "outputControlPointID", OVERLOAD, I32, 0, HULL, DX_PURE, "") \
    X(PRIMITIVE_ID, 108, "primitiveID", OVERLOAD, I32, 0, PRIMITIVES, DX_PURE, "") \
    X(CYCLE_COUNTER, 109, "cycleCounterLegacy", WORDS, NONE, 0, ANY, 0, "") \
    X(WAVE_IS_FIRST, 110, "waveIsFirstLane", I1, NONE, 0, ANY, DX_WAVE, "") \
    X(LANE_INDEX, 111, "waveGetLaneIndex", I32, NONE, 0, ANY, DX_READS | DX_WAVE, "") \
    X(LANE_COUNT, 112, "waveGetLaneCount", I32, NONE, 0, ANY, DX_PURE | DX_WAVE, "") \
    X(WAVE_ANY, 113, "waveAnyTrue", I1, NONE, 0, ANY, DX_WAVE, "") \
    X(WAVE_ALL, 114, "waveAllTrue", I1, NONE, 0, ANY, DX_WAVE, "") \
    X(WAVE_ALL_EQUAL, 115, "waveActiveAllEqual", I1, ANY, 0, ANY, DX_WAVE, "") \
    X(WAVE_BALLOT, 116, "waveActiveBallot", MASK, NONE, 0, ANY, DX_WAVE, "") \
    X(WAVE_READ, 117, "waveReadLaneAt", OVERLOAD, ANY, 0, ANY, DX_WAVE, "") \
    X(WAVE_READ_FIRST, 118, "waveReadLaneFirst", OVERLOAD, ANY, 0, ANY, DX_WAVE, "") \
    X(WAVE_REDUCE, 119, "waveActiveOp", OVERLOAD, ANY, 0, ANY, DX_WAVE, "") \
    X(WAVE_REDUCE_BITS, 120, "waveActiveBit", OVERLOAD, INT, 0, ANY, DX_WAVE, "WaveActiveBit") \
    X(WAVE_PREFIX, 121, "wavePrefixOp", OVERLOAD, NUMBER, 0, ANY, DX_WAVE, "") \
    X(QUAD_READ, 122, "quadReadLaneAt", OVERLOAD, ANY, 0, QUADS, DX_WAVE, "QuadReadLaneAt") \
    X(QUAD_SWAP, 123, "quadOp", OVERLOAD, NUMBER, 0, QUADS, DX_WAVE, "QuadReadAcross") \
    X(I16_AS_F16, 124, "bitcastI16toF16", F16, NONE, 0, ANY, DX_PURE, "") \
    X(F16_AS_I16, 125, "bitcastF16toI16", I16, NONE, 0, ANY, DX_PURE, "") \
    X(I32_AS_F32, 126, "bitcastI32toF32", F32, NONE, 0, ANY, DX_PURE, "") \
    X(F32_AS_I32, 127, "bitcastF32toI32", I32, NONE, 0, ANY, DX_PURE, "") \
    X(I64_AS_F64, 128, "bitcastI64toF64", F64, NONE, 0, ANY, DX_PURE, "") \
    X(F64_AS_I64, 129, "bitcastF64toI64", I64, NONE, 0, ANY, DX_PURE, "") \
    X(F32_TO_F16, 130, "legacyF32ToF16", I32, NONE, 0, ANY, DX_PURE, "") \
    X(F16_TO_F32, 131, "legacyF16ToF32", F32, NONE, 0, ANY, DX_PURE, "") \
    X(F64_TO_F32, 132, "legacyDoubleToFloat", F32, NONE, 0, ANY, DX_PURE, "") \
    X(F64_TO_I32, 133, "legacyDoubleToSInt32", I32, NONE, 0, ANY, DX_PURE, "") \
    X(F64_TO_U32, 134, "legacyDoubleToUInt32", I32, NONE, 0, ANY, DX_PURE, "") \
    X(WAVE_COUNT, 135, "waveAllOp", I32, NONE, 0, ANY, DX_WAVE, "") \
    X(WAVE_PREFIX_COUNT, 136, "wavePrefixOp", I32, NONE, 0, ANY, DX_WAVE, "") \
    X(AT_VERTEX, 137, "attributeAtVertex", OVERLOAD, TEXEL, 1, PIXEL, DX_PURE, \
      "GetAttributeAtVertex") \
    X(VIEW_ID, 138, "viewID", OVERLOAD, I32, 1, VIEWS, DX_PURE, "SV_ViewID") \
    X(RAW_LOAD, 139, "rawBufferLoad", TEXEL, NUMBER, 2, ANY, DX_READS | DX_TRANSLATED, "") \
    X(RAW_STORE, 140, "rawBufferStore", VOID, NUMBER, 2, ANY, DX_TRANSLATED, "") \
    X(INSTANCE_ID, 141, "instanceID", OVERLOAD, I32, 3, HITS, DX_PURE, "InstanceID") \
    X(INSTANCE_INDEX, 142, "instanceIndex", OVERLOAD, I32, 3, HITS, DX_PURE, "InstanceIndex") \
    X(HIT_KIND, 143, "hitKind", OVERLOAD, I32, 3, HITS, DX_PURE, "HitKind") \
    X(RAY_FLAGS, 144, "rayFlags", OVERLOAD, I32, 3, RAYS, DX_PURE, "RayFlags") \
    X(DISPATCH_INDEX, 145, "dispatchRaysIndex", OVERLOAD, I32, 3, TRACING, DX_PURE, \
      "DispatchRaysIndex") \
    X(DISPATCH_SIZE, 146, "dispatchRaysDimensions", OVERLOAD, I32, 3, TRACING, DX_PURE, \
      "DispatchRaysDimensions") \
    X(WORLD_ORIGIN, 147, "worldRayOrigin", OVERLOAD, F32, 3, RAYS, DX_PURE, "WorldRayOrigin") \
    X(WORLD_DIRECTION, 148, "worldRayDirection", OVERLOAD, F32, 3, RAYS, DX_PURE, \
      "WorldRayDirection") \
    X(OBJECT_ORIGIN, 149, "objectRayOrigin", OVERLOAD, F32, 3, HITS, DX_PURE, "ObjectRayOrigin") \
    X(OBJECT_DIRECTION, 150, "objectRayDirection", OVERLOAD, F32, 3, HITS, DX_PURE, \
      "ObjectRayDirection") \
    X(OBJECT_TO_WORLD, 151, "objectToWorld", OVERLOAD, F32, 3, HITS, DX_PURE, "ObjectToWorld") \
    X(WORLD_TO_OBJECT, 152, "worldToObject", OVERLOAD, F32, 3, HITS, DX_PURE, "WorldToObject") \
    X(T_MIN, 153, "rayTMin", OVERLOAD, F32, 3, RAYS, DX_PURE, "RayTMin") \
    X(T_CURRENT, 154, "rayTCurrent", OVERLOAD, F32, 3, RAYS, DX_READS, "RayTCurrent") \
    X(IGNORE_HIT, 155, "ignoreHit", VOID, NONE, 3, ANY_HIT, DX_NO_RETURN, "IgnoreHit") \
    X(ACCEPT_HIT, 156, "acceptHitAndEndSearch", VOID, NONE, 3, ANY_HIT, DX_NO_RETURN, \
      "AcceptHitAndEndSearch") \
    X(TRACE_RAY, 157, "traceRay", VOID, STRUCT, 3, TRACERS, 0, "TraceRay") \
    X(REPORT_HIT, 158, "reportHit", I1, STRUCT, 3, INTERSECTION, 0, "ReportHit") \
    X(CALL_SHADER, 159, "callShader", VOID, STRUCT, 3, CALLERS, 0, "CallShader") \
    X(LIBRARY_HANDLE, 160, "createHandleForLib", HANDLE, STRUCT, 3, ANY, DX_READS | DX_TRANSLATED, \
      "") \
    X(PRIMITIVE_INDEX, 161, "primitiveIndex", OVERLOAD, I32, 3, HITS, DX_PURE, "PrimitiveIndex") \
    X(DOT2_ADD, 162, "dot2AddHalf", OVERLOAD, F32, 4, ANY, DX_PURE, "dot2add") \
    X(DOT4_ADD_I8, 163, "dot4AddPacked", OVERLOAD, I32, 4, ANY, DX_PURE, "dot4add_i8packed") \
    X(DOT4_ADD_U8, 164, "dot4AddPacked", OVERLOAD, I32, 4, ANY, DX_PURE, "dot4add_u8packed") \
    X(WAVE_MATCH, 165, "waveMatch", MASK, NUMBER, 5, ANY, DX_WAVE, "WaveMatch") \
    X(WAVE_MULTI_PREFIX, 166, "waveMultiPrefixOp", OVERLOAD, NUMBER, 5, ANY, DX_WAVE, \
      "WaveMultiPrefix") \
    X(WAVE_MULTI_PREFIX_COUNT, 167, "waveMultiPrefixBitCount", I32, NONE, 5, ANY, DX_WAVE, \
      "WaveMultiPrefixCountBits") \
    X(SET_MESH_COUNTS, 168, "setMeshOutputCounts", VOID, NONE, 5, MESH, 0, "SetMeshOutputCounts") \
    X(EMIT_INDICES, 169, "emitIndices", VOID, NONE, 5, MESH, 0, "") \
    X(MESH_PAYLOAD, 170, "getMeshPayload", OVERLOAD, STRUCT, 5, MESH, DX_READS, "") \
    X(STORE_VERTEX, 171, "storeVertexOutput", VOID, TEXEL, 5, MESH, 0, "an output") \
    X(STORE_PRIMITIVE, 172, "storePrimitiveOutput", VOID, TEXEL, 5, MESH, 0, "an output") \
    X(DISPATCH_MESH, 173, "dispatchMesh", VOID, STRUCT, 5, AMPLIFICATION, 0, "DispatchMesh") \
    X(FEEDBACK, 174, "writeSamplerFeedback", VOID, NONE, 5, FEEDBACK, 0, "WriteSamplerFeedback") \
    X(FEEDBACK_BIAS, 175, "writeSamplerFeedbackBias", VOID, NONE, 5, FEEDBACK, 0, \
      "WriteSamplerFeedbackBias") \
    X(FEEDBACK_LEVEL, 176, "writeSamplerFeedbackLevel", VOID, NONE, 5, ANY, 0, "sampler feedback") \
    X(FEEDBACK_GRAD, 177, "writeSamplerFeedbackGrad", VOID, NONE, 5, ANY, 0, "sampler feedback") \
    X(NEW_QUERY, 178, "allocateRayQuery", I32, NONE, 5, ANY, 0, "RayQuery") \
    X(QUERY_TRACE, 179, "rayQuery_TraceRayInline", VOID, NONE, 5, ANY, 0, "RayQuery") \
    X(QUERY_PROCEED, 180, "rayQuery_Proceed", OVERLOAD, I1, 5, ANY, 0, "RayQuery") \
    X(QUERY_ABORT, 181, "rayQuery_Abort", VOID, NONE, 5, ANY, 0, "RayQuery") \
    X(COMMIT_TRIANGLE, 182, "rayQuery_CommitNonOpaqueTriangleHit", VOID, NONE, 5, ANY, 0, \
      "RayQuery") \
    X(COMMIT_PROCEDURAL, 183, "rayQuery_CommitProceduralPrimitiveHit", VOID, NONE, 5, ANY, 0, \
      "RayQuery") \
    X(GEOMETRY_INDEX, 213, "geometryIndex", OVERLOAD, I32, 5, HITS, DX_PURE, "GeometryIndex") \
    X(ANNOTATE_HANDLE, 216, "annotateHandle", HANDLE, NONE, 6, ANY, DX_PURE | DX_TRANSLATED, \
      "a descriptor heap") \
    X(BOUND_HANDLE, 217, "createHandleFromBinding", HANDLE, NONE, 6, ANY, DX_PURE | DX_TRANSLATED, \
      "") \
    X(HEAP_HANDLE, 218, "createHandleFromHeap", HANDLE, NONE, 6, ANY, DX_PURE, \
      "a descriptor heap") \
    X(UNPACK_BYTES, 219, "unpack4x8", FOUR, SHORT, 6, ANY, DX_PURE, "unpack") \
    X(PACK_BYTES, 220, "pack4x8", I32, SHORT, 6, ANY, DX_PURE, "pack") \
    X(IS_HELPER_LANE, 221, "isHelperLane", OVERLOAD, I1, 6, ANY, DX_READS, "IsHelperLane") \
    X(QUAD_VOTE, 222, "quadVote", I1, I1, 7, QUADS, DX_WAVE | DX_TRANSLATED, "QuadAny or QuadAll") \
    X(GATHER_RAW, 223, "textureGatherRaw", TEXEL, INT, 7, ANY, DX_READS, "GatherRaw") \
    X(COMPARE_LEVEL, 224, "sampleCmpLevel", TEXEL, FLOAT, 7, ANY, DX_SAMPLE_AT, "SampleCmpLevel") \
    X(STORE_SAMPLE, 225, "textureStoreSample", VOID, TEXEL, 7, ANY, 0, "a store to a sample") \
    X(ALLOCATE_RECORDS, 238, "allocateNodeOutputRecords", RECORDS, NONE, 8, NODE, 0, "") \
    X(RECORD_POINTER, 239, "getNodeRecordPtr", OVERLOAD, STRUCT, 8, NODE, DX_PURE, "") \
    X(INCREMENT_OUTPUT, 240, "incrementOutputCount", VOID, NONE, 8, NODE, 0, "") \
    X(OUTPUT_COMPLETE, 241, "outputComplete", VOID, NONE, 8, NODE, 0, "") \
    X(RECORD_COUNT, 242, "getInputRecordCount", I32, NONE, 8, NODE, DX_READS, "") \
    X(FINISH_SHARING, 243, "finishedCrossGroupSharing", I1, NONE, 8, NODE, 0, "") \
    X(MEMORY_BARRIER, 244, "barrierByMemoryType", VOID, NONE, 8, ANY, \
      DX_NO_DUPLICATE | DX_TRANSLATED, "Barrier") \
    X(RESOURCE_BARRIER, 245, "barrierByMemoryHandle", VOID, NONE, 8, ANY, DX_NO_DUPLICATE, \
      "Barrier") \
    X(RECORD_BARRIER, 246, "barrierByNodeRecordHandle", VOID, NONE, 8, NODE, DX_NO_DUPLICATE, \
      "Barrier") \
    X(NODE_OUTPUT, 247, "createNodeOutputHandle", NODE, NONE, 8, NODE, DX_PURE, "") \
    X(NODE_AT, 248, "indexNodeHandle", NODE, NONE, 8, NODE, DX_PURE, "") \
    X(ANNOTATE_NODE, 249, "annotateNodeHandle", NODE, NONE, 8, NODE, DX_PURE, "") \
    X(NODE_INPUT, 250, "createNodeInputRecordHandle", RECORDS, NONE, 8, NODE, DX_PURE, "") \
    X(ANNOTATE_RECORDS, 251, "annotateNodeRecordHandle", RECORDS, NONE, 8, NODE, DX_PURE, "") \
    X(NODE_IS_VALID, 252, "nodeOutputIsValid", I1, NONE, 8, NODE, DX_READS, "") \
    X(LEVELS_LEFT, 253, "getRemainingRecursionLevels", I32, NONE, 8, NODE, DX_READS, \
      "GetRemainingRecursionLevels") \
    X(COMPARE_GRAD, 254, "sampleCmpGrad", TEXEL, FLOAT, 8, ANY, DX_SAMPLE_GRADED, "SampleCmpGrad") \
    X(COMPARE_BIAS, 255, "sampleCmpBias", TEXEL, FLOAT, 8, QUADS, DX_SAMPLE_DERIVED, \
      "SampleCmpBias") \
    X(START_VERTEX, 256, "startVertexLocation", OVERLOAD, I32, 8, VERTEX, DX_PURE, "") \
    X(START_INSTANCE, 257, "startInstanceLocation", OVERLOAD, I32, 8, VERTEX, DX_PURE, "") \
    X(NEW_FLAGGED_QUERY, 258, "allocateRayQuery2", I32, NONE, 9, ANY, 0, \
      "a RayQuery with query flags") \
    X(HIT_TRACE, 262, "hitObject_TraceRay", HIT, STRUCT, 9, TRACERS, 0, "HitObject") \
    X(HIT_FROM_QUERY, 263, "hitObject_FromRayQuery", HIT, NONE, 9, TRACERS, DX_READS, "HitObject") \
    X(HIT_FROM_CUSTOM, 264, "hitObject_FromRayQueryWithAttrs", HIT, STRUCT, 9, TRACERS, DX_READS, \
      "HitObject") \
    X(HIT_MISS, 265, "hitObject_MakeMiss", HIT, NONE, 9, TRACERS, DX_PURE, "HitObject") \
    X(HIT_NOP, 266, "hitObject_MakeNop", HIT, NONE, 9, TRACERS, DX_PURE, "HitObject") \
    X(HIT_INVOKE, 267, "hitObject_Invoke", VOID, STRUCT, 9, TRACERS, 0, "HitObject") \
    X(REORDER, 268, "maybeReorderThread", VOID, NONE, 9, RAY_GENERATION, 0, "MaybeReorderThread") \
    X(HIT_WITH_RECORD, 287, "hitObject_SetShaderTableIndex", HIT, NONE, 9, TRACERS, DX_PURE, \
      "HitObject") \
    X(HIT_CONSTANT, 288, "hitObject_LoadLocalRootTableConstant", I32, NONE, 9, TRACERS, DX_READS, \
      "HitObject") \
    X(HIT_ATTRIBUTES, 289, "hitObject_Attributes", VOID, STRUCT, 9, TRACERS, 0, "HitObject") \
    X(VECTOR_LOAD, 303, "rawBufferVectorLoad", TEXEL, NUMBER, 9, ANY, DX_READS, "") \
    X(VECTOR_STORE, 304, "rawBufferVectorStore", VOID, NUMBER, 9, ANY, 0, "") \
    X(VECTOR_AND, 309, "vectorReduce", ELEMENT, ANY, 0, ANY, DX_PURE, "") \
    X(VECTOR_OR, 310, "vectorReduce", ELEMENT, ANY, 0, ANY, DX_PURE, "") \
    X(VECTOR_DOT, 311, "dot", ELEMENT, FLOAT, 0, ANY, DX_PURE, "") \
    OF_QUERY(X, COMMITTED_STATUS, 184, Scalar, I32) \
    OF_QUERY(X, CANDIDATE_STATUS, 185, Scalar, I32) \
    OF_QUERY(X, CANDIDATE_OBJECT_TO_WORLD, 186, Matrix, F32) \
    OF_QUERY(X, CANDIDATE_WORLD_TO_OBJECT, 187, Matrix, F32) \
    OF_QUERY(X, COMMITTED_OBJECT_TO_WORLD, 188, Matrix, F32) \
    OF_QUERY(X, COMMITTED_WORLD_TO_OBJECT, 189, Matrix, F32) \
    OF_QUERY(X, CANDIDATE_IS_NON_OPAQUE, 190, Scalar, I1) \
    OF_QUERY(X, CANDIDATE_IS_FRONT_FACE, 191, Scalar, I1) \
    OF_QUERY(X, COMMITTED_IS_FRONT_FACE, 192, Scalar, I1) \
    OF_QUERY(X, CANDIDATE_BARYCENTRICS, 193, Vector, F32) \
    OF_QUERY(X, COMMITTED_BARYCENTRICS, 194, Vector, F32) \
    OF_QUERY(X, QUERY_FLAGS, 195, Scalar, I32) OF_QUERY(X, QUERY_WORLD_ORIGIN, 196, Vector, F32) \
    OF_QUERY(X, QUERY_WORLD_DIRECTION, 197, Vector, F32) \
    OF_QUERY(X, QUERY_T_MIN, 198, Scalar, F32) \
    OF_QUERY(X, CANDIDATE_T, 199, Scalar, F32) OF_QUERY(X, COMMITTED_T, 200, Scalar, F32) \
    OF_QUERY(X, CANDIDATE_INSTANCE_INDEX, 201, Scalar, I32) \
    OF_QUERY(X, CANDIDATE_INSTANCE_ID, 202, Scalar, I32) \
    OF_QUERY(X, CANDIDATE_GEOMETRY_INDEX, 203, Scalar, I32) \
    OF_QUERY(X, CANDIDATE_PRIMITIVE_INDEX, 204, Scalar, I32) \
    OF_QUERY(X, CANDIDATE_OBJECT_ORIGIN, 205, Vector, F32) \
    OF_QUERY(X, CANDIDATE_OBJECT_DIRECTION, 206, Vector, F32) \
    OF_QUERY(X, COMMITTED_INSTANCE_INDEX, 207, Scalar, I32) \
    OF_QUERY(X, COMMITTED_INSTANCE_ID, 208, Scalar, I32) \
    OF_QUERY(X, COMMITTED_GEOMETRY_INDEX, 209, Scalar, I32) \
    OF_QUERY(X, COMMITTED_PRIMITIVE_INDEX, 210, Scalar, I32) \
    OF_QUERY(X, COMMITTED_OBJECT_ORIGIN, 211, Vector, F32) \
    OF_QUERY(X, COMMITTED_OBJECT_DIRECTION, 212, Vector, F32) \
    OF_QUERY(X, CANDIDATE_GROUP_OFFSET, 214, Scalar, I32) \
    OF_QUERY(X, COMMITTED_GROUP_OFFSET, 215, Scalar, I32) \
    OF_HIT(X, HIT_IS_MISS, 269, Scalar, I1) OF_HIT(X, HIT_IS_HIT, 270, Scalar, I1) \
    OF_HIT(X, HIT_IS_NOP, 271, Scalar, I1) OF_HIT(X, HIT_FLAGS, 272, Scalar, I32) \
    OF_HIT(X, HIT_T_MIN, 273, Scalar, F32) OF_HIT(X, HIT_T, 274, Scalar, F32) \
    OF_HIT(X, HIT_WORLD_ORIGIN, 275, Vector, F32) OF_HIT(X, HIT_WORLD_DIRECTION, 276, Vector, F32) \
    OF_HIT(X, HIT_OBJECT_ORIGIN, 277, Vector, F32) \
    OF_HIT(X, HIT_OBJECT_DIRECTION, 278, Vector, F32) \
    OF_HIT(X, HIT_OBJECT_TO_WORLD, 279, Matrix, F32) \
    OF_HIT(X, HIT_WORLD_TO_OBJECT, 280, Matrix, F32) \
    OF_HIT(X, HIT_GEOMETRY_INDEX, 281, Scalar, I32) \
    OF_HIT(X, HIT_INSTANCE_INDEX, 282, Scalar, I32) \
    OF_HIT(X, HIT_INSTANCE_ID, 283, Scalar, I32) OF_HIT(X, HIT_PRIMITIVE_INDEX, 284, Scalar, I32) \
    OF_HIT(X, HIT_HIT_KIND, 285, Scalar, I32) OF_HIT(X, HIT_RECORD_INDEX, 286, Scalar, I32)
/* clang-format on */

#define AS_OPERATION(name, number, class, result, overloads, model, stages, traits, source) \
    DX_##name,
enum operation {
    DX_NONE,
    OPERATIONS(AS_OPERATION) DX_OPERATION_COUNT
};
#undef AS_OPERATION

struct operation_info {
    uint16_t number, overloads, stages, traits;
    uint8_t result, model;
    char class[40], source[32];
};

extern const struct operation_info operation_info[DX_OPERATION_COUNT];

enum {
    /* A call's operands are the callee, the operation's number, and then its arguments. */
    FIRST_ARGUMENT = 2,
    MAX_ARGUMENTS = 18,
};

/* The flags of `Barrier`. */
enum {
    MEMORY_RESOURCES = 1 << 0,
    MEMORY_SHARED = 1 << 1,
    MEMORY_RECORDS = 3 << 2,
    MEMORY_ALL = 0xf,
    SCOPE_GROUP_SYNC = 1 << 0,
    SCOPE_GROUP = 1 << 1,
    SCOPE_DEVICE = 1 << 2,
    SCOPE_REORDER = 1 << 3,
};

/* Of a call of one of the four barriers. */
bool barrier_needs_group(const struct ll_value *call);
uint32_t barrier_stages(const struct ll_value *call);

/* One of the structs that stand for an object. */
struct ll_type *object_type(struct ll_module *module, enum operation_result object);
bool is_object(const struct ll_type *type, enum operation_result object);

#define OPERATION_PREFIX "dx.op."

/* DX_NONE if there is none. */
enum operation operation_numbered(uint64_t number);

static inline bool calls_operation(const struct ll_value *inst)
{
    return inst->kind == LL_CALL && inst->count >= FIRST_ARGUMENT &&
           ll_callee(inst)->blocks.count == 0 &&
           text_starts_with(ll_callee(inst)->name, OPERATION_PREFIX);
}

static inline struct ll_value *call_argument(const struct ll_value *call, uint32_t index)
{
    return call->operands[FIRST_ARGUMENT + index];
}

/* The function for these arguments and a scalar, vector, struct or pointer overload, which the
 * module gets once. A row holds eight 16-bit values with `native_16bit`, and four without. */
struct ll_function *declare_operation(struct ll_module *module, enum operation operation,
                                      struct ll_type *overload, bool native_16bit,
                                      struct ll_value *const *arguments, uint32_t count);

#endif
