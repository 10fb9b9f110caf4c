/* print_reflection.c: prints all that a libdxcompiler's reflection interfaces return.
 *
 *     print-reflection LIBRARY read FILE...
 *     print-reflection LIBRARY compile FILE ARGUMENT...
 *
 * Lines that start with `creator` or `counts` depend on which compiler made the code. */
#include "compiler/support/os.h"
#include "driver/dxcompiler/reflection.h"
#include "tests/dxcompiler/client.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#define ABSENT "no such name"

/* Shows a field that a method leaves unwritten. */
#define DIRTY(type, name) \
    struct type name;     \
    memset(&name, 0xa5, sizeof name)

static const char *shown(const char *text)
{
    return text != NULL ? text : "(null)";
}

static bool is_failure(hresult status, int indent, const char *what)
{
    if (status != COM_OK)
        printf("%*s%s: status %08" PRIx32 "\n", indent, "", what, (uint32_t)status);
    return status != COM_OK;
}

/* Of any object whose first method describes it. */
static const char *presence(void *object)
{
    struct function_desc largest;
    if (object == NULL)
        return "null";
    return COM_METHODS(function_parameter_methods, object)->describe(object, &largest) == COM_OK
               ? "present"
               : "missing";
}

static void print_type(void *type, const char *member, int indent)
{
    const struct type_methods *m = COM_METHODS(type_methods, type);
    DIRTY(type_desc, d);
    if (is_failure(m->describe(type, &d), indent, "type"))
        return;
    printf("%*s%s: '%s' class %u component %u %ux%u elements %u members %u offset %u", indent, "",
           member, shown(d.name), d.class, d.component, d.rows, d.columns, d.elements, d.members,
           d.offset);
    printf("; related %x %x %x %s %s %u %s; beyond %s %s %s\n", m->equals(type, type),
           m->is_of_type(type, type), m->implements(type, type), presence(m->subtype(type)),
           presence(m->base(type)), m->interface_count(type), presence(m->interface_at(type, 0)),
           presence(m->member_at(type, d.members)), shown(m->member_name(type, d.members)),
           presence(m->member_named(type, ABSENT)));
    for (uint32_t i = 0; i < d.members; i++) {
        const char *name = m->member_name(type, i);
        print_type(m->member_at(type, i), shown(name), indent + 2);
        if (name != NULL && m->member_named(type, name) != m->member_at(type, i))
            printf("%*sits name finds another\n", indent + 4, "");
    }
}

/* A shader or a function, which have these methods in common. */
struct scope {
    void *self;
    void *(COM_CALL *buffer_at)(void *self, uint32_t index);
    void *(COM_CALL *buffer_named)(void *self, const char *name);
    void *(COM_CALL *variable_named)(void *self, const char *name);
    hresult(COM_CALL *binding_at)(void *self, uint32_t index, struct binding_desc *desc);
    hresult(COM_CALL *binding_named)(void *self, const char *name, struct binding_desc *desc);
};

#define SCOPE(self, m)                                                                      \
    (&(struct scope){self, m->buffer_at, m->buffer_named, m->variable_named, m->binding_at, \
                     m->binding_named})

static void print_variable(const struct scope *scope, void *buffer, void *variable)
{
    const struct variable_methods *m = COM_METHODS(variable_methods, variable);
    DIRTY(variable_desc, d);
    if (is_failure(m->describe(variable, &d), 2, "variable"))
        return;
    printf("  variable '%s' offset %u size %u flags %u; default %d textures %x+%u samplers %x+%u "
           "slot %x; found %d %d %d\n",
           shown(d.name), d.offset, d.size, d.flags, d.default_value != NULL, d.first_texture,
           d.textures, d.first_sampler, d.samplers, m->interface_slot(variable, 0),
           m->buffer(variable) == buffer,
           COM_METHODS(buffer_methods, buffer)->variable_named(buffer, d.name) == variable,
           scope->variable_named(scope->self, d.name) == variable);
    print_type(m->type(variable), "type", 4);
}

static void print_buffer(const struct scope *scope, void *buffer)
{
    const struct buffer_methods *m = COM_METHODS(buffer_methods, buffer);
    DIRTY(buffer_desc, d);
    if (is_failure(m->describe(buffer, &d), 0, "buffer"))
        return;
    printf("buffer '%s' kind %u variables %u size %u flags %u; found %d; beyond %s %s\n",
           shown(d.name), d.kind, d.variables, d.size, d.flags,
           scope->buffer_named(scope->self, d.name) == buffer,
           presence(m->variable_at(buffer, d.variables)),
           presence(m->variable_named(buffer, ABSENT)));
    for (uint32_t i = 0; i < d.variables; i++)
        print_variable(scope, buffer, m->variable_at(buffer, i));
}

