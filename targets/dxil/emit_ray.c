/* emit_ray.c: ray tracing, ray queries and hit objects. */
#include "targets/dxil/emit.h"

enum {
    QUERY_FLAGS_SHIFT = 16
};

/* Who is asked for an ir_ray_value. */
enum asked {
    ASK_SHADER,
    ASK_CANDIDATE,
    ASK_COMMITTED,
    ASK_HIT,
    ASK_COUNT
};

#define OF_RAY(name, own) [RAY_##name] = {own, DX_QUERY_##name, DX_QUERY_##name, DX_HIT_##name}
#define OF_INTERSECTION(name) \
    [RAY_##name] = {DX_##name, DX_CANDIDATE_##name, DX_COMMITTED_##name, DX_HIT_##name}
#define OF_QUERY_ONLY(name) [RAY_##name] = {DX_NONE, DX_CANDIDATE_##name, DX_COMMITTED_##name}

static const uint16_t ray_values[RAY_VALUE_COUNT][ASK_COUNT] = {
    [RAY_DISPATCH_INDEX] = {DX_DISPATCH_INDEX},
    [RAY_DISPATCH_SIZE] = {DX_DISPATCH_SIZE},
    OF_RAY(WORLD_ORIGIN, DX_WORLD_ORIGIN),
    OF_RAY(WORLD_DIRECTION, DX_WORLD_DIRECTION),
    OF_RAY(T_MIN, DX_T_MIN),
    OF_RAY(FLAGS, DX_RAY_FLAGS),
    OF_INTERSECTION(OBJECT_ORIGIN),
    OF_INTERSECTION(OBJECT_DIRECTION),
    OF_INTERSECTION(OBJECT_TO_WORLD),
    OF_INTERSECTION(WORLD_TO_OBJECT),
    OF_INTERSECTION(PRIMITIVE_INDEX),
    OF_INTERSECTION(GEOMETRY_INDEX),
    OF_INTERSECTION(INSTANCE_INDEX),
    OF_INTERSECTION(INSTANCE_ID),
    OF_QUERY_ONLY(STATUS),
    OF_QUERY_ONLY(GROUP_OFFSET),
    OF_QUERY_ONLY(BARYCENTRICS),
    OF_QUERY_ONLY(IS_FRONT_FACE),
    [RAY_T] = {DX_T_CURRENT, DX_CANDIDATE_T, DX_COMMITTED_T, DX_HIT_T},
    [RAY_HIT_KIND] = {DX_HIT_KIND, [ASK_HIT] = DX_HIT_HIT_KIND},
    [RAY_IS_NON_OPAQUE] = {[ASK_CANDIDATE] = DX_CANDIDATE_IS_NON_OPAQUE},
    [RAY_IS_HIT] = {[ASK_HIT] = DX_HIT_IS_HIT},
    [RAY_IS_MISS] = {[ASK_HIT] = DX_HIT_IS_MISS},
    [RAY_IS_NOP] = {[ASK_HIT] = DX_HIT_IS_NOP},
    [RAY_RECORD_INDEX] = {[ASK_HIT] = DX_HIT_RECORD_INDEX},
};

#undef OF_RAY
#undef OF_INTERSECTION
#undef OF_QUERY_ONLY

static void emit_ray_value(struct emitter *e, struct ir_inst *inst, enum ir_ray_value value,
                           enum asked asked)
{
    const struct ir_type *type = inst->type;
    uint32_t columns = ir_component_count(type->kind == IR_TYPE_MATRIX ? type->element : type);
    struct ll_value **parts = result_parts(e, inst);
    for (uint32_t i = 0; i < part_count(type); i++) {
        struct arguments arguments = {0};
        if (asked != ASK_SHADER)
            add_argument(&arguments, dx_operand(e, inst, 0));
        if (type->kind == IR_TYPE_MATRIX)
            add_argument(&arguments, i32(e, i / columns));
        if (type->kind != IR_TYPE_SCALAR)
            add_argument(&arguments,
                         ll_number(e->module, asked == ASK_HIT ? LL_I32 : LL_I8, i % columns));
        parts[i] = dx_call(e, ray_values[value][asked], value_kind(type), arguments.items,
                           arguments.count);
    }
}

/* With the components of each operand in turn. An address comes first in the IR, and last here. */
static void emit_flat_call(struct emitter *e, struct ir_inst *inst, enum operation operation)
{
    bool has_address = ir_has_trait(inst, OP_ADDRESS);
    struct arguments arguments = {0};
    for (uint32_t i = has_address; i < inst->count; i++) {
        const struct ir_inst *operand = inst->operands[i];
        if (operand->type->kind == IR_TYPE_RESOURCE)
            add_argument(&arguments, dx_operand(e, inst, i));
        for (uint32_t k = 0; ir_is_numeric(operand->type) && k < part_count(operand->type); k++)
            add_argument(&arguments, defined_part(e, operand, k));
    }
    struct ll_type *overload =
        ll_scalar(e->module, operation == DX_QUERY_PROCEED ? LL_I1 : LL_VOID);
    if (has_address) {
        if (inst->operands[0]->type->kind != IR_TYPE_STRUCT)
            context_fatal(e->program->source->context, e->loc, "%s takes a struct",
                          operation_info[operation].source);
        add_argument(&arguments, whole_pointer(e, inst->operands[0]));
        overload = VEC_LAST(&arguments)->type;
    }
    inst->data = typed_call(e, operation, overload, arguments.items, arguments.count);
}

static struct ll_value *new_query(struct emitter *e, uint32_t flags)
{
    struct ll_value *arguments[] = {i32(e, (uint16_t)flags), i32(e, flags >> QUERY_FLAGS_SHIFT)};
    if (flags >> QUERY_FLAGS_SHIFT == 0)
        return dx_call(e, DX_NEW_QUERY, LL_VOID, arguments, 1);
    return dx_call(e, DX_NEW_FLAGGED_QUERY, LL_VOID, arguments, 2);
}

static void emit_reorder(struct emitter *e, const struct ir_inst *inst)
{
    bool has_hint = !ir_is_absent(inst->operands[1]);
    struct ll_value *hit = ir_is_absent(inst->operands[0])
                               ? dx_call(e, DX_HIT_NOP, LL_VOID, NULL, 0)
                               : dx_operand(e, inst, 0);
    dx_call(e, DX_REORDER, LL_VOID,
            VALUES(hit, has_hint ? dx_operand(e, inst, 1) : undef(e, LL_I32),
                   has_hint ? dx_operand(e, inst, 2) : i32(e, 0)));
}

bool emit_ray_operation(struct emitter *e, struct ir_inst *inst)
{
#define SAME(name) [IR_##name] = DX_##name
    static const uint16_t flat_operations[IR_OP_COUNT] = {
        SAME(TRACE_RAY),    SAME(CALL_SHADER), SAME(REPORT_HIT),     SAME(IGNORE_HIT),
        SAME(ACCEPT_HIT),   SAME(QUERY_TRACE), SAME(QUERY_PROCEED),  SAME(QUERY_ABORT),
        SAME(HIT_NOP),      SAME(HIT_MISS),    SAME(HIT_FROM_QUERY), SAME(HIT_FROM_CUSTOM),
        SAME(HIT_TRACE),    SAME(HIT_INVOKE),  SAME(HIT_ATTRIBUTES), SAME(HIT_WITH_RECORD),
        SAME(HIT_CONSTANT),
    };
#undef SAME
    switch (inst->op) {
    case IR_RAY_VALUE:
        emit_ray_value(e, inst, inst->immediate, ASK_SHADER);
        break;
    case IR_CURRENT_T:
        emit_ray_value(e, inst, RAY_T, ASK_SHADER);
        break;
    case IR_QUERY_CANDIDATE:
        emit_ray_value(e, inst, inst->immediate, ASK_CANDIDATE);
        break;
    case IR_QUERY_COMMITTED:
        emit_ray_value(e, inst, inst->immediate, ASK_COMMITTED);
        break;
    case IR_HIT_VALUE:
        emit_ray_value(e, inst, inst->immediate, ASK_HIT);
        break;
    case IR_NEW_QUERY:
        inst->data = new_query(e, inst->type->length);
        break;
    case IR_QUERY_COMMIT:
        emit_flat_call(e, inst,
                       ir_is_absent(inst->operands[1]) ? DX_COMMIT_TRIANGLE : DX_COMMIT_PROCEDURAL);
        break;
    case IR_REORDER:
        emit_reorder(e, inst);
        break;
    default:
        if (flat_operations[inst->op] == DX_NONE)
            return false;
        emit_flat_call(e, inst, flat_operations[inst->op]);
    }
    return true;
}
