/* verify_signatures.c: the kinds of type that each operation takes and yields, where no rule of
 * verify_types.c relates them. Edited text can hold anything, and the back ends rely on these. */
#include "compiler/ir/verify_rules.h"

/* The result, then each operand, each of which may be absent if `?` follows it.
 *   - void        b bool scalar      i integer scalar    f float scalar     n any numeric type
 *   . anything    2 two integers     4 four integers     p two floats       3 three floats
 *   N, I, F       at most four numbers, integers or floats                  w any number of floats
 *   r any handle  t one with texels  s sampler           a scene            q query
 *   h hit object  o node's object    k feedback texture */
#define TEXTURE_READ "Nts?N?I?N?f?f?F?F?"
#define RAY "3f3f"
#define TRACE ".aiiiii" RAY

static const struct signature {
    char letters[20];
    uint8_t immediates; /* how many values the immediate may have; zero for any */
} signatures[IR_OP_COUNT] = {
    [IR_DISCARD] = {"-b", 0},
    [IR_NOTE] = {"-.", 0},
    [IR_SPLIT_DOUBLE] = {"2f", 0},
    [IR_DOT2_ADD] = {"fppf", 0},
    [IR_DOT4_ADD] = {"iiii", 0},
    [IR_PACK_BYTES] = {"i4", PACK_CLAMP_SIGNED + 1},
    [IR_UNPACK_BYTES] = {"4i", 0},
    [IR_POINTEE] = {".ii?", 0},
    [IR_TEXEL] = {"NtIi?", 0},
    [IR_STORE] = {"-..", 0},
    [IR_ATOMIC] = {"n.n", COMBINE_EXCHANGE + 1},
    [IR_BARRIER] = {"-", 2 * BARRIER_SHARED_MEMORY},
    [IR_HEAP_HANDLE] = {"ri", 0},
    [IR_COUNTER] = {"ir", 2},
    [IR_SIZE] = {"Iri?", 0},
    [IR_LEVEL_COUNT] = {"it", 0},
    [IR_SAMPLE_COUNT] = {"it", 0},
    [IR_STRIDE] = {"ir", 0},
    [IR_SAMPLE_POSITION] = {"pt?i", 0},
    [IR_STATUS] = {"i.", 0},
    [IR_IS_MAPPED] = {"bi", 0},
    [IR_SAMPLE] = {TEXTURE_READ, 0},
    [IR_SAMPLE_LEVEL] = {TEXTURE_READ, 0},
    [IR_SAMPLE_GRAD] = {"Nts?FI?N?f?f?FF", 0},
    [IR_GATHER] = {TEXTURE_READ, 4},
    [IR_GATHER_RAW] = {TEXTURE_READ, 0},
    [IR_FETCH] = {TEXTURE_READ, 0},
    [IR_LEVEL_OF_DETAIL] = {"fts?F", 2},
    [IR_WRITE_TEXEL] = {"-tIi?N", 0},
    [IR_WRITE_FEEDBACK] = {"-ktsFf?f?", 0},
    [IR_WRITE_FEEDBACK_LEVEL] = {"-ktsFf", 0},
    [IR_WRITE_FEEDBACK_GRAD] = {"-ktsFFFf?", 0},
    [IR_DDX] = {"ww", DERIVATIVE_FINE + 1},
    [IR_DDY] = {"ww", DERIVATIVE_FINE + 1},
    [IR_QUAD_SWAP] = {"nn", 3},
    [IR_QUAD_ANY] = {"bb", 0},
    [IR_QUAD_ALL] = {"bb", 0},
    [IR_IS_HELPER_LANE] = {"b", 0},
    [IR_LANE_INDEX] = {"i", 0},
    [IR_LANE_COUNT] = {"i", 0},
    [IR_WAVE_IS_FIRST] = {"b", 0},
    [IR_WAVE_ANY] = {"bb", 0},
    [IR_WAVE_ALL] = {"bb", 0},
    [IR_WAVE_REDUCE] = {"nn", COMBINE_EXCHANGE},
    [IR_WAVE_PREFIX] = {"nn", COMBINE_MUL + 1},
    [IR_WAVE_COUNT] = {"ib", 0},
    [IR_WAVE_PREFIX_COUNT] = {"ib", 0},
    [IR_WAVE_MULTI_PREFIX] = {"nniiii", COMBINE_EXCHANGE},
    [IR_WAVE_MULTI_PREFIX_COUNT] = {"ibiiii", 0},
    [IR_AT_CENTROID] = {"n.", 0},
    [IR_AT_SAMPLE] = {"n.i", 0},
    [IR_AT_OFFSET] = {"n.ii", 0},
    [IR_AT_VERTEX] = {"n.i", 0},
    [IR_CLOCK] = {"ii", 0},
    [IR_TARGET_SAMPLE_COUNT] = {"i", 0},
    [IR_EMIT_VERTEX] = {"-", IR_MAX_STREAMS},
    [IR_END_STRIP] = {"-", IR_MAX_STREAMS},
    [IR_SET_MESH_COUNTS] = {"-ii", 0},
    [IR_DISPATCH_MESH] = {"-.iii", 0},
    [IR_TRACE_RAY] = {"-" TRACE, 0},
    [IR_CALL_SHADER] = {"-.i", 0},
    [IR_REPORT_HIT] = {"b.fi", 0},
    [IR_IGNORE_HIT] = {"-", 0},
    [IR_ACCEPT_HIT] = {"-", 0},
    [IR_RAY_VALUE] = {"n", RAY_STATUS},
    [IR_CURRENT_T] = {"f", 0},
    [IR_NEW_QUERY] = {"q", 0},
    [IR_QUERY_TRACE] = {"-qaii" RAY, 0},
    [IR_QUERY_PROCEED] = {"bq", 0},
    [IR_QUERY_ABORT] = {"-q", 0},
    [IR_QUERY_COMMIT] = {"-qf?", 0},
    [IR_QUERY_CANDIDATE] = {"nq", RAY_IS_HIT},
    [IR_QUERY_COMMITTED] = {"nq", RAY_IS_HIT},
    [IR_HIT_NOP] = {"h", 0},
    [IR_HIT_MISS] = {"hii" RAY, 0},
    [IR_HIT_FROM_QUERY] = {"hq", 0},
    [IR_HIT_FROM_CUSTOM] = {"h.qi", 0},
    [IR_HIT_TRACE] = {"h" TRACE, 0},
    [IR_HIT_INVOKE] = {"-.h", 0},
    [IR_HIT_ATTRIBUTES] = {"-.h", 0},
    [IR_HIT_VALUE] = {"nh", RAY_VALUE_COUNT},
    [IR_HIT_WITH_RECORD] = {"hhi", 0},
    [IR_HIT_CONSTANT] = {"ihi", 0},
    [IR_REORDER] = {"-h?i?i?", 0},
    [IR_NODE_AT] = {"ooi", 0},
    [IR_NODE_ALLOCATE] = {"ooi", 0},
    [IR_NODE_INCREMENT] = {"-oi", NODE_DISPATCH},
    [IR_NODE_COMPLETE] = {"-o", 0},
    [IR_NODE_COUNT] = {"io", 0},
    [IR_NODE_IS_VALID] = {"bo", 0},
    [IR_NODE_FINISH_SHARING] = {"bo", 0},
    [IR_NODE_LEVELS_LEFT] = {"i", 0},
    [IR_FLAGGED_BARRIER] = {"-.i", 0},
};

