/* flow.c: functions, and the IR's constructs as blocks with merge instructions. */
#include "targets/spirv/emitter.h"

/* What a label of the IR has in its `data`. */
struct junction {
    spirv_id label;
    uint32_t phi_count, edge_count;
    word_list edges; /* for each: the block that it comes from, then a value for each phi */
};

struct loop_header {
    spirv_id merge, continuing;
    SpvLoopControlMask control;
};

static void emit_region(struct emitter *e, const struct ir_region *region,
                        const struct ir_label *inline_exit);

void spirv_start_block(struct emitter *e, spirv_id label)
{
    STATEMENT(e, SpvOpLabel, label);
    e->block = label;
}

/* A loop's header takes in the start of the body, as far as the first branch. */
static void put_terminator(struct emitter *e, const uint32_t *words, uint32_t count)
{
    if (e->header != NULL)
        STATEMENT(e, SpvOpLoopMerge, e->header->merge, e->header->continuing, e->header->control);
    writer_put(&e->writer, SECTION_CODE, words, count);
    e->header = NULL;
    e->block = 0;
}

#define TERMINATE(e, ...) put_terminator(e, WORDS(__VA_ARGS__))

/* Comes before any terminator that cannot end a loop's header. */
static void leave_header(struct emitter *e)
{
    if (e->header == NULL)
        return;
    spirv_id body = writer_new_id(&e->writer);
    TERMINATE(e, SpvOpBranch, body);
    spirv_start_block(e, body);
}

static struct junction *new_junction(struct emitter *e, struct ir_label *label)
{
    struct junction *junction = ARENA_NEW(e->arena, struct junction);
    junction->label = writer_new_id(&e->writer);
    IR_FOR_EACH (phi, label->phis)
        junction->phi_count++;
    for (uint32_t i = 0; i < label->sources.count; i++)
        if (label->sources.items[i]->op == IR_JUMP)
            label->sources.items[i]->number = i;
    label->data = junction;
    return junction;
}

/* Notes that the current block goes to the label, as its source `source`. Returns the target. */
static spirv_id add_edge(struct emitter *e, const struct ir_label *label, uint32_t source)
{
    struct junction *junction = label->data;
    junction->edge_count++;
    if (junction->phi_count > 0)
        VEC_PUSH(e->arena, &junction->edges, e->block);
    IR_FOR_EACH (phi, label->phis)
        VEC_PUSH(e->arena, &junction->edges, spirv_operand(e, phi, source));
    return junction->label;
}

static spirv_id add_jump(struct emitter *e, const struct ir_inst *jump)
{
    return add_edge(e, jump->label, (uint32_t)jump->number);
}

static spirv_id merge_values(struct emitter *e, const struct junction *junction,
                             const struct ir_inst *phi, uint32_t column)
{
    if (junction->edge_count == 0)
        return writer_constant(&e->writer, WORDS(SpvOpConstantNull, spirv_type(e, phi->type)));
    if (junction->edge_count == 1)
        return junction->edges.items[column];
    uint32_t count = 2 + 2 * junction->edge_count;
    uint32_t *words = ARENA_ARRAY(e->arena, uint32_t, count);
    words[0] = SpvOpPhi;
    words[1] = spirv_type(e, phi->type);
    const uint32_t *edge = junction->edges.items;
    for (uint32_t i = 2; i < count; i += 2, edge += 1 + junction->phi_count) {
        words[i] = edge[column];
        words[i + 1] = edge[0];
    }
    return writer_define(&e->writer, SECTION_CODE, words, count);
}

/* Starts the block of a label whose edges are all known. */
static void arrive(struct emitter *e, const struct ir_label *label)
{
    const struct junction *junction = label->data;
    spirv_start_block(e, junction->label);
    uint32_t column = 1;
    IR_FOR_EACH (phi, label->phis)
        e->values[phi->id].id = merge_values(e, junction, phi, column++);
    if (label->sources.count == 0)
        TERMINATE(e, SpvOpUnreachable);
}

/* For a label that has one source and no block. */
static void copy_phis(struct emitter *e, const struct ir_label *label)
{
    IR_FOR_EACH (phi, label->phis)
        e->values[phi->id].id = spirv_operand(e, phi, 0);
}

static void emit_scoped_region(struct emitter *e, const struct ir_region *region)
{
    uint32_t outer = writer_open_scope(&e->writer);
    emit_region(e, region, NULL);
    writer_close_scope(&e->writer, outer);
}

