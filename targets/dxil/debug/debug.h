/* debug.h: debug information, as LLVM 3.7's records and in the files that DXC's tools read. */
#ifndef HLSL_DXIL_DEBUG_DEBUG_H
#define HLSL_DXIL_DEBUG_DEBUG_H

#include "targets/dxil/bitcode.h"
#include "targets/dxil/container.h"
#include "targets/dxil/shader.h"

/* Gives every function its places and its notes their variables. Returns the compile unit. */
struct ll_metadata *describe_code(struct program *program, const char *main_file);

/* sources.c: what the compilation read, the main file first, and how it was asked to. */
struct debug_argument {
    const char *name;  /* less its dash */
    const char *value; /* or empty */
};

struct debug_sources {
    VEC(struct source_text) files;
    VEC(struct debug_argument) arguments;
};

struct debug_sources collect_sources(const struct program *program);

static inline const char *main_path(const struct debug_sources *sources)
{
    return sources->files.count > 0 ? sources->files.items[0].path : "";
}

/* Appends the `dx.source` lists. */
void add_source_metadata(struct ll_module *module, const struct debug_sources *sources,
                         ll_named_list *named);

/* The content of an SRCI part. */
void write_source_info(const struct debug_sources *sources, struct buffer *out);

/* pdb.c: wraps a container. */
void write_pdb(struct buffer *out, const struct buffer *container, const uint8_t hash[DIGEST_SIZE]);

/* Replaces a PDB file by its container. False for any other file, or a damaged one. */
bool unwrap_pdb(struct arena *arena, struct buffer *file);

/* A field of a record: metadata, or else a number. */
struct debug_operand {
    struct ll_metadata *node;
    uint64_t number;
};

/* records.c. Start one with its program. */
struct describer {
    struct program *program;
    struct map types; /* by id */
};

/* The first field, which says whether the record is distinct, is not among `operands`. */
struct ll_metadata *debug_record(struct ll_module *module, enum bitcode_record code,
                                 bool is_distinct, const struct debug_operand *operands,
                                 uint32_t count);

/* clang-format off */
#define REFER(metadata) {.node = (metadata)}
#define NUMBER(value) {.number = (value)}
#define NOTHING NUMBER(0)
/* clang-format on */
#define OPERANDS(...) \
    (struct debug_operand[]){__VA_ARGS__}, COUNT_OF(((struct debug_operand[]){__VA_ARGS__}))

/* A value lies in it as in a structured buffer, with matrices by rows. */
struct ll_metadata *describe_type(struct describer *d, const struct ir_type *type);

#endif
