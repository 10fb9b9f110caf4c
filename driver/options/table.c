/* table.c: the options that the driver does not read itself, and the look-up of all. */
#include "driver/options/table.h"

#include "driver/text.h"

/* These reach the back end as target options. It checks their values. */
#define TARGET_OPTIONS(X) /* spelling, values, help */                                           \
    X("-validator-version", "VERSION", "write the DXIL container for this validator")            \
    X("-Vd", "", "do not validate")                                                              \
    X("-Qstrip_reflect", "", "leave reflection out of the container")                            \
    X("-Qkeep_reflect_in_dxil", "", "keep names and layouts in the DXIL part too")               \
    X("-Qstrip_debug", "", "leave debug information out of the container")                       \
    X("-Qstrip_priv", "", "leave private data out of the container")                             \
    X("-Qembed_debug", "", "keep debug information in the container, even with -Fd")             \
    X("-Qsource_in_debug_module", "", "keep the sources in the module of the PDB file")          \
    X("-Qpdb_in_private", "", "store the PDB file as the container's private data")              \
    X("-Zss", "", "hash the source as well as the code")                                         \
    X("-Zsb", "", "hash the code alone (the default)")                                           \
    X("-Qstrip_rootsignature", "", "leave the root signature out of the container")              \
    X("-force-rootsig-ver", "rootsig_1_0|rootsig_1_1", "the version of the root signature")      \
    X("-all-resources-bound", "", "promise that every resource is bound")                        \
    X("-res-may-alias", "", "assume that UAVs may alias")                                        \
    X("-pack-prefix-stable", "", "pack signatures in order (the default)")                       \
    X("-pack-optimized", "", "pack signatures tightly")                                          \
    X("-denorm", "any|preserve|ftz", "how 32-bit denormals are treated")                         \
    X("-precise-output", "SEMANTIC", "treat an output as precise")                               \
    X("-auto-binding-space", "SPACE", "the space of resources without a register")               \
    X("-flegacy-resource-reservation", "", "keep the registers of unused resources reserved")    \
    X("-exports", "NAMES", "what a library exports")                                             \
    X("-export-shaders-only", "", "export only shaders from a library")                          \
    X("-default-linkage", "internal|external", "the linkage of a library's functions")           \
    X("-enable-payload-qualifiers", "", "honour payload access qualifiers")                      \
    X("-disable-payload-qualifiers", "", "ignore payload access qualifiers")                     \
    X("-fvk-b-shift", "N SPACE", "add N to the bindings of b registers in a space, or in all")   \
    X("-fvk-t-shift", "N SPACE", "likewise for t registers")                                     \
    X("-fvk-s-shift", "N SPACE", "likewise for s registers")                                     \
    X("-fvk-u-shift", "N SPACE", "likewise for u registers")                                     \
    X("-fvk-auto-shift-bindings", "", "shift resources without a register too")                  \
    X("-fvk-bind-register", "REG SPACE BINDING SET", "bind one register")                        \
    X("-fvk-bind-globals", "BINDING SET", "bind $Globals")                                       \
    X("-fvk-bind-resource-heap", "BINDING SET", "bind ResourceDescriptorHeap")                   \
    X("-fvk-bind-sampler-heap", "BINDING SET", "bind SamplerDescriptorHeap")                     \
    X("-fvk-bind-counter-heap", "BINDING SET", "bind the heap's counters")                       \
    X("-fvk-invert-y", "", "negate SV_Position.y on output")                                     \
    X("-fvk-use-dx-position-w", "", "give pixel shaders Direct3D's SV_Position.w")               \
    X("-fvk-stage-io-order=", "decl|alpha", "the order in which locations are assigned")         \
    X("-fvk-support-nonzero-base-instance", "", "count SV_InstanceID from the base instance")    \
    X("-fvk-support-nonzero-base-vertex", "", "count SV_VertexID from the base vertex")          \
    X("-fspv-extension=", "NAME", "allow only the named extensions; KHR names all of Khronos")   \
    X("-fspv-entrypoint-name=", "NAME", "rename the entry point in the module")                  \
    X("-fspv-max-id", "HEX", "the highest id that a module may use")                             \
    X("-fspv-reflect", "", "decorate with semantics and HLSL types")                             \
    X("-fspv-preserve-bindings", "", "keep unused resources")                                    \
    X("-fspv-preserve-interface", "", "keep unused inputs and outputs")                          \
    X("-fspv-flatten-resource-arrays", "", "give each element of a resource array a binding")    \
    X("-fspv-enable-maximal-reconvergence", "", "ask for maximal reconvergence")                 \
    X("-fspv-use-vulkan-memory-model", "", "use the Vulkan memory model")                        \
    X("-fspv-use-legacy-buffer-matrix-order", "", "read raw buffers' matrices in the old order") \
    X("-fspv-use-unknown-image-format", "", "do not guess the formats of storage images")

