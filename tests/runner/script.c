/* script.c: reading a test's directives. */
#include "tests/runner/script.h"

#include <stdlib.h>

enum {
    DEFAULT_BUFFER_SIZE = 4096
};

/* `// keyword qualifiers: text` */
struct directive {
    const char *keyword, *text;
    const char *target; /* NULL for both */
    uint32_t line;      /* that it speaks of; 0 for anywhere */
};

bool has_word(const text_list *words, const char *word)
{
    VEC_FOR_EACH (other, words)
        if (text_equal(*other, word))
            return true;
    return false;
}

const char *word_after(const text_list *words, const char *prefix)
{
    const char *rest = NULL;
    VEC_FOR_EACH (word, words)
        if (text_starts_with(*word, prefix))
            rest = *word + strlen(prefix);
    return rest;
}

static const char *trimmed(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == ' ')
        length--;
    size_t blanks = MIN(strspn(text, " "), length);
    return arena_text(test_arena(), text + blanks, length - blanks);
}

/* False for an ordinary comment. */
static bool parse_directive(const char *comment, uint32_t line, struct directive *directive)
{
    size_t head_length = strcspn(comment, ":");
    text_list head = split_words(trimmed(comment, head_length));
    if (comment[head_length] != ':' || head.count == 0)
        return false;
    const char *text = comment + head_length + 1;
    *directive = (struct directive){head.items[0], trimmed(text, strlen(text)), NULL, line};
    for (uint32_t i = 1; i < head.count; i++) {
        const char *word = head.items[i];
        if (text_equal(word, "dxil") || text_equal(word, "spirv"))
            directive->target = word;
        else if (text_equal(word, "anywhere"))
            directive->line = 0;
        else if (word[0] == '+' || word[0] == '-')
            directive->line = line + (uint32_t)strtol(word, NULL, 10);
        else
            return false;
    }
    return true;
}

struct resource *script_resource(struct script *script, const char *name)
{
    VEC_FOR_EACH (resource, &script->resources)
        if (text_equal((*resource)->name, name))
            return *resource;
    PUSH(&script->resources, ARENA_NEW(test_arena(), struct resource));
    VEC_LAST(&script->resources)->name = FORMAT("%s", name);
    return VEC_LAST(&script->resources);
}

uint32_t script_array_length(const struct script *script, const char *name)
{
    const char *prefix = FORMAT("%s[", name);
    uint32_t length = 1;
    VEC_FOR_EACH (resource, &script->resources)
        if (text_starts_with((*resource)->name, prefix))
            length =
                MAX(length, 1 + (uint32_t)strtoul((*resource)->name + strlen(prefix), NULL, 10));
    return length;
}

static void add_values(struct script *script, const struct directive *directive)
{
    size_t name_length = strcspn(directive->text, "=");
    if (directive->text[name_length] != '=')
        test_fail("line %u: expected NAME = VALUES", directive->line);
    struct resource *resource = script_resource(script, trimmed(directive->text, name_length));
    bool is_given = text_equal(directive->keyword, "given");
    parse_values(directive->text + name_length + 1,
                 is_given ? &resource->given : &resource->expected);
    script->expects_values |= !is_given;
}

static void add_run(struct script *script, const char *options, const char *folder)
{
    text_list words = split_words(options);
    VEC_FOR_EACH (word, &words) {
        const char *mark = strstr(*word, "%S");
        if (mark != NULL)
            *word = FORMAT("%.*s%s%s", (int)(mark - *word), *word, folder, mark + 2);
    }
    if (word_after(&words, "-T") == NULL && word_after(&words, "/T") == NULL)
        PUSH(&words, "-Tcs_6_0");
    PUSH(&script->runs, words);
}

static void add_run_for_target(struct script *script, const char *options, const char *folder,
                               const char *target)
{
    if (text_equal(target, "spirv"))
        options = FORMAT("-spirv -fspv-target-env=vulkan1.3 %s", options);
    add_run(script, options, folder);
}

