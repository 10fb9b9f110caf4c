/* records.h: reads LLVM's nested blocks of records, abbreviated or not. Nothing in the file is
 * trusted: damage unwinds to `on_damage`, and work and memory stay in proportion to its size. */
#ifndef HLSL_DXIL_READ_RECORDS_H
#define HLSL_DXIL_READ_RECORDS_H

#include "compiler/support/vec.h"

enum {
    KNOWN_BLOCK_LIMIT = 32
};

typedef VEC(struct abbreviation *) abbreviation_list;

struct records {
    struct arena *arena;
    const uint8_t *bytes;
    uint64_t position, end; /* in bits; the end is the innermost block's */
    uint64_t field_budget;
    uint32_t id_width;
    abbreviation_list abbreviations, standard_abbreviations[KNOWN_BLOCK_LIMIT];

    /* The latest record, or the id of the block that starts here. */
    uint32_t code;
    VEC(uint64_t) fields;
    uint32_t fields_taken;

    jmp_buf on_damage;
    const char *damage;
};

/* What records_leave() restores. */
struct block_scope {
    uint64_t end;
    uint32_t id_width;
    abbreviation_list abbreviations;
};

enum entry {
    ENTRY_END,
    ENTRY_BLOCK,
    ENTRY_RECORD,
};

/* `on_damage` must be set. Checks the magic number. */
void records_open(struct records *in, struct arena *arena, const uint8_t *bytes, size_t size);

_Noreturn void records_fail(struct records *in, const char *format, ...) PRINTF_LIKE(2, 3);

/* Counts work that takes no bits of the file against its size. */
void records_spend(struct records *in, uint64_t fields);

/* A block is then to be entered or skipped, and an end to be left. */
enum entry records_next(struct records *in);
struct block_scope records_enter(struct records *in);
void records_leave(struct records *in, const struct block_scope *outer);
void records_skip(struct records *in);

/* For a block that holds only records: false, after leaving it, at its end. */
bool records_next_within(struct records *in, const struct block_scope *outer);

static inline uint32_t fields_left(const struct records *in)
{
    return in->fields.count - in->fields_taken;
}

/* These take the record's next field, and fail if there is none. */
uint64_t take_field(struct records *in);
uint32_t take_below(struct records *in, uint64_t limit, const char *what);
int64_t take_signed(struct records *in);

/* The next field, or zero. */
uint64_t take_optional(struct records *in);

/* The next `length` fields as bytes, with a NUL after them. */
const char *take_characters(struct records *in, uint32_t length);

#endif
