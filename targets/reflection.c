/* reflection.c: finds the members that are used, and writes reflection as JSON. */
#include "targets/reflection.h"

#include "compiler/support/json_writer.h"

#include <inttypes.h>

enum {
    WHOLE_BUFFER = INT32_MAX,
    MAX_MEMBERS = 1 << 18, /* structs within structs multiply */
};

static uint64_t member_key(const struct ir_global *buffer, uint32_t field)
{
    return (uint64_t)buffer->index << 32 | field;
}

static void note_read(struct arena *arena, struct member_uses *uses, const struct ir_inst *address)
{
    uint32_t field = WHOLE_BUFFER;
    for (; address->op == IR_ACCESS; address = address->operands[0])
        field = address->operands[0]->type->kind == IR_TYPE_STRUCT
                    ? (uint32_t)address->operands[1]->bits
                    : WHOLE_BUFFER;
    const struct ir_global *buffer =
        address->op == IR_CONTENTS ? ir_handle_global(address->operands[0]) : NULL;
    if (buffer != NULL)
        map_put_number(arena, &uses->read, member_key(buffer, field), true);
}

static void find_reads(struct arena *arena, struct member_uses *uses,
                       const struct ir_region *region)
{
    IR_FOR_EACH (inst, region->first) {
        if (inst->op == IR_LOAD && inst->operands[0]->space == SPACE_CONSTANT)
            note_read(arena, uses, inst->operands[0]);
        else if (ir_has_trait(inst, OP_CONSTRUCT))
            for (uint32_t i = 0; i < inst->construct->region_count; i++)
                find_reads(arena, uses, &inst->construct->regions[i]);
    }
}

struct member_uses find_member_uses(const struct ir_module *module)
{
    struct member_uses uses = {0};
    VEC_FOR_EACH (function, &module->functions)
        if ((*function)->body != NULL)
            find_reads(module->arena, &uses, (*function)->body);
    return uses;
}

bool is_member_used(const struct member_uses *uses, const struct ir_global *buffer, uint32_t field)
{
    return map_get_number(&uses->read, member_key(buffer, field)) != 0 ||
           map_get_number(&uses->read, member_key(buffer, WHOLE_BUFFER)) != 0;
}

const char *reflected_name(struct arena *arena, const struct ir_field *field)
{
    if (field->qualifier != NULL)
        return arena_printf(arena, "%s%s", field->qualifier, field->name);
    return field->is_base ? field->type->name : field->name;
}

const char *hlsl_type_name(struct arena *arena, const struct ir_type *type)
{
    static const char names[IR_SCALAR_COUNT][11] = {
        [IR_BOOL] = "bool",          [IR_I16] = "int16_t",
        [IR_U16] = "uint16_t",       [IR_I32] = "int",
        [IR_U32] = "uint",           [IR_I64] = "int64_t",
        [IR_U64] = "uint64_t",       [IR_F16] = "float16_t",
        [IR_F32] = "float",          [IR_F64] = "double",
        [IR_MIN_I16] = "min16int",   [IR_MIN_U16] = "min16uint",
        [IR_MIN_F16] = "min16float",
    };
    type = ir_innermost(type);
    switch (type->kind) {
    case IR_TYPE_SCALAR:
        return names[type->scalar];
    case IR_TYPE_VECTOR:
        return arena_printf(arena, type->length <= 4 ? "%s%u" : "vector<%s, %u>",
                            names[type->scalar], type->length);
    case IR_TYPE_MATRIX:
        return arena_printf(arena, "%sx%u",
                            arena_printf(arena, "%s%u", names[type->scalar], type->length),
                            ir_component_count(type->element));
    default:
        return type->name != NULL ? type->name : "";
    }
}

struct report {
    const struct reflection *reflection;
    struct arena *arena;
    struct json_writer json;
    struct member_uses uses;
    const struct reflected_resource *resource;
    uint32_t member_count;
};

static void write_place(struct report *r, const struct reflected_number *place)
{
    for (uint32_t i = 0; i < MAX_REFLECTED_NUMBERS && place[i].key != NULL; i++)
        json_number(&r->json, place[i].key, place[i].value);
}

