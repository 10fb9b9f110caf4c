/* match.c: fits a call's arguments to signatures. A family's arguments meet in one scalar as the
 * operands of `+` do; a size is the least that its arguments have; a scalar spreads to any shape.
 */
#include "compiler/library/internal.h"

/* What the arguments so far say of one family. */
struct meeting {
    bool has_scalar, is_fixed;
    enum scalar_kind scalar;
    int64_t least, greatest; /* of zero and the literal integers */
};

static void set_object_sizes(uint16_t *sizes, enum resource_shape shape)
{
    const struct resource_shape_info *info = &resource_shape_info[shape];
    bool is_cube = shape == SHAPE_TEXTURE_CUBE || shape == SHAPE_TEXTURE_CUBE_ARRAY;
    sizes[SIZE_POSITION] = info->coordinates;
    sizes[SIZE_DIMENSIONS] = is_cube ? 3 : info->offsets;
    sizes[SIZE_OFFSETS] = info->offsets;
    sizes[SIZE_WITH_LEVEL] = info->coordinates + 1;
    sizes[SIZE_EXTENTS] = info->coordinates - is_cube;
}

void start_deduction(struct deduction *deduction, const struct type *self)
{
    *deduction = (struct deduction){.self = self};
    for (unsigned size = 0; size < SIZE_COUNT; size++)
        deduction->sizes[size] = size < SIZE_FIRST_LETTER ? (uint16_t)size : UNDECIDED_SIZE;
    if (self != NULL && self->kind == TYPE_RESOURCE)
        set_object_sizes(deduction->sizes, self->shape);
}

static bool fit_size(struct deduction *deduction, enum size size, uint32_t actual)
{
    bool is_deduced = size >= SIZE_FIRST_LETTER && (size < SIZE_POSITION || size > SIZE_EXTENTS);
    if (is_deduced && actual < deduction->sizes[size])
        deduction->sizes[size] = (uint16_t)actual;
    return actual >= deduction->sizes[size];
}

static bool fit_shape(struct deduction *deduction, const struct pattern *pattern,
                      const struct type *type)
{
    if (type->kind == TYPE_SCALAR || type->kind == TYPE_ENUM)
        return true;
    if (!is_numeric(type))
        return false;
    enum pattern_shape shape = type->kind == TYPE_VECTOR ? PATTERN_VECTOR : PATTERN_MATRIX;
    if (pattern->shape == PATTERN_ANY_SHAPE && deduction->any_shape == PATTERN_SCALAR)
        deduction->any_shape = shape;
    return shape == (pattern->shape == PATTERN_ANY_SHAPE ? deduction->any_shape : pattern->shape) &&
           fit_size(deduction, pattern->rows, type->rows) &&
           fit_size(deduction, pattern->columns, type->columns);
}

static bool meet(struct meeting *meeting, const struct family *family, const struct expr *argument,
                 bool is_reference)
{
    enum scalar_kind scalar = plain_scalar(argument->type->scalar);
    if (meeting->is_fixed)
        return true;
    bool is_member = family->scalars >> scalar & 1;
    if (!is_member && (is_reference || (family->is_strict && !scalar_is_literal(scalar))))
        return false;
    if (scalar == SCALAR_LITERAL_INT) {
        int64_t value = argument->kind == EXPR_CONSTANT ? (int64_t)argument->bits : -1;
        meeting->least = MIN(meeting->least, value);
        meeting->greatest = MAX(meeting->greatest, value);
    }
    bool combines = meeting->has_scalar && !is_reference && scalar != meeting->scalar;
    meeting->scalar = combines ? combine_scalars(meeting->scalar, scalar) : scalar;
    meeting->has_scalar = true;
    meeting->is_fixed = is_reference;
    return true;
}

static bool fit_any(struct sema *sema, struct deduction *deduction, const struct expr *argument)
{
    if (deduction->any != NULL)
        return can_convert(sema, argument, deduction->any);
    const struct type *type = argument->type;
    if (is_numeric(type) && scalar_is_literal(type->scalar))
        type = with_scalar(sema, type, scalar_is_float(type->scalar) ? SCALAR_FLOAT : SCALAR_UINT);
    deduction->any = type;
    return type->kind != TYPE_VOID && type->kind != TYPE_OPAQUE && type->kind != TYPE_STRING;
}

