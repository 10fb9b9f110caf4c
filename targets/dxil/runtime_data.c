/* runtime_data.c: a library's RDAT part. The validator compares its bytes with its own, so even
 * the order in which strings and records are first met is fixed. */
#include "targets/dxil/shader.h"

#include <stdlib.h>

/* In the order in which they are written. */
#define SECTIONS(X) /* name, code, is a table */ \
    X(STRINGS, 1, false)                         \
    X(RESOURCES, 3, true)                        \
    X(FUNCTIONS, 4, true)                        \
    X(LISTS, 2, false)                           \
    X(BYTES, 5, false)                           \
    X(SUBOBJECTS, 6, true)                       \
    X(NODE_IDS, 7, true)                         \
    X(NODE_FACTS, 9, true)                       \
    X(PORT_FACTS, 8, true)                       \
    X(PORTS, 10, true)                           \
    X(NODES, 11, true)

#define AS_SECTION(name, code, is_table) SECTION_##name,
enum section_kind {
    SECTIONS(AS_SECTION) SECTION_COUNT
};
#undef AS_SECTION

/* clang-format off */
enum node_fact {
    FACT_ID = 1, FACT_THREADS, FACT_SHARES_INPUT, FACT_GRID, FACT_MAX_RECURSION,
    FACT_LOCAL_ROOT_INDEX, FACT_MAX_GRID,
};
enum port_fact {
    FACT_PORT_ID = 1, FACT_MAX_RECORDS, FACT_SHARES_WITH, FACT_RECORD_SIZE, FACT_RECORD_GRID,
    FACT_ARRAY_SIZE, FACT_SPARSE, FACT_RECORD_ALIGNMENT,
};
/* clang-format on */

enum {
    FORMAT_VERSION = 0x10,
    OLD_FUNCTION_WORDS = 11,
};

#define NO_REFERENCE UINT32_MAX

/* Equal items are stored once. */
struct section {
    struct buffer content;
    struct set items;
    uint32_t stride;
};

struct item {
    const struct buffer *content;
    size_t offset, size;
};

typedef VEC(uint32_t) word_list;

struct tables {
    const struct program *program;
    struct arena *arena;
    struct section sections[SECTION_COUNT];
    /* From a resource's symbol to its row, and from an import to its name; both plus one. */
    struct map references;
};

static bool same_item(const void *item, const void *wanted)
{
    const struct item *a = item, *b = wanted;
    return a->size == b->size &&
           memcmp(a->content->bytes + a->offset, b->content->bytes + b->offset, a->size) == 0;
}

/* Of the bytes from `start` on, which are taken back if the section has them already. */
static uint32_t intern(struct tables *t, struct section *section, size_t start)
{
    struct item wanted = {&section->content, start, section->content.size - start};
    uint64_t hash = hash_bytes(section->content.bytes + start, wanted.size);
    const struct item *item = set_find(&section->items, hash, same_item, &wanted);
    if (item == NULL) {
        set_add(t->arena, &section->items, hash, arena_copy(t->arena, &wanted, sizeof wanted));
        return (uint32_t)start;
    }
    section->content.size = start;
    return (uint32_t)item->offset;
}

static uint32_t add_bytes(struct tables *t, enum section_kind kind, const void *bytes, size_t size)
{
    size_t start = t->sections[kind].content.size;
    buffer_append(&t->sections[kind].content, bytes, size);
    return intern(t, &t->sections[kind], start);
}

static uint32_t add_string(struct tables *t, const char *text)
{
    return add_bytes(t, SECTION_STRINGS, text, strlen(text) + 1);
}

static uint32_t add_list(struct tables *t, const uint32_t *words, uint32_t count)
{
    struct section *section = &t->sections[SECTION_LISTS];
    size_t start = section->content.size;
    buffer_put_u32(&section->content, count);
    put_words(&section->content, words, count);
    return intern(t, section, start) / 4;
}

static uint32_t add_row(struct tables *t, enum section_kind kind, const uint32_t *words,
                        size_t count)
{
    struct section *section = &t->sections[kind];
    size_t start = section->content.size;
    section->stride = (uint32_t)(4 * count);
    put_words(&section->content, words, count);
    return intern(t, section, start) / section->stride;
}

static void add_resources(struct tables *t)
{
    for (uint32_t i = 0; i < CLASS_COUNT; i++) {
        VEC_FOR_EACH (item, &t->program->resources[runtime_class(i)]) {
            const struct resource *r = *item;
            uint32_t flags = r->is_coherent | resource_has_counter(r) << 1 | r->is_ordered << 2 |
                             r->has_64bit_atomics << 4 | r->is_reorder_coherent << 5;
            uint32_t row = add_row(t, SECTION_RESOURCES,
                                   WORDS(r->class, r->kind, r->id, r->space, r->first,
                                         resource_last(r), add_string(t, r->name), flags));
            map_put_number(t->arena, &t->references, pointer_key(r->symbol), row + 1);
        }
    }
}

