/* annotate.c: the types of buffers as DXC's reflection reads them. A struct's LLVM type gives its
 * offsets in a structured buffer; its annotation gives names, and offsets in a constant buffer. */
#include "targets/dxil/metadata.h"
#include "targets/dxil/reflect/reflect.h"
#include "targets/reflection.h"

enum {
    SYMBOL_OPERAND = 1, /* of a resource */
    NAME_OPERAND,
    RESOURCES_OPERAND = 3, /* of an entry point */
};

struct annotator {
    struct program *program;
    struct ll_module *module;
    struct member_uses uses;
    struct map structs;        /* by id */
    struct fields annotations; /* a struct, then its annotation, and so on */
    struct ll_metadata *small_words[FIELD_TAG_COUNT];
    struct ll_metadata *no_name;
};

/* Pairs of a tag and its value. */
struct tags {
    struct ll_metadata *items[2 * FIELD_TAG_COUNT];
    uint32_t count;
};

static struct ll_metadata *word(struct annotator *a, uint32_t value)
{
    if (value >= COUNT_OF(a->small_words))
        return ll_wrap(a->module, ll_number(a->module, LL_I32, value));
    if (a->small_words[value] == NULL)
        a->small_words[value] = ll_wrap(a->module, ll_number(a->module, LL_I32, value));
    return a->small_words[value];
}

static void tag(struct annotator *a, struct tags *tags, enum field_tag name,
                struct ll_metadata *value)
{
    tags->items[tags->count++] = word(a, name);
    tags->items[tags->count++] = value;
}

static struct ll_metadata *component_of(struct annotator *a, const struct ir_field *field)
{
    enum ir_scalar scalar = field->is_unsigned_enum ? IR_U32 : ir_innermost(field->type)->scalar;
    uint32_t modifiers = field->annotations.modifiers;
    return word(a, scalar == IR_BOOL
                       ? COMPONENT_I1
                       : normalized_component(component_type(scalar), modifiers & MODIFIER_SNORM,
                                              modifiers & MODIFIER_UNORM));
}

static struct ll_metadata *annotate_bit_fields(struct annotator *a, const struct ir_field *unit)
{
    struct fields list = {.module = a->module};
    uint32_t offset = 0;
    VEC_FOR_EACH (bit_field, &unit->bit_fields) {
        struct tags tags = {0};
        tag(a, &tags, FIELD_NAME, ll_string(a->module, bit_field->name));
        tag(a, &tags, FIELD_OFFSET, word(a, offset));
        tag(a, &tags, FIELD_COMPONENT, component_of(a, unit));
        tag(a, &tags, FIELD_BIT_WIDTH, word(a, bit_field->width));
        add(&list, ll_node(a->module, tags.items, tags.count));
        offset += bit_field->width;
    }
    return finish(&list);
}

static struct ll_metadata *annotate_field(struct annotator *a, const struct ir_field *field,
                                          uint32_t offset, bool is_used)
{
    const struct ir_type *leaf = ir_innermost(field->type);
    struct tags tags;
    tags.count = 0;
    if (field->bit_fields.count > 0)
        tag(a, &tags, FIELD_BIT_FIELDS, annotate_bit_fields(a, field));
    else
        tag(a, &tags, FIELD_NAME, ll_string(a->module, reflected_name(a->module->arena, field)));
    if (leaf->kind == IR_TYPE_MATRIX)
        tag(a, &tags, FIELD_MATRIX,
            ll_node(a->module,
                    NODES(word(a, leaf->length), word(a, ir_component_count(leaf->element)),
                          word(a, is_row_major(field) ? ROW_MAJOR : COLUMN_MAJOR))));
    tag(a, &tags, FIELD_OFFSET, word(a, offset));
    if (ir_is_numeric(leaf))
        tag(a, &tags, FIELD_COMPONENT, component_of(a, field));
    if (is_used)
        tag(a, &tags, FIELD_USED, ll_wrap(a->module, ll_number(a->module, LL_I1, true)));
    if (leaf->kind == IR_TYPE_VECTOR || field->is_short_vector)
        tag(a, &tags, FIELD_VECTOR_SIZE, word(a, ir_component_count(leaf)));
    return ll_node(a->module, tags.items, tags.count);
}

