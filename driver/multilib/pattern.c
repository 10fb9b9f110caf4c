/* pattern.c: matching with PCRE2, in an arena and within limits. */
#include "driver/multilib/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MAX_STEPS = 200000,
    MAX_HEAP_KILOBYTES = 8192,
};

struct matcher {
    struct arena *arena;
    pcre2_compile_context *compiling;
    pcre2_match_context *matching;
    pcre2_match_data *data;
};

struct matcher *matcher_new(struct arena *arena)
{
    struct matcher *matcher = ARENA_NEW(arena, struct matcher);
    matcher->arena = arena;
    return matcher;
}

static void *allocate(PCRE2_SIZE size, void *arena)
{
    return arena_alloc(arena, size);
}

static void leave_to_arena(void *block, void *arena)
{
    (void)block;
    (void)arena;
}

static void start(struct matcher *matcher)
{
    pcre2_general_context *memory =
        pcre2_general_context_create(allocate, leave_to_arena, matcher->arena);
    matcher->compiling = pcre2_compile_context_create(memory);
    matcher->matching = pcre2_match_context_create(memory);
    matcher->data = pcre2_match_data_create(1, memory);
    pcre2_set_match_limit(matcher->matching, MAX_STEPS);
    pcre2_set_heap_limit(matcher->matching, MAX_HEAP_KILOBYTES);
}

static bool report_pcre_error(struct driver *driver, const struct pattern *pattern,
                              const char *outcome, int error)
{
    PCRE2_UCHAR message[160];
    pcre2_get_error_message(error, message, sizeof message);
    return report_error(driver, &pattern->place, "the pattern '%s' %s: %s", pattern->text, outcome,
                        (const char *)message);
}

static bool compile_pattern(struct driver *driver, struct pattern *pattern)
{
    if (pattern->matcher->data == NULL)
        start(pattern->matcher);
    uint32_t options = PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY;
    if (pattern->is_pcre)
        options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    int error;
    PCRE2_SIZE offset;
    pattern->code = pcre2_compile((PCRE2_SPTR)pattern->translation.pcre, PCRE2_ZERO_TERMINATED,
                                  options, &error, &offset, pattern->matcher->compiling);
    return pattern->code != NULL || report_pcre_error(driver, pattern, "is invalid", error);
}

struct pattern *pattern_read(struct driver *driver, struct matcher *matcher,
                             const struct node *node, bool is_pcre)
{
    struct pattern *pattern = ARENA_NEW(driver->arena, struct pattern);
    *pattern = (struct pattern){
        node->place, node->text, is_pcre, {.pcre = node->text, .prefix = ""}, matcher, NULL};
    if (is_pcre)
        return compile_pattern(driver, pattern) ? pattern : NULL;
    pattern->translation = posix_translate(driver->arena, node->text);
    if (pattern->translation.problem == NULL)
        return pattern;
    report_error(driver, &node->place, "the POSIX pattern '%s' is invalid: %s", node->text,
                 pattern->translation.problem);
    return NULL;
}

bool pattern_find(struct driver *driver, struct pattern *pattern, const text_list *flags,
                  const char **found)
{
    const struct translation *translation = &pattern->translation;
    *found = NULL;
    for (uint32_t i = 0; i < flags->count && *found == NULL; i++) {
        const char *flag = flags->items[i];
        if (!text_starts_with(flag, translation->prefix))
            continue;
        if (translation->is_literal) {
            *found = text_equal(flag, translation->prefix) ? flag : NULL;
            continue;
        }
        if (pattern->code == NULL && !compile_pattern(driver, pattern))
            return false;
        int status = pcre2_match(pattern->code, (PCRE2_SPTR)flag, strlen(flag), 0, 0,
                                 pattern->matcher->data, pattern->matcher->matching);
        if (status >= 0)
            *found = flag;
        else if (status != PCRE2_ERROR_NOMATCH)
            return report_pcre_error(
                driver, pattern, arena_printf(driver->arena, "runs away on '%s'", flag), status);
    }
    return true;
}
