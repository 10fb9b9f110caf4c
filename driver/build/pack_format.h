/* pack_format.h: a pack is a header, the rules, the entries, then texts and objects, and a last
 * zero. The first three are of little-endian 32-bit words. A text is named by its offset in the
 * file. */
#ifndef HLSL_DRIVER_BUILD_PACK_FORMAT_H
#define HLSL_DRIVER_BUILD_PACK_FORMAT_H

#include <stdint.h>

enum {
    PACK_MAGIC = 0x4b504c48, /* "HLPK" */
    PACK_VERSION = 1,
};

enum {
    HEADER_MAGIC,
    HEADER_VERSION,
    HEADER_SIZE,
    HEADER_RULE_COUNT,
    HEADER_ENTRY_COUNT,
    HEADER_WORDS
};

/* The least that a device needs for a variant. The best rule comes first. */
enum {
    RULE_API,
    RULE_API_VERSION,
    RULE_SHADER_MODEL,
    RULE_16BIT_TYPES,
    RULE_VARIANT,
    RULE_WORDS
};

/* One for each job, by rising hash. Equal texts have equal offsets. */
enum {
    ENTRY_HASH, /* the sum of the hashes of the name and the defines */
    ENTRY_NAME,
    ENTRY_DEFINES, /* each ends in a line feed */
    ENTRY_VARIANT, /* an empty one suits any device */
    ENTRY_OBJECT,
    ENTRY_OBJECT_SIZE,
    ENTRY_WORDS
};

/* FNV-1a, with its high bits folded in so that sums of them spread too. */
static inline uint32_t pack_hash(const char *text)
{
    uint32_t hash = 0x811c9dc5;
    for (; *text != '\0'; text++)
        hash = (hash ^ (uint8_t)*text) * 0x01000193;
    hash = (hash ^ hash >> 15) * 0x85ebca6b;
    return hash ^ hash >> 13;
}

#endif
