/* interpret.c: values, control flow and the dispatch. */
#include "compiler/ir/interpret/machine.h"

enum {
    MAX_STEPS = 1 << 26,
    MAX_CELLS = 1 << 20, /* of one value */
    ADDRESS_CELLS = (sizeof(struct address) + sizeof(cell) - 1) / sizeof(cell),
};

/* Conspicuous, where zero might pass for a right answer. */
#define UNDEFINED_BITS 0x5ca1ab1e5ca1ab1eU

struct storage {
    cell *cells;
    uint32_t stride; /* from one thread's to the next; zero for a constant */
};

static _Noreturn void stop(struct machine *m, const char *problem, bool is_unsupported)
{
    m->outcome = (struct interpretation){problem, is_unsupported};
    longjmp(m->on_stop, 1);
}

void machine_unsupported(struct machine *m, const char *what)
{
    stop(m, arena_printf(m->module->arena, "the interpreter does not support %s", what), true);
}

uint32_t first_cell(const struct machine *m, const struct ir_type *type, uint32_t part)
{
    if (type->kind != IR_TYPE_STRUCT)
        return part * cell_count(m, type->element);
    uint32_t first = 0;
    for (uint32_t i = 0; i < part; i++)
        first += cell_count(m, type->fields[i].type);
    return first;
}

/* `constant` is NULL for an undefined value. Returns the cell after the last. */
static cell *fill(cell *cells, const struct ir_type *type, const struct ir_inst *constant)
{
    if (constant != NULL && !ir_is_constant(constant))
        constant = NULL;
    if (type->kind == IR_TYPE_SCALAR)
        *cells++ = constant != NULL ? constant->bits : UNDEFINED_BITS >> (64 - ir_bits(type));
    else if (type->kind == IR_TYPE_RESOURCE)
        *cells++ = NO_NAME;
    for (uint32_t i = 0; ir_is_composite(type) && i < type->length; i++)
        cells = fill(cells, ir_part_type(type, i), constant != NULL ? constant->operands[i] : NULL);
    return cells;
}

static cell *new_cells(struct machine *m, const struct ir_type *type, uint32_t copies)
{
    if (m->cell_counts[type->id] > MAX_CELLS)
        machine_unsupported(m, "so large a value");
    return ARENA_ARRAY(m->arena, cell, (size_t)cell_count(m, type) * copies);
}

static void fill_input(struct machine *m, const struct ir_global *input, uint32_t thread,
                       cell *cells)
{
    const char *semantic = input->stage.semantic != NULL ? input->stage.semantic : "";
    for (uint32_t axis = 0, rest = thread; axis < MIN(cell_count(m, input->type), 3); axis++) {
        uint32_t within = rest % m->group_size[axis];
        rest /= m->group_size[axis];
        if (text_equal_ignoring_case(semantic, "SV_GroupIndex"))
            cells[axis] = thread;
        else if (text_equal_ignoring_case(semantic, "SV_GroupID"))
            cells[axis] = m->group[axis];
        else if (text_equal_ignoring_case(semantic, "SV_GroupThreadID"))
            cells[axis] = within;
        else if (text_equal_ignoring_case(semantic, "SV_DispatchThreadID"))
            cells[axis] = m->group[axis] * m->group_size[axis] + within;
        else
            machine_unsupported(m, "inputs other than the thread's position");
    }
    if (!ir_is_numeric(input->type) || !ir_is_integer(input->type))
        machine_unsupported(m, "positions that are not integers");
}

static struct address new_memory(struct machine *m, const struct ir_inst *root, uint32_t thread)
{
    if (root->space == SPACE_RESOURCE)
        return (struct address){.layout = LAYOUT_NAMED,
                                .name = name_of(&m->module->context->names, root->global->name)};
    cell *cells = new_cells(m, root->type, 1);
    fill(cells, root->type, root->op == IR_GLOBAL ? root->global->initializer : NULL);
    if (root->space == SPACE_INPUT)
        fill_input(m, root->global, thread, cells);
    return (struct address){.memory = {(uint8_t *)cells, cell_count(m, root->type) * sizeof(cell)}};
}

static struct storage new_storage(struct machine *m, const struct ir_inst *value)
{
    if (value->op < IR_GLOBAL) {
        cell *cells = new_cells(m, value->type, 1);
        fill(cells, value->type, value);
        return (struct storage){cells, 0};
    }
    if (value->space == SPACE_NONE)
        return (struct storage){new_cells(m, value->type, m->thread_count),
                                cell_count(m, value->type)};

