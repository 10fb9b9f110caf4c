/* shader.h: one shader on its way to a container, and the steps that take it there. Each step
 * reports what the validator would refuse, and runs only if those before it found nothing. */
#ifndef HLSL_DXIL_SHADER_H
#define HLSL_DXIL_SHADER_H

#include "compiler/ir/ir.h"
#include "targets/dxil/layout.h"
#include "targets/dxil/module.h"
#include "targets/dxil/resources.h"
#include "targets/dxil/signature.h"
#include "targets/target.h"

/* The target's options. Versions are the minor numbers: of model 6.x, validator 1.x. */
struct dxil_options {
    uint32_t model, validator, root_signature_version;
    uint32_t automatic_space;
    uint32_t denormals; /* an ll_attribute, or zero */
    bool native_16bit;
    bool all_resources_bound, resources_may_alias;
    bool reserve_unused_registers;
    bool pack_tightly;
    bool strip_root_signature;
};

enum tessellator_domain {
    DOMAIN_ISOLINE = 1,
    DOMAIN_TRIANGLE,
    DOMAIN_QUAD
};

/* What the entry point's attributes say, in DXIL's numbers. */
struct properties {
    uint32_t threads[3];
    uint32_t wave_size[3]; /* least, greatest, preferred; zero where not given */
    uint32_t input_primitive, output_topology, stream_mask, max_vertices, instances;
    uint32_t input_points, output_points, domain, partitioning, output_primitive;
    float max_tess_factor;
    bool early_depth_stencil, waves_include_helpers;
};

/* clang-format off */
#define SHADER_FLAGS(X) /* name, bit in the metadata, bit in SFI0 or -1 */ \
    X(UNOPTIMIZED, 0, -1)           X(DOUBLES, 2, 0)                X(EARLY_DEPTH, 3, -1) \
    X(RAW_BUFFERS, 4, -1)           X(LOW_PRECISION, 5, -1)         X(DOUBLE_EXTENSIONS, 6, 5) \
    X(MASKED_SAD, 7, 6)             X(ALL_RESOURCES_BOUND, 8, -1)   X(EARLY_ARRAY_INDEX, 9, 13) \
    X(INNER_COVERAGE, 10, 10)       X(STENCIL_REF, 11, 9)           X(TILED_RESOURCES, 12, 8) \
    X(TYPED_UAV_LOADS, 13, 11)      X(MANY_UAVS, 15, 3)             X(UAVS_EVERYWHERE, 16, 2) \
    X(ORDERED_VIEWS, 18, 12)        X(WAVES, 19, 14)                X(INT64, 20, 15) \
    X(VIEW_ID, 21, 16)              X(BARYCENTRICS, 22, 17)         X(NATIVE_16BIT, 23, -1) \
    X(SHADING_RATE, 24, 19)         X(TYPED_ATOMIC64, 27, 22)       X(SHARED_ATOMIC64, 28, 23) \
    X(RESOURCE_HEAP, 30, 25)        X(SAMPLER_HEAP, 31, 26)         X(HEAP_ATOMIC64, 32, 28) \
    X(NO_ALIASING, 33, -1)          X(ADVANCED_TEXTURES, 34, 29)    X(WRITABLE_MSAA, 35, 30) \
    X(COMPARE_GRAD_OR_BIAS, 37, 31) X(COMMAND_INFO, 38, 32)
/* clang-format on */

#define AS_FLAG(name, bit, feature) FLAG_##name = bit,
enum shader_flag {
    SHADER_FLAGS(AS_FLAG)
};
#undef AS_FLAG

enum {
    MAX_COMPONENTS = 4 * MAX_ROWS
};

/* Components of a signature, numbered four to a row. */
struct component_mask {
    uint32_t words[MAX_COMPONENTS / 32];
};

/* What one stream's outputs, or the patch constants, depend on. */
struct dependence {
    struct component_mask on_view;
    struct component_mask *on_input, *on_patch_constant; /* for each component of those */
};

struct shader {
    struct ir_module *source;
    struct arena *arena;
    struct diag *diag;
    enum stage stage;
    struct dxil_options options;
    struct properties properties;
    struct layouts layouts;
    resource_list resources[CLASS_COUNT];
    struct signature signatures[SIGNATURE_COUNT];
    /* By the index of a global: those of the used resources, and of all inputs and outputs. */
    struct resource **resource_of;
    struct stage_variable *variable_of;

    struct ll_module module;
    struct ll_function *entry, *patch_function;
    uint64_t flags;
    struct dependence output_dependence[IR_MAX_STREAMS], patch_dependence;
};

static inline bool has_flag(const struct shader *shader, enum shader_flag flag)
{
    return shader->flags >> flag & 1;
}

static inline bool is_tessellation(const struct shader *shader)
{
    return shader->stage == STAGE_HULL || shader->stage == STAGE_DOMAIN;
}

static inline uint32_t stream_count(const struct shader *shader)
{
    return shader->stage == STAGE_GEOMETRY ? IR_MAX_STREAMS : 1;
}

void read_properties(struct shader *shader);
void build_signatures(struct shader *shader);
void bind_resources(struct shader *shader);
void emit_functions(struct shader *shader);
void check_outputs_written(struct shader *shader);
void compute_flags(struct shader *shader);
void compute_dependence(struct shader *shader);
void add_metadata(struct shader *shader);
void write_container(struct shader *shader, struct buffer *object, struct side_outputs *sides);

/* Of a numeric type's components: as they are computed with; in a variable, where a bool is a
 * word; and in a buffer, where minimum precision is one too. */
enum ll_type_kind value_kind(const struct ir_type *type);
enum ll_type_kind memory_kind(const struct ir_type *type);
enum ll_type_kind buffer_kind(const struct ir_type *type);

/* The content of the SFI0 part. */
uint64_t required_features(const struct shader *shader);

/* Append a mask, and a table of one mask for each input, as words. */
void write_mask(struct buffer *out, const struct component_mask *mask, uint32_t outputs);
void write_dependence_table(struct buffer *out, const struct component_mask *table, uint32_t inputs,
                            uint32_t outputs);

void write_pipeline_state(const struct shader *shader, struct buffer *out);

#endif
