/* options.h: the triple and the -fvk and -fspv options, checked and decoded. */
#ifndef HLSL_SPIRV_OPTIONS_H
#define HLSL_SPIRV_OPTIONS_H

#include "compiler/request.h"
#include "compiler/support/context.h"
#include "targets/spirv/layout.h"

/* All that -fspv-extension may name, though some are never needed here. */
#define SPIRV_EXTENSIONS(X) /* name, the minor version that took it in, is allowed by default */ \
    X(AMD_shader_early_and_late_fragment_tests, 0, true)                                         \
    X(AMDX_shader_enqueue, 0, true)                                                              \
    X(EXT_demote_to_helper_invocation, 6, false)                                                 \
    X(EXT_descriptor_heap, 0, true)                                                              \
    X(EXT_descriptor_indexing, 5, true)                                                          \
    X(EXT_fragment_fully_covered, 0, true)                                                       \
    X(EXT_fragment_invocation_density, 0, true)                                                  \
    X(EXT_fragment_shader_interlock, 0, true)                                                    \
    X(EXT_mesh_shader, 0, true)                                                                  \
    X(EXT_opacity_micromap, 0, true)                                                             \
    X(EXT_shader_image_int64, 0, true)                                                           \
    X(EXT_shader_stencil_export, 0, true)                                                        \
    X(EXT_shader_viewport_index_layer, 0, true)                                                  \
    X(GOOGLE_hlsl_functionality1, 0, true)                                                       \
    X(GOOGLE_user_type, 0, true)                                                                 \
    X(KHR_16bit_storage, 3, true)                                                                \
    X(KHR_compute_shader_derivatives, 0, true)                                                   \
    X(KHR_device_group, 3, true)                                                                 \
    X(KHR_float_controls, 4, true)                                                               \
    X(KHR_fragment_shader_barycentric, 0, true)                                                  \
    X(KHR_fragment_shading_rate, 0, true)                                                        \
    X(KHR_maximal_reconvergence, 0, true)                                                        \
    X(KHR_multiview, 3, true)                                                                    \
    X(KHR_non_semantic_info, 6, true)                                                            \
    X(KHR_physical_storage_buffer, 5, true)                                                      \
    X(KHR_post_depth_coverage, 0, true)                                                          \
    X(KHR_quad_control, 0, true)                                                                 \
    X(KHR_ray_query, 0, true)                                                                    \
    X(KHR_ray_tracing, 0, true)                                                                  \
    X(KHR_shader_clock, 0, true)                                                                 \
    X(KHR_shader_draw_parameters, 3, true)                                                       \
    X(KHR_untyped_pointers, 0, true)                                                             \
    X(KHR_vulkan_memory_model, 5, true)                                                          \
    X(NV_compute_shader_derivatives, 0, false)                                                   \
    X(NV_mesh_shader, 0, true)                                                                   \
    X(NV_ray_tracing, 0, false)                                                                  \
    X(NV_shader_subgroup_partitioned, 0, true)

#define AS_EXTENSION(name, core_minor, by_default) EXTENSION_##name,
enum spirv_extension {
    EXTENSION_NONE,
    SPIRV_EXTENSIONS(AS_EXTENSION) EXTENSION_COUNT
};
#undef AS_EXTENSION

struct spirv_extension_info {
    char name[46];
    uint8_t core_minor;
    bool by_default;
};

extern const struct spirv_extension_info spirv_extension_info[EXTENSION_COUNT];

enum {
    EVERY_SPACE = -1
};

/* -fvk-b-shift and its like. */
struct binding_shift {
    char letter;
    int64_t space;
    uint32_t amount;
};

struct descriptor_slot {
    bool is_set;
    uint32_t set, binding;
};

/* -fvk-bind-register. */
struct bound_register {
    char letter;
    uint32_t number, space;
    struct descriptor_slot slot;
};

enum heap_kind {
    HEAP_RESOURCES,
    HEAP_SAMPLERS,
    HEAP_COUNTERS,
    HEAP_KIND_COUNT
};

extern const char spirv_heap_options[HEAP_KIND_COUNT][24];

enum debug_content {
    DEBUG_FILE = 1 << 0,
    DEBUG_SOURCE = 1 << 1,
    DEBUG_LINES = 1 << 2,
    DEBUG_SCOPES = 1 << 3, /* and variables */
};

#define SPIRV_SWITCHES(X) /* field, option */                      \
    X(auto_shift, "fvk-auto-shift-bindings")                       \
    X(invert_y, "fvk-invert-y")                                    \
    X(invert_w, "fvk-use-dx-position-w")                           \
    X(subtract_base_instance, "fvk-support-nonzero-base-instance") \
    X(subtract_base_vertex, "fvk-support-nonzero-base-vertex")     \
    X(dx_layout, "fvk-use-dx-layout")                              \
    X(gl_layout, "fvk-use-gl-layout")                              \
    X(scalar_layout, "fvk-use-scalar-layout")                      \
    X(raw_matrices_by_row, "fspv-use-legacy-buffer-matrix-order")  \
    X(unknown_image_format, "fspv-use-unknown-image-format")       \
    X(maximal_reconvergence, "fspv-enable-maximal-reconvergence")  \
    X(vulkan_memory_model, "fspv-use-vulkan-memory-model")         \
    X(flatten_arrays, "fspv-flatten-resource-arrays")              \
    X(pack_locations, "pack-optimized")                            \
    X(preserve_bindings, "fspv-preserve-bindings")                 \
    X(preserve_interface, "fspv-preserve-interface")               \
    X(reflect, "fspv-reflect")

#define AS_FIELD(field, option) bool field;
struct spirv_options {
    uint32_t version;
    uint32_t id_limit;
    uint32_t debug;    /* DEBUG_ bits */
    bool is_universal; /* not for Vulkan, so functions can be exported */
    bool allows[EXTENSION_COUNT];
    enum layout_rule constant_rule, texture_buffer_rule, storage_rule;
    const char *entry_name; /* or NULL */
    bool alphabetical_locations;
    uint32_t default_set;
    VEC(struct binding_shift) shifts;
    VEC(struct bound_register) registers;
    struct descriptor_slot globals, heaps[HEAP_KIND_COUNT];
    SPIRV_SWITCHES(AS_FIELD)
};
#undef AS_FIELD

/* Reports what is wrong through the context. */
void spirv_read_options(struct context *context, const struct target_settings *settings,
                        struct spirv_options *options);

#endif