static void write_type(struct report *r, const struct ir_type *type)
{
    json_text(&r->json, "type", hlsl_type_name(r->arena, type));
    if (type->kind != IR_TYPE_ARRAY)
        return;
    struct buffer list = {.arena = r->arena};
    for (; type->kind == IR_TYPE_ARRAY; type = type->element)
        buffer_printf(&list, "%s%u", list.size == 0 ? "[" : ", ", type->length);
    buffer_puts(&list, "]");
    json_raw(&r->json, "dimensions", buffer_text(&list));
}

static struct reflected_extent extent_of(const struct report *r, const struct ir_type *type,
                                         bool row_major)
{
    return r->reflection->extent(r->reflection->layouts, r->resource->rule, type, row_major);
}

static void write_bit_fields(struct report *r, const struct ir_field *field)
{
    uint32_t offset = 0;
    json_open(&r->json, "bit_fields", '[');
    VEC_FOR_EACH (bit_field, &field->bit_fields) {
        json_open(&r->json, NULL, '{');
        json_text(&r->json, "name", bit_field->name);
        json_number(&r->json, "first_bit", offset);
        json_number(&r->json, "width", bit_field->width);
        json_close(&r->json, '}');
        offset += bit_field->width;
    }
    json_close(&r->json, ']');
}

static void write_members(struct report *r, const struct ir_type *type,
                          const struct ir_global *buffer);

/* `buffer` is the constant buffer that the value fills, or NULL. */
static void write_layout(struct report *r, const struct ir_type *type, bool row_major,
                         const struct ir_global *buffer)
{
    write_type(r, type);
    json_number(&r->json, "size", extent_of(r, type, row_major).size);
    const struct ir_type *last_array = NULL;
    for (; type->kind == IR_TYPE_ARRAY; type = type->element)
        last_array = type;
    if (last_array != NULL)
        json_number(&r->json, "array_stride", extent_of(r, last_array, row_major).stride);
    if (type->kind == IR_TYPE_MATRIX) {
        json_bool(&r->json, "row_major", row_major);
        json_number(&r->json, "matrix_stride", extent_of(r, type, row_major).stride);
    } else if (type->kind == IR_TYPE_STRUCT) {
        write_members(r, type, buffer);
    }
}

static void write_members(struct report *r, const struct ir_type *type,
                          const struct ir_global *buffer)
{
    const struct reflection *reflection = r->reflection;
    r->member_count += type->length;
    if (r->member_count > MAX_MEMBERS)
        context_fatal(reflection->module->context, type->fields[0].loc,
                      "the buffers have too many members to reflect: the limit is %d", MAX_MEMBERS);
    json_open(&r->json, "members", '[');
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        json_open(&r->json, NULL, '{');
        json_text(&r->json, "name", reflected_name(r->arena, field));
        json_number(&r->json, "offset",
                    reflection->offset(reflection->layouts, r->resource->rule, type, i));
        if (buffer != NULL)
            json_bool(&r->json, "used", is_member_used(&r->uses, buffer, i));
        if (field->is_base)
            json_bool(&r->json, "base", true);
        write_layout(r, field->type, field->annotations.modifiers & MODIFIER_ROW_MAJOR, NULL);
        if (field->bit_fields.count > 0)
            write_bit_fields(r, field);
        json_close(&r->json, '}');
    }
    json_close(&r->json, ']');
}

static void write_contents(struct report *r)
{
    const struct ir_type *type = r->resource->type;
    bool row_major = type->resource_flags & RESOURCE_ROW_MAJOR;
    bool is_structured = type->shape == SHAPE_STRUCTURED_BUFFER;
    bool is_constant = ir_is_constant_buffer(type);
    if (is_structured) {
        struct ir_types *types = &r->reflection->module->types;
        json_number(&r->json, "stride",
                    extent_of(r, ir_array_type(types, type->element, 0), row_major).stride);
    }
    json_open(&r->json, "element", '{');
    if (is_structured || is_constant)
        write_layout(r, type->element, row_major, is_constant ? r->resource->global : NULL);
    else
        write_type(r, type->element);
    json_close(&r->json, '}');
}

