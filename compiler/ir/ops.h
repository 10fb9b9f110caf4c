/* ops.h: every operation of the IR. Types carry signedness, so there is one `div` and one `lt`.
 * An operand that is left out is the module's IR_ABSENT value. */
#ifndef HLSL_IR_OPS_H
#define HLSL_IR_OPS_H

#include "compiler/support/base.h"

enum ir_trait {
    OP_PURE = 1 << 0,     /* the result depends on the operands alone */
    OP_EACH = 1 << 1,     /* works on each component; composite operands have the result's shape */
    OP_COMMUTES = 1 << 2, /* in its first two operands */
    OP_READS = 1 << 3,    /* memory, or a resource */
    OP_EFFECT = 1 << 4,   /* stays even when its result is unused */
    OP_QUAD = 1 << 5,     /* takes derivatives: never moves into a branch */
    OP_WAVE = 1 << 6,     /* depends on which lanes are active: never moves */
    OP_ADDRESS = 1 << 7,  /* the first operand is an address */
    OP_VECTOR_TARGET = 1 << 8, /* only the layers of a target with native vectors may use it */
    OP_CONSTRUCT = 1 << 9,     /* owns regions */
    OP_TERMINATOR = 1 << 10,
    OP_UNIQUE = 1 << 11, /* never merged with its like, nor moved, but dropped if unused */

    OP_MATH = OP_PURE | OP_EACH,
    OP_VECTOR_MATH = OP_MATH | OP_VECTOR_TARGET,
    OP_GEOMETRY = OP_PURE | OP_VECTOR_TARGET,
};

enum {
    IR_ANY_COUNT = 255,
    IR_MAX_OPERANDS = 11, /* of an operation with a fixed count */
};

