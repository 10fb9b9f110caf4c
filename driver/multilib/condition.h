/* condition.h: what `When` asks of a set of flags. Every such set here is sorted. */
#ifndef HLSL_DRIVER_MULTILIB_CONDITION_H
#define HLSL_DRIVER_MULTILIB_CONDITION_H

#include "driver/multilib/document.h"

enum condition_kind {
    CONDITION_ALL,
    CONDITION_ANY,
    CONDITION_NOT, /* of all its operands together */
    CONDITION_FLAG,
    CONDITION_COMPARISON,
};

struct condition {
    enum condition_kind kind;
    struct place place;
    VEC(struct condition) operands;
    const char *text;              /* of a flag or a comparison, as written */
    const char *attribute, *value; /* of a comparison */
    uint8_t orders;                /* those that satisfy it */
};

/* All zeros is a condition that always holds. */
bool condition_read(struct driver *driver, const struct node *node, struct condition *condition);

static inline bool condition_is_empty(const struct condition *condition)
{
    return condition->kind == CONDITION_ALL && condition->operands.count == 0;
}

bool condition_holds(const struct condition *condition, const text_list *flags);

/* The innermost part that keeps it from holding, or NULL. */
const struct condition *condition_failure(const struct condition *condition,
                                          const text_list *flags);

/* In YAML's flow style, which condition_read() reads back. */
void condition_put(struct buffer *out, const struct condition *condition, bool quoted);

/* VALUE if the flag is ATTRIBUTE=VALUE, or else NULL. */
const char *attribute_value(const char *flag, const char *attribute);

/* NULL if all are there. */
const char *first_missing_flag(const text_list *wanted, const text_list *flags);

#endif
