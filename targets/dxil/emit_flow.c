/* emit_flow.c: walks a function, and turns its constructs into a graph of blocks. A label that has
 * one source gets no block: the one in which the jump stood simply goes on. */
#include "targets/dxil/emit.h"

struct loop {
    struct loop *outer;
    const struct ir_inst *inst;
    uint32_t depth;
    uint32_t waves_before;
    bool is_left;
};

/* A label's `data`. */
struct destination {
    struct ll_block *block; /* of a label that is no join, NULL until its source is met */
    uint32_t loop_depth;
    bool is_join;
    const struct ir_inst *onward; /* if set, the edges go straight on to where this jump goes */
};

struct ll_value *terminate(struct emitter *e, enum ll_value_kind kind,
                           struct ll_value *const *operands, uint32_t count)
{
    struct ll_value *inst =
        dx_instruction(e, kind, 0, ll_scalar(e->module, LL_VOID), operands, count);
    e->block = NULL;
    return inst;
}

static struct destination *destination_of(const struct ir_label *label)
{
    return label->data;
}

/* An `if` at the very end of another, as in `else if`, shares the other's join. */
static const struct ir_inst *onward_jump(const struct ir_label *label)
{
    const struct ir_inst *next = label->owner->next;
    bool shares = label->owner->op == IR_IF && label->owner->flags == 0 &&
                  label->sources.count > 1 && next->op == IR_JUMP &&
                  next->label->owner->op == IR_IF && next->label->sources.count > 1;
    return shares ? next : NULL;
}

/* Each jump to the label learns its position among the sources. */
static void open_label(struct emitter *e, struct ir_label *label, bool is_join)
{
    struct destination *destination = ARENA_NEW(e->arena, struct destination);
    label->data = destination;
    destination->loop_depth = e->loop != NULL ? e->loop->depth : 0;
    destination->is_join = is_join || label->sources.count > 1;
    destination->onward = onward_jump(label);
    for (uint32_t i = 0; i < label->sources.count; i++)
        label->sources.items[i]->number = i;
    if (!destination->is_join || destination->onward != NULL)
        return;
    destination->block = ll_block_new(e->module);
    IR_FOR_EACH (phi, label->phis)
        phi->data = ll_value_new(e->module, LL_PHI, type_of(e, phi->type), NULL, 0);
}

static void enter_label(struct emitter *e, const struct ir_label *label)
{
    e->block = destination_of(label)->block;
    if (e->block == NULL || !destination_of(label)->is_join || label->phis == NULL)
        return;
    VEC_PUSH(e->arena, &e->function->blocks, e->block);
    IR_FOR_EACH (phi, label->phis) {
        ll_append(e->block, phi->data);
        e->block->last->loc = label->owner->loc;
    }
}

static void note_leaving(struct emitter *e, uint32_t depth)
{
    for (struct loop *loop = e->loop; loop != NULL && loop->depth > depth; loop = loop->outer)
        loop->is_left = true;
}

/* Hands values to the label's phis, for an edge that the caller makes to the block returned. */
static struct ll_block *add_edge(struct emitter *e, const struct ir_label *label, uint32_t source,
                                 struct ll_block *from)
{
    struct destination *destination = destination_of(label);
    note_leaving(e, destination->loop_depth);
    IR_FOR_EACH (phi, label->phis) {
        struct ll_value *value = value_of(e, phi->operands[source]);
        if (destination->is_join && destination->onward == NULL)
            ll_add_incoming(e->module, phi->data, value, from);
        else
            phi->data = value;
    }
    if (destination->onward != NULL)
        return add_edge(e, destination->onward->label, (uint32_t)destination->onward->number, from);
    if (destination->block == NULL)
        destination->block = ll_block_new(e->module);
    return destination->block;
}

/* Returns the branch, if one was needed. */
static struct ll_value *go_to(struct emitter *e, const struct ir_label *label, uint32_t source)
{
    struct destination *destination = destination_of(label);
    if (!destination->is_join)
        destination->block = e->block;
    struct ll_block *target = add_edge(e, label, source, e->block);
    if (destination->is_join)
        return terminate(e, LL_BRANCH, VALUES(&target->value));
    e->block = NULL;
    return NULL;
}

/* In a graph, code that ends by leaving a loop is outside it, where a driver may run it after the
 * lanes have rejoined. An edge back that is never taken keeps wave operations inside. */