/* clang-format off */
#define IR_OPS(X) /* name, spelling, operands, traits */ \
    /* Values that stand in no region, and can be used anywhere. */ \
    X(ABSENT,      "absent",      0, 0) \
    X(UNDEF,       "undef",       0, 0) /* never an operand of an OP_MATH operation */ \
    X(CONSTANT,    "constant",    0, 0) /* a scalar: `bits`, zero-extended */ \
    X(COMPOSITE,   "composite",   IR_ANY_COUNT, 0) /* a constant or undef for each part */ \
    X(GLOBAL,      "global",      0, 0) /* the address of `global` */ \
    X(PARAMETER,   "parameter",   0, 0) \
    X(VARIABLE,    "variable",    0, 0) /* the address of one of the function's locals */ \
    /* Control flow: see ir.h. The constructs are neighbours. */ \
    X(PHI,         "phi",         IR_ANY_COUNT, 0) \
    X(IF,          "if",          1, OP_CONSTRUCT) \
    X(SWITCH,      "switch",      1, OP_CONSTRUCT) \
    X(LOOP,        "loop",        0, OP_CONSTRUCT) \
    X(BLOCK,       "block",       0, OP_CONSTRUCT) \
    X(JUMP,        "jump",        0, OP_TERMINATOR) \
    X(RETURN,      "return",      1, OP_TERMINATOR | OP_EFFECT) \
    X(CALL,        "call",        IR_ANY_COUNT, OP_EFFECT) \
    X(DISCARD,     "discard",     1, OP_EFFECT) /* if the operand is true */ \
    X(NOTE,        "note",        1, OP_EFFECT) /* local `immediate` now has this value; no code */ \
    /* Composites. A swizzle is a `construct` of `extract`s. */ \
    X(CONSTRUCT,   "construct",   IR_ANY_COUNT, OP_PURE) /* one operand for each part */ \
    X(EXTRACT,     "extract",     1, OP_PURE) /* part `immediate` */ \
    X(INDEX,       "index",       2, OP_PURE) /* of a vector, matrix or array, by a variable */ \
    /* Marks, whose value is their operand. */ \
    X(MARK_PRECISE,     "precise",    1, OP_MATH) \
    X(MARK_NON_UNIFORM, "nonuniform", 1, OP_MATH) \
    /* Arithmetic. Operands have one type. */ \
    X(ADD,         "add",         2, OP_MATH | OP_COMMUTES) \
    X(SUB,         "sub",         2, OP_MATH) \
    X(MUL,         "mul",         2, OP_MATH | OP_COMMUTES) \
    X(DIV,         "div",         2, OP_MATH) /* never of integers by a constant zero */ \
    X(REM,         "rem",         2, OP_MATH) /* has the dividend's sign; floats too */ \
    X(NEG,         "neg",         1, OP_MATH) \
    X(AND,         "and",         2, OP_MATH | OP_COMMUTES) /* these four take bools too */ \
    X(OR,          "or",          2, OP_MATH | OP_COMMUTES) \
    X(XOR,         "xor",         2, OP_MATH | OP_COMMUTES) \
    X(NOT,         "not",         1, OP_MATH) \
    X(SHL,         "shl",         2, OP_MATH) /* the count is already below the width */ \
    X(SHR,         "shr",         2, OP_MATH) \
    X(EQ,          "eq",          2, OP_MATH | OP_COMMUTES) /* bools too */ \
    X(NE,          "ne",          2, OP_MATH | OP_COMMUTES) /* the one that is true of a NaN */ \
    X(LT,          "lt",          2, OP_MATH) \
    X(LE,          "le",          2, OP_MATH) \
    X(GT,          "gt",          2, OP_MATH) \
    X(GE,          "ge",          2, OP_MATH) \
    X(SELECT,      "select",      3, OP_MATH) /* a scalar condition may choose whole values */ \
    X(CONVERT,     "convert",     1, OP_MATH) /* by value, from any scalar; never to bool */ \
    X(BITCAST,     "bitcast",     1, OP_MATH) /* equal widths; int to uint is this, too */ \
    X(MIN,         "min",         2, OP_MATH | OP_COMMUTES) /* of a NaN and a number, the number */ \
    X(MAX,         "max",         2, OP_MATH | OP_COMMUTES) \
    X(MAD,         "mad",         3, OP_MATH | OP_COMMUTES) /* fused or not; integers too */ \
    X(FMA,         "fma",         3, OP_MATH | OP_COMMUTES) \
    X(ABS,         "abs",         1, OP_MATH) /* signed integers too */ \
    X(SATURATE,    "saturate",    1, OP_MATH) \
    X(FLOOR,       "floor",       1, OP_MATH) \
    X(CEIL,        "ceil",        1, OP_MATH) \
    X(TRUNC,       "trunc",       1, OP_MATH) \
    X(ROUND,       "round",       1, OP_MATH) /* halves go to even */ \
    X(FRAC,        "frac",        1, OP_MATH) \
    X(SQRT,        "sqrt",        1, OP_MATH) \
    X(RSQRT,       "rsqrt",       1, OP_MATH) \
    X(EXP2,        "exp2",        1, OP_MATH) \
    X(LOG2,        "log2",        1, OP_MATH) \
    X(POW,         "pow",         2, OP_MATH) /* split into exp2 and log2 without native vectors */ \
    X(SIN,         "sin",         1, OP_MATH) \
    X(COS,         "cos",         1, OP_MATH) \
    X(TAN,         "tan",         1, OP_MATH) \
    X(ASIN,        "asin",        1, OP_MATH) \
    X(ACOS,        "acos",        1, OP_MATH) \
    X(ATAN,        "atan",        1, OP_MATH) \
    X(SINH,        "sinh",        1, OP_MATH) \
    X(COSH,        "cosh",        1, OP_MATH) \
    X(TANH,        "tanh",        1, OP_MATH) \
    X(IS_NAN,      "isnan",       1, OP_MATH) \
    X(IS_INF,      "isinf",       1, OP_MATH) \
    X(IS_FINITE,   "isfinite",    1, OP_MATH) \
    X(IS_NORMAL,   "isnormal",    1, OP_MATH) \
    X(REVERSE_BITS,   "reversebits",  1, OP_MATH) \
    X(COUNT_BITS,     "countbits",    1, OP_MATH) /* these three yield u32 */ \
    X(FIRST_BIT_LOW,  "firstbitlow",  1, OP_MATH) \
    X(FIRST_BIT_HIGH, "firstbithigh", 1, OP_MATH) /* as HLSL's: counted from bit 0, or all ones */ \
    X(F32_TO_F16,  "f32tof16",    1, OP_MATH) /* to the low half of a u32 */ \
    X(F16_TO_F32,  "f16tof32",    1, OP_MATH) \
    X(MAKE_DOUBLE, "makedouble",  2, OP_MATH) /* low word, high word */ \
    X(SPLIT_DOUBLE, "splitdouble", 1, OP_PURE) /* one f64 to two u32, low word first */ \
    X(MASKED_SAD,  "msad",        3, OP_MATH) /* reference, source, accumulator */ \
    X(DOT,         "dot",         2, OP_PURE | OP_COMMUTES) /* of float vectors */ \
    X(DOT2_ADD,    "dot2add",     3, OP_PURE) \
    X(DOT4_ADD,    "dot4add",     3, OP_PURE) /* bytes of two u32; signed if the result is */ \
    X(PACK_BYTES,  "pack",        1, OP_PURE) /* four integers to a u32: see ir_pack_mode */ \
    X(UNPACK_BYTES, "unpack",     1, OP_PURE) /* signed if the result is */ \
    /* Split by the passes for a target without native vectors. */ \
    X(ANY,         "any",         1, OP_PURE) /* of a vector of bools */ \
    X(ALL,         "all",         1, OP_PURE) \
    X(TRANSPOSE,   "transpose",   1, OP_PURE) /* these two see only float matrices of at least */ \
    X(PRODUCT,     "product",     2, OP_PURE) /* 2x2: HLSL's `mul` with a vector or another one */ \
    X(EXP,         "exp",         1, OP_VECTOR_MATH) \
    X(LOG,         "log",         1, OP_VECTOR_MATH) \
    X(ATAN2,       "atan2",       2, OP_VECTOR_MATH) \
    X(SIGN,        "sign",        1, OP_VECTOR_MATH) /* has its operand's type */ \
    X(CLAMP,       "clamp",       3, OP_VECTOR_MATH) \
    X(LERP,        "lerp",        3, OP_VECTOR_MATH) \
    X(STEP,        "step",        2, OP_VECTOR_MATH) \
    X(SMOOTHSTEP,  "smoothstep",  3, OP_VECTOR_MATH) \
    X(LENGTH,      "length",      1, OP_GEOMETRY) \
    X(DISTANCE,    "distance",    2, OP_GEOMETRY) \
    X(NORMALIZE,   "normalize",   1, OP_GEOMETRY) \
    X(CROSS,       "cross",       2, OP_GEOMETRY) \
    X(REFLECT,     "reflect",     2, OP_GEOMETRY) \
    X(REFRACT,     "refract",     3, OP_GEOMETRY) \
    X(DETERMINANT, "determinant", 1, OP_GEOMETRY) \
    /* Memory. Loading the address of a resource gives its handle. */ \
    X(ACCESS,      "access",      2, OP_PURE | OP_ADDRESS) /* of a part, by a 32-bit integer */ \
    X(ELEMENT,     "element",     2, OP_PURE) /* buffer, index; in a raw one, any type at a byte */ \
    X(CONTENTS,    "contents",    1, OP_PURE) /* the address of a constant or texture buffer's */ \
    X(POINTEE,     "pointee",     2, OP_PURE) /* at a u64 device address, with any alignment */ \
    X(TEXEL,       "texel",       3, OP_PURE) /* texture, coordinate, sample: for atomics only */ \
    X(LOAD,        "load",        1, OP_READS | OP_ADDRESS) \
    X(STORE,       "store",       2, OP_EFFECT | OP_ADDRESS) \
    X(ATOMIC,      "atomic",      2, OP_EFFECT | OP_ADDRESS) /* by an ir_combiner; the old value */ \
    X(COMPARE_EXCHANGE, "cmpxchg", 3, OP_EFFECT | OP_ADDRESS) /* address, expected, new; bitwise */ \
    X(BARRIER,     "barrier",     0, OP_EFFECT | OP_WAVE) /* see ir_barrier */ \
    /* Resources. The first operand is a handle. */ \
    X(HEAP_HANDLE, "heap",        1, OP_PURE) /* by index; `immediate` is 1 if globallycoherent */ \
    X(COUNTER,     "counter",     1, OP_EFFECT) /* `immediate` 0: count++; 1: --count */ \
    X(SIZE,        "size",        2, OP_PURE) /* at a level: u32 extents, then layers; elements; */ \
    X(LEVEL_COUNT, "levels",      1, OP_PURE) /*   for a raw buffer, bytes */ \
    X(SAMPLE_COUNT, "samples",    1, OP_PURE) \
    X(STRIDE,      "stride",      1, OP_PURE) \
    X(SAMPLE_POSITION, "sampleposition", 2, OP_PURE) /* no handle: of the render target */ \
    X(STATUS,      "status",      1, OP_PURE) /* the u32 status of a read, which is its operand */ \
    X(IS_MAPPED,   "ismapped",    1, OP_PURE) /* of a status */ \
    /* Textures and typed buffers: see ir_texture_operand. A read has the element's type, a scalar \
     * float if it compares, and four components if it gathers. */ \
    X(SAMPLE,      "sample",      9, OP_READS | OP_QUAD) /* TEXTURE_LEVEL is a bias */ \
    X(SAMPLE_LEVEL, "samplelevel", 9, OP_READS) \
    X(SAMPLE_GRAD, "samplegrad",  9, OP_READS) \
    X(GATHER,      "gather",      9, OP_READS) /* channel `immediate` */ \
    X(GATHER_RAW,  "gatherraw",   9, OP_READS) \
    X(FETCH,       "fetch",       9, OP_READS) /* TEXTURE_LEVEL is a level or a sample */ \
    X(LEVEL_OF_DETAIL, "lod",     3, OP_READS | OP_QUAD) /* clamped if `immediate` is 1 */ \
    X(WRITE_TEXEL, "writetexel",  4, OP_EFFECT) /* texture, coordinate, sample, whole element */ \
    /* Feedback texture, texture, sampler, coordinate; then a bias, a level, or two gradients; and \
     * a clamp. */ \
    X(WRITE_FEEDBACK, "feedback", 6, OP_EFFECT | OP_QUAD) /* the bias may be absent */ \
    X(WRITE_FEEDBACK_LEVEL, "feedbacklevel", 5, OP_EFFECT) \
    X(WRITE_FEEDBACK_GRAD, "feedbackgrad", 7, OP_EFFECT) \
    /* Quads and waves. */ \
    X(DDX,         "ddx",         1, OP_EACH | OP_QUAD) /* see ir_derivative */ \
    X(DDY,         "ddy",         1, OP_EACH | OP_QUAD) \
    X(QUAD_READ,   "quad.read",   2, OP_EACH | OP_WAVE) /* value, scalar lane */ \
    X(QUAD_SWAP,   "quad.swap",   1, OP_EACH | OP_WAVE) /* `immediate` 0: x; 1: y; 2: diagonal */ \
    X(QUAD_ANY,    "quad.any",    1, OP_WAVE) \
    X(QUAD_ALL,    "quad.all",    1, OP_WAVE) \
    X(IS_HELPER_LANE, "ishelper", 0, OP_WAVE) \
    X(LANE_INDEX,  "wave.index",  0, OP_PURE) /* in a library, only until the next effect */ \
    X(LANE_COUNT,  "wave.size",   0, OP_PURE) \
    X(WAVE_IS_FIRST, "wave.isfirst", 0, OP_WAVE) \
    X(WAVE_ANY,    "wave.any",    1, OP_WAVE) \
    X(WAVE_ALL,    "wave.all",    1, OP_WAVE) \
    X(WAVE_ALL_EQUAL, "wave.allequal", 1, OP_EACH | OP_WAVE) \
    X(WAVE_BALLOT, "wave.ballot", 1, OP_WAVE) \
    X(WAVE_READ,   "wave.read",   2, OP_EACH | OP_WAVE) /* value, scalar lane */ \
    X(WAVE_READ_FIRST, "wave.readfirst", 1, OP_EACH | OP_WAVE) \
    X(WAVE_REDUCE, "wave.reduce", 1, OP_EACH | OP_WAVE) /* by an ir_combiner */ \
    X(WAVE_PREFIX, "wave.prefix", 1, OP_EACH | OP_WAVE) \
    X(WAVE_COUNT,  "wave.count",  1, OP_WAVE) /* of lanes where the bool is true */ \
    X(WAVE_PREFIX_COUNT, "wave.prefixcount", 1, OP_WAVE) \
    X(WAVE_MATCH,  "wave.match",  1, OP_WAVE) /* of a scalar */ \
    X(WAVE_MULTI_PREFIX, "wave.multiprefix", 5, OP_EACH | OP_WAVE) /* value, four mask words */ \
    X(WAVE_MULTI_PREFIX_COUNT, "wave.multiprefixcount", 5, OP_WAVE) \
    /* Stages. The first four take the address of an input, and are split like a load of it. */ \
    X(AT_CENTROID, "at.centroid", 1, OP_PURE | OP_ADDRESS) \
    X(AT_SAMPLE,   "at.sample",   2, OP_PURE | OP_ADDRESS) \
    X(AT_OFFSET,   "at.offset",   3, OP_PURE | OP_ADDRESS) /* x and y, in sixteenths */ \
    X(AT_VERTEX,   "at.vertex",   2, OP_PURE | OP_ADDRESS) \
    X(CLOCK,       "clock",       1, OP_EFFECT) /* a u64, of the SPIR-V scope that is its operand */ \
    X(PRINT,       "print",       IR_ANY_COUNT, OP_EFFECT) /* `immediate` u32 of text, then values */ \
    X(TARGET_SAMPLE_COUNT, "targetsamples", 0, OP_PURE) \
    X(EMIT_VERTEX, "emit",        0, OP_EFFECT) /* the outputs of stream `immediate` */ \
    X(END_STRIP,   "endstrip",    0, OP_EFFECT) \
    /* Meshes. */ \
    X(SET_MESH_COUNTS, "mesh.counts", 2, OP_EFFECT) /* vertices, primitives */ \
    X(DISPATCH_MESH, "mesh.dispatch", 4, OP_EFFECT | OP_ADDRESS) /* shared or outgoing; x, y, z */ \
    /* Ray tracing. A ray is four operands: origin, least t, direction, greatest t. */ \
    X(TRACE_RAY,   "ray.trace",   11, OP_EFFECT | OP_ADDRESS) /* see ir_trace_operand */ \
    X(CALL_SHADER, "ray.call",    2, OP_EFFECT | OP_ADDRESS) /* outgoing data, index */ \
    X(REPORT_HIT,  "ray.report",  3, OP_EFFECT | OP_ADDRESS) /* attributes, t, kind; a bool */ \
    X(IGNORE_HIT,  "ray.ignore",  0, OP_EFFECT) /* these two end the shader: a `return` follows */ \
    X(ACCEPT_HIT,  "ray.accept",  0, OP_EFFECT) \
    X(RAY_VALUE,   "ray.value",   0, OP_PURE) /* an ir_ray_value other than RAY_T */ \
    X(CURRENT_T,   "ray.t",       0, OP_UNIQUE) \
    /* Ray queries. The first operand is the handle that `query.new` made. */ \
    X(NEW_QUERY,   "query.new",   0, OP_UNIQUE) \
    X(QUERY_TRACE, "query.trace", 8, OP_EFFECT) /* query, scene, flags, mask, ray */ \
    X(QUERY_PROCEED, "query.proceed", 1, OP_EFFECT) \
    X(QUERY_ABORT, "query.abort", 1, OP_EFFECT) \
    X(QUERY_COMMIT, "query.commit", 2, OP_EFFECT) /* a procedural hit's t; absent for a triangle */ \
    X(QUERY_CANDIDATE, "query.candidate", 1, OP_READS) /* these two yield an ir_ray_value; those */ \
    X(QUERY_COMMITTED, "query.committed", 1, OP_READS) /*   of the ray itself are the same in both */ \
    /* Hit objects, which are values: a phi or a select may choose one. */ \
    X(HIT_NOP,     "hit.nop",     0, OP_PURE) \
    X(HIT_MISS,    "hit.miss",    6, OP_PURE) /* flags, miss shader, ray */ \
    X(HIT_FROM_QUERY, "hit.query", 1, OP_READS) \
    X(HIT_FROM_CUSTOM, "hit.custom", 3, OP_EFFECT | OP_ADDRESS) /* attributes, query, kind */ \
    X(HIT_TRACE,   "hit.trace",   11, OP_EFFECT | OP_ADDRESS) /* as `ray.trace` */ \
    X(HIT_INVOKE,  "hit.invoke",  2, OP_EFFECT | OP_ADDRESS) /* payload, hit */ \
    X(HIT_ATTRIBUTES, "hit.attributes", 2, OP_EFFECT | OP_ADDRESS) /* written there; hit */ \
    X(HIT_VALUE,   "hit.value",   1, OP_PURE) /* an ir_ray_value */ \
    X(HIT_WITH_RECORD, "hit.record", 2, OP_PURE) /* a copy with that shader table index */ \
    X(HIT_CONSTANT, "hit.constant", 2, OP_PURE) /* of the local root table, at a byte */ \
    X(REORDER,     "reorder",     3, OP_EFFECT | OP_WAVE) /* hit, hint, its bits; any may be absent */ \
    /* Work graphs. A record is an `element` of an input's or of allocated records' handle. */ \
    X(NODE_AT,     "node.at",     2, OP_PURE) /* an output of an array of them */ \
    X(NODE_ALLOCATE, "node.allocate", 2, OP_EFFECT) /* output, count; the type has the scope */ \
    X(NODE_INCREMENT, "node.increment", 2, OP_EFFECT) /* an empty output, count; an ir_node_scope */ \
    X(NODE_COMPLETE, "node.complete", 1, OP_EFFECT) \
    X(NODE_COUNT,  "node.count",  1, OP_PURE) /* of input records */ \
    X(NODE_IS_VALID, "node.isvalid", 1, OP_PURE) \
    X(NODE_FINISH_SHARING, "node.finish", 1, OP_EFFECT) \
    X(NODE_LEVELS_LEFT, "node.levels", 0, OP_PURE) \
    /* `Barrier` itself: a handle or the constant memory flags, then the constant semantic flags. */ \
    X(FLAGGED_BARRIER, "barrier.flagged", 2, OP_EFFECT | OP_WAVE)
