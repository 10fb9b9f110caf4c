/* type.c: the words before a declared name, and the array sizes after it. */
#include "compiler/parse/internal.h"

enum {
    MAX_ARRAY_DIMENSIONS = 64
};

static const uint64_t word_modifiers[FIRST_BUILTIN_MACRO] = {
    [WORD_CENTER] = MODIFIER_LINEAR,
    [WORD_CENTROID] = MODIFIER_CENTROID,
    [WORD_COLUMN_MAJOR] = MODIFIER_COLUMN_MAJOR,
    [WORD_CONST] = MODIFIER_CONST,
    [WORD_EXPORT] = MODIFIER_EXPORT,
    [WORD_EXTERN] = MODIFIER_EXTERN,
    [WORD_GLOBALLYCOHERENT] = MODIFIER_GLOBALLY_COHERENT,
    [WORD_GROUPSHARED] = MODIFIER_GROUPSHARED,
    [WORD_IN] = MODIFIER_IN,
    [WORD_INDICES] = MODIFIER_INDICES,
    [WORD_INLINE] = SPECIFIER_INLINE,
    [WORD_INOUT] = MODIFIER_IN | MODIFIER_OUT,
    [WORD_LINE] = MODIFIER_LINE,
    [WORD_LINEADJ] = MODIFIER_LINE_ADJACENT,
    [WORD_LINEAR] = MODIFIER_LINEAR,
    [WORD_NOINTERPOLATION] = MODIFIER_NO_INTERPOLATION,
    [WORD_NOPERSPECTIVE] = MODIFIER_NO_PERSPECTIVE,
    [WORD_OUT] = MODIFIER_OUT,
    [WORD_PAYLOAD] = MODIFIER_PAYLOAD,
    [WORD_POINT] = MODIFIER_POINT,
    [WORD_PRECISE] = MODIFIER_PRECISE,
    [WORD_PRIMITIVES] = MODIFIER_PRIMITIVES,
    [WORD_REORDERCOHERENT] = MODIFIER_GLOBALLY_COHERENT, /* which promises more */
    [WORD_ROW_MAJOR] = MODIFIER_ROW_MAJOR,
    [WORD_SAMPLE] = MODIFIER_SAMPLE,
    [WORD_SHARED] = SPECIFIER_SHARED,
    [WORD_SNORM] = MODIFIER_SNORM,
    [WORD_STATIC] = MODIFIER_STATIC,
    [WORD_TRIANGLE] = MODIFIER_TRIANGLE,
    [WORD_TRIANGLEADJ] = MODIFIER_TRIANGLE_ADJACENT,
    [WORD_TYPEDEF] = SPECIFIER_TYPEDEF,
    [WORD_UNIFORM] = MODIFIER_UNIFORM,
    [WORD_UNORM] = MODIFIER_UNORM,
    [WORD_VERTICES] = MODIFIER_VERTICES,
    [WORD_VOLATILE] = SPECIFIER_VOLATILE,
};

/* `sample` and its like are modifiers only before another word. */
bool is_modifier(const struct token *token)
{
    return token_is_word(token) && token->name < FIRST_BUILTIN_MACRO &&
           word_modifiers[token->name] != 0 &&
           (token->kind != TOKEN_NAME || token_is_word(token + 1));
}

const char *modifier_spelling(uint64_t modifiers)
{
#define AS_SPELLING(name, spelling) spelling,
    static const char spellings[][20] = {MODIFIERS(AS_SPELLING)};
#undef AS_SPELLING
    unsigned index = (unsigned)__builtin_ctzll(modifiers);
    if (index < MODIFIER_COUNT)
        return spellings[index];
    unsigned word = 0;
    while (word_modifiers[word] != UINT64_C(1) << index)
        word++;
    return token_kind_text(TOKEN_NAME + word);
}

