/* type.h: the IR's types. All but structs are stored once, so equal types are equal pointers. */
#ifndef HLSL_IR_TYPE_H
#define HLSL_IR_TYPE_H

#include "compiler/ir/annotations.h"
#include "compiler/support/map.h"
#include "compiler/support/vec.h"

enum ir_scalar_class {
    IR_CLASS_BOOL,
    IR_CLASS_SIGNED,
    IR_CLASS_UNSIGNED,
    IR_CLASS_FLOAT
};

/* Constants of minimum precision keep 32 bits; a target that computes in 16 narrows them. */
#define IR_SCALARS(X) /* name, spelling, class, bits, has minimum precision */ \
    X(BOOL, "bool", BOOL, 1, false)                                            \
    X(I16, "i16", SIGNED, 16, false)                                           \
    X(U16, "u16", UNSIGNED, 16, false)                                         \
    X(I32, "i32", SIGNED, 32, false)                                           \
    X(U32, "u32", UNSIGNED, 32, false)                                         \
    X(I64, "i64", SIGNED, 64, false)                                           \
    X(U64, "u64", UNSIGNED, 64, false)                                         \
    X(F16, "f16", FLOAT, 16, false)                                            \
    X(F32, "f32", FLOAT, 32, false)                                            \
    X(F64, "f64", FLOAT, 64, false)                                            \
    X(MIN_I16, "mini16", SIGNED, 32, true)                                     \
    X(MIN_U16, "minu16", UNSIGNED, 32, true)                                   \
    X(MIN_F16, "minf16", FLOAT, 32, true)

#define AS_SCALAR(name, spelling, class, bits, minimum) IR_##name,
enum ir_scalar {
    IR_SCALARS(AS_SCALAR) IR_SCALAR_COUNT
};
#undef AS_SCALAR

struct ir_scalar_info {
    char spelling[8];
    uint8_t class, bits;
    bool min_precision;
};

extern const struct ir_scalar_info ir_scalar_info[IR_SCALAR_COUNT];

#define RESOURCE_SHAPES(X) /* name, spelling, coordinates with any array layer, offsets */    \
    X(TEXTURE_1D, "texture1d", 1, 1)                                                          \
    X(TEXTURE_1D_ARRAY, "texture1darray", 2, 1)                                               \
    X(TEXTURE_2D, "texture2d", 2, 2)                                                          \
    X(TEXTURE_2D_ARRAY, "texture2darray", 3, 2)                                               \
    X(TEXTURE_2D_MS, "texture2dms", 2, 2)                                                     \
    X(TEXTURE_2D_MS_ARRAY, "texture2dmsarray", 3, 2)                                          \
    X(TEXTURE_3D, "texture3d", 3, 3)                                                          \
    X(TEXTURE_CUBE, "texturecube", 3, 0)                                                      \
    X(TEXTURE_CUBE_ARRAY, "texturecubearray", 4, 0)                                           \
    X(TYPED_BUFFER, "typedbuffer", 1, 0)                                                      \
    X(RAW_BUFFER, "rawbuffer", 1, 0)                                                          \
    X(STRUCTURED_BUFFER, "structuredbuffer", 1, 0)                                            \
    X(CONSTANT_BUFFER, "constantbuffer", 0, 0)                                                \
    X(TEXTURE_BUFFER, "texturebuffer", 0, 0)                                                  \
    X(SAMPLER, "sampler", 0, 0)                                                               \
    X(SUBPASS_INPUT, "subpassinput", 0, 0)                                                    \
    X(SUBPASS_INPUT_MS, "subpassinputms", 0, 0)                                               \
    X(FEEDBACK_2D, "feedback2d", 2, 0) /* `length` is 0 for the least level, 1 for regions */ \
    X(FEEDBACK_2D_ARRAY, "feedback2darray", 3, 0)                                             \
    X(ACCELERATION_STRUCTURE, "accelerationstructure", 0, 0)                                  \
    /* From here on, objects that the application does not bind. */                           \
    X(RAY_QUERY, "rayquery", 0, 0) /* writable; `length` is ray flags | query flags << 16 */  \
    X(HIT_OBJECT, "hitobject", 0, 0)                                                          \
    X(NODE_INPUT, "nodeinput", 0,                                                             \
      0) /* `length` is an ir_node_scope; an empty one has no element */                      \
    X(NODE_OUTPUT, "nodeoutput", 0, 0)                                                        \
    X(NODE_OUTPUT_ARRAY, "nodeoutputarray", 0, 0)                                             \
    X(NODE_RECORDS, "noderecords", 0, 0) /* allocated from an output; writable, with a scope */

#define AS_SHAPE(name, spelling, coordinates, offsets) SHAPE_##name,
enum resource_shape {
    RESOURCE_SHAPES(AS_SHAPE) SHAPE_COUNT
};
#undef AS_SHAPE

