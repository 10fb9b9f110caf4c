/* member.c: the parts of a value: fields, swizzles, matrix members and elements. */
#include "compiler/library/library.h"
#include "compiler/parse/parse.h"
#include "compiler/sema/internal.h"
#include "compiler/support/suggest.h"

#include <inttypes.h>

static uint8_t place_flags(const struct expr *whole)
{
    return whole->flags & (EXPR_IS_PLACE | EXPR_IS_READ_ONLY);
}

static struct expr *own_field(struct sema *sema, source_loc loc, struct expr *object,
                              struct decl *field)
{
    struct expr *part = new_unary(sema, EXPR_FIELD, field->type, object);
    part->loc = loc;
    part->decl = field;
    part->flags = place_flags(object);
    if (field->annotations->modifiers & MODIFIER_CONST)
        part->flags |= EXPR_IS_READ_ONLY;
    return part;
}

struct expr *base_part(struct sema *sema, struct expr *object, const struct decl *record)
{
    while (object->type->decl != record) {
        struct decl *base = base_towards(object->type->decl, record);
        if (base == NULL)
            break; /* an interface, which has no part */
        object = own_field(sema, object->loc, object, base);
    }
    return object;
}

struct expr *new_field(struct sema *sema, source_loc loc, struct expr *object, struct decl *field)
{
    if (is_poison(object) || field->type->kind == TYPE_POISON)
        return sema->poison;
    return own_field(sema, loc, base_part(sema, object, field->owner), field);
}

struct expr *buffer_contents(struct sema *sema, struct expr *object)
{
    if (!is_constant_buffer(object->type))
        return object;
    struct expr *contents = new_unary(sema, EXPR_PRIMITIVE, object->type->element, object);
    contents->op = IR_CONTENTS;
    contents->flags = EXPR_IS_PLACE | EXPR_IS_READ_ONLY;
    return contents;
}

static COLD void offer_fields(struct sema *sema, struct suggestion *suggestion,
                              const struct decl *record)
{
    VEC_FOR_EACH (field, &record->members) {
        if (!((*field)->flags & DECL_IS_BASE))
            suggestion_offer(suggestion, sema_name(sema, (*field)->name));
        else if ((*field)->type->kind == TYPE_STRUCT)
            offer_fields(sema, suggestion, (*field)->type->decl);
    }
}

struct decl *find_member(struct sema *sema, source_loc loc, const struct type *type,
                         struct decl *within, name_id name)
{
    struct decl *record = within != NULL ? within : type->decl;
    if (record != type->decl && base_towards(type->decl, record) == NULL) {
        refuse(sema, loc, "'%s' is not a base of '%s'", sema_name(sema, record->name),
               type_name(sema, type));
        return NULL;
    }
    struct decl *member = lookup_member(sema, record, name);
    if (member != NULL)
        return member;
    struct suggestion suggestion = {.wanted = sema_name(sema, name)};
    offer_fields(sema, &suggestion, record);
    if (suggestion.best != NULL)
        refuse(sema, loc, "no member named '%s' in '%s'; did you mean '%s'?", suggestion.wanted,
               type_name(sema, type), suggestion.best);
    else
        refuse(sema, loc, "no member named '%s' in '%s'", suggestion.wanted, type_name(sema, type));
    return NULL;
}

/* Components as EXPR_SWIZZLE holds them. */
struct swizzle {
    uint8_t components[SHORT_LENGTH];
    uint32_t count;
};

/* These two return what is wrong with the spelling, or NULL. */
static const char *read_vector_swizzle(const char *text, const struct type *type,
                                       struct swizzle *swizzle)
{
    /* One more than the place in "xyzwrgba". */
    static const uint8_t letters[256] = {
        ['x'] = 1, ['y'] = 2, ['z'] = 3, ['w'] = 4, ['r'] = 5, ['g'] = 6, ['b'] = 7, ['a'] = 8};
    unsigned sets = 0;
    if (type->columns > SHORT_LENGTH)
        return "a vector this long can only be indexed";
    for (; *text != '\0'; text++) {
        unsigned letter = letters[(uint8_t)*text];
        if (letter-- == 0)
            return "components are named 'xyzw' or 'rgba'";
        if (swizzle->count == SHORT_LENGTH)
            return "it names more than four components";
        if (letter % SHORT_LENGTH >= type->columns)
            return "it names a component that is out of bounds";
        sets |= 1U << letter / SHORT_LENGTH;
        swizzle->components[swizzle->count++] = letter % SHORT_LENGTH;
    }
    return sets == 3 ? "it mixes 'xyzw' and 'rgba'" : NULL;
}

static NEVER_INLINE const char *read_matrix_swizzle(const char *text, const struct type *type,
                                                    struct swizzle *swizzle)
{
    bool from_zero = text[0] == '_' && text[1] == 'm';
    while (*text != '\0') {
        const char *digits = text + (text[1] == 'm' ? 2 : 1);
        if (text[0] != '_' || !is_ascii_digit(digits[0]) || !is_ascii_digit(digits[1]))
            return "components are named as in '_m00' or '_11'";
        if ((text[1] == 'm') != from_zero)
            return "it mixes the forms '_m00' and '_11'";
        if (swizzle->count == SHORT_LENGTH)
            return "it names more than four components";
        char first = from_zero ? '0' : '1';
        uint32_t row = (uint32_t)(digits[0] - first), column = (uint32_t)(digits[1] - first);
        if (row >= type->rows || column >= type->columns)
            return "it names a component that is out of bounds";
        swizzle->components[swizzle->count++] = (uint8_t)(row * SHORT_LENGTH + column);
        text = digits + 2;
    }
    return NULL;
}