static bool is_c_type(const struct token *token)
{
    return token->kind == TOKEN_CHAR || token->kind == TOKEN_SHORT || token->kind == TOKEN_LONG ||
           token->kind == TOKEN_SIGNED;
}

static NEVER_INLINE bool starts_any_type(struct parser *parser)
{
    const struct token *token = parser->at.token;
    switch (token->kind) {
    case TOKEN_AUTO:
    case TOKEN_CLASS:
    case TOKEN_DECLTYPE:
    case TOKEN_ENUM:
    case TOKEN_INTERFACE:
    case TOKEN_STRUCT:
    case TOKEN_TYPENAME:
    case TOKEN_UNION:
    case TOKEN_UNSIGNED:
    case TOKEN_VOID:
        return true;
    default:
        if (is_modifier(token) || is_c_type(token))
            return true;
        if (!starts_name(token) || peek_value(parser) != NULL)
            return false;
        const struct name *name = peek_name(parser);
        if (name->kind == NAME_TYPE)
            return name->end->kind != TOKEN_LEFT_PAREN;
        return name->end->kind == TOKEN_NAME && name->kind <= NAME_UNKNOWN;
    }
}

bool starts_type(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (token->kind != TOKEN_NAME)
        return (token_is_word(token) || token->kind == TOKEN_SCOPE) && starts_any_type(parser);
    if (token[1].kind == TOKEN_LEFT_PAREN)
        return false;
    if (peek_plain_type(parser).type != NULL)
        return true;
    /* A variable named `sample` does not hide the modifier. */
    bool may_be_type = token_is_word(token + 1) || peek_value(parser) == NULL;
    return may_be_type && starts_any_type(parser);
}

static void take_modifier(struct parser *parser, struct specifiers *specifiers)
{
    const struct token *token = take(parser);
    uint64_t modifier = word_modifiers[token->name];
    uint64_t repeated = specifiers->modifiers & modifier;
    if (repeated & (MODIFIER_IN | MODIFIER_OUT))
        diag_error(parser->diag, token->loc, "the parameter's direction is given twice");
    else if (repeated != 0 && token->name != WORD_CENTER && token->name != WORD_REORDERCOHERENT)
        diag_warning(parser->diag, token->loc, "duplicate-decl-specifier", "'%s' is given twice",
                     spelled(parser, token->name));
    specifiers->modifiers |= modifier;
}

static struct qualified_type parse_named_type(struct parser *parser)
{
    struct name name = take_name(parser);
    if (name.kind == NAME_TYPE)
        return name.type;
    if (name.kind == NAME_UNKNOWN && name.id == name_of(parser->names, "constexpr"))
        refuse_construct(parser, name.loc, "'constexpr' is");
    else if (name.kind != NAME_POISON && next_is(parser, TOKEN_LEFT_PAREN))
        syntax_error(parser, name.loc, "a type must come before '%s'", spelled(parser, name.id));
    else if (name.kind == NAME_UNKNOWN)
        report_unknown_name(parser, &name, true);
    else if (name.kind != NAME_POISON)
        diag_error(parser->diag, name.loc, "'%s' is not a type", spelled(parser, name.id));
    if (next_is(parser, TOKEN_LESS))
        parser->at.token = skip_angles(parser, NULL, parser->at.token);
    return (struct qualified_type){parser->sema->poison_type, 0};
}

static void refuse_c_type(struct parser *parser)
{
    diag_error(parser->diag, next_loc(parser), "'%s' is a reserved word, not supported in HLSL",
               token_kind_text(parser->at.token->kind));
    while (is_c_type(parser->at.token) ||
           (next_is(parser, TOKEN_NAME) && parser->at.token->name == WORD_INT))
        take(parser);
}

