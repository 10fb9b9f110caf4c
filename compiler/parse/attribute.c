/* attribute.c: `[name(arguments)]` and `[[space::name(arguments)]]`. */
#include "compiler/parse/internal.h"
#include "compiler/preprocess/literal.h"
#include "compiler/support/suggest.h"

enum {
    MIN_WAVE_SIZE = 4,
    MAX_WAVE_SIZE = 128,
    MAX_CLIP_PLANES = 6,
};

/* Beginnings of the names of attributes that DXC knows and that attribute_info lacks. */
static const struct {
    char prefix[24];
    bool is_hint; /* to ignore it changes no result */
} foreign_attributes[] = {
    {"experimental", true},  {"maybe_unused", true},      {"nodiscard", true}, {"deprecated", true},
    {"wavesensitive", true}, {"groupsharedlimit", false}, {"vk::ext_", false},
};

/* The words that a string argument may be, each between blanks; NULL if it may be anything. */
static const char *allowed_words(enum attribute_kind kind)
{
    switch (kind) {
    case ATTRIBUTE_DOMAIN:
        return " tri quad isoline ";
    case ATTRIBUTE_PARTITIONING:
        return " integer fractional_even fractional_odd pow2 ";
    case ATTRIBUTE_OUTPUT_TOPOLOGY:
        return " point line triangle triangle_cw triangle_ccw ";
    case ATTRIBUTE_NODE_LAUNCH:
        return " broadcasting coalescing thread ";
    default:
        return NULL;
    }
}

static char *lower_case(struct parser *parser, const char *text)
{
    char *copy = arena_text(parser->sema->nodes, text, strlen(text));
    for (char *letter = copy; *letter != '\0'; letter++)
        *letter = ascii_lower(*letter);
    return copy;
}

static bool parse_text_argument(struct parser *parser, struct attribute *attribute,
                                const char **result)
{
    const char *name = attribute_info[attribute->kind].spelling;
    source_loc loc = next_loc(parser);
    const struct expr *value = parse_assignment(parser);
    if (value->kind != EXPR_STRING) {
        if (!is_poison(value))
            diag_error(parser->diag, loc, "'%s' needs a string literal", name);
        return false;
    }
    *result = value->text;
    const char *words = allowed_words(attribute->kind);
    if (words != NULL) {
        *result = lower_case(parser, value->text);
        if (strchr(*result, ' ') || !strstr(words, arena_printf(parser->arena, " %s ", *result))) {
            diag_error(parser->diag, loc, "'%s' must be one of:%.*s", name, (int)strlen(words) - 1,
                       words);
            return false;
        }
    }
    if (attribute->kind == ATTRIBUTE_SHADER &&
        (stage_named(*result) == STAGE_COUNT || stage_named(*result) == STAGE_LIBRARY)) {
        diag_error(parser->diag, loc, "'%s' is not a shader stage", *result);
        return false;
    }
    return true;
}

static bool parse_number_argument(struct parser *parser, struct attribute *attribute, bool is_real)
{
    struct sema *sema = parser->sema;
    const char *name = attribute_info[attribute->kind].spelling;
    source_loc loc = next_loc(parser);
    struct expr *value = parse_assignment(parser);
    if (is_poison(value))
        return false;
    struct expr *folded = NULL;
    if (value->type->kind == TYPE_SCALAR || value->type->kind == TYPE_ENUM) {
        const struct type *type = scalar_type(sema, is_real ? SCALAR_DOUBLE : SCALAR_INT64);
        folded = fold_constant(sema, check_cast(sema, loc, type, value));
    }
    if (folded == NULL) {
        diag_error(parser->diag, loc, "'%s' needs a constant number", name);
        return false;
    }
    memcpy(&attribute->arguments[attribute->count], &folded->bits, sizeof folded->bits);
    int64_t integer = attribute->arguments[attribute->count].integer;
    if (is_real || (integer >= 0 && integer <= UINT32_MAX))
        return true;
    diag_error(parser->diag, loc, "'%s' needs an unsigned 32-bit integer", name);
    return false;
}

static bool check_wave_size(struct parser *parser, const struct attribute *attribute)
{
    const char *fault = NULL;
    int64_t sizes[3] = {0};
    for (uint32_t i = 0; i < attribute->count; i++) {
        sizes[i] = attribute->arguments[i].integer;
        if (sizes[i] < MIN_WAVE_SIZE || sizes[i] > MAX_WAVE_SIZE || (sizes[i] & (sizes[i] - 1)))
            fault = "a wave size must be a power of two from 4 to 128";
    }
    if (fault == NULL && attribute->count > 1 && sizes[0] >= sizes[1])
        fault = "the smallest wave size must be less than the largest";
    if (fault == NULL && attribute->count > 2 && (sizes[2] < sizes[0] || sizes[2] > sizes[1]))
        fault = "the preferred wave size must be within the range";
    if (fault != NULL)
        diag_error(parser->diag, attribute->loc, "%s", fault);
    return fault == NULL;
}

