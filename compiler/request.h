/* request.h: one compilation, as the core is asked for it. The caller owns every string. */
#ifndef HLSL_COMPILER_REQUEST_H
#define HLSL_COMPILER_REQUEST_H

#include "compiler/support/files.h"

/* In the order of __SHADER_TARGET_STAGE's values, which DXIL uses too. */
#define STAGES(X) /* name, spelling in triples and in [shader("...")] */ \
    X(PIXEL, "pixel")                                                    \
    X(VERTEX, "vertex")                                                  \
    X(GEOMETRY, "geometry")                                              \
    X(HULL, "hull")                                                      \
    X(DOMAIN, "domain")                                                  \
    X(COMPUTE, "compute")                                                \
    X(LIBRARY, "library")                                                \
    X(RAY_GENERATION, "raygeneration")                                   \
    X(INTERSECTION, "intersection")                                      \
    X(ANY_HIT, "anyhit")                                                 \
    X(CLOSEST_HIT, "closesthit")                                         \
    X(MISS, "miss")                                                      \
    X(CALLABLE, "callable")                                              \
    X(MESH, "mesh")                                                      \
    X(AMPLIFICATION, "amplification")                                    \
    X(NODE, "node")

#define AS_STAGE(name, spelling) STAGE_##name,
enum stage {
    STAGES(AS_STAGE) STAGE_COUNT
};
#undef AS_STAGE

const char *stage_name(enum stage stage);

/* STAGE_COUNT for an unknown spelling. */
enum stage stage_named(const char *spelling);

/* Shader models compare as numbers. */
#define SHADER_MODEL(major, minor) ((major) << 8 | (minor))

enum {
    LANGUAGE_202X = 2029,
    TARGET_OPTION_MAX_VALUES = 4,
};

/* An option that only a back end reads, under DXC's name less its dash and any `=`:
 * {"fvk-b-shift", {"100", "0"}, 2}. */
/* An option that says the profile was `lib_6_x`: the library is only to be linked. */
#define OFFLINE_LIBRARY "offline-library"

struct target_option {
    const char *name;
    const char *values[TARGET_OPTION_MAX_VALUES];
    uint32_t value_count;
};

typedef VEC(struct target_option) target_option_list;

/* What the code is for. It travels with the IR. */
struct target_settings {
    const char *triple; /* dxil-pc-shadermodel6.6-pixel, spirv1.6-unknown-vulkan1.3-pixel */
    enum stage stage;
    uint32_t shader_model;
    uint32_t optimization; /* 0 to 3; -Od is 0 */
    bool native_16bit;
    bool all_precise;           /* -Gis */
    bool debug_info;            /* -Zi, -Zs: see the module's scopes and locals */
    target_option_list options; /* in the order given */
};

/* The last option of that name, or NULL. */
const struct target_option *target_option(const struct target_settings *settings, const char *name);

enum goal {
    GOAL_OBJECT,
    GOAL_PREPROCESSED_TEXT,
    GOAL_HIGH_LEVEL_IR, /* as text, before the passes */
    GOAL_OPTIMIZED_IR,  /* as text, as the back end would get it */
};

/* What can be had beside an object. */
enum side_output {
    SIDE_DISASSEMBLY,     /* -Fc */
    SIDE_REFLECTION,      /* -Fre: in the format's own form, even if the object is stripped of it */
    SIDE_REFLECTION_JSON, /* --reflect= */
    SIDE_ROOT_SIGNATURE,  /* -Frs: an object that holds nothing else */
    SIDE_HASH,            /* -Fsh */
    SIDE_DEBUG_DATA,      /* -Fd */
    SIDE_PRIVATE_DATA,    /* -getprivate */
    SIDE_COUNT
};

enum flow_preference {
    FLOW_DEFAULT,
    FLOW_AVOID,  /* -Gfa */
    FLOW_PREFER, /* -Gfp */
};

struct context;
struct preprocessed;

/* Is shown a unit that was preprocessed without errors. If it says no, the compilation ends there,
 * as a success without outputs. */
struct unit_watcher {
    void *self;
    bool (*goes_on)(void *self, struct context *context, const struct preprocessed *unit);
};

struct compile_request {
    struct arena *lender; /* of memory for the result to start in, or NULL */
    enum goal goal;
    bool wants[SIDE_COUNT]; /* with GOAL_OBJECT */
    const char *path;
    const char *entry_point;
    struct target_settings target;

    text_list defines;          /* NAME or NAME=VALUE */
    text_list include_dirs;     /* in search order */
    uint32_t own_include_count; /* the first so many are the user's, and the rest the layers' */
    text_list layers;           /* folders of library layers, first to last; later ones win */
    text_list warnings;         /* see diag_configure() */

    /* Files that go into the object, or NULL. The last is only checked against it. */
    const char *attached_private_data, *attached_root_signature, *tried_root_signature;

    uint32_t language;                /* -HV: 2016 to 2021, or LANGUAGE_202X */
    const char *root_signature_macro; /* -rootsig-define, or NULL */
    bool root_signature_only;         /* the object holds that macro's signature and no shader */
    enum flow_preference flow;
    bool row_major;
    bool legacy_macro_expansion;
    bool ignore_line_directives;
    bool backward_compatible; /* -Gec */
    bool check_layers;        /* check every definition of the layers, used or not */
    bool verify_ir;           /* run the verifier after every pass */
    bool time_phases;
    struct unit_watcher watcher;     /* or zeros */
    struct token_store *token_store; /* or NULL; see compiler/preprocess/replay.h */
};

/* The target's options, and then those that say how the source is read. Debug information holds
 * them, so that a debugger can compile the shader again. */
target_option_list options_with_source(struct arena *arena, const struct compile_request *request);

#endif