/* Each list goes one past its end. */
static void print_resources(const struct scope *scope, uint32_t buffers, uint32_t bindings)
{
    for (uint32_t i = 0; i <= buffers; i++)
        print_buffer(scope, scope->buffer_at(scope->self, i));
    for (uint32_t i = 0; i <= bindings; i++) {
        DIRTY(binding_desc, d);
        DIRTY(binding_desc, named);
        if (is_failure(scope->binding_at(scope->self, i, &d), 0, "binding"))
            continue;
        hresult status = scope->binding_named(scope->self, d.name, &named);
        printf("binding '%s' kind %u space %d first %d count %d id %u flags %u component %u "
               "dimension %u samples %d; found %d\n",
               shown(d.name), d.kind, (int)d.space, (int)d.first, (int)d.count, d.id, d.flags,
               d.component, d.dimension, (int)d.samples,
               status == COM_OK && named.kind == d.kind && named.id == d.id);
    }
    DIRTY(binding_desc, d);
    printf("absent %s %s %08x\n", presence(scope->buffer_named(scope->self, ABSENT)),
           presence(scope->variable_named(scope->self, ABSENT)),
           (uint32_t)scope->binding_named(scope->self, ABSENT, &d));
}

static void print_counts(const struct code_counts *c)
{
    printf("counts: instructions %u registers %u array_bytes %u definitions %u declarations %u "
           "samples %u loads %u comparing %u biased %u gradient %u floats %u ints %u uints %u "
           "static_branches %u branches %u macros %u array_accesses %u",
           c->instructions, c->registers, c->array_bytes, c->definitions, c->declarations,
           c->samples, c->loads, c->comparing_samples, c->biased_samples, c->gradient_samples,
           c->floats, c->ints, c->uints, c->static_branches, c->branches, c->macros,
           c->array_accesses);
}

static void print_signatures(void *shader, const uint32_t counts[3])
{
    static const char *const names[] = {"input", "output", "patch"};
    for (uint32_t kind = 0; kind < 3; kind++) {
        for (uint32_t i = 0; i <= counts[kind]; i++) {
            DIRTY(parameter_desc, d);
            if (!is_failure(COM_METHODS(shader_methods, shader)->parameter_at[kind](shader, i, &d),
                            0, names[kind]))
                printf("%s '%s' %u row %d system %u component %u mask %x usage %x stream %u "
                       "precision %u\n",
                       names[kind], shown(d.semantic), d.index, (int)d.row, d.system_value,
                       d.component, d.mask, d.usage, d.stream, d.min_precision);
        }
    }
}

static void print_shader(void *shader)
{
    const struct shader_methods *m = COM_METHODS(shader_methods, shader);
    DIRTY(shader_desc, d);
    if (is_failure(m->describe(shader, &d), 0, "shader"))
        return;
    uint32_t level = 0, x = 0, y = 0, z = 0, threads = m->threads(shader, &x, &y, &z);
    is_failure(m->feature_level(shader, &level), 0, "level");
    printf("shader %x flags %u level %x slots %u per_sample %d\n", d.version, d.flags, level,
           m->interface_slot_count(shader), (int)m->runs_for_each_sample(shader));
    printf("creator '%s'\n", shown(d.creator));
    printf("features %" PRIx64 "\n", m->features(shader));
    printf("threads %u = %u x %u x %u\n", threads, x, y, z);
    printf("geometry: primitive %u %u topology %u vertices %u instances %u\n", d.input_primitive,
           m->geometry_primitive(shader), d.output_topology, d.max_vertices, d.instances);
    printf("tessellation: points %u primitive %u partitioning %u domain %u\n", d.control_points,
           d.output_primitive, d.partitioning, d.domain);
    print_counts(&d.counts);
    printf(" cuts %u emits %u barriers %u atomics %u stores %u moves %u selects %u conversions %u "
           "bitwise %u\n",
           d.cuts, d.emits, d.barriers, d.atomics, d.stores, m->move_count(shader),
           m->select_count(shader), m->conversion_count(shader), m->bitwise_count(shader));
    print_signatures(shader, (uint32_t[]){d.inputs, d.outputs, d.patch_constants});
    print_resources(SCOPE(shader, m), d.buffers, d.bindings);
}

static void print_function(void *function)
{
    const struct function_methods *m = COM_METHODS(function_methods, function);
    DIRTY(function_desc, d);
    if (is_failure(m->describe(function, &d), 0, "function")) {
        print_resources(SCOPE(function, m), 0, 0);
        return;
    }
    printf(
        "function '%s' %x flags %u level %x creator '%s' parameters %d %s result %d level9 %d %d\n",
        shown(d.name), d.version, d.flags, d.feature_level, shown(d.creator), d.parameters,
        presence(m->parameter_at(function, -1)), (int)d.has_result, (int)d.has_level9_vertex_shader,
        (int)d.has_level9_pixel_shader);
    printf("features %" PRIx64 "\n", d.features);
    print_counts(&d.counts);
    printf(" moves %u selects %u conversions %u bitwise %u\n", d.moves, d.selects, d.conversions,
           d.bitwise);
    print_resources(SCOPE(function, m), d.buffers, d.bindings);
}

