/* container.c: writes and reads the list of parts, and signs it with a variant of MD5. */
#include "targets/dxil/container.h"

enum {
    BLOCK_SIZE = 64,
    LENGTH_SIZE = 8, /* what the last block keeps for the length */
    TAG_SIZE = 4,
    DIGESTED_FROM = TAG_SIZE + DIGEST_SIZE,
    HEADER_SIZE = DIGESTED_FROM + 12,
    PART_HEADER_SIZE = TAG_SIZE + 4,
};

struct md5 {
    uint32_t state[4];
    uint8_t tail[BLOCK_SIZE]; /* the bytes after the last whole block, then the pad, then zeros */
    size_t tail_size;         /* with the pad's 0x80 */
};

/* RFC 1321: the integer part of 2^32 |sin(n + 1)|. */
static const uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
};

static void store_u32(uint8_t *bytes, uint32_t value)
{
    for (unsigned i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static void mix_block(struct md5 *md5, const uint8_t *block)
{
    static const uint8_t rotations[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const uint8_t first_word[4] = {0, 1, 5, 0}, word_stride[4] = {1, 5, 3, 7};
    uint32_t a = md5->state[0], b = md5->state[1], c = md5->state[2], d = md5->state[3];

#pragma GCC unroll 64 /* which makes every look-up and choice a constant */
    for (unsigned step = 0; step < 64; step++) {
        unsigned round = step / 16, rotation = rotations[round][step % 4];
        unsigned word = (first_word[round] + word_stride[round] * step) % 16;
        uint32_t sum = a + sines[step] + load_u32(block + 4 * word);
        sum += round == 0   ? d ^ (b & (c ^ d))
               : round == 1 ? (c & ~d) + (b & d) /* a sum, so that less waits for b */
               : round == 2 ? b ^ (c ^ d)
                            : c ^ (b | ~d);
        a = d;
        d = c;
        c = b;
        b += sum << rotation | sum >> (32 - rotation);
    }
    md5->state[0] += a;
    md5->state[1] += b;
    md5->state[2] += c;
    md5->state[3] += d;
}

/* Mixes in all but the last block, for which it leaves a tail that has room for the length. */
static struct md5 md5_start(const uint8_t *bytes, size_t size)
{
    struct md5 md5 = {.state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}};
    for (; size >= BLOCK_SIZE; bytes += BLOCK_SIZE, size -= BLOCK_SIZE)
        mix_block(&md5, bytes);
    if (size > 0)
        memcpy(md5.tail, bytes, size);
    md5.tail[size] = 0x80;
    md5.tail_size = size + 1;
    if (md5.tail_size > BLOCK_SIZE - LENGTH_SIZE) {
        mix_block(&md5, md5.tail);
        memset(md5.tail, 0, BLOCK_SIZE);
        md5.tail_size = 0;
    }
    return md5;
}

static void md5_finish(struct md5 *md5, uint8_t digest[DIGEST_SIZE])
{
    mix_block(md5, md5->tail);
    for (unsigned i = 0; i < 4; i++)
        store_u32(digest + 4 * i, md5->state[i]);
}

void container_hash(const void *bytes, size_t size, uint8_t digest[DIGEST_SIZE])
{
    struct md5 md5 = md5_start(bytes, size);
    store_u32(md5.tail + BLOCK_SIZE - 8, (uint32_t)size << 3);
    store_u32(md5.tail + BLOCK_SIZE - 4, (uint32_t)(size >> 29));
    md5_finish(&md5, digest);
}

/* MD5 but for the last block, where the tail stands between two forms of the length. */
static void sign(const uint8_t *bytes, size_t size, uint8_t digest[DIGEST_SIZE])
{
    struct md5 md5 = md5_start(bytes, size);
    memmove(md5.tail + 4, md5.tail, md5.tail_size);
    store_u32(md5.tail, (uint32_t)size << 3);
    store_u32(md5.tail + BLOCK_SIZE - 4, (uint32_t)size << 1 | 1);
    md5_finish(&md5, digest);
}

static void write_part(struct buffer *out, const char *tag, const struct buffer *content)
{
    buffer_append(out, tag, TAG_SIZE);
    buffer_put_u32(out, (uint32_t)content->size);
    buffer_append(out, content->bytes, content->size);
}

void write_reflection_parts(struct buffer *out, const struct buffer *statistics,
                            const struct buffer *runtime_data)
{
    write_part(out, "STAT", statistics);
    if (runtime_data != NULL)
        write_part(out, "RDAT", runtime_data);
}

void container_write(struct buffer *out, const struct container_part *parts, uint32_t count)
{
    size_t start = out->size, size = HEADER_SIZE + 4 * (size_t)count;
    uint8_t *header = buffer_extend(out, size);
    memcpy(header, (char[]){'D', 'X', 'B', 'C'}, TAG_SIZE);
    for (uint32_t i = 0; i < count; i++) {
        store_u32(header + HEADER_SIZE + 4 * i, (uint32_t)size);
        size += PART_HEADER_SIZE + parts[i].content.size;
    }
    store_u32(header + DIGESTED_FROM, 1); /* version 1.0 */
    store_u32(header + DIGESTED_FROM + 4, (uint32_t)size);
    store_u32(header + DIGESTED_FROM + 8, count);

    buffer_reserve(out, start + size - out->size);
    for (uint32_t i = 0; i < count; i++)
        write_part(out, parts[i].tag, &parts[i].content);
    container_sign(out->bytes + start, size);
}

void container_sign(uint8_t *bytes, size_t size)
{
    sign(bytes + DIGESTED_FROM, size - DIGESTED_FROM, bytes + TAG_SIZE);
}

size_t container_extent(const uint8_t *bytes, size_t size)
{
    bool has_header = size >= HEADER_SIZE && memcmp(bytes, "DXBC", TAG_SIZE) == 0;
    return has_header ? MIN(size, load_u32(bytes + DIGESTED_FROM + 4)) : size;
}

static const char *read_part(const uint8_t *bytes, size_t size, size_t *end, uint32_t offset,
                             struct container_part *part)
{
    if (offset < *end || offset > size - PART_HEADER_SIZE)
        return "a part overlaps another, or starts outside the container";
    uint32_t length = load_u32(bytes + offset + TAG_SIZE);
    if (length > size - PART_HEADER_SIZE - offset)
        return "a part ends outside the container";
    for (unsigned i = 0; i < TAG_SIZE; i++)
        part->tag[i] =
            (char)(bytes[offset + i] >= ' ' && bytes[offset + i] <= '~' ? bytes[offset + i] : '?');
    part->content.bytes = (uint8_t *)bytes + offset + PART_HEADER_SIZE;
    part->content.size = length;
    *end = (size_t)offset + PART_HEADER_SIZE + length;
    return NULL;
}

const char *container_read(struct arena *arena, const uint8_t *bytes, size_t size,
                           struct container *container)
{
    if (size < HEADER_SIZE || memcmp(bytes, "DXBC", TAG_SIZE) != 0)
        return "this is not a DXIL container";
    if ((load_u32(bytes + DIGESTED_FROM) & 0xffff) != 1)
        return "the container has an unknown version";
    if (load_u32(bytes + DIGESTED_FROM + 4) != size)
        return "the file does not have the size that its header states";
    uint32_t count = load_u32(bytes + DIGESTED_FROM + 8);
    if (count > (size - HEADER_SIZE) / (4 + PART_HEADER_SIZE))
        return "the container has no room for its parts";

    *container = (struct container){ARENA_ARRAY(arena, struct container_part, count), count};
    size_t end = HEADER_SIZE + 4 * (size_t)count;
    const char *problem = NULL;
    for (uint32_t i = 0; i < count && problem == NULL; i++)
        problem = read_part(bytes, size, &end, load_u32(bytes + HEADER_SIZE + 4 * (size_t)i),
                            &container->parts[i]);
    return problem;
}

const struct buffer *container_find(const struct container *container, const char *tag)
{
    for (uint32_t i = 0; i < container->count; i++)
        if (text_equal(container->parts[i].tag, tag))
            return &container->parts[i].content;
    return NULL;
}

bool container_is_signed(const uint8_t *bytes, size_t size)
{
    uint8_t digest[DIGEST_SIZE];
    sign(bytes + DIGESTED_FROM, size - DIGESTED_FROM, digest);
    return memcmp(digest, bytes + TAG_SIZE, DIGEST_SIZE) == 0;
}
