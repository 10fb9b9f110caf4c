/* root_signature_parse.c: the root signature language. Keywords ignore case. */
#include "compiler/preprocess/literal.h"
#include "compiler/support/suggest.h"
#include "targets/dxil/root_signature_clauses.h"

#include <float.h>

enum {
    ROOT_FLAG_LOCAL = 0x80
};

enum syntax {
    SYNTAX_REGISTER,
    SYNTAX_INTEGER,
    SYNTAX_FLOAT,
    SYNTAX_COUNT,
    SYNTAX_OFFSET,
    SYNTAX_FILTER,
    SYNTAX_ADDRESS,
    SYNTAX_COMPARISON,
    SYNTAX_BORDER,
    SYNTAX_VISIBILITY,
    SYNTAX_FLAGS,
    SYNTAX_ROOT_FLAGS,
};

#define AS_FIELD(name, spelling, syntax, initial) {spelling, SYNTAX_##syntax, initial},
static const struct {
    char spelling[19];
    uint8_t syntax;
    uint32_t initial;
} field_info[FIELD_COUNT] = {CLAUSE_FIELDS(AS_FIELD)};

#define BIT(name) (1U << FIELD_##name)
#define PLACE (BIT(REGISTER) | BIT(SPACE))

static const struct clause_form {
    char spelling[16];
    uint8_t kind;
    char letter;
    uint32_t fields;
} clause_forms[] = {
    {"DescriptorTable", CLAUSE_TABLE, 0, BIT(VISIBILITY)},
    {"RootConstants", CLAUSE_CONSTANTS, 'b', PLACE | BIT(VISIBILITY) | BIT(CONSTANTS)},
    {"CBV", CLAUSE_DESCRIPTOR, 'b', PLACE | BIT(VISIBILITY) | BIT(FLAGS)},
    {"SRV", CLAUSE_DESCRIPTOR, 't', PLACE | BIT(VISIBILITY) | BIT(FLAGS)},
    {"UAV", CLAUSE_DESCRIPTOR, 'u', PLACE | BIT(VISIBILITY) | BIT(FLAGS)},
    {"StaticSampler", CLAUSE_STATIC_SAMPLER, 's', BIT(FLAGS) - 1},
    {"CBV", CLAUSE_RANGE, 'b', PLACE | BIT(FLAGS) | BIT(DESCRIPTORS) | BIT(OFFSET)},
    {"SRV", CLAUSE_RANGE, 't', PLACE | BIT(FLAGS) | BIT(DESCRIPTORS) | BIT(OFFSET)},
    {"UAV", CLAUSE_RANGE, 'u', PLACE | BIT(FLAGS) | BIT(DESCRIPTORS) | BIT(OFFSET)},
    {"Sampler", CLAUSE_RANGE, 's', PLACE | BIT(FLAGS) | BIT(DESCRIPTORS) | BIT(OFFSET)},
};

#define FILTERS(name, bits)                                                               \
    {"FILTER_" name, SYNTAX_FILTER, bits},                                                \
        {"FILTER_COMPARISON_" name, SYNTAX_FILTER, 1 << FILTER_REDUCTION_SHIFT | (bits)}, \
        {"FILTER_MINIMUM_" name, SYNTAX_FILTER, 2 << FILTER_REDUCTION_SHIFT | (bits)},    \
    {                                                                                     \
        "FILTER_MAXIMUM_" name, SYNTAX_FILTER, 3 << FILTER_REDUCTION_SHIFT | (bits)       \
    }