static void print_library(void *library)
{
    const struct library_reflection_methods *m = COM_METHODS(library_reflection_methods, library);
    DIRTY(library_desc, d);
    if (is_failure(m->describe(library, &d), 0, "library"))
        return;
    printf("library flags %u functions %u creator '%s'\n", d.flags, d.functions, shown(d.creator));
    for (uint32_t i = 0; i <= d.functions; i++)
        print_function(m->function_at(library, (int32_t)i));
}

typedef hresult COM_CALL instance_maker(const struct guid *class, const struct guid *iid, void **);

static _Noreturn void give_up(const char *what, const char *why)
{
    fprintf(stderr, "print-reflection: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void require(hresult status, const char *what)
{
    if (status != COM_OK)
        give_up(what, "failed");
}

static struct text read_file(struct arena *arena, const char *path)
{
    struct file_content file;
    if (os_read_file(arena, path, &file) != FILE_OK)
        give_up(path, "cannot read it");
    return (struct text){file.bytes, file.size, 0};
}

/* Of the two interfaces, one must be refused. */
static void print_object(void *utils, struct text object)
{
    void *shader = NULL, *library = NULL;
    if (!is_failure(CALL(utils, UTILS_REFLECT, &object, com_guid(IID_SHADER_REFLECTION), &shader),
                    0, "shader"))
        print_shader(shader);
    if (!is_failure(CALL(utils, UTILS_REFLECT, &object, com_guid(IID_LIBRARY_REFLECTION), &library),
                    0, "library"))
        print_library(library);
    com_release(shader);
    com_release(library);
}

/* The first argument names the source. */
static void compile_and_print(struct arena *arena, instance_maker *make, void *utils,
                              char **arguments, uint32_t count)
{
    wchar_t **wide = ARENA_ARRAY(arena, wchar_t *, count);
    for (uint32_t i = 0; i < count; i++) {
        wide[i] = ARENA_ARRAY(arena, wchar_t, strlen(arguments[i]) + 1);
        if (mbstowcs(wide[i], arguments[i], strlen(arguments[i])) == (size_t)-1)
            give_up(arguments[i], "it is not text of the locale");
    }
    struct text source = read_file(arena, arguments[0]);
    void *compiler = NULL, *includes = NULL, *result = NULL, *blob = NULL;
    require(make(com_guid(CLSID_COMPILER), com_guid(IID_COMPILER_3), &compiler), "IDxcCompiler3");
    require(CALL(utils, UTILS_HANDLER, &includes), "includes");
    require(CALL(compiler, COMPILE, &source, wide, count, includes, com_guid(IID_RESULT), &result),
            "Compile");
    bool failed = status_of(result) != COM_OK;
    require(CALL(result, failed ? RESULT_ERRORS : RESULT_PRIMARY, &blob), "the result");
    struct text made = content(blob);
    if (failed)
        give_up(arguments[0], arena_text(arena, made.bytes, made.size));
    print_object(utils, made);
    com_release(blob);
    com_release(result);
    com_release(includes);
    com_release(compiler);
}

int main(int count, char **arguments)
{
    if (count < 4 || (!text_equal(arguments[2], "read") && !text_equal(arguments[2], "compile")))
        give_up("usage", "LIBRARY read FILE... | LIBRARY compile FILE ARGUMENT...");
    setlocale(LC_CTYPE, "");
    struct arena arena;
    arena_init(&arena, NULL);
    const void *symbol = NULL;
    const char *problem = os_load_symbol(&arena, arguments[1], "DxcCreateInstance", &symbol);
    if (problem != NULL)
        give_up(arguments[1], problem);
    instance_maker *make;
    memcpy((void *)&make, (const void *)&symbol, sizeof make);
    void *utils = NULL;
    require(make(com_guid(CLSID_UTILS), com_guid(IID_UTILS), &utils), "IDxcUtils");
    if (text_equal(arguments[2], "compile"))
        compile_and_print(&arena, make, utils, arguments + 3, (uint32_t)count - 3);
    for (int i = 3; i < count && text_equal(arguments[2], "read"); i++) {
        if (count > 4)
            printf("file %s\n", arguments[i]);
        print_object(utils, read_file(&arena, arguments[i]));
        arena_reset(&arena);
    }
    com_release(utils);
    arena_free(&arena);
    return EXIT_SUCCESS;
}
