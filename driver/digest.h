/* digest.h: 128 bits that stand for some bytes. They are quick to make and the same on every
 * machine. They tell apart what differs by accident, and are no defence against forgery. */
#ifndef HLSL_DRIVER_DIGEST_H
#define HLSL_DRIVER_DIGEST_H

#include "compiler/support/files.h"
#include "compiler/support/map.h"

enum {
    DIGEST_TEXT_LENGTH = 32
};

struct digest {
    uint64_t low, high;
};

static inline bool digest_equal(struct digest a, struct digest b)
{
    return a.low == b.low && a.high == b.high;
}

/* One step, as in MurmurHash3. digest_add() must follow before the bits are evenly spread. */
static inline struct digest digest_mix(struct digest digest, uint64_t first, uint64_t second)
{
    first *= 0x87c37b91114253d5U;
    second *= 0x4cf5ad432745937fU;
    uint64_t low = digest.low ^ (first << 31 | first >> 33) * 0x4cf5ad432745937fU;
    uint64_t high = digest.high ^ (second << 33 | second >> 31) * 0x87c37b91114253d5U;
    low = ((low << 27 | low >> 37) + digest.high) * 5 + 0x52dce729;
    return (struct digest){low, ((high << 31 | high >> 33) + low) * 5 + 0x38495ab5};
}

/* Each piece counts with its size, so no two ways to cut the same bytes are alike. */
struct digest digest_add(struct digest digest, const void *bytes, size_t size);
struct digest digest_add_text(struct digest digest, const char *text);
struct digest digest_add_texts(struct digest digest, const text_list *texts);
struct digest digest_join(struct digest first, struct digest second);

static inline struct digest digest_of(const void *bytes, size_t size)
{
    return digest_add((struct digest){0}, bytes, size);
}

struct digest_text {
    char digits[DIGEST_TEXT_LENGTH + 1];
};

struct digest_text digest_text(struct digest digest);

/* Tables of items that begin with their digest. */
void *table_find(const struct set *table, struct digest key);

/* The item with that key; if there was none, one of zeros. `is_new` may be NULL. */
void *table_intern(struct arena *arena, struct set *table, struct digest key, size_t size,
                   bool *is_new);

/* For a table of digests alone. False if it had that one already. */
bool table_add(struct arena *arena, struct set *table, struct digest key);

static inline struct digest text_key(const char *text)
{
    return digest_add_text((struct digest){0}, text);
}

#endif
