/* spirv.c: the back end's description of itself, and the order of its work. */
#include "targets/spirv/spirv.h"

#include "targets/spirv/disassemble.h"
#include "targets/spirv/emitter.h"

static void describe(struct context *context, const struct target_settings *settings,
                     struct capabilities *capabilities)
{
    struct spirv_options options;
    spirv_read_options(context, settings, &options);

    *capabilities = (struct capabilities){
        .native_vectors = true, .inlines_everything = true, .attribute_namespace = "vk"};
    struct arena *arena = context->arena;
    VEC_PUSH(arena, &capabilities->macros, "__spirv__=1");
    VEC_PUSH(arena, &capabilities->macros, "__feature_hlsl_vk_buffer_pointer=1");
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

        .values = ARENA_ARRAY(arena, struct value, module->inst_count),
        .places = ARENA_ARRAY(arena, struct place, module->globals.count),
        .bound = ARENA_ARRAY(arena, struct descriptor *, module->globals.count),
    };
    spirv_read_options(context, &module->settings, &e->options);
    /* The barriers for a node's records exist in no other model. */
    VEC_FOR_EACH (entry, &module->entries)
        e->options.vulkan_memory_model |= entry->stage == STAGE_NODE;
    writer_init(&e->writer, arena);

    spirv_capability(e, SpvCapabilityShader);
    spirv_start_debug_info(e);
}

static void declare_memory_model(struct emitter *e)
{
    if (e->options.vulkan_memory_model) {
        spirv_extension(e, EXTENSION_KHR_vulkan_memory_model, "-fspv-use-vulkan-memory-model");
        spirv_capability(e, SpvCapabilityVulkanMemoryModel);
    }
    PUT(e, SECTION_MEMORY_MODEL, SpvOpMemoryModel,
        e->has_device_addresses ? SpvAddressingModelPhysicalStorageBuffer64
                                : SpvAddressingModelLogical,
        e->options.vulkan_memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450);
}

static void emit(struct context *context, struct ir_module *module, struct buffer *object,
                 struct side_outputs *sides)
{
    uint32_t errors = context->diag.error_count;
    struct emitter emitter;
    struct emitter *e = &emitter;
    start(e, context, module);
    VEC_FOR_EACH (function, &module->functions)
        spirv_meet_requirements(e, (*function)->attributes);
    spirv_collect_resources(e);
    if (context->diag.error_count > errors)
        return;
    VEC_FOR_EACH (entry, &module->entries)
        spirv_emit_entry_point(e, entry);
    VEC_FOR_EACH (function, &module->functions)
        if ((*function)->is_exported && !(*function)->is_constructor)
            spirv_emit_export(e, *function);
    if (context->diag.error_count > errors)
        return;
    spirv_assign_bindings(e);
    declare_memory_model(e);

    e->loc = NO_LOC;
    if (module->entries.count == 0 && e->options.is_universal)
        spirv_capability(e, SpvCapabilityLinkage);
    else if (module->entries.count == 0)
        spirv_error(e, "a library for Vulkan needs an entry point");
    if (module->entries.count > 0)
        e->loc = module->entries.items[0].function->loc;
    if (e->writer.overflowed || e->writer.bound > e->options.id_limit)
        spirv_error(e, "the shader, or a constant, name or switch in it, is too large for SPIR-V");
    writer_finish(&e->writer, e->options.version, object);
    if (sides->wants[SIDE_REFLECTION_JSON])
        spirv_write_json_reflection(e, &sides->contents[SIDE_REFLECTION_JSON]);
}

const struct target spirv_target = {
    .name = "spirv",
    .extension = "spv",
    .describe = describe,
    .emit = emit,
    .magic = {0x03, 0x02, 0x23, 0x07},
    .disassemble = spirv_disassemble,
};
