/* spirv.c: the back end's description of itself, and the order of its work. */
#include "targets/spirv/spirv.h"

#include "targets/spirv/emitter.h"

enum {
    MAX_ID_BOUND = 0x3fffff /* the least that every Vulkan driver takes */
};

static void describe(struct context *context, const struct target_settings *settings,
                     struct capabilities *capabilities)
{
    struct spirv_options options;
    spirv_read_options(context, settings, &options);
    if (settings->stage > STAGE_COMPUTE)
        diag_error(&context->diag, NO_LOC, "%s shaders are not supported for SPIR-V",
                   stage_name(settings->stage));

    *capabilities = (struct capabilities){
        .native_vectors = true, .inlines_everything = true, .attribute_namespace = "vk"};
    struct arena *arena = context->arena;
    VEC_PUSH(arena, &capabilities->macros, "__spirv__=1");
    VEC_PUSH(arena, &capabilities->macros, "__SPIRV_MAJOR_VERSION__=1");
    VEC_PUSH(arena, &capabilities->macros,
             arena_printf(arena, "__SPIRV_MINOR_VERSION__=%u", (options.version >> 8) & 0xff));
}

static void start(struct emitter *e, struct context *context, struct ir_module *module)
{
    struct arena *arena = context->arena;
    *e = (struct emitter){
        .context = context,
        .module = module,
        .types = &module->types,
        .arena = arena,
        .layouts = {.module = module, .arena = arena},
        .stage = module->entries.items[0].stage,
        .values = ARENA_ARRAY(arena, struct value, module->inst_count),
        .places = ARENA_ARRAY(arena, struct place, module->globals.count),
        .bound = ARENA_ARRAY(arena, struct descriptor *, module->globals.count),
    };
    spirv_read_options(context, &module->settings, &e->options);
    writer_init(&e->writer, arena);
    e->entry_point = module->entries.items[0].patch_function != NULL
                         ? writer_new_id(&e->writer)
                         : spirv_function_id(e, module->entries.items[0].function);
    spirv_capability(e, SpvCapabilityShader);
    uint32_t model = module->settings.shader_model;
    PUT(e, SECTION_NAMES, SpvOpSource, SpvSourceLanguageHLSL,
        (model >> 8) * 100 + (model & 0xff) * 10);
}

static void emit(struct context *context, struct ir_module *module, struct buffer *object)
{
    uint32_t errors = context->diag.error_count;
    struct emitter emitter;
    struct emitter *e = &emitter;
    start(e, context, module);
    spirv_collect_resources(e);
    spirv_declare_stage_variables(e);
    if (context->diag.error_count > errors)
        return;
    VEC_FOR_EACH (function, &module->functions)
        spirv_emit_function(e, *function);
    spirv_assign_bindings(e);
    spirv_emit_entry_point(e);
    if (e->writer.overflowed || e->writer.bound > MAX_ID_BOUND)
        spirv_error(e, "the shader, or a constant, name or switch in it, is too large for SPIR-V");
    writer_finish(&e->writer, e->options.version, object);
}

const struct target spirv_target = {
    .interface_version = TARGET_INTERFACE_VERSION,
    .name = "spirv",
    .extension = "spv",
    .describe = describe,
    .emit = emit,
};
