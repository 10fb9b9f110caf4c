/* annotations.h: what the source says about a declaration beyond its type. The tree and the IR
 * both carry it as written; the target turns it into offsets, bindings and locations. */
#ifndef HLSL_IR_ANNOTATIONS_H
#define HLSL_IR_ANNOTATIONS_H

#include "compiler/support/source.h"
#include "compiler/support/vec.h"

/* Arguments: i integer, f float, s string, n a name, kept as text; a capital marks an optional one.
 */
#define ATTRIBUTES(X) /* name, spelling, arguments, what it may stand before */               \
    X(NUM_THREADS, "numthreads", "iii", ON_FUNCTION)                                          \
    X(ROOT_SIGNATURE, "rootsignature", "s", ON_FUNCTION)                                      \
    X(SHADER, "shader", "s", ON_FUNCTION)                                                     \
    X(EARLY_DEPTH_STENCIL, "earlydepthstencil", "", ON_FUNCTION)                              \
    X(WAVE_SIZE, "wavesize", "iII", ON_FUNCTION)                                              \
    X(WAVE_OPS_INCLUDE_HELPER_LANES, "waveopsincludehelperlanes", "", ON_FUNCTION)            \
    X(MAX_VERTEX_COUNT, "maxvertexcount", "i", ON_FUNCTION)                                   \
    X(INSTANCE, "instance", "i", ON_FUNCTION)                                                 \
    X(DOMAIN, "domain", "s", ON_FUNCTION)                                                     \
    X(PARTITIONING, "partitioning", "s", ON_FUNCTION)                                         \
    X(OUTPUT_TOPOLOGY, "outputtopology", "s", ON_FUNCTION)                                    \
    X(OUTPUT_CONTROL_POINTS, "outputcontrolpoints", "i", ON_FUNCTION)                         \
    X(PATCH_CONSTANT_FUNC, "patchconstantfunc", "s", ON_FUNCTION)                             \
    X(MAX_TESS_FACTOR, "maxtessfactor", "f", ON_FUNCTION)                                     \
    X(CLIP_PLANES, "clipplanes", "", ON_FUNCTION) /* see `expression` */                      \
    X(NO_INLINE, "noinline", "", ON_FUNCTION)                                                 \
    X(NODE_LAUNCH, "nodelaunch", "s", ON_FUNCTION)                                            \
    X(NODE_IS_PROGRAM_ENTRY, "nodeisprogramentry", "", ON_FUNCTION)                           \
    X(NODE_LOCAL_ROOT_INDEX, "nodelocalrootargumentstableindex", "i", ON_FUNCTION)            \
    X(NODE_SHARE_INPUT_OF, "nodeshareinputof", "sI", ON_FUNCTION)                             \
    X(NODE_DISPATCH_GRID, "nodedispatchgrid", "iii", ON_FUNCTION)                             \
    X(NODE_MAX_DISPATCH_GRID, "nodemaxdispatchgrid", "iii", ON_FUNCTION)                      \
    X(NODE_MAX_RECURSION_DEPTH, "nodemaxrecursiondepth", "i", ON_FUNCTION)                    \
    X(NODE_ID, "nodeid", "sI", ON_FUNCTION | ON_VARIABLE)                                     \
    X(MAX_RECORDS, "maxrecords", "i", ON_VARIABLE)                                            \
    X(MAX_RECORDS_SHARED_WITH, "maxrecordssharedwith", "n", ON_VARIABLE)                      \
    X(ALLOW_SPARSE_NODES, "allowsparsenodes", "", ON_VARIABLE)                                \
    X(NODE_ARRAY_SIZE, "nodearraysize", "i", ON_VARIABLE)                                     \
    X(UNBOUNDED_SPARSE_NODES, "unboundedsparsenodes", "", ON_VARIABLE)                        \
    X(NODE_TRACK_SHARING, "nodetrackrwinputsharing", "", ON_STRUCT)                           \
    X(RAY_PAYLOAD, "raypayload", "", ON_STRUCT)                                               \
    X(UNROLL, "unroll", "I", ON_LOOP)                                                         \
    X(LOOP, "loop", "", ON_LOOP)                                                              \
    X(FAST_OPT, "fastopt", "", ON_LOOP)                                                       \
    X(ALLOW_UAV_CONDITION, "allow_uav_condition", "", ON_LOOP)                                \
    X(BRANCH, "branch", "", ON_BRANCH)                                                        \
    X(FLATTEN, "flatten", "", ON_BRANCH)                                                      \
    X(FORCE_CASE, "forcecase", "", ON_BRANCH)                                                 \
    X(CALL, "call", "", ON_BRANCH)                                                            \
    X(VK_BINDING, "vk::binding", "iI", ON_VARIABLE)                                           \
    X(VK_COUNTER_BINDING, "vk::counter_binding", "i", ON_VARIABLE)                            \
    X(VK_PUSH_CONSTANT, "vk::push_constant", "", ON_VARIABLE)                                 \
    X(VK_SHADER_RECORD, "vk::shader_record_ext", "", ON_VARIABLE)                             \
    X(VK_SHADER_RECORD_NV, "vk::shader_record_nv", "", ON_VARIABLE)                           \
    X(VK_CONSTANT_ID, "vk::constant_id", "i", ON_VARIABLE)                                    \
    X(VK_INPUT_ATTACHMENT_INDEX, "vk::input_attachment_index", "i", ON_VARIABLE)              \
    X(VK_IMAGE_FORMAT, "vk::image_format", "s", ON_VARIABLE)                                  \
    X(VK_COMBINED_IMAGE_SAMPLER, "vk::combinedImageSampler", "", ON_VARIABLE)                 \
    X(VK_OFFSET, "vk::offset", "i", ON_VARIABLE)                                              \
    X(VK_LOCATION, "vk::location", "i", ON_VARIABLE | ON_FUNCTION)                            \
    X(VK_INDEX, "vk::index", "i", ON_VARIABLE | ON_FUNCTION)                                  \
    X(VK_BUILTIN, "vk::builtin", "s", ON_VARIABLE | ON_FUNCTION)                              \
    X(VK_EARLY_AND_LATE_TESTS, "vk::early_and_late_tests", "", ON_FUNCTION)                   \
    X(VK_DEPTH_UNCHANGED, "vk::depth_unchanged", "", ON_FUNCTION)                             \
    X(VK_STENCIL_UNCHANGED_FRONT, "vk::stencil_ref_unchanged_front", "", ON_FUNCTION)         \
    X(VK_STENCIL_GREATER_FRONT, "vk::stencil_ref_greater_equal_front", "", ON_FUNCTION)       \
    X(VK_STENCIL_LESS_FRONT, "vk::stencil_ref_less_equal_front", "", ON_FUNCTION)             \
    X(VK_STENCIL_UNCHANGED_BACK, "vk::stencil_ref_unchanged_back", "", ON_FUNCTION)           \
    X(VK_STENCIL_GREATER_BACK, "vk::stencil_ref_greater_equal_back", "", ON_FUNCTION)         \
    X(VK_STENCIL_LESS_BACK, "vk::stencil_ref_less_equal_back", "", ON_FUNCTION)               \
    /* Of vk::BufferPointer: its field, and the method that names what is there. */           \
    X(VK_DEVICE_ADDRESS, "vk::device_address", "", ON_VARIABLE | ON_FUNCTION)                 \
    X(VK_EXT_CAPABILITY, "vk::ext_capability", "i", ON_VARIABLE | ON_FUNCTION | ON_STRUCT)    \
    X(VK_EXT_EXTENSION, "vk::ext_extension", "s", ON_VARIABLE | ON_FUNCTION | ON_STRUCT)      \
    X(VK_EXT_INSTRUCTION, "vk::ext_instruction", "iS", ON_FUNCTION)                           \
    X(VK_EXT_LITERAL, "vk::ext_literal", "I", ON_VARIABLE) /* on an import: which argument */ \
    X(VK_EXT_REFERENCE, "vk::ext_reference", "", ON_VARIABLE)                                 \
    X(VK_EXT_DECORATE, "vk::ext_decorate", "iII", ON_VARIABLE | ON_FUNCTION)                  \
    X(VK_EXT_DECORATE_ID, "vk::ext_decorate_id", "iII", ON_VARIABLE)                          \
    X(VK_EXT_DECORATE_STRING, "vk::ext_decorate_string", "isS", ON_VARIABLE)                  \
    X(VK_EXT_STORAGE_CLASS, "vk::ext_storage_class", "i", ON_VARIABLE)                        \
    X(VK_EXT_BUILTIN_INPUT, "vk::ext_builtin_input", "i", ON_VARIABLE)                        \
    X(VK_EXT_BUILTIN_OUTPUT, "vk::ext_builtin_output", "i", ON_VARIABLE)                      \
    X(VK_EXECUTION_MODE, "vk::spvexecutionmode", "i", ON_FUNCTION)                            \
    X(VK_EXT_TYPE, "foreign_type", "iii", 0) /* these two: see IR_TYPE_FOREIGN */             \
    X(VK_EXT_CONSTANT, "foreign_constant", "i", 0)                                            \
    X(VK_ALIASED_POINTER, "vk::aliased_pointer", "", ON_VARIABLE)                             \
    X(VK_POST_DEPTH_COVERAGE, "vk::post_depth_coverage", "", ON_FUNCTION)

