/* plugin_host.c: hlsl-driver linked dynamically, to which it hands a command that needs a plug-in.
 */
#include "driver/programs/command_line.h"

static bool run(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    driver->load_symbol = load_symbol_here;
    return run_compiler(driver, given, presentation);
}

int main(int argc, const char **argv)
{
    return program_run("hlsl-driver", argc, argv, run);
}
