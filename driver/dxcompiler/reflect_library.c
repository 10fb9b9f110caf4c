/* reflect_library.c: ID3D12LibraryReflection and its functions, which the RDAT part lists. */
#include "driver/dxcompiler/reflected.h"
#include "targets/dxil/read/parts.h"

#include <stdlib.h>

struct reflected_function {
    const struct function_methods *methods;
    struct function_desc desc;
    struct reflection *library;
    uint32_t *bindings; /* the library's numbers for them */
    const struct reflected_buffer **buffers;
};

static const struct reflected_function missing_function;

static hresult COM_CALL describe_function(void *self, struct function_desc *desc)
{
    const struct reflected_function *function = self;
    return give_description(desc, &function->desc, sizeof *desc, function == &missing_function);
}

static void *COM_CALL buffer_at(void *self, uint32_t index)
{
    const struct reflected_function *function = self;
    return (void *)(index < function->desc.buffers ? function->buffers[index] : &missing_buffer);
}

static hresult COM_CALL binding_at(void *self, uint32_t index, struct binding_desc *desc)
{
    const struct reflected_function *function = self;
    if (index >= function->desc.bindings)
        return function == &missing_function ? COM_FAIL : COM_INVALID_ARGUMENT;
    return reflection_binding_at(function->library, function->bindings[index], desc);
}

/* A name finds what any function of the library uses. */
static void *COM_CALL buffer_named(void *self, const char *name)
{
    struct reflection *library = ((const struct reflected_function *)self)->library;
    return library != NULL ? reflection_buffer_named(library, name) : (void *)&missing_buffer;
}

static void *COM_CALL variable_named(void *self, const char *name)
{
    struct reflection *library = ((const struct reflected_function *)self)->library;
    return library != NULL ? reflection_variable_named(library, name) : NULL;
}

static hresult COM_CALL binding_named(void *self, const char *name, struct binding_desc *desc)
{
    struct reflection *library = ((const struct reflected_function *)self)->library;
    return library != NULL ? reflection_binding_named(library, name, desc) : COM_FAIL;
}

static hresult COM_CALL describe_parameter(void *self, void *desc)
{
    (void)self;
    (void)desc;
    return COM_FAIL;
}

/* DXIL's reflection lists no parameters. */
static void *COM_CALL parameter_at(void *self, int32_t index)
{
    static const struct function_parameter_methods methods = {describe_parameter};
    static const void *const missing_parameter = &methods;
    (void)self;
    (void)index;
    return (void *)&missing_parameter;
}

static const struct function_methods function_methods = {
    describe_function, buffer_at,     buffer_named, binding_at,
    variable_named,    binding_named, parameter_at,
};

static const struct reflected_function missing_function = {.methods = &function_methods};

static hresult COM_CALL describe_library(void *self, struct library_desc *desc)
{
    struct library_desc own = {.functions = ((const struct reflection *)self)->function_count};
    return give_description(desc, &own, sizeof own, false);
}

static void *COM_CALL function_at(void *self, int32_t index)
{
    const struct reflection *library = self;
    return (uint32_t)index < library->function_count ? &library->functions[index]
                                                     : (void *)&missing_function;
}

static const struct library_reflection_methods library_methods = {UNKNOWN_METHODS, describe_library,
                                                                  function_at};

static bool add_resources(struct reflector *r, struct reflected_function *function,
                          struct span rows)
{
    function->bindings = KEEP_ARRAY(r, uint32_t, rows.size / 4);
    function->buffers = KEEP_ARRAY(r, const struct reflected_buffer *, rows.size / 4);
    while (rows.size > 0) {
        uint32_t row = take_u32(&rows);
        if (row >= r->made->binding_count)
            return false;
        function->bindings[function->desc.bindings++] = row;
        if (r->made->bindings[row].buffer != NULL)
            function->buffers[function->desc.buffers++] = r->made->bindings[row].buffer;
    }
    return true;
}

/* Only the module says so. */
static bool tests_depth_early(struct reflector *r, const struct runtime_function *function)
{
    if (function->stage != STAGE_PIXEL)
        return false;
    spend(r, r->description.entries.count * (uint64_t)(1 + strlen(function->name)));
    VEC_FOR_EACH (entry, &r->description.entries)
        if (text_equal((*entry)->shader.function->name, function->name))
            return (*entry)->shader.properties.early_depth_stencil;
    return false;
}

static int compare_functions(const void *left, const void *right)
{
    const struct reflected_function *a = left, *b = right;
    return strcmp(a->desc.name, b->desc.name);
}

bool reflect_library(struct reflector *r, const struct buffer *runtime_data)
{
    struct reflection *made = r->made;
    made->object.methods = &library_methods;
    made->object.interfaces |= COM_BIT(IID_LIBRARY_REFLECTION);
    runtime_function_list listed = {0};
    if (runtime_data->size == 0)
        return made->binding_count == 0;
    if (!read_runtime_functions(r->scratch, runtime_data, &listed))
        return false;
    uint64_t hidden = FEATURE_EARLY_DEPTH | required_features(UINT64_C(1) << FLAG_DERIVATIVES);
    made->functions = KEEP_ARRAY(r, struct reflected_function, listed.count);
    VEC_FOR_EACH (item, &listed) {
        struct reflected_function *function = &made->functions[made->function_count++];
        function->methods = &function_methods;
        function->library = made;
        function->desc.version = program_version(r, item->stage);
        function->desc.name = keep_text(r, item->name);
        function->desc.features =
            (item->features & ~hidden) | (tests_depth_early(r, item) ? FEATURE_EARLY_DEPTH : 0);
        if (!add_resources(r, function, item->resources))
            return false;
    }
    qsort(made->functions, made->function_count, sizeof *made->functions, compare_functions);
    for (uint32_t i = 1; i < made->function_count; i++)
        if (compare_functions(&made->functions[i - 1], &made->functions[i]) == 0)
            return false;
    return true;
}
