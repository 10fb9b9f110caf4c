/* dependence.c: which inputs each output depends on, through values, memory and branches. Drivers
 * use it to share work between views, so it may say too much but never too little. */
#include "targets/dxil/shader.h"

/* Sources are the components of the inputs, those of the patch constants or of a hull shader's
 * control points, and the view. A set is never changed, and NULL is the empty one. */
enum {
    SOURCE_INPUTS = 0,
    SOURCE_OTHERS = MAX_COMPONENTS,
    SOURCE_VIEW = 2 * MAX_COMPONENTS,
    SOURCE_WORDS = SOURCE_VIEW / 64 + 1,
    MAX_EXACT_ROUNDS = 16,
};

struct sources_set {
    uint64_t words[SOURCE_WORDS];
};

typedef const struct sources_set *source_set;

struct analysis {
    struct shader *shader;
    /* By instruction: of a value; of what a variable holds; of whether a jump is taken. */
    source_set *sets;
    source_set outputs[IR_MAX_STREAMS + 1][MAX_COMPONENTS]; /* the patch constants last */
    bool must_repeat;
    source_set assumed; /* of all that is carried round a loop, once patience has run out */
};

/* The jumps that leave some code: what decides them, and how far out the furthest goes. */
struct escapes {
    source_set control;
    uint32_t depth;
};

static bool includes(source_set whole, source_set part)
{
    for (uint32_t i = 0; i < SOURCE_WORDS; i++)
        if (part->words[i] & ~whole->words[i])
            return false;
    return true;
}

static source_set unite(struct analysis *a, source_set left, source_set right)
{
    if (right == NULL || left == right || (left != NULL && includes(left, right)))
        return left;
    if (left == NULL || includes(right, left))
        return right;
    struct sources_set *both = arena_copy(a->shader->arena, left, sizeof *left);
    for (uint32_t i = 0; i < SOURCE_WORDS; i++)
        both->words[i] |= right->words[i];
    return both;
}

/* For a set that earlier code may have read. */
static void feed_back(struct analysis *a, source_set *set, source_set more)
{
    source_set grown = unite(a, unite(a, *set, more), a->assumed);
    a->must_repeat |= grown != *set;
    *set = grown;
}

static void add_bit(struct sources_set *set, uint32_t bit)
{
    set->words[bit / 64] |= UINT64_C(1) << bit % 64;
}

static bool has_bit(source_set set, uint32_t bit)
{
    return set != NULL && set->words[bit / 64] >> bit % 64 & 1;
}

/* Lists the components that an address may mean, and returns how many. */
static uint32_t components_at(const struct analysis *a, struct ir_inst *address,
                              uint8_t components[MAX_COMPONENTS])
{
    const struct ir_global *global = ir_address_root(address)->global;
    const struct stage_variable *variable = &a->shader->program->variable_of[global->index];
    const struct element *element = variable->element;
    if (element == NULL || element->row == NO_ROW)
        return 0;
    uint32_t least[] = {
        [AXIS_ROW] = element->row + variable->first_row, [AXIS_COLUMN] = element->column};
    uint32_t span[AXIS_COLUMN + 1] = {0};
    for (; address->op == IR_ACCESS; address = address->operands[0]) {
        uint32_t stride;
        enum stage_axis axis = stage_step(global, address, &stride);
        if (address->operands[1]->op == IR_CONSTANT)
            least[axis] += (uint32_t)address->operands[1]->bits * stride;
        else
            span[axis] += (address->operands[0]->type->length - 1) * stride;
    }
    uint32_t count = 0;
    for (uint32_t row = 0; row <= span[AXIS_ROW]; row++)
        for (uint32_t column = 0; column <= span[AXIS_COLUMN]; column++)
            components[count++] =
                (uint8_t)((least[AXIS_ROW] + row) * 4 + least[AXIS_COLUMN] + column);
    return count;
}

