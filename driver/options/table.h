/* table.h: every option, with its spelling, its values and who reads it. */
#ifndef HLSL_DRIVER_OPTIONS_TABLE_H
#define HLSL_DRIVER_OPTIONS_TABLE_H

#include "compiler/support/buffer.h"
#include "compiler/support/files.h"

/* `values` has a word for each value; `a|b` lists all that are allowed. The value of an option of
 * one or two letters, or of one that ends in `=`, may be joined to it. */
#define COMPILE_OPTIONS(X) /* name, spelling, values, help */                                      \
    X(PROFILE, "-T", "PROFILE", "the stage and shader model, such as ps_6_6")                      \
    X(SHADER_MODEL, "--shader-model=", "MODEL",                                                    \
      "replace the model of -T, which may be a bare stage")                                        \
    X(TRIPLE, "--target=", "TRIPLE", "choose the target by its triple, or by its back end's name") \
    X(ENTRY, "-E", "NAME", "the entry point; the default is main")                                 \
    X(DEFINE, "-D", "NAME[=VALUE]", "define a macro")                                              \
    X(INCLUDE, "-I", "DIR", "search a folder for includes")                                        \
    X(LANGUAGE, "-HV", "2016|2017|2018|2021|202x", "the language version; the default is 2021")    \
    X(SPIRV, "-spirv", "", "generate SPIR-V")                                                      \
    X(ENVIRONMENT, "-fspv-target-env=", "NAME", "the Vulkan version; the default is vulkan1.0")    \
    X(ENABLE_16BIT, "-enable-16bit-types", "", "give half and int16_t 16 bits")                    \
    X(DISABLE_16BIT, "-disable-16bit-types", "", "give half 32 bits (the default)")                \
    X(COLUMN_MAJOR, "-Zpc", "", "pack matrices by column (the default)")                           \
    X(ROW_MAJOR, "-Zpr", "", "pack matrices by row")                                               \
    X(DX_LAYOUT, "-fvk-use-dx-layout", "", "lay out SPIR-V buffers as Direct3D does")              \
    X(GL_LAYOUT, "-fvk-use-gl-layout", "", "lay them out as std140 and std430")                    \
    X(SCALAR_LAYOUT, "-fvk-use-scalar-layout", "", "align their members as scalars")               \
    X(RELAXED_LAYOUT, "-fvk-use-relaxed-layout", "", "use Vulkan's relaxed layout (the default)")  \
    X(OPTIMIZE, "-O", "d|0|1|2|3|4", "the optimization level; the default is 3")                   \
    X(ALL_PRECISE, "-Gis", "", "treat every value as precise")                                     \
    X(AVOID_FLOW, "-Gfa", "", "avoid branches")                                                    \
    X(PREFER_FLOW, "-Gfp", "", "prefer branches")                                                  \
    X(COMPATIBLE, "-Gec", "", "accept legacy syntax; implies -HV 2016")                            \
    X(LEGACY_MACROS, "-flegacy-macro-expansion", "", "expand the operands of ## as FXC does")      \
    X(IGNORE_LINES, "-ignore-line-directives", "", "ignore #line")                                 \
    X(ROOT_SIGNATURE, "-rootsig-define", "MACRO", "take the root signature from a macro")          \
    X(FULL_DEBUG, "-Zi", "", "write debug information, with the sources")                          \
    X(SOURCE_DEBUG, "-Zs", "", "write only the sources and options, to the file of -Fd")           \
    X(SPIRV_DEBUG, "-fspv-debug=", "KIND", "choose the debug information of SPIR-V; implies -Zi")  \
    X(NO_DEBUG, "-fno-debug", "", "undo those three (the default)")

#define OUTPUT_OPTIONS(X)                                                                    \
    X(OBJECT_FILE, "-Fo", "FILE", "write the object")                                        \
    X(HEADER_FILE, "-Fh", "FILE", "write the object as a C array")                           \
    X(VARIABLE, "-Vn", "NAME", "name that array; the default is g_ and the entry point")     \
    X(PREPROCESS, "-P", "", "only preprocess")                                               \
    X(OLD_PREPROCESS, "-Po", "FILE", "the same as -P -Fi FILE")                              \
    X(TEXT_FILE, "-Fi", "FILE", "write the text of -P here, not beside the source as .i")    \
    X(HIGH_LEVEL, "-fcgl", "", "write the high-level IR as text")                            \
    X(EMIT_IR, "--emit-ir", "", "write the optimized IR as text")                            \
    X(ONLY_DEPENDENCIES, "-M", "", "print a Make rule of the files read")                    \
    X(DEPENDENCIES, "-MD", "", "write that rule as well as the other outputs")               \
    X(DEPENDENCY_FILE, "-MF", "FILE", "write it here, not beside the source as .d")          \
    X(DISASSEMBLY_FILE, "-Fc", "FILE",                                                       \
      "write the disassembly, which is printed if no output is named")                       \
    X(REFLECTION_FILE, "-Fre", "FILE", "write DXIL's reflection as a container of its own")  \
    X(JSON_FILE, "--reflect=", "FILE", "write the reflection as JSON")                       \
    X(SIGNATURE_FILE, "-Frs", "FILE", "write the root signature")                            \
    X(HASH_FILE, "-Fsh", "FILE", "write the shader's hash")                                  \
    X(DEBUG_FILE, "-Fd", "FILE", "write the debug data; a final slash names it by the hash") \
    X(ENCODING, "-encoding", "utf8", "the encoding of text outputs")