static void stay_in_loop(struct emitter *e, uint32_t target_depth)
{
    const struct loop *loop = e->loop;
    if (loop == NULL || loop->depth <= target_depth || e->wave_count == loop->waves_before)
        return;
    const struct ir_label *continuing = &loop->inst->construct->regions[1].entry;
    IR_FOR_EACH (phi, continuing->phis)
        ll_add_incoming(e->module, phi->data, ll_undef(e->module, type_of(e, phi->type)), e->block);
    struct ll_block *leaving = ll_block_new(e->module);
    terminate(e, LL_BRANCH,
              VALUES(&leaving->value, &destination_of(continuing)->block->value, opaque_true(e)));
    e->block = leaving;
}

static struct ll_metadata *distinct_node(struct emitter *e, enum ll_attachment kind,
                                         struct ll_metadata *const *operands, uint32_t count)
{
    struct ll_metadata *node = ll_node(e->module, operands, count);
    node->operands[0] = node;
    node->is_distinct = true;
    node->attached_as = kind;
    return node;
}

static void emit_jump(struct emitter *e, const struct ir_inst *jump)
{
    if (e->block == NULL) /* its edges were made from further in */
        return;
    stay_in_loop(e, destination_of(jump->label)->loop_depth);
    struct ll_value *branch = go_to(e, jump->label, (uint32_t)jump->number);
    const struct ir_inst *owner = jump->label->owner;
    if (owner->op == IR_LOOP && owner->flags & IR_HINT_BRANCH &&
        jump->label == &owner->construct->regions[0].entry) {
        struct ll_metadata *hint =
            ll_node(e->module, NODES(ll_string(e->module, "llvm.loop.unroll.disable")));
        branch->attachment = distinct_node(e, LL_ATTACH_LOOP, NODES(NULL, hint));
    }
}

static void attach_hint(struct emitter *e, struct ll_value *branch, const struct ir_inst *inst)
{
    if (!(inst->flags & (IR_HINT_BRANCH | IR_HINT_FLATTEN)))
        return;
    struct ll_value *hint = i32(e, inst->flags & IR_HINT_BRANCH ? HINT_BRANCH : HINT_FLATTEN);
    branch->attachment = distinct_node(
        e, LL_ATTACH_FLOW_HINT,
        NODES(NULL, ll_string(e->module, "dx.controlflow.hints"), ll_wrap(e->module, hint)));
}

/* The jump that is all there is to a region which only its construct enters, or NULL. */
static const struct ir_inst *lone_jump(const struct ir_region *region)
{
    bool is_lone = region->first->op == IR_JUMP && region->entry.phis == NULL &&
                   region->entry.sources.count == 1;
    return is_lone ? region->first : NULL;
}

static void emit_if(struct emitter *e, struct ir_inst *inst)
{
    struct ir_region *arms = inst->construct->regions;
    const struct ir_inst *jumps[2] = {lone_jump(&arms[0]), lone_jump(&arms[1])};
    /* A phi could not tell two edges from one block apart. */
    if (jumps[0] != NULL && jumps[1] != NULL && jumps[0]->label == jumps[1]->label)
        jumps[0] = NULL;
    struct ll_block *targets[2];
    for (int i = 0; i < 2; i++)
        targets[i] = jumps[i] != NULL
                         ? add_edge(e, jumps[i]->label, (uint32_t)jumps[i]->number, e->block)
                         : ll_block_new(e->module);
    attach_hint(e,
                terminate(e, LL_BRANCH,
                          VALUES(&targets[0]->value, &targets[1]->value, dx_operand(e, inst, 0))),
                inst);
    for (int i = 0; i < 2; i++) {
        if (jumps[i] == NULL) {
            e->block = targets[i];
            emit_region(e, &arms[i]);
        }
    }
}

/* A case that only jumps needs no block, unless phis at the other end must tell it from others. */
static const struct ir_inst *skipped_case(const struct ir_region *region)
{
    const struct ir_inst *jump = lone_jump(region);
    return jump != NULL && jump->label->phis == NULL ? jump : NULL;
}

static struct ll_value *case_target(struct emitter *e, const struct ir_region *region)
{
    const struct ir_inst *jump = skipped_case(region);
    return &add_edge(e, jump != NULL ? jump->label : &region->entry, 0, e->block)->value;
}

static void dispatch_by_table(struct emitter *e, const struct ir_inst *inst,
                              struct ll_value *selector)
{
    VEC(struct ll_value *) operands = {0};
    VEC_PUSH(e->arena, &operands, selector);
    VEC_PUSH(e->arena, &operands, NULL);
    for (uint32_t i = 0; i < inst->construct->region_count; i++) {
        const struct ir_region *region = &inst->construct->regions[i];
        if (region->is_default) {
            operands.items[1] = case_target(e, region);
            continue;
        }
        for (uint32_t k = 0; k < region->case_count; k++) {
            VEC_PUSH(e->arena, &operands,
                     ll_number(e->module, selector->type->kind, region->cases[k]));
            VEC_PUSH(e->arena, &operands, case_target(e, region));
        }
    }
    attach_hint(e, terminate(e, LL_SWITCH, operands.items, operands.count), inst);
}

