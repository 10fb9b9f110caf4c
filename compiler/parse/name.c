/* name.c: names as they are written: with qualifiers, with template arguments, or built in. */
#include "compiler/parse/internal.h"

enum scalar_trait {
    NEEDS_16BIT = 1 << 0,
    NEEDS_2018 = 1 << 1,
    IS_MINIMUM = 1 << 2,  /* becomes another type when 16-bit types are native */
    IS_PROMOTED = 1 << 3, /* and even when they are not */
};

static const struct scalar_name {
    char spelling[16];
    uint8_t scalar, native, traits; /* `native` is its meaning with 16-bit types */
} scalar_names[] = {
    {"float", SCALAR_FLOAT, SCALAR_FLOAT, 0},
    {"uint", SCALAR_UINT, SCALAR_UINT, 0},
    {"int", SCALAR_INT, SCALAR_INT, 0},
    {"bool", SCALAR_BOOL, SCALAR_BOOL, 0},
    {"half", SCALAR_HALF, SCALAR_FLOAT16, 0},
    {"double", SCALAR_DOUBLE, SCALAR_DOUBLE, 0},
    {"dword", SCALAR_UINT, SCALAR_UINT, 0},
    {"min16float", SCALAR_MIN16FLOAT, SCALAR_NATIVE_MIN16FLOAT, IS_MINIMUM},
    {"min16int", SCALAR_MIN16INT, SCALAR_NATIVE_MIN16INT, IS_MINIMUM},
    {"min16uint", SCALAR_MIN16UINT, SCALAR_NATIVE_MIN16UINT, IS_MINIMUM},
    {"min10float", SCALAR_MIN10FLOAT, SCALAR_NATIVE_MIN10FLOAT, IS_MINIMUM | IS_PROMOTED},
    {"min12int", SCALAR_MIN12INT, SCALAR_NATIVE_MIN12INT, IS_MINIMUM | IS_PROMOTED},
    {"float16_t", SCALAR_FLOAT16, SCALAR_FLOAT16, NEEDS_16BIT},
    {"int16_t", SCALAR_INT16, SCALAR_INT16, NEEDS_16BIT},
    {"uint16_t", SCALAR_UINT16, SCALAR_UINT16, NEEDS_16BIT},
    {"float32_t", SCALAR_FLOAT, SCALAR_FLOAT, NEEDS_2018},
    {"int32_t", SCALAR_INT, SCALAR_INT, NEEDS_2018},
    {"uint32_t", SCALAR_UINT, SCALAR_UINT, NEEDS_2018},
    {"float64_t", SCALAR_DOUBLE, SCALAR_DOUBLE, NEEDS_2018},
    {"int64_t", SCALAR_INT64, SCALAR_INT64, 0},
    {"uint64_t", SCALAR_UINT64, SCALAR_UINT64, 0},
    {"int8_t4_packed", SCALAR_PACKED_INT8, SCALAR_PACKED_INT8, 0},
    {"uint8_t4_packed", SCALAR_PACKED_UINT8, SCALAR_PACKED_UINT8, 0},
};

enum {
    MAX_DIMENSION = 4,
    MAX_LONG_VECTOR = 1024,
};

static bool is_dimension(char digit)
{
    return digit >= '1' && digit <= '0' + MAX_DIMENSION;
}

/* `float3x4` taken apart. A dimension that is not written is zero. */
struct shaped_spelling {
    const char *text;
    size_t scalar_length;
    uint32_t rows, columns;
};

static struct shaped_spelling split_spelling(const struct parser *parser, name_id name)
{
    const char *text = spelled(parser, name);
    size_t length = name_length(parser->names, name);
    if (length <= 1 || !is_dimension(text[length - 1]))
        return (struct shaped_spelling){text, length, 0, 0};
    uint32_t columns = text[--length] - '0';
    if (length > 2 && text[length - 1] == 'x' && is_dimension(text[length - 2]))
        return (struct shaped_spelling){text, length - 2, text[length - 2] - '0', columns};
    return (struct shaped_spelling){text, length, 0, columns};
}

static uint8_t classify_spelling(struct shaped_spelling written)
{
    size_t length = written.scalar_length;
    for (size_t i = 0; i < COUNT_OF(scalar_names) && length < sizeof scalar_names->spelling; i++) {
        const char *spelling = scalar_names[i].spelling;
        if (spelling[0] == written.text[0] && spelling[length] == '\0' &&
            memcmp(spelling, written.text, length) == 0)
            return BUILTIN_FIRST_ROW + i;
    }
    return BUILTIN_NONE;
}