    cell *cells = ARENA_ARRAY(m->arena, cell, ADDRESS_CELLS * m->thread_count);
    if (value->op != IR_GLOBAL && value->op != IR_VARIABLE)
        return (struct storage){cells, ADDRESS_CELLS};
    bool is_common = value->space == SPACE_SHARED || value->space == SPACE_TABLE;
    for (uint32_t thread = 0; thread < (is_common ? 1 : m->thread_count); thread++) {
        struct address address = new_memory(m, value, thread);
        memcpy(cells + thread * ADDRESS_CELLS, &address, sizeof address);
    }
    return (struct storage){cells, is_common ? 0 : ADDRESS_CELLS};
}

cell *cells_of(struct machine *m, const struct ir_inst *value, uint32_t thread)
{
    struct storage *storage = &m->storages[value->id];
    if (storage->cells == NULL)
        *storage = new_storage(m, value);
    return storage->cells + (size_t)thread * storage->stride;
}

static size_t size_of(const struct machine *m, const struct ir_inst *value)
{
    return (value->space != SPACE_NONE ? ADDRESS_CELLS : cell_count(m, value->type)) * sizeof(cell);
}

static void copy(struct machine *m, const struct ir_inst *to, const struct ir_inst *from,
                 uint32_t thread)
{
    memcpy(cells_of(m, to, thread), cells_of(m, from, thread), size_of(m, to));
}

#define FOR_EACH_THREAD(thread, m, threads)                         \
    for (uint32_t thread = 0; thread < (m)->thread_count; thread++) \
        if (has_thread(threads, thread))

/* The threads that wait at a label, and room for the values that its phis are about to take. */
struct arrival {
    struct threads threads;
    uint32_t count;
    uint8_t *values;
};

static struct arrival *arrival_at(struct machine *m, const struct ir_label *label)
{
    struct arrival *arrival = map_get(&m->arrivals, pointer_key(label));
    if (arrival != NULL)
        return arrival;
    size_t size = 0;
    IR_FOR_EACH (phi, label->phis)
        size += size_of(m, phi);
    arrival = ARENA_NEW(m->arena, struct arrival);
    arrival->values = arena_alloc(m->arena, size);
    map_put(m->arena, &m->arrivals, pointer_key(label), arrival);
    return arrival;
}

/* Phis take their values all at once, since one may read another. */
static void arrive(struct machine *m, const struct ir_label *label, const struct ir_inst *source,
                   uint32_t thread)
{
    struct arrival *arrival = arrival_at(m, label);
    uint32_t index = ir_source_index(label, source);
    uint8_t *at = arrival->values;
    IR_FOR_EACH (phi, label->phis) {
        memcpy(at, operand_cells(m, phi, index, thread), size_of(m, phi));
        at += size_of(m, phi);
    }
    at = arrival->values;
    IR_FOR_EACH (phi, label->phis) {
        memcpy(cells_of(m, phi, thread), at, size_of(m, phi));
        at += size_of(m, phi);
    }
    arrival->threads.words[thread / 64] |= (uint64_t)1 << thread % 64;
    arrival->count++;
}

/* False if no thread was waiting. */
static bool depart(struct machine *m, const struct ir_label *label, struct threads *threads)
{
    struct arrival *arrival = arrival_at(m, label);
    bool any = arrival->count > 0;
    *threads = arrival->threads;
    *arrival = (struct arrival){.values = arrival->values};
    return any;
}

static const struct ir_region *chosen_region(struct machine *m, const struct ir_inst *inst,
                                             uint32_t thread)
{
    const struct ir_region *regions = inst->construct->regions, *chosen = regions;
    if (inst->count == 0)
        return regions;
    cell selector = *operand_cells(m, inst, 0, thread);
    if (inst->op == IR_IF)
        return &regions[selector == 0];
    for (uint32_t i = 0; i < inst->construct->region_count; i++) {
        for (uint32_t n = 0; n < regions[i].case_count; n++)
            if (regions[i].cases[n] == selector)
                return &regions[i];
        if (regions[i].is_default)
            chosen = &regions[i];
    }
    return chosen;
}

static void run_region(struct machine *m, const struct ir_region *region, struct threads active,
                       const struct ir_inst *call);

/* Leaves in `active` the threads that come out of its exit. */
static bool run_construct(struct machine *m, const struct ir_inst *inst, struct threads *active,
                          const struct ir_inst *call)
{
    const struct ir_construct *construct = inst->construct;
    FOR_EACH_THREAD (thread, m, active)
        arrive(m, &chosen_region(m, inst, thread)->entry, inst, thread);
    do {
        for (uint32_t i = 0; i < construct->region_count; i++)
            if (depart(m, &construct->regions[i].entry, active))
                run_region(m, &construct->regions[i], *active, call);
    } while (arrival_at(m, &construct->regions[0].entry)->count > 0);
    return depart(m, &construct->exit, active);
}