enum attribute_subject {
    ON_FUNCTION = 1 << 0,
    ON_VARIABLE = 1 << 1, /* also a field, a parameter or a cbuffer */
    ON_LOOP = 1 << 2,
    ON_BRANCH = 1 << 3,
    ON_STRUCT = 1 << 4,
};

#define AS_ATTRIBUTE(name, spelling, arguments, subjects) ATTRIBUTE_##name,
enum attribute_kind {
    ATTRIBUTES(AS_ATTRIBUTE) ATTRIBUTE_COUNT
};
#undef AS_ATTRIBUTE

struct attribute_info {
    char spelling[56];
    char arguments[6];
    uint8_t subjects;
};

extern const struct attribute_info attribute_info[ATTRIBUTE_COUNT];

static inline bool argument_is_text(char letter)
{
    return ascii_lower(letter) == 's' || ascii_lower(letter) == 'n';
}

struct attribute {
    struct attribute *next;
    enum attribute_kind kind;
    source_loc loc;
    uint32_t count;
    union {
        int64_t integer;
        double real;
        const char *text;
        const struct expr *expression; /* of [clipplanes], until lowering: one operand a plane */
    } arguments[3];
};

/* The first of that kind, or NULL. */
const struct attribute *attribute_find(const struct attribute *list, enum attribute_kind kind);

