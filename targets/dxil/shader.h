/* shader.h: shaders on their way to a container, and the steps that take it there. Each step
 * reports what the validator would refuse, and runs only if those before it found nothing. */
#ifndef HLSL_DXIL_SHADER_H
#define HLSL_DXIL_SHADER_H

#include "compiler/ir/ir.h"
#include "targets/backend.h"
#include "targets/dxil/bounds.h"
#include "targets/dxil/layout.h"
#include "targets/dxil/module.h"
#include "targets/dxil/node.h"
#include "targets/dxil/resources.h"
#include "targets/dxil/root_signature.h"
#include "targets/dxil/signature.h"

/* The target's options. Versions are the minor numbers: of model 6.x, validator 1.x. */
struct dxil_options {
    uint32_t model, validator, root_signature_version;
    uint32_t stated_model; /* the same as `model`, or OFFLINE_MODEL */
    uint32_t automatic_space;
    uint32_t denormals; /* an ll_attribute, or zero */
    bool native_16bit, unoptimized;
    bool binds_automatically; /* a library does not, unless it is given a space */
    bool all_resources_bound, resources_may_alias;
    bool reserve_unused_registers;
    bool pack_tightly;
    bool strip_root_signature, strip_reflection, code_keeps_reflection;
    bool embeds_debug, names_debug_data, hashes_source;
    bool sources_only, sources_in_module, database_is_private; /* these describe the PDB file */
    const char *debug_file;                                    /* or NULL */
};

enum tessellator_domain {
    DOMAIN_ISOLINE = 1,
    DOMAIN_TRIANGLE,
    DOMAIN_QUAD
};

enum output_primitive {
    OUTPUT_POINT = 1,
    OUTPUT_LINE,
    OUTPUT_CLOCKWISE,
    OUTPUT_COUNTERCLOCKWISE
};

enum output_topology {
    OUTPUT_POINT_LIST = 1,
    OUTPUT_LINE_STRIP = 3,
    OUTPUT_TRIANGLE_STRIP = 5
};

/* clang-format off */
enum subobject_code {
    CODE_STATE_CONFIG, CODE_GLOBAL_ROOT, CODE_LOCAL_ROOT, CODE_ASSOCIATION = 8, CODE_SHADER_CONFIG,
    CODE_PIPELINE_CONFIG, CODE_HIT_GROUP, CODE_PIPELINE_CONFIG_1,
};
/* clang-format on */

/* A payload whose fields say who reads and writes them. */
struct qualified_payload {
    const struct ir_type *source;
    struct ll_type *type;
};

/* What the entry point's attributes say, in DXIL's numbers. */
struct properties {
    uint32_t threads[3];
    uint32_t wave_size[3]; /* least, greatest, preferred; zero where not given */
    uint32_t input_primitive, output_topology, stream_mask, max_vertices, instances;
    uint32_t input_points, output_points, domain, partitioning, output_primitive;
    float max_tess_factor;
    uint32_t max_primitives;
    uint32_t payload_size, attributes_size;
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
    X(COMPARE_GRAD_OR_BIAS, 37, 31) X(COMMAND_INFO, 38, 32)         X(RAY_TIER_1_1, 25, 20) \
    X(FEEDBACK, 26, 21)             X(MESH_DERIVATIVES, 29, 24) \
    /* These two are said of a library's functions only. */ \
    X(DERIVATIVES, 39, 40)          X(NEEDS_GROUP, 40, 41)
/* clang-format on */

#define AS_FLAG(name, bit, feature) FLAG_##name = bit,
enum shader_flag {
    SHADER_FLAGS(AS_FLAG)
};
#undef AS_FLAG

enum {
    MAX_COMPONENTS = 4 * MAX_ROWS,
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

/* A function that can be entered from outside: an entry point, or what a library exports. */
struct shader {
    struct program *program;
    struct arena *arena;
    struct diag *diag;
    enum stage stage; /* STAGE_LIBRARY if it is exported */
    struct properties properties;
    struct signature signatures[SIGNATURE_COUNT];
    struct node node;
    struct buffer root_signature; /* serialized; empty if it has none */
    struct ll_function *function, *patch_function;
    struct dependence output_dependence[IR_MAX_STREAMS], patch_dependence;

    /* What it is made from. */
    const struct ir_function *source;
    const struct ir_entry_point *entry;      /* NULL if it is exported */
    VEC(const struct ir_global *) variables; /* its own inputs, outputs and payloads */
};

/* What the runtime is told of one function with a body. */
struct function_facts {
    const struct ll_function *function;
    const struct shader *shader; /* NULL for a patch function */
    uint64_t flags;
    uint32_t least_model, stages;
    uint32_t shared_size;
    VEC(const struct ll_value *) symbols; /* the globals and the imports that it uses */
};

/* A part of a ray tracing pipeline, in DXIL's terms. */
struct program_subobject {
    const char *name;
    enum subobject_code code;
    uint32_t words[2];
    text_list names; /* a hit group's three shaders; what is associated, and then with what */
    struct buffer root_signature;
};

/* All that goes into one container. */
struct program {
    struct arena *arena;
    struct diag *diag;
    enum stage stage;
    struct dxil_options options;
    VEC(struct shader *) shaders; /* one, except in a library; entry points come first */
    resource_list resources[CLASS_COUNT];
    VEC(struct program_subobject) subobjects;
    struct ll_module module;
    struct map resource_of_symbol; /* in a library */

