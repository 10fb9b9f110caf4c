/* globals.c: the variables that are neither resources nor inputs and outputs. */
#include "targets/spirv/emitter.h"

struct place spirv_declare_unshared(struct emitter *e, SpvStorageClass storage,
                                    const struct ir_type *type, const char *name,
                                    spirv_id initializer)
{
    return (struct place){
        .variable = spirv_variable(e, storage, spirv_type(e, type), name, initializer),
        .storage = storage,
        .layout = layout_of(&e->layouts, type, LAYOUT_VALUE, false),
    };
}

static SpvStorageClass storage_of(const struct emitter *e, enum ir_space space)
{
    switch (space) {
    case SPACE_SHARED:
        return SpvStorageClassWorkgroup;
    case SPACE_PAYLOAD:
        return e->stage == STAGE_CALLABLE ? SpvStorageClassIncomingCallableDataKHR
                                          : SpvStorageClassIncomingRayPayloadKHR;
    case SPACE_HIT_ATTRIBUTES:
    case SPACE_OUTGOING_ATTRIBUTES:
        return SpvStorageClassHitAttributeKHR;
    case SPACE_OUTGOING_PAYLOAD:
        return e->stage == STAGE_AMPLIFICATION ? SpvStorageClassPrivate
                                               : SpvStorageClassRayPayloadKHR;
    case SPACE_OUTGOING_DATA:
        return SpvStorageClassCallableDataKHR;
    default:
        return SpvStorageClassPrivate;
    }
}

static struct place declare(struct emitter *e, const struct ir_global *global)
{
    if (global->space == SPACE_MESH_PAYLOAD)
        return spirv_declare_task_payload(e, global->type, global->name);
    bool is_report = global->space == SPACE_OUTGOING_ATTRIBUTES;
    if (is_report && e->hit_attributes.variable != 0) {
        if (e->hit_attributes.layout->type != global->type)
            spirv_error(e, "Vulkan lets an intersection shader report only one type of attributes");
        return e->hit_attributes;
    }
    const struct attribute *attributes = global->annotations.attributes;
    const struct attribute *stated = attribute_find(attributes, ATTRIBUTE_VK_EXT_STORAGE_CLASS);
    SpvStorageClass storage = stated != NULL ? (SpvStorageClass)stated->arguments[0].integer
                                             : storage_of(e, global->space);
    bool is_initialized = global->initializer != NULL && storage == SpvStorageClassPrivate;
    struct place place =
        spirv_declare_unshared(e, storage, global->type, global->name,
                               is_initialized ? spirv_value(e, global->initializer) : 0);
    spirv_apply_attributes(e, place.variable, NULL, attributes);
    const struct attribute *binding = attribute_find(attributes, ATTRIBUTE_VK_BINDING);
    if (stated != NULL && binding != NULL) {
        DECORATE(e, place.variable, SpvDecorationDescriptorSet,
                 (uint32_t)binding->arguments[1].integer);
        DECORATE(e, place.variable, SpvDecorationBinding, (uint32_t)binding->arguments[0].integer);
    }
    place.is_coherent = global->space == SPACE_SHARED;
    if (is_report)
        e->hit_attributes = place;
    return place;
}

struct place spirv_global_place(struct emitter *e, const struct ir_global *global)
{
    if (global->space == SPACE_SHARED && !spirv_has_groups(e))
        spirv_error(e, "a %s shader cannot use groupshared '%s'", stage_name(e->stage),
                    global->name);
    struct place *place = &e->places[global->index];
    if (place->variable == 0)
        *place = declare(e, global);
    return *place;
}