static SpvSelectionControlMask selection_control(const struct ir_inst *inst)
{
    if (inst->flags & IR_HINT_BRANCH)
        return SpvSelectionControlDontFlattenMask;
    return inst->flags & IR_HINT_FLATTEN ? SpvSelectionControlFlattenMask
                                         : SpvSelectionControlMaskNone;
}

/* The jump that is all of a region, or NULL. */
static const struct ir_inst *lone_jump(const struct ir_region *region)
{
    const struct ir_inst *first = region->first;
    return first != NULL && first->op == IR_JUMP && region->entry.phis == NULL ? first : NULL;
}

static bool is_loop_jump(const struct ir_inst *jump)
{
    return jump != NULL && jump->label->owner->op == IR_LOOP;
}

/* `if (c) break;` needs no merge block: the other arm goes on as straight-line code. */
static void emit_conditional_jump(struct emitter *e, const struct ir_inst *inst, uint32_t leaving)
{
    const struct ir_construct *construct = inst->construct;
    spirv_id condition = spirv_operand(e, inst, 0);
    spirv_id targets[2];
    targets[leaving] = add_jump(e, construct->regions[leaving].first);
    targets[!leaving] = writer_new_id(&e->writer);
    TERMINATE(e, SpvOpBranchConditional, condition, targets[0], targets[1]);
    spirv_start_block(e, targets[!leaving]);
    copy_phis(e, &construct->regions[!leaving].entry);
    emit_region(e, &construct->regions[!leaving], &construct->exit);
}

static void emit_if(struct emitter *e, const struct ir_inst *inst)
{
    struct ir_construct *construct = inst->construct;
    const struct ir_inst *jumps[2] = {lone_jump(&construct->regions[0]),
                                      lone_jump(&construct->regions[1])};
    if (is_loop_jump(jumps[0]) || is_loop_jump(jumps[1])) {
        emit_conditional_jump(e, inst, !is_loop_jump(jumps[0]));
        return;
    }
    leave_header(e);
    spirv_id condition = spirv_operand(e, inst, 0);
    spirv_id merge = new_junction(e, &construct->exit)->label;
    /* An empty arm needs no block, but a phi can have only one edge from here. */
    bool is_empty[2];
    is_empty[1] = jumps[1] != NULL && jumps[1]->label == &construct->exit;
    is_empty[0] = jumps[0] != NULL && jumps[0]->label == &construct->exit && !is_empty[1];
    spirv_id targets[2];
    for (unsigned i = 0; i < 2; i++)
        targets[i] = is_empty[i] ? add_jump(e, jumps[i]) : writer_new_id(&e->writer);
    STATEMENT(e, SpvOpSelectionMerge, merge, selection_control(inst));
    TERMINATE(e, SpvOpBranchConditional, condition, targets[0], targets[1]);
    for (unsigned i = 0; i < 2; i++) {
        if (is_empty[i])
            continue;
        spirv_start_block(e, targets[i]);
        copy_phis(e, &construct->regions[i].entry);
        emit_scoped_region(e, &construct->regions[i]);
    }
    arrive(e, &construct->exit);
}

static bool is_empty_case(const struct ir_construct *construct, const struct ir_region *region)
{
    const struct ir_inst *jump = lone_jump(region);
    return jump != NULL && jump->label == &construct->exit && construct->exit.phis == NULL &&
           region->entry.sources.count == 1;
}

/* A block is a switch with only a default. */
static void emit_switch(struct emitter *e, const struct ir_inst *inst)
{
    struct ir_construct *construct = inst->construct;
    leave_header(e);
    spirv_id merge = new_junction(e, &construct->exit)->label;
    spirv_id selector = inst->op == IR_BLOCK ? spirv_u32(e, 0) : spirv_operand(e, inst, 0);
    enum ir_scalar scalar = inst->op == IR_BLOCK ? IR_U32 : inst->operands[0]->type->scalar;
    word_list words = {0};
    words_append(e->arena, &words, WORDS(SpvOpSwitch, selector, merge));
    for (uint32_t i = 0; i < construct->region_count; i++) {
        struct ir_region *region = &construct->regions[i];
        spirv_id target = merge;
        if (!is_empty_case(construct, region)) {
            new_junction(e, &region->entry);
            target = add_edge(e, &region->entry, 0);
        }
        if (region->is_default || inst->op == IR_BLOCK)
            words.items[2] = target;
        for (uint32_t j = 0; j < region->case_count; j++) {
            uint64_t bits = region->cases[j];
            VEC_PUSH(e->arena, &words, scalar == IR_I16 ? (uint32_t)(int16_t)bits : (uint32_t)bits);
            if (ir_scalar_info[scalar].bits == 64)
                VEC_PUSH(e->arena, &words, (uint32_t)(bits >> 32));
            VEC_PUSH(e->arena, &words, target);
        }
    }
    STATEMENT(e, SpvOpSelectionMerge, merge, selection_control(inst));
    put_terminator(e, words.items, words.count);
    for (uint32_t i = 0; i < construct->region_count; i++) {
        const struct ir_region *region = &construct->regions[i];
        if (is_empty_case(construct, region))
            continue;
        arrive(e, &region->entry);
        emit_scoped_region(e, region);
    }
    arrive(e, &construct->exit);
}