/* A heap's entry stands for the first of the family's objects that it can. */
static bool fit_object(struct sema *sema, const struct type **variable, const struct family *family,
                       const struct expr *argument)
{
    if (*variable != NULL)
        return can_convert(sema, argument, *variable);
    *variable = argument->type;
    if (argument->type->kind != TYPE_OPAQUE)
        return family_has(family, argument->type);
    const struct object *first = family->objects.items[0];
    *variable = first->holds == HOLDS_NOTHING ? intern_type(sema, &first->model) : NULL;
    return *variable != NULL && can_convert(sema, argument, *variable);
}

static bool fit_argument(struct sema *sema, struct match *match, struct meeting *meetings,
                         const struct parameter *parameter, const struct expr *argument)
{
    struct deduction *deduction = &match->deduction;
    const struct pattern *pattern = &parameter->pattern;
    if (pattern->base == BASE_ANY)
        return fit_any(sema, deduction, argument);
    if (pattern->base >= BASE_ELEMENT) {
        const struct type *type = pattern_type(sema, pattern, deduction);
        return type != NULL && (type == argument->type || can_convert(sema, argument, type));
    }
    if (pattern->base != BASE_FAMILY)
        return fit_shape(deduction, pattern, argument->type);
    const struct family *family = match->signature->variables[pattern->variable];
    if (family->scalars == 0)
        return fit_object(sema, &deduction->variables[pattern->variable], family, argument);
    return fit_shape(deduction, pattern, argument->type) &&
           meet(&meetings[pattern->variable], family, argument,
                parameter->passing == PASS_BY_REFERENCE);
}

static enum scalar_kind literal_integer_kind(const struct meeting *meeting, bool prefers_signed)
{
    bool is_signed = prefers_signed || meeting->least < 0;
    if (is_signed && meeting->least >= INT32_MIN && meeting->greatest <= INT32_MAX)
        return SCALAR_INT;
    if (meeting->least == 0 && meeting->greatest <= UINT32_MAX)
        return SCALAR_UINT;
    return is_signed ? SCALAR_INT64 : SCALAR_UINT64;
}

/* Literals alone give the result their own type if they can, and are otherwise unsigned. */
static enum scalar_kind decide_scalar(struct match *match, uint32_t variable,
                                      const struct meeting *meeting)
{
    const struct family *family = match->signature->variables[variable];
    const struct pattern *result = &match->signature->result;
    bool is_result = result->base == BASE_FAMILY && result->variable == variable;
    enum scalar_kind scalar = meeting->has_scalar ? meeting->scalar : family->first;
    if (scalar == SCALAR_LITERAL_FLOAT)
        scalar = SCALAR_FLOAT;
    else if (scalar == SCALAR_LITERAL_INT)
        scalar = literal_integer_kind(meeting, is_result);
    match->depends_on_values |= meeting->has_scalar && meeting->scalar == SCALAR_LITERAL_INT;
    if (!(family->scalars >> scalar & 1))
        scalar = family->first;
    if (is_result && scalar_is_literal(meeting->scalar) &&
        scalar_is_float(scalar) == scalar_is_float(meeting->scalar))
        match->literal = meeting->scalar;
    return scalar;
}

static bool holds(const struct condition *condition, const struct deduction *deduction)
{
    switch ((enum test)condition->test) {
    case TEST_FAMILY:
        return family_has(condition->family, deduction->variables[condition->subject]);
    case TEST_STRUCT:
        return deduction->any->kind == TYPE_STRUCT;
    case TEST_LESS:
        return deduction->sizes[condition->subject] < condition->bound;
    case TEST_EQUAL:
        return deduction->sizes[condition->subject] == condition->bound;
    case TEST_GREATER:
        break;
    }
    return deduction->sizes[condition->subject] > condition->bound;
}

bool conditions_hold(const struct signature *signature, const struct deduction *deduction)
{
    for (uint32_t i = 0; i < signature->condition_count; i++)
        if (!holds(&signature->conditions[i], deduction))
            return false;
    return true;
}