static void write_resource(struct report *r, const struct reflected_resource *resource)
{
    static const struct {
        char key[19];
        uint32_t flag;
    } traits[] = {
        {"writable", RESOURCE_WRITABLE},
        {"rasterizer_ordered", RESOURCE_RASTERIZER_ORDERED},
        {"comparison", RESOURCE_COMPARISON},
    };
    const struct ir_type *type = resource->type;
    r->resource = resource;
    json_open(&r->json, NULL, '{');
    json_text(&r->json, "name", resource->name);
    json_text(&r->json, "kind",
              resource->kind != NULL ? resource->kind : resource_shape_info[type->shape].spelling);
    write_place(r, resource->place);
    json_number(&r->json, "count", resource->count);
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (type->resource_flags & traits[i].flag)
            json_bool(&r->json, traits[i].key, true);
    if (resource->has_counter)
        json_bool(&r->json, "counter", true);
    if (type->element != NULL)
        write_contents(r);
    json_close(&r->json, '}');
}

static void write_variables(struct report *r, const char *key, uint32_t entry, enum ir_space space)
{
    json_open(&r->json, key, '[');
    VEC_FOR_EACH (variable, &r->reflection->variables) {
        const struct ir_global *global = variable->global;
        if (global->stage.entry != entry || global->space != space)
            continue;
        json_open(&r->json, NULL, '{');
        json_text(&r->json, "name", global->name);
        json_text(&r->json, "semantic", global->stage.semantic);
        json_number(&r->json, "semantic_index", global->stage.semantic_index);
        write_type(r, global->stage.per_vertex || global->stage.per_primitive
                          ? global->type->element
                          : global->type);
        write_place(r, variable->place);
        if (global->stage.stream != 0)
            json_number(&r->json, "stream", global->stage.stream);
        if (variable->is_system_value)
            json_bool(&r->json, "system_value", true);
        if (global->stage.per_primitive)
            json_bool(&r->json, "per_primitive", true);
        if (global->stage.per_patch && !global->stage.per_vertex)
            json_bool(&r->json, "per_patch", true);
        json_close(&r->json, '}');
    }
    json_close(&r->json, ']');
}

static void write_entry_point(struct report *r, uint32_t index)
{
    const struct ir_entry_point *entry = &r->reflection->module->entries.items[index];
    const char *new_name = r->reflection->entry_name;
    json_open(&r->json, NULL, '{');
    json_text(&r->json, "name", new_name != NULL ? new_name : entry->function->name);
    json_text(&r->json, "stage", stage_name(entry->stage));
    const struct attribute *threads =
        attribute_find(entry->function->attributes, ATTRIBUTE_NUM_THREADS);
    if (threads != NULL)
        json_raw(&r->json, "threads",
                 arena_printf(r->arena, "[%" PRId64 ", %" PRId64 ", %" PRId64 "]",
                              threads->arguments[0].integer, threads->arguments[1].integer,
                              threads->arguments[2].integer));
    write_variables(r, "inputs", index, SPACE_INPUT);
    write_variables(r, "outputs", index, SPACE_OUTPUT);
    json_close(&r->json, '}');
}

static void write_constant(struct report *r, const struct ir_global *global)
{
    const struct attribute *id =
        attribute_find(global->annotations.attributes, ATTRIBUTE_VK_CONSTANT_ID);
    if (id == NULL)
        return;
    json_open(&r->json, NULL, '{');
    json_text(&r->json, "name", global->name);
    json_number(&r->json, "id", (uint32_t)id->arguments[0].integer);
    write_type(r, global->type);
    uint64_t bits = global->initializer != NULL ? global->initializer->bits : 0;
    json_text(&r->json, "default_bits", arena_printf(r->arena, "0x%" PRIx64, bits));
    json_close(&r->json, '}');
}

void reflection_write(const struct reflection *reflection, struct buffer *out)
{
    const struct ir_module *module = reflection->module;
    struct report r = {.reflection = reflection,
                       .arena = module->arena,
                       .json = json_begin(out, "hlsl-reflection"),
                       .uses = find_member_uses(module)};
    json_text(&r.json, "triple", module->settings.triple);
    json_open(&r.json, "entry_points", '[');
    for (uint32_t i = 0; i < module->entries.count; i++)
        write_entry_point(&r, i);
    json_close(&r.json, ']');
    json_open(&r.json, "resources", '[');
    VEC_FOR_EACH (resource, &reflection->resources)
        write_resource(&r, resource);
    json_close(&r.json, ']');
    json_open(&r.json, "specialization_constants", '[');
    VEC_FOR_EACH (global, &module->globals)
        if ((*global)->space == SPACE_SPECIALIZED)
            write_constant(&r, *global);
    json_close(&r.json, ']');
    json_close(&r.json, '}');
}
