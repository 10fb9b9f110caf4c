/* replay.c: runs a harness on files, in any build. A file whose name starts with `good` must be
 * accepted, which shows that the harness still reaches its parser. */
#include "compiler/support/path.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_INPUT_SIZE = 1 << 20
};

static bool replay(harness *run, const char *path)
{
    static char bytes[MAX_INPUT_SIZE];
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return false;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return harness_run(run, bytes, size) || !text_starts_with(path_name(path), "good");
}

int main(int argc, const char **argv)
{
    harness *run = argc > 2 ? harness_named(argv[1]) : NULL;
    if (run == NULL) {
        fputs("usage: fuzz-replay HARNESS FILE...\n", stderr);
        return EXIT_FAILURE;
    }
    for (int i = 2; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        if (!replay(run, argv[i])) {
            fputs("it cannot be read, or was refused\n", stderr);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
