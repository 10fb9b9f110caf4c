/* reflection.h: Direct3D's reflection interfaces, as their callers see them.
 *
 * Only a shader's and a library's count references. The rest live as long as the one that gave
 * them, as do all names. Nothing changes once it is made, so any thread may call. */
#ifndef HLSL_DRIVER_DXCOMPILER_REFLECTION_H
#define HLSL_DRIVER_DXCOMPILER_REFLECTION_H

#include "driver/dxcompiler/com.h"

/* From a container, what -Fre writes, or the content of one part that holds a program. It keeps
 * nothing of `bytes`. */
hresult reflection_create(const void *bytes, size_t size, const struct guid *iid, void **result);

/* D3D12_SHADER_TYPE_DESC */
struct type_desc {
    uint32_t class, component, rows, columns, elements, members, offset;
    const char *name;
};

/* D3D12_SHADER_VARIABLE_DESC */
struct variable_desc {
    const char *name;
    uint32_t offset, size, flags;
    void *default_value;
    uint32_t first_texture, textures, first_sampler, samplers;
};

/* D3D12_SHADER_BUFFER_DESC */
struct buffer_desc {
    const char *name;
    uint32_t kind, variables, size, flags;
};

/* D3D12_SHADER_INPUT_BIND_DESC */
struct binding_desc {
    const char *name;
    uint32_t kind, first, count, flags, component, dimension, samples;
    uint32_t space, id; /* Direct3D 11 lacks these */
};

/* D3D12_SIGNATURE_PARAMETER_DESC */
struct parameter_desc {
    const char *semantic;
    uint32_t index, row, system_value, component;
    uint8_t mask,
        usage; /* the columns of an input that are read, or of an output that are not written */
    uint32_t stream;
    uint32_t min_precision; /* the first Direct3D 11 lacks this */
};

/* What the descriptions of shaders and of functions have in common. */
struct code_counts {
    uint32_t instructions, registers, array_bytes, definitions, declarations;
    uint32_t samples, loads, comparing_samples, biased_samples, gradient_samples;
    uint32_t floats, ints, uints, static_branches, branches, macros, array_accesses;
};

/* D3D12_SHADER_DESC */
struct shader_desc {
    uint32_t version;
    const char *creator;
    uint32_t flags, buffers, bindings, inputs, outputs;
    struct code_counts counts;
    uint32_t cuts, emits, output_topology, max_vertices, input_primitive, patch_constants;
    uint32_t instances, control_points, output_primitive, partitioning, domain;
    uint32_t barriers, atomics, stores;
};

/* D3D12_LIBRARY_DESC */
struct library_desc {
    const char *creator;
    uint32_t flags, functions;
};

/* D3D12_FUNCTION_DESC */
struct function_desc {
    uint32_t version;
    const char *creator;
    uint32_t flags, buffers, bindings;
    struct code_counts counts;
    uint32_t moves, selects, conversions, bitwise, feature_level;
    _Alignas(8) uint64_t features;
    const char *name;
    int32_t parameters;
    com_bool has_result, has_level9_vertex_shader, has_level9_pixel_shader;
};

/* ID3D12ShaderReflectionType */
struct type_methods {
    hresult(COM_CALL *describe)(void *self, struct type_desc *desc);
    void *(COM_CALL *member_at)(void *self, uint32_t index);
    void *(COM_CALL *member_named)(void *self, const char *name);
    const char *(COM_CALL *member_name)(void *self, uint32_t index);
    hresult(COM_CALL *equals)(void *self, void *other);
    void *(COM_CALL *subtype)(void *self);
    void *(COM_CALL *base)(void *self);
    uint32_t(COM_CALL *interface_count)(void *self);
    void *(COM_CALL *interface_at)(void *self, uint32_t index);
    hresult(COM_CALL *is_of_type)(void *self, void *other);
    hresult(COM_CALL *implements)(void *self, void *other);
};

/* ID3D12ShaderReflectionVariable */
struct variable_methods {
    hresult(COM_CALL *describe)(void *self, struct variable_desc *desc);
    void *(COM_CALL *type)(void *self);
    void *(COM_CALL *buffer)(void *self);
    uint32_t(COM_CALL *interface_slot)(void *self, uint32_t index);
};

/* ID3D12ShaderReflectionConstantBuffer */
struct buffer_methods {
    hresult(COM_CALL *describe)(void *self, struct buffer_desc *desc);
    void *(COM_CALL *variable_at)(void *self, uint32_t index);
    void *(COM_CALL *variable_named)(void *self, const char *name);
};

/* ID3D12ShaderReflection and ID3D11ShaderReflection */
struct shader_methods {
    struct unknown_methods unknown;
    hresult(COM_CALL *describe)(void *self, struct shader_desc *desc);
    void *(COM_CALL *buffer_at)(void *self, uint32_t index);
    void *(COM_CALL *buffer_named)(void *self, const char *name);
    hresult(COM_CALL *binding_at)(void *self, uint32_t index, struct binding_desc *desc);
    /* Of the inputs, the outputs and the patch constants. */
    hresult(COM_CALL *parameter_at[3])(void *self, uint32_t index, struct parameter_desc *desc);
    void *(COM_CALL *variable_named)(void *self, const char *name);
    hresult(COM_CALL *binding_named)(void *self, const char *name, struct binding_desc *desc);
    uint32_t(COM_CALL *move_count)(void *self);
    uint32_t(COM_CALL *select_count)(void *self);
    uint32_t(COM_CALL *conversion_count)(void *self);
    uint32_t(COM_CALL *bitwise_count)(void *self);
    uint32_t(COM_CALL *geometry_primitive)(void *self);
    com_bool(COM_CALL *runs_for_each_sample)(void *self);
    uint32_t(COM_CALL *interface_slot_count)(void *self);
    hresult(COM_CALL *feature_level)(void *self, uint32_t *level);
    uint32_t(COM_CALL *threads)(void *self, uint32_t *x, uint32_t *y, uint32_t *z);
    uint64_t(COM_CALL *features)(void *self);
};

/* ID3D12LibraryReflection */
struct library_reflection_methods {
    struct unknown_methods unknown;
    hresult(COM_CALL *describe)(void *self, struct library_desc *desc);
    void *(COM_CALL *function_at)(void *self, int32_t index);
};

/* ID3D12FunctionReflection */
struct function_methods {
    hresult(COM_CALL *describe)(void *self, struct function_desc *desc);
    void *(COM_CALL *buffer_at)(void *self, uint32_t index);
    void *(COM_CALL *buffer_named)(void *self, const char *name);
    hresult(COM_CALL *binding_at)(void *self, uint32_t index, struct binding_desc *desc);
    void *(COM_CALL *variable_named)(void *self, const char *name);
    hresult(COM_CALL *binding_named)(void *self, const char *name, struct binding_desc *desc);
    void *(COM_CALL *parameter_at)(void *self, int32_t index);
};

/* ID3D12FunctionParameterReflection */
struct function_parameter_methods {
    hresult(COM_CALL *describe)(void *self, void *desc);
};

#endif