static bool finish(struct sema *sema, struct match *match, const struct meeting *meetings)
{
    const struct signature *signature = match->signature;
    struct deduction *deduction = &match->deduction;
    for (uint32_t i = 0; i < signature->variable_count; i++) {
        if (signature->variables[i]->scalars != 0)
            deduction->variables[i] = scalar_type(sema, decide_scalar(match, i, &meetings[i]));
        else if (deduction->variables[i] == NULL)
            return false;
    }
    for (unsigned size = SIZE_FIRST_LETTER; size < SIZE_COUNT; size++)
        if (deduction->sizes[size] == UNDECIDED_SIZE)
            deduction->sizes[size] = 1;
    if (deduction->any == NULL)
        deduction->any = signature->default_any;
    return (deduction->any != NULL || !signature->uses_any) &&
           conditions_hold(signature, deduction);
}

static bool fit_call(struct sema *sema, const struct type *self, const struct call *call,
                     struct match *match)
{
    const struct signature *signature = match->signature;
    struct deduction *deduction = &match->deduction;
    if (call->count > signature->parameter_count || call->template_count > signature->uses_any ||
        (signature->needs_16bit && !sema->request->target.native_16bit))
        return false;
    start_deduction(deduction, self);
    match->literal = SCALAR_BOOL;
    if (call->template_count != 0) {
        deduction->any = call->template_arguments[0].type.type;
        if (deduction->any == NULL || call->template_arguments[0].value != NULL)
            return false;
    }
    struct meeting meetings[MAX_VARIABLES] = {0};
    uint32_t used = 0;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        if (!parameter_exists(parameter, deduction))
            continue;
        if (used == call->count && parameter->is_optional)
            break;
        if (used == call->count ||
            !fit_argument(sema, match, meetings, parameter, call->arguments[used++]))
            return false;
        deduction->given = i + 1;
    }
    return used == call->count && finish(sema, match, meetings);
}

const struct type *pattern_type(struct sema *sema, const struct pattern *pattern,
                                const struct deduction *deduction)
{
    const struct type *base = NULL;
    switch ((enum pattern_base)pattern->base) {
    case BASE_SCALAR:
        base = scalar_type(sema, pattern->scalar);
        break;
    case BASE_FAMILY:
        base = deduction->variables[pattern->variable];
        break;
    case BASE_COMPONENT:
        base = deduction->self->element;
        base = base != NULL && is_numeric(base) ? scalar_type(sema, base->scalar) : NULL;
        break;
    case BASE_ELEMENT:
        return deduction->self->element;
    case BASE_ANY:
        return deduction->any;
    case BASE_HOLDER: {
        struct type model = *pattern->type;
        model.element = deduction->self->element;
        return intern_type(sema, &model);
    }
    case BASE_FIXED:
        return pattern->type;
    }
    uint32_t shape = pattern->shape == PATTERN_ANY_SHAPE ? deduction->any_shape : pattern->shape;
    uint32_t rows = deduction->sizes[pattern->rows];
    uint32_t columns = deduction->sizes[pattern->columns];
    if (shape == PATTERN_SCALAR || base == NULL || !is_numeric(base))
        return base;
    if (rows == 0 || columns == 0 || (shape == PATTERN_MATRIX && MAX(rows, columns) > 4))
        return NULL;
    return shape == PATTERN_VECTOR ? vector_type(sema, base->scalar, columns)
                                   : matrix_type(sema, base->scalar, rows, columns);
}

/* NO_CONVERSION if one of the signature's types does not exist for this object. */
static uint64_t match_cost(struct sema *sema, struct match *match, const struct call *call)
{
    const struct signature *signature = match->signature;
    match->result = pattern_type(sema, &signature->result, &match->deduction);
    if (match->result == NULL)
        return NO_CONVERSION;
    uint64_t total = 0;
    uint32_t used = 0;
    for (uint32_t i = 0; i < match->deduction.given; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        if (!parameter_exists(parameter, &match->deduction))
            continue;
        const struct type *to = pattern_type(sema, &parameter->pattern, &match->deduction);
        const struct type *from = call->arguments[used]->type;
        match->argument_types[used++] = to;
        if (to == NULL)
            return NO_CONVERSION;
        uint64_t cost = from == to ? 0 : conversion_cost(from, to);
        total += cost != NO_CONVERSION ? cost : 0; /* a heap's entry */
    }
    return total;
}