static const struct type *parse_unsigned(struct parser *parser)
{
    static const uint8_t unsigned_kinds[SCALAR_KIND_COUNT] = {
        [SCALAR_MIN12INT] = SCALAR_MIN16UINT,
        [SCALAR_MIN16INT] = SCALAR_MIN16UINT,
        [SCALAR_MIN16UINT] = SCALAR_MIN16UINT,
        [SCALAR_NATIVE_MIN16INT] = SCALAR_NATIVE_MIN16UINT,
        [SCALAR_INT16] = SCALAR_UINT16,
        [SCALAR_UINT16] = SCALAR_UINT16,
        [SCALAR_INT] = SCALAR_UINT,
        [SCALAR_UINT] = SCALAR_UINT,
        [SCALAR_INT64] = SCALAR_UINT64,
        [SCALAR_UINT64] = SCALAR_UINT64,
    };
    struct sema *sema = parser->sema;
    source_loc loc = take(parser)->loc;
    const struct token *token = parser->at.token;
    if (is_c_type(token)) {
        refuse_c_type(parser);
        return sema->poison_type;
    }
    if (token->kind != TOKEN_NAME || (!is_builtin_type_name(parser, token->name) &&
                                      token->name != WORD_VECTOR && token->name != WORD_MATRIX))
        return scalar_type(sema, SCALAR_UINT);
    const struct type *type = parse_named_type(parser).type;
    if (is_numeric(type) && unsigned_kinds[type->scalar] != 0)
        return with_scalar(sema, type, unsigned_kinds[type->scalar]);
    if (type != sema->poison_type)
        diag_error(parser->diag, loc, "'%s' cannot be unsigned", type_name(sema, type));
    return sema->poison_type;
}