static struct expr *new_swizzle(struct sema *sema, source_loc loc, const struct type *type,
                                struct expr *object, const struct swizzle *swizzle)
{
    struct expr *result = new_unary(sema, EXPR_SWIZZLE, type, object);
    result->loc = loc;
    result->flags = place_flags(object);
    unsigned seen = 0;
    for (uint32_t i = 0; i < swizzle->count; i++) {
        result->swizzle[i] = swizzle->components[i];
        if (seen & 1U << swizzle->components[i])
            result->flags = 0;
        seen |= 1U << swizzle->components[i];
    }
    return result;
}

static struct expr *check_swizzle(struct sema *sema, source_loc loc, struct expr *object,
                                  name_id name)
{
    const struct type *type = object->type;
    const char *text = sema_name(sema, name);
    struct swizzle swizzle = {0};
    const char *problem = type->kind == TYPE_MATRIX ? read_matrix_swizzle(text, type, &swizzle)
                                                    : read_vector_swizzle(text, type, &swizzle);
    if (problem != NULL)
        return refuse(sema, loc, "'%s' is no swizzle of '%s': %s", text, type_name(sema, type),
                      problem);
    if (swizzle.count > 1)
        return new_swizzle(sema, loc, vector_type(sema, type->scalar, swizzle.count), object,
                           &swizzle);
    if (type->kind == TYPE_SCALAR)
        return object;
    return new_swizzle(sema, loc, scalar_type(sema, type->scalar), object, &swizzle);
}

static struct expr *check_length(struct sema *sema, source_loc loc, const struct type *type)
{
    if (type->kind == TYPE_ARRAY) {
        if (sema->language > 2016)
            return refuse(sema, loc, "an array has a 'Length' only in HLSL 2016");
        diag_warning(sema->diag, loc, "deprecated-declarations", "'Length' is deprecated");
    }
    return new_constant(sema, loc, scalar_type(sema, SCALAR_UINT), type->length);
}

struct expr *check_member(struct sema *sema, source_loc loc, struct expr *object,
                          struct decl *within, name_id name)
{
    object = buffer_contents(sema, object);
    const struct type *type = object->type;
    switch (type->kind) {
    case TYPE_POISON:
        return sema->poison;
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        return check_swizzle(sema, loc, object, name);
    case TYPE_STRUCT: {
        struct decl *member = find_member(sema, loc, type, within, name);
        if (member == NULL)
            return sema->poison;
        return member->kind == DECL_FIELD ? new_field(sema, loc, object, member)
                                          : check_name(sema, loc, member);
    }
    case TYPE_RESOURCE:
    case TYPE_STREAM:
    case TYPE_OPAQUE:
        return library_member(sema, loc, object, name);
    default:
        if (type->length != 0 && text_equal(sema_name(sema, name), "Length"))
            return check_length(sema, loc, type);
        return refuse(sema, loc, "no member named '%s' in '%s'", sema_name(sema, name),
                      type_name(sema, type));
    }
}

/* Reports a constant index that is out of bounds, and says whether that is an error. */
static bool is_bad_index(struct sema *sema, const struct type *type, struct expr *index)
{
    uint32_t length = type->kind == TYPE_VECTOR   ? type->columns
                      : type->kind == TYPE_MATRIX ? type->rows
                                                  : type->length;
    const struct expr *constant = glance_constant(sema, index);
    if (constant == NULL || length == 0 || constant->bits < length || sema->unreachable > 0 ||
        type->kind == TYPE_PATCH)
        return false;
    const char *message =
        arena_printf(sema->nodes, "index %" PRId64 " is out of the bounds of '%s'",
                     constant_integer(constant), type_name(sema, type));
    if (type->kind == TYPE_MATRIX || (type->kind == TYPE_ARRAY && sema->language <= 2016)) {
        diag_warning(sema->diag, index->loc, "array-bounds", "%s", message);
        return false;
    }
    refuse(sema, index->loc, "%s", message);
    return true;
}

static struct expr *check_element(struct sema *sema, source_loc loc, struct expr *base,
                                  struct expr *index)
{
    if (!is_arithmetic(index->type) || component_count(index->type) != 1)
        return refuse(sema, index->loc, "an index must be a scalar, not '%s'",
                      type_name(sema, index->type));
    enum scalar_kind scalar = index->type->scalar;
    bool is_signed = scalar_is_integer(scalar) && !scalar_is_unsigned(scalar);
    index = convert_quietly(sema, index, scalar_type(sema, is_signed ? SCALAR_INT : SCALAR_UINT));
    if (is_bad_index(sema, base->type, index))
        return sema->poison;
    base = settle(sema, base);
    struct expr *element = new_binary(sema, EXPR_INDEX, loc, base->type->element, base, index);
    element->flags = place_flags(base);
    if (base->type->kind == TYPE_PATCH)
        element->flags |= EXPR_IS_READ_ONLY;
    return element;
}

struct expr *check_index(struct sema *sema, source_loc loc, struct expr *base, struct expr *index)
{
    if (is_poison(base) || is_poison(index))
        return sema->poison;
    base = buffer_contents(sema, base);
    struct expr *call = NULL;
    switch (base->type->kind) {
    case TYPE_VECTOR:
    case TYPE_MATRIX:
    case TYPE_ARRAY:
    case TYPE_PATCH:
        return check_element(sema, loc, base, index);
    case TYPE_RESOURCE:
    case TYPE_OPAQUE:
        return library_index(sema, loc, base, index);
    case TYPE_STRUCT:
        call = call_operator(sema, loc, OPERATOR_SUBSCRIPT, base, index);
        break;
    default:
        break;
    }
    if (call != NULL)
        return call;
    return refuse(sema, loc, "cannot index a value of type '%s'", type_name(sema, base->type));
}
