/* rays.c: the declarations of ray tracing: subobjects, and the qualifiers of payloads' fields. */
#include "compiler/parse/internal.h"

static const char payload_stages[][12] = {
    [PAYLOAD_CALLER] = "caller",
    [PAYLOAD_CLOSEST_HIT] = "closesthit",
    [PAYLOAD_MISS] = "miss",
    [PAYLOAD_ANY_HIT] = "anyhit",
};

enum {
    EARLY_WRITES = PAYLOAD_WRITE(PAYLOAD_CALLER) | PAYLOAD_WRITE(PAYLOAD_ANY_HIT),
    LATE_WRITES = PAYLOAD_WRITE(PAYLOAD_CLOSEST_HIT) | PAYLOAD_WRITE(PAYLOAD_MISS),
    ALL_WRITES = EARLY_WRITES | LATE_WRITES,
    ALL_READS = ALL_WRITES >> 1,
};

static bool honours_qualifiers(const struct target_settings *target)
{
    return target_option(target, "disable-payload-qualifiers") == NULL &&
           (target->shader_model >= SHADER_MODEL(6, 7) ||
            target_option(target, "enable-payload-qualifiers") != NULL);
}

void parse_payload_qualifier(struct parser *parser, struct declarator *declarator, bool writes)
{
    source_loc loc = take(parser)->loc;
    uint8_t access = 0;
    while (next_is(parser, TOKEN_NAME)) {
        const struct token *token = take(parser);
        const char *text = spelled(parser, token->name);
        size_t stage = 0;
        while (stage < COUNT_OF(payload_stages) && !text_equal(payload_stages[stage], text))
            stage++;
        if (stage == COUNT_OF(payload_stages))
            diag_error(parser->diag, token->loc,
                       "expected caller, closesthit, miss or anyhit, not '%s'", text);
        else
            access |= writes ? PAYLOAD_WRITE(stage) : PAYLOAD_READ(stage);
        if (!take_if(parser, TOKEN_COMMA))
            break;
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    if (open_struct(parser) == NULL)
        diag_error(parser->diag, loc, "only a payload's field can have an access qualifier");
    else if (declarator->annotations.payload_access & (writes ? ALL_WRITES : ALL_READS))
        diag_error(parser->diag, loc, "'%s' is given twice", writes ? "write" : "read");
    declarator->annotations.payload_access |= access;
    declarator->has_payload_qualifier = true;
}

static bool is_payload(const struct type *type)
{
    return type->kind == TYPE_STRUCT &&
           attribute_find(type->decl->annotations->attributes, ATTRIBUTE_RAY_PAYLOAD) != NULL;
}

/* What one stage writes, a later one must read, and the reverse. */
static const char *find_access_fault(unsigned access)
{
    bool caller_reads = access & PAYLOAD_READ(PAYLOAD_CALLER);
    bool shader_reads = access & ALL_READS & ~PAYLOAD_READ(PAYLOAD_CALLER);
    if (((access & LATE_WRITES) && !caller_reads) ||
        ((access & EARLY_WRITES) && !(access & ALL_READS)))
        return "is written, but no later stage reads it";
    if ((shader_reads && !(access & EARLY_WRITES)) || (caller_reads && !(access & ALL_WRITES)))
        return "is read, but no earlier stage writes it";
    return NULL;
}

void check_payload_field(struct parser *parser, struct declarator *declarator)
{
    declarator->is_annotated = true;
    const struct target_settings *target = &parser->sema->request->target;
    const char *fault = find_access_fault(declarator->annotations.payload_access);
    if (!honours_qualifiers(target)) {
        if (declarator->has_payload_qualifier)
            diag_warning(parser->diag, declarator->loc, "payload-access-qualifier",
                         "payload qualifiers are ignored here: they need shader model 6.7, or 6.6 "
                         "with -enable-payload-qualifiers");
        declarator->annotations.payload_access = 0;
    } else if (fault == NULL && target->stage == STAGE_LIBRARY && declarator->type != NULL &&
               is_payload(open_struct(parser)->type) &&
               declarator->has_payload_qualifier == is_payload(declarator->type)) {
        fault = declarator->has_payload_qualifier ? "is a payload itself, and takes no qualifiers"
                                                  : "needs 'read' and 'write' qualifiers";
    }
    if (fault != NULL)
        diag_error(parser->diag, declarator->loc, "the field '%s' %s",
                   spelled(parser, declarator->name), fault);
}

void check_payload_parameter(struct parser *parser, const struct decl *function, enum stage stage)
{
    if ((stage != STAGE_ANY_HIT && stage != STAGE_CLOSEST_HIT && stage != STAGE_MISS) ||
        function->members.count == 0 || !honours_qualifiers(&parser->sema->request->target))
        return;
    const struct decl *parameter = function->members.items[0];
    if (parameter->type->kind == TYPE_STRUCT && !is_payload(parameter->type))
        diag_error(parser->diag, parameter->loc,
                   "the payload '%s' needs the attribute [raypayload]",
                   type_name(parser->sema, parameter->type));
}

/* A literal, or a string variable that has one. */
static const struct expr *string_of(const struct expr *value)
{
    while (value != NULL && value->kind == EXPR_VARIABLE && value->type->kind == TYPE_STRING)
        value = value->decl->initializer;
    return value != NULL && value->kind == EXPR_STRING ? value : NULL;
}

static void parse_subobject_fields(struct parser *parser, struct subobject *subobject)
{
    const struct subobject_info *info = &subobject_info[subobject->kind];
    expect(parser, TOKEN_ASSIGN);
    expect(parser, TOKEN_LEFT_BRACE);
    for (size_t i = 0; info->fields[i] != '\0'; i++) {
        if (i > 0)
            expect(parser, TOKEN_COMMA);
        struct expr *value = parse_assignment(parser);
        int64_t number;
        if (info->fields[i] == 's' && string_of(value) != NULL)
            subobject->fields[i].text = string_of(value)->text;
        else if (info->fields[i] == 's' && !is_poison(value))
            diag_error(parser->diag, value->loc, "this field of '%s' must be a constant string",
                       info->spelling);
        else if (check_integer_constant(parser->sema, value, "a subobject's field", &number))
            subobject->fields[i].integer = (uint32_t)number;
    }
    take_if(parser, TOKEN_COMMA);
    expect(parser, TOKEN_RIGHT_BRACE);
}

bool parse_subobject(struct parser *parser)
{
    const struct token *token = parser->at.token;
    while (token->kind == TOKEN_STATIC || token->kind == TOKEN_CONST)
        token++;
    if (token->kind != TOKEN_NAME || token[1].kind != TOKEN_NAME ||
        find_visible(parser, token->name) != NULL || is_builtin_type_name(parser, token->name))
        return false;
    enum subobject_kind kind = 0;
    while (kind < SUBOBJECT_COUNT &&
           !text_equal(subobject_info[kind].spelling, spelled(parser, token->name)))
        kind++;
    if (kind == SUBOBJECT_COUNT)
        return false;
    if (parser->at.scope != parser->global_scope)
        diag_error(parser->diag, token->loc, "a subobject can only be declared globally");
    parser->at.token = token + 1;
    do {
        struct subobject subobject = {.kind = kind, .loc = next_loc(parser)};
        struct decl *decl = new_decl(parser, DECL_VARIABLE, expect_name(parser), subobject.loc);
        decl->storage = STORAGE_STATIC;
        decl->type =
            intern_type(parser->sema, &(struct type){.kind = TYPE_OPAQUE,
                                                     .variety = OPAQUE_EFFECT,
                                                     .object_name = subobject_info[kind].spelling});
        declare(parser, decl);
        subobject.name = spelled(parser, decl->name);
        parse_subobject_fields(parser, &subobject);
        if (parser->sema->request->target.stage == STAGE_LIBRARY)
            VEC_PUSH(parser->arena, &parser->program->subobjects, subobject);
    } while (take_if(parser, TOKEN_COMMA));
    expect(parser, TOKEN_SEMICOLON);
    return true;
}
