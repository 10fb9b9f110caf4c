/* threads.c: 64 threads compile at once, each its own shaders through its own include handler.
 * Later rounds must leave the heap and the descriptors as the first left them. The argument is the
 * number of rounds. */
#include "tests/dxcompiler/client.h"
#include "tests/pool/processes.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREAD_COUNT = 64,
    /* For the pool's threads, which come as they are needed. A leak of one result a job is more. */
    HEAP_SLACK = 256 << 10,
    DESCRIPTORS_PER_WORKER = 3,
};

struct usage {
    size_t heap, descriptors; /* but for those of workers */
};

#ifdef __GLIBC__
#include <malloc.h>

static struct usage measure(void)
{
    int children[MAX_CHILDREN];
    size_t workers = list_children(getpid(), children);
    return (struct usage){mallinfo2().uordblks,
                          count_open_files(getpid()) - DESCRIPTORS_PER_WORKER * workers};
}
#else
static struct usage measure(void)
{
    return (struct usage){0};
}
#endif

struct caller {
    const struct handler_methods *methods;
    pthread_t thread, self;
    unsigned value;
    bool is_right;
};

static pthread_barrier_t start;

static hresult COM_CALL load(void *self, const wchar_t *path, void **blob)
{
    struct caller *caller = self;
    char text[64];
    caller->is_right &=
        pthread_equal(caller->self, pthread_self()) && wcsstr(path, L"value.h") != NULL;
    snprintf(text, sizeof text, "#define VALUE %s%u\n", caller->value % 8 == 0 ? "absent" : "",
             caller->value);
    *blob = copy_blob(text_of(text));
    return COM_OK;
}

static bool disassembly_has(void *object, const char *text)
{
    void *compiler = create(CLSID_COMPILER, IID_COMPILER_3), *result;
    struct text bytes = content(object);
    CALL(compiler, DISASSEMBLE, &bytes, com_guid(IID_RESULT), &result);
    bool is_there = output_has(result, DISASSEMBLY, text);
    com_release(result);
    com_release(compiler);
    return is_there;
}

static void *work(void *self)
{
    struct caller *caller = self;
    caller->self = pthread_self();
    pthread_barrier_wait(&start);
    void *result = compile(text_of("#include \"value.h\"\nRWStructuredBuffer<uint> data;\n"
                                   "[numthreads(1, 1, 1)] void main() { data[0] = VALUE; }\n"),
                           caller->value % 2 == 0 ? ARGUMENTS(L"-Tcs_6_0", L"-Zi")
                                                  : ARGUMENTS(L"-Tcs_6_0", L"-spirv"),
                           caller);
    char value[16];
    snprintf(value, sizeof value, "%u", caller->value);
    if (caller->value % 8 == 0)
        caller->is_right &= status_of(result) == COM_FAIL && output_has(result, ERRORS, value);
    else
        caller->is_right &=
            status_of(result) == COM_OK && disassembly_has(output(result, OBJECT), value);
    if (!caller->is_right)
        fprintf(stderr, "wrong result for %s\n%.*s", value,
                (int)content(output(result, ERRORS)).size,
                (const char *)content(output(result, ERRORS)).bytes);
    com_release(result);
    return NULL;
}

static bool run_round(unsigned round)
{
    static const struct handler_methods methods = {.load = load};
    struct caller callers[THREAD_COUNT];
    bool is_right = true;
    for (unsigned i = 0; i < THREAD_COUNT; i++) {
        callers[i] = (struct caller){
            .methods = &methods, .value = 7000000 + round * THREAD_COUNT + i, .is_right = true};
        if (pthread_create(&callers[i].thread, NULL, work, &callers[i]) != 0)
            abort();
    }
    for (unsigned i = 0; i < THREAD_COUNT; i++) {
        pthread_join(callers[i].thread, NULL);
        is_right &= callers[i].is_right;
    }
    return is_right;
}

int main(int argc, char **argv)
{
    unsigned rounds = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 4;
    pthread_barrier_init(&start, NULL, THREAD_COUNT);
    bool is_right = run_round(0);
    struct usage first = measure();
    for (unsigned round = 1; round < rounds; round++)
        is_right &= run_round(round);
    struct usage last = measure();
    printf("heap %zu, then %zu; descriptors %zu, then %zu\n", first.heap, last.heap,
           first.descriptors, last.descriptors);
    return is_right && last.heap <= first.heap + HEAP_SLACK && last.descriptors == first.descriptors
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
