/* worker.c: hlsl-worker, the process in which libhlsl compiles. */
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/pool/serve.h"

#include <stdlib.h>

#define SERVE_OPTION "--serve=" /* and a limit in megabytes */

int main(int argc, const char **argv)
{
    static const char usage[] = "hlsl-worker: error: this program is for libhlsl to start\n";
    if (argc != 2 || !text_starts_with(argv[1], SERVE_OPTION)) {
        os_write_stream(OS_STDERR, usage, sizeof usage - 1);
        return EXIT_FAILURE;
    }
    struct channel channel = process_attach();
    static struct arena arena; /* left for the process's end to free */
    arena_init(&arena, NULL);
    const char *program = os_program_path(&arena);
    const char *folder = path_folder(&arena, program != NULL ? program : argv[0]);
    uint64_t limit = (uint64_t)strtoull(argv[1] + strlen(SERVE_OPTION), NULL, 10) << 20;
    process_limit_memory(limit);
    os_reserve_stack();
    return serve_jobs(&channel, folder, limit) ? EXIT_SUCCESS : EXIT_FAILURE;
}