static void apply_setting(struct script *script, const struct directive *directive)
{
    const char *keyword = directive->keyword;
    text_list words = split_words(directive->text);
    if (text_equal(keyword, "given") || text_equal(keyword, "expect")) {
        add_values(script, directive);
    } else if (text_equal(keyword, "resource") && words.count > 0) {
        script_resource(script, words.items[0])->description =
            (text_list){words.items + 1, words.count - 1, 0};
    } else if (has_word(WORDS("error", "warning", "note"), keyword)) {
        PUSH(&script->diagnostics,
             (struct expected_diagnostic){keyword, directive->text, directive->line, false});
        script->expects_error |= text_equal(keyword, "error");
    } else if (text_equal(keyword, "contains")) {
        PUSH(&script->contains, directive->text);
    } else if (text_equal(keyword, "lacks")) {
        PUSH(&script->lacks, directive->text);
    } else if (text_equal(keyword, "dispatch")) {
        for (uint32_t i = 0; i < MIN(words.count, COUNT_OF(script->groups)); i++)
            script->groups[i] = (uint32_t)strtoul(words.items[i], NULL, 10);
    } else if (text_equal(keyword, "tolerance")) {
        script->tolerance = strtod(directive->text, NULL);
    } else if (text_equal(keyword, "stages")) {
        script->stages = words;
    } else if (text_equal(keyword, "draw")) {
        script->draw = words;
    } else if (text_equal(keyword, "needs")) {
        script->needs_recent_tools |= has_word(&words, "recent-tools");
        script->needs_interpreter |= has_word(&words, "interpreter");
    } else if (text_equal(keyword, "wave")) {
        script->wave_size = (uint32_t)strtoul(directive->text, NULL, 10);
    }
}

typedef VEC(struct directive) directive_list;

/* A line may hold several, each after its own `// `. */
static directive_list find_directives(const char *source)
{
    directive_list directives = {0};
    text_list lines = split_lines(source);
    for (uint32_t i = 0; i < lines.count; i++) {
        for (const char *next = strstr(lines.items[i], "// "); next != NULL;) {
            const char *comment = next + strlen("// ");
            next = strstr(comment, "// ");
            size_t length = next == NULL ? strlen(comment) : (size_t)(next - comment);
            struct directive directive;
            if (parse_directive(trimmed(comment, length), i + 1, &directive))
                PUSH(&directives, directive);
        }
    }
    return directives;
}

struct script *read_script(const char *source, const char *folder, const char *target)
{
    struct script *script = ARENA_NEW(test_arena(), struct script);
    *script = (struct script){.groups = {1, 1, 1}, .wave_size = 8, .tolerance = 1e-6};
    directive_list directives = find_directives(source);
    bool names_runs = false;
    VEC_FOR_EACH (directive, &directives) {
        names_runs |= has_word(WORDS("run", "options"), directive->keyword);
        if (directive->target != NULL && !text_equal(directive->target, target))
            continue;
        text_list words = split_words(directive->text);
        if (text_equal(directive->keyword, "options"))
            add_run_for_target(script, directive->text, folder, target);
        else if (!text_equal(directive->keyword, "run"))
            apply_setting(script, directive);
        else if (has_word(&words, "-spirv") == text_equal(target, "spirv"))
            add_run(script, directive->text, folder);
    }
    if (!names_runs)
        add_run_for_target(script, "", folder, target);
    return script;
}

size_t resource_buffer_size(const struct resource *resource)
{
    size_t size = resource->given.count != 0 ? values_size(&resource->given) : DEFAULT_BUFFER_SIZE;
    return align_up(MAX(size, values_size(&resource->expected)), 4);
}

void resource_attach(struct resource *resource, uint8_t *memory, size_t size)
{
    if (MAX(values_size(&resource->given), values_size(&resource->expected)) > size)
        test_fail("%s has %zu bytes, too few for its values", resource->name, size);
    memset(memory, 0, size);
    store_values(&resource->given, memory);
    resource->memory = memory;
    resource->size = size;
}

void script_detach(struct script *script)
{
    VEC_FOR_EACH (resource, &script->resources)
        (*resource)->memory = NULL;
}

void check_expected_values(const struct script *script)
{
    VEC_FOR_EACH (item, &script->resources) {
        const struct resource *resource = *item;
        if (resource->expected.count == 0)
            continue;
        if (resource->memory == NULL)
            test_fail("the compiled shader has no resource named %s", resource->name);
        compare_values(resource->name, &resource->expected, resource->memory, script->tolerance);
    }
}