static void add_fact(struct tables *t, word_list *facts, enum section_kind kind, uint32_t fact,
                     uint32_t value)
{
    VEC_PUSH(t->arena, facts, add_row(t, kind, WORDS(fact, value)));
}

static uint32_t add_node_id(struct tables *t, const struct node_id *id)
{
    return add_row(t, SECTION_NODE_IDS, WORDS(add_string(t, id->name), id->index));
}

static uint32_t add_port(struct tables *t, const struct node_port *port)
{
    word_list facts = {0};
    if (port->flags & PORT_OUTPUT) {
        add_fact(t, &facts, SECTION_PORT_FACTS, FACT_PORT_ID, add_node_id(t, &port->id));
        add_fact(t, &facts, SECTION_PORT_FACTS, FACT_ARRAY_SIZE, port->array_size);
    }
    if (port->max_records != 0)
        add_fact(t, &facts, SECTION_PORT_FACTS, FACT_MAX_RECORDS, port->max_records);
    else if (port->shares_with != NO_INDEX)
        add_fact(t, &facts, SECTION_PORT_FACTS, FACT_SHARES_WITH, port->shares_with);
    if (port->flags & PORT_OUTPUT && port->is_sparse)
        add_fact(t, &facts, SECTION_PORT_FACTS, FACT_SPARSE, true);
    if (port->size != 0) {
        add_fact(t, &facts, SECTION_PORT_FACTS, FACT_RECORD_SIZE, port->size);
        if (port->grid[2] != 0)
            add_fact(t, &facts, SECTION_PORT_FACTS, FACT_RECORD_GRID,
                     (port->grid[0] & 0xffff) | port->grid[2] << 16 | port->grid[1] << 18);
        if (port->alignment != 0)
            add_fact(t, &facts, SECTION_PORT_FACTS, FACT_RECORD_ALIGNMENT, port->alignment);
    }
    return add_row(t, SECTION_PORTS, WORDS(port->flags, add_list(t, facts.items, facts.count)));
}

static uint32_t add_ports(struct tables *t, const port_list *ports)
{
    word_list rows = {0};
    VEC_FOR_EACH (port, ports)
        VEC_PUSH(t->arena, &rows, add_port(t, port));
    return add_list(t, rows.items, rows.count);
}

static uint32_t add_node(struct tables *t, const struct shader *shader, uint32_t shared_size)
{
    const struct node *node = &shader->node;
    word_list facts = {0};
    if (node->id.name != NULL && node->id.name[0] != '\0')
        add_fact(t, &facts, SECTION_NODE_FACTS, FACT_ID, add_node_id(t, &node->id));
    add_fact(t, &facts, SECTION_NODE_FACTS, FACT_THREADS,
             add_list(t, shader->properties.threads, 3));
    if (node->local_root_index != NO_INDEX)
        add_fact(t, &facts, SECTION_NODE_FACTS, FACT_LOCAL_ROOT_INDEX, node->local_root_index);
    if (node->shares_input_of.name != NULL && node->shares_input_of.name[0] != '\0')
        add_fact(t, &facts, SECTION_NODE_FACTS, FACT_SHARES_INPUT,
                 add_node_id(t, &node->shares_input_of));
    if (node->grid[0] != 0)
        add_fact(t, &facts, SECTION_NODE_FACTS, FACT_GRID, add_list(t, node->grid, 3));
    if (node->max_recursion != 0)
        add_fact(t, &facts, SECTION_NODE_FACTS, FACT_MAX_RECURSION, node->max_recursion);
    if (node->max_grid[0] != 0)
        add_fact(t, &facts, SECTION_NODE_FACTS, FACT_MAX_GRID, add_list(t, node->max_grid, 3));
    uint32_t list = add_list(t, facts.items, facts.count);
    uint32_t inputs = add_ports(t, &node->inputs);
    uint32_t outputs = add_ports(t, &node->outputs);
    return add_row(t, SECTION_NODES, WORDS(node->launch, shared_size, list, outputs, inputs));
}

