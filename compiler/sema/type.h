/* type.h: the language's types. Each is stored once, so equal types are equal pointers. */
#ifndef HLSL_SEMA_TYPE_H
#define HLSL_SEMA_TYPE_H

#include "compiler/ir/type.h"
#include "compiler/support/source.h"

/* With native 16-bit types, `half` denotes float16_t. A minimum-precision name then denotes a
 * NATIVE kind, which only overloads and templates tell from the 16-bit one. */
#define SCALAR_KINDS(X) /* name, spelling, what it is in the IR, width, is NATIVE */ \
    X(BOOL, "bool", IR_BOOL, 0, false)                                               \
    X(LITERAL_INT, "literal int", IR_I64, 0, false)                                  \
    X(MIN12INT, "min12int", IR_MIN_I16, 12, false)                                   \
    X(NATIVE_MIN12INT, "min12int", IR_I16, 12, true)                                 \
    X(MIN16INT, "min16int", IR_MIN_I16, 16, false)                                   \
    X(NATIVE_MIN16INT, "min16int", IR_I16, 16, true)                                 \
    X(MIN16UINT, "min16uint", IR_MIN_U16, 16, false)                                 \
    X(NATIVE_MIN16UINT, "min16uint", IR_U16, 16, true)                               \
    X(INT16, "int16_t", IR_I16, 16, false)                                           \
    X(UINT16, "uint16_t", IR_U16, 16, false)                                         \
    X(INT, "int", IR_I32, 32, false)                                                 \
    X(UINT, "uint", IR_U32, 32, false)                                               \
    X(INT64, "int64_t", IR_I64, 64, false)                                           \
    X(UINT64, "uint64_t", IR_U64, 64, false)                                         \
    X(PACKED_INT8, "int8_t4_packed", IR_U32, 32, false)                              \
    X(PACKED_UINT8, "uint8_t4_packed", IR_U32, 32, false)                            \
    X(LITERAL_FLOAT, "literal float", IR_F64, 0, false)                              \
    X(MIN10FLOAT, "min10float", IR_MIN_F16, 10, false)                               \
    X(NATIVE_MIN10FLOAT, "min10float", IR_F16, 10, true)                             \
    X(MIN16FLOAT, "min16float", IR_MIN_F16, 16, false)                               \
    X(NATIVE_MIN16FLOAT, "min16float", IR_F16, 16, true)                             \
    X(FLOAT16, "float16_t", IR_F16, 16, false)                                       \
    X(HALF, "half", IR_F32, 32, false)                                               \
    X(FLOAT, "float", IR_F32, 32, false)                                             \
    X(DOUBLE, "double", IR_F64, 64, false)

#define AS_SCALAR_KIND(name, spelling, lowered, width, is_native) SCALAR_##name,
enum scalar_kind {
    SCALAR_KINDS(AS_SCALAR_KIND) SCALAR_KIND_COUNT
};
#undef AS_SCALAR_KIND

struct scalar_info {
    char spelling[16];
    enum ir_scalar lowered;
    uint8_t width; /* zero for a bool or a literal, which yield to any other width */
    bool is_native_minimum;
};

extern const struct scalar_info scalar_info[SCALAR_KIND_COUNT];

enum type_kind {
    TYPE_POISON, /* of whatever was already reported */
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR, /* may have one component */
    TYPE_MATRIX,
    TYPE_ENUM, /* `scalar` is the underlying type */
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_FOREIGN, /* of inline SPIR-V: data without parts. See IR_TYPE_FOREIGN. */
    TYPE_RESOURCE,
    TYPE_PATCH,  /* InputPatch and OutputPatch: a read-only array of `element` */
    TYPE_STREAM, /* a geometry shader's output of `element` */
    TYPE_STRING,
    TYPE_OPAQUE, /* an object that never reaches lowering: a descriptor heap, `texture.mips` */
};

struct type {
    enum type_kind kind;
    enum scalar_kind scalar;
    uint32_t rows, columns; /* a scalar is 1x1 and a vector 1xN */
    uint32_t length;        /* of an array (zero: unsized) or a patch; a sample count */
    uint32_t id;            /* dense, for side tables */
    /* The component, the row, the element; what an object holds, or NULL. */
    const struct type *element;
    struct decl *decl; /* of a struct or an enum */

    /* Of the objects, which the library declares. */
    const char *object_name; /* Texture2D */
    enum resource_shape shape;
    uint32_t resource_flags;
    /* A stream's ir_topology; 1 for an OutputPatch or an `enum class`; the library's own for an
     * opaque type. */
    uint32_t variety;
    uint8_t form; /* a number's shape, by which type.c finds its like */
};

/* A type as written. Modifiers such as `const` and `row_major` ride along through typedefs and
 * template arguments, and never tell two types apart. */
struct qualified_type {
    const struct type *type;
    uint32_t modifiers;
};

struct sema;

const struct type *scalar_type(struct sema *sema, enum scalar_kind scalar);
const struct type *vector_type(struct sema *sema, enum scalar_kind scalar, uint32_t length);
const struct type *matrix_type(struct sema *sema, enum scalar_kind scalar, uint32_t rows,
                               uint32_t columns);
const struct type *array_type(struct sema *sema, const struct type *element, uint32_t length);

/* A scalar, vector or matrix of the same shape as `type`. */
const struct type *with_scalar(struct sema *sema, const struct type *type, enum scalar_kind scalar);

/* The stored type that equals `model` in all but its id. For all but scalars, vectors and matrices.
 */
const struct type *intern_type(struct sema *sema, const struct type *model);

/* For diagnostics. */
const char *type_name(struct sema *sema, const struct type *type);

/* As `sizeof` gives it. */
uint64_t type_size(const struct type *type);

/* Is, or contains, a resource or another object. */
bool type_holds_object(const struct type *type);
bool type_holds_only_objects(const struct type *type);

/* Reports a type that is or contains a long vector, which cannot be in `where` ("a payload"). */
bool check_short_vectors(struct sema *sema, source_loc loc, const struct type *type,
                         const char *where);

static inline bool is_numeric(const struct type *type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

#endif
