/* reflected.h: the objects behind the reflection interfaces, and the steps that make them.
 *
 * Where a caller asks for an object that is not there, it mostly gets one whose `describe` fails,
 * so that calls can be chained. Which methods give NULL instead is DXC's choice. */
#ifndef HLSL_DRIVER_DXCOMPILER_REFLECTED_H
#define HLSL_DRIVER_DXCOMPILER_REFLECTED_H

#include "driver/dxcompiler/reflection.h"
#include "targets/dxil/read/description.h"

enum {
    VARIABLE_USED = 2,
    FEATURE_EARLY_DEPTH = 2,
};

struct reflected_type {
    const struct type_methods *methods;
    struct type_desc desc;
    const char *member_name; /* within the type that holds it */
    uint32_t size;           /* in a constant buffer */
    struct reflected_type *members;
};

struct reflected_variable {
    const struct variable_methods *methods;
    struct variable_desc desc;
    struct reflected_type type;
    const struct reflected_buffer *buffer;
};

struct reflected_buffer {
    const struct buffer_methods *methods;
    struct buffer_desc desc;
    struct reflected_variable *variables;
};

struct reflected_binding {
    struct binding_desc desc;
    const struct reflected_buffer *buffer; /* that a function lists with it, or NULL */
};

struct reflected_signature {
    struct parameter_desc *rows;
    uint32_t count;
};

/* A shader or a library. */
struct reflection {
    struct com_object object;
    struct arena arena;
    struct reflected_buffer *buffers; /* constant buffers come first, by their ids */
    struct reflected_binding *bindings;
    uint32_t buffer_count, binding_count;
    size_t binding_size, parameter_size; /* of the caller's descriptions */

    /* Of a shader. */
    struct shader_desc desc;
    struct reflected_signature signatures[SIGNATURE_COUNT];
    uint32_t threads[3];
    uint64_t features;

    /* Of a library. */
    struct reflected_function *functions;
    uint32_t function_count;
};

/* Makes a reflection from a module, which it outlives. */
struct reflector {
    struct reflection *made;
    struct arena *scratch;
    const struct ll_module *module;
    struct description description;
    struct map annotations;
    uint64_t budget; /* a few bytes can describe a vast tree of types, or name one text often */
    jmp_buf on_failure;
};

/* These unwind to `on_failure` if the budget or the memory runs out. */
void spend(struct reflector *r, uint64_t steps);
void *keep_zeros(struct reflector *r, uint64_t size);
char *keep_text(struct reflector *r, const char *text);
#define KEEP_ARRAY(r, type, count) ((type *)keep_zeros(r, (uint64_t)sizeof(type) * (count)))

/* Before validator 1.5, only the code says what is used. */
bool usage_is_in_metadata(const struct reflector *r);
void find_usage_in_code(struct reflector *r);

/* Of a field with these annotations. `offset` is within its struct. */
void reflect_type(struct reflector *r, struct reflected_type *made, const struct ll_type *type,
                  const struct ll_metadata *tags, uint32_t offset, bool is_packed);
void reflect_empty_type(struct reflected_type *made);
const char *field_name(struct reflector *r, const struct ll_metadata *tags);

void reflect_resources(struct reflector *r);
void reflect_shader(struct reflector *r);
bool reflect_library(struct reflector *r, const struct buffer *runtime_data);

/* As in a program's header. */
static inline uint32_t program_version(const struct reflector *r, uint32_t stage)
{
    return stage << 16 | r->description.model_major << 4 | r->description.program.options.model;
}

extern const struct reflected_type missing_type;
extern const struct reflected_buffer missing_buffer;

/* Copies a description to the caller, unless its object is a missing one. */
hresult give_description(void *to, const void *from, size_t size, bool is_missing);

/* Methods of a shader, on which a function's rest. `self` is a reflection. */
void *COM_CALL reflection_buffer_named(void *self, const char *name);
void *COM_CALL reflection_variable_named(void *self, const char *name);
hresult COM_CALL reflection_binding_at(void *self, uint32_t index, struct binding_desc *desc);
hresult COM_CALL reflection_binding_named(void *self, const char *name, struct binding_desc *desc);

#endif
