/* sdk.c: hlsl-sdk, which packs, verifies and lists SDKs. */
#include "driver/sdk/sdk.h"

#include "compiler/support/path.h"
#include "driver/commands/commands.h"
#include "driver/options/response.h"
#include "driver/programs/command_line.h"
#include "driver/text.h"

#include <locale.h>
#include <stdlib.h>

static const char usage[] =
    "usage: hlsl-sdk package -o ARCHIVE [CHOICE]...\n"
    "       hlsl-sdk verify DIR\n"
    "       hlsl-sdk list [DIR] [--json] [CHOICE]...\n\n"
    "Packs the compiler with a configuration and its libraries.\n"
    "package  checks each variant's library, then packs the compiler, the configuration and\n"
    "         its layers as .tar.gz, .tgz, .tar or .zip\n"
    "verify   names each file of an unpacked SDK that is changed, missing or added\n"
    "list     prints the build variants of an unpacked SDK, or of a configuration\n\n"
    "Choices:\n"
    "  --multi-lib-config=FILE  use this configuration\n"
    "  --sysroot=DIR            find the libraries, and any multilib.yaml, here\n"
    "  --variant=DIR            only this variant, or those below it; may be repeated\n";

static const struct config *load(struct driver *driver, const struct options *options)
{
    return config_load(driver, options->last[OPTION_CONFIG], options->last[OPTION_SYSROOT]);
}

static bool package(struct driver *driver, const struct options *options)
{
    if (options->input != NULL || !option_given(options, OPTION_OBJECT_FILE))
        return report_error(driver, NULL, "name the archive with -o, as in -o sdk.tar.gz");
    const struct config *config = load(driver, options);
    return config != NULL && sdk_package(driver, config, options);
}

static bool list(struct driver *driver, struct options *options)
{
    if (options->input != NULL) {
        const char *root = sdk_find(driver, options->input);
        if (root == NULL)
            return false;
        options->last[OPTION_CONFIG] =
            path_join(driver->arena, root, INSTALLED_CONFIG_FOLDER "/" CONFIG_NAME);
    }
    const struct config *config = load(driver, options);
    return config != NULL && run_query(driver, config, options, OPTION_PRINT_LIBRARIES);
}

/* The options are a few of the compiler's. */
static bool read_options(struct driver *driver, const text_list *arguments, struct options *options)
{
    VEC_FOR_EACH (argument, arguments) {
        const char *joined;
        const struct option *option = **argument == '-' ? option_find(*argument, &joined) : NULL;
        if (option != NULL && option->id != OPTION_OBJECT_FILE && option->id != OPTION_CONFIG &&
            option->id != OPTION_SYSROOT && option->id != OPTION_VARIANT &&
            option->id != OPTION_JSON)
            return report_error(driver, NULL, "hlsl-sdk has no option '%s'", *argument);
    }
    return options_parse(driver, arguments, options);
}

static bool run(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    (void)presentation;
    driver->load_symbol = load_symbol_here;
    if (!expand_response_files(driver, given, &driver->arguments))
        return false;
    if (answer_help(driver, "hlsl-sdk", usage))
        return true;
    const text_list arguments = driver->arguments;
    if (arguments.count == 0)
        return report_error(driver, NULL, "no command is given; --help lists them");
    const char *command = arguments.items[0];
    text_list commands = text_split(driver->arena, "package verify list", " ");
    if (!list_has(&commands, command))
        return report_unknown(driver, NULL, "command", command, &commands);
    struct options options;
    if (!read_options(driver, &(text_list){arguments.items + 1, arguments.count - 1, 0}, &options))
        return false;
    if (text_equal(command, "package"))
        return package(driver, &options);
    if (text_equal(command, "list"))
        return list(driver, &options);
    return options.input != NULL
               ? sdk_verify(driver, options.input)
               : report_error(driver, NULL, "name the folder of the SDK to verify");
}

int main(int argc, const char **argv)
{
    /* libarchive stores a zip's times in the local zone, and its names in the locale's encoding. */
    putenv((char *)"TZ=UTC0");
    setlocale(LC_CTYPE, "C.UTF-8");
    return program_run("hlsl-sdk", argc, argv, run);
}