static void emit_loop(struct emitter *e, const struct ir_inst *inst)
{
    enum {
        PHI_WORDS = 7,
        BACK_EDGE_WORD = 5
    };
    struct ir_construct *construct = inst->construct;
    struct ir_region *body = &construct->regions[0];
    struct ir_region *continuing = &construct->regions[1];
    assert(body->entry.sources.count == 2);
    const struct junction *start = new_junction(e, &body->entry);
    struct loop_header header = {.control = SpvLoopControlMaskNone};
    header.continuing = new_junction(e, &continuing->entry)->label;
    header.merge = new_junction(e, &construct->exit)->label;
    if (inst->flags & (IR_HINT_BRANCH | IR_HINT_FLATTEN))
        header.control =
            inst->flags & IR_HINT_BRANCH ? SpvLoopControlDontUnrollMask : SpvLoopControlUnrollMask;

    TERMINATE(e, SpvOpBranch, add_edge(e, &body->entry, 0));
    spirv_start_block(e, start->label);
    word_list *code = &e->writer.sections[SECTION_CODE];
    uint32_t first_phi = code->count;
    uint32_t column = 1;
    IR_FOR_EACH (phi, body->entry.phis)
        e->values[phi->id].id = OP(e, SpvOpPhi, spirv_type(e, phi->type),
                                   start->edges.items[column++], start->edges.items[0], 0, 0);
    e->header = &header;
    emit_scoped_region(e, body);
    e->header = NULL;

    arrive(e, &continuing->entry);
    e->continuing_regions++;
    emit_scoped_region(e, continuing);
    e->continuing_regions--;
    for (uint32_t i = 0; i < start->phi_count; i++) {
        const uint32_t *back_edge = start->edges.items + 1 + start->phi_count;
        code->items[first_phi + i * PHI_WORDS + BACK_EDGE_WORD] = back_edge[1 + i];
        code->items[first_phi + i * PHI_WORDS + BACK_EDGE_WORD + 1] = back_edge[0];
    }
    arrive(e, &construct->exit);
}

