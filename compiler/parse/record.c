/* record.c: structs, interfaces and enums. */
#include "compiler/parse/internal.h"

enum {
    MAX_STRUCT_DEPTH = 256
};

/* Types are never discarded, so neither is a body that declares one. */
static struct decl *new_tag(struct parser *parser, enum decl_kind kind, name_id name,
                            source_loc loc)
{
    struct decl *decl = new_decl(parser, kind, name, loc);
    decl->scope = new_scope(parser, parser->at.scope, decl);
    decl->scope->sees_locals = in_function(parser);
    parser->at.must_keep_body = true;
    return decl;
}

struct decl *new_struct(struct parser *parser, name_id name, source_loc loc)
{
    struct decl *record = new_tag(parser, DECL_STRUCT, name, loc);
    record->type = intern_type(parser->sema, &(struct type){.kind = TYPE_STRUCT, .decl = record});
    return record;
}

/* Later stages recurse through a struct's fields. */
static void add_field(struct parser *parser, struct decl *record, struct decl *field)
{
    const struct type *type = without_arrays(field->type);
    uint32_t depth = type->kind == TYPE_STRUCT ? type->decl->scope->depth + 1 : 0;
    if (depth > MAX_STRUCT_DEPTH) {
        diag_error(parser->diag, field->loc, "structs can be nested at most %d deep",
                   MAX_STRUCT_DEPTH);
        field->type = parser->sema->poison_type;
    } else {
        record->scope->depth = MAX(record->scope->depth, depth);
    }
    field->owner = record;
    field->index = record->members.count;
    VEC_PUSH(parser->arena, &record->members, field);
}

static void parse_bit_width(struct parser *parser, struct decl *field)
{
    struct sema *sema = parser->sema;
    require_language(parser, take(parser)->loc, 2021, "bit-fields are");
    const struct type *type = field->type;
    int64_t width;
    if (!check_integer_constant(sema, parse_conditional(parser), "a bit-field's width", &width) ||
        type->kind == TYPE_POISON)
        return;
    if (!is_integral(type)) {
        diag_error(parser->diag, field->loc, "a bit-field must have an integer type, not '%s'",
                   type_name(sema, type));
    } else if (width < (field->name != NO_NAME) || (uint64_t)width > 8 * type_size(type)) {
        diag_error(parser->diag, field->loc, "the width of this bit-field must be between 1 and %u",
                   8 * (unsigned)type_size(type));
    } else if (field->annotations->semantic != NULL || next_is(parser, TOKEN_COLON)) {
        syntax_error(parser, field->loc, "a bit-field cannot have a semantic");
    } else {
        field->bit_width = (uint8_t)width;
    }
}

void finish_field(struct parser *parser, const struct specifiers *specifiers,
                  struct declarator *declarator)
{
    struct decl *record = open_struct(parser);
    struct decl *field = new_decl(parser, DECL_FIELD, declarator->name, declarator->loc);
    const struct type *type = declarator->type;
    if (type == NULL)
        diag_error(parser->diag, field->loc, "a field cannot be 'auto'");
    else if (type->kind == TYPE_ARRAY && type->length == 0)
        diag_error(parser->diag, field->loc, "an array in a struct must have a size");
    else if (without_arrays(type)->kind == TYPE_STRING)
        diag_error(parser->diag, field->loc, "a field cannot be a string");
    else if (record->flags & DECL_IS_INTERFACE)
        diag_error(parser->diag, field->loc, "an interface cannot have fields");
    else
        field->type = require_complete(parser, field->loc, type, "a field");
    if (declarator->has_payload_qualifier || record->annotations->attributes != NULL)
        check_payload_field(parser, declarator);
    field->annotations = check_annotations(parser, ROLE_FIELD, specifiers, declarator);
    if (next_is(parser, TOKEN_COLON))
        parse_bit_width(parser, field);
    if (record->scope->ends_unit)
        field->flags |= DECL_STARTS_UNIT;
    record->scope->ends_unit = field->name == NO_NAME && field->bit_width == 0;
    if (!record->scope->ends_unit)
        add_field(parser, record, field);
    declare(parser, field);
    skip_effect_annotations(parser);
    if (next_is(parser, TOKEN_ASSIGN))
        syntax_error(parser, next_loc(parser), "a field cannot have a default value");
}

