/* plugin.c: the accessors. Each opaque type of the interface wraps one of the IR's. */
#include "targets/plugin/plugin.h"

#include "compiler/ir/text/words.h"

struct hlsl_job {
    struct ir_module *module;
    struct buffer *object;
    struct map numbers;
    uint32_t number_count;
};

struct hlsl_function {
    struct ir_function is;
};
struct hlsl_region {
    struct ir_region is;
};
struct hlsl_label {
    struct ir_label is;
};
struct hlsl_value {
    struct ir_inst is;
};
struct hlsl_type {
    struct ir_type is;
};
struct hlsl_annotations {
    struct annotations is;
};

#define AS(wrapper, thing) ((const struct hlsl_##wrapper *)(thing))
#define ITEM(list, index) ((index) < (list)->count ? (list)->items[index] : NULL)

static bool has_bit(enum word_list list, uint32_t bits, const char *name)
{
    for (uint32_t i = 0; ir_word(list, i) != NULL; i++)
        if (text_equal(ir_word(list, i), name))
            return bits >> i & 1;
    return false;
}

static const struct attribute *attribute_named(const struct hlsl_annotations *annotations,
                                               const char *name)
{
    const struct attribute *attribute = annotations->is.attributes;
    while (attribute != NULL && !text_equal(attribute_info[attribute->kind].spelling, name))
        attribute = attribute->next;
    return attribute;
}

/* As in the table of attributes, or zero if there is no such argument. */
static char argument_sort(const struct attribute *attribute, uint32_t index)
{
    if (attribute == NULL || index >= attribute->count)
        return '\0';
    return ascii_lower(attribute_info[attribute->kind].arguments[index]);
}

static void on_write(struct hlsl_job *job, const void *bytes, size_t size)
{
    buffer_append(job->object, bytes, size);
}

static void on_error(struct hlsl_job *job, const struct hlsl_value *value, const char *message)
{
    diag_error(&job->module->context->diag, value != NULL ? value->is.loc : NO_LOC, "%s", message);
}

static void *on_allocate(struct hlsl_job *job, size_t size)
{
    return ARENA_ARRAY(job->module->arena, char, size);
}

static uint32_t on_number(struct hlsl_job *job, const void *thing)
{
    if (map_get_number(&job->numbers, pointer_key(thing)) == 0)
        map_put_number(job->module->arena, &job->numbers, pointer_key(thing), ++job->number_count);
    return (uint32_t)map_get_number(&job->numbers, pointer_key(thing));
}

static const char *on_triple(struct hlsl_job *job)
{
    return job->module->settings.triple;
}

static const char *on_option(struct hlsl_job *job, const char *name)
{
    const struct target_option *option = target_option(&job->module->settings, name);
    return option == NULL ? NULL : option->value_count > 0 ? option->values[0] : "";
}

static const struct hlsl_value *on_global(struct hlsl_job *job, uint32_t index)
{
    const struct ir_global *global = ITEM(&job->module->globals, index);
    return global != NULL ? AS(value, global->address) : NULL;
}

static const struct hlsl_function *on_function(struct hlsl_job *job, uint32_t index)
{
    return AS(function, ITEM(&job->module->functions, index));
}

static const char *on_stage(struct hlsl_job *job, const struct hlsl_function *function)
{
    VEC_FOR_EACH (entry, &job->module->entries)
        if (entry->function == &function->is)
            return stage_name(entry->stage);
    return NULL;
}

static const char *on_function_name(const struct hlsl_function *function)
{
    return function->is.name;
}

static const struct hlsl_type *on_result(const struct hlsl_function *function)
{
    return AS(type, function->is.result);
}

static const struct hlsl_value *on_parameter(const struct hlsl_function *function, uint32_t index)
{
    return AS(value, ITEM(&function->is.parameters, index));
}

static const struct hlsl_value *on_variable(const struct hlsl_function *function, uint32_t index)
{
    return AS(value, ITEM(&function->is.variables, index));
}

static const struct hlsl_region *on_body(const struct hlsl_function *function)
{
    return AS(region, function->is.body);
}

static const struct hlsl_annotations *on_function_annotations(struct hlsl_job *job,
                                                              const struct hlsl_function *function)
{
    struct hlsl_annotations *annotations = ARENA_NEW(job->module->arena, struct hlsl_annotations);
    annotations->is.attributes = (struct attribute *)function->is.attributes;
    return annotations;
}

static const struct hlsl_value *on_first(const struct hlsl_region *region)
{
    return AS(value, region->is.first);
}

static const struct hlsl_label *on_entry(const struct hlsl_region *region)
{
    return AS(label, &region->is.entry);
}

