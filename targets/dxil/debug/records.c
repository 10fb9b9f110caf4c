/* records.c: debug records, and those that describe types. */
#include "targets/dxil/debug/debug.h"
#include "targets/reflection.h"

/* DWARF's. */
enum {
    TAG_ARRAY = 0x01,
    TAG_CLASS = 0x02,
    TAG_MEMBER = 0x0d,
    TAG_STRUCT = 0x13,
    TAG_TYPEDEF = 0x16,
    TAG_INHERITANCE = 0x1c,
    TAG_BASIC = 0x24,
    TAG_VALUE_ARGUMENT = 0x30,
    ENCODING_BOOL = 2,
    ENCODING_FLOAT = 4,
    ENCODING_SIGNED = 5,
    ENCODING_UNSIGNED = 7,
};

struct ll_metadata *debug_record(struct ll_module *module, enum bitcode_record code,
                                 bool is_distinct, const struct debug_operand *operands,
                                 uint32_t count)
{
    struct ll_metadata *record = ARENA_NEW(module->arena, struct ll_metadata);
    uint64_t *numbers = ARENA_ARRAY(module->arena, uint64_t, 1 + count);
    *record = (struct ll_metadata){.code = code,
                                   .count = 1 + count,
                                   .operands =
                                       ARENA_ARRAY(module->arena, struct ll_metadata *, 1 + count),
                                   .numbers = numbers};
    numbers[0] = is_distinct;
    for (uint32_t i = 0; i < count; i++) {
        record->operands[1 + i] = operands[i].node;
        numbers[1 + i] = operands[i].number;
    }
    return record;
}

/* In bits. */
struct span {
    uint64_t size, alignment, offset;
};

typedef VEC(struct ll_metadata *) node_list;

static struct span span_of(struct describer *d, const struct ir_type *type, uint64_t offset)
{
    struct layouts *layouts = &d->program->layouts;
    return (struct span){UINT64_C(8) * layout_size(layouts, RULE_PACKED, type, true),
                         UINT64_C(8) * packed_alignment(layouts, type), offset};
}

static struct ll_metadata *optional_string(struct describer *d, const char *text)
{
    return text != NULL && text[0] != '\0' ? ll_string(&d->program->module, text) : NULL;
}

static struct ll_metadata *derived(struct describer *d, uint32_t tag, const char *name,
                                   struct ll_metadata *base, struct span span)
{
    return debug_record(&d->program->module, METADATA_DERIVED_TYPE, false,
                        OPERANDS(NUMBER(tag), REFER(optional_string(d, name)), NOTHING, NOTHING,
                                 NOTHING, REFER(base), NUMBER(span.size), NUMBER(span.alignment),
                                 NUMBER(span.offset), NOTHING, NOTHING));
}

/* `base` is an array's element, and `arguments` are a template's. */
struct composite {
    uint32_t tag;
    const char *name;
    struct ll_metadata *base, *arguments;
    node_list elements;
};

static struct ll_metadata *composite(struct describer *d, const struct ir_type *type,
                                     const struct composite *parts)
{
    struct ll_module *module = &d->program->module;
    struct span span = span_of(d, type, 0);
    struct ll_metadata *elements = ll_node(module, parts->elements.items, parts->elements.count);
    return debug_record(module, METADATA_COMPOSITE_TYPE, false,
                        OPERANDS(NUMBER(parts->tag), REFER(optional_string(d, parts->name)),
                                 NOTHING, NOTHING, NOTHING, REFER(parts->base), NUMBER(span.size),
                                 NUMBER(span.alignment), NOTHING, NOTHING, REFER(elements), NOTHING,
                                 NOTHING, REFER(parts->arguments), NOTHING));
}

static struct ll_metadata *describe_scalar(struct describer *d, const struct ir_type *type)
{
    static const uint8_t encodings[] = {[IR_CLASS_BOOL] = ENCODING_BOOL,
                                        [IR_CLASS_SIGNED] = ENCODING_SIGNED,
                                        [IR_CLASS_UNSIGNED] = ENCODING_UNSIGNED,
                                        [IR_CLASS_FLOAT] = ENCODING_FLOAT};
    struct ll_module *module = &d->program->module;
    struct ll_metadata *name = ll_string(module, hlsl_type_name(module->arena, type));
    return debug_record(
        module, METADATA_BASIC_TYPE, false,
        OPERANDS(NUMBER(TAG_BASIC), REFER(name), NUMBER(ll_scalar_info[memory_kind(type)].bits),
                 NUMBER(span_of(d, type, 0).alignment), NUMBER(encodings[ir_class(type)])));
}

