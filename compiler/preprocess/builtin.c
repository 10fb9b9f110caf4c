/* builtin.c: the macros that no file defines. */
#include "compiler/preprocess/internal.h"
#include "compiler/preprocess/literal.h"

/* Shaders test these to learn what the language has, so they name the DXC that we follow. */
static const char fixed_macros[] = "#define __hlsl_dx_compiler 1\n"
                                   "#define __HLSL_DRIVER 1\n"
                                   "#define __DXC_VERSION_MAJOR 1\n"
                                   "#define __DXC_VERSION_MINOR 9\n"
                                   "#define __DXC_VERSION_RELEASE 2607\n"
                                   "#define __DXC_VERSION_COMMITS 0\n"
                                   "#define __SHADER_STAGE_PIXEL 0\n"
                                   "#define __SHADER_STAGE_VERTEX 1\n"
                                   "#define __SHADER_STAGE_GEOMETRY 2\n"
                                   "#define __SHADER_STAGE_HULL 3\n"
                                   "#define __SHADER_STAGE_DOMAIN 4\n"
                                   "#define __SHADER_STAGE_COMPUTE 5\n"
                                   "#define __SHADER_STAGE_LIBRARY 6\n"
                                   "#define __SHADER_STAGE_MESH 13\n"
                                   "#define __SHADER_STAGE_AMPLIFICATION 14\n";

void define_builtin_macros(struct preprocessor *pp)
{
    struct macro *builtin = ARENA_NEW(pp->arena, struct macro);
    builtin->is_builtin = true;
    for (name_id name = FIRST_BUILTIN_MACRO; name < WORD_COUNT; name++)
        set_macro(pp, name, builtin);
}

/* A value ends at its first line break, and a backslash at its end joins nothing to it. */
static void put_definitions(struct buffer *text, const text_list *definitions)
{
    VEC_FOR_EACH (definition, definitions) {
        size_t length = strcspn(*definition, "\r\n");
        const char *equals = memchr(*definition, '=', length);
        buffer_puts(text, "#define ");
        size_t start = text->size;
        buffer_append(text, *definition, length);
        if (equals != NULL)
            text->bytes[start + (size_t)(equals - *definition)] = ' ';
        if (memchr(*definition, '\\', length) != NULL)
            buffer_puts(text, "/**/");
        buffer_puts(text, equals != NULL ? "\n" : " 1\n");
    }
}

const char *predefined_text(struct preprocessor *pp, const struct capabilities *capabilities,
                            size_t *size)
{
    const struct target_settings *target = &pp->request->target;
    struct buffer text = {.arena = pp->arena};
    buffer_append(&text, fixed_macros, sizeof fixed_macros - 1);
    buffer_printf(&text,
                  "#define __HLSL_VERSION %u\n#define __SHADER_TARGET_STAGE %u\n"
                  "#define __SHADER_TARGET_MAJOR %u\n#define __SHADER_TARGET_MINOR %u\n",
                  pp->request->language, (unsigned)target->stage, target->shader_model >> 8,
                  target->shader_model & 0xff);
    if (target->native_16bit)
        buffer_puts(&text, "#define __HLSL_ENABLE_16_BIT 1\n");
    put_definitions(&text, &capabilities->macros);
    buffer_puts(&text, "#line 1\n");
    put_definitions(&text, &pp->request->defines);
    *size = text.size;
    return open_scratch_text(pp, &text).text;
}

static void become_number(struct preprocessor *pp, struct token *token, uint32_t value)
{
    token->kind = TOKEN_NUMBER;
    token->name = name_of(&pp->context->names, arena_printf(pp->arena, "%u", value));
}

static void become_string(struct preprocessor *pp, struct token *token, const char *value)
{
    struct buffer text = {.arena = pp->arena};
    buffer_puts(&text, "\"");
    literal_escape(&text, value);
    buffer_puts(&text, "\"");
    token->kind = TOKEN_STRING_LITERAL;
    token->name = name_of(&pp->context->names, buffer_text(&text));
}

/* Of all the __has_ queries, only __has_include ever says yes, and __has_feature(NAME) if the
 * target defines __feature_NAME. */
static bool answer_query(struct preprocessor *pp, const struct token *query)
{
    struct token token;
    struct header_name header;
    bool answer = false;
    next_unexpanded(pp, &token);
    if (token.kind == TOKEN_LEFT_PAREN) {
        if (query->name == WORD_HAS_INCLUDE) {
            enter_nesting(pp, query->loc);
            answer = read_header_name(pp, &header) && header_exists(pp, &header);
            pp->nesting--;
        }
        do {
            next_unexpanded(pp, &token);
            if (query->name == WORD_HAS_FEATURE && token.kind == TOKEN_NAME)
                answer = find_macro(pp, name_of(&pp->context->names,
                                                arena_printf(pp->context->arena, "__feature_%s",
                                                             spelling_of(pp, &token)))) != NULL;
        } while (token.kind != TOKEN_RIGHT_PAREN && token.kind != TOKEN_END);
        if (token.kind == TOKEN_RIGHT_PAREN)
            return answer;
    }
    diag_error(pp->diag, query->loc, "'%s' needs an operand in parentheses",
               spelling_of(pp, query));
    return false;
}

bool expand_builtin(struct preprocessor *pp, struct token *token)
{
    switch (token->name) {
    case WORD_PRAGMA_OPERATOR:
        /* In an argument it waits until the replacement is read, so that it acts in its place. */
        if (pp->nesting > 0 || pp->lexer.in_directive)
            return false;
        run_pragma_operator(pp, token->loc);
        return true;
    case WORD_CURRENT_LINE:
        become_number(pp, token, source_resolve(pp->context->sources, token->loc).line);
        break;
    case WORD_CURRENT_FILE:
        become_string(pp, token, source_resolve(pp->context->sources, token->loc).path);
        break;
    case WORD_BASE_FILE:
        become_string(pp, token, pp->request->path);
        break;
    case WORD_INCLUDE_LEVEL:
        become_number(pp, token, pp->inclusions.count - 1);
        break;
    case WORD_COUNTER:
        become_number(pp, token, pp->counter++);
        break;
    /* The clock would make one input give different outputs. */
    case WORD_DATE:
        become_string(pp, token, "Jan  1 1970");
        break;
    case WORD_TIME:
        become_string(pp, token, "00:00:00");
        break;
    case WORD_TIMESTAMP:
        become_string(pp, token, "Thu Jan  1 00:00:00 1970");
        break;
    default:
        become_number(pp, token, answer_query(pp, token));
        break;
    }
    return false;
}
