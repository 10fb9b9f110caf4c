/* bitcode_file.h: a module that was read from bitcode, which any compiler may have written.
 *
 * Every reference in it leads to something of the right sort, every block ends in its only
 * terminator, and types and constants nest to a bounded depth. Whether operands suit their
 * instructions is the validator's question. */
#ifndef HLSL_DXIL_READ_BITCODE_FILE_H
#define HLSL_DXIL_READ_BITCODE_FILE_H

#include "compiler/support/buffer.h"
#include "targets/dxil/module.h"

/* The attributes of a function, of its result or of one parameter. */
struct attribute_group {
    uint32_t position; /* AT_FUNCTION, AT_RESULT, or a parameter's, from one */
    uint32_t known;    /* enum ll_attribute */
    const char *text;
    const char *unknown_key; /* of one string attribute that DXIL does not define */
};

#define AT_FUNCTION UINT32_MAX
#define AT_RESULT 0

typedef VEC(const struct attribute_group *) attribute_list;

struct attachment {
    const char *name;
    struct ll_metadata *node;
};

/* What a file says about a value, beyond what the back end keeps in one. */
struct detail {
    const char *name; /* of an instruction, an argument or a block */
    uint32_t flags;   /* as in its record: of arithmetic, or `inbounds`, or `volatile` */
    uint32_t alignment, linkage, ordering;
    bool has_unnamed_address;
    const attribute_list *attributes;
    struct ll_metadata *metadata; /* an instruction's place; what an argument of a call wraps */
    VEC(struct attachment) attachments;
};

/* A debug record has as many `operands` as `numbers`: all its fields, from the first on. */
struct bitcode_file {
    struct ll_module module;
    struct ll_type metadata_type;
    struct map details;
};

/* Returns what is damaged, or NULL. The file may not move afterwards. */
const char *bitcode_read(struct arena *arena, const uint8_t *bytes, size_t size,
                         struct bitcode_file *file);

/* All zeros for a value that has none. */
const struct detail *detail_of(const struct bitcode_file *file, const struct ll_value *value);

/* NULL if it has none. `list` may be NULL. */
const struct attribute_group *attributes_at(const attribute_list *list, uint32_t position);

/* The content of a DXIL, ILDB or STAT part. */
struct program_part {
    uint32_t stage, model; /* the model is 16 times the major number, plus the minor one */
    const uint8_t *bitcode;
    size_t bitcode_size;
    struct bitcode_file file;
};

const char *program_part_read(struct arena *arena, const struct buffer *part,
                              struct program_part *program);

#endif