static bool has_texels(enum resource_shape shape)
{
    return shape <= SHAPE_TYPED_BUFFER || shape == SHAPE_SUBPASS_INPUT ||
           shape == SHAPE_SUBPASS_INPUT_MS;
}

static bool handle_fits(enum resource_shape shape, char letter)
{
    switch (letter) {
    case 't':
        return has_texels(shape);
    case 's':
        return shape == SHAPE_SAMPLER;
    case 'k':
        return shape == SHAPE_FEEDBACK_2D || shape == SHAPE_FEEDBACK_2D_ARRAY;
    case 'a':
        return shape == SHAPE_ACCELERATION_STRUCTURE;
    case 'q':
        return shape == SHAPE_RAY_QUERY;
    case 'h':
        return shape == SHAPE_HIT_OBJECT;
    case 'o':
        return shape >= SHAPE_NODE_INPUT;
    default:
        return letter == 'r';
    }
}

static bool fits(const struct ir_type *type, char letter)
{
    if (letter == '.')
        return type->kind != IR_TYPE_VOID;
    if (type->kind == IR_TYPE_RESOURCE)
        return handle_fits(type->shape, letter);
    if (!ir_is_numeric(type))
        return letter == '-' && type->kind == IR_TYPE_VOID;
    uint32_t count = ir_component_count(type);
    bool is_scalar = type->kind == IR_TYPE_SCALAR, is_vector = type->kind == IR_TYPE_VECTOR;
    switch (letter) {
    case 'b':
        return is_scalar && type->scalar == IR_BOOL;
    case 'i':
    case 'I':
        return ir_is_integer(type) && (letter == 'I' ? count <= 4 : is_scalar);
    case 'f':
    case 'F':
        return ir_is_float(type) && (letter == 'F' ? count <= 4 : is_scalar);
    case 'N':
        return count <= 4;
    case 'w':
        return ir_is_float(type);
    case '2':
    case '4':
        return ir_is_integer(type) && is_vector && count == (uint32_t)(letter - '0');
    case 'p':
    case '3':
        return ir_is_float(type) && is_vector && count == (letter == 'p' ? 2 : 3);
    default:
        return letter == 'n';
    }
}

const char *ir_signature_mistake(const struct ir_inst *inst)
{
    const struct signature *signature = &signatures[inst->op];
    const char *letter = signature->letters;
    if (*letter == '\0')
        return NULL;
    if (signature->immediates != 0 && inst->immediate >= signature->immediates)
        return "has an immediate that is out of range";
    if (!fits(inst->type, *letter++))
        return "cannot yield that type";
    for (uint32_t i = 0; i < inst->count; i++) {
        bool is_optional = letter[1] == '?';
        if (ir_is_absent(inst->operands[i]) ? !is_optional
                                            : !fits(inst->operands[i]->type, *letter))
            return "does not take that kind of operand";
        letter += 1 + is_optional;
    }
    return NULL;
}

const char *ir_resource_type_mistake(const struct ir_type *type)
{
    const struct ir_type *element = type->element;
    if (has_texels(type->shape) && (element == NULL || !ir_is_numeric(element)))
        return "has a texture without numeric texels";
    if (type->shape >= SHAPE_STRUCTURED_BUFFER && type->shape <= SHAPE_TEXTURE_BUFFER &&
        element == NULL)
        return "has a buffer without contents";
    return NULL;
}