    /* Derived from the module by compute_flags(). */
    uint64_t flags;
    VEC(struct function_facts) facts;

    /* What it is made from. */
    struct ir_module *source;
    struct layouts layouts;
    /* By the index of a global: those of the used resources, and of all inputs and outputs. */
    struct resource **resource_of;
    struct stage_variable *variable_of;
    VEC(struct qualified_payload) payloads;
};

static inline bool has_flag(uint64_t flags, enum shader_flag flag)
{
    return flags >> flag & 1;
}

static inline bool is_library(const struct program *program)
{
    return program->stage == STAGE_LIBRARY;
}

static inline bool is_tessellation(const struct shader *shader)
{
    return stage_is_in(shader->stage, IN_PATCHES);
}

/* As derivatives need: a line of them, or squares. */
static inline bool has_whole_quads(const struct shader *shader)
{
    const uint32_t *threads = shader->properties.threads;
    return threads[1] == 1 && threads[2] == 1 ? threads[0] % 4 == 0
                                              : threads[0] % 2 == 0 && threads[1] % 2 == 0;
}

static inline uint32_t stream_count(const struct shader *shader)
{
    return shader->stage == STAGE_GEOMETRY ? IR_MAX_STREAMS : 1;
}

/* Whether the patch signature is one of outputs: a hull shader's constants, a mesh's primitives. */
static inline bool writes_patch(const struct shader *shader)
{
    return stage_is_in(shader->stage, IN_HULL | IN_MESH);
}

/* A function's name without its mangling. */
static inline const char *plain_name(struct arena *arena, const char *name)
{
    return text_starts_with(name, "\1?") ? arena_text(arena, name + 2, strcspn(name + 2, "@"))
                                         : name;
}

/* As in "ps", or empty for a stage that only libraries have. */
extern const char stage_profiles[STAGE_COUNT][4];

/* The first shader model that has the stage. */
uint32_t first_model(enum stage stage);

struct dxil_options read_dxil_options(struct diag *diag, const struct target_settings *settings);
void read_properties(struct shader *shader);
void read_node(struct shader *shader);
void build_signatures(struct shader *shader);
void bind_resources(struct program *program);
void read_root_signature(struct shader *shader);
void read_subobjects(struct program *program);
void emit_functions(struct program *program);
void check_outputs(struct shader *shader);
void compute_flags(struct program *program);
void compute_dependence(struct shader *shader);
void add_metadata(struct program *program);
void write_container(struct program *program, struct buffer *object, struct side_outputs *sides);

/* Reports each resource of a program, not a library, that the root signature lacks. */
void check_resources_bound(struct context *context, const struct root_signature *signature,
                           const struct program *program);

/* An attribute's integer argument, which is reported unless it is in range. A missing attribute
 * gives `least`. */
uint32_t attribute_integer(struct shader *shader, const struct attribute *attribute, uint32_t index,
                           uint32_t least, uint32_t most);

/* Of a numeric type's components: as they are computed with; in a variable, where a bool is a
 * word; and in a buffer, where minimum precision is one too. */
enum ll_type_kind value_kind(const struct ir_type *type);
enum ll_type_kind memory_kind(const struct ir_type *type);
enum ll_type_kind buffer_kind(const struct ir_type *type);

/* The type of a resource's symbol, or of each element of it. */
struct ll_type *resource_struct(struct program *program, const struct resource *resource);
struct ll_type *resource_symbol_type(struct program *program, const struct resource *resource);

/* As the SFI0 part and a library's functions state them. */
uint64_t required_features(uint64_t flags);

/* Append a mask, and a table of one mask for each input, as words. */
void write_mask(struct buffer *out, const struct component_mask *mask, uint32_t outputs);
void write_dependence_table(struct buffer *out, const struct component_mask *table, uint32_t inputs,
                            uint32_t outputs);

/* Expands to an array and its length. */
#define WORDS(...) (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__}))

static inline void put_words(struct buffer *out, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_put_u32(out, words[i]);
}

/* The contents of parts. These read nothing that a module's metadata does not hold. */
void write_signature(const struct shader *shader, enum signature_kind kind, struct buffer *out);
void write_pipeline_state(const struct shader *shader, struct buffer *out);
void write_runtime_data(const struct program *program, struct buffer *out);

#endif