static void dispatch_by_tests(struct emitter *e, const struct ir_inst *inst,
                              struct ll_value *selector)
{
    const struct ir_region *fallback = NULL;
    for (uint32_t i = 0; i < inst->construct->region_count; i++) {
        const struct ir_region *region = &inst->construct->regions[i];
        if (region->is_default) {
            fallback = region;
            continue;
        }
        struct ll_value *matches = NULL;
        for (uint32_t k = 0; k < region->case_count; k++) {
            struct ll_value *label = ll_number(e->module, selector->type->kind, region->cases[k]);
            struct ll_value *is_equal = dx_compare(e, LL_EQ, selector, label);
            /* Not shared: this block does not lie on every way to what follows the switch. */
            matches = k == 0 ? is_equal
                             : dx_instruction(e, LL_BINARY, LL_OR, is_equal->type,
                                              VALUES(matches, is_equal));
        }
        struct ll_block *next = ll_block_new(e->module);
        attach_hint(e,
                    terminate(e, LL_BRANCH, VALUES(case_target(e, region), &next->value, matches)),
                    inst);
        e->block = next;
    }
    terminate(e, LL_BRANCH, VALUES(case_target(e, fallback)));
}

static bool jumps_to(const struct ir_region *region, const struct ir_inst *construct)
{
    IR_FOR_EACH (inst, region->first) {
        if (inst->op == IR_JUMP && inst->label->owner == construct)
            return true;
        for (uint32_t i = 0; ir_has_trait(inst, OP_CONSTRUCT) && i < inst->construct->region_count;
             i++)
            if (jumps_to(&inst->construct->regions[i], construct))
                return true;
    }
    return false;
}

/* Translators that recover structure from the graph fail on a table whose cases continue or leave
 * the loop around it, but not on the same as a chain of tests. */
static void emit_switch(struct emitter *e, struct ir_inst *inst)
{
    struct ir_region *regions = inst->construct->regions;
    uint32_t count = inst->construct->region_count;
    bool steers_loop = false;
    for (uint32_t i = 0; i < count; i++) {
        open_label(e, &regions[i].entry, false);
        steers_loop |= e->loop != NULL && jumps_to(&regions[i], e->loop->inst);
    }
    (steers_loop ? dispatch_by_tests : dispatch_by_table)(e, inst, dx_operand(e, inst, 0));
    for (uint32_t i = 0; i < count; i++) {
        if (skipped_case(&regions[i]) == NULL) {
            enter_label(e, &regions[i].entry);
            emit_region(e, &regions[i]);
        }
    }
}

static void emit_loop(struct emitter *e, struct ir_inst *inst)
{
    struct ir_region *body = &inst->construct->regions[0], *continuing = body + 1;
    struct loop loop = {e->loop, inst, e->loop != NULL ? e->loop->depth + 1 : 1, e->wave_count,
                        false};
    e->loop = &loop;
    open_label(e, &body->entry, true);
    open_label(e, &continuing->entry, inst->live);
    go_to(e, &body->entry, 0);
    enter_label(e, &body->entry);
    emit_region(e, body);
    enter_label(e, &continuing->entry);
    emit_region(e, continuing);
    e->loop = loop.outer;
    if (!loop.is_left)
        diag_error(e->program->diag, inst->loc, "this loop never ends");
}

static void emit_construct(struct emitter *e, struct ir_inst *inst)
{
    open_label(e, &inst->construct->exit, false);
    if (inst->op == IR_IF)
        emit_if(e, inst);
    else if (inst->op == IR_SWITCH)
        emit_switch(e, inst);
    else if (inst->op == IR_LOOP)
        emit_loop(e, inst);
    else
        emit_region(e, inst->construct->regions);
    enter_label(e, &inst->construct->exit);
}

static void emit_return(struct emitter *e, const struct ir_inst *result)
{
    const struct ll_value *last = e->block->last;
    note_leaving(e, 0);
    if (last != NULL && last->kind == LL_CALL && ll_callee(last)->attributes & LL_NO_RETURN) {
        terminate(e, LL_UNREACHABLE, NULL, 0);
        return;
    }
    stay_in_loop(e, 0);
    if (ir_is_absent(result))
        terminate(e, LL_RETURN, NULL, 0);
    else
        terminate(e, LL_RETURN, (struct ll_value *[]){pack_value(e, result)}, 1);
}

