/* transport.c: the harnesses of what travels between our programs: packs and messages. */
#include "compiler/support/map.h"
#include "driver/build/hlsl_pack.h"
#include "driver/build/pack_format.h"
#include "driver/pool/pool.h"
#include "driver/pool/serve.h"
#include "tests/fuzz/fuzz.h"

enum {
    MEMORY_LIMIT = 1 << 30
};

/* Stored only so that the reads behind it are made. */
static volatile uint64_t digest_of_reads;

static void read_bytes(const void *bytes, size_t size)
{
    digest_of_reads = hash_bytes(bytes, size);
}

static void read_text(const char *text)
{
    read_bytes(text, strlen(text));
}

/* The size in the header is put right, or a pack could never grow or shrink. */
bool fuzz_pack(struct driver *driver, const struct file_content *input)
{
    static const hlsl_pack_device devices[] = {
        {"dxil", 0, HLSL_PACK_VERSION_OF(6, 6), true},
        {"spirv", HLSL_PACK_VERSION_OF(1, 3), 0, false},
    };
    static const char *const defines[] = {"A=1", "B=0"};
    struct buffer copy = {.bytes = (uint8_t *)exact_bytes(driver->arena, input),
                          .size = input->size};
    if (copy.size >= HEADER_WORDS * sizeof(uint32_t))
        buffer_patch_u32(&copy, HEADER_SIZE * sizeof(uint32_t), (uint32_t)copy.size);
    hlsl_pack pack;
    hlsl_pack_open(&pack, copy.bytes, copy.size);
    bool has_found = false;
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        for (size_t count = 0; count <= COUNT_OF(defines); count++) {
            hlsl_pack_shader shader;
            if (hlsl_pack_find(&pack, "a", defines, count, &devices[i], &shader) != HLSL_PACK_OK)
                continue;
            read_bytes(shader.bytes, shader.size);
            read_text(shader.variant);
            has_found = true;
        }
    }
    return has_found;
}

static void on_include(void *context, const hlsl_include_query *query, hlsl_include *include)
{
    (void)context;
    hlsl_include_serve(include, query->name, query->includer, strlen(query->includer));
}

static int on_unit(void *context, const hlsl_unit *unit)
{
    (void)context;
    read_text(unit->tokens);
    read_text(unit->macros);
    read_bytes(unit->inputs, unit->inputs_size);
    return true;
}

static bool listen_to_worker(void)
{
    static hlsl_instance instance = {.lock = PTHREAD_MUTEX_INITIALIZER};
    hlsl_job job = {.on_include = on_include, .on_unit = on_unit};
    message_begin(&job.request, MESSAGE_REQUEST);
    hlsl_status status = converse(&instance, &(struct worker){0}, &job);
    const struct result *result = &job.result;
    if (status == HLSL_OK || status == HLSL_FAILED) {
        for (size_t i = 0; i < OUTPUT_COUNT; i++)
            read_bytes(result->outputs[i].bytes, result->outputs[i].size);
        for (size_t i = 0; i < LIST_COUNT; i++)
            for (const char **text = result->lists[i]; *text != NULL; text++)
                read_text(*text);
        for (uint32_t i = 0; i < result->diagnostic_count; i++)
            read_text(result->diagnostics[i].message);
    }
    free_result(&job.result);
    message_free(&job.request);
    return status == HLSL_OK;
}

/* The input is all that one end hears: the worker if it starts with a request, or the library. */
bool fuzz_messages(struct driver *driver, const struct file_content *input)
{
    uint32_t kind;
    memcpy(&kind, input->bytes, sizeof kind);
    return kind == MESSAGE_REQUEST
               ? serve_jobs(&(struct channel){0}, driver->program_folder, MEMORY_LIMIT)
               : listen_to_worker();
}
