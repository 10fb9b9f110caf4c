/* target.h: the interface of a back end that is loaded as a shared object. It is installed as
 * <hlsl/target.h>, and needs nothing else of this project. docs/back-ends.md is its manual.
 *
 * The IR is seen only through `struct hlsl_ir`, and its operations, spaces and flags by the names
 * that its text gives them. Both structs only ever grow at the end, so a plug-in keeps working
 * with later releases. All that the accessors return lives until emit() returns. */
#ifndef HLSL_TARGET_H
#define HLSL_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rises whenever a struct grows. A plug-in that states a higher one than the host's is refused. */
#define HLSL_TARGET_INTERFACE 1

struct hlsl_job; /* one module, and the object that is being written for it */
struct hlsl_function;
struct hlsl_region;
struct hlsl_label; /* where control arrives: a region's entry, or a construct's exit */
struct hlsl_value; /* an instruction, a constant, or a global's address */
struct hlsl_type;
struct hlsl_annotations; /* what the source said of a global, a field or a function */

enum hlsl_kind {
    HLSL_VOID,
    HLSL_BOOL,
    HLSL_SIGNED,
    HLSL_UNSIGNED,
    HLSL_FLOAT,
    HLSL_VECTOR,
    HLSL_MATRIX, /* its parts are its rows */
    HLSL_ARRAY,
    HLSL_STRUCT,
    HLSL_RESOURCE,
};

struct hlsl_binding {
    char letter; /* of its register; zero if the source gives none */
    uint32_t number, space;
};

/* An accessor that takes an index gives NULL, or false, past the last. One that runs out of memory
 * does not return, so keep what must be freed in allocate(). */
struct hlsl_ir {
    size_t size; /* of this struct, in the host */

    void (*write)(struct hlsl_job *job, const void *bytes, size_t size);
    /* Fails the compile, at the source of `value` unless that is NULL. */
    void (*error)(struct hlsl_job *job, const struct hlsl_value *value, const char *message);
    void *(*allocate)(struct hlsl_job *job, size_t size); /* zeroed */
    /* Counts values, labels and types from 1, in the order in which it is first asked for each. */
    uint32_t (*number)(struct hlsl_job *job, const void *thing);

    const char *(*triple)(struct hlsl_job *job);
    /* The value of the last such option, "" if it has none, or NULL. "isa" is the entry's Isa. */
    const char *(*option)(struct hlsl_job *job, const char *name);
    const struct hlsl_value *(*global)(struct hlsl_job *job, uint32_t index);
    const struct hlsl_function *(*function)(struct hlsl_job *job, uint32_t index);
    /* "compute" and the like for an entry point, and otherwise NULL. */
    const char *(*stage)(struct hlsl_job *job, const struct hlsl_function *function);

    const char *(*function_name)(const struct hlsl_function *function);
    const struct hlsl_type *(*result)(const struct hlsl_function *function);
    const struct hlsl_value *(*parameter)(const struct hlsl_function *function, uint32_t index);
    const struct hlsl_value *(*variable)(const struct hlsl_function *function, uint32_t index);
    const struct hlsl_region *(*body)(const struct hlsl_function *function); /* NULL: imported */
    const struct hlsl_annotations *(*function_annotations)(struct hlsl_job *job,
                                                           const struct hlsl_function *function);

    const struct hlsl_value *(*first)(const struct hlsl_region *region);
    const struct hlsl_label *(*entry)(const struct hlsl_region *region);
    bool (*is_default)(const struct hlsl_region *region);
    bool (*case_bits)(const struct hlsl_region *region, uint32_t index, uint64_t *bits);
    const struct hlsl_value *(*first_phi)(const struct hlsl_label *label);

    const struct hlsl_value *(*next)(const struct hlsl_value *value); /* instruction, or phi */
    const char *(*operation)(const struct hlsl_value *value);
    const struct hlsl_type *(*type)(const struct hlsl_value *value); /* or what it points at */
    const char *(*space)(const struct hlsl_value *value);            /* NULL unless an address */
    const struct hlsl_value *(*operand)(const struct hlsl_value *value, uint32_t index);
    uint64_t (*immediate)(const struct hlsl_value *value);         /* or a constant's bits */
    const char *(*immediate_name)(const struct hlsl_value *value); /* such as "max", or NULL */
    bool (*has_flag)(const struct hlsl_value *value, const char *name);
    const struct hlsl_region *(*region)(const struct hlsl_value *construct, uint32_t index);
    /* Where a jump goes, or a construct's exit. */
    const struct hlsl_label *(*label)(const struct hlsl_value *value);
    /* What a phi becomes when control comes from `source`: a jump, or the construct itself. */
    const struct hlsl_value *(*incoming)(const struct hlsl_value *phi,
                                         const struct hlsl_value *source);
    const struct hlsl_function *(*callee)(const struct hlsl_value *call);

    const char *(*global_name)(const struct hlsl_value *global);
    const struct hlsl_value *(*initializer)(const struct hlsl_value *global); /* or NULL */
    bool (*is_used)(const struct hlsl_value *global);
    /* Of an input or an output: its semantic less the index, or NULL. */
    const char *(*semantic)(const struct hlsl_value *global, uint32_t *index);
    const struct hlsl_annotations *(*global_annotations)(const struct hlsl_value *global);

    enum hlsl_kind (*kind)(const struct hlsl_type *type);
    uint32_t (*bits)(const struct hlsl_type *type);   /* of a scalar */
    uint32_t (*length)(const struct hlsl_type *type); /* zero for an unbounded array */
    /* Of a composite, or what a resource holds; NULL if that is raw. */
    const struct hlsl_type *(*part)(const struct hlsl_type *type, uint32_t index);
    /* Of a struct, or the shape of a resource, or such as "f32" and "minf16". */
    const char *(*type_name)(const struct hlsl_type *type);
    bool (*has_resource_flag)(const struct hlsl_type *type, const char *name);
    const char *(*field_name)(const struct hlsl_type *type, uint32_t index);
    const struct hlsl_annotations *(*field_annotations)(const struct hlsl_type *type,
                                                        uint32_t index);

    bool (*has_modifier)(const struct hlsl_annotations *annotations, const char *name);
    struct hlsl_binding (*binding)(const struct hlsl_annotations *annotations);
    bool (*pack_offset)(const struct hlsl_annotations *annotations, uint32_t *bytes);
    bool (*has_attribute)(const struct hlsl_annotations *annotations, const char *name);
    bool (*attribute_number)(const struct hlsl_annotations *annotations, const char *name,
                             uint32_t index, double *number);
    const char *(*attribute_text)(const struct hlsl_annotations *annotations, const char *name,
                                  uint32_t index);
};

struct hlsl_target {
    uint32_t interface_version; /* HLSL_TARGET_INTERFACE */
    const char *extension;      /* of an object file, without the dot; seven letters at most */
    /* Several threads may call it at once, each with a job of its own. */
    void (*emit)(const struct hlsl_ir *ir, struct hlsl_job *job);
};

/* What a plug-in defines. */
#ifdef _WIN32
__declspec(dllexport)
#endif
    extern const struct hlsl_target hlsl_target;

#ifdef __cplusplus
}
#endif

#endif
