/* digest.c: sixteen bytes at a time. */
#include "driver/digest.h"

enum {
    BLOCK_SIZE = 16
};

static ALWAYS_INLINE uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static uint64_t spread(uint64_t word)
{
    word = (word ^ word >> 33) * 0xff51afd7ed558ccdU;
    word = (word ^ word >> 33) * 0xc4ceb9fe1a85ec53U;
    return word ^ word >> 33;
}

struct digest digest_add(struct digest digest, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    size_t left = size;
    for (; left >= BLOCK_SIZE; left -= BLOCK_SIZE, next += BLOCK_SIZE)
        digest = digest_mix(digest, word_at(next), word_at(next + 8));
    uint8_t tail[BLOCK_SIZE] = {0};
    if (left > 0)
        memcpy(tail, next, left);
    digest =
        digest_mix(digest_mix(digest, word_at(tail), word_at(tail + 8)), size, ~(uint64_t)size);
    uint64_t high = spread(digest.high), low = spread(digest.low) + high;
    return (struct digest){low, high + low};
}

struct digest digest_add_text(struct digest digest, const char *text)
{
    return digest_add(digest, text, strlen(text));
}

struct digest digest_add_texts(struct digest digest, const text_list *texts)
{
    VEC_FOR_EACH (text, texts)
        digest = digest_add_text(digest, *text);
    return digest_join(digest, (struct digest){texts->count, 0});
}

struct digest digest_join(struct digest first, struct digest second)
{
    return digest_add(digest_mix(first, second.low, second.high), "", 0);
}

struct digest_text digest_text(struct digest digest)
{
    struct digest_text text = {0};
    for (unsigned i = 0; i < DIGEST_TEXT_LENGTH; i++)
        text.digits[i] =
            "0123456789abcdef"[(i < 16 ? digest.high : digest.low) >> (60 - i % 16 * 4) & 15];
    return text;
}

static bool has_key(const void *item, const void *key)
{
    return digest_equal(*(const struct digest *)item, *(const struct digest *)key);
}

void *table_find(const struct set *table, struct digest key)
{
    return set_find(table, key.low, has_key, &key);
}

void *table_intern(struct arena *arena, struct set *table, struct digest key, size_t size,
                   bool *is_new)
{
    void *item = table_find(table, key);
    if (is_new != NULL)
        *is_new = item == NULL;
    if (item == NULL) {
        item = memcpy(arena_zalloc(arena, size), &key, sizeof key);
        set_add(arena, table, key.low, item);
    }
    return item;
}

bool table_add(struct arena *arena, struct set *table, struct digest key)
{
    bool is_new;
    table_intern(arena, table, key, sizeof key, &is_new);
    return is_new;
}
