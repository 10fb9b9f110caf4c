/* foreign.c: vk::SpirvType and vk::SpirvOpaqueType. Such a type is a leaf whose `element` is a
 * struct that describes it, as ir/type.h lays down. */
#include "compiler/library/internal.h"

#include "compiler/parse/parse.h"

#include <inttypes.h>

static struct attribute *new_attribute(struct sema *sema, enum attribute_kind kind, source_loc loc,
                                       const int64_t *numbers, uint32_t count)
{
    struct attribute *attribute = ARENA_NEW(sema->context->arena, struct attribute);
    *attribute = (struct attribute){.kind = kind, .loc = loc, .count = count};
    for (uint32_t i = 0; i < count; i++)
        attribute->arguments[i].integer = numbers[i];
    return attribute;
}

static void add_field(struct sema *sema, struct decl *record, const struct type *type,
                      struct attribute *attribute)
{
    struct arena *arena = sema->context->arena;
    struct decl *field = ARENA_NEW(arena, struct decl);
    struct annotations *annotations = ARENA_NEW(arena, struct annotations);
    annotations->attributes = attribute;
    *field = (struct decl){.kind = DECL_FIELD,
                           .name = record->name,
                           .loc = record->loc,
                           .index = record->members.count,
                           .type = type,
                           .annotations = annotations,
                           .owner = record};
    VEC_PUSH(arena, &record->members, field);
}

/* The member by which vk::integral_constant or vk::Literal is known, or NULL. */
static struct decl *marker(struct sema *sema, const struct type *type, const char *name)
{
    if (type->kind != TYPE_STRUCT)
        return NULL;
    return lookup_member(sema, type->decl, name_of(&sema->context->names, name));
}

static bool add_operand(struct sema *sema, struct decl *record,
                        const struct template_argument *argument, struct buffer *key)
{
    const struct type *type = argument->type.type;
    if (argument->value != NULL || type->kind == TYPE_POISON) {
        if (argument->value != NULL && !is_poison(argument->value))
            diag_error(sema->diag, argument->loc,
                       "an operand of a SPIR-V type must be a type, such as vk::integral_constant");
        return false;
    }
    buffer_printf(key, " %u", type->id);
    struct decl *literal = marker(sema, type, "__literal");
    if (literal != NULL)
        type = literal->type;
    struct decl *constant = marker(sema, type, "__constant");
    if (constant == NULL && literal != NULL) {
        diag_error(sema->diag, argument->loc, "vk::Literal must hold a vk::integral_constant");
        return false;
    }
    if (constant == NULL) {
        add_field(sema, record, type, NULL);
        return true;
    }
    int64_t value = 0;
    if (!check_integer_constant(sema, check_name(sema, argument->loc, constant), "an operand",
                                &value))
        return false;
    add_field(sema, record, constant->type,
              new_attribute(sema,
                            literal != NULL ? ATTRIBUTE_VK_EXT_LITERAL : ATTRIBUTE_VK_EXT_CONSTANT,
                            argument->loc, &value, 1));
    return true;
}

const struct type *foreign_type(struct sema *sema, source_loc loc, const struct object *object,
                                const struct template_argument *arguments, uint32_t count)
{
    struct arena *arena = sema->context->arena;
    const char *name = object->model.object_name;
    int64_t numbers[3] = {0}; /* the opcode, the size and the alignment */
    uint32_t number_count = object->model.variety;
    if (count < number_count) {
        diag_error(sema->diag, loc, "too few template arguments for '%s'", name);
        return sema->poison_type;
    }
    struct buffer key = {.arena = arena};
    for (uint32_t i = 0; i < number_count; i++) {
        if (arguments[i].value != NULL &&
            !check_integer_constant(sema, arguments[i].value, "this argument", &numbers[i]))
            return sema->poison_type;
        if (numbers[i] < 1 || numbers[i] > UINT16_MAX ||
            (i == 2 && (numbers[i] & (numbers[i] - 1)))) {
            diag_error(sema->diag, arguments[i].loc, "'%s' needs an opcode%s", name,
                       number_count > 1 ? ", a size and a power of two, each" : "");
            return sema->poison_type;
        }
        buffer_printf(&key, "%" PRId64 ":", numbers[i]);
    }

    struct decl *record = ARENA_NEW(arena, struct decl);
    *record = (struct decl){.kind = DECL_STRUCT,
                            .flags = DECL_IS_DEFINED,
                            .name = name_of(&sema->context->names, name),
                            .loc = loc,
                            .annotations = ARENA_NEW(arena, struct annotations)};
    add_field(sema, record, scalar_type(sema, SCALAR_UINT),
              new_attribute(sema, ATTRIBUTE_VK_EXT_TYPE, loc, numbers, COUNT_OF(numbers)));
    for (uint32_t i = number_count; i < count; i++)
        if (!add_operand(sema, record, &arguments[i], &key))
            return sema->poison_type;

    name_id identity = name_of(&sema->context->names, buffer_text(&key));
    const struct type *type = map_get(&sema->library->foreign_types, identity);
    if (type != NULL)
        return type;
    record->type = intern_type(sema, &(struct type){.kind = TYPE_STRUCT, .decl = record});
    type =
        intern_type(sema, &(struct type){.kind = TYPE_FOREIGN,
                                         .element = record->type,
                                         .object_name = arena_printf(
                                             arena, "vk::%s<%" PRId64 ", ...>", name, numbers[0])});
    map_put(arena, &sema->library->foreign_types, identity, type);
    return type;
}

void library_add_requirements(struct sema *sema, const struct type *type,
                              const struct attribute *attributes)
{
    struct attribute *definition = type->element->decl->members.items[0]->annotations->attributes;
    for (; attributes != NULL; attributes = attributes->next) {
        struct attribute *copy = arena_copy(sema->context->arena, attributes, sizeof *attributes);
        copy->next = definition->next;
        definition->next = copy;
    }
}