static int compare_words(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* The function's resources, or its imports. */
static uint32_t add_references(struct tables *t, const struct function_facts *facts,
                               enum ll_value_kind kind)
{
    word_list list = {0};
    VEC_FOR_EACH (symbol, &facts->symbols) {
        uint64_t reference = map_get_number(&t->references, pointer_key(*symbol));
        if ((*symbol)->kind == kind && reference != 0)
            VEC_PUSH(t->arena, &list, (uint32_t)reference - 1);
    }
    if (list.count == 0)
        return NO_REFERENCE;
    qsort(list.items, list.count, sizeof *list.items, compare_words);
    return add_list(t, list.items, list.count);
}

static void add_function(struct tables *t, const struct function_facts *facts)
{
    const struct shader none = {.stage = STAGE_LIBRARY};
    const struct shader *shader = facts->shader != NULL ? facts->shader : &none;
    const struct properties *p = &shader->properties;
    uint32_t name = add_string(t, facts->function->name);
    uint32_t plain = add_string(t, plain_name(t->arena, facts->function->name));
    uint32_t resources = add_references(t, facts, LL_GLOBAL);
    uint32_t imports = add_references(t, facts, LL_FUNCTION);
    uint32_t node =
        shader->stage == STAGE_NODE ? add_node(t, shader, facts->shared_size) : NO_REFERENCE;
    uint64_t features = required_features(facts->flags);
    uint32_t words[] = {
        name,
        plain,
        resources,
        imports,
        shader->stage,
        stage_is_in(shader->stage, IN_TRACING) ? p->payload_size : 0,
        p->attributes_size,
        (uint32_t)features,
        (uint32_t)(features >> 32),
        facts->stages,
        (uint32_t)shader->stage << 16 | 6 << 4 | facts->least_model,
        p->wave_size[0] | MAX(p->wave_size[0], p->wave_size[1]) << 8 |
            (uint32_t)shader->node.is_program_entry << 16,
        node,
    };
    add_row(t, SECTION_FUNCTIONS, words,
            t->program->options.validator >= 8 ? COUNT_OF(words) : OLD_FUNCTION_WORDS);
}

static void add_subobject(struct tables *t, const struct program_subobject *subobject)
{
    uint32_t words[6] = {subobject->code, add_string(t, subobject->name), subobject->words[0],
                         subobject->words[1]};
    word_list names = {0};
    VEC_FOR_EACH (name, &subobject->names)
        VEC_PUSH(t->arena, &names, add_string(t, *name));
    if (subobject->code == CODE_HIT_GROUP) {
        memcpy(words + 3, names.items, 3 * sizeof *words);
    } else if (subobject->code == CODE_ASSOCIATION) {
        words[2] = names.items[0];
        words[3] = add_list(t, names.items + 1, names.count - 1);
    } else if (subobject->root_signature.size > 0) {
        words[3] = (uint32_t)subobject->root_signature.size;
        words[2] = add_bytes(t, SECTION_BYTES, subobject->root_signature.bytes, words[3]);
    }
    add_row(t, SECTION_SUBOBJECTS, words, COUNT_OF(words));
}

static void write_sections(struct tables *t, struct buffer *out)
{
#define AS_INFO(name, code, is_table) {code, is_table},
    static const struct {
        uint8_t code;
        bool is_table;
    } info[] = {SECTIONS(AS_INFO)};
#undef AS_INFO
    uint32_t count = 0;
    for (uint32_t i = 0; i < SECTION_COUNT; i++)
        count += t->sections[i].content.size > 0;
    put_words(out, WORDS(FORMAT_VERSION, count));
    size_t slot = out->size;
    buffer_extend(out, 4 * count);
    for (uint32_t i = 0; i < SECTION_COUNT; i++) {
        struct section *section = &t->sections[i];
        if (section->content.size == 0)
            continue;
        buffer_align(&section->content, 4);
        uint32_t size = (uint32_t)section->content.size;
        buffer_patch_u32(out, slot, (uint32_t)out->size);
        slot += 4;
        put_words(out, WORDS(info[i].code, size + (info[i].is_table ? 8 : 0)));
        if (info[i].is_table)
            put_words(out, WORDS(size / section->stride, section->stride));
        buffer_append(out, section->content.bytes, size);
    }
}

void write_runtime_data(const struct program *program, struct buffer *out)
{
    struct tables t = {.program = program, .arena = program->arena};
    for (uint32_t i = 0; i < SECTION_COUNT; i++)
        t.sections[i].content.arena = t.arena;
    add_string(&t, "");
    add_resources(&t);
    VEC_FOR_EACH (item, &program->module.functions) {
        const struct ll_function *function = *item;
        if (function->blocks.count == 0 && !text_starts_with(function->name, OPERATION_PREFIX) &&
            !text_starts_with(function->name, "llvm."))
            map_put_number(t.arena, &t.references, pointer_key(function),
                           add_string(&t, function->name) + 1);
    }
    VEC_FOR_EACH (facts, &program->facts)
        add_function(&t, facts);
    VEC_FOR_EACH (subobject, &program->subobjects)
        add_subobject(&t, subobject);
    write_sections(&t, out);
}
