/* libfuzzer.c: gives libFuzzer the harness that $HARNESS names. */
#include "tests/fuzz/fuzz.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

#define AS_WORD(name) " " #name

enum {
    /* libFuzzer's own limit is in wall time, which a busy machine would reach too. */
    MAX_CPU_SECONDS = 20
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static harness *chosen;

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    bool is_program = chosen == fuzz_source || chosen == fuzz_ir;
    return is_program && size > 0 && seed % 3 != 0
               ? mutate_program((char *)bytes, size, capacity, seed)
               : LLVMFuzzerMutate(bytes, size, capacity);
}

static void on_hang(int number)
{
    (void)number;
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (chosen == NULL) {
        const char *name = getenv("HARNESS");
        chosen = harness_named(name != NULL ? name : "");
        if (chosen == NULL)
            finding("HARNESS must be one of:" HARNESSES(AS_WORD));
        signal(SIGPROF, on_hang);
    }
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MAX_CPU_SECONDS}, NULL);
    harness_run(chosen, bytes, size);
    return 0;
}