/* clang-format on */

#define AS_OP(name, spelling, operands, traits) IR_##name,
enum ir_op {
    IR_OPS(AS_OP) IR_OP_COUNT
};
#undef AS_OP

struct ir_op_info {
    char spelling[23];
    uint8_t operands;
    uint16_t traits;
};

extern const struct ir_op_info ir_op_info[IR_OP_COUNT];

static inline bool ir_compares(enum ir_op op)
{
    return op >= IR_EQ && op <= IR_GE;
}

/* Compares, and not for equality. */
static inline bool ir_orders(enum ir_op op)
{
    return op >= IR_LT && op <= IR_GE;
}

enum ir_texture_operand {
    TEXTURE_HANDLE,
    TEXTURE_SAMPLER,
    TEXTURE_COORDINATE, /* with the array layer last, and without a level */
    TEXTURE_OFFSET,
    TEXTURE_LEVEL,
    TEXTURE_COMPARE,
    TEXTURE_CLAMP,
    TEXTURE_DDX,
    TEXTURE_DDY,
    TEXTURE_OPERAND_COUNT,
};

enum ir_trace_operand {
    TRACE_PAYLOAD,
    TRACE_SCENE,
    TRACE_FLAGS,
    TRACE_MASK,
    TRACE_GROUP_OFFSET,
    TRACE_GROUP_STRIDE,
    TRACE_MISS_SHADER,
    TRACE_ORIGIN,
    TRACE_T_MIN,
    TRACE_DIRECTION,
    TRACE_T_MAX,
};