static source_set read_input(struct analysis *a, struct ir_inst *address)
{
    const struct stage_variable *variable =
        &a->shader->program->variable_of[ir_address_root(address)->global->index];
    uint8_t components[MAX_COMPONENTS];
    uint32_t count = components_at(a, address, components);
    if (variable->signature == SIGNATURE_OUTPUT) {
        source_set set = NULL;
        for (uint32_t i = 0; i < count; i++)
            set = unite(a, set, a->outputs[0][components[i]]);
        return set;
    }
    struct sources_set *set = ARENA_NEW(a->shader->arena, struct sources_set);
    if (variable->semantic == SV_VIEW_ID)
        add_bit(set, SOURCE_VIEW);
    uint32_t base = variable->signature == SIGNATURE_INPUT ? SOURCE_INPUTS : SOURCE_OTHERS;
    for (uint32_t i = 0; i < count; i++)
        add_bit(set, base + components[i]);
    return set;
}

static void write_output(struct analysis *a, struct ir_inst *address, source_set set)
{
    const struct ir_global *global = ir_address_root(address)->global;
    bool is_of_patch = global->stage.per_patch || global->stage.per_primitive;
    source_set *outputs = a->outputs[is_of_patch ? IR_MAX_STREAMS : global->stage.stream];
    uint8_t components[MAX_COMPONENTS];
    for (uint32_t i = components_at(a, address, components); i-- > 0;)
        outputs[components[i]] = unite(a, outputs[components[i]], set);
}

/* A variable's own set is what it holds, so its addresses and loads inherit that. */
static void visit_operation(struct analysis *a, struct ir_inst *inst, source_set control)
{
    source_set set = a->sets[inst->id];
    for (uint32_t i = 0; i < inst->count; i++)
        set = unite(a, set, a->sets[inst->operands[i]->id]);
    if (ir_has_trait(inst, OP_ADDRESS) && inst->op != IR_ACCESS) {
        struct ir_inst *address = inst->operands[0], *root = ir_address_root(address);
        if (address->space == SPACE_OUTPUT)
            write_output(a, address, unite(a, set, control));
        else if (address->space == SPACE_INPUT || address->space == SPACE_OUTPUT_PATCH)
            set = unite(a, set, read_input(a, address));
        else if (address->space <= SPACE_SHARED)
            set = unite(a, set, a->sets[root->id]);
        if (address->space <= SPACE_SHARED && ir_has_trait(inst, OP_EFFECT))
            feed_back(a, &a->sets[root->id], unite(a, set, control));
    }
    a->sets[inst->id] = set;
}

static void visit_phis(struct analysis *a, const struct ir_label *label, bool is_read_already)
{
    if (label->phis == NULL)
        return;
    source_set control = NULL;
    VEC_FOR_EACH (source, &label->sources)
        control = unite(a, control, a->sets[(*source)->id]);
    IR_FOR_EACH (phi, label->phis) {
        source_set before = a->sets[phi->id];
        visit_operation(a, phi, NULL);
        a->sets[phi->id] = unite(a, a->sets[phi->id], control);
        if (is_read_already)
            a->sets[phi->id] = unite(a, a->sets[phi->id], a->assumed);
        a->must_repeat |= is_read_already && a->sets[phi->id] != before;
    }
}

static struct escapes visit_region(struct analysis *a, const struct ir_region *region,
                                   source_set control, uint32_t depth);

/* A construct's own set is what decides which of its regions run, and how often. */
static struct escapes visit_construct(struct analysis *a, struct ir_inst *inst, source_set control,
                                      uint32_t depth)
{
    struct ir_construct *construct = inst->construct;
    visit_operation(a, inst, NULL);
    control = unite(a, control, a->sets[inst->id]);
    construct->exit.number = depth;
    for (uint32_t i = 0; i < construct->region_count; i++)
        construct->regions[i].entry.number = depth;

    struct escapes all = {NULL, depth};
    for (uint32_t i = 0; i < construct->region_count; i++) {
        visit_phis(a, &construct->regions[i].entry, false);
        struct escapes escapes = visit_region(a, &construct->regions[i], control, depth + 1);
        all =
            (struct escapes){unite(a, all.control, escapes.control), MIN(all.depth, escapes.depth)};
        if (inst->op == IR_SWITCH)
            control = unite(a, control, escapes.control);
    }
    if (inst->op == IR_LOOP) {
        feed_back(a, &a->sets[inst->id], all.control);
        visit_phis(a, &construct->regions[0].entry, true);
    }
    visit_phis(a, &construct->exit, false);
    return all;
}