/* Hints for DXC's optimizer, and choices of how it logs, prints or stores the same facts. */
#define IGNORED_OPTIONS(X) /* spelling, values */ \
    X("-nologo", "")                              \
    X("-Ges", "")                                 \
    X("-Cc", "")                                  \
    X("-Ni", "")                                  \
    X("-No", "")                                  \
    X("-Lx", "")                                  \
    X("-v", "")                                   \
    X("-verbose", "")                             \
    X("-all-warnings", "")                        \
    X("-Qstrip_reflect_from_dxil", "")            \
    X("-opt-disable", "NAME")                     \
    X("-opt-enable", "NAME")                      \
    X("-opt-select", "NAME VALUE")                \
    X("-Oconfig=", "PASSES")                      \
    X("-memdep-block-scan-limit", "N")            \
    X("-enable-lifetime-markers", "")             \
    X("-disable-lifetime-markers", "")            \
    X("-force-zero-store-lifetimes", "")          \
    X("-fnew-inlining-behavior", "")              \
    X("-fdisable-loc-tracking", "")               \
    X("-disable-exception-handling", "")          \
    X("-preserve-intermediate-values", "")        \
    X("-no-legacy-cbuf-layout", "")               \
    X("-not_use_legacy_cbuf_load", "")            \
    X("-ignore-opt-semdefs", "")                  \
    X("-ignore-semdef", "NAME")                   \
    X("-ffinite-math-only", "")                   \
    X("-fno-finite-math-only", "")                \
    X("-fassociative-math", "")                   \
    X("-funsafe-math-optimizations", "")          \
    X("-fno-honor-nans", "")                      \
    X("-fno-honor-infinities", "")                \
    X("-flimited-precision=", "N")                \
    X("-fconstexpr-depth=", "N")                  \
    X("-fconstexpr-steps=", "N")                  \
    X("-fconstexpr-backtrace-limit=", "N")        \
    X("-ferror-limit=", "N")                      \
    X("-fdiagnostics-show-option", "")            \
    X("-fno-diagnostics-show-option", "")         \
    X("-fdiagnostics-show-category=", "KIND")     \
    X("-fspv-reduce-load-size", "")               \
    X("-fspv-fix-func-call-arguments", "")        \
    X("-fspv-use-emulated-heap", "")

/* Ignoring one of these would lose an output or change what the code does. */
#define REFUSED_OPTIONS(X) /* spelling, values */ \
    X("-link", "")                                \
    X("-recompile", "")                           \
    X("-metal", "")                               \
    X("-Odump", "")                               \
    X("-ast-dump", "")                            \
    X("-ast-dump-implicit", "")                   \
    X("-verify", "")                              \
    X("-verify=", "PREFIX")                       \
    X("-external", "FILE")                        \
    X("-external-fn", "NAME")                     \
    X("-import-binding-table", "FILE")            \
    X("-binding-table-define", "MACRO")           \
    X("-override-semdef", "DEFINE")               \
    X("-skip-serialization", "")                  \
    X("-print-before", "PASS")                    \
    X("-print-after", "PASS")                     \
    X("-print-before-all", "")                    \
    X("-print-after-all", "")                     \
    X("-ftime-trace", "")                         \
    X("-ftime-trace=", "FILE")                    \
    X("-ftime-trace-granularity=", "N")           \
    X("-fno-unsafe-math-optimizations", "")       \
    X("-fno-associative-math", "")                \
    X("-fno-reciprocal-math", "")                 \
    X("-fsigned-zeros", "")                       \
    X("-fhonor-nans", "")                         \
    X("-fhonor-infinities", "")                   \
    X("-fspv-print-all", "")                      \
    X("-fspv-use-descriptor-heap", "")

#define AS_OWN(name, spelling, values, help) {spelling, values, OPTION_##name},
#define AS_TARGET(spelling, values, help) {spelling, values, OPTION_FOR_TARGET},
#define AS_IGNORED(spelling, values) {spelling, values, OPTION_IGNORED},
#define AS_REFUSED(spelling, values) {spelling, values, OPTION_REFUSED},
static const struct option table[] = {DRIVER_OPTIONS(AS_OWN) TARGET_OPTIONS(AS_TARGET)
                                          IGNORED_OPTIONS(AS_IGNORED) REFUSED_OPTIONS(AS_REFUSED)};

static const struct {
    char name[32], meaning[20];
} aliases[] = {
    {"?", "--help"},
    {"help-hidden", "--help"},
    {"o", "-Fo"},
    {"Vi", "-H"},
    {"vkbr", "-fvk-bind-register"},
    {"print-multi-flags-experimental", "-print-multi-flags"},
    {"print-multi-selection-flags", "-print-multi-flags"},
};

static const char *skip_dashes(const char *text)
{
    return text + (text[1] == '-' ? 2 : 1);
}

