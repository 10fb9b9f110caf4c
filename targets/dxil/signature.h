/* signature.h: the inputs and outputs of a stage, and their places in its 32 rows of four. */
#ifndef HLSL_DXIL_SIGNATURE_H
#define HLSL_DXIL_SIGNATURE_H

#include "compiler/ir/ir.h"
#include "targets/dxil/operations.h"
#include "targets/dxil/resources.h"

/* Where a variable stands. The order is that of the letters in SEMANTICS. */
enum signature_point {
    POINT_VERTEX_IN,
    POINT_VERTEX_OUT, /* also what hull, domain and geometry shaders pass on for each vertex */
    POINT_HULL_IN,
    POINT_PATCH_IN,
    POINT_PATCH_OUT,
    POINT_DOMAIN_IN,
    POINT_GEOMETRY_IN,
    POINT_GEOMETRY_OUT,
    POINT_PIXEL_IN,
    POINT_PIXEL_OUT,
    POINT_COMPUTE_IN, /* also of amplification shaders and nodes */
    POINT_MESH_IN,
    POINT_MESH_OUT,
    POINT_PRIMITIVE_OUT,
    POINT_COUNT
};

/* What a semantic means at a point. */
enum role {
    ROLE_INVALID = '-',
    ROLE_USER = 'u',
    ROLE_SYSTEM = 's',
    ROLE_GENERATED = 'g',
    ROLE_CLIP = 'c',
    ROLE_FACTOR = 'f',
    ROLE_TARGET = 't',
    ROLE_UNPACKED = 'n',  /* in the signature, but in no row */
    ROLE_SHADOW = 'w',    /* likewise, and read by an operation */
    ROLE_OPERATION = 'o', /* only read by an operation */
};

/* The type that a semantic demands. */
enum semantic_type {
    TAKES_ANY,
    TAKES_UINT,
    TAKES_FLAG,
    TAKES_INDEX,
    TAKES_INDICES,
    TAKES_FLOAT,
    TAKES_FLOATS,
    TAKES_POSITION,
    TAKES_WEIGHTS,
    TAKES_LOCATION,
};

/* In the order of DXIL's numbers for them. */
/* clang-format off */
#define SEMANTICS(X) /* name, spelling, roles, type, model, code in a container, operation */ \
    X(USER, "",                                     "uu--uu-uu---uu", ANY, 0, 0, NONE) \
    X(VERTEX_ID, "SV_VertexID",                     "s-------------", UINT, 0, 6, NONE) \
    X(INSTANCE_ID, "SV_InstanceID",                 "su-----uu-----", UINT, 0, 8, NONE) \
    X(POSITION, "SV_Position",                      "us--uu-ss---s-", POSITION, 0, 1, NONE) \
    X(TARGET_INDEX, "SV_RenderTargetArrayIndex",    "us--uu-ss----s", UINT, 0, 4, NONE) \
    X(VIEWPORT_INDEX, "SV_ViewportArrayIndex",      "us--uu-ss----s", UINT, 0, 5, NONE) \
    X(CLIP_DISTANCE, "SV_ClipDistance",             "uc--uu-cc---c-", FLOATS, 0, 2, NONE) \
    X(CULL_DISTANCE, "SV_CullDistance",             "uc--uu-cc---c-", FLOATS, 0, 3, NONE) \
    X(OUTPUT_POINT_ID, "SV_OutputControlPointID",   "--o-----------", INDEX, 0, 0, \
      OUTPUT_POINT_ID) \
    X(DOMAIN_LOCATION, "SV_DomainLocation",         "-----o--------", LOCATION, 0, 0, \
      DOMAIN_LOCATION) \
    X(PRIMITIVE_ID, "SV_PrimitiveID",               "--oo-owgg----s", UINT, 0, 7, PRIMITIVE_ID) \
    X(GS_INSTANCE_ID, "SV_GSInstanceID",            "------o-------", INDEX, 0, 0, GS_INSTANCE_ID) \
    X(SAMPLE_INDEX, "SV_SampleIndex",               "--------w-----", UINT, 0, 10, SAMPLE_INDEX) \
    X(IS_FRONT_FACE, "SV_IsFrontFace",              "-------gg-----", FLAG, 0, 9, NONE) \
    X(COVERAGE, "SV_Coverage",                      "--------on----", UINT, 0, 66, COVERAGE) \
    X(INNER_COVERAGE, "SV_InnerCoverage",           "--------o-----", INDEX, 0, 70, \
      INNER_COVERAGE) \
    X(TARGET, "SV_Target",                          "---------t----", ANY, 0, 64, NONE) \
    X(DEPTH, "SV_Depth",                            "---------n----", FLOAT, 0, 65, NONE) \
    X(DEPTH_LESS, "SV_DepthLessEqual",              "---------n----", FLOAT, 0, 68, NONE) \
    X(DEPTH_GREATER, "SV_DepthGreaterEqual",        "---------n----", FLOAT, 0, 67, NONE) \
    X(STENCIL_REF, "SV_StencilRef",                 "---------n----", UINT, 0, 69, NONE) \
    X(THREAD_ID, "SV_DispatchThreadID",             "----------oo--", INDICES, 0, 0, THREAD_ID) \
    X(GROUP_ID, "SV_GroupID",                       "----------oo--", INDICES, 0, 0, GROUP_ID) \
    X(GROUP_INDEX, "SV_GroupIndex",                 "----------oo--", INDEX, 0, 0, GROUP_INDEX) \
    X(GROUP_THREAD_ID, "SV_GroupThreadID",          "----------oo--", INDICES, 0, 0, \
      GROUP_THREAD_ID) \
    X(EDGE_FACTOR, "SV_TessFactor",                 "----ff--------", FLOATS, 0, 0, NONE) \
    X(INSIDE_FACTOR, "SV_InsideTessFactor",         "----ff--------", FLOATS, 0, 0, NONE) \
    X(VIEW_ID, "SV_ViewID",                         "o-oo-oo-o--o--", INDEX, 1, 0, VIEW_ID) \
    X(BARYCENTRICS, "SV_Barycentrics",              "--------n-----", WEIGHTS, 1, 23, NONE) \
    X(SHADING_RATE, "SV_ShadingRate",               "-s-----ss----s", UINT, 4, 24, NONE) \
    X(CULL_PRIMITIVE, "SV_CullPrimitive",           "--------o----n", FLAG, 0, 25, NONE) \
    X(START_VERTEX, "SV_StartVertexLocation",       "o-------------", INDEX, 8, 0, START_VERTEX) \
    X(START_INSTANCE, "SV_StartInstanceLocation",   "o-------------", INDEX, 8, 0, START_INSTANCE)