static bool has_host_form(const struct ir_type *type, const struct ll_type *stored)
{
    type = ir_innermost(type);
    while (stored->kind == LL_ARRAY)
        stored = stored->parts[0];
    if (type->kind == IR_TYPE_STRUCT)
        return text_starts_with(stored->name, HOST_PREFIX);
    return type->kind == IR_TYPE_MATRIX || ir_scalar_info[type->scalar].min_precision;
}

static struct ll_type *stored_type(struct annotator *a, const struct ir_type *type,
                                   const struct ir_field *field);

/* `block` is the cbuffer that the struct makes up, or NULL. */
static struct ll_type *annotate_struct(struct annotator *a, const char *prefix, const char *name,
                                       const struct ir_type *type, const struct ir_global *block)
{
    struct arena *arena = a->module->arena;
    struct layouts *layouts = &a->program->layouts;
    struct ll_type **parts = ARENA_ARRAY(arena, struct ll_type *, type->length);
    struct ll_metadata *annotation = ll_node(a->module, NULL, 0);
    annotation->operands = ARENA_ARRAY(arena, struct ll_metadata *, 1 + type->length);
    annotation->operands[0] = word(a, layout_size(layouts, RULE_ROWS, type, false));
    bool is_host = false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        if (ir_innermost(field->type)->kind == IR_TYPE_RESOURCE)
            continue;
        uint32_t offset =
            layout_descend(layouts, RULE_ROWS, &(struct layout_cursor){.type = type}, i);
        parts[count] = stored_type(a, field->type, field);
        is_host = is_host ||
                  (!a->program->options.native_16bit && has_host_form(field->type, parts[count]));
        annotation->operands[++count] =
            annotate_field(a, field, offset, block != NULL && is_member_used(&a->uses, block, i));
    }
    annotation->count = 1 + count;

    /* Structs that differ only in their annotations must stay apart, so this one is not shared. */
    struct buffer full_name = {.arena = arena};
    buffer_puts(&full_name, is_host ? HOST_PREFIX : "");
    buffer_puts(&full_name, prefix);
    buffer_puts(&full_name, name);
    struct ll_type *stored = ARENA_NEW(arena, struct ll_type);
    *stored = (struct ll_type){
        .kind = LL_STRUCT, .count = count, .parts = parts, .name = buffer_text(&full_name)};
    if (count > 0) {
        add(&a->annotations, ll_wrap(a->module, ll_undef(a->module, stored)));
        add(&a->annotations, annotation);
    }
    return stored;
}

static struct ll_type *stored_type(struct annotator *a, const struct ir_type *type,
                                   const struct ir_field *field)
{
    struct ll_module *module = a->module;
    if (type->kind == IR_TYPE_ARRAY)
        return ll_derived_type(module, LL_ARRAY, stored_type(a, type->element, field),
                               type->length);
    if (type->kind == IR_TYPE_STRUCT) {
        struct ll_type *stored = map_get(&a->structs, type->id);
        if (stored == NULL) {
            stored = annotate_struct(a, "struct.", type->name[0] != '\0' ? type->name : "anon",
                                     type, NULL);
            map_put(module->arena, &a->structs, type->id, stored);
        }
        return stored;
    }
    struct ll_type *component = ll_scalar(module, buffer_kind(type));
    if (type->kind == IR_TYPE_MATRIX) {
        uint32_t rows = type->length, columns = ir_component_count(type->element);
        uint32_t vectors = is_row_major(field) ? rows : columns;
        struct ll_type *vector =
            ll_derived_type(module, LL_VECTOR, component, rows * columns / vectors);
        return vectors > 1 ? ll_derived_type(module, LL_ARRAY, vector, vectors) : vector;
    }
    if (type->kind == IR_TYPE_VECTOR || field->is_short_vector)
        return ll_derived_type(module, LL_VECTOR, component, ir_component_count(type));
    return component;
}

static struct ll_type *buffer_type(struct annotator *a, const struct resource *resource)
{
    const struct ir_type *type = resource->type;
    if (resource->global->is_block)
        return annotate_struct(a, "", resource->name, type->element, resource->global);