struct resource_shape_info {
    char spelling[24];
    uint8_t coordinates, offsets;
};

extern const struct resource_shape_info resource_shape_info[SHAPE_COUNT];

enum resource_flag {
    RESOURCE_WRITABLE = 1 << 0, /* also set with each of the next three */
    RESOURCE_RASTERIZER_ORDERED = 1 << 1,
    RESOURCE_APPEND = 1 << 2,
    RESOURCE_CONSUME = 1 << 3,
    RESOURCE_COMPARISON = 1 << 4, /* of a sampler */
    RESOURCE_UNORM = 1 << 5,      /* these three describe the element */
    RESOURCE_SNORM = 1 << 6,
    RESOURCE_ROW_MAJOR = 1 << 7,
    RESOURCE_COMBINED = 1 << 8, /* a texture with a sampler of its own: TEXTURE_SAMPLER is absent */
    RESOURCE_HALF = 1 << 9,     /* the texels were declared as `half`, though they have 32 bits */
    RESOURCE_SHORT_VECTOR = 1 << 10, /* as `is_short_vector` of a field, for the element */
};

enum ir_node_scope {
    NODE_THREAD,
    NODE_GROUP,
    NODE_DISPATCH,
};

enum ir_type_kind {
    IR_TYPE_VOID,
    IR_TYPE_SCALAR,
    IR_TYPE_VECTOR, /* two components or more */
    IR_TYPE_MATRIX, /* `length` rows; a row is a scalar when there is one column */
    IR_TYPE_ARRAY,
    IR_TYPE_STRUCT,
    IR_TYPE_RESOURCE,
    /* Of inline SPIR-V: data without parts. `element` is a struct that describes it. Its first
     * field has ATTRIBUTE_VK_EXT_TYPE (opcode, size, alignment) and then any requirements. Each
     * other is an operand: its type, or the value of its ATTRIBUTE_VK_EXT_LITERAL or _CONSTANT. */
    IR_TYPE_FOREIGN,
};

struct ir_bit_field {
    const char *name;
    uint32_t width;
};

/* A run of bit-fields is one field, of the type of its storage unit. */
struct ir_field {
    const char *name;
    const struct ir_type *type;
    struct annotations annotations;
    source_loc loc;
    bool is_base; /* a base struct, which comes first */
    /* Only reflection needs the rest. */
    const char *qualifier; /* of a cbuffer's member: its namespaces, as in "A::B::"; or NULL */
    bool is_short_vector;  /* its scalars were declared as vectors of one component */
    bool is_unsigned_enum;
    VEC(struct ir_bit_field) bit_fields; /* from the lowest bit */
};

struct ir_type {
    enum ir_type_kind kind;
    enum ir_scalar scalar; /* of a scalar, a vector or a matrix */
    /* Components, rows, elements or fields; zero for an unbounded array. A multisampled texture's
     * sample count. */
    uint32_t length;
    uint32_t id; /* dense within the module, for a back end's own tables */
    /* The component, the row or the element. What a resource holds; NULL for one that is raw. */
    const struct ir_type *element;
    enum resource_shape shape;
    uint32_t resource_flags;
    const char *name; /* of a struct */
    const struct ir_field *fields;
    bool holds_resource; /* is one, or contains one */
};

struct ir_types {
    struct arena *arena;
    VEC(const struct ir_type *) all; /* by id: parts come before the whole */
    const struct ir_type *void_type;
    const struct ir_type *small[IR_SCALAR_COUNT][4]; /* scalars and short vectors */
    struct set others;
};

const struct ir_type *ir_void_type(struct ir_types *types);

/* The slow half of ir_vector_type(). */
const struct ir_type *ir_make_vector_type(struct ir_types *types, enum ir_scalar scalar,
                                          uint32_t length);

/* A length of one gives the scalar. */
static inline const struct ir_type *ir_vector_type(struct ir_types *types, enum ir_scalar scalar,
                                                   uint32_t length)
{
    if (length <= COUNT_OF(types->small[0]) && types->small[scalar][length - 1] != NULL)
        return types->small[scalar][length - 1];
    return ir_make_vector_type(types, scalar, length);
}

static inline const struct ir_type *ir_scalar_type(struct ir_types *types, enum ir_scalar scalar)
{
    return ir_vector_type(types, scalar, 1);
}

const struct ir_type *ir_matrix_type(struct ir_types *types, enum ir_scalar scalar, uint32_t rows,
                                     uint32_t columns);
const struct ir_type *ir_array_type(struct ir_types *types, const struct ir_type *element,
                                    uint32_t length);
const struct ir_type *ir_resource_type(struct ir_types *types, enum resource_shape shape,
                                       uint32_t flags, const struct ir_type *element,
                                       uint32_t sample_count);

const struct ir_type *ir_foreign_type(struct ir_types *types, const struct ir_type *description);