static struct qualified_type parse_decltype(struct parser *parser)
{
    take(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    const struct expr *value = parse_unevaluated(parser, parse_expression);
    expect(parser, TOKEN_RIGHT_PAREN);
    if (value->kind == EXPR_INDEX && (value->flags & EXPR_IS_PLACE))
        return (struct qualified_type){value->type,
                                       TYPE_IS_REFERENCE |
                                           (value->flags & EXPR_IS_READ_ONLY ? MODIFIER_CONST : 0)};
    uint32_t modifiers = value->kind == EXPR_VARIABLE ? value->decl->annotations->modifiers : 0;
    return (struct qualified_type){value->type, modifiers & TYPE_MODIFIERS};
}

static NEVER_INLINE struct qualified_type parse_base_type(struct parser *parser,
                                                          struct specifiers *specifiers)
{
    struct qualified_type result = {parser->sema->poison_type, 0};
    take_if(parser, TOKEN_TYPENAME);
    switch (parser->at.token->kind) {
    case TOKEN_NAME:
    case TOKEN_SCOPE:
        return parse_named_type(parser);
    case TOKEN_DECLTYPE:
        return parse_decltype(parser);
    case TOKEN_VOID:
    case TOKEN_AUTO:
        result.type = take(parser)->kind == TOKEN_VOID ? parser->sema->void_type : NULL;
        break;
    case TOKEN_UNSIGNED:
        result.type = parse_unsigned(parser);
        break;
    case TOKEN_STRUCT:
    case TOKEN_CLASS:
    case TOKEN_INTERFACE:
    case TOKEN_UNION:
        result.type = parse_struct(parser, specifiers);
        break;
    case TOKEN_ENUM:
        result.type = parse_enum(parser, specifiers);
        break;
    default:
        if (is_c_type(parser->at.token))
            refuse_c_type(parser);
        else
            report_expected(parser, "a type");
    }
    return result;
}

/* Those that are not about the type may also follow it, as in C. */
static void parse_trailing_modifiers(struct parser *parser, struct specifiers *specifiers)
{
    const uint64_t as_in_c = MODIFIER_CONST | MODIFIER_STATIC | MODIFIER_EXTERN |
                             SPECIFIER_VOLATILE | SPECIFIER_INLINE | SPECIFIER_TYPEDEF;
    while (parser->at.token->kind > TOKEN_NAME && is_modifier(parser->at.token)) {
        const struct token *token = parser->at.token;
        if (specifiers->defines_type && (token->flags & TOKEN_STARTS_LINE))
            return;
        if (!token_is_word(token + 1) && !(word_modifiers[token->name] & as_in_c)) {
            syntax_error(parser, token->loc, "'%s' is a keyword, and cannot be a name",
                         spelled(parser, token->name));
            return;
        }
        if (!(word_modifiers[token->name] & as_in_c))
            diag_error(parser->diag, token->loc, "'%s' must come before the type",
                       spelled(parser, token->name));
        take_modifier(parser, specifiers);
    }
}

static NEVER_INLINE void check_type_modifiers(struct parser *parser, struct specifiers *specifiers)
{
    const struct type *type = without_arrays(specifiers->type);
    uint64_t modifiers = specifiers->modifiers;
    uint64_t unfit = 0;
    if (type->kind != TYPE_MATRIX)
        unfit |= ORIENTATIONS;
    if (!is_numeric(type) || !scalar_is_float(type->scalar))
        unfit |= NORMS;
    if (type->kind != TYPE_RESOURCE || !(type->resource_flags & RESOURCE_WRITABLE))
        unfit |= MODIFIER_GLOBALLY_COHERENT;
    if ((modifiers & unfit) && type->kind != TYPE_POISON)
        diag_error(parser->diag, specifiers->loc, "'%s' cannot modify the type '%s'",
                   modifier_spelling(modifiers & unfit), type_name(parser->sema, type));
    else if ((modifiers & ORIENTATIONS) == ORIENTATIONS)
        diag_error(parser->diag, specifiers->loc,
                   "'row_major' and 'column_major' cannot be used together");
    specifiers->modifiers &= ~unfit;
}

void parse_specifiers(struct parser *parser, struct attribute *attributes,
                      struct specifiers *specifiers)
{
    *specifiers = (struct specifiers){.attributes = attributes, .loc = next_loc(parser)};
    for (;;) {
        if (is_modifier(parser->at.token))
            take_modifier(parser, specifiers);
        else if (next_is(parser, TOKEN_LEFT_BRACKET))
            specifiers->attributes = parse_attributes(parser, specifiers->attributes);
        else
            break;
    }
    uint8_t token_flags = parser->at.token->flags;
    struct qualified_type base = peek_plain_type(parser);
    if (base.type != NULL)
        parser->at.token++;
    else
        base = parse_base_type(parser, specifiers);
    specifiers->type = base.type;
    parse_trailing_modifiers(parser, specifiers);
    if (base.type == NULL)
        return;
    if (specifiers->modifiers & (TYPE_MODIFIERS & ~MODIFIER_CONST))
        check_type_modifiers(parser, specifiers);
    if (specifiers->modifiers & ORIENTATIONS)
        base.modifiers &= ~ORIENTATIONS;
    specifiers->modifiers |= base.modifiers;
    if ((specifiers->modifiers & NORMS) == NORMS)
        diag_error(parser->diag, specifiers->loc, "'unorm' and 'snorm' cannot be used together");
    if ((token_flags & (TOKEN_PACKS_ROWS | TOKEN_PACKS_COLUMNS)) &&
        !(specifiers->modifiers & ORIENTATIONS) && without_arrays(base.type)->kind == TYPE_MATRIX)
        specifiers->modifiers |=
            token_flags & TOKEN_PACKS_ROWS ? MODIFIER_ROW_MAJOR : MODIFIER_COLUMN_MAJOR;
}

const struct type *check_completeness(struct parser *parser, source_loc loc,
                                      const struct type *type, const char *what)
{
    struct sema *sema = parser->sema;
    const struct type *element = without_arrays(type);
    const char *fault = element->kind == TYPE_VOID ? "the type" : NULL;
    if (element->kind == TYPE_STRUCT) {
        const struct decl *record = element->decl;
        if (record->scope->instance != NULL)
            complete_instance(parser, record->scope->instance, loc);
        if (!(record->flags & DECL_IS_DEFINED))
            fault = "the incomplete type";
        else if (record->flags & DECL_IS_INTERFACE)
            fault = "the interface type";
    }
    if (fault == NULL)
        return type;
    diag_error(parser->diag, loc, "%s cannot have %s '%s'", what, fault, type_name(sema, element));
    return sema->poison_type;
}

/* Zero for `[]`, and negative after an error. */
static int64_t parse_array_size(struct parser *parser)
{
    if (take_if(parser, TOKEN_RIGHT_BRACKET))
        return 0;
    source_loc loc = next_loc(parser);
    struct expr *value = parse_enclosed(parser, TOKEN_RIGHT_BRACKET);
    int64_t size;
    if (value->type->kind == TYPE_SCALAR && fold_constant(parser->sema, value) == NULL) {
        diag_error(parser->diag, loc,
                   "variable-length arrays are not supported in HLSL: the size must be a constant");
        return -1;
    }
    if (!check_integer_constant(parser->sema, value, "an array's size", &size))
        return -1;
    if (size >= 1 && size <= UINT32_MAX)
        return size;
    diag_error(parser->diag, loc,
               size < 1 ? "an array's size must be positive" : "the array is too large");
    return -1;
}

const struct type *parse_array_sizes(struct parser *parser, const struct type *type)
{
    struct sema *sema = parser->sema;
    int64_t sizes[MAX_ARRAY_DIMENSIONS];
    uint32_t count = 0, inherited = 0;
    for (const struct type *part = type; part != NULL && part->kind == TYPE_ARRAY;
         part = part->element)
        inherited++;
    source_loc loc = next_loc(parser);
    while (next_is(parser, TOKEN_LEFT_BRACKET) && parser->at.token[1].kind != TOKEN_LEFT_BRACKET) {
        if (inherited + count == MAX_ARRAY_DIMENSIONS) {
            syntax_error(parser, loc, "an array can have at most %d dimensions",
                         MAX_ARRAY_DIMENSIONS);
            return sema->poison_type;
        }
        take(parser);
        sizes[count++] = parse_array_size(parser);
    }
    if (count > 0 && type == NULL) {
        diag_error(parser->diag, loc, "'auto' cannot declare an array");
        return sema->poison_type;
    }
    if (count > 0)
        type = require_complete(parser, loc, type, "an array's element");
    while (count-- > 0 && type != sema->poison_type) {
        if (type->kind == TYPE_ARRAY && type->length == 0) {
            diag_error(parser->diag, loc, "only an array's first size may be left out");
            return sema->poison_type;
        }
        type = sizes[count] < 0 ? sema->poison_type : array_type(sema, type, sizes[count]);
    }
    return type;
}

static void refuse_indirection(struct parser *parser)
{
    enum token_kind kind = parser->at.token->kind;
    if (kind == TOKEN_LEFT_PAREN && parser->at.token[1].kind == TOKEN_STAR)
        refuse_construct(parser, next_loc(parser), "pointers are");
    if (kind != TOKEN_STAR && kind != TOKEN_AND && kind != TOKEN_AND_AND)
        return;
    diag_error(parser->diag, next_loc(parser), "%s are not supported in HLSL",
               kind == TOKEN_STAR ? "pointers" : "references");
    while (take_if(parser, kind) || take_if(parser, TOKEN_CONST))
        continue;
}

static bool starts_qualifier(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (token->kind != TOKEN_NAME)
        return false;
    if (token[1].kind != TOKEN_LESS)
        return token[1].kind == TOKEN_SCOPE;
    return skip_angles(parser, NULL, token + 1)->kind == TOKEN_SCOPE;
}

/* The `A::B<int>::` of a member that is defined outside its scope. */
static void parse_qualifiers(struct parser *parser, struct declarator *declarator)
{
    if (take_if(parser, TOKEN_SCOPE))
        declarator->within = parser->global_scope;
    while (starts_qualifier(parser)) {
        const struct token *token = take(parser);
        struct decl *decl = declarator->within != NULL
                                ? find_within(parser, declarator->within, token->name)
                                : find_visible(parser, token->name);
        const struct type *type = decl != NULL && is_type_decl(decl) ? decl->type : NULL;
        if (decl != NULL && decl->kind == DECL_TEMPLATE && decl->pattern->kind == PATTERN_STRUCT)
            type =
                instantiate_type(parser, decl, token->loc, parse_template_arguments(parser)).type;
        if (type != NULL && type->kind == TYPE_STRUCT)
            declarator->within = type->decl->scope;
        else if (decl != NULL && decl->kind == DECL_NAMESPACE)
            declarator->within = decl->scope;
        else
            syntax_error(parser, token->loc, "'%s' is not a struct or a namespace",
                         spelled(parser, token->name));
        expect(parser, TOKEN_SCOPE);
    }
}

static NEVER_INLINE void parse_any_declared_name(struct parser *parser,
                                                 struct declarator *declarator)
{
    const struct token *start = parser->at.token;
    refuse_indirection(parser);
    if (parser->at.token != start)
        declarator->type = parser->sema->poison_type;
    bool in_parentheses = next_is(parser, TOKEN_LEFT_PAREN) && start[1].kind == TOKEN_NAME &&
                          start[2].kind == TOKEN_RIGHT_PAREN;
    if (in_parentheses)
        take(parser);
    parse_qualifiers(parser, declarator);
    declarator->loc = next_loc(parser);
    if (next_is(parser, TOKEN_NAME)) {
        declarator->name = take(parser)->name;
        if (declarator->name >= WORD_BOOL && declarator->name <= WORD_DOUBLE)
            syntax_error(parser, declarator->loc, "'%s' is a type, and cannot be a name",
                         spelled(parser, declarator->name));
    } else if (take_if(parser, TOKEN_OPERATOR)) {
        enum operator_kind kind = parse_operator(parser);
        declarator->is_operator = true;
        declarator->name = kind != OPERATOR_COUNT ? operator_name(parser->sema, kind) : NO_NAME;
    }
    if (in_parentheses)
        take(parser);
}

void parse_declarator(struct parser *parser, const struct specifiers *specifiers,
                      struct declarator *declarator)
{
    const struct token *token = parser->at.token;
    *declarator = (struct declarator){.type = specifiers->type, .loc = token->loc};
    if (token->kind == TOKEN_NAME && token->name >= WORD_COUNT && token[1].kind != TOKEN_SCOPE &&
        token[1].kind != TOKEN_LESS)
        declarator->name = take(parser)->name;
    else
        parse_any_declared_name(parser, declarator);
    if (next_is(parser, TOKEN_LEFT_BRACKET))
        declarator->type = parse_array_sizes(parser, declarator->type);
}

struct qualified_type parse_type(struct parser *parser)
{
    struct specifiers specifiers;
    parse_specifiers(parser, NULL, &specifiers);
    const struct type *type = specifiers.type;
    uint32_t kept = TYPE_MODIFIERS | TYPE_IS_REFERENCE;
    uint64_t unfit = specifiers.modifiers & ~(kept | MODIFIER_PRECISE | SPECIFIER_VOLATILE);
    if (type == NULL || unfit != 0) {
        diag_error(parser->diag, specifiers.loc, "'%s' is allowed only in a declaration",
                   type == NULL ? "auto" : modifier_spelling(unfit));
        type = parser->sema->poison_type;
    }
    refuse_indirection(parser);
    if (next_is(parser, TOKEN_LEFT_BRACKET)) {
        if (specifiers.modifiers & TYPE_IS_REFERENCE)
            diag_error(parser->diag, specifiers.loc,
                       "an array cannot hold references, and '__decltype' of an element is one");
        type = parse_array_sizes(parser, type);
    }
    return (struct qualified_type){type, specifiers.modifiers & kept};
}
