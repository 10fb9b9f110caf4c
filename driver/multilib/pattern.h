/* pattern.h: the patterns of mappings. A POSIX one is checked when it is read, and compiled only
 * when a flag starts as it does. So matching changes a pattern, which belongs to one thread. */
#ifndef HLSL_DRIVER_MULTILIB_PATTERN_H
#define HLSL_DRIVER_MULTILIB_PATTERN_H

#include "driver/multilib/document.h"
#include "driver/multilib/posix.h"

struct pattern {
    struct place place;
    const char *text;
    bool is_pcre;
    struct translation translation;
    struct matcher *matcher;
    void *code;
};

/* PCRE2's working memory, which the patterns of a configuration share. */
struct matcher *matcher_new(struct arena *arena);

/* NULL after an error. */
struct pattern *pattern_read(struct driver *driver, struct matcher *matcher,
                             const struct node *node, bool is_pcre);

/* Sets `*found` to the first flag that matches, or NULL. Fails if the pattern runs away. */
bool pattern_find(struct driver *driver, struct pattern *pattern, const text_list *flags,
                  const char **found);

#endif