bool is_builtin_type_name(struct parser *parser, name_id name)
{
    struct name_slot *slot = slot_of(parser, name);
    if (slot->builtin == BUILTIN_UNASKED)
        slot->builtin = classify_spelling(split_spelling(parser, name));
    return slot->builtin >= BUILTIN_FIRST_ROW;
}

/* The traits that call for a diagnostic under this request. */
static unsigned troubling_traits(const struct compile_request *request)
{
    return (request->target.native_16bit ? IS_MINIMUM : NEEDS_16BIT | IS_PROMOTED) |
           (request->language < 2018 ? NEEDS_2018 : 0);
}

static void report_scalar_use(struct parser *parser, const struct scalar_name *info, source_loc loc)
{
    bool native = parser->sema->request->target.native_16bit;
    enum scalar_kind minimum =
        info->scalar == SCALAR_MIN12INT ? SCALAR_MIN16INT : SCALAR_MIN16FLOAT;
    if (info->traits & NEEDS_16BIT)
        diag_error(parser->diag, loc, "'%s' needs the option -enable-16bit-types", info->spelling);
    else if (info->traits & NEEDS_2018)
        require_language(parser, loc, 2018, "types with a width in their name are");
    else
        diag_warning(parser->diag, loc, "conversion", "'%s' is promoted to '%s'", info->spelling,
                     scalar_info[native ? plain_scalar(info->native) : minimum].spelling);
}

static const struct type *builtin_type(struct parser *parser, name_id name, source_loc loc)
{
    struct sema *sema = parser->sema;
    struct name_slot *slot = slot_of(parser, name);
    if (slot->plain_type != 0)
        return parser->plain_types.items[slot->plain_type - 1];
    const struct scalar_name *info = &scalar_names[slot->builtin - BUILTIN_FIRST_ROW];
    enum scalar_kind scalar = sema->request->target.native_16bit ? info->native : info->scalar;
    struct shaped_spelling shape = split_spelling(parser, name);
    const struct type *type = shape.rows != 0 ? matrix_type(sema, scalar, shape.rows, shape.columns)
                              : shape.columns != 0 ? vector_type(sema, scalar, shape.columns)
                                                   : scalar_type(sema, scalar);
    if (!(info->traits & troubling_traits(sema->request))) {
        VEC_PUSH(parser->arena, &parser->plain_types, type);
        slot->plain_type = (uint16_t)parser->plain_types.count;
    } else if (!sema->in_library) {
        report_scalar_use(parser, info, loc);
    }
    return type;
}

static void expect_closing_angle(struct parser *parser)
{
    if (next_is(parser, TOKEN_SHIFT_RIGHT)) {
        parser->at.token += parser->at.half_shift;
        parser->at.half_shift = !parser->at.half_shift;
    } else {
        expect(parser, TOKEN_GREATER);
    }
}

struct template_argument parse_template_argument(struct parser *parser)
{
    struct template_argument argument = {.loc = next_loc(parser)};
    bool in_angles = parser->at.in_angles;
    parser->at.in_angles = true;
    if (starts_type(parser))
        argument.type = parse_type(parser);
    else
        argument.value = parse_conditional(parser);
    parser->at.in_angles = in_angles;
    return argument;
}

argument_list parse_template_arguments(struct parser *parser)
{
    argument_list arguments = {0};
    nest_deeper(parser);
    expect(parser, TOKEN_LESS);
    if (!next_is(parser, TOKEN_GREATER) && !next_is(parser, TOKEN_SHIFT_RIGHT)) {
        do {
            VEC_PUSH(parser->sema->nodes, &arguments, parse_template_argument(parser));
        } while (take_if(parser, TOKEN_COMMA));
    }
    expect_closing_angle(parser);
    parser->depth--;
    return arguments;
}

static argument_list parse_optional_arguments(struct parser *parser)
{
    return next_is(parser, TOKEN_LESS) ? parse_template_arguments(parser) : (argument_list){0};
}

static bool read_dimension(struct parser *parser, const struct template_argument *argument,
                           int64_t limit, int64_t *size)
{
    if (argument->value == NULL) {
        diag_error(parser->diag, argument->loc, "a dimension must be a value, not a type");
        return false;
    }
    if (!check_integer_constant(parser->sema, argument->value, "a dimension", size))
        return false;
    if (*size >= 1 && *size <= limit)
        return true;
    diag_error(parser->diag, argument->loc, "a dimension must be between 1 and %d", (int)limit);
    return false;
}