static bool is_word_break(char letter)
{
    return letter == '-' || letter == '_';
}

/* What follows `name` in `text`, or NULL. DXC spells several options with either kind of break,
 * and the `=` that ends a name may be left for a value that stands apart. */
static const char *after_name(const char *text, const char *name)
{
    for (; *name != '\0' && *name != '='; text++, name++)
        if (*text != *name && !(is_word_break(*text) && is_word_break(*name)))
            return NULL;
    return text;
}

/* Whether the option can be followed by `rest` within one argument. */
static bool takes(const struct option *option, const char *rest, const char **joined)
{
    *joined = NULL;
    if (*rest == '\0')
        return true;
    if (option->values[0] == '\0')
        return false;
    bool is_short = strlen(option->spelling) <= 3;
    if (*rest == ' ')
        *joined = rest + strspn(rest, " ");
    else if (is_short)
        *joined = rest;
    else if (*rest == '=')
        *joined = rest + 1;
    return *joined != NULL;
}

const struct option *option_find(const char *argument, const char **joined)
{
    const char *text = skip_dashes(argument);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (text_equal(aliases[i].name, text))
            text = skip_dashes(aliases[i].meaning);

    const struct option *best = NULL;
    const char *best_rest = text;
    for (const struct option *option = table; option < table + COUNT_OF(table); option++) {
        const char *rest = after_name(text, skip_dashes(option->spelling));
        const char *value;
        if (rest == NULL || rest < best_rest || !takes(option, rest, &value))
            continue;
        /* Of `-name` and `-name=`, a bare name means the first. */
        if (best != NULL && rest == best_rest && option->values[0] != '\0')
            continue;
        best = option;
        best_rest = rest;
        *joined = value;
    }
    return best;
}

const char *option_spelling(enum option_id id)
{
    return table[id].spelling;
}

text_list option_spellings(struct arena *arena)
{
    text_list spellings = {0};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        VEC_PUSH(arena, &spellings, table[i].spelling);
    return spellings;
}

static void put_described(struct buffer *out, const struct option *option, const char *help)
{
    enum {
        WIDTH = 31
    };
    bool apart = option->values[0] != '\0' && !text_ends_with(option->spelling, "=") &&
                 option->id != OPTION_OPTIMIZE && option->id != OPTION_WARNING;
    const char *usage =
        arena_printf(out->arena, "%s%s%s", option->spelling, apart ? " " : "", option->values);
    if (strlen(usage) > WIDTH) {
        buffer_printf(out, "  %s\n", usage);
        usage = "";
    }
    buffer_printf(out, "  %-*s  %s\n", WIDTH, usage, help);
}

static void put_class(struct buffer *out, const char *heading, enum option_id id)
{
    enum {
        WIDTH = 96
    };
    buffer_printf(out, "\n%s:", heading);
    size_t column = WIDTH;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (table[i].id != id)
            continue;
        size_t length = 1 + strlen(table[i].spelling);
        if (column + length > WIDTH) {
            buffer_puts(out, "\n ");
            column = 1;
        }
        buffer_printf(out, " %s", table[i].spelling);
        column += length;
    }
    buffer_puts(out, "\n");
}

/* `help` has a line for each option from `*next` on. */
static void put_section(struct buffer *out, const char *heading, const struct option **next,
                        const char *help)
{
    buffer_printf(out, "\n%s:\n", heading);
    text_list lines = text_split(out->arena, help, "\n");
    VEC_FOR_EACH (line, &lines)
        put_described(out, (*next)++, *line);
}

#define AS_OWN_HELP(name, spelling, values, help) help "\n"
#define AS_TARGET_HELP(spelling, values, help) help "\n"

void options_put_help(struct buffer *out)
{
    buffer_puts(out, "usage: hlsl-driver [OPTION | @FILE]... SOURCE\n"
                     "Compiles HLSL to DXIL or SPIR-V. An option starts with - or /.\n");
    const struct option *next = table;
    put_section(out, "Compiling", &next, COMPILE_OPTIONS(AS_OWN_HELP));
    put_section(out, "Outputs", &next, OUTPUT_OPTIONS(AS_OWN_HELP));
    put_section(out, "Objects", &next, OBJECT_OPTIONS(AS_OWN_HELP));
    put_section(out, "Diagnostics", &next, DIAGNOSTIC_OPTIONS(AS_OWN_HELP));
    put_section(out, "Variants", &next, MULTILIB_OPTIONS(AS_OWN_HELP));
    put_section(out, "Queries", &next, QUERY_OPTIONS(AS_OWN_HELP));
    put_section(out, "For a back end", &next, TARGET_OPTIONS(AS_TARGET_HELP));
    put_class(out, "Accepted for DXC's sake, and ignored", OPTION_IGNORED);
    put_class(out, "Options of DXC that are refused", OPTION_REFUSED);
}