spirv_id spirv_begin_if(struct emitter *e, spirv_id condition)
{
    leave_header(e);
    spirv_id then = writer_new_id(&e->writer);
    spirv_id merge = writer_new_id(&e->writer);
    STATEMENT(e, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    TERMINATE(e, SpvOpBranchConditional, condition, then, merge);
    spirv_start_block(e, then);
    return merge;
}

void spirv_end_invocation(struct emitter *e, const struct ir_inst *inst, const uint32_t *words,
                          uint32_t count)
{
    /* The constructs around it still need the edges that follow. */
    spirv_id merge =
        inst->next->op == IR_RETURN ? 0 : spirv_begin_if(e, spirv_splat_bits(e, IR_BOOL, 1, true));
    leave_header(e);
    put_terminator(e, words, count);
    if (merge != 0)
        spirv_start_block(e, merge);
}

static void emit_discard(struct emitter *e, const struct ir_inst *inst,
                         const struct ir_label *inline_exit)
{
    if (e->stage != STAGE_PIXEL)
        spirv_error(e, "only a pixel shader can discard");
    const struct ir_inst *condition = inst->operands[0];
    bool always = condition->op == IR_CONSTANT && condition->bits != 0;
    /* No path may end within a continuing region. */
    bool demotes = spirv_at_least(e, 6) || e->continuing_regions > 0 ||
                   e->options.allows[EXTENSION_EXT_demote_to_helper_invocation];
    const struct ir_inst *next = inst->next;
    bool ends_arm = next->op == IR_JUMP && next->label->owner->op == IR_IF &&
                    next->label != inline_exit && next->label->sources.count == 2;

    spirv_id merge = 0;
    if (!always || !(demotes || ends_arm))
        merge = spirv_begin_if(e, spirv_value(e, condition));
    if (demotes) {
        spirv_need_demotion(e);
        STATEMENT(e, SpvOpDemoteToHelperInvocation);
        if (merge != 0)
            TERMINATE(e, SpvOpBranch, merge);
    } else {
        TERMINATE(e, SpvOpKill);
    }
    if (merge != 0)
        spirv_start_block(e, merge);
}

static void emit_return(struct emitter *e, const struct ir_inst *inst)
{
    leave_header(e);
    if (e->is_interlocked)
        STATEMENT(e, SpvOpEndInvocationInterlockEXT);
    if (e->function->result->kind == IR_TYPE_VOID)
        TERMINATE(e, SpvOpReturn);
    else
        TERMINATE(e, SpvOpReturnValue, spirv_operand(e, inst, 0));
}

/* A jump to `inline_exit` stays in its block. */
static void emit_region(struct emitter *e, const struct ir_region *region,
                        const struct ir_label *inline_exit)
{
    for (const struct ir_inst *inst = region->first; inst != NULL && e->block != 0;
         inst = inst->next) {
        if (inst->loc != NO_LOC)
            e->loc = inst->loc;
        if (e->debug != NULL && !spirv_is_deferred(inst))
            spirv_debug_place(e);
        switch (inst->op) {
        case IR_IF:
            emit_if(e, inst);
            break;
        case IR_SWITCH:
        case IR_BLOCK:
            emit_switch(e, inst);
            break;
        case IR_LOOP:
            emit_loop(e, inst);
            break;
        case IR_JUMP:
            if (inst->label == inline_exit)
                copy_phis(e, inline_exit);
            else
                TERMINATE(e, SpvOpBranch, add_jump(e, inst));
            break;
        case IR_RETURN:
            emit_return(e, inst);
            break;
        case IR_DISCARD:
            emit_discard(e, inst, inline_exit);
            break;
        default:
            spirv_emit_instruction(e, inst);
        }
    }
}

const struct ir_inst *spirv_find_inst(const struct ir_region *region, inst_test *test,
                                      const void *wanted)
{
    IR_FOR_EACH (inst, region->first) {
        if (test(inst, wanted))
            return inst;
        for (uint32_t i = 0; ir_has_trait(inst, OP_CONSTRUCT) && i < inst->construct->region_count;
             i++) {
            const struct ir_inst *found =
                spirv_find_inst(&inst->construct->regions[i], test, wanted);
            if (found != NULL)
                return found;
        }
    }
    return NULL;
}

static spirv_id local_pointer_type(struct emitter *e, const struct ir_inst *local)
{
    return TYPE(e, SpvOpTypePointer, SpvStorageClassFunction, spirv_type(e, local->type));
}

spirv_id spirv_function_id(struct emitter *e, const struct ir_function *function)
{
    spirv_id id = (spirv_id)map_get_number(&e->function_ids, pointer_key(function));
    if (id == 0) {
        id = writer_new_id(&e->writer);
        map_put_number(e->arena, &e->function_ids, pointer_key(function), id);
    }
    return id;
}

/* Every parameter is a pointer, as in DXC's exported functions. */
void spirv_emit_function(struct emitter *e, const struct ir_function *function)
{
    e->function = function;
    e->loc = function->loc;
    spirv_id id = spirv_function_id(e, function);
    spirv_name(e, id, function->name);
    word_list signature = {0};
    words_append(e->arena, &signature, WORDS(SpvOpTypeFunction, spirv_type(e, function->result)));
    VEC_FOR_EACH (parameter, &function->parameters)
        VEC_PUSH(e->arena, &signature, local_pointer_type(e, *parameter));
    STATEMENT(e, SpvOpFunction, signature.items[1], id, SpvFunctionControlMaskNone,
              writer_type(&e->writer, signature.items, signature.count));
    VEC_FOR_EACH (parameter, &function->parameters)
        e->values[(*parameter)->id].id =
            OP(e, SpvOpFunctionParameter, local_pointer_type(e, *parameter));

    spirv_start_block(e, writer_new_id(&e->writer));
    VEC_FOR_EACH (variable, &function->variables)
        e->values[(*variable)->id].id =
            OP(e, SpvOpVariable, local_pointer_type(e, *variable), SpvStorageClassFunction);
    spirv_debug_function(e);
    VEC_FOR_EACH (parameter, &function->parameters) {
        struct value *value = &e->values[(*parameter)->id];
        if ((*parameter)->space == SPACE_NONE)
            value->id = OP(e, SpvOpLoad, spirv_type(e, (*parameter)->type), value->id);
    }
    if (e->is_interlocked)
        STATEMENT(e, SpvOpBeginInvocationInterlockEXT);
    emit_scoped_region(e, function->body);
    STATEMENT(e, SpvOpFunctionEnd);
}
