/* declaration.c: reads the dialect's `family`, `object` and `intrinsic` declarations. */
#include "compiler/library/internal.h"

#include "compiler/ir/ir.h"
#include "compiler/preprocess/lexer.h"

struct reader {
    struct sema *sema;
    const struct token *token;
    bool failed;
};

static struct reader open_entry(struct sema *sema, struct entry *entry)
{
    entry->is_read = true;
    return (struct reader){sema, lex_range(sema->context, entry->loc, entry->size) + 1, false};
}

/* Says only the first mistake, and even during a trial substitution, since it is not read again. */
static void fail(struct reader *reader, const struct token *at, const char *expected)
{
    struct diag *diag = reader->sema->diag;
    uint32_t muted = diag->muted;
    diag->muted = 0;
    if (!reader->failed)
        diag_error(diag, at->loc, "expected %s", expected);
    diag->muted = muted;
    reader->failed = true;
}

static bool accept(struct reader *reader, enum token_kind kind)
{
    if (reader->failed || reader->token->kind != kind)
        return false;
    reader->token++;
    return true;
}

static void expect(struct reader *reader, enum token_kind kind)
{
    if (!accept(reader, kind))
        fail(reader, reader->token,
             arena_printf(reader->sema->context->arena, "'%s'", token_kind_text(kind)));
}

static void expect_end(struct reader *reader)
{
    expect(reader, TOKEN_SEMICOLON);
    if (reader->token->kind != TOKEN_END)
        fail(reader, reader->token, "the next declaration to start at the left margin");
}

static bool accept_word(struct reader *reader, const char *word)
{
    return reader->token->kind == TOKEN_NAME &&
           text_equal(spelling(reader->sema, reader->token->name), word) &&
           accept(reader, TOKEN_NAME);
}

static name_id expect_name(struct reader *reader)
{
    if (accept(reader, TOKEN_NAME))
        return reader->token[-1].name;
    fail(reader, reader->token, "a name");
    return NO_NAME;
}

static void skip_qualifier(struct reader *reader, const struct entry *entry)
{
    if (entry->qualifier_length != 0) {
        expect_name(reader);
        expect(reader, TOKEN_SCOPE);
    }
}

static bool spells(const char *text, size_t length, const char *word)
{
    return text[0] == word[0] && strncmp(text, word, length) == 0 && word[length] == '\0';
}

static enum scalar_kind scalar_named(const char *text, size_t length)
{
    enum scalar_kind scalar = 0;
    while (scalar < SCALAR_KIND_COUNT && !spells(text, length, scalar_info[scalar].spelling))
        scalar++;
    return scalar;
}

/* Families */

/* `vk::SampledTexture2D` is a `Texture2D` too. */
static bool is_instance_of(const struct type *type, const struct type *model)
{
    if ((type->resource_flags & RESOURCE_COMBINED) && model->kind == TYPE_RESOURCE)
        return type->shape == model->shape && !(model->resource_flags & RESOURCE_WRITABLE);
    return type->object_name == model->object_name;
}

bool family_has(const struct family *family, const struct type *type)
{
    if (is_numeric(type))
        return family->scalars >> plain_scalar(type->scalar) & 1;
    VEC_FOR_EACH (object, &family->objects)
        if (is_instance_of(type, &(*object)->model))
            return true;
    return false;
}

static const struct family *family_named(struct sema *sema, const char *text, size_t length)
{
    struct entry *entry = find_entry(sema, ENTRY_FAMILY, text, length);
    return entry != NULL ? entry_family(sema, entry) : NULL;
}

static const struct object *object_named(struct sema *sema, const char *text, size_t length)
{
    struct entry *entry = find_entry(sema, ENTRY_OBJECT, text, length);
    return entry != NULL ? entry_object(sema, entry) : NULL;
}

