/* hlsl_pack.c: the reader of packs. With its two headers, it can be copied into another project. */
#include "hlsl_pack.h"

#include "pack_format.h"

#include <stdbool.h>
#include <string.h>

static uint32_t word_at(const hlsl_pack *pack, size_t index)
{
    const unsigned char *bytes = pack->bytes + 4 * index;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* The pack's last byte ends any text. */
static const char *text_at(const hlsl_pack *pack, size_t index)
{
    uint32_t offset = word_at(pack, index);
    return offset < pack->size ? (const char *)pack->bytes + offset : "";
}

hlsl_pack_status hlsl_pack_open(hlsl_pack *pack, const void *bytes, size_t size)
{
    hlsl_pack given = {(const unsigned char *)bytes, size};
    memset(pack, 0, sizeof *pack);
    if (size / 4 < HEADER_WORDS || word_at(&given, HEADER_MAGIC) != PACK_MAGIC)
        return HLSL_PACK_DAMAGED;
    if (word_at(&given, HEADER_VERSION) != PACK_VERSION)
        return HLSL_PACK_WRONG_VERSION;
    uint64_t words = HEADER_WORDS + (uint64_t)word_at(&given, HEADER_RULE_COUNT) * RULE_WORDS +
                     (uint64_t)word_at(&given, HEADER_ENTRY_COUNT) * ENTRY_WORDS;
    if (word_at(&given, HEADER_SIZE) != size || words > size / 4 || given.bytes[size - 1] != 0)
        return HLSL_PACK_DAMAGED;
    *pack = given;
    return HLSL_PACK_OK;
}

static bool has_defines(const char *lines, const char *const *defines, size_t count)
{
    size_t found = 0;
    for (const char *end; (end = strchr(lines, '\n')) != NULL; lines = end + 1, found++) {
        size_t length = (size_t)(end - lines), i = 0;
        while (i < count && (strncmp(defines[i], lines, length) != 0 || defines[i][length] != '\0'))
            i++;
        if (i == count)
            return false;
    }
    return found == count;
}

static bool reaches(uint32_t offered, uint32_t needed)
{
    return offered == 0 || offered >= needed;
}

/* Lower is better, and UINT32_MAX is of no use. */
static uint32_t rank_variant(const hlsl_pack *pack, size_t entry, const hlsl_pack_device *device)
{
    uint32_t count = word_at(pack, HEADER_RULE_COUNT);
    for (uint32_t i = 0; i < count; i++) {
        size_t rule = HEADER_WORDS + (size_t)i * RULE_WORDS;
        if (word_at(pack, rule + RULE_VARIANT) == word_at(pack, entry + ENTRY_VARIANT) &&
            strcmp(text_at(pack, rule + RULE_API), device->api) == 0 &&
            reaches(device->api_version, word_at(pack, rule + RULE_API_VERSION)) &&
            reaches(device->shader_model, word_at(pack, rule + RULE_SHADER_MODEL)) &&
            (device->has_16bit_types || !word_at(pack, rule + RULE_16BIT_TYPES)))
            return i;
    }
    return text_at(pack, entry + ENTRY_VARIANT)[0] == '\0' ? count : UINT32_MAX;
}

hlsl_pack_status hlsl_pack_find(const hlsl_pack *pack, const char *name, const char *const *defines,
                                size_t define_count, const hlsl_pack_device *device,
                                hlsl_pack_shader *shader)
{
    memset(shader, 0, sizeof *shader);
    if (pack->bytes == NULL)
        return HLSL_PACK_DAMAGED;
    uint32_t hash = pack_hash(name);
    for (size_t i = 0; i < define_count; i++)
        hash += pack_hash(defines[i]);
    size_t first = HEADER_WORDS + (size_t)word_at(pack, HEADER_RULE_COUNT) * RULE_WORDS;
    size_t count = word_at(pack, HEADER_ENTRY_COUNT), low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (word_at(pack, first + middle * ENTRY_WORDS + ENTRY_HASH) < hash)
            low = middle + 1;
        else
            high = middle;
    }
    hlsl_pack_status status = HLSL_PACK_NO_PERMUTATION;
    uint32_t best_rank = UINT32_MAX;
    size_t best = 0;
    for (size_t entry = first + low * ENTRY_WORDS;
         entry < first + count * ENTRY_WORDS && word_at(pack, entry + ENTRY_HASH) == hash;
         entry += ENTRY_WORDS) {
        if (strcmp(text_at(pack, entry + ENTRY_NAME), name) != 0 ||
            !has_defines(text_at(pack, entry + ENTRY_DEFINES), defines, define_count))
            continue;
        status = HLSL_PACK_NO_VARIANT;
        uint32_t rank = rank_variant(pack, entry, device);
        best = rank < best_rank ? entry : best;
        best_rank = rank < best_rank ? rank : best_rank;
    }
    if (best == 0)
        return status;
    uint32_t offset = word_at(pack, best + ENTRY_OBJECT),
             size = word_at(pack, best + ENTRY_OBJECT_SIZE);
    if (offset > pack->size || size > pack->size - offset)
        return HLSL_PACK_DAMAGED;
    shader->bytes = pack->bytes + offset;
    shader->size = size;
    shader->variant = text_at(pack, best + ENTRY_VARIANT);
    return HLSL_PACK_OK;
}
