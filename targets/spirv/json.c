/* json.c: sets, bindings and offsets for the JSON reflection. */
#include "targets/spirv/emitter.h"

static struct reflected_extent extent(void *layouts, uint32_t rule, const struct ir_type *type,
                                      bool row_major)
{
    const struct layout *layout = layout_of(layouts, type, rule, row_major);
    return (struct reflected_extent){layout->size,
                                     type->kind == IR_TYPE_MATRIX ? layout->stride : layout->step};
}

static uint32_t offset(void *layouts, uint32_t rule, const struct ir_type *type, uint32_t field)
{
    const struct layout *layout = layout_of(layouts, type, rule, false);
    return layout->form == FORM_STRUCT ? layout->fields[field].offset : 0;
}

static struct reflected_resource reflect_descriptor(struct emitter *e,
                                                    const struct descriptor *descriptor)
{
    struct reflected_resource resource = {
        .name = spirv_descriptor_name(e, descriptor),
        .global = descriptor->global,
        .type = descriptor->type,
        .count = descriptor->count,
        .rule = descriptor->contents != NULL ? descriptor->contents->rule : LAYOUT_VALUE,
        .has_counter = descriptor->counter != 0,
    };
    struct reflected_number *next = resource.place;
    if (descriptor->is_unbound)
        resource.kind =
            descriptor->storage == SpvStorageClassPushConstant ? "pushconstant" : "shaderrecord";
    if (descriptor->slot.is_set) {
        *next++ = (struct reflected_number){"set", descriptor->slot.set};
        *next++ = (struct reflected_number){"binding", descriptor->slot.binding};
    }
    if (resource.has_counter) {
        *next++ = (struct reflected_number){"counter_set", descriptor->counter_slot.set};
        *next++ = (struct reflected_number){"counter_binding", descriptor->counter_slot.binding};
    }
    const struct attribute *attachment =
        descriptor->global == NULL ? NULL
                                   : attribute_find(descriptor->global->annotations.attributes,
                                                    ATTRIBUTE_VK_INPUT_ATTACHMENT_INDEX);
    if (attachment != NULL)
        *next = (struct reflected_number){"input_attachment",
                                          (uint32_t)attachment->arguments[0].integer};
    return resource;
}

void spirv_write_json_reflection(struct emitter *e, struct buffer *out)
{
    struct reflection *reflection = &e->reflection;
    reflection->module = e->module;
    reflection->entry_name =
        e->module->settings.stage != STAGE_LIBRARY ? e->options.entry_name : NULL;
    reflection->layouts = &e->layouts;
    reflection->extent = extent;
    reflection->offset = offset;
    VEC_FOR_EACH (item, &e->descriptors)
        if ((*item)->variable != 0 || (*item)->wide_variable != 0 || (*item)->counter != 0)
            VEC_PUSH(e->arena, &reflection->resources, reflect_descriptor(e, *item));
    reflection_write(reflection, out);
}