/* Adds the scalar, object or family that the next name stands for. */
static void read_member(struct reader *reader, struct family *family)
{
    struct sema *sema = reader->sema;
    const struct token *at = reader->token;
    const char *text = spelling(sema, expect_name(reader));
    if (reader->failed)
        return;
    size_t length = strlen(text);
    enum scalar_kind scalar = scalar_named(text, length);
    const struct family *part = NULL;
    const struct object *object = NULL;
    if (scalar != SCALAR_KIND_COUNT) {
        family->first = family->scalars == 0 ? scalar : family->first;
        family->scalars |= 1U << scalar;
    } else if ((part = family_named(sema, text, length)) != NULL) {
        family->first = family->scalars == 0 ? part->first : family->first;
        family->scalars |= part->scalars;
        VEC_FOR_EACH (member, &part->objects)
            VEC_PUSH(sema->context->arena, &family->objects, *member);
    } else if ((object = object_named(sema, text, length)) != NULL) {
        VEC_PUSH(sema->context->arena, &family->objects, object);
    } else {
        fail(reader, at, "a scalar, an object or another family");
    }
    if (family->scalars != 0 && family->objects.count != 0)
        fail(reader, at, "a family to hold either scalars or objects");
}

const struct family *entry_family(struct sema *sema, struct entry *entry)
{
    if (entry->is_read)
        return entry->meaning;
    struct reader reader = open_entry(sema, entry);
    struct family *family = ARENA_NEW(sema->context->arena, struct family);
    family->name = expect_name(&reader);
    expect(&reader, TOKEN_ASSIGN);
    family->is_strict = accept_word(&reader, "only");
    do
        read_member(&reader, family);
    while (accept(&reader, TOKEN_COMMA));
    expect_end(&reader);
    entry->meaning = reader.failed ? NULL : family;
    return entry->meaning;
}

/* A family, or one scalar or object as a family of its own. */
static const struct family *read_family(struct reader *reader)
{
    struct sema *sema = reader->sema;
    if (reader->token->kind == TOKEN_NAME) {
        const char *text = spelling(sema, reader->token->name);
        const struct family *family = family_named(sema, text, strlen(text));
        if (family != NULL && accept(reader, TOKEN_NAME))
            return family;
    }
    struct family *single = ARENA_NEW(sema->context->arena, struct family);
    read_member(reader, single);
    return single;
}

/* Patterns */

static enum size size_of_letter(char letter)
{
    const char *found = letter != '\0' ? strchr(SIZE_LETTERS, letter) : NULL;
    return found != NULL ? (enum size)(found - (const char *)SIZE_LETTERS) : 0;
}

enum size size_named(const char *text)
{
    enum size size = text[0] != '\0' && text[1] == '\0' ? size_of_letter(text[0]) : 0;
    return size >= SIZE_FIRST_LETTER ? size : 0;
}

/* Returns the length of the name less its shape. */
static size_t read_shape(const char *text, size_t length, struct pattern *pattern)
{
    if (length < 2)
        return length;
    if (text[length - 1] == 'X') {
        pattern->shape = PATTERN_ANY_SHAPE;
        pattern->rows = SIZE_ANY_ROWS;
        pattern->columns = SIZE_ANY_COLUMNS;
        return length - 1;
    }
    enum size columns = size_of_letter(text[length - 1]);
    if (columns == 0)
        return length;
    enum size rows = length > 3 && text[length - 2] == 'x' ? size_of_letter(text[length - 3]) : 0;
    pattern->shape = rows != 0 ? PATTERN_MATRIX : PATTERN_VECTOR;
    pattern->rows = rows != 0 ? rows : SIZE_ONE;
    pattern->columns = columns;
    return length - (rows != 0 ? 3 : 1);
}

/* The signature's variable of that name, or `variable_count`. */
static uint8_t variable_named(struct sema *sema, const struct signature *signature,
                              const char *text, size_t length)
{
    uint8_t variable = 0;
    while (variable < signature->variable_count &&
           !spells(text, length, spelling(sema, signature->variables[variable]->name)))
        variable++;
    return variable;
}