/* What follows `vector` or `matrix`. */
static struct qualified_type parse_shape(struct parser *parser, bool is_matrix, source_loc loc)
{
    struct sema *sema = parser->sema;
    struct qualified_type poison = {sema->poison_type, 0};
    struct qualified_type element = {scalar_type(sema, SCALAR_FLOAT), 0};
    argument_list arguments = parse_optional_arguments(parser);
    if (arguments.count > 2U + is_matrix) {
        diag_error(parser->diag, loc, "too many template arguments");
        return poison;
    }
    if (arguments.count > 0)
        element = arguments.items[0].type;
    if (element.type == NULL || element.type->kind != TYPE_SCALAR) {
        if (element.type != sema->poison_type)
            diag_error(parser->diag, arguments.items[0].loc,
                       "the components of a %s must have a scalar type",
                       is_matrix ? "matrix" : "vector");
        return poison;
    }
    bool may_be_long = !is_matrix && sema->request->target.shader_model >= SHADER_MODEL(6, 9);
    int64_t sizes[2] = {MAX_DIMENSION, MAX_DIMENSION};
    for (uint32_t i = 1; i < arguments.count; i++) {
        if (!read_dimension(parser, &arguments.items[i],
                            may_be_long ? MAX_LONG_VECTOR : MAX_DIMENSION, &sizes[i - 1]))
            return poison;
    }
    enum scalar_kind scalar = element.type->scalar;
    return (struct qualified_type){
        is_matrix ? matrix_type(sema, scalar, sizes[0], sizes[1])
                  : vector_type(sema, scalar, sizes[0]),
        element.modifiers & NORMS,
    };
}

static void set_type(struct name *name, struct qualified_type type)
{
    name->kind = NAME_TYPE;
    name->type = type;
}

struct decl *template_behind(struct decl *decl)
{
    bool is_struct = decl != NULL && decl->kind == DECL_ALIAS && decl->type->kind == TYPE_STRUCT;
    const struct instance *instance = is_struct ? decl->type->decl->scope->instance : NULL;
    return instance != NULL && instance->template->name == decl->name ? instance->template : decl;
}

static bool is_template_type(const struct type *type)
{
    return type->kind == TYPE_OPAQUE && type->variety == OPAQUE_TEMPLATE;
}

static const struct type *new_template_type(struct parser *parser, struct decl *decl,
                                            const char *spelling)
{
    struct type model = {
        .kind = TYPE_OPAQUE, .variety = OPAQUE_TEMPLATE, .decl = decl, .object_name = spelling};
    return intern_type(parser->sema, &model);
}

const struct type *template_type(struct parser *parser, const struct type *type)
{
    if (is_template_type(type))
        return type;
    if (type->kind == TYPE_STRUCT && type->decl->scope->instance != NULL) {
        struct decl *template = type->decl->scope->instance->template;
        return new_template_type(parser, template, spelled(parser, template->name));
    }
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX)
        return new_template_type(
            parser, NULL, spelled(parser, type->kind == TYPE_VECTOR ? WORD_VECTOR : WORD_MATRIX));
    if (type->kind == TYPE_RESOURCE && type->element != NULL)
        return new_template_type(parser, NULL,
                                 spelled(parser, name_of(parser->names, type->object_name)));
    return NULL;
}

static struct qualified_type parse_object_type(struct parser *parser, name_id id, source_loc loc)
{
    argument_list arguments = parse_optional_arguments(parser);
    return (struct qualified_type){
        library_object_type(parser->sema, loc, id, arguments.items, arguments.count), 0};
}

/* The arguments after a parameter that stands for a template. */
static struct qualified_type apply_template(struct parser *parser, const struct type *template,
                                            source_loc loc)
{
    if (template->decl != NULL)
        return instantiate_type(parser, template->decl, loc, parse_template_arguments(parser));
    name_id id = name_of(parser->names, template->object_name);
    return id == WORD_VECTOR || id == WORD_MATRIX ? parse_shape(parser, id == WORD_MATRIX, loc)
                                                  : parse_object_type(parser, id, loc);
}

/* Whether a template's name is a whole argument. One with defaults for all needs no `<>`, and is
 * read as that instance. */
static bool is_passed(const struct parser *parser, const struct decl *template)
{
    const parameter_list *parameters = &template->pattern->parameters;
    if (parameters->count == 0 || parameters->items[0].fallback != NULL)
        return false;
    return parser->at.in_angles &&
           (next_is(parser, TOKEN_COMMA) || next_is(parser, TOKEN_GREATER) ||
            next_is(parser, TOKEN_SHIFT_RIGHT));
}