static inline const struct attribute *ir_foreign_definition(const struct ir_type *type)
{
    return type->element->fields[0].annotations.attributes;
}

/* Always a new type. Keeps `name` and `fields`. */
const struct ir_type *ir_struct_type(struct ir_types *types, const char *name,
                                     const struct ir_field *fields, uint32_t count);

/* A scalar, vector or matrix of the same shape as `type`. */
const struct ir_type *ir_with_scalar(struct ir_types *types, const struct ir_type *type,
                                     enum ir_scalar scalar);

static inline bool ir_is_numeric(const struct ir_type *type)
{
    return type->kind >= IR_TYPE_SCALAR && type->kind <= IR_TYPE_MATRIX;
}

/* Is a resource that the application binds, unlike a ray query. */
static inline bool ir_is_bound(const struct ir_type *type)
{
    return type->kind == IR_TYPE_RESOURCE && type->shape < SHAPE_RAY_QUERY;
}

/* Of a resource: is a buffer whose contents have addresses, unlike a typed one. */
static inline bool ir_is_buffer(const struct ir_type *type)
{
    return type->shape >= SHAPE_RAW_BUFFER && type->shape <= SHAPE_TEXTURE_BUFFER;
}

/* Is a constant or texture buffer, whose contents are one value. */
static inline bool ir_is_constant_buffer(const struct ir_type *type)
{
    return type->kind == IR_TYPE_RESOURCE &&
           (type->shape == SHAPE_CONSTANT_BUFFER || type->shape == SHAPE_TEXTURE_BUFFER);
}

/* Whether a value of one type may stand where the other is due. A handle keeps its own type, which
 * may describe its element otherwise. */
static inline bool ir_type_fits(const struct ir_type *type, const struct ir_type *due)
{
    uint32_t descriptive = RESOURCE_UNORM | RESOURCE_SNORM | RESOURCE_ROW_MAJOR | RESOURCE_HALF |
                           RESOURCE_SHORT_VECTOR;
    return type == due || (ir_is_bound(type) && ir_is_bound(due) && type->shape == due->shape &&
                           type->element == due->element &&
                           ((type->resource_flags ^ due->resource_flags) & ~descriptive) == 0);
}

static inline bool ir_is_long_vector(const struct ir_type *type)
{
    return type->kind == IR_TYPE_VECTOR && type->length > 4;
}

/* So long that it may not be put together anew for each component that is written. */
static inline bool ir_is_huge_vector(const struct ir_type *type)
{
    return type->kind == IR_TYPE_VECTOR && type->length > 64;
}

/* Has `length` parts. */
static inline bool ir_is_composite(const struct ir_type *type)
{
    return type->kind >= IR_TYPE_VECTOR && type->kind <= IR_TYPE_STRUCT;
}

static inline bool ir_is_aggregate(const struct ir_type *type)
{
    return type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_STRUCT;
}

static inline const struct ir_type *ir_part_type(const struct ir_type *type, uint32_t index)
{
    return type->kind == IR_TYPE_STRUCT ? type->fields[index].type : type->element;
}

/* Behind any dimensions of an array. */
static inline const struct ir_type *ir_innermost(const struct ir_type *type)
{
    while (type->kind == IR_TYPE_ARRAY)
        type = type->element;
    return type;
}

/* Of a resource, or an array of them. */
static inline char ir_register_letter(const struct ir_type *type)
{
    type = ir_innermost(type);
    if (type->shape == SHAPE_SAMPLER || type->shape == SHAPE_CONSTANT_BUFFER)
        return type->shape == SHAPE_SAMPLER ? 's' : 'b';
    return type->resource_flags & RESOURCE_WRITABLE ? 'u' : 't';
}

/* Of a scalar or a vector. */
static inline uint32_t ir_component_count(const struct ir_type *type)
{
    return type->kind == IR_TYPE_VECTOR ? type->length : 1;
}

/* The rest ask about the components of a numeric type. */
static inline enum ir_scalar_class ir_class(const struct ir_type *type)
{
    return (enum ir_scalar_class)ir_scalar_info[type->scalar].class;
}

static inline uint32_t ir_bits(const struct ir_type *type)
{
    return ir_scalar_info[type->scalar].bits;
}

static inline bool ir_has_min_precision(const struct ir_type *type)
{
    return ir_scalar_info[type->scalar].min_precision;
}

static inline bool ir_is_float(const struct ir_type *type)
{
    return ir_class(type) == IR_CLASS_FLOAT;
}

static inline bool ir_is_signed(const struct ir_type *type)
{
    return ir_class(type) == IR_CLASS_SIGNED;
}

static inline bool ir_is_integer(const struct ir_type *type)
{
    return ir_class(type) == IR_CLASS_SIGNED || ir_class(type) == IR_CLASS_UNSIGNED;
}

#endif
