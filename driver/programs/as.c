/* as.c: hlsl-as, which makes an object of the IR. */
#include "driver/commands/commands.h"
#include "driver/programs/command_line.h"

static const char usage[] =
    "usage: hlsl-as [OPTION | @FILE]... IR\n"
    "Makes an object of the IR, after the standard passes unless they have run.\n"
    "It also takes hlsl-driver's options for outputs, diagnostics and back ends.\n"
    "\n"
    "Options:\n"
    "  -o FILE                  write the object; without an output, print its disassembly\n"
    "  --target=TRIPLE          finish for this triple or back end, not for the IR's own\n"
    "  -spirv                   likewise for SPIR-V\n"
    "  -fspv-target-env=NAME    with -spirv, the Vulkan version\n"
    "  --multi-lib-config=FILE  read this configuration\n"
    "  --version                print the version\n"
    "  --help                   print this\n";

static bool run(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    struct options options;
    driver->load_symbol = load_symbol_here;
    if (!read_command_line(driver, given, presentation, &options))
        return false;
    if (answer_help(driver, "hlsl-as", usage))
        return true;
    if (options.input == NULL)
        return report_error(driver, NULL, "no file of IR is given; --help lists the options");
    const struct config *config =
        config_load(driver, options.last[OPTION_CONFIG], options.last[OPTION_SYSROOT]);
    return config != NULL && run_assemble(driver, config, &options);
}

int main(int argc, const char **argv)
{
    return program_run("hlsl-as", argc, argv, run);
}
