/* dxil.c: the back end's description of itself, and its steps in order. */
#include "targets/dxil/dxil.h"

#include "targets/dxil/container.h"
#include "targets/dxil/debug/debug.h"
#include "targets/dxil/disassemble/disassemble.h"
#include "targets/dxil/revise.h"
#include "targets/dxil/root_signature.h"
#include "targets/dxil/shader.h"
#include "targets/dxil/validate/validate.h"

static void describe(struct context *context, const struct target_settings *settings,
                     struct capabilities *capabilities)
{
    struct diag *diag = &context->diag;
    if (settings->shader_model < SHADER_MODEL(6, first_model(settings->stage)))
        diag_error(diag, NO_LOC, "the %s stage needs shader model 6.%u",
                   stage_name(settings->stage), first_model(settings->stage));
    else if (settings->stage > STAGE_LIBRARY &&
             !stage_is_in(settings->stage, IN_MESH | IN_AMPLIFICATION))
        diag_error(diag, NO_LOC, "a %s shader must be compiled in a library",
                   stage_name(settings->stage));
    else if (settings->shader_model > SHADER_MODEL(6, NEWEST_MODEL))
        diag_error(diag, NO_LOC, "the DXIL target supports shader models 6.0 to 6.%d",
                   NEWEST_MODEL);
    else if (settings->native_16bit && settings->shader_model < SHADER_MODEL(6, 2))
        diag_error(diag, NO_LOC, "-enable-16bit-types needs shader model 6.2");
    else
        read_dxil_options(diag, settings);
    *capabilities = (struct capabilities){
        .vector_arithmetic = settings->shader_model >= SHADER_MODEL(6, 9),
        .far_jumps = true,
        /* Translators that recover structure from a graph hang on a jump out of two loops. */
        .single_loop_exits = true,
        .must_unroll = true,
        .unroll_short_loops = true,
        .keeps_wave_operations = true,
        .weak_notes = true,
        .drops_zero_products = true,
        .inlines_everything = true,
        .arguments_right_to_left = true,
        .narrow_min_precision = true,
    };
}

static const char *data_layout(bool native_16bit)
{
    if (native_16bit)
        return "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";
    return "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";
}

static struct shader *add_shader(struct program *program, const struct ir_function *source,
                                 const struct ir_entry_point *entry)
{
    struct shader *shader = ARENA_NEW(program->arena, struct shader);
    shader->program = program;
    shader->arena = program->arena;
    shader->diag = program->diag;
    shader->stage = entry != NULL ? entry->stage : STAGE_LIBRARY;
    shader->source = source;
    shader->entry = entry;
    VEC_PUSH(program->arena, &program->shaders, shader);
    return shader;
}

/* Returns whether all is well so far. */
static bool read_interface(struct program *program)
{
    const struct ir_module *source = program->source;
    uint32_t errors = program->diag->error_count;
    program->variable_of =
        ARENA_ARRAY(program->arena, struct stage_variable, source->globals.count);
    VEC_FOR_EACH (entry, &source->entries)
        add_shader(program, entry->function, entry);
    VEC_FOR_EACH (global, &source->globals)
        if (ir_is_stage_space((*global)->space))
            VEC_PUSH(program->arena, &program->shaders.items[(*global)->stage.entry]->variables,
                     *global);
    VEC_FOR_EACH (shader, &program->shaders)
        read_properties(*shader);
    if (program->diag->error_count > errors)
        return false;
    bind_resources(program);
    VEC_FOR_EACH (shader, &program->shaders)
        build_signatures(*shader);
    VEC_FOR_EACH (function, &source->functions)
        if ((*function)->is_exported)
            add_shader(program, *function, NULL);
    read_subobjects(program);
    return program->diag->error_count == errors;
}

static bool is_valid(const struct program *program)
{
    if (program->diag->error_count > 0)
        return false;
    const struct violation *violation = validate_module(program->arena, &program->module);
    if (violation != NULL)
        diag_error(program->diag, violation->loc, "the DXIL would be invalid: %s",
                   violation->message);
    return violation == NULL;
}

static void emit(struct context *context, struct ir_module *source, struct buffer *object,
                 struct side_outputs *sides)
{
    uint32_t errors = context->diag.error_count;
    struct program program = {
        .arena = source->arena,
        .diag = &context->diag,
        .stage = source->settings.stage,
        .options = read_dxil_options(&context->diag, &source->settings),
        .source = source,
        .layouts = {.arena = source->arena, .native_16bit = source->settings.native_16bit},
    };
    ll_module_init(&program.module, program.arena);
    program.module.triple = "dxil-ms-dx";
    program.module.data_layout = data_layout(program.options.native_16bit);
    if (!read_interface(&program))
        return;
    emit_functions(&program);
    if (context->diag.error_count > errors)
        return;
    for (uint32_t i = 0; i < source->entries.count; i++) {
        check_outputs(program.shaders.items[i]);
        read_root_signature(program.shaders.items[i]);
    }
    if (!is_library(&program))
        compute_dependence(program.shaders.items[0]);
    compute_flags(&program);
    add_metadata(&program);
    if (target_option(&source->settings, "Vd") != NULL || is_valid(&program))
        write_container(&program, object, sides);
}

static void emit_root_signature(struct context *context, const struct target_settings *settings,
                                const char *text, source_loc loc, struct buffer *object)
{
    uint32_t version = read_dxil_options(&context->diag, settings).root_signature_version;
    const struct root_signature *signature =
        root_signature_parse(context, text, loc, version, false);
    if (signature != NULL)
        root_signature_write_object(signature, object);
}

static void validate(struct context *context, const char *path, const struct buffer *object)
{
    const struct violation *violation =
        validate_container(context->arena, object->bytes, object->size);
    if (violation != NULL)
        diag_error(&context->diag, NO_LOC, "'%s' is invalid: %s", path, violation->message);
}

const struct target dxil_target = {
    .name = "dxil",
    .extension = "dxil",
    .describe = describe,
    .emit = emit,
    .disassemble = dxil_disassemble,
    .validate = validate,
    .unwrap = unwrap_pdb,
    .revise = dxil_revise,
    .emit_root_signature = emit_root_signature,
    .magic = {'D', 'X', 'B', 'C'},
};