#define MODIFIERS(X) /* name, spelling */    \
    X(ROW_MAJOR, "row_major")                \
    X(COLUMN_MAJOR, "column_major")          \
    X(UNORM, "unorm")                        \
    X(SNORM, "snorm")                        \
    X(GLOBALLY_COHERENT, "globallycoherent") \
    X(PRECISE, "precise")                    \
    X(LINEAR, "linear")                      \
    X(CENTROID, "centroid")                  \
    X(NO_INTERPOLATION, "nointerpolation")   \
    X(NO_PERSPECTIVE, "noperspective")       \
    X(SAMPLE, "sample")                      \
    X(POINT, "point")                        \
    X(LINE, "line")                          \
    X(TRIANGLE, "triangle")                  \
    X(LINE_ADJACENT, "lineadj")              \
    X(TRIANGLE_ADJACENT, "triangleadj")      \
    X(VERTICES, "vertices")                  \
    X(INDICES, "indices")                    \
    X(PRIMITIVES, "primitives")              \
    X(PAYLOAD, "payload")                    \
    X(CONST, "const")                        \
    X(STATIC, "static")                      \
    X(UNIFORM, "uniform")                    \
    X(EXTERN, "extern")                      \
    X(EXPORT, "export")                      \
    X(GROUPSHARED, "groupshared")            \
    X(IN, "in")                              \
    X(OUT, "out")