/* Knows the families that are the signature's variables already. */
static bool read_base(struct sema *sema, const struct signature *signature, const char *text,
                      size_t length, struct pattern *pattern)
{
    pattern->variable = variable_named(sema, signature, text, length);
    if (pattern->variable < signature->variable_count) {
        pattern->base = BASE_FAMILY;
        return true;
    }
    if (signature->receiver != NULL && spells(text, length, "Component")) {
        pattern->base = BASE_COMPONENT;
        return true;
    }
    enum scalar_kind scalar = scalar_named(text, length);
    bool is_native_half = scalar == SCALAR_HALF && sema->request->target.native_16bit;
    pattern->base = BASE_SCALAR;
    pattern->scalar = is_native_half ? SCALAR_FLOAT16 : scalar;
    return scalar != SCALAR_KIND_COUNT;
}

static bool read_known_pattern(struct sema *sema, const struct signature *signature, name_id name,
                               struct pattern *pattern)
{
    const char *text = spelling(sema, name);
    size_t length = name_length(&sema->context->names, name);
    const struct pattern plain = {.name = name, .rows = SIZE_ONE, .columns = SIZE_ONE};
    *pattern = plain;
    size_t base_length = read_shape(text, length, pattern);
    if (base_length != length && read_base(sema, signature, text, base_length, pattern))
        return true;
    *pattern = plain;
    if (read_base(sema, signature, text, length, pattern))
        return true;
    pattern->base = text_equal(text, "T") ? BASE_ANY : BASE_ELEMENT;
    return pattern->base == BASE_ANY ||
           (signature->receiver != NULL && text_equal(text, "Element"));
}

bool read_body_pattern(struct sema *sema, const struct signature *signature, name_id name,
                       struct pattern *pattern)
{
    const char *text = spelling(sema, name);
    char last = text[name_length(&sema->context->names, name) - 1];
    bool has_capital = ascii_lower(text[0]) != text[0] || ascii_lower(last) != last;
    return has_capital && read_known_pattern(sema, signature, name, pattern);
}

/* Makes a variable of the family that a type's name starts with. */
static void add_variable(struct reader *reader, struct signature *signature, const char *text)
{
    struct pattern unused;
    size_t length = strlen(text);
    const struct family *family = family_named(reader->sema, text, length);
    if (family == NULL)
        family = family_named(reader->sema, text, read_shape(text, length, &unused));
    if (family != NULL && signature->variable_count == MAX_VARIABLES)
        fail(reader, reader->token - 1, "at most three families in a signature");
    else if (family != NULL)
        signature->variables[signature->variable_count++] = family;
}

static struct pattern read_pattern(struct reader *reader, struct signature *signature)
{
    struct sema *sema = reader->sema;
    const struct token *at = reader->token;
    struct pattern pattern = {.name = at->name, .base = BASE_FIXED, .type = sema->void_type};
    if (accept(reader, TOKEN_VOID) || expect_name(reader) == NO_NAME)
        return pattern;
    const char *text = spelling(sema, at->name);
    if (!read_known_pattern(sema, signature, at->name, &pattern)) {
        const struct object *object = object_named(sema, text, strlen(text));
        if (object != NULL && object->holds == HOLDS_NOTHING)
            return (struct pattern){
                .name = at->name, .base = BASE_FIXED, .type = intern_type(sema, &object->model)};
        if (object != NULL && signature->receiver != NULL)
            return (struct pattern){.name = at->name, .base = BASE_HOLDER, .type = &object->model};
        add_variable(reader, signature, text);
        if (!read_known_pattern(sema, signature, at->name, &pattern)) {
            const struct type *type = find_library_type(sema, at->name);
            if (type == NULL)
                fail(reader, at, "a scalar or a family with any shape, 'T', or a type's name");
            return (struct pattern){.name = at->name, .base = BASE_FIXED, .type = type};
        }
    }
    bool takes_size_of_object =
        MAX(pattern.rows, pattern.columns) >= SIZE_POSITION && pattern.shape != PATTERN_ANY_SHAPE;
    if (takes_size_of_object && signature->receiver == NULL)
        fail(reader, at, "one of the sizes 1 to 4, N, R, C and K outside a method");
    signature->uses_any |= pattern.base == BASE_ANY;
    signature->needs_16bit |= pattern.base == BASE_SCALAR && pattern.scalar < SCALAR_KIND_COUNT &&
                              ir_scalar_info[scalar_info[pattern.scalar].lowered].bits == 16;
    return pattern;
}