static void resolve_decl(struct parser *parser, struct name *name, struct decl *decl)
{
    if (next_is(parser, TOKEN_LESS))
        decl = template_behind(decl);
    name->kind = NAME_DECL;
    name->decl = decl;
    if (decl->kind == DECL_ALIAS && is_template_type(decl->type) && next_is(parser, TOKEN_LESS)) {
        set_type(name, apply_template(parser, decl->type, name->loc));
    } else if (is_type_decl(decl)) {
        set_type(name, (struct qualified_type){decl->type, decl->annotations->modifiers});
    } else if (decl->kind == DECL_TEMPLATE && decl->pattern->kind == PATTERN_VARIABLE) {
        name->decl =
            instantiate_variable(parser, decl, name->loc, parse_optional_arguments(parser));
        name->kind = name->decl != NULL ? NAME_DECL : NAME_POISON;
    } else if (decl->kind == DECL_TEMPLATE && !is_callable(decl) && is_passed(parser, decl)) {
        set_type(name, (struct qualified_type){
                           new_template_type(parser, decl, spelled(parser, decl->name)), 0});
    } else if (decl->kind == DECL_TEMPLATE && !is_callable(decl)) {
        argument_list arguments = parse_optional_arguments(parser);
        set_type(name, instantiate_type(parser, decl, name->loc, arguments));
    }
}

static struct decl *find_in_library(struct parser *parser, name_id qualifier, name_id name)
{
    struct scope *scope = parser->library_scope;
    if (qualifier != NO_NAME) {
        struct decl *space = find_declared(parser, scope, qualifier);
        if (space == NULL || space->kind != DECL_NAMESPACE)
            return NULL;
        scope = space->scope;
    }
    return find_within(parser, scope, name);
}

const struct type *find_library_type(struct sema *sema, name_id name)
{
    library_lookup(sema, NO_NAME, name);
    const struct decl *decl = find_in_library(sema->parser, NO_NAME, name);
    return decl != NULL && is_type_decl(decl) ? decl->type : NULL;
}

static void resolve_in_library(struct parser *parser, struct name *name)
{
    struct sema *sema = parser->sema;
    /* A shader's own namespace may have hidden the library's of that name until now. */
    if (name->qualifier != NO_NAME)
        library_lookup(sema, NO_NAME, name->qualifier);
    enum library_name kind = library_lookup(sema, name->qualifier, name->id);
    if (kind == LIBRARY_INTRINSIC) {
        name->kind = NAME_INTRINSIC;
        if (name->qualifier == NO_NAME && !sema->in_library)
            slot_of(parser, name->id)->builtin = BUILTIN_INTRINSIC;
    } else if (kind == LIBRARY_OBJECT) {
        name->kind = NAME_LIBRARY_OBJECT;
    } else if (kind == LIBRARY_OBJECT_TYPE) {
        set_type(name, parse_object_type(parser, name->id, name->loc));
    } else {
        struct decl *decl = find_in_library(parser, name->qualifier, name->id);
        if (decl != NULL)
            resolve_decl(parser, name, decl);
    }
}

/* After `using namespace vk`, its intrinsics need no qualifier. */
static void resolve_through_using(struct parser *parser, struct name *name)
{
    for (const struct scope *scope = parser->at.scope; scope != NULL; scope = scope->parent) {
        VEC_FOR_EACH (visible, &scope->also_visible) {
            const struct decl *space = (*visible)->decl;
            if (space == NULL || space->kind != DECL_NAMESPACE ||
                library_lookup(parser->sema, space->name, name->id) == LIBRARY_UNKNOWN)
                continue;
            name->qualifier = space->name;
            resolve_in_library(parser, name);
            return;
        }
    }
}