#define AS_MODIFIER_INDEX(name, spelling) MODIFIER_INDEX_##name,
#define AS_MODIFIER(name, spelling) MODIFIER_##name = 1 << MODIFIER_INDEX_##name,
enum {
    MODIFIERS(AS_MODIFIER_INDEX) MODIFIER_COUNT
};
enum modifier {
    MODIFIERS(AS_MODIFIER)
};
#undef AS_MODIFIER_INDEX
#undef AS_MODIFIER

/* `register(t3, space1)`. The letter is lower case, and zero when only a space is given. */
struct register_binding {
    char letter;
    bool has_space;
    uint32_t number, space;
    source_loc loc; /* NO_LOC when there is no `register` */
    /* A struct may have one for each letter. Lowering gives each of its resources their own. */
    const struct register_binding *other;
};

enum payload_stage {
    PAYLOAD_CALLER,
    PAYLOAD_CLOSEST_HIT,
    PAYLOAD_MISS,
    PAYLOAD_ANY_HIT,
};

#define PAYLOAD_READ(stage) (1U << 2 * (stage))
#define PAYLOAD_WRITE(stage) (2U << 2 * (stage))

struct annotations {
    /* Once checked, whatever is a matrix or an array of them has exactly one orientation. */
    uint32_t modifiers;
    bool has_pack_offset;
    uint8_t payload_access; /* a field's PAYLOAD_READ and PAYLOAD_WRITE bits */
    uint32_t pack_offset;   /* in bytes; `register(cN)` on a plain global stays in `binding` */
    struct register_binding binding;
    const char *semantic; /* as written, with any index; or NULL */
    struct attribute *attributes;
};

/* Parts of a ray tracing pipeline that a library declares. Fields: i integer, s string. */
#define SUBOBJECTS(X) /* name, the type's name, its fields */ \
    X(STATE_OBJECT_CONFIG, "StateObjectConfig", "i")          \
    X(GLOBAL_ROOT_SIGNATURE, "GlobalRootSignature", "s")      \
    X(LOCAL_ROOT_SIGNATURE, "LocalRootSignature", "s")        \
    X(ASSOCIATION, "SubobjectToExportsAssociation", "ss")     \
    X(SHADER_CONFIG, "RaytracingShaderConfig", "ii")          \
    X(PIPELINE_CONFIG, "RaytracingPipelineConfig", "i")       \
    X(PIPELINE_CONFIG_1, "RaytracingPipelineConfig1", "ii")   \
    X(TRIANGLE_HIT_GROUP, "TriangleHitGroup", "ss")           \
    X(PROCEDURAL_HIT_GROUP, "ProceduralPrimitiveHitGroup", "sss")

#define AS_SUBOBJECT(name, spelling, fields) SUBOBJECT_##name,
enum subobject_kind {
    SUBOBJECTS(AS_SUBOBJECT) SUBOBJECT_COUNT
};
#undef AS_SUBOBJECT

struct subobject_info {
    char spelling[32];
    char fields[4];
};

extern const struct subobject_info subobject_info[SUBOBJECT_COUNT];

struct subobject {
    enum subobject_kind kind;
    const char *name;
    source_loc loc;
    union {
        uint32_t integer;
        const char *text;
    } fields[3];
};

typedef VEC(struct subobject) subobject_list;

#endif