static bool parse_clip_planes(struct parser *parser, struct attribute *attribute)
{
    struct sema *sema = parser->sema;
    struct expr *planes =
        new_expr(sema, EXPR_FLATTEN, attribute->loc, sema->void_type, MAX_CLIP_PLANES);
    planes->count = 0;
    expect(parser, TOKEN_LEFT_PAREN);
    do {
        planes->operands[planes->count++] =
            convert(sema, parse_assignment(parser), vector_type(sema, SCALAR_FLOAT, 4));
    } while (planes->count < MAX_CLIP_PLANES && take_if(parser, TOKEN_COMMA));
    expect(parser, TOKEN_RIGHT_PAREN);
    attribute->arguments[0].expression = planes;
    return true;
}

static bool parse_arguments(struct parser *parser, struct attribute *attribute)
{
    const struct attribute_info *info = &attribute_info[attribute->kind];
    if (attribute->kind == ATTRIBUTE_CLIP_PLANES)
        return parse_clip_planes(parser, attribute);
    const char *kinds = info->arguments;
    bool is_sound = true;
    bool has_excess = false;
    if (take_if(parser, TOKEN_LEFT_PAREN) && !take_if(parser, TOKEN_RIGHT_PAREN)) {
        do {
            char kind = ascii_lower(kinds[attribute->count]);
            if (kind == '\0') {
                parse_assignment(parser);
                has_excess = true;
                continue;
            }
            const char **text = &attribute->arguments[attribute->count].text;
            if (kind == 'n')
                *text = spelled(parser, expect_name(parser));
            else if (kind == 's')
                is_sound &= parse_text_argument(parser, attribute, text);
            else
                is_sound &= parse_number_argument(parser, attribute, kind == 'f');
            attribute->count++;
        } while (take_if(parser, TOKEN_COMMA));
        expect(parser, TOKEN_RIGHT_PAREN);
    }
    if (has_excess || kinds[attribute->count] >= 'a') {
        diag_error(parser->diag, attribute->loc, "too %s arguments for the attribute '%s'",
                   has_excess ? "many" : "few", info->spelling);
        return false;
    }
    return is_sound &&
           (attribute->kind != ATTRIBUTE_WAVE_SIZE || check_wave_size(parser, attribute));
}

static void report_unknown(struct parser *parser, source_loc loc, const char *name)
{
    const char *lowered = lower_case(parser, name);
    for (size_t i = 0; i < COUNT_OF(foreign_attributes); i++) {
        if (!text_starts_with(lowered, foreign_attributes[i].prefix))
            continue;
        if (!foreign_attributes[i].is_hint)
            diag_error(parser->diag, loc, "the attribute '%s' is not supported", name);
        return;
    }
    struct suggestion suggestion = {.wanted = name};
    for (enum attribute_kind kind = 0; kind < ATTRIBUTE_COUNT; kind++)
        suggestion_offer(&suggestion, attribute_info[kind].spelling);
    if (suggestion.best != NULL)
        diag_warning(parser->diag, loc, "unknown-attributes",
                     "unknown attribute '%s' is ignored; did you mean '%s'?", name,
                     suggestion.best);
    else
        diag_warning(parser->diag, loc, "unknown-attributes", "unknown attribute '%s' is ignored",
                     name);
}

static const char *parse_attribute_word(struct parser *parser)
{
    if (token_is_word(parser->at.token))
        return spelled(parser, take(parser)->name);
    report_expected(parser, "the name of an attribute");
    return "";
}

/* NULL for one that is ignored. */
static struct attribute *parse_attribute(struct parser *parser)
{
    source_loc loc = next_loc(parser);
    const char *name = parse_attribute_word(parser);
    bool is_for_target = true;
    if (take_if(parser, TOKEN_SCOPE)) {
        const char *read = parser->sema->capabilities->attribute_namespace;
        is_for_target = read != NULL && text_equal(name, read);
        name = arena_printf(parser->sema->nodes, "%s::%s", name, parse_attribute_word(parser));
    }
    enum attribute_kind kind = 0;
    while (kind < ATTRIBUTE_COUNT && !text_equal_ignoring_case(name, attribute_info[kind].spelling))
        kind++;
    if (is_for_target && kind < ATTRIBUTE_COUNT) {
        struct attribute *attribute = ARENA_NEW(parser->sema->nodes, struct attribute);
        attribute->kind = kind;
        attribute->loc = loc;
        return parse_arguments(parser, attribute) ? attribute : NULL;
    }
    if (is_for_target)
        report_unknown(parser, loc, name);
    else
        diag_warning(parser->diag, loc, "ignored-attributes",
                     "the attribute '%s' is ignored for this target", name);
    if (next_is(parser, TOKEN_LEFT_PAREN))
        parser->at.token = skip_group(parser->at.token);
    return NULL;
}