/* A type that depends on nothing, such as `float4`. */
static const struct type *read_plain_type(struct reader *reader)
{
    const struct token *at = reader->token;
    struct signature none = {0};
    struct pattern pattern = read_pattern(reader, &none);
    if (pattern.base != BASE_SCALAR || MAX(pattern.rows, pattern.columns) >= SIZE_FIRST_LETTER)
        fail(reader, at, "a scalar, a vector or a matrix");
    struct deduction deduction;
    start_deduction(&deduction, NULL);
    return reader->failed ? NULL : pattern_type(reader->sema, &pattern, &deduction);
}

/* Objects */

static void read_trait(struct reader *reader, struct type *model)
{
    static const struct {
        char word[14];
        uint16_t kind, variety, flags;
    } traits[] = {
        {"foreign", TYPE_FOREIGN, 1, 0},
        {"sizedforeign", TYPE_FOREIGN, 3, 0},
        {"writable", TYPE_RESOURCE, 0, RESOURCE_WRITABLE},
        {"ordered", TYPE_RESOURCE, 0, RESOURCE_WRITABLE | RESOURCE_RASTERIZER_ORDERED},
        {"append", TYPE_RESOURCE, 0, RESOURCE_WRITABLE | RESOURCE_APPEND},
        {"consume", TYPE_RESOURCE, 0, RESOURCE_WRITABLE | RESOURCE_CONSUME},
        {"comparison", TYPE_RESOURCE, 0, RESOURCE_COMPARISON},
        {"combined", TYPE_RESOURCE, 0, RESOURCE_COMBINED},
        {"inputpatch", TYPE_PATCH, 0, 0},
        {"outputpatch", TYPE_PATCH, 1, 0},
        {"points", TYPE_STREAM, TOPOLOGY_POINTS, 0},
        {"lines", TYPE_STREAM, TOPOLOGY_LINES, 0},
        {"triangles", TYPE_STREAM, TOPOLOGY_TRIANGLES, 0},
        {"effect", TYPE_OPAQUE, OPAQUE_EFFECT, 0},
    };
    for (enum resource_shape shape = 0; shape < SHAPE_COUNT; shape++) {
        if (accept_word(reader, resource_shape_info[shape].spelling)) {
            model->kind = TYPE_RESOURCE;
            model->shape = shape;
            return;
        }
    }
    static const char scopes[][10] = {
        [NODE_THREAD] = "thread", [NODE_GROUP] = "group", [NODE_DISPATCH] = "dispatch"};
    for (uint32_t scope = 0; scope < COUNT_OF(scopes); scope++) {
        if (accept_word(reader, scopes[scope])) {
            model->length = scope;
            return;
        }
    }
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        if (accept_word(reader, traits[i].word)) {
            model->kind = traits[i].kind;
            model->variety = traits[i].variety;
            model->resource_flags |= traits[i].flags;
            return;
        }
    }
    fail(reader, reader->token, "a kind of object, such as 'texture2d' or 'writable'");
}

static void read_object_parameters(struct reader *reader, struct object *object)
{
    static const char rules[][10] = {[HOLDS_TEXEL] = "Texel",
                                     [HOLDS_STRUCT] = "Struct",
                                     [HOLDS_DATA] = "Data",
                                     [HOLDS_FEEDBACK] = "Feedback",
                                     [HOLDS_RAY_FLAGS] = "RayFlags"};
    for (enum element_rule rule = HOLDS_TEXEL; rule < COUNT_OF(rules); rule++)
        if (object->holds == HOLDS_NOTHING && accept_word(reader, rules[rule]))
            object->holds = rule;
    if (object->holds == HOLDS_NOTHING)
        fail(reader, reader->token, "'Texel', 'Struct', 'Data', 'Feedback' or 'RayFlags'");
    if (accept(reader, TOKEN_ASSIGN))
        object->default_element = read_plain_type(reader);
    if (accept(reader, TOKEN_COMMA)) {
        object->has_count = true;
        object->needs_count = !accept_word(reader, "optional");
        expect_name(reader);
    }
    expect(reader, TOKEN_GREATER);
}

