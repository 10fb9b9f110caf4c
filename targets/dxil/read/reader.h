/* reader.h: what the parts of the bitcode reader share. */
#ifndef HLSL_DXIL_READ_READER_H
#define HLSL_DXIL_READ_READER_H

#include "targets/dxil/bitcode.h"
#include "targets/dxil/read/bitcode_file.h"
#include "targets/dxil/read/records.h"

/* A use of a value that is defined later. */
struct forward_use {
    struct ll_value **place;
    uint32_t id;
    const struct ll_type *type; /* that it must have, or NULL */
};

struct reader {
    struct records in;
    struct arena *arena;
    struct bitcode_file *file;
    struct ll_module *module;

    VEC(struct ll_type *) types;
    struct map type_depths, attribute_groups;
    VEC(attribute_list *) attribute_lists;
    VEC(struct ll_value *) values;
    VEC(struct forward_use) forward_uses;

    VEC(struct ll_metadata *) metadata;
    struct map awaited_metadata; /* by id: used, but not yet defined */
    uint32_t awaited_count;
    struct map attachment_names;
    struct set locations;

    VEC(struct ll_function *) definitions; /* in the order of their bodies */
    uint32_t bodies_read;
};

#define FAIL(r, ...) records_fail(&(r)->in, __VA_ARGS__)

struct detail *add_detail(struct reader *r, const struct ll_value *value);
struct ll_type *take_type(struct reader *r);
const attribute_list *take_attributes(struct reader *r);
uint32_t decode_alignment(struct reader *r, uint64_t field);

/* Sets `*place` to that value, now or in resolve_uses(). */
void use_value(struct reader *r, struct ll_value **place, uint64_t id, const struct ll_type *type);
void resolve_uses(struct reader *r);

/* Each reads the block that starts here. */
void read_types(struct reader *r);
void read_constants(struct reader *r);
void read_metadata(struct reader *r);
void read_symbols(struct reader *r, const struct ll_function *function);
void read_body(struct reader *r, struct ll_function *function);

/* One that is already defined. */
struct ll_metadata *metadata_numbered(struct reader *r, uint64_t id);

/* From the record of an instruction's place. */
struct ll_metadata *take_location(struct reader *r);

#endif
