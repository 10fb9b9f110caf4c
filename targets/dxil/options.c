/* options.c: the target's options, checked and decoded. */
#include "targets/dxil/container.h"
#include "targets/dxil/shader.h"

static const char *option_value(const struct target_settings *settings, const char *name)
{
    const struct target_option *option = target_option(settings, name);
    return option != NULL && option->value_count > 0 ? option->values[0] : NULL;
}

static void read_validator(struct diag *diag, const char *text, struct dxil_options *options)
{
    options->validator = NEWEST_VALIDATOR;
    if (text == NULL)
        return;
    if (!text_starts_with(text, "1.") || !text_to_u32(text + 2, &options->validator) ||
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

struct dxil_options read_dxil_options(struct diag *diag, const struct target_settings *settings)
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
    if (space != NULL && !text_to_u32(space, &options.automatic_space))
        diag_error(diag, NO_LOC, "-auto-binding-space takes a number, not '%s'", space);
    const char *version = option_value(settings, "force-rootsig-ver");
    options.root_signature_version = version == NULL || text_equal(version, "rootsig_1_1");
    if (options.root_signature_version == 0 && !text_equal(version, "rootsig_1_0"))
        diag_error(diag, NO_LOC, "-force-rootsig-ver takes rootsig_1_0 or rootsig_1_1, not '%s'",
                   version);
    return options;
}
