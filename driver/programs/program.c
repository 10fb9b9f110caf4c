/* program.c: the only part of the driver that prints. */
#include "driver/programs/program.h"

#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/text.h"

#include <stdlib.h>

static bool terminal_wants_color(void)
{
    const char *terminal = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    return os_is_terminal(OS_STDERR) && (no_color == NULL || no_color[0] == '\0') &&
           !(terminal != NULL && text_equal(terminal, "dumb"));
}

static void present(struct driver *driver, const char *name, struct presentation presentation)
{
    if (driver->diagnostics.count == 0 && presentation.file == NULL &&
        presentation.format != DIAG_FORMAT_SARIF)
        return;
    bool color = presentation.color_is_chosen ? presentation.color
                                              : presentation.file == NULL && terminal_wants_color();
    struct buffer text = {.arena = driver->arena};
    diag_render(&text, &driver->diagnostics, name, presentation.format, color);
    if (presentation.file == NULL) {
        os_write_stream(OS_STDERR, text.bytes, text.size);
        return;
    }
    const char *problem = NULL;
    list_append(driver->arena, &driver->files_read, &driver->texts_read);
    VEC_FOR_EACH (path, &driver->files_read)
        if (!path_is_device(*path) && os_same_file(*path, presentation.file))
            problem = "it is an input";
    if (problem == NULL)
        problem = os_write_file(driver->arena, presentation.file, text.bytes, text.size);
    if (problem != NULL) {
        report_error(driver, NULL, "cannot write '%s': %s", presentation.file, problem);
        presentation.file = NULL;
        present(driver, name, presentation);
    }
}

static bool run(struct arena *arena, const char *name, int argc, const char **argv,
                program_body *body)
{
    const char *program = os_program_path(arena);
    if (program == NULL)
        program = argc > 0 ? argv[0] : name;
    struct driver driver;
    driver_init(&driver, arena, path_folder(arena, program));
    text_list arguments = os_arguments(arena, argc, argv);

    struct presentation presentation = {0};
    bool succeeded = body(&driver, &arguments, &presentation);
    const char *problem = os_write_stream(OS_STDOUT, driver.output.bytes, driver.output.size);
    if (problem != NULL)
        report_error(&driver, NULL, "cannot write the standard output: %s", problem);
    present(&driver, name, presentation);
    return succeeded && driver.error_count == 0;
}

int program_run(const char *name, int argc, const char **argv, program_body *body)
{
    static const char out_of_memory[] = ": error: out of memory\n";
    jmp_buf on_failure;
    static struct arena arena; /* left for the process's end to free, and so not a leak */
    os_survive_failed_writes();
    os_reserve_stack();
    arena_init(&arena, &on_failure);
    arena_expect_heavy_use(&arena);
    if (setjmp(on_failure) != 0) {
        os_write_stream(OS_STDERR, name, strlen(name));
        os_write_stream(OS_STDERR, out_of_memory, sizeof out_of_memory - 1);
        return EXIT_FAILURE;
    }
    return run(&arena, name, argc, argv, body) ? EXIT_SUCCESS : EXIT_FAILURE;
}
