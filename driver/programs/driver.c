/* driver.c: hlsl-driver, the compiler's command line. It is linked statically so that it starts
 * quickly, and so it cannot load a plug-in. */
#include "compiler/support/os.h"
#include "compiler/support/os_store.h"
#include "driver/programs/command_line.h"

static const text_list *given_arguments;

/* The twin must read the response files itself, so that no output replaces one. But a pipe can be
 * read only once. */
static const text_list *arguments_for_twin(const struct driver *driver)
{
    struct file_facts facts;
    VEC_FOR_EACH (argument, given_arguments)
        if (**argument == '@' && !os_describe_file(*argument + 1, &facts))
            return &driver->arguments;
    return given_arguments;
}

/* Nothing has been written yet, so the dynamic twin can start the whole command afresh. */
static const char *hand_over(struct driver *driver, const char *path, const char *name,
                             const void **symbol)
{
    (void)path;
    (void)name;
    (void)symbol;
    const char *host = helper_program_path(driver, PLUGIN_HOST);
    return arena_printf(driver->arena, "cannot run '%s': %s", host,
                        os_replace_process(driver->arena, host, arguments_for_twin(driver)));
}

static bool run(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    given_arguments = given;
    driver->load_symbol = hand_over;
    return run_compiler(driver, given, presentation);
}

int main(int argc, const char **argv)
{
    return program_run("hlsl-driver", argc, argv, run);
}
