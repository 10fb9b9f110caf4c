/* settings.h: the options of hlsl-build. Those of a line of ShaderMake's are spelled alike. */
#ifndef HLSL_DRIVER_BUILD_SETTINGS_H
#define HLSL_DRIVER_BUILD_SETTINGS_H

#include "driver/driver.h"

#define OWN_SETTINGS(X) /* name, letter, word, value, help */                               \
    X(OUT, 'o', "out", "DIR", "write here")                                                 \
    X(DEFINE, 'D', "define", "NAME[=VALUE]", "define a macro for every job")                \
    X(INCLUDE, 'I', "include", "DIR", "search a folder, taken from the build file's")       \
    X(OPTIONS, 'X', "compilerOptions", "TEXT", "more options of hlsl-driver")               \
    X(MULTILIB, 0, "multi-lib-config", "FILE", "read this multilib configuration")          \
    X(SYSROOT, 0, "sysroot", "DIR", "find the libraries, and any multilib.yaml, here")      \
    X(JOBS, 'j', "jobs", "N", "run so many jobs at once; the default is one a processor")   \
    X(KEEP_GOING, 'k', "keep-going", "", "go on after a job fails")                         \
    X(FORCE, 'f', "force", "", "take nothing from the cache")                               \
    X(CACHE, 0, "cache", "DIR", "keep the cache here, not in .cache of the output folder")  \
    X(CACHE_LIMIT, 0, "cache-limit", "MB", "its greatest size; the default is 1024")        \
    X(EXPLAIN, 0, "explain", "", "say why each job runs")                                   \
    X(VERBOSE, 0, "verbose", "", "print the command of each job that runs")                 \
    X(SHARD, 0, "shard", "K/N", "build one share of the jobs, as shard-K-of-N.bin")         \
    X(MERGE, 0, "merge", "", "make the outputs from the shards named after the build file") \
    X(NINJA, 0, "emit-ninja", "", "only write the jobs as build.ninja")

#define SHADERMAKE_SETTINGS(X)                                                              \
    X(CONFIG, 'c', "config", "FILE", "the build file")                                      \
    X(PLATFORM, 'p', "platform", "DXIL|SPIRV", "the target; the default is DXIL")           \
    X(BINARY, 'b', "binary", "", "write a file for each permutation")                       \
    X(HEADER, 'h', "header", "", "write a C header for each permutation")                   \
    X(BINARY_BLOB, 'B', "binaryBlob", "", "write a blob for each shader (the default)")     \
    X(HEADER_BLOB, 'H', "headerBlob", "", "write each blob as a C header")                  \
    X(MODEL, 'm', "shaderModel", "X_Y", "the shader model; the default is 6_5")             \
    X(OPTIMIZE, 'O', "optimization", "0|1|2|3", "the optimization level; the default is 3") \
    X(WARNINGS_FAIL, 0, "WX", "", "-WX")                                                    \
    X(ALL_BOUND, 0, "allResourcesBound", "", "-all_resources_bound")                        \
    X(DEBUG_FILES, 0, "PDB", "", "-Zi -Zsb, and debug files in PDB beside the objects")     \
    X(EMBED_DEBUG, 0, "embedPDB", "", "-Zi -Zsb -Qembed_debug")                             \
    X(STRIP_REFLECTION, 0, "stripReflection", "", "-Qstrip_reflect")                        \
    X(ROW_MAJOR, 0, "matrixRowMajor", "", "-Zpr")                                           \
    X(HLSL_2021, 0, "hlsl2021", "", "-HV 2021")                                             \
    X(SOURCE_DIR, 0, "sourceDir", "DIR", "where the shaders' paths start")                  \
    X(IGNORE_CONFIG_DIR, 0, "ignoreConfigDir", "", "take folders from the current one")     \
    X(EXTENSION, 0, "outputExt", "TEXT", "in place of .dxil or .spirv")                     \
    X(FLATTEN, 0, "flatten", "", "drop the sources' folders from the outputs' names")       \
    X(CONTINUE, 0, "continue", "", "--keep-going")                                          \
    X(SERIAL, 0, "serial", "", "-j 1")                                                      \
    X(VULKAN, 0, "vulkanVersion", "X.Y", "the default is 1.3")                              \
    X(LAYOUT, 0, "vulkanMemoryLayout", "dx|gl|scalar", "the layout of buffers")             \
    X(SPIRV_EXTENSION, 0, "spirvExt", "NAME", "allow a SPIR-V extension")                   \
    X(S_SHIFT, 0, "sRegShift", "N", "the default is 100")                                   \
    X(T_SHIFT, 0, "tRegShift", "N", "the default is 200")                                   \
    X(B_SHIFT, 0, "bRegShift", "N", "the default is 300")                                   \
    X(U_SHIFT, 0, "uRegShift", "N", "the default is 400")                                   \
    X(NO_SHIFTS, 0, "noRegShifts", "", "shift no registers")                                \
    X(COMPILER, 0, "compiler", "FILE", "ignored")                                           \
    X(PROJECT, 0, "project", "NAME", "ignored")                                             \
    X(RELAXED_INCLUDE, 0, "relaxedInclude", "FILE", "ignored")                              \
    X(RETRIES, 0, "retryCount", "N", "ignored")                                             \
    X(USE_API, 0, "useAPI", "", "ignored")                                                  \
    X(COLORIZE, 0, "colorize", "", "ignored")                                               \
    X(COMPACT, 0, "compactProgress", "", "ignored")

#define LINE_SETTINGS(X)                                  \
    X(PROFILE, 'T', "profile", "STAGE", "")               \
    X(ENTRY, 'E', "entryPoint", "NAME", "")               \
    X(FOLDER, 'o', "output", "DIR", "")                   \
    X(SUFFIX, 's', "outputSuffix", "TEXT", "")            \
    X(DXIL_OPTIONS, 0, "compilerOptionsDXIL", "TEXT", "") \
    X(SPIRV_OPTIONS, 0, "compilerOptionsSPIRV", "TEXT", "")

#define AS_SETTING(name, letter, word, value, help) SETTING_##name,
enum setting {
    OWN_SETTINGS(AS_SETTING) SHADERMAKE_SETTINGS(AS_SETTING) LINE_SETTINGS(AS_SETTING) SETTING_COUNT
};
#undef AS_SETTING

struct settings {
    text_list values[SETTING_COUNT]; /* "" for one that takes none */
    text_list operands;

    /* Of a command line, once it is checked. */
    const char *build_file;
    bool is_shadermake;
    uint32_t job_limit; /* or 0 */
    uint32_t cache_megabytes;
    uint32_t shard, shard_count; /* from 1; or zeros */
};

static inline bool setting_given(const struct settings *settings, enum setting id)
{
    return settings->values[id].count > 0;
}

static inline const char *setting_or(const struct settings *settings, enum setting id,
                                     const char *otherwise)
{
    return setting_given(settings, id) ? VEC_LAST(&settings->values[id]) : otherwise;
}

const char *settings_usage(struct arena *arena);
bool settings_read_command(struct driver *driver, const text_list *words,
                           struct settings *settings);
bool settings_read_line(struct driver *driver, const struct place *place, const text_list *words,
                        struct settings *settings);

/* Blanks divide words, but not within double quotes, which are dropped. */
text_list split_options(struct arena *arena, const char *text);

/* Adds the options of hlsl-driver that the settings hold, with -I taken from `folder`. */
void settings_add_options(struct arena *arena, const struct settings *settings, const char *folder,
                          text_list *options);

#endif