const struct object *entry_object(struct sema *sema, struct entry *entry)
{
    if (entry->is_read)
        return entry->meaning;
    struct reader reader = open_entry(sema, entry);
    struct object *object = ARENA_NEW(sema->context->arena, struct object);
    skip_qualifier(&reader, entry);
    object->model.object_name = spelling(sema, expect_name(&reader));
    if (accept(&reader, TOKEN_ASSIGN)) {
        struct family other = {0};
        read_member(&reader, &other);
        if (other.objects.count == 1)
            *object = *other.objects.items[0];
        else
            fail(&reader, reader.token - 1, "another object");
    } else {
        if (accept(&reader, TOKEN_LESS))
            read_object_parameters(&reader, object);
        expect(&reader, TOKEN_COLON);
        do
            read_trait(&reader, &object->model);
        while (accept(&reader, TOKEN_COMMA));
    }
    expect_end(&reader);
    entry->meaning = reader.failed ? NULL : object;
    return entry->meaning;
}

/* Intrinsics */

static struct parameter read_parameter(struct reader *reader, struct signature *signature)
{
    struct parameter parameter = {.is_optional = accept_word(reader, "optional")};
    if (accept(reader, TOKEN_OUT))
        parameter.passing = PASS_OUT;
    else if (accept(reader, TOKEN_INOUT))
        parameter.passing = PASS_IN_OUT;
    else if (accept_word(reader, "ref"))
        parameter.passing = PASS_BY_REFERENCE;
    else
        accept(reader, TOKEN_IN);
    if (reader->token->kind == TOKEN_VOID)
        fail(reader, reader->token, "a parameter");
    parameter.pattern = read_pattern(reader, signature);
    parameter.name = expect_name(reader);
    return parameter;
}

static void read_parameters(struct reader *reader, struct signature *signature)
{
    struct parameter parameters[MAX_PARAMETERS];
    uint8_t count = 0;
    expect(reader, TOKEN_LEFT_PAREN);
    if (accept(reader, TOKEN_RIGHT_PAREN))
        return;
    do {
        const struct token *at = reader->token;
        parameters[count++] = read_parameter(reader, signature);
        if (count > 1 && parameters[count - 2].is_optional && !parameters[count - 1].is_optional)
            fail(reader, at, "'optional', like the parameter before it");
    } while (count < MAX_PARAMETERS && accept(reader, TOKEN_COMMA));
    expect(reader, TOKEN_RIGHT_PAREN);
    signature->parameter_count = count;
    signature->parameters =
        arena_copy(reader->sema->context->arena, parameters, count * sizeof parameters[0]);
}

static struct condition read_condition(struct reader *reader, const struct signature *signature)
{
    struct sema *sema = reader->sema;
    const struct token *at = reader->token;
    const char *subject = spelling(sema, expect_name(reader));
    struct condition condition = {.subject = size_named(subject)};
    if (accept_word(reader, "is")) {
        if (text_equal(subject, "T") && signature->uses_any && accept(reader, TOKEN_STRUCT))
            return (struct condition){.test = TEST_STRUCT};
        condition.subject = variable_named(sema, signature, subject, strlen(subject));
        if (condition.subject == signature->variable_count)
            fail(reader, at, "one of the signature's families");
        condition.family = read_family(reader);
        return condition;
    }
    if (condition.subject == 0)
        fail(reader, at, "a size, or a family and 'is'");
    condition.test = accept(reader, TOKEN_LESS)    ? TEST_LESS
                     : accept(reader, TOKEN_EQUAL) ? TEST_EQUAL
                                                   : TEST_GREATER;
    if (condition.test == TEST_GREATER)
        expect(reader, TOKEN_GREATER);
    at = reader->token;
    if (accept(reader, TOKEN_NUMBER) && strlen(spelling(sema, at->name)) == 1)
        condition.bound = (uint8_t)(spelling(sema, at->name)[0] - '0');
    else
        fail(reader, at, "a digit");
    return condition;
}