static bool on_is_default(const struct hlsl_region *region)
{
    return region->is.is_default;
}

static bool on_case_bits(const struct hlsl_region *region, uint32_t index, uint64_t *bits)
{
    if (index < region->is.case_count)
        *bits = region->is.cases[index];
    return index < region->is.case_count;
}

static const struct hlsl_value *on_first_phi(const struct hlsl_label *label)
{
    return AS(value, label->is.phis);
}

static const struct hlsl_value *on_next(const struct hlsl_value *value)
{
    return AS(value, value->is.next);
}

static const char *on_operation(const struct hlsl_value *value)
{
    return ir_op_info[value->is.op].spelling;
}

static const struct hlsl_type *on_type(const struct hlsl_value *value)
{
    return AS(type, value->is.type);
}

static const char *on_space(const struct hlsl_value *value)
{
    return value->is.space != SPACE_NONE ? ir_space_info[value->is.space].spelling : NULL;
}

static const struct hlsl_value *on_operand(const struct hlsl_value *value, uint32_t index)
{
    return index < value->is.count ? AS(value, value->is.operands[index]) : NULL;
}

static uint64_t on_immediate(const struct hlsl_value *value)
{
    enum ir_op op = value->is.op;
    bool holds_pointer = op == IR_GLOBAL || op == IR_CALL || op == IR_JUMP || op == IR_PHI ||
                         ir_has_trait(&value->is, OP_CONSTRUCT);
    return holds_pointer ? 0 : value->is.immediate;
}

static const char *on_immediate_name(const struct hlsl_value *value)
{
    return ir_word(ir_immediate_words(value->is.op), value->is.immediate);
}

static bool on_has_flag(const struct hlsl_value *value, const char *name)
{
    return has_bit(WORDS_FLAGS, value->is.flags, name);
}

static const struct hlsl_region *on_region(const struct hlsl_value *value, uint32_t index)
{
    if (!ir_has_trait(&value->is, OP_CONSTRUCT) || index >= value->is.construct->region_count)
        return NULL;
    return AS(region, &value->is.construct->regions[index]);
}

static const struct hlsl_label *on_label(const struct hlsl_value *value)
{
    if (ir_has_trait(&value->is, OP_CONSTRUCT))
        return AS(label, &value->is.construct->exit);
    return value->is.op == IR_JUMP ? AS(label, value->is.label) : NULL;
}

static const struct hlsl_value *on_incoming(const struct hlsl_value *phi,
                                            const struct hlsl_value *source)
{
    return on_operand(phi, ir_source_index(phi->is.label, &source->is));
}

static const struct hlsl_function *on_callee(const struct hlsl_value *call)
{
    return call->is.op == IR_CALL ? AS(function, call->is.callee) : NULL;
}

static const char *on_global_name(const struct hlsl_value *address)
{
    return address->is.global->name;
}

static const struct hlsl_value *on_initializer(const struct hlsl_value *address)
{
    return AS(value, address->is.global->initializer);
}

static bool on_is_used(const struct hlsl_value *address)
{
    return address->is.global->is_used;
}

static const char *on_semantic(const struct hlsl_value *address, uint32_t *index)
{
    *index = address->is.global->stage.semantic_index;
    return address->is.global->stage.semantic;
}

static const struct hlsl_annotations *on_global_annotations(const struct hlsl_value *address)
{
    return AS(annotations, &address->is.global->annotations);
}

static enum hlsl_kind on_kind(const struct hlsl_type *type)
{
    static const uint8_t of_class[] = {[IR_CLASS_BOOL] = HLSL_BOOL,
                                       [IR_CLASS_SIGNED] = HLSL_SIGNED,
                                       [IR_CLASS_UNSIGNED] = HLSL_UNSIGNED,
                                       [IR_CLASS_FLOAT] = HLSL_FLOAT};
    static const uint8_t of_kind[] = {
        [IR_TYPE_VOID] = HLSL_VOID,     [IR_TYPE_VECTOR] = HLSL_VECTOR,
        [IR_TYPE_MATRIX] = HLSL_MATRIX, [IR_TYPE_ARRAY] = HLSL_ARRAY,
        [IR_TYPE_STRUCT] = HLSL_STRUCT, [IR_TYPE_RESOURCE] = HLSL_RESOURCE};
    return type->is.kind == IR_TYPE_SCALAR ? of_class[ir_class(&type->is)] : of_kind[type->is.kind];
}

static uint32_t on_bits(const struct hlsl_type *type)
{
    return ir_bits(&type->is);
}

