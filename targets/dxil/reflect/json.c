/* json.c: registers and offsets for the JSON reflection. */
#include "targets/dxil/reflect/reflect.h"
#include "targets/reflection.h"

static struct reflected_extent extent(void *layouts, uint32_t rule, const struct ir_type *type,
                                      bool row_major)
{
    struct reflected_extent result = {.size = layout_size(layouts, rule, type, row_major)};
    struct layout_cursor cursor = {.type = type, .row_major = row_major};
    if (type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_MATRIX)
        result.stride = layout_descend(layouts, rule, &cursor, 0);
    if (type->kind == IR_TYPE_MATRIX && !row_major)
        result.stride = cursor.component_stride;
    return result;
}

static uint32_t offset(void *layouts, uint32_t rule, const struct ir_type *type, uint32_t field)
{
    return layout_descend(layouts, rule, &(struct layout_cursor){.type = type}, field);
}

static struct reflected_resource reflect_resource(const struct resource *resource)
{
    struct reflected_resource result = {
        .name = resource->name,
        .global = resource->global,
        .type = resource->type,
        .count = resource->count == UNBOUNDED ? 0 : resource->count,
        .rule = resource->kind == KIND_STRUCTURED_BUFFER ? RULE_PACKED : RULE_ROWS,
        .has_counter = resource_has_counter(resource),
    };
    struct reflected_number *next = result.place;
    if (resource->space != UNBOUND)
        *next++ = (struct reflected_number){"space", resource->space};
    if (resource->first != UNBOUND)
        *next = (struct reflected_number){"register", resource->first};
    return result;
}

static struct reflected_variable reflect_variable(const struct program *program,
                                                  const struct ir_global *global)
{
    const struct stage_variable *variable = &program->variable_of[global->index];
    struct reflected_variable result = {.global = global,
                                        .is_system_value = variable->semantic != SV_USER};
    const struct element *element = variable->element;
    if (element != NULL && element->row != NO_ROW) {
        result.place[0] =
            (struct reflected_number){"location", (uint32_t)element->row + variable->first_row};
        result.place[1] = (struct reflected_number){"component", (uint32_t)element->column};
    }
    return result;
}

void write_json_reflection(struct program *program, struct buffer *out)
{
    struct reflection reflection = {.module = program->source,
                                    .layouts = &program->layouts,
                                    .extent = extent,
                                    .offset = offset};
    VEC_FOR_EACH (item, &program->source->globals) {
        const struct ir_global *global = *item;
        if (program->resource_of[global->index] != NULL)
            VEC_PUSH(program->arena, &reflection.resources,
                     reflect_resource(program->resource_of[global->index]));
        else if ((global->space == SPACE_INPUT || global->space == SPACE_OUTPUT) &&
                 global->stage.semantic != NULL)
            VEC_PUSH(program->arena, &reflection.variables, reflect_variable(program, global));
    }
    reflection_write(&reflection, out);
}