/* One part of a name, whose token has been taken. */
static void resolve_part(struct parser *parser, struct name *name)
{
    struct scope *within = name->within;
    name_id id = name->id;
    struct decl *decl = NULL;
    if (within != NULL)
        decl = find_within(parser, within, id);
    else if (name->qualifier == NO_NAME)
        decl = find_visible(parser, id);
    name->kind = NAME_UNKNOWN;
    bool is_unqualified = name->qualifier == NO_NAME && (within == NULL || within->decl == NULL);
    if (decl != NULL)
        resolve_decl(parser, name, decl);
    else if (is_unqualified && is_builtin_type_name(parser, id))
        set_type(name, (struct qualified_type){builtin_type(parser, id, name->loc), 0});
    else if (is_unqualified && (id == WORD_VECTOR || id == WORD_MATRIX))
        set_type(name, parse_shape(parser, id == WORD_MATRIX, name->loc));
    else if (is_unqualified && id == WORD_STRING)
        set_type(name, (struct qualified_type){parser->sema->string_type, 0});
    else if (is_unqualified || name->qualifier != NO_NAME)
        resolve_in_library(parser, name);
    if (name->kind == NAME_UNKNOWN && is_unqualified)
        resolve_through_using(parser, name);
}

struct decl *find_hidden_qualifier(struct parser *parser, name_id name)
{
    for (struct scope *scope = parser->at.scope; scope != NULL; scope = scope->parent) {
        struct decl *decl = find_within(parser, scope, name);
        if (decl != NULL && decl->kind == DECL_VARIABLE)
            decl = decl->next_overload;
        if (decl != NULL && (decl->kind == DECL_NAMESPACE || is_type_decl(decl)))
            return decl;
    }
    return NULL;
}

/* Makes the name so far the qualifier of the next part. */
static bool enter_qualifier(struct parser *parser, struct name *name)
{
    bool is_first = name->within == NULL && name->qualifier == NO_NAME;
    if (is_first && name->kind == NAME_DECL && name->decl->kind != DECL_NAMESPACE) {
        struct decl *outer = find_hidden_qualifier(parser, name->id);
        if (outer != NULL)
            resolve_decl(parser, name, outer);
    }
    const struct type *type = name->kind == NAME_TYPE ? name->type.type : NULL;
    if (type != NULL && (type->kind == TYPE_STRUCT || type->kind == TYPE_ENUM)) {
        name->within = type->decl->scope;
        name->qualifier = NO_NAME;
        if (name->within->instance != NULL)
            complete_instance(parser, name->within->instance, name->loc);
    } else if (name->kind == NAME_DECL && name->decl->kind == DECL_NAMESPACE) {
        name->within = name->decl->scope;
        name->qualifier = name->decl->name;
    } else if (type != NULL && type->kind == TYPE_RESOURCE) {
        name->within = NULL;
        name->qualifier = name_of(parser->names, type->object_name); /* for a static method */
    } else if (name->kind == NAME_UNKNOWN && name->qualifier == NO_NAME &&
               (is_first || name->within == parser->global_scope)) {
        name->within = NULL;
        name->qualifier = name->id; /* perhaps one of the library's */
    } else {
        if (name->kind == NAME_UNKNOWN)
            report_unknown_name(parser, name, false);
        else if (name->kind != NAME_POISON && type != parser->sema->poison_type)
            diag_error(parser->diag, name->loc, "'%s' is not a struct, an enum or a namespace",
                       spelled(parser, name->id));
        return false;
    }
    return true;
}

static void parse_name(struct parser *parser, struct name *name)
{
    *name = (struct name){.start = parser->at.token};
    if (take_if(parser, TOKEN_SCOPE))
        name->within = parser->global_scope;
    bool is_sound = true;
    for (;;) {
        name->loc = next_loc(parser);
        name->id = expect_name(parser);
        if (is_sound && name->id != NO_NAME)
            resolve_part(parser, name);
        else
            name->kind = NAME_POISON;
        if (!next_is(parser, TOKEN_SCOPE) || parser->at.half_shift)
            break;
        /* In `float ::f()`, the qualifier belongs to what follows. */
        if (name->kind == NAME_TYPE && is_numeric(name->type.type) &&
            (parser->at.token->flags & TOKEN_AFTER_SPACE))
            break;
        is_sound = enter_qualifier(parser, name);
        take(parser);
        take_if(parser, TOKEN_TEMPLATE);
    }
    name->end = parser->at.token;
}

const struct name *peek_name(struct parser *parser)
{
    struct position *at = &parser->at;
    if (at->peeked.start == at->token)
        return &at->peeked;
    struct name name;
    parse_name(parser, &name);
    at->peeked = name;
    if (!has_stopped(parser))
        at->token = name.start;
    return &at->peeked;
}

struct name take_name(struct parser *parser)
{
    struct name name;
    if (parser->at.peeked.start == parser->at.token) {
        name = parser->at.peeked;
        parser->at.token = name.end;
        parser->at.peeked.start = NULL;
    } else {
        parse_name(parser, &name);
    }
    return name;
}
