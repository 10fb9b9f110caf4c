/* root_signature_clauses.h: a root signature as parsed. Values are those of the binary form. */
#ifndef HLSL_DXIL_ROOT_SIGNATURE_CLAUSES_H
#define HLSL_DXIL_ROOT_SIGNATURE_CLAUSES_H

#include "targets/dxil/root_signature.h"

/* As far as VISIBILITY, in the order in which a static sampler is stored. */
#define CLAUSE_FIELDS(X) /* name, spelling, syntax, default */ \
    X(FILTER, "filter", FILTER, 0x55)                          \
    X(ADDRESS_U, "addressU", ADDRESS, 1)                       \
    X(ADDRESS_V, "addressV", ADDRESS, 1)                       \
    X(ADDRESS_W, "addressW", ADDRESS, 1)                       \
    X(LOD_BIAS, "mipLODBias", FLOAT, 0)                        \
    X(ANISOTROPY, "maxAnisotropy", INTEGER, 16)                \
    X(COMPARISON, "comparisonFunc", COMPARISON, 4)             \
    X(BORDER, "borderColor", BORDER, 2)                        \
    X(MIN_LOD, "minLOD", FLOAT, 0)                             \
    X(MAX_LOD, "maxLOD", FLOAT, 0x7f7fffff)                    \
    X(REGISTER, "register", REGISTER, 0)                       \
    X(SPACE, "space", INTEGER, 0)                              \
    X(VISIBILITY, "visibility", VISIBILITY, 0)                 \
    X(FLAGS, "flags", FLAGS, 0)                                \
    X(DESCRIPTORS, "numDescriptors", COUNT, 1)                 \
    X(OFFSET, "offset", OFFSET, UINT32_MAX)                    \
    X(CONSTANTS, "num32BitConstants", INTEGER, 0)

#define AS_FIELD(name, spelling, syntax, initial) FIELD_##name,
enum clause_field {
    CLAUSE_FIELDS(AS_FIELD) FIELD_COUNT
};
#undef AS_FIELD

enum clause_kind {
    CLAUSE_TABLE,
    CLAUSE_CONSTANTS,
    CLAUSE_DESCRIPTOR,
    CLAUSE_RANGE,
    CLAUSE_STATIC_SAMPLER,
};

enum descriptor_flag {
    DESCRIPTORS_VOLATILE = 1 << 0,
    DATA_VOLATILE = 1 << 1,
    DATA_STATIC_WHILE_SET = 1 << 2,
    DATA_STATIC = 1 << 3,
    DESCRIPTORS_KEEP_CHECKS = 1 << 16,
    DATA_FLAGS = DATA_VOLATILE | DATA_STATIC_WHILE_SET | DATA_STATIC,
};

#define VISIBLE_STAGES(X) /* stage, visibility, the root flag that denies it access */ \
    X(VERTEX, 1, 0x2)                                                                  \
    X(HULL, 2, 0x4)                                                                    \
    X(DOMAIN, 3, 0x8)                                                                  \
    X(GEOMETRY, 4, 0x10)                                                               \
    X(PIXEL, 5, 0x20)                                                                  \
    X(AMPLIFICATION, 6, 0x100)                                                         \
    X(MESH, 7, 0x200)

enum {
    MAX_CLAUSES = 8192,
    VISIBLE_TO_ALL = 0,
    FILTER_REDUCTION_SHIFT = 7,
};

struct clause {
    enum clause_kind kind;
    char letter;
    uint32_t fields[FIELD_COUNT]; /* a range has its table's visibility */
    uint32_t range_count;         /* of a table, whose ranges follow it */
};

struct root_signature {
    uint32_t minor_version;
    uint32_t flags;
    VEC(struct clause) clauses;
};

/* Reports the first thing that the runtime would refuse. */
bool root_signature_check(struct context *context, const struct root_signature *signature,
                          source_loc loc);

#endif
