/* dxil.c: the target's options, and its steps in order. */
#include "targets/dxil/dxil.h"

#include "targets/dxil/container.h"
#include "targets/dxil/debug/debug.h"
#include "targets/dxil/disassemble/disassemble.h"
#include "targets/dxil/revise.h"
#include "targets/dxil/root_signature.h"
#include "targets/dxil/shader.h"
#include "targets/dxil/validate/validate.h"

static const char *option_value(const struct target_settings *settings, const char *name)
{
    const struct target_option *option = target_option(settings, name);
    return option != NULL && option->value_count > 0 ? option->values[0] : NULL;
}

/* Decimal digits and nothing else. */
static bool parse_number(const char *text, uint32_t *number)
{
    uint64_t value = 0;
    const char *end = text;
    for (; *end >= '0' && *end <= '9' && value <= UINT32_MAX; end++)
        value = value * 10 + (uint64_t)(*end - '0');
    *number = (uint32_t)value;
    return end != text && *end == '\0' && value <= UINT32_MAX;
}

static void read_validator(struct diag *diag, const char *text, struct dxil_options *options)
{
    options->validator = NEWEST_VALIDATOR;
    if (text == NULL)
        return;
    if (!text_starts_with(text, "1.") || !parse_number(text + 2, &options->validator) ||
        options->validator > NEWEST_VALIDATOR)
        diag_error(diag, NO_LOC, "-validator-version takes 1.0 to 1.%d, not '%s'", NEWEST_VALIDATOR,
                   text);
    else if (options->validator < options->model)
        diag_error(diag, NO_LOC, "shader model 6.%u needs -validator-version 1.%u or later",
                   options->model, options->model);
}

static void read_denormals(struct diag *diag, const char *mode, struct dxil_options *options)
{
    if (mode == NULL)
        return;
    options->denormals = text_equal_ignoring_case(mode, "any")        ? LL_DENORM_ANY
                         : text_equal_ignoring_case(mode, "preserve") ? LL_DENORM_PRESERVE
                         : text_equal_ignoring_case(mode, "ftz")      ? LL_DENORM_FLUSH
                                                                      : 0;
    if (options->denormals == 0)
        diag_error(diag, NO_LOC, "-denorm takes any, preserve or ftz, not '%s'", mode);
    else if (options->model < 2)
        diag_error(diag, NO_LOC, "-denorm needs shader model 6.2");
}

static bool has_option(const struct target_settings *settings, const char *name)
{
    return target_option(settings, name) != NULL;
}

static void read_debug_options(struct diag *diag, const struct target_settings *settings,
                               struct dxil_options *options)
{
    options->debug_file = option_value(settings, "Fd");
    options->sources_only = has_option(settings, "Zs");
    options->sources_in_module = has_option(settings, "Qsource_in_debug_module");
    options->database_is_private = has_option(settings, "Qpdb_in_private");
    options->hashes_source = has_option(settings, "Zss");
    options->names_debug_data =
        settings->debug_info || options->debug_file != NULL || has_option(settings, "Zsb");
    bool is_full = settings->debug_info && !options->sources_only;
    bool must_embed = has_option(settings, "Qembed_debug");
    bool goes_elsewhere = options->debug_file != NULL || options->database_is_private;
    options->embeds_debug =
        is_full && (must_embed || !goes_elsewhere) && !has_option(settings, "Qstrip_debug");

    if (must_embed && !is_full)
        diag_error(diag, NO_LOC, "-Qembed_debug needs -Zi");
    if (options->hashes_source && !settings->debug_info)
        diag_error(diag, NO_LOC, "-Zss needs -Zi or -Zs");
    if (options->hashes_source && has_option(settings, "Zsb"))
        diag_error(diag, NO_LOC, "-Zss and -Zsb exclude each other");
    if (options->sources_only && options->sources_in_module)
        diag_error(diag, NO_LOC, "-Zs and -Qsource_in_debug_module exclude each other");
}

static struct dxil_options read_options(struct diag *diag, const struct target_settings *settings)
{
    struct dxil_options options = {
        .model = settings->shader_model & 0xff,
        .native_16bit = settings->native_16bit,
        .unoptimized = settings->optimization == 0,
        .all_resources_bound = has_option(settings, "all-resources-bound"),
        .resources_may_alias = has_option(settings, "res-may-alias"),
        .reserve_unused_registers = has_option(settings, "flegacy-resource-reservation"),
        .pack_tightly = has_option(settings, "pack-optimized"),
        .strip_root_signature = has_option(settings, "Qstrip_rootsignature"),
        .code_keeps_reflection = has_option(settings, "Qkeep_reflect_in_dxil"),
        .strip_reflection = has_option(settings, "Qstrip_reflect"),
    };
    options.stated_model = has_option(settings, OFFLINE_LIBRARY) ? OFFLINE_MODEL : options.model;
    read_debug_options(diag, settings, &options);
    read_validator(diag, option_value(settings, "validator-version"), &options);
    read_denormals(diag, option_value(settings, "denorm"), &options);
    if (options.pack_tightly && has_option(settings, "pack-prefix-stable"))
        diag_error(diag, NO_LOC, "-pack-optimized and -pack-prefix-stable exclude each other");

    const char *space = option_value(settings, "auto-binding-space");
    options.binds_automatically = space != NULL || settings->stage != STAGE_LIBRARY;
    options.automatic_space = options.binds_automatically ? 0 : UNBOUND;
    if (space != NULL && !parse_number(space, &options.automatic_space))
        diag_error(diag, NO_LOC, "-auto-binding-space takes a number, not '%s'", space);
    const char *version = option_value(settings, "force-rootsig-ver");
    options.root_signature_version = version == NULL || text_equal(version, "rootsig_1_1");
    if (options.root_signature_version == 0 && !text_equal(version, "rootsig_1_0"))
        diag_error(diag, NO_LOC, "-force-rootsig-ver takes rootsig_1_0 or rootsig_1_1, not '%s'",
                   version);
    return options;
}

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
        read_options(diag, settings);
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
        .options = read_options(&context->diag, &source->settings),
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
    uint32_t version = read_options(&context->diag, settings).root_signature_version;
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