void add_anonymous_member(struct parser *parser, const struct type *type, source_loc loc)
{
    struct decl *field = new_decl(parser, DECL_FIELD, NO_NAME, loc);
    field->type = type;
    add_field(parser, open_struct(parser), field);
    VEC_PUSH(parser->arena, &parser->at.scope->also_visible, type->decl->scope);
}

static void parse_base(struct parser *parser, struct decl *record)
{
    source_loc loc = next_loc(parser);
    if (parser->at.token->kind >= FIRST_RESERVED_TOKEN) {
        diag_error(parser->diag, loc, "%s are not supported in HLSL",
                   take(parser)->kind == TOKEN_VIRTUAL ? "virtual bases" : "access specifiers");
    }
    const struct type *type = parse_type(parser).type;
    bool is_interface = type->kind == TYPE_STRUCT && (type->decl->flags & DECL_IS_INTERFACE);
    if (!is_interface)
        type = require_complete(parser, loc, type, "a base");
    if (type->kind == TYPE_POISON)
        return;
    if (record->flags & DECL_IS_INTERFACE) {
        diag_error(parser->diag, loc, "an interface cannot have a base");
    } else if (type->kind != TYPE_STRUCT) {
        diag_error(parser->diag, loc, "a base must be a struct, not '%s'",
                   type_name(parser->sema, type));
    } else if (!is_interface && record->members.count > 0) {
        diag_error(parser->diag, loc, "multiple inheritance is not supported in HLSL");
    } else {
        VEC_PUSH(parser->arena, &record->scope->also_visible, type->decl->scope);
        if (is_interface)
            return;
        struct decl *field = new_decl(parser, DECL_FIELD, type->decl->name, loc);
        field->type = type;
        field->flags |= DECL_IS_BASE;
        add_field(parser, record, field);
    }
}

static void check_interface(struct parser *parser, struct decl *record,
                            const struct scope *required)
{
    VEC_FOR_EACH (method, &required->declared) {
        if ((*method)->kind != DECL_FUNCTION)
            continue;
        const struct decl *found = lookup_member(parser->sema, record, (*method)->name);
        while (found != NULL && (found->kind != DECL_FUNCTION || !same_parameters(found, *method)))
            found = found->next_overload;
        if (found == NULL || found == *method || found->type != (*method)->type) {
            diag_error(parser->diag, record->loc,
                       "'%s' lacks the method '%s' of the interface '%s'",
                       spelled(parser, record->name), spelled(parser, (*method)->name),
                       spelled(parser, required->decl->name));
        }
    }
}

/* Methods see the whole of the outermost struct, so their bodies wait for its end. */
void parse_struct_body(struct parser *parser, struct decl *record)
{
    if (take_if(parser, TOKEN_COLON)) {
        do {
            parse_base(parser, record);
        } while (take_if(parser, TOKEN_COMMA));
    }
    expect(parser, TOKEN_LEFT_BRACE);
    struct position outer = parser->at;
    decl_list methods = {0};
    parser->at.scope = record->scope;
    parser->at.buffer = NULL;
    parser->at.in_angles = false;
    if (outer.unread_methods == NULL)
        parser->at.unread_methods = &methods;
    if (record->scope->sees_locals)
        parser->at.first_local = parser->locals.count;
    parse_declarations(parser);
    parser->at.scope = outer.scope;
    parser->at.buffer = outer.buffer;
    parser->at.unread_methods = outer.unread_methods;
    parser->at.first_local = outer.first_local;
    expect(parser, TOKEN_RIGHT_BRACE);
    record->flags |= DECL_IS_DEFINED;

    VEC_FOR_EACH (base, &record->scope->also_visible) {
        if ((*base)->decl->flags & DECL_IS_INTERFACE)
            check_interface(parser, record, *base);
    }
    VEC_FOR_EACH (method, &methods)
        check_body(parser, *method);
}

