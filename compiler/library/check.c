/* check.c: reads every definition of the layers, so that a broken one is found before it ships. A
 * body is checked for each object, each scalar of its families and each size up to four. */
#include "compiler/library/internal.h"

enum {
    SAMPLE_SIZES = 4
};

static bool is_available(const struct sema *sema, enum scalar_kind scalar)
{
    const struct ir_scalar_info *info = &ir_scalar_info[scalar_info[scalar].lowered];
    if (sema->request->target.native_16bit)
        return !info->min_precision && scalar != SCALAR_HALF;
    return info->bits != 16;
}

static const struct type *sample_object(struct sema *sema, const struct object *object)
{
    struct type model = object->model;
    if (object->holds != HOLDS_NOTHING && object->holds < HOLDS_FEEDBACK)
        model.element = vector_type(sema, SCALAR_FLOAT, 4);
    return intern_type(sema, &model);
}

static const struct type *sample_any(struct sema *sema, uint16_t size)
{
    const struct type *record = find_library_type(sema, name_of(&sema->context->names, "RayDesc"));
    return size == 1 && record != NULL ? record : vector_type(sema, SCALAR_UINT, size);
}

/* Each family takes `scalar` if it can. False if the combination is not worth a check. */
static bool choose_variables(struct sema *sema, const struct signature *signature,
                             enum scalar_kind scalar, struct deduction *deduction)
{
    for (uint32_t i = 0; i < signature->variable_count; i++) {
        const struct family *family = signature->variables[i];
        if (family->scalars == 0) {
            deduction->variables[i] = sample_object(sema, family->objects.items[0]);
            continue;
        }
        enum scalar_kind chosen = family->scalars >> scalar & 1 ? scalar : family->first;
        if (!is_available(sema, chosen))
            return false;
        deduction->variables[i] = scalar_type(sema, chosen);
    }
    return true;
}

static void choose_sizes(struct deduction *deduction, uint16_t size)
{
    static const uint8_t shapes[SAMPLE_SIZES] = {PATTERN_SCALAR, PATTERN_MATRIX, PATTERN_VECTOR,
                                                 PATTERN_VECTOR};
    for (unsigned slot = SIZE_FIRST_LETTER; slot < SIZE_COUNT; slot++)
        if (deduction->sizes[slot] == UNDECIDED_SIZE)
            deduction->sizes[slot] = size;
    deduction->any_shape = shapes[size - 1];
}

static bool types_exist(struct sema *sema, const struct signature *signature,
                        const struct deduction *deduction)
{
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (parameter_exists(&signature->parameters[i], deduction) &&
            pattern_type(sema, &signature->parameters[i].pattern, deduction) == NULL)
            return false;
    return pattern_type(sema, &signature->result, deduction) != NULL;
}

/* With all the optional arguments, and with none. */
static void check_instances(struct sema *sema, struct signature *signature,
                            struct deduction *deduction)
{
    if (!conditions_hold(signature, deduction) || !types_exist(sema, signature, deduction))
        return;
    deduction->given = signature->parameter_count;
    function_body(sema, instantiate(sema, signature, deduction));
    while (deduction->given != 0 && signature->parameters[deduction->given - 1].is_optional)
        deduction->given--;
    function_body(sema, instantiate(sema, signature, deduction));
}

/* Stops at the first instance that is wrong, since the others would only repeat it. */
static bool check_for_object(struct sema *sema, struct signature *signature,
                             const struct type *self)
{
    uint32_t errors = sema->diag->error_count;
    uint32_t scalar_count = signature->variable_count != 0 ? SCALAR_KIND_COUNT : 1;
    for (enum scalar_kind scalar = 0; scalar < scalar_count; scalar++) {
        for (uint16_t size = 1; size <= (uint16_t)SAMPLE_SIZES; size++) {
            struct deduction deduction;
            start_deduction(&deduction, self);
            choose_sizes(&deduction, size);
            deduction.any = signature->uses_any ? sample_any(sema, size) : NULL;
            if (choose_variables(sema, signature, scalar, &deduction))
                check_instances(sema, signature, &deduction);
            if (sema->diag->error_count != errors)
                return false;
        }
    }
    return true;
}

static void check_signature(struct sema *sema, struct signature *signature)
{
    if (signature == NULL || signature->body == NULL ||
        (signature->needs_16bit && !sema->request->target.native_16bit))
        return;
    if (signature->receiver == NULL) {
        check_for_object(sema, signature, NULL);
        return;
    }
    VEC_FOR_EACH (object, &signature->receiver->objects)
        if (!check_for_object(sema, signature, sample_object(sema, *object)))
            return;
}

void library_check(struct sema *sema)
{
    read_rare_files(sema);
    read_all_ordinary(sema);
    for (struct entry *entry = sema->library->first; entry != NULL; entry = entry->following) {
        if (entry->kind == ENTRY_FAMILY)
            entry_family(sema, entry);
        else if (entry->kind == ENTRY_OBJECT)
            entry_object(sema, entry);
        else if (entry->kind == ENTRY_INTRINSIC || entry->kind == ENTRY_METHOD)
            check_signature(sema, entry_signature(sema, entry));
    }
}