static void emit_load(struct emitter *e, struct ir_inst *inst)
{
    struct ir_inst *address = inst->operands[0];
    switch (address->space) {
    case SPACE_RESOURCE:
        inst->data = bound_handle(e, inst);
        break;
    case SPACE_NODE:
        inst->data = node_handle(e, address->global);
        break;
    case SPACE_CONSTANT:
        inst->data = load_constant(e, address);
        break;
    case SPACE_BUFFER:
    case SPACE_WRITABLE_BUFFER:
        load_buffer(e, inst);
        break;
    case SPACE_INPUT:
    case SPACE_OUTPUT:
    case SPACE_OUTPUT_PATCH:
        inst->data = load_input(e, inst);
        break;
    default:
        if (!emit_component_run(e, inst))
            inst->data = load_variable(e, address);
    }
}

static void emit_store(struct emitter *e, struct ir_inst *inst)
{
    struct ir_inst *address = inst->operands[0];
    if (address->space == SPACE_WRITABLE_BUFFER)
        store_buffer(e, inst);
    else if (address->space == SPACE_OUTPUT)
        store_output(e, inst);
    else if (!emit_component_run(e, inst))
        store_variable(e, address, value_of(e, inst->operands[1]));
}

static struct ll_value *emit_atomic(struct emitter *e, const struct ir_inst *inst)
{
    enum ir_space space = inst->operands[0]->space;
    if (ir_bits(inst->operands[1]->type) == 64 && e->program->options.model < 6)
        emit_error(e, "a 64-bit atomic operation needs shader model 6.6");
    if (ir_scalar_info[inst->type->scalar].min_precision || ir_bits(inst->type) < 32)
        emit_error(e, "an atomic operation needs a 32-bit or 64-bit type");
    else if (space == SPACE_SHARED || space == SPACE_RECORD)
        return shared_atomic(e, inst);
    else if (space == SPACE_WRITABLE_BUFFER || space == SPACE_TEXEL)
        return resource_atomic(e, inst);
    else
        emit_error(e, "an atomic operation needs groupshared memory or a writable resource");
    return dx_operand(e, inst, 1);
}

static void emit_instruction(struct emitter *e, struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_IF:
    case IR_SWITCH:
    case IR_LOOP:
    case IR_BLOCK:
        emit_construct(e, inst);
        break;
    case IR_JUMP:
        emit_jump(e, inst);
        break;
    case IR_RETURN:
        emit_return(e, inst->operands[0]);
        break;
    case IR_CALL:
        emit_import_call(e, inst);
        break;
    case IR_CONSTRUCT:
        if (e->has_vectors && inst->type->kind == IR_TYPE_VECTOR)
            inst->data = gather_parts(e, inst); /* dead, if only its parts are used */
        break;
    case IR_ACCESS: /* these are taken apart where they are used */
    case IR_ELEMENT:
    case IR_CONTENTS:
    case IR_TEXEL:
        break;
    case IR_EXTRACT:
        if (inst->type->kind == IR_TYPE_SCALAR)
            inst->data = part_of(e, inst->operands[0], (uint32_t)inst->immediate);
        break;
    case IR_LOAD:
        emit_load(e, inst);
        break;
    case IR_STORE:
        emit_store(e, inst);
        break;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE:
        inst->data = emit_atomic(e, inst);
        break;
    case IR_HEAP_HANDLE:
        inst->data = heap_handle(e, inst);
        break;
    case IR_COUNTER:
        inst->data = update_counter(e, inst);
        break;
    default:
        if (!emit_math(e, inst) && !emit_texture(e, inst) && !emit_wave(e, inst) &&
            !emit_stage_operation(e, inst) && !emit_ray_operation(e, inst) &&
            !emit_node_operation(e, inst) && !emit_mesh_operation(e, inst))
            context_fatal(e->program->source->context, inst->loc, "DXIL has no operation '%s'",
                          ir_op_info[inst->op].spelling);
    }
}

bool depends_on_lanes(const struct ir_inst *inst)
{
    return ir_has_trait(inst, OP_WAVE) && !ir_has_trait(inst, OP_EFFECT) &&
           inst->op != IR_IS_HELPER_LANE;
}

void emit_region(struct emitter *e, struct ir_region *region)
{
    uint32_t outer = e->scope;
    e->scope = e->scope_is_open.count;
    VEC_PUSH(e->arena, &e->scope_is_open, true);
    IR_FOR_EACH (inst, region->first) {
        if (inst->loc != NO_LOC)
            e->loc = inst->loc;
        e->is_precise = inst->flags & IR_PRECISE || e->program->source->settings.all_precise;
        e->wave_count += depends_on_lanes(inst);
        if (ir_has_trait(inst, OP_CONSTRUCT | OP_TERMINATOR))
            finish_indices(e);
        emit_instruction(e, inst);
    }
    e->scope_is_open.items[e->scope] = false;
    e->scope = outer;
}
