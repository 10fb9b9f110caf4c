/* pdb.c: a program database, which is a small file system of streams. DXC's hold only an identity
 * and a container. */
#include "targets/dxil/debug/debug.h"

enum {
    BLOCK_BYTES = 512,
    FREE_MAP_BLOCK = 1,
    DIRECTORY_MAP_BLOCK = 3,
    IDENTITY_STREAM = 1,
    CONTAINER_STREAM = 5,
    STREAM_COUNT,
    FORMAT_DATE = 20000404,
};

static const char magic[32] = "Microsoft C/C++ MSF 7.00\r\n\032DS";

/* The words after it. */
enum header_word {
    WORD_BLOCK_SIZE,
    WORD_DIRECTORY_SIZE = 3,
    WORD_DIRECTORY_MAP = 5,
};

static uint32_t blocks_for(size_t size)
{
    return (uint32_t)((size + BLOCK_BYTES - 1) / BLOCK_BYTES);
}

static void put_run(struct buffer *out, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        buffer_put_u32(out, first + i);
}

void write_pdb(struct buffer *out, const struct buffer *container, const uint8_t hash[DIGEST_SIZE])
{
    struct buffer identity = {.arena = out->arena};
    put_words(&identity, WORDS(FORMAT_DATE, 0 /* no time */, 1 /* age */));
    buffer_append(&identity, hash, DIGEST_SIZE);
    put_words(&identity, WORDS(0, 0, 1, 0, 0, 0, 0)); /* an empty table of named streams */

    uint32_t stream_blocks = blocks_for(identity.size) + blocks_for(container->size);
    uint32_t directory_size = 4 * (1 + STREAM_COUNT + stream_blocks);
    uint32_t directory_blocks = blocks_for(directory_size);
    uint32_t directory = DIRECTORY_MAP_BLOCK + blocks_for(4 * (size_t)directory_blocks);
    uint32_t streams = directory + directory_blocks;

    buffer_append(out, magic, sizeof magic);
    put_words(out, WORDS(BLOCK_BYTES, FREE_MAP_BLOCK, streams + stream_blocks, directory_size, 0,
                         DIRECTORY_MAP_BLOCK));
    size_t gap = (size_t)DIRECTORY_MAP_BLOCK * BLOCK_BYTES - out->size;
    memset(buffer_extend(out, gap), 0, gap);
    put_run(out, directory, directory_blocks);
    buffer_align(out, BLOCK_BYTES);

    uint32_t sizes[STREAM_COUNT] = {[IDENTITY_STREAM] = (uint32_t)identity.size,
                                    [CONTAINER_STREAM] = (uint32_t)container->size};
    buffer_put_u32(out, STREAM_COUNT);
    put_words(out, sizes, STREAM_COUNT);
    put_run(out, streams, stream_blocks);
    buffer_align(out, BLOCK_BYTES);
    buffer_append(out, identity.bytes, identity.size);
    buffer_align(out, BLOCK_BYTES);
    buffer_append(out, container->bytes, container->size);
    buffer_align(out, BLOCK_BYTES);
}

/* Zero beyond the end. */
static uint32_t word_at(const struct buffer *bytes, uint64_t offset)
{
    return offset + 4 <= bytes->size ? load_u32(bytes->bytes + offset) : 0;
}

/* Joins the blocks whose numbers stand in `list` from `offset` on. */
static bool read_stream(const struct buffer *file, const struct buffer *list, uint64_t offset,
                        uint32_t size, struct buffer *out)
{
    uint64_t block_size = word_at(file, sizeof magic + 4 * WORD_BLOCK_SIZE);
    if (size > file->size)
        return false;
    for (; out->size < size; offset += 4) {
        uint64_t start = word_at(list, offset) * block_size,
                 length = MIN(block_size, size - out->size);
        if (start == 0 || start + length > file->size)
            return false;
        buffer_append(out, file->bytes + start, (size_t)length);
    }
    return true;
}

bool unwrap_pdb(struct arena *arena, struct buffer *file)
{
    uint64_t block_size = word_at(file, sizeof magic + 4 * WORD_BLOCK_SIZE);
    if (block_size == 0 || memcmp(file->bytes, magic, sizeof magic) != 0)
        return false;
    struct buffer directory = {.arena = arena}, container = directory;
    if (!read_stream(file, file, word_at(file, sizeof magic + 4 * WORD_DIRECTORY_MAP) * block_size,
                     word_at(file, sizeof magic + 4 * WORD_DIRECTORY_SIZE), &directory) ||
        word_at(&directory, 0) < STREAM_COUNT)
        return false;
    uint64_t words = 1 + (uint64_t)word_at(&directory, 0);
    for (uint32_t stream = 0; stream < CONTAINER_STREAM; stream++)
        words += (word_at(&directory, 4 + 4 * stream) + block_size - 1) / block_size;
    if (!read_stream(file, &directory, 4 * words, word_at(&directory, 4 + 4 * CONTAINER_STREAM),
                     &container))
        return false;
    *file = container;
    return true;
}
