/* posix.h: POSIX extended regular expressions, as clang reads them, in PCRE2's syntax. */
#ifndef HLSL_DRIVER_MULTILIB_POSIX_H
#define HLSL_DRIVER_MULTILIB_POSIX_H

#include "compiler/support/arena.h"

struct translation {
    const char *problem;  /* why the expression is invalid, or NULL */
    const char *pcre;     /* with clang's anchors */
    const char *prefix;   /* every text that matches starts with this */
    bool is_literal;      /* and only the prefix matches */
    bool has_bare_choice; /* a `|` outside parentheses, which splits the anchors */
    char escaped_letter;  /* one such as the d of \d, or NUL */
};

struct translation posix_translate(struct arena *arena, const char *expression);

#endif