static struct escapes visit_region(struct analysis *a, const struct ir_region *region,
                                   source_set control, uint32_t depth)
{
    uint32_t furthest = depth;
    IR_FOR_EACH (inst, region->first) {
        if (ir_has_trait(inst, OP_TERMINATOR)) {
            a->sets[inst->id] = control;
            furthest = MIN(furthest, inst->op == IR_JUMP ? (uint32_t)inst->label->number : 0);
        } else if (ir_has_trait(inst, OP_CONSTRUCT)) {
            struct escapes escapes = visit_construct(a, inst, control, depth);
            if (escapes.depth < depth)
                control = unite(a, control, escapes.control);
            furthest = MIN(furthest, escapes.depth);
        } else {
            visit_operation(a, inst, control);
        }
    }
    return (struct escapes){control, furthest};
}

static void visit_function(struct analysis *a, const struct ir_function *function)
{
    struct sources_set everything;
    uint32_t round = 0;
    do {
        if (++round == MAX_EXACT_ROUNDS)
            a->assumed = arena_copy(a->shader->arena, memset(&everything, 0xff, sizeof everything),
                                    sizeof everything);
        a->must_repeat = false;
        visit_region(a, function->body, NULL, 1);
    } while (a->must_repeat);
}

static void mark(struct component_mask *mask, uint32_t component)
{
    mask->words[component / 32] |= 1U << component % 32;
}

static struct component_mask *transpose(struct analysis *a, const source_set *outputs,
                                        uint32_t base, enum signature_kind kind)
{
    uint32_t inputs = 4 * signature_rows(&a->shader->signatures[kind], 0);
    struct component_mask *table = ARENA_ARRAY(a->shader->arena, struct component_mask, inputs);
    for (uint32_t output = 0; output < MAX_COMPONENTS; output++)
        for (uint32_t input = 0; outputs[output] != NULL && input < inputs; input++)
            if (has_bit(outputs[output], base + input))
                mark(&table[input], output);
    return table;
}

static struct dependence tabulate(struct analysis *a, const source_set *outputs)
{
    struct dependence dependence = {.on_input =
                                        transpose(a, outputs, SOURCE_INPUTS, SIGNATURE_INPUT)};
    if (a->shader->stage == STAGE_DOMAIN)
        dependence.on_patch_constant = transpose(a, outputs, SOURCE_OTHERS, SIGNATURE_PATCH);
    for (uint32_t output = 0; output < MAX_COMPONENTS; output++)
        if (has_bit(outputs[output], SOURCE_VIEW))
            mark(&dependence.on_view, output);
    return dependence;
}

void compute_dependence(struct shader *shader)
{
    if (!stage_is_in(shader->stage, IN_VIEWS))
        return;
    const struct ir_module *source = shader->program->source;
    struct analysis a = {.shader = shader,
                         .sets = ARENA_ARRAY(shader->arena, source_set, source->inst_count)};
    visit_function(&a, shader->source);
    if (shader->entry->patch_function != NULL)
        visit_function(&a, shader->entry->patch_function);
    if (writes_patch(shader))
        shader->patch_dependence = tabulate(&a, a.outputs[IR_MAX_STREAMS]);
    for (uint32_t stream = 0; stream < stream_count(shader); stream++)
        shader->output_dependence[stream] = tabulate(&a, a.outputs[stream]);
}

void write_mask(struct buffer *out, const struct component_mask *mask, uint32_t outputs)
{
    for (uint32_t i = 0; i < (outputs + 31) / 32; i++)
        buffer_put_u32(out, mask->words[i]);
}

void write_dependence_table(struct buffer *out, const struct component_mask *table, uint32_t inputs,
                            uint32_t outputs)
{
    for (uint32_t i = 0; i < inputs; i++)
        write_mask(out, &table[i], outputs);
}