/* What a ray tracing shader, a query or a hit object can be asked. Each has HLSL's type; the
 * matrices are 3x4. */
#define IR_RAY_VALUES(X) /* name, spelling */                                        \
    X(DISPATCH_INDEX, "dispatch_index")                                              \
    X(DISPATCH_SIZE, "dispatch_size")                                                \
    X(WORLD_ORIGIN, "world_origin")                                                  \
    X(WORLD_DIRECTION, "world_direction")                                            \
    X(OBJECT_ORIGIN, "object_origin")                                                \
    X(OBJECT_DIRECTION, "object_direction")                                          \
    X(OBJECT_TO_WORLD, "object_to_world")                                            \
    X(WORLD_TO_OBJECT, "world_to_object")                                            \
    X(T_MIN, "t_min")                                                                \
    X(T, "t")                                                                        \
    X(FLAGS, "flags")                                                                \
    X(HIT_KIND, "hit_kind")                                                          \
    X(PRIMITIVE_INDEX, "primitive_index")                                            \
    X(GEOMETRY_INDEX, "geometry_index")                                              \
    X(INSTANCE_INDEX, "instance_index")                                              \
    X(INSTANCE_ID, "instance_id")                                                    \
    X(STATUS, "status")             /* a query's CandidateType or CommittedStatus */ \
    X(GROUP_OFFSET, "group_offset") /* InstanceContributionToHitGroupIndex */        \
    X(BARYCENTRICS, "barycentrics")                                                  \
    X(IS_FRONT_FACE, "is_front_face")                                                \
    X(IS_NON_OPAQUE, "is_non_opaque")                                                \
    X(IS_HIT, "is_hit")                                                              \
    X(IS_MISS, "is_miss")                                                            \
    X(IS_NOP, "is_nop")                                                              \
    X(RECORD_INDEX, "record_index") /* in the shader table */

#define AS_RAY_VALUE(name, spelling) RAY_##name,
enum ir_ray_value {
    IR_RAY_VALUES(AS_RAY_VALUE) RAY_VALUE_COUNT
};
#undef AS_RAY_VALUE

enum ir_combiner {
    COMBINE_ADD,
    COMBINE_MUL,
    COMBINE_MIN,
    COMBINE_MAX,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    COMBINE_EXCHANGE,
};

enum ir_barrier {
    BARRIER_SYNC_GROUP = 1 << 0,
    BARRIER_DEVICE_MEMORY = 1 << 1,
    BARRIER_GROUP_DEVICE_MEMORY = 1 << 2, /* resources, seen by the group only */
    BARRIER_SHARED_MEMORY = 1 << 3,
};

enum ir_derivative {
    DERIVATIVE_DEFAULT,
    DERIVATIVE_COARSE,
    DERIVATIVE_FINE
};

enum ir_pack_mode {
    PACK_TRUNCATE,
    PACK_CLAMP_UNSIGNED,
    PACK_CLAMP_SIGNED
};

#endif