/* The type in `struct S x`, which declares S if nothing has. */
static const struct type *parse_elaborated(struct parser *parser, enum decl_kind kind)
{
    struct name name = take_name(parser);
    const struct decl *hidden =
        name.kind == NAME_DECL ? find_hidden_qualifier(parser, name.id) : NULL;
    if (hidden != NULL && hidden->kind == kind)
        return hidden->type;
    if (name.kind == NAME_TYPE && name.type.type->decl != NULL &&
        name.type.type->decl->kind == kind)
        return name.type.type;
    if (name.kind == NAME_UNKNOWN && kind == DECL_STRUCT && name.end == name.start + 1 &&
        open_struct(parser) == NULL) {
        struct decl *record = new_struct(parser, name.id, name.loc);
        declare(parser, record);
        return record->type;
    }
    if (name.kind == NAME_UNKNOWN)
        report_unknown_name(parser, &name, true);
    else if (name.kind != NAME_POISON && name.type.type != parser->sema->poison_type)
        diag_error(parser->diag, name.loc, "'%s' is not %s", spelled(parser, name.id),
                   kind == DECL_ENUM ? "an enum" : "a struct");
    return parser->sema->poison_type;
}

static bool starts_definition(const struct token *token)
{
    return token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_COLON;
}

/* The struct that the name at hand declares or defines; NULL if it only refers to one. */
static struct decl *parse_struct_name(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (starts_definition(token))
        return new_struct(parser, NO_NAME, token->loc);
    if (token->kind != TOKEN_NAME)
        return NULL;
    if (token[1].kind == TOKEN_SCOPE) {
        const struct name *name = peek_name(parser);
        if (name->kind != NAME_TYPE || name->type.type->kind != TYPE_STRUCT ||
            !starts_definition(name->end))
            return NULL;
        return take_name(parser).type.type->decl;
    }
    if (!starts_definition(token + 1) && token[1].kind != TOKEN_SEMICOLON)
        return NULL;
    take(parser);
    struct decl *record = find_here(parser, token->name);
    if (record == NULL || record->kind != DECL_STRUCT) {
        record = new_struct(parser, token->name, token->loc);
        declare(parser, record);
    }
    return record;
}

void set_struct_attributes(struct parser *parser, struct decl *record, struct attribute *attributes)
{
    if (attributes == NULL)
        return;
    struct annotations *annotations = ARENA_NEW(parser->arena, struct annotations);
    annotations->attributes = keep_attributes(parser, attributes, ON_STRUCT);
    record->annotations = annotations;
}

const struct type *parse_struct(struct parser *parser, struct specifiers *specifiers)
{
    const struct token *keyword = take(parser);
    if (keyword->kind == TOKEN_UNION) /* read as a struct, so that its uses are not reported too */
        diag_error(parser->diag, keyword->loc, "unions are not supported in HLSL");
    struct attribute *attributes = parse_attributes(parser, NULL);
    source_loc loc = next_loc(parser);
    struct decl *record = parse_struct_name(parser);
    if (record == NULL)
        return parse_elaborated(parser, DECL_STRUCT);
    if (!starts_definition(parser->at.token))
        return record->type;
    if (record->flags & DECL_IS_DEFINED) {
        report_redefinition(parser, loc, record);
        record = new_struct(parser, record->name, loc);
    }
    if (keyword->kind == TOKEN_INTERFACE)
        record->flags |= DECL_IS_INTERFACE;
    record->loc = loc;
    set_struct_attributes(parser, record, attributes);
    specifiers->defines_type = true;
    parse_struct_body(parser, record);
    return record->type;
}

