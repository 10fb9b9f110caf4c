/* resources.h: resources as DXIL describes them. */
#ifndef HLSL_DXIL_RESOURCES_H
#define HLSL_DXIL_RESOURCES_H

#include "compiler/ir/ir.h"

struct program;

/* clang-format off */
enum resource_class { CLASS_SRV, CLASS_UAV, CLASS_CBV, CLASS_SAMPLER, CLASS_COUNT };

enum resource_kind {
    KIND_TEXTURE_1D = 1, KIND_TEXTURE_2D, KIND_TEXTURE_2D_MS, KIND_TEXTURE_3D, KIND_TEXTURE_CUBE,
    KIND_TEXTURE_1D_ARRAY, KIND_TEXTURE_2D_ARRAY, KIND_TEXTURE_2D_MS_ARRAY,
    KIND_TEXTURE_CUBE_ARRAY, KIND_TYPED_BUFFER, KIND_RAW_BUFFER, KIND_STRUCTURED_BUFFER,
    KIND_CONSTANT_BUFFER, KIND_SAMPLER, KIND_TEXTURE_BUFFER, KIND_ACCELERATION_STRUCTURE,
    KIND_FEEDBACK_2D, KIND_FEEDBACK_2D_ARRAY,
};

enum component_type {
    COMPONENT_I1 = 1, COMPONENT_I16, COMPONENT_U16, COMPONENT_I32, COMPONENT_U32, COMPONENT_I64,
    COMPONENT_U64, COMPONENT_F16, COMPONENT_F32, COMPONENT_F64,
    COMPONENT_SNORM_F16, COMPONENT_UNORM_F16, COMPONENT_SNORM_F32, COMPONENT_UNORM_F32,
    COMPONENT_SNORM_F64, COMPONENT_UNORM_F64, COMPONENT_COUNT,
};
/* clang-format on */

/* A bool is a u32. */
enum component_type component_type(enum ir_scalar scalar);
enum component_type normalized_component(enum component_type plain, bool is_snorm, bool is_unorm);

#define UNBOUNDED UINT32_MAX
#define UNBOUND UINT32_MAX
#define REGISTER_LETTERS "tubs" /* by class */

/* Bits of a handle's first word of properties, above its kind. */
enum {
    PROPERTY_ALIGNMENT_SHIFT = 8,
    PROPERTY_UAV = 1 << 12,
    PROPERTY_ORDERED = 1 << 13,
    PROPERTY_COHERENT = 1 << 14,
    PROPERTY_COMPARES_OR_COUNTS = 1 << 15,
};

struct resource {
    const char *name;
    enum resource_class class;
    enum resource_kind kind;
    enum component_type component; /* of a typed one */
    uint32_t component_count;
    uint32_t variety;             /* a count of samples, or the kind of feedback */
    uint32_t size, alignment;     /* of a constant buffer, or of a structured one's struct */
    uint32_t id;                  /* within its class */
    uint32_t space, first, count; /* the first two may be UNBOUND in a library */
    bool is_coherent, is_reorder_coherent, is_ordered, compares;
    bool counts_up, counts_down;
    bool has_64bit_atomics;
    struct ll_value *symbol; /* in a library */

    /* What it is made from. */
    const struct ir_global *global; /* NULL for one from a heap, which has no binding */
    const struct ir_type *type;     /* of one element, if the global is an array */
};

typedef VEC(struct resource *) resource_list;

static inline bool kind_is_typed(enum resource_kind kind)
{
    return kind <= KIND_TYPED_BUFFER;
}

static inline bool kind_is_multisampled(enum resource_kind kind)
{
    return kind == KIND_TEXTURE_2D_MS || kind == KIND_TEXTURE_2D_MS_ARRAY;
}

static inline bool resource_has_counter(const struct resource *resource)
{
    return resource->counts_up || resource->counts_down;
}

static inline uint32_t resource_last(const struct resource *resource)
{
    return resource->count == UNBOUNDED ? UNBOUNDED : resource->first + resource->count - 1;
}

/* The runtime's tables list the classes in an order of their own. */
static inline enum resource_class runtime_class(uint32_t position)
{
    return (enum resource_class)((position + CLASS_CBV) % CLASS_COUNT);
}

static inline char register_letter(enum resource_class class)
{
    return REGISTER_LETTERS[class];
}

/* All but the binding. Reports at `loc` a type that the shader cannot use. */
struct resource describe_resource(struct program *program, const struct ir_type *type,
                                  source_loc loc);

/* The two words that `annotateHandle` takes. */
void resource_properties(const struct resource *resource, uint32_t words[2]);

#endif