#define AS_KEYWORDS(stage, visibility, denial)                    \
    {"SHADER_VISIBILITY_" #stage, SYNTAX_VISIBILITY, visibility}, \
        {"DENY_" #stage "_SHADER_ROOT_ACCESS", SYNTAX_ROOT_FLAGS, denial},

static const struct keyword {
    char spelling[51];
    uint8_t syntax;
    uint32_t value;
} keywords[] = {
    {"unbounded", SYNTAX_COUNT, UINT32_MAX},
    {"DESCRIPTOR_RANGE_OFFSET_APPEND", SYNTAX_OFFSET, UINT32_MAX},
    FILTERS("MIN_MAG_MIP_POINT", 0x00),
    FILTERS("MIN_MAG_POINT_MIP_LINEAR", 0x01),
    FILTERS("MIN_POINT_MAG_LINEAR_MIP_POINT", 0x04),
    FILTERS("MIN_POINT_MAG_MIP_LINEAR", 0x05),
    FILTERS("MIN_LINEAR_MAG_MIP_POINT", 0x10),
    FILTERS("MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11),
    FILTERS("MIN_MAG_LINEAR_MIP_POINT", 0x14),
    FILTERS("MIN_MAG_MIP_LINEAR", 0x15),
    FILTERS("ANISOTROPIC", 0x55),
    {"TEXTURE_ADDRESS_WRAP", SYNTAX_ADDRESS, 1},
    {"TEXTURE_ADDRESS_MIRROR", SYNTAX_ADDRESS, 2},
    {"TEXTURE_ADDRESS_CLAMP", SYNTAX_ADDRESS, 3},
    {"TEXTURE_ADDRESS_BORDER", SYNTAX_ADDRESS, 4},
    {"TEXTURE_ADDRESS_MIRROR_ONCE", SYNTAX_ADDRESS, 5},
    {"COMPARISON_NONE", SYNTAX_COMPARISON, 0},
    {"COMPARISON_NEVER", SYNTAX_COMPARISON, 1},
    {"COMPARISON_LESS", SYNTAX_COMPARISON, 2},
    {"COMPARISON_EQUAL", SYNTAX_COMPARISON, 3},
    {"COMPARISON_LESS_EQUAL", SYNTAX_COMPARISON, 4},
    {"COMPARISON_GREATER", SYNTAX_COMPARISON, 5},
    {"COMPARISON_NOT_EQUAL", SYNTAX_COMPARISON, 6},
    {"COMPARISON_GREATER_EQUAL", SYNTAX_COMPARISON, 7},
    {"COMPARISON_ALWAYS", SYNTAX_COMPARISON, 8},
    {"STATIC_BORDER_COLOR_TRANSPARENT_BLACK", SYNTAX_BORDER, 0},
    {"STATIC_BORDER_COLOR_OPAQUE_BLACK", SYNTAX_BORDER, 1},
    {"STATIC_BORDER_COLOR_OPAQUE_WHITE", SYNTAX_BORDER, 2},
    {"STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT", SYNTAX_BORDER, 3},
    {"STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT", SYNTAX_BORDER, 4},
    {"DESCRIPTORS_VOLATILE", SYNTAX_FLAGS, DESCRIPTORS_VOLATILE},
    {"DATA_VOLATILE", SYNTAX_FLAGS, DATA_VOLATILE},
    {"DATA_STATIC_WHILE_SET_AT_EXECUTE", SYNTAX_FLAGS, DATA_STATIC_WHILE_SET},
    {"DATA_STATIC", SYNTAX_FLAGS, DATA_STATIC},
    {"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", SYNTAX_FLAGS, DESCRIPTORS_KEEP_CHECKS},
    {"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", SYNTAX_ROOT_FLAGS, 0x1},
    {"ALLOW_STREAM_OUTPUT", SYNTAX_ROOT_FLAGS, 0x40},
    {"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", SYNTAX_ROOT_FLAGS, 0x400},
    {"SAMPLER_HEAP_DIRECTLY_INDEXED", SYNTAX_ROOT_FLAGS, 0x800},
    {"SHADER_VISIBILITY_ALL", SYNTAX_VISIBILITY, VISIBLE_TO_ALL},
    VISIBLE_STAGES(AS_KEYWORDS)};

/* The runtime allows 64 words of parameters and 2,032 static samplers. */
struct parser {
    struct context *context;
    struct root_signature *signature;
    source_loc loc;
    const char *rest;
    char *token; /* has room for the whole text */
    size_t length;
    uint32_t required_flags;
};

static bool fail(struct parser *p, const char *format, ...) PRINTF_LIKE(2, 3);

static bool fail(struct parser *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_error(&p->context->diag, p->loc, "root signature: %s",
               arena_vprintf(p->context->arena, format, arguments));
    va_end(arguments);
    return false;
}

static bool unexpected(struct parser *p, const char *expected, const char *suggestion)
{
    if (p->length == 0)
        return fail(p, "expected %s at the end", expected);
    if (suggestion != NULL)
        return fail(p, "unknown word '%s'; did you mean '%s'?", p->token, suggestion);
    return fail(p, "expected %s, not '%s'", expected, p->token);
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

static bool ends_word(char letter)
{
    return letter == ',' || letter == '(' || letter == ')' || letter == '=' || letter == '|' ||
           letter == '\0' || is_blank(letter);
}

static void advance(struct parser *p)
{
    const char *start = p->rest;
    while (is_blank(*start))
        start++;
    const char *end = start;
    while (!ends_word(*end))
        end++;
    p->rest = end + (end == start && *end != '\0');
    p->length = (size_t)(p->rest - start);
    memcpy(p->token, start, p->length);
    p->token[p->length] = '\0';
}

static bool accept(struct parser *p, const char *spelling)
{
    if (!text_equal_ignoring_case(p->token, spelling))
        return false;
    advance(p);
    return true;
}

/* The same for a table's spelling, in `room` bytes. Its length rules most out. */
static inline bool accept_listed(struct parser *p, const char *spelling, size_t room)
{
    return p->length != 0 && p->length < room && spelling[p->length] == '\0' &&
           spelling[p->length - 1] != '\0' && accept(p, spelling);
}

static bool expect(struct parser *p, const char *spelling)
{
    return accept(p, spelling) ||
           unexpected(p, arena_printf(p->context->arena, "'%s'", spelling), NULL);
}

static bool read_float(const char *text, uint32_t *bits)
{
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    struct number number;
    if (text_to_u32(text, bits))
        number.real = *bits;
    else if (strspn(text, ".0123456789") == 0 || literal_number(text, &number) != NULL ||
             !number.is_float || number.real >= FLT_MAX * (1 + FLT_EPSILON / 4.0))
        return false;
    float value = (float)(is_negative ? -number.real : number.real);
    memcpy(bits, &value, sizeof value);
    return true;
}

static bool parse_word(struct parser *p, enum syntax syntax, const char *what, uint32_t *value)
{
    const char *text = p->token;
    bool takes_integer =
        syntax == SYNTAX_INTEGER || syntax == SYNTAX_COUNT || syntax == SYNTAX_OFFSET;
    if (syntax == SYNTAX_FLOAT ? read_float(text, value)
                               : takes_integer && text_to_u32(text + (*text == '+'), value)) {
        advance(p);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (keywords[i].syntax == syntax &&
            accept_listed(p, keywords[i].spelling, sizeof keywords->spelling)) {
            *value = keywords[i].value;
            return true;
        }
    }
    if (syntax == SYNTAX_ROOT_FLAGS && accept(p, "LOCAL_ROOT_SIGNATURE"))
        return (*value = p->required_flags) != 0 ||
               fail(p, "only a LocalRootSignature can have the flag LOCAL_ROOT_SIGNATURE");

    struct suggestion suggestion = {.wanted = text};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (keywords[i].syntax == syntax)
            suggestion_offer(&suggestion, keywords[i].spelling);
    return unexpected(p, arena_printf(p->context->arena, "a value for '%s'", what),
                      suggestion.best);
}

static bool parse_value(struct parser *p, enum syntax syntax, const char *what, uint32_t *value)
{
    if (syntax != SYNTAX_FLAGS && syntax != SYNTAX_ROOT_FLAGS)
        return parse_word(p, syntax, what, value);
    if (accept(p, "0"))
        return true;
    do {
        uint32_t flag = 0;
        if (!parse_word(p, syntax, what, &flag))
            return false;
        *value |= flag;
    } while (accept(p, "|"));
    return true;
}

/* FIELD_COUNT once a mistake is reported. */
static enum clause_field parse_field(struct parser *p, const struct clause_form *form,
                                     struct clause *clause)
{
    const char *text = p->token;
    uint32_t number;
    if (form->letter != 0 && *text != '\0' && strchr("bstu", *text) != NULL &&
        text_to_u32(text + 1, &number)) {
        if (*text != form->letter) {
            fail(p, "%s takes a '%c' register, not '%s'", form->spelling, form->letter, text);
            return FIELD_COUNT;
        }
        clause->fields[FIELD_REGISTER] = number;
        advance(p);
        return FIELD_REGISTER;
    }

    uint32_t named = form->fields & ~BIT(REGISTER);
    for (enum clause_field field = 0; field < FIELD_COUNT; field++) {
        const char *spelling = field_info[field].spelling;
        if ((named >> field & 1) && accept_listed(p, spelling, sizeof field_info->spelling))
            return expect(p, "=") && parse_value(p, field_info[field].syntax, spelling,
                                                 &clause->fields[field])
                       ? field
                       : FIELD_COUNT;
    }
    struct suggestion suggestion = {.wanted = text};
    for (enum clause_field field = 0; field < FIELD_COUNT; field++)
        if (named >> field & 1)
            suggestion_offer(&suggestion, field_info[field].spelling);
    unexpected(p, arena_printf(p->context->arena, "a parameter of %s", form->spelling),
               suggestion.best);
    return FIELD_COUNT;
}

static const struct clause_form *accept_clause(struct parser *p, bool is_range)
{
    for (size_t i = 0; i < COUNT_OF(clause_forms); i++)
        if ((clause_forms[i].kind == CLAUSE_RANGE) == is_range &&
            accept_listed(p, clause_forms[i].spelling, sizeof clause_forms->spelling))
            return &clause_forms[i];
    return NULL;
}

static bool parse_clause(struct parser *p, const struct clause_form *form)
{
    struct root_signature *signature = p->signature;
    struct clause clause = {.kind = form->kind, .letter = form->letter};
    for (enum clause_field field = 0; field < FIELD_COUNT; field++)
        clause.fields[field] = field_info[field].initial;
    uint32_t index = signature->clauses.count, given = 0;
    if (index == MAX_CLAUSES)
        return fail(p, "more than %d parameters, ranges and samplers", MAX_CLAUSES);
    VEC_PUSH(p->context->arena, &signature->clauses, clause);

    if (!expect(p, "("))
        return false;
    do {
        const struct clause_form *range =
            form->kind == CLAUSE_TABLE ? accept_clause(p, true) : NULL;
        if (range != NULL) {
            if (!parse_clause(p, range))
                return false;
            clause.range_count++;
            continue;
        }
        enum clause_field field = parse_field(p, form, &clause);
        if (field == FIELD_COUNT)
            return false;
        if (given >> field & 1)
            return fail(p, "%s is given its %s twice", form->spelling, field_info[field].spelling);
        given |= 1U << field;
    } while (accept(p, ","));
    if (!expect(p, ")"))
        return false;

    uint32_t missing = form->fields & ~given & (BIT(REGISTER) | BIT(CONSTANTS));
    if (missing != 0)
        return fail(p, "%s lacks its %s", form->spelling,
                    field_info[__builtin_ctz(missing)].spelling);
    if ((given & BIT(FLAGS)) && signature->minor_version == 0)
        return fail(p, "the flags of %s need version 1.1", form->spelling);
    signature->clauses.items[index] = clause;
    for (uint32_t i = index + 1; i < signature->clauses.count; i++)
        signature->clauses.items[i].fields[FIELD_VISIBILITY] = clause.fields[FIELD_VISIBILITY];
    return true;
}

static bool parse_signature(struct parser *p)
{
    bool has_flags = false;
    while (p->length > 0) {
        const struct clause_form *form = accept_clause(p, false);
        if (form != NULL) {
            if (!parse_clause(p, form))
                return false;
        } else if (accept(p, "RootFlags")) {
            if (has_flags)
                return fail(p, "RootFlags is given twice");
            has_flags = true;
            if (!expect(p, "(") ||
                !parse_value(p, SYNTAX_ROOT_FLAGS, "RootFlags", &p->signature->flags) ||
                !expect(p, ")"))
                return false;
        } else {
            return unexpected(p, "RootFlags, a root parameter or StaticSampler", NULL);
        }
        if (p->length > 0 && !expect(p, ","))
            return false;
    }
    return true;
}

struct root_signature *root_signature_parse(struct context *context, const char *text,
                                            source_loc loc, uint32_t minor_version, bool is_local)
{
    struct root_signature *signature = ARENA_NEW(context->arena, struct root_signature);
    signature->minor_version = minor_version;
    struct parser p = {.context = context,
                       .signature = signature,
                       .loc = loc,
                       .rest = text,
                       .token = arena_alloc(context->arena, strlen(text) + 1),
                       .required_flags = is_local ? ROOT_FLAG_LOCAL : 0};
    advance(&p);
    if (!parse_signature(&p))
        return NULL;
    signature->flags |= p.required_flags;
    return root_signature_check(context, signature, loc) ? signature : NULL;
}
