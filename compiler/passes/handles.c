/* handles.c: no target can keep a resource in a variable. A choice between elements of one array,
 * or of a heap, becomes a choice between their indices; any other is an error. */
#include "compiler/passes/rebuild.h"

enum {
    MAX_DIMENSIONS = 8
};

struct legalizing {
    struct rebuild rebuild;
    struct map origins; /* for a choice's id, one of the handles that it may yield */
    bool has_choice;
};

static bool is_handle(const struct ir_inst *value)
{
    return ir_is_bound(value->type) && value->space == SPACE_NONE;
}

static bool is_choice(const struct ir_inst *handle)
{
    return handle->op == IR_PHI || handle->op == IR_SELECT;
}

static bool is_direct(const struct ir_inst *handle)
{
    return handle->op == IR_HEAP_HANDLE ||
           (handle->op == IR_LOAD && handle->operands[0]->space == SPACE_RESOURCE);
}

static uint32_t count_dimensions(const struct ir_inst *handle)
{
    uint32_t count = 0;
    for (const struct ir_inst *at = handle->operands[0]; at->op == IR_ACCESS; at = at->operands[0])
        count++;
    return count;
}

static const char *origin_name(const struct ir_inst *handle)
{
    return handle->op == IR_HEAP_HANDLE ? "a descriptor heap" : ir_handle_global(handle)->name;
}

static void report_unknown(struct diag *diag, source_loc loc)
{
    diag_error(diag, loc, "this resource was never set to a global resource or a heap's entry");
}

static void find_origin(struct legalizing *l, struct ir_inst *choice, source_loc loc)
{
    struct pass_context *context = l->rebuild.context;
    struct diag *diag = &context->module->context->diag;
    struct map seen = {0};
    ir_inst_list found = {0};
    const struct ir_inst *origin = NULL;
    VEC_PUSH(context->scratch, &found, choice);
    for (uint32_t next = 0; next < found.count; next++) {
        const struct ir_inst *handle = found.items[next];
        if (is_choice(handle) && map_get(&l->origins, handle->id) != NULL)
            handle = map_get(&l->origins, handle->id);
        for (uint32_t i = handle->op == IR_SELECT; is_choice(handle) && i < handle->count; i++) {
            if (map_get(&seen, handle->operands[i]->id) == NULL)
                VEC_PUSH(context->scratch, &found, handle->operands[i]);
            map_put(context->scratch, &seen, handle->operands[i]->id, handle);
        }
        if (is_choice(handle) || handle->op == IR_UNDEF)
            continue;
        if (!is_direct(handle) || count_dimensions(handle) > MAX_DIMENSIONS) {
            origin = NULL;
            break;
        }
        if (origin != NULL && ir_handle_global(origin) != ir_handle_global(handle)) {
            diag_error(diag, loc,
                       "this resource is chosen at run time between '%s' and '%s'; each use must "
                       "reach one global resource, or one array of them",
                       origin_name(origin), origin_name(handle));
            return;
        }
        if (origin == NULL || handle->immediate != 0)
            origin = handle;
    }
    if (origin == NULL)
        report_unknown(diag, loc);
    VEC_FOR_EACH (handle, &found)
        map_put(context->scratch, &l->origins, (*handle)->id, origin);
}

/* Of what the application does not bind, only a hit object or a ray query can be chosen at run
 * time. */
static void check_object(struct diag *diag, const struct ir_inst *object, source_loc loc)
{
    if (object->op == IR_UNDEF)
        diag_error(diag, loc, "this object was never given a value");
    else if (is_choice(object) && object->type->shape != SHAPE_HIT_OBJECT &&
             object->type->shape != SHAPE_RAY_QUERY)
        diag_error(diag, loc, "a node's object cannot be chosen at run time");
}

static void check_use(void *state, struct ir_inst *inst)
{
    struct legalizing *l = state;
    if (is_handle(inst) && is_choice(inst))
        return;
    for (uint32_t i = 0; i < inst->count; i++) {
        struct ir_inst *operand = inst->operands[i];
        if (operand->type->kind != IR_TYPE_RESOURCE)
            continue;
        if (!ir_is_bound(operand->type) && !is_choice(inst))
            check_object(&l->rebuild.context->module->context->diag, operand, inst->loc);
        if (!is_handle(operand) || is_direct(operand))
            continue;
        l->has_choice = true;
        if (!is_choice(operand))
            report_unknown(&l->rebuild.context->module->context->diag, inst->loc);
        else if (map_get(&l->origins, operand->id) == NULL)
            find_origin(l, operand, inst->loc);
    }
}

/* Its indices, outermost first. */
static struct ir_inst *pack(struct rebuild *r, struct ir_inst *handle)
{
    struct ir_builder *b = &r->builder;
    struct ir_inst *indices[MAX_DIMENSIONS];
    for (uint32_t i = 0; i < MAX_DIMENSIONS; i++)
        indices[i] = ir_undef(b->module, r->packed_handle->element);
    if (handle->op == IR_HEAP_HANDLE) {
        indices[0] = ir_convert(b, handle->operands[0], IR_U32);
    } else if (handle->op == IR_LOAD) {
        struct ir_inst *address = handle->operands[0];
        for (uint32_t i = count_dimensions(handle); i-- > 0; address = address->operands[0])
            indices[i] = ir_convert(b, address->operands[1], IR_U32);
    }
    return ir_construct(b, r->packed_handle, indices);
}

static struct ir_inst *unpack(struct rebuild *r, struct ir_inst *choice, struct ir_inst *indices)
{
    struct ir_builder *b = &r->builder;
    const struct ir_inst *origin = map_get(&((struct legalizing *)r)->origins, choice->id);
    if (origin->op == IR_HEAP_HANDLE) {
        struct ir_inst *index = ir_extract(b, indices, 0);
        return ir_build(b, IR_HEAP_HANDLE, choice->type, &index, 1, origin->immediate);
    }
    struct ir_inst *address = ir_handle_global(origin)->address;
    for (uint32_t i = 0; i < count_dimensions(origin); i++)
        address = ir_access(b, address, ir_extract(b, indices, i));
    return ir_load(b, address);
}

static bool rewrite_select(struct rebuild *r, struct ir_inst *inst)
{
    if (inst->op != IR_SELECT || !is_handle(inst))
        return false;
    struct ir_inst *if_true = pack(r, rebuilt(inst->operands[1]));
    struct ir_inst *if_false = pack(r, rebuilt(inst->operands[2]));
    inst->replacement =
        unpack(r, inst, ir_select(&r->builder, rebuilt(inst->operands[0]), if_true, if_false));
    return true;
}

bool legalize_handles(struct pass_context *context, struct ir_function *function)
{
    struct legalizing l = {.rebuild = {.context = context,
                                       .rewrite = rewrite_select,
                                       .pack_handle = pack,
                                       .unpack_handle = unpack}};
    visit_region(function->body, check_use, &l);
    if (!l.has_choice || context->module->context->diag.error_count != 0)
        return false;
    struct ir_types *types = &context->module->types;
    l.rebuild.packed_handle = ir_array_type(types, ir_scalar_type(types, IR_U32), MAX_DIMENSIONS);
    rebuild_function(&l.rebuild, context, function);
    return true;
}