enum interpolation {
    INTERPOLATE_NONE, INTERPOLATE_CONSTANT, INTERPOLATE_LINEAR, INTERPOLATE_CENTROID,
    INTERPOLATE_SCREEN, INTERPOLATE_SCREEN_CENTROID, INTERPOLATE_SAMPLE, INTERPOLATE_SCREEN_SAMPLE,
};
/* clang-format on */

#define AS_SEMANTIC(name, spelling, roles, type, model, code, operation) SV_##name,
enum semantic {
    SEMANTICS(AS_SEMANTIC) SEMANTIC_COUNT
};
#undef AS_SEMANTIC

struct semantic_info {
    char spelling[26], roles[POINT_COUNT + 1];
    uint8_t type, model, code, operation;
};

extern const struct semantic_info semantic_info[SEMANTIC_COUNT];

enum {
    MAX_ROWS = 32,
    NO_ROW = -1
};

struct element {
    const struct ir_global *global; /* what it is made from */
    const char *name;
    enum semantic semantic; /* SV_USER wherever it has no special meaning */
    enum role role;
    enum component_type component;
    enum interpolation interpolation;
    uint32_t id;
    uint32_t index;          /* the semantic's, in the first row; it counts up from there */
    const uint32_t *indices; /* or NULL; else each row's, as of a series or from a file */
    uint32_t rows, columns, stream;
    int32_t row, column; /* where it starts, or NO_ROW for both */
    bool is_16bit;       /* truly, not by minimum precision */
    /* Masks of columns, from the element's first. */
    uint8_t used, indexed;
};

enum signature_kind {
    SIGNATURE_INPUT,
    SIGNATURE_OUTPUT,
    SIGNATURE_PATCH,
    SIGNATURE_COUNT
};

struct signature {
    VEC(struct element *) elements;
};

/* How the code reaches an input or an output. */
struct stage_variable {
    enum semantic semantic;
    enum role role;
    enum signature_kind signature;
    struct element *element; /* NULL if it is in no signature; render targets have one a row */
    uint32_t first_row;      /* within the element, which the variables of a series share */
};

static inline bool needs_row(enum role role)
{
    return role != ROLE_UNPACKED && role != ROLE_SHADOW;
}

static inline uint32_t semantic_index(const struct element *element, uint32_t row)
{
    return element->indices != NULL ? element->indices[row] : element->index + row;
}

/* Ranks never fall from left to right within a row. */
enum rank {
    RANK_FREE,
    RANK_USER,
    RANK_SYSTEM,
    RANK_GENERATED
};

static inline enum rank rank_of(const struct element *element)
{
    if (element->role == ROLE_USER)
        return RANK_USER;
    return element->role == ROLE_GENERATED ? RANK_GENERATED : RANK_SYSTEM;
}

static inline bool shuns_ranges(const struct element *element)
{
    return element->role == ROLE_SYSTEM || element->role == ROLE_GENERATED;
}

static inline bool is_depth(enum semantic semantic)
{
    return semantic >= SV_DEPTH && semantic <= SV_DEPTH_GREATER;
}

static inline bool is_on_screen(enum interpolation interpolation)
{
    return interpolation >= INTERPOLATE_SCREEN && interpolation != INTERPOLATE_SAMPLE;
}

static inline bool is_sampled(enum interpolation interpolation)
{
    return interpolation >= INTERPOLATE_SAMPLE;
}

/* The first element with that meaning, or NULL. */
struct element *find_element(const struct signature *signature, enum semantic semantic);

/* One past the last component that a stream uses, four to a row. */
uint32_t signature_extent(const struct signature *signature, uint32_t stream);

static inline uint32_t signature_rows(const struct signature *signature, uint32_t stream)
{
    return (signature_extent(signature, stream) + 3) / 4;
}

uint32_t signature_scalars(const struct signature *signature);
bool runs_for_each_sample(const struct signature *inputs);

enum stage_axis {
    AXIS_VERTEX,
    AXIS_ROW,
    AXIS_COLUMN
};

/* Which way an `access` within an input or an output moves, and by how much for each unit. */
enum stage_axis stage_step(const struct ir_global *global, const struct ir_inst *access,
                           uint32_t *stride);

/* Gives rows to those of a stream's elements that need them, as far as there is room. Unless
 * `tightly`, an element's place does not depend on those after it. */
void pack_signature(struct arena *arena, struct signature *signature, uint32_t stream,
                    bool tightly);

/* Direct3D's numbers, as in the container's parts. `row` is within the element. */
uint32_t container_component_type(enum component_type type, uint32_t validator);
uint32_t min_precision_code(enum component_type type);
uint32_t system_value_code(enum semantic semantic, uint32_t domain, uint32_t row);

#endif