static void run_call(struct machine *m, const struct ir_inst *call, const struct threads *active)
{
    if (call->callee->body == NULL)
        machine_unsupported(m, "functions without a body");
    for (uint32_t i = 0; i < call->count; i++)
        FOR_EACH_THREAD (thread, m, active)
            copy(m, call->callee->parameters.items[i], call->operands[i], thread);
    run_region(m, call->callee->body, *active, call);
}

static void run_for_thread(struct machine *m, const struct ir_inst *inst, uint32_t thread,
                           const struct threads *active, const struct ir_inst *call)
{
    if (m->steps_left-- == 0)
        stop(m, "the shader does not end", false);
    if (inst->op == IR_JUMP) {
        arrive(m, inst->label, inst, thread);
    } else if (inst->op == IR_RETURN) {
        if (!ir_is_absent(inst->operands[0]))
            copy(m, call, inst->operands[0], thread);
    } else if (inst->op == IR_SELECT && inst->operands[0]->type->kind == IR_TYPE_SCALAR) {
        copy(m, inst, inst->operands[*operand_cells(m, inst, 0, thread) != 0 ? 1 : 2], thread);
    } else if (!interpret_arithmetic(m, inst, thread) && !interpret_memory(m, inst, thread) &&
               !interpret_wave(m, inst, thread, active)) {
        machine_unsupported(m, arena_printf(m->arena, "'%s'", ir_op_info[inst->op].spelling));
    }
}

static void run_region(struct machine *m, const struct ir_region *region, struct threads active,
                       const struct ir_inst *call)
{
    IR_FOR_EACH (inst, region->first) {
        if (ir_has_trait(inst, OP_CONSTRUCT)) {
            if (!run_construct(m, inst, &active, call))
                return;
        } else if (inst->op == IR_CALL) {
            run_call(m, inst, &active);
        } else {
            FOR_EACH_THREAD (thread, m, &active)
                run_for_thread(m, inst, thread, &active, call);
        }
    }
}

static void count_cells(struct machine *m)
{
    const struct ir_types *types = &m->module->types;
    m->cell_counts = ARENA_ARRAY(m->module->arena, uint64_t, types->all.count);
    for (uint32_t id = 0; id < types->all.count; id++) {
        const struct ir_type *type = types->all.items[id];
        uint64_t count = type->kind == IR_TYPE_SCALAR || type->kind == IR_TYPE_RESOURCE;
        if (type->kind == IR_TYPE_STRUCT)
            for (uint32_t i = 0; i < type->length; i++)
                count += m->cell_counts[type->fields[i].type->id];
        else if (ir_is_composite(type))
            count = type->length * m->cell_counts[type->element->id];
        m->cell_counts[id] = MIN(count, MAX_CELLS + 1);
    }
}

static void run_group(struct machine *m)
{
    arena_reset(m->arena);
    m->storages = ARENA_ARRAY(m->arena, struct storage, m->module->inst_count);
    m->arrivals = (struct map){0};
    struct threads all = {0};
    for (uint32_t thread = 0; thread < m->thread_count; thread++)
        all.words[thread / 64] |= (uint64_t)1 << thread % 64;
    run_region(m, m->module->entries.items[0].function->body, all, NULL);
}

static void run_dispatch(struct machine *m)
{
    const struct ir_function *entry =
        m->module->entries.count == 1 ? m->module->entries.items[0].function : NULL;
    const struct attribute *size =
        entry != NULL ? attribute_find(entry->attributes, ATTRIBUTE_NUM_THREADS) : NULL;
    if (size == NULL || m->module->entries.items[0].stage != STAGE_COMPUTE)
        machine_unsupported(m, "stages other than compute");
    m->thread_count = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int64_t length = size->arguments[axis].integer;
        if (length < 1 || length > MAX_THREADS / m->thread_count)
            machine_unsupported(m, "that size of group");
        m->group_size[axis] = (uint32_t)length;
        m->thread_count *= (uint32_t)length;
    }
    count_cells(m);

    const uint32_t *groups = m->dispatch->groups;
    for (m->group[2] = 0; m->group[2] < groups[2]; m->group[2]++)
        for (m->group[1] = 0; m->group[1] < groups[1]; m->group[1]++)
            for (m->group[0] = 0; m->group[0] < groups[0]; m->group[0]++)
                run_group(m);
}

struct interpretation ir_interpret(const struct ir_module *module, const struct dispatch *dispatch)
{
    struct machine *m = ARENA_NEW(module->arena, struct machine);
    m->module = module;
    m->dispatch = dispatch;
    m->arena = context_new_arena(module->context);
    m->steps_left = MAX_STEPS;
    if (setjmp(m->on_stop) == 0)
        run_dispatch(m);
    return m->outcome;
}
