/* read_function.c: reading instructions, and joining jumps to their labels. */
#include "compiler/ir/text/places.h"

struct arrival {
    struct ir_inst *source;
    ir_inst_list arguments;
    const char *at;
};

/* A label as the text gives it. Its place is known only once its construct has been read. */
struct label_text {
    VEC(struct arrival) jumps;
    ir_inst_list phis, initial_values;
    bool is_written, is_joined;
};

struct region_text {
    struct ir_region region;
    struct label_text *label;
};

static uint8_t read_flags(struct reader *r)
{
    uint8_t flags = 0;
    while (reader_accept(r, "!")) {
        int bit = reader_accept_word(r, WORDS_FLAGS);
        if (bit < 0)
            reader_fail(r, "expected a flag");
        flags |= 1U << bit;
    }
    return flags;
}

/* `%1: &local f32` */
struct definition {
    uint64_t number;
    enum ir_space space;
    const struct ir_type *type;
};

static struct definition read_definition(struct reader *r)
{
    reader_expect(r, "%");
    struct definition definition = {.number = read_number(r, UINT32_MAX)};
    if (map_get(&r->values, definition.number) != NULL)
        reader_fail(r, "this value is already defined");
    reader_expect(r, ":");
    if (reader_accept(r, "&"))
        while (!reader_accept(r, ir_space_info[definition.space].spelling))
            if (++definition.space == SPACE_COUNT)
                reader_fail(r, "expected a space");
    definition.type = read_type(r);
    return definition;
}

static void define(struct reader *r, const struct definition *definition, struct ir_inst *inst)
{
    inst->space = definition->space;
    map_put(r->arena, &r->values, definition->number, inst);
}

static struct ir_inst *read_value(struct reader *r)
{
    if (reader_accept(r, "_"))
        return r->module->absent;
    if (*r->at == '@')
        return ((struct ir_global *)read_declared(r, "@", &r->globals))->address;
    if (!reader_accept(r, "%"))
        return read_literal(r, read_type(r));
    struct ir_inst *value = map_get(&r->values, read_number(r, UINT32_MAX));
    if (value == NULL)
        reader_fail(r, "this value is not defined above");
    return value;
}

static ir_inst_list read_values(struct reader *r)
{
    ir_inst_list values = {0};
    do {
        VEC_PUSH(r->arena, &values, read_value(r));
    } while (reader_accept(r, ","));
    return values;
}

static struct label_text *new_label(struct reader *r)
{
    r->open_labels++;
    return ARENA_NEW(r->arena, struct label_text);
}

static struct label_text *read_label_number(struct reader *r)
{
    reader_expect(r, "^");
    uint64_t number = read_number(r, UINT32_MAX);
    if (map_get(&r->labels, number) == NULL)
        map_put(r->arena, &r->labels, number, new_label(r));
    return map_get(&r->labels, number);
}

static void read_jump_target(struct reader *r, struct ir_inst *jump)
{
    struct label_text *label = read_label_number(r);
    if (label->is_joined)
        reader_fail(r, "this label's construct has ended");
    struct arrival arrival = {.source = jump, .at = r->at};
    if (reader_accept(r, "(")) {
        arrival.arguments = read_values(r);
        reader_expect(r, ")");
    }
    VEC_PUSH(r->arena, &label->jumps, arrival);
}

static struct label_text *read_label(struct reader *r)
{
    struct label_text *label = *r->at == '^' ? read_label_number(r) : new_label(r);
    if (label->is_written)
        reader_fail(r, "this label already stands above");
    label->is_written = true;
    if (!reader_accept(r, "("))
        return label;
    do {
        source_loc loc = read_source_place(r);
        struct definition definition = read_definition(r);
        struct ir_inst *phi = ir_inst_new(r->module, IR_PHI, definition.type, 0);
        phi->loc = loc;
        phi->flags = read_flags(r);
        if (reader_accept(r, "="))
            VEC_PUSH(r->arena, &label->initial_values, read_value(r));
        define(r, &definition, phi);
        VEC_PUSH(r->arena, &label->phis, phi);
    } while (reader_accept(r, ","));
    reader_expect(r, ")");
    return label;
}

static void add_source(struct reader *r, struct ir_label *label, const struct label_text *text,
                       const struct arrival *arrival)
{
    if (arrival->arguments.count != text->phis.count) {
        r->at = arrival->at;
        reader_fail(r, "the label takes %u values, not %u", text->phis.count,
                    arrival->arguments.count);
    }
    for (uint32_t i = 0; i < text->phis.count; i++) {
        struct ir_inst *phi = text->phis.items[i];
        phi->operands[phi->count++] = arrival->arguments.items[i];
    }
    VEC_PUSH(r->arena, &label->sources, arrival->source);
}

/* The phis become values of `region`. */
static void join(struct reader *r, struct label_text *text, struct ir_label *label,
                 struct ir_region *region, bool is_entered)
{
    struct ir_inst **link = &label->phis;
    for (uint32_t i = 0; i < text->phis.count; i++, link = &(*link)->next) {
        *link = text->phis.items[i];
        (*link)->label = label;
        (*link)->region = region;
        (*link)->operands = ARENA_ARRAY(r->arena, struct ir_inst *, text->jumps.count + 1);
    }
    if (is_entered)
        add_source(r, label, text, &(struct arrival){label->owner, text->initial_values, r->at});
    VEC_FOR_EACH (jump, &text->jumps) {
        jump->source->label = label;
        add_source(r, label, text, jump);
    }
    text->is_joined = true;
    r->open_labels--;
}

static void read_region(struct reader *r, struct ir_region *region);