/* `= __wave_reduce<COMBINE_ADD>;` */
static void read_primitive(struct reader *reader, struct signature *signature)
{
    const struct token *at = reader->token;
    signature->primitive = primitive_named(spelling(reader->sema, expect_name(reader)));
    if (signature->primitive == IR_ABSENT)
        fail(reader, at, "a primitive");
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (signature->parameters[i].passing == PASS_OUT ||
            signature->parameters[i].passing == PASS_IN_OUT)
            fail(reader, at, "a body, since a primitive has no 'out' parameter");
    if (accept(reader, TOKEN_LESS)) {
        do {
            uint64_t value = 0;
            at = reader->token;
            if (!immediate_named(spelling(reader->sema, expect_name(reader)), &value))
                fail(reader, at, "a primitive's mode, such as 'COMBINE_ADD'");
            signature->immediate |= value;
        } while (accept(reader, TOKEN_OR));
        expect(reader, TOKEN_GREATER);
    }
    expect_end(reader);
}

/* `= unavailable "needs more";` */
static void read_refusal(struct reader *reader, struct signature *signature)
{
    const struct token *reason = reader->token;
    if (accept(reader, TOKEN_STRING_LITERAL))
        signature->refusal = refusal_text(reader->sema, signature->name, reason);
    else
        fail(reader, reason, "the reason, in quotes");
    expect_end(reader);
}

static void read_body(struct reader *reader, struct signature *signature)
{
    const struct token *first = reader->token;
    expect(reader, TOKEN_LEFT_BRACE);
    for (uint32_t depth = 1; depth != 0 && !reader->failed; reader->token++) {
        if (reader->token->kind == TOKEN_END) {
            fail(reader, first, "a '}' for this '{'; the lines between them must be indented");
            return;
        }
        depth += reader->token->kind == TOKEN_LEFT_BRACE;
        depth -= reader->token->kind == TOKEN_RIGHT_BRACE;
    }
    if (reader->token->kind != TOKEN_END)
        fail(reader, reader->token, "the next declaration to start at the left margin");
    signature->body = first;
    signature->body_text =
        (struct library_text){source_text_at(reader->sema->context->sources, first->loc),
                              reader->token[-1].loc + 1 - first->loc, first->loc};
}

/* From after the result's type to the parameters. */
static void read_name(struct reader *reader, const struct entry *entry, struct signature *signature)
{
    if (entry->kind == ENTRY_METHOD) {
        signature->receiver = read_family(reader);
        expect(reader, TOKEN_DOT);
    }
    skip_qualifier(reader, entry);
    signature->loc = reader->token->loc;
    signature->name = expect_name(reader);
    if (accept(reader, TOKEN_LESS)) {
        if (!accept_word(reader, "T"))
            fail(reader, reader->token, "'T'");
        signature->uses_any = true;
        if (accept(reader, TOKEN_ASSIGN))
            signature->default_any = read_plain_type(reader);
        expect(reader, TOKEN_GREATER);
    }
}

struct signature *entry_signature(struct sema *sema, struct entry *entry)
{
    if (entry->is_read)
        return entry->meaning;
    struct reader reader = open_entry(sema, entry);
    struct signature *signature = ARENA_NEW(sema->context->arena, struct signature);
    struct reader result = reader;
    if (!accept(&reader, TOKEN_VOID))
        expect_name(&reader);
    read_name(&reader, entry, signature);
    read_parameters(&reader, signature);

    uint8_t deduced_count = signature->variable_count;
    result.failed = reader.failed;
    signature->result = read_pattern(&result, signature);
    if (signature->variable_count != deduced_count)
        fail(&result, result.token - 1, "the result's family to be a parameter's too");
    reader.failed = result.failed;

    signature->changes_self = signature->receiver != NULL && accept(&reader, TOKEN_INOUT);
    if (accept_word(&reader, "where")) {
        do
            signature->conditions[signature->condition_count++] =
                read_condition(&reader, signature);
        while (signature->condition_count < MAX_CONDITIONS && accept(&reader, TOKEN_COMMA));
    }
    if (!accept(&reader, TOKEN_ASSIGN))
        read_body(&reader, signature);
    else if (accept_word(&reader, "unavailable"))
        read_refusal(&reader, signature);
    else
        read_primitive(&reader, signature);
    entry->meaning = reader.failed ? NULL : signature;
    return entry->meaning;
}