static struct ll_metadata *count_argument(struct describer *d, const char *name, uint32_t count)
{
    struct ll_module *module = &d->program->module;
    struct ll_metadata *type = describe_type(d, ir_scalar_type(&d->program->source->types, IR_I32));
    struct ll_metadata *value = ll_wrap(module, ll_number(module, LL_I32, count));
    return debug_record(module, METADATA_VALUE_ARGUMENT, false,
                        OPERANDS(NUMBER(TAG_VALUE_ARGUMENT), REFER(ll_string(module, name)),
                                 REFER(type), REFER(value)));
}

/* Debuggers know vectors and matrices by the names and the arguments of DXC's templates. */
static struct ll_metadata *describe_numbers(struct describer *d, const struct ir_type *type)
{
    struct ll_module *module = &d->program->module;
    struct arena *arena = module->arena;
    const struct ir_type *scalar = ir_scalar_type(&d->program->source->types, type->scalar);
    struct ll_metadata *component = describe_type(d, scalar);
    struct ll_metadata *element =
        debug_record(module, METADATA_TYPE_ARGUMENT, false,
                     OPERANDS(REFER(ll_string(module, "element")), REFER(component)));
    uint32_t rows = type->length, columns = ir_component_count(type->element);
    bool is_matrix = type->kind == IR_TYPE_MATRIX;
    struct composite parts = {.tag = TAG_CLASS};
    if (is_matrix) {
        parts.name =
            arena_printf(arena, "matrix<%s, %u, %u>", hlsl_type_name(arena, scalar), rows, columns);
        parts.arguments = ll_node(module, NODES(element, count_argument(d, "row_count", rows),
                                                count_argument(d, "col_count", columns)));
    } else {
        parts.name = arena_printf(arena, "vector<%s, %u>", hlsl_type_name(arena, scalar), rows);
        parts.arguments = ll_node(module, NODES(element, count_argument(d, "element_count", rows)));
    }
    for (uint32_t i = 0; i < rows * columns; i++) {
        const char *name = is_matrix
                               ? arena_printf(arena, "_%u%u", 1 + i / columns, 1 + i % columns)
                           : rows <= 4 ? arena_text(arena, &"xyzw"[i], 1)
                                       : arena_printf(arena, "c%u", i);
        VEC_PUSH(arena, &parts.elements,
                 derived(d, TAG_MEMBER, name, component,
                         span_of(d, scalar, UINT64_C(8) * i * component_size(scalar))));
    }
    return derived(d, TAG_TYPEDEF, hlsl_type_name(arena, type), composite(d, type, &parts),
                   (struct span){0});
}

static struct ll_metadata *describe_array(struct describer *d, const struct ir_type *type)
{
    struct ll_module *module = &d->program->module;
    struct composite parts = {.tag = TAG_ARRAY, .base = describe_type(d, ir_innermost(type))};
    for (const struct ir_type *array = type; array->kind == IR_TYPE_ARRAY; array = array->element)
        VEC_PUSH(module->arena, &parts.elements,
                 debug_record(module, METADATA_SUBRANGE, false,
                              OPERANDS(NUMBER(array->length), NUMBER(0))));
    return composite(d, type, &parts);
}

static struct ll_metadata *describe_struct(struct describer *d, const struct ir_type *type)
{
    struct arena *arena = d->program->arena;
    struct composite parts = {.tag = TAG_STRUCT, .name = type->name};
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        struct ll_metadata *base = describe_type(d, field->type);
        uint64_t offset = layout_descend(&d->program->layouts, RULE_PACKED,
                                         &(struct layout_cursor){.type = type}, i);
        struct span span = span_of(d, field->type, 8 * offset);
        if (field->bit_fields.count == 0)
            VEC_PUSH(arena, &parts.elements,
                     field->is_base ? derived(d, TAG_INHERITANCE, NULL, base, span)
                                    : derived(d, TAG_MEMBER, field->name, base, span));
        VEC_FOR_EACH (bit_field, &field->bit_fields) {
            span.size = bit_field->width;
            VEC_PUSH(arena, &parts.elements, derived(d, TAG_MEMBER, bit_field->name, base, span));
            span.offset += span.size;
        }
    }
    return composite(d, type, &parts);
}

struct ll_metadata *describe_type(struct describer *d, const struct ir_type *type)
{
    struct ll_metadata *record = map_get(&d->types, type->id);
    if (record == NULL) {
        record = type->kind == IR_TYPE_SCALAR   ? describe_scalar(d, type)
                 : type->kind == IR_TYPE_ARRAY  ? describe_array(d, type)
                 : type->kind == IR_TYPE_STRUCT ? describe_struct(d, type)
                                                : describe_numbers(d, type);
        map_put(d->program->arena, &d->types, type->id, record);
    }
    return record;
}