static uint32_t on_length(const struct hlsl_type *type)
{
    return type->is.length;
}

static const struct hlsl_type *on_part(const struct hlsl_type *type, uint32_t index)
{
    if (type->is.kind == IR_TYPE_STRUCT)
        return index < type->is.length ? AS(type, type->is.fields[index].type) : NULL;
    return index == 0 || index < type->is.length ? AS(type, type->is.element) : NULL;
}

static const char *on_type_name(const struct hlsl_type *type)
{
    if (type->is.kind == IR_TYPE_RESOURCE)
        return resource_shape_info[type->is.shape].spelling;
    return ir_is_numeric(&type->is) ? ir_scalar_info[type->is.scalar].spelling : type->is.name;
}

static bool on_has_resource_flag(const struct hlsl_type *type, const char *name)
{
    return has_bit(WORDS_RESOURCE_FLAGS, type->is.resource_flags, name);
}

static const char *on_field_name(const struct hlsl_type *type, uint32_t index)
{
    return index < type->is.length ? type->is.fields[index].name : NULL;
}

static const struct hlsl_annotations *on_field_annotations(const struct hlsl_type *type,
                                                           uint32_t index)
{
    return index < type->is.length ? AS(annotations, &type->is.fields[index].annotations) : NULL;
}

static bool on_has_modifier(const struct hlsl_annotations *annotations, const char *name)
{
    return has_bit(WORDS_MODIFIERS, annotations->is.modifiers, name);
}

static struct hlsl_binding on_binding(const struct hlsl_annotations *annotations)
{
    const struct register_binding *binding = &annotations->is.binding;
    return (struct hlsl_binding){binding->letter, binding->number, binding->space};
}

static bool on_pack_offset(const struct hlsl_annotations *annotations, uint32_t *bytes)
{
    *bytes = annotations->is.pack_offset;
    return annotations->is.has_pack_offset;
}

static bool on_has_attribute(const struct hlsl_annotations *annotations, const char *name)
{
    return attribute_named(annotations, name) != NULL;
}

static bool on_attribute_number(const struct hlsl_annotations *annotations, const char *name,
                                uint32_t index, double *number)
{
    const struct attribute *attribute = attribute_named(annotations, name);
    char sort = argument_sort(attribute, index);
    if (sort == '\0' || argument_is_text(sort))
        return false;
    *number = sort == 'f' ? attribute->arguments[index].real
                          : (double)attribute->arguments[index].integer;
    return true;
}

static const char *on_attribute_text(const struct hlsl_annotations *annotations, const char *name,
                                     uint32_t index)
{
    const struct attribute *attribute = attribute_named(annotations, name);
    return argument_is_text(argument_sort(attribute, index)) ? attribute->arguments[index].text
                                                             : NULL;
}

void plugin_emit(const struct hlsl_target *plugin, struct ir_module *module, struct buffer *object)
{
    const struct hlsl_ir accessors = {
        .size = sizeof accessors,
        .write = on_write,
        .error = on_error,
        .allocate = on_allocate,
        .number = on_number,
        .triple = on_triple,
        .option = on_option,
        .global = on_global,
        .function = on_function,
        .stage = on_stage,
        .function_name = on_function_name,
        .result = on_result,
        .parameter = on_parameter,
        .variable = on_variable,
        .body = on_body,
        .function_annotations = on_function_annotations,
        .first = on_first,
        .entry = on_entry,
        .is_default = on_is_default,
        .case_bits = on_case_bits,
        .first_phi = on_first_phi,
        .next = on_next,
        .operation = on_operation,
        .type = on_type,
        .space = on_space,
        .operand = on_operand,
        .immediate = on_immediate,
        .immediate_name = on_immediate_name,
        .has_flag = on_has_flag,
        .region = on_region,
        .label = on_label,
        .incoming = on_incoming,
        .callee = on_callee,
        .global_name = on_global_name,
        .initializer = on_initializer,
        .is_used = on_is_used,
        .semantic = on_semantic,
        .global_annotations = on_global_annotations,
        .kind = on_kind,
        .bits = on_bits,
        .length = on_length,
        .part = on_part,
        .type_name = on_type_name,
        .has_resource_flag = on_has_resource_flag,
        .field_name = on_field_name,
        .field_annotations = on_field_annotations,
        .has_modifier = on_has_modifier,
        .binding = on_binding,
        .pack_offset = on_pack_offset,
        .has_attribute = on_has_attribute,
        .attribute_number = on_attribute_number,
        .attribute_text = on_attribute_text,
    };
    plugin->emit(&accessors, &(struct hlsl_job){.module = module, .object = object});
}