    /* Any other buffer is a struct around its element. */
    bool is_structured = resource->kind == KIND_STRUCTURED_BUFFER;
    struct ir_field *field = ARENA_NEW(a->module->arena, struct ir_field);
    field->name = is_structured ? "h" : resource->name;
    field->type = type->element;
    field->is_short_vector = type->resource_flags & RESOURCE_SHORT_VECTOR;
    field->annotations.modifiers =
        type->resource_flags & RESOURCE_ROW_MAJOR ? MODIFIER_ROW_MAJOR : 0;
    const struct ir_type *holder =
        ir_struct_type(&a->program->source->types, resource->name, field, 1);
    return annotate_struct(a, is_structured ? "class.StructuredBuffer." : "", resource->name,
                           holder, NULL);
}

static struct ll_type *with_dimensions(struct ll_module *module, struct ll_type *element,
                                       const struct ir_type *type)
{
    if (type->kind != IR_TYPE_ARRAY)
        return element;
    return ll_derived_type(module, LL_ARRAY, with_dimensions(module, element, type->element),
                           type->length);
}

static struct ll_metadata *copy_of(struct ll_module *module, const struct ll_metadata *node)
{
    return ll_node(module, node->operands, node->count);
}

typedef struct ll_metadata *resource_editor(struct annotator *a, const struct resource *resource,
                                            struct ll_metadata *plain);

static struct ll_metadata *annotate_resource(struct annotator *a, const struct resource *resource,
                                             struct ll_metadata *plain)
{
    struct ll_module *module = a->module;
    if (resource->kind != KIND_STRUCTURED_BUFFER && resource->kind != KIND_CONSTANT_BUFFER &&
        resource->kind != KIND_TEXTURE_BUFFER)
        return plain;
    struct ll_type *type =
        with_dimensions(module, buffer_type(a, resource), resource->global->type);
    struct ll_metadata *node = copy_of(module, plain);
    node->operands[SYMBOL_OPERAND] = ll_wrap(
        module, ll_undef(module, ll_derived_type(module, LL_POINTER, type, LL_SPACE_DEFAULT)));
    return node;
}

static struct ll_metadata *remove_name(struct annotator *a, const struct resource *resource,
                                       struct ll_metadata *plain)
{
    (void)resource;
    struct ll_metadata *node = copy_of(a->module, plain);
    node->operands[NAME_OPERAND] = a->no_name;
    return node;
}

static struct ll_metadata *edit_resources(struct annotator *a, const struct ll_metadata *plain,
                                          resource_editor *edit)
{
    struct ll_metadata *classes = copy_of(a->module, plain);
    for (enum resource_class class = 0; class < CLASS_COUNT; class ++) {
        if (plain->operands[class] == NULL)
            continue;
        struct ll_metadata *list = classes->operands[class] =
            copy_of(a->module, plain->operands[class]);
        for (uint32_t i = 0; i < list->count; i++)
            list->operands[i] = edit(a, a->program->resources[class].items[i], list->operands[i]);
    }
    return classes;
}

static ll_named_list edit_metadata(struct annotator *a, resource_editor *edit)
{
    struct ll_module *module = a->module;
    ll_named_list list = {0};
    struct ll_metadata *resources = NULL;
    VEC_FOR_EACH (item, &module->named_metadata) {
        struct ll_named_metadata named = *item;
        if (text_equal(named.name, "dx.resources")) {
            named.node = resources = edit_resources(a, named.node, edit);
        } else if (text_equal(named.name, "dx.entryPoints") &&
                   named.node->operands[RESOURCES_OPERAND] != NULL) {
            named.node = copy_of(module, named.node);
            named.node->operands[RESOURCES_OPERAND] = resources;
        }
        VEC_PUSH(module->arena, &list, named);
    }
    return list;
}

ll_named_list anonymous_metadata(struct program *program)
{
    struct annotator a = {
        .program = program, .module = &program->module, .no_name = ll_string(&program->module, "")};
    return edit_metadata(&a, remove_name);
}

ll_named_list annotated_metadata(struct program *program)
{
    struct ll_module *module = &program->module;
    struct annotator a = {.program = program,
                          .module = module,
                          .uses = find_member_uses(program->source),
                          .annotations.module = module};
    add_word(&a.annotations, ANNOTATES_STRUCTS);
    ll_named_list list = edit_metadata(&a, annotate_resource);
    if (a.annotations.list.count > 1)
        VEC_PUSH(module->arena, &list,
                 (struct ll_named_metadata){"dx.typeAnnotations", finish(&a.annotations)});
    return list;
}