static struct region_text read_labelled_region(struct reader *r, enum ir_op op)
{
    struct region_text text = {.region.is_default = op == IR_SWITCH && reader_accept(r, "default")};
    if (op == IR_SWITCH && reader_accept(r, "case")) {
        VEC(uint64_t) cases = {0};
        do {
            VEC_PUSH(r->arena, &cases, read_number(r, UINT64_MAX));
        } while (reader_accept(r, ","));
        text.region.cases = cases.items;
        text.region.case_count = cases.count;
    }
    text.label = read_label(r);
    read_region(r, &text.region);
    return text;
}

static bool has_next_region(struct reader *r, enum ir_op op, uint32_t count)
{
    if (op == IR_SWITCH)
        return text_starts_with(r->at, "case") || text_starts_with(r->at, "default");
    return op != IR_BLOCK && count == 1 && reader_accept(r, op == IR_IF ? "else" : "continuing");
}

static void move_region(struct ir_region *region, const struct ir_region *from)
{
    *region = *from;
    IR_FOR_EACH (inst, region->first) {
        inst->region = region;
        if (ir_has_trait(inst, OP_CONSTRUCT))
            IR_FOR_EACH (phi, inst->construct->exit.phis)
                phi->region = region;
    }
}

static void read_construct(struct reader *r, struct ir_inst *inst)
{
    struct ir_construct *construct = inst->construct = ARENA_NEW(r->arena, struct ir_construct);
    VEC(struct region_text) regions = {0};
    do {
        VEC_PUSH(r->arena, &regions, read_labelled_region(r, inst->op));
    } while (has_next_region(r, inst->op, regions.count));

    construct->region_count = regions.count;
    construct->regions = ARENA_ARRAY(r->arena, struct ir_region, regions.count);
    for (uint32_t i = 0; i < regions.count; i++) {
        struct ir_region *region = &construct->regions[i];
        move_region(region, &regions.items[i].region);
        region->entry.owner = inst;
        join(r, regions.items[i].label, &region->entry, region, inst->op != IR_LOOP || i == 0);
    }
    construct->exit.owner = inst;
    join(r, read_label(r), &construct->exit, inst->region, false);
}

static enum ir_op read_op(struct reader *r)
{
    for (enum ir_op op = IR_VARIABLE; op < IR_OP_COUNT; op++)
        if (op != IR_PHI && reader_accept(r, ir_op_info[op].spelling))
            return op;
    reader_fail(r, "expected an operation");
}

/* Absent operands at the end are not written. */
static struct ir_inst *read_operands(struct reader *r, enum ir_op op, const struct ir_type *type)
{
    uint32_t count = ir_op_info[op].operands;
    ir_inst_list written = {0};
    if (op == IR_CALL ? reader_accept(r, ",") : count > 0 && strchr("\n#!", *r->at) == NULL)
        written = read_values(r);
    count = count == IR_ANY_COUNT ? written.count : count;
    if (written.count > count)
        reader_fail(r, "'%s' takes %u operands", ir_op_info[op].spelling, count);
    struct ir_inst *inst = ir_inst_new(r->module, op, type, count);
    for (uint32_t i = 0; i < count; i++)
        inst->operands[i] = i < written.count ? written.items[i] : r->module->absent;
    return inst;
}

static void read_inst(struct reader *r, struct ir_region *region)
{
    source_loc loc = read_source_place(r);
    struct definition definition = {.type = ir_void_type(&r->module->types)};
    bool has_result = *r->at == '%';
    if (has_result) {
        definition = read_definition(r);
        reader_expect(r, "=");
    }
    enum ir_op op = read_op(r);
    struct ir_function *callee = op == IR_CALL ? read_declared(r, "@", &r->functions) : NULL;
    struct ir_inst *inst = read_operands(r, op, definition.type);
    inst->loc = loc;
    if (has_result)
        define(r, &definition, inst);

    if (op == IR_CALL) {
        inst->callee = callee;
    } else if (op == IR_JUMP) {
        read_jump_target(r, inst);
    } else if (reader_accept(r, "#")) {
        int word = reader_accept_word(r, ir_immediate_words(op));
        inst->immediate = word >= 0 ? (uint64_t)word : read_number(r, UINT64_MAX);
    }
    inst->flags = read_flags(r);

    if (op == IR_VARIABLE)
        VEC_PUSH(r->arena, &r->function->variables, inst);
    else
        ir_append(region, inst);
    if (ir_has_trait(inst, OP_CONSTRUCT))
        read_construct(r, inst);
}

static void read_region(struct reader *r, struct ir_region *region)
{
    reader_descend(r);
    reader_expect(r, "{");
    for (reader_expect_line_end(r); !reader_accept(r, "}"); reader_expect_line_end(r))
        read_inst(r, region);
    reader_ascend(r);
}

void read_function(struct reader *r, struct ir_function *function)
{
    r->function = function;
    r->values = r->labels = (struct map){0};
    reader_expect(r, "(");
    while (!reader_accept(r, ")")) {
        if (function->parameters.count > 0)
            reader_expect(r, ",");
        struct definition definition = read_definition(r);
        struct ir_inst *parameter = ir_parameter_new(r->module, function, definition.type);
        parameter->flags = read_flags(r);
        define(r, &definition, parameter);
    }
    reader_expect(r, ":");
    function->result = read_type(r);
    reader_accept_text(r, "link", &function->link_name);
    function->is_exported = reader_accept(r, "exported");
    function->is_constructor = reader_accept(r, "constructor");
    function->attributes = read_attributes(r);
    if (*r->at != '{')
        return;
    function->body = ARENA_NEW(r->arena, struct ir_region);
    read_region(r, function->body);
    if (r->open_labels > 0)
        reader_fail(r, "a jump in this function goes to a label that it does not have");
}
