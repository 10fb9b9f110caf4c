/* command_line.c: from arguments to the command that they ask for. */
#include "driver/programs/command_line.h"

#include "driver/commands/commands.h"
#include "driver/commands/outputs.h"
#include "driver/options/response.h"
#include "driver/text.h"

static bool choose_presentation(struct driver *driver, const struct options *options,
                                struct presentation *presentation)
{
    presentation->format = options_diag_format(options);
    const char *color = option_or(options, OPTION_COLOR_WHEN,
                                  option_given(options, OPTION_COLOR) ? "always" : "auto");
    presentation->color_is_chosen = !text_equal(color, "auto");
    presentation->color = text_equal(color, "always");

    const char *file = options->last[OPTION_ERROR_FILE];
    static const uint8_t named[] = {
        OPTION_CONFIG,          OPTION_OBJECT_FILE,   OPTION_HEADER_FILE,      OPTION_TEXT_FILE,
        OPTION_DEPENDENCY_FILE, OPTION_SET_SIGNATURE, OPTION_VERIFY_SIGNATURE, OPTION_SET_PRIVATE};
    const char *others[1 + COUNT_OF(named) + SIDE_COUNT] = {options->input};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        others[1 + i] = options->last[named[i]];
    for (enum side_output side = 0; side < SIDE_COUNT; side++)
        others[1 + COUNT_OF(named) + side] = options->last[side_option(side)];
    for (size_t i = 0; file != NULL && i < COUNT_OF(others); i++)
        if (others[i] != NULL && outputs_collide(driver->arena, file, others[i]))
            return report_error(driver, NULL, "-Fe would overwrite '%s'", others[i]);
    presentation->file = file;
    return true;
}

bool read_command_line(struct driver *driver, const text_list *given,
                       struct presentation *presentation, struct options *options)
{
    if (!expand_response_files(driver, given, &driver->arguments))
        return false;
    bool parsed = options_parse(driver, &driver->arguments, options);
    if (!parsed)
        options->last[OPTION_ERROR_FILE] = NULL;
    return choose_presentation(driver, options, presentation) && parsed;
}

bool answer_help(struct driver *driver, const char *name, const char *usage)
{
    if (list_has(&driver->arguments, "--help"))
        buffer_puts(&driver->output, usage);
    else if (list_has(&driver->arguments, "--version"))
        buffer_printf(&driver->output, "%s " PACKAGE_VERSION "\n", name);
    return driver->output.size > 0;
}

bool run_compiler(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    struct options options;
    if (!read_command_line(driver, given, presentation, &options))
        return false;
    if (option_given(&options, OPTION_HELP)) {
        options_put_help(&driver->output);
        return true;
    }
    if (option_given(&options, OPTION_VERSION)) {
        buffer_puts(&driver->output, "hlsl-driver " PACKAGE_VERSION "\n");
        return true;
    }

    if (option_given(&options, OPTION_INSPECT) && options.input != NULL)
        return run_inspect(driver, &options);

    const struct config *config =
        config_load(driver, options.last[OPTION_CONFIG], options.last[OPTION_SYSROOT]);
    if (config == NULL)
        return false;
    if (options_hold_query(&options))
        return run_queries(driver, config, &options);
    if (options.input == NULL)
        return report_error(driver, NULL, "no source file is given; --help lists the options");
    return option_given(&options, OPTION_ALL_VARIANTS)
               ? run_all_variants(driver, config, &options, &driver->arguments)
               : run_compile(driver, config, &options);
}