struct signature *candidate(struct sema *sema, struct entry *entry, const struct type *self,
                            const struct call *call)
{
    if (self == NULL
            ? entry->kind != ENTRY_INTRINSIC || !entry_has_qualifier(sema, entry, call->qualifier)
            : entry->kind != ENTRY_METHOD)
        return NULL;
    struct signature *signature = entry->is_read ? entry->meaning : entry_signature(sema, entry);
    if (signature == NULL || (self != NULL && !family_has(signature->receiver, self)))
        return NULL;
    return signature;
}

/* The cheapest conversions win; of equal ones, the last layer's first. */
static bool find_best(struct sema *sema, const struct type *self, const struct call *call,
                      struct match *best)
{
    uint64_t least = NO_CONVERSION;
    const struct symbol *symbol = library_symbol(sema, call->name);
    const struct type **kept = best->argument_types, *types[MAX_PARAMETERS];
    struct match match = {.argument_types = types};
    for (uint32_t i = 0; i < symbol->entries.count && least != 0; i++) {
        match.signature = candidate(sema, symbol->entries.items[i], self, call);
        if (match.signature == NULL || !fit_call(sema, self, call, &match))
            continue;
        uint64_t cost = match_cost(sema, &match, call);
        if (cost < least) {
            least = cost;
            *best = match;
            best->argument_types = memcpy(kept, types, call->count * sizeof *types);
        }
    }
    best->depends_on_values = match.depends_on_values;
    return least != NO_CONVERSION;
}

/* A match that calls with the same types share, unless a literal's value had a say in it. */
struct known_call {
    name_id name, qualifier;
    uint32_t count;
    const struct type *self;
    struct match match;
    const struct type *types[]; /* those of the arguments, then the match's */
};

struct wanted_call {
    const struct type *self;
    const struct call *call;
};

static bool is_same_call(const void *item, const void *wanted)
{
    const struct known_call *known = item;
    const struct call *call = ((const struct wanted_call *)wanted)->call;
    bool is_same = known->name == call->name && known->qualifier == call->qualifier &&
                   known->count == call->count &&
                   known->self == ((const struct wanted_call *)wanted)->self;
    for (uint32_t i = 0; is_same && i < call->count; i++)
        is_same = known->types[i] == call->arguments[i]->type;
    return is_same;
}

struct match *find_match(struct sema *sema, const struct type *self, const struct call *call)
{
    /* Whether any other kind of argument converts can depend on its value or on the language. */
    bool can_share = call->template_count == 0;
    uint64_t hash = call->name ^ pointer_key(self) << 16;
    for (uint32_t i = 0; i < call->count; i++) {
        const struct type *type = call->arguments[i]->type;
        can_share &= is_numeric(type) || (type->kind == TYPE_RESOURCE && type->element == NULL);
        hash = hash_mix(hash, type->id);
    }
    struct set *calls = &sema->library->known_calls;
    struct known_call *known =
        can_share ? set_find(calls, hash, is_same_call, &(struct wanted_call){self, call}) : NULL;
    if (known != NULL)
        return &known->match;

    const struct type *types[MAX_PARAMETERS];
    struct match best = {.argument_types = types};
    if (!find_best(sema, self, call, &best))
        return NULL;
    can_share &= !best.depends_on_values;
    known = arena_alloc(can_share ? sema->context->arena : sema->nodes,
                        sizeof *known + 2 * sizeof *types * call->count);
    *known = (struct known_call){call->name, call->qualifier, call->count, self, best};
    known->match.argument_types = known->types + call->count;
    for (uint32_t i = 0; i < call->count; i++) {
        known->types[i] = call->arguments[i]->type;
        known->match.argument_types[i] = types[i];
    }
    if (can_share)
        set_add(sema->context->arena, calls, hash, known);
    return &known->match;
}