struct attribute *parse_attributes(struct parser *parser, struct attribute *earlier)
{
    struct attribute **end = &earlier;
    while (*end != NULL)
        end = &(*end)->next;
    while (take_if(parser, TOKEN_LEFT_BRACKET)) {
        bool is_doubled = take_if(parser, TOKEN_LEFT_BRACKET);
        while (!next_is(parser, TOKEN_RIGHT_BRACKET)) {
            *end = parse_attribute(parser);
            if (*end != NULL)
                end = &(*end)->next;
            if (!take_if(parser, TOKEN_COMMA))
                break;
        }
        expect(parser, TOKEN_RIGHT_BRACKET);
        if (is_doubled)
            expect(parser, TOKEN_RIGHT_BRACKET);
    }
    return earlier;
}

static void report_misplaced(struct parser *parser, const struct attribute *attribute)
{
    const struct attribute_info *info = &attribute_info[attribute->kind];
    if (info->subjects & (ON_LOOP | ON_BRANCH)) {
        diag_warning(parser->diag, attribute->loc, "attribute-statement",
                     "'%s' is ignored: it applies only to %s", info->spelling,
                     info->subjects & ON_LOOP ? "a loop" : "'if' and 'switch'");
    } else {
        diag_error(parser->diag, attribute->loc, "'%s' applies only to %s", info->spelling,
                   info->subjects & ON_VARIABLE ? "a variable"
                   : info->subjects & ON_STRUCT ? "a struct"
                                                : "a function");
    }
}

static const uint8_t exclusive_pairs[][2] = {
    {ATTRIBUTE_LOOP, ATTRIBUTE_UNROLL},
    {ATTRIBUTE_FAST_OPT, ATTRIBUTE_UNROLL},
    {ATTRIBUTE_BRANCH, ATTRIBUTE_FLATTEN},
    {ATTRIBUTE_VK_PUSH_CONSTANT, ATTRIBUTE_VK_BINDING},
    {ATTRIBUTE_VK_EXT_BUILTIN_INPUT, ATTRIBUTE_VK_EXT_BUILTIN_OUTPUT},
    {ATTRIBUTE_VK_EXT_LITERAL, ATTRIBUTE_VK_EXT_REFERENCE},
    {ATTRIBUTE_NODE_DISPATCH_GRID, ATTRIBUTE_NODE_MAX_DISPATCH_GRID},
    {ATTRIBUTE_MAX_RECORDS, ATTRIBUTE_MAX_RECORDS_SHARED_WITH},
};

static void check_against_earlier(struct parser *parser, const struct attribute *attribute,
                                  const struct attribute *earlier)
{
    const char *name = attribute_info[attribute->kind].spelling;
    for (size_t i = 0; i < 2 * COUNT_OF(exclusive_pairs); i++) {
        enum attribute_kind other = exclusive_pairs[i / 2][1 - i % 2];
        if (exclusive_pairs[i / 2][i % 2] == attribute->kind &&
            attribute_find(earlier, other) != NULL)
            diag_error(parser->diag, attribute->loc, "'%s' and '%s' cannot be used together",
                       attribute_info[other].spelling, name);
    }
    if (attribute->kind != ATTRIBUTE_SHADER && attribute->kind != ATTRIBUTE_WAVE_SIZE)
        return;
    const struct attribute *twin = attribute_find(earlier, attribute->kind);
    bool differs = twin != NULL && twin->count != attribute->count;
    for (uint32_t i = 0; twin != NULL && !differs && i < twin->count; i++)
        differs = attribute->kind == ATTRIBUTE_SHADER
                      ? !text_equal(twin->arguments[i].text, attribute->arguments[i].text)
                      : twin->arguments[i].integer != attribute->arguments[i].integer;
    if (differs)
        diag_error(parser->diag, attribute->loc, "this '%s' conflicts with the one before", name);
}

/* It copies, because the declarators of one declaration share their attributes. */
struct attribute *keep_attributes(struct parser *parser, struct attribute *list, unsigned subject)
{
    struct attribute *kept = NULL;
    struct attribute **end = &kept;
    for (; list != NULL; list = list->next) {
        if (!(attribute_info[list->kind].subjects & subject)) {
            report_misplaced(parser, list);
            continue;
        }
        check_against_earlier(parser, list, kept);
        *end = arena_copy(parser->sema->nodes, list, sizeof *list);
        end = &(*end)->next;
        *end = NULL;
    }
    return kept;
}