#define OBJECT_OPTIONS(X)                                                                       \
    X(INSPECT, "-dumpbin", "", "read an object in place of a source")                           \
    X(SET_SIGNATURE, "-setrootsignature", "FILE", "give the object this file's root signature") \
    X(VERIFY_SIGNATURE, "-verifyrootsignature", "FILE",                                         \
      "check the object against that of this file")                                             \
    X(EXTRACT_SIGNATURE, "-extractrootsignature", "", "write only the root signature to -Fo")   \
    X(SET_PRIVATE, "-setprivate", "FILE", "store this file in the object")                      \
    X(GET_PRIVATE, "-getprivate", "FILE", "write what was so stored")

#define DIAGNOSTIC_OPTIONS(X)                                                                 \
    X(WARNING, "-W", "[no-|error=]NAME", "turn a warning on, off or into an error")           \
    X(WARNINGS_FAIL, "-WX", "", "treat warnings as errors")                                   \
    X(NO_WARNINGS, "-no-warnings", "", "give no warnings")                                    \
    X(ERROR_FILE, "-Fe", "FILE", "write diagnostics to a file")                               \
    X(FORMAT, "-fdiagnostics-format=", "clang|msvc|sarif", "the form of diagnostics")         \
    X(COLOR_WHEN, "-fdiagnostics-color=", "auto|always|never", "when to colour them")         \
    X(COLOR, "-fdiagnostics-color", "", "always colour them")                                 \
    X(SHOW_INCLUDES, "-H", "", "print the files that were included")                          \
    X(TIME_REPORT, "-ftime-report", "", "print the time of each phase")                       \
    X(VERIFY_IR, "--verify-ir", "", "verify the IR after every pass")                         \
    X(CHECK_LAYERS, "--check-layers", "", "check every definition in the selected libraries") \
    X(ALLOW_UNKNOWN, "-Qunused-arguments", "", "ignore unknown options")

#define MULTILIB_OPTIONS(X)                                                                     \
    X(ALL_VARIANTS, "--all-variants", "", "compile every build variant into the folder of -Fo") \
    X(VARIANT, "--variant=", "DIR", "only this variant, or those below it; may be repeated")    \
    X(MANIFEST, "--manifest=", "FILE", "write their manifest here, not as manifest.json")       \
    X(CUSTOM_FLAG, "-fmultilib-flag=", "VALUE", "set a flag that the configuration declares")   \
    X(CONFIG, "--multi-lib-config=", "FILE", "read this configuration")                         \
    X(SYSROOT, "--sysroot=", "DIR", "find the libraries, and any multilib.yaml, here")          \
    X(MULTI_FLAG, "--multi-flag=", "FLAG", "select by these flags alone; may be repeated")      \
    X(JSON, "--json", "", "answer a query in JSON")

#define QUERY_OPTIONS(X)                                                                     \
    X(PRINT_LIBRARIES, "-print-multi-lib", "", "list the build variants with their options") \
    X(PRINT_DIRECTORIES, "-print-multi-directory", "", "list the selected layers")           \
    X(PRINT_FLAGS, "-print-multi-flags", "", "list the flags that select them")              \
    X(PRINT_SEARCH_DIRS, "-print-search-dirs", "", "list the folders that are searched")     \
    X(PRINT_TARGETS, "-print-targets", "", "list the targets, profiles and shader models")   \
    X(EXPLAIN, "--explain-multilib", "", "say why each variant won or lost")                 \
    X(LINT, "--lint-multilib", "", "look for mistakes in the configuration")                 \
    X(VERSION, "--version", "", "print the version")                                         \
    X(HELP, "--help", "", "print this")

#define DRIVER_OPTIONS(X) \
    COMPILE_OPTIONS(X)    \
    OUTPUT_OPTIONS(X) OBJECT_OPTIONS(X) DIAGNOSTIC_OPTIONS(X) MULTILIB_OPTIONS(X) QUERY_OPTIONS(X)

#define AS_OPTION(name, spelling, values, help) OPTION_##name,
enum option_id {
    DRIVER_OPTIONS(AS_OPTION)
    /* The rest are classes of many options. */
    OPTION_FOR_TARGET,
    OPTION_IGNORED,
    OPTION_REFUSED,
};
#undef AS_OPTION

enum {
    FIRST_OUTPUT_OPTION = OPTION_OBJECT_FILE,
    FIRST_QUERY = OPTION_PRINT_LIBRARIES,
    DRIVER_OPTION_COUNT = OPTION_FOR_TARGET,
};

struct option {
    char spelling[37];
    char values[26];
    uint8_t id;
};

/* The option that `argument` starts with, after one or two dashes or a slash; or NULL.
 * `*joined` is the value within the argument, or NULL. */
const struct option *option_find(const char *argument, const char **joined);

const char *option_spelling(enum option_id id);

text_list option_spellings(struct arena *arena);

void options_put_help(struct buffer *out);

#endif
