/* spirv_tools.c: spirv-val, in this process. It is loaded by name so that any release will do. */
#include "compiler/support/os.h"
#include "driver/text.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

struct objection {
    size_t position[3];
    const char *text;
};

#define TOOL_FUNCTIONS(X) /* result, name, parameters */                                \
    X(bool, spvParseTargetEnv, (const char *, int *))                                   \
    X(void *, spvContextCreate, (int))                                                  \
    X(void, spvContextDestroy, (void *))                                                \
    X(void *, spvValidatorOptionsCreate, (void))                                        \
    X(void, spvValidatorOptionsDestroy, (void *))                                       \
    X(void, spvValidatorOptionsSetRelaxBlockLayout, (void *, bool))                     \
    X(void, spvValidatorOptionsSetScalarBlockLayout, (void *, bool))                    \
    X(void, spvValidatorOptionsSetFriendlyNames, (void *, bool))                        \
    X(int, spvValidateWithOptions, (void *, void *, const void *, struct objection **)) \
    X(void, spvDiagnosticDestroy, (struct objection *))

#define AS_POINTER(result, name, parameters) static result(*name) parameters;
TOOL_FUNCTIONS(AS_POINTER)

static void load(struct arena *arena, const char *library, const char *name, void *pointer)
{
    const void *symbol;
    const char *problem = os_load_symbol(arena, library, name, &symbol);
    if (problem != NULL)
        finding("cannot load SPIRV-Tools: %s", problem);
    memcpy(pointer, &symbol, sizeof symbol);
}

const char *spirv_objection(struct arena *arena, const struct buffer *module,
                            const struct options *options)
{
    const char *library = getenv("SPIRV_TOOLS");
    if (library == NULL)
        return NULL;
    if (spvParseTargetEnv == NULL) {
#define LOAD(result, name, parameters) load(arena, library, #name, (void *)&name);
        TOOL_FUNCTIONS(LOAD)
    }
    const char *name = option_or(options, OPTION_ENVIRONMENT, "vulkan1.0");
    name = text_replace(arena, text_replace(arena, name, "spirv", "spv"), "universal", "spv");
    int environment;
    if (!spvParseTargetEnv(name, &environment))
        return NULL;
    void *context = spvContextCreate(environment), *rules = spvValidatorOptionsCreate();
    spvValidatorOptionsSetFriendlyNames(rules, false);
    spvValidatorOptionsSetRelaxBlockLayout(rules, true);
    spvValidatorOptionsSetScalarBlockLayout(rules, option_given(options, OPTION_DX_LAYOUT) ||
                                                       option_given(options, OPTION_SCALAR_LAYOUT));
    struct {
        const uint8_t *words;
        size_t count;
    } binary = {module->bytes, module->size / sizeof(uint32_t)};
    struct objection *objection = NULL;
    const char *text = NULL;
    if (spvValidateWithOptions(context, rules, &binary, &objection) != 0)
        text = text_copy(arena, objection != NULL ? objection->text : "no reason is given");
    spvDiagnosticDestroy(objection);
    spvValidatorOptionsDestroy(rules);
    spvContextDestroy(context);
    return text;
}