static enum scalar_kind parse_underlying_type(struct parser *parser)
{
    if (!take_if(parser, TOKEN_COLON))
        return SCALAR_INT;
    source_loc loc = next_loc(parser);
    const struct type *type = parse_type(parser).type;
    if (type->kind == TYPE_SCALAR && !scalar_is_float(type->scalar))
        return type->scalar;
    if (type->kind != TYPE_POISON)
        diag_error(parser->diag, loc, "an enum must be based on an integer type, not '%s'",
                   type_name(parser->sema, type));
    return SCALAR_INT;
}

/* Until the list ends, enumerators have the underlying type, so that they can be computed with. */
static void parse_enumerators(struct parser *parser, struct decl *decl)
{
    struct sema *sema = parser->sema;
    const struct type *underlying = scalar_type(sema, decl->type->scalar);
    struct scope *outer = parser->at.scope;
    int64_t value = 0;
    while (!next_is(parser, TOKEN_RIGHT_BRACE) && !has_stopped(parser)) {
        source_loc loc = next_loc(parser);
        struct decl *constant = new_decl(parser, DECL_CONSTANT, expect_name(parser), loc);
        parser->at.scope = decl->scope;
        if (take_if(parser, TOKEN_ASSIGN))
            check_integer_constant(sema, parse_conditional(parser), "an enumerator's value",
                                   &value);
        parser->at.scope = outer;
        if (value < 0)
            decl->flags &= ~(uint32_t)DECL_REFLECTS_UNSIGNED;
        constant->type = underlying;
        constant->initializer = new_integer(sema, loc, underlying, value);
        value = (int64_t)((uint64_t)value + 1);
        const struct decl *earlier = find_declared(parser, decl->scope, constant->name);
        if (earlier != NULL)
            report_redefinition(parser, loc, earlier);
        else if (decl->type->variety == 0)
            declare(parser, constant);
        bind_in_scope(parser, decl->scope, constant);
        if (!take_if(parser, TOKEN_COMMA))
            break;
    }
    VEC_FOR_EACH (constant, &decl->scope->declared) {
        (*constant)->type = decl->type;
        (*constant)->initializer->type = decl->type;
    }
}

const struct type *parse_enum(struct parser *parser, struct specifiers *specifiers)
{
    require_language(parser, take(parser)->loc, 2017, "enums are");
    bool is_scoped = take_if(parser, TOKEN_CLASS) || take_if(parser, TOKEN_STRUCT);
    const struct token *token = parser->at.token;
    name_id name = NO_NAME;
    if (token->kind == TOKEN_NAME &&
        (starts_definition(token + 1) || token[1].kind == TOKEN_SEMICOLON))
        name = take(parser)->name;
    else if (!starts_definition(token))
        return parse_elaborated(parser, DECL_ENUM);

    bool is_plain = !is_scoped && !next_is(parser, TOKEN_COLON);
    enum scalar_kind scalar = parse_underlying_type(parser);
    struct decl *decl = name != NO_NAME ? find_here(parser, name) : NULL;
    if (decl == NULL || decl->kind != DECL_ENUM || decl->type->scalar != scalar ||
        ((decl->flags & DECL_IS_DEFINED) && next_is(parser, TOKEN_LEFT_BRACE))) {
        decl = new_tag(parser, DECL_ENUM, name, token->loc);

        struct type model = {
            .kind = TYPE_ENUM, .scalar = scalar, .decl = decl, .variety = is_scoped};
        decl->type = intern_type(parser->sema, &model);
        declare(parser, decl);
    }
    if (take_if(parser, TOKEN_LEFT_BRACE)) {
        specifiers->defines_type = true;
        decl->flags |= DECL_IS_DEFINED | (is_plain ? DECL_REFLECTS_UNSIGNED : 0);
        parse_enumerators(parser, decl);
        expect(parser, TOKEN_RIGHT_BRACE);
    }
    return decl->type;
}
