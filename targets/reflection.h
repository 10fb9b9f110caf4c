/* reflection.h: what an application must know of an object. A back end says where things lie, and
 * one writer makes the JSON that docs/reflection.md describes. */
#ifndef HLSL_TARGETS_REFLECTION_H
#define HLSL_TARGETS_REFLECTION_H

#include "compiler/ir/ir.h"
#include "compiler/support/buffer.h"

/* Which members of constant and texture buffers the code reads. */
struct member_uses {
    struct map read; /* by global and field */
};

struct member_uses find_member_uses(const struct ir_module *module);
bool is_member_used(const struct member_uses *uses, const struct ir_global *buffer, uint32_t field);

/* A back end's number under a key of its own, such as "set" or "register". Lists of them end at a
 * NULL key. */
struct reflected_number {
    const char *key;
    uint32_t value;
};

enum {
    MAX_REFLECTED_NUMBERS = 5
};

struct reflected_extent {
    uint32_t size;
    uint32_t stride; /* of an array's elements, or of the vectors that a matrix is stored as */
};

struct reflected_resource {
    const char *name;
    const struct ir_global *global; /* NULL for a view of a heap */
    const struct ir_type *type;     /* of one element */
    const char *kind;               /* NULL if its shape says it */
    uint32_t count;                 /* zero if it is unbounded */
    uint32_t rule;                  /* for the reflection's two functions */
    bool has_counter;
    struct reflected_number place[MAX_REFLECTED_NUMBERS];
};

/* An input or an output. */
struct reflected_variable {
    const struct ir_global *global;
    bool is_system_value;
    struct reflected_number place[MAX_REFLECTED_NUMBERS];
};

struct reflection {
    struct ir_module *module;
    const char *entry_name; /* if the only entry point was renamed */
    VEC(struct reflected_resource) resources;
    VEC(struct reflected_variable) variables;

    void *layouts;
    struct reflected_extent (*extent)(void *layouts, uint32_t rule, const struct ir_type *type,
                                      bool row_major);
    uint32_t (*offset)(void *layouts, uint32_t rule, const struct ir_type *type, uint32_t field);
};

void reflection_write(const struct reflection *reflection, struct buffer *out);

/* A base is named after its type, and a member of a cbuffer with its namespaces. */
const char *reflected_name(struct arena *arena, const struct ir_field *field);

/* Of a numeric type, a struct or an array of them, as HLSL spells it, less any dimensions. */
const char *hlsl_type_name(struct arena *arena, const struct ir_type *type);

#endif
