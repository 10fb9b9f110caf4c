/* source.c: a libFuzzer harness that compiles its input as a shader. docs/testing.md has its use.
 * The input is included rather than compiled directly, so that its bodies are parsed twice. */
#include "targets/compile.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

struct input {
    const char *bytes;
    size_t size;
};

static enum file_status give(struct arena *arena, struct input input, struct file_content *content)
{
    char *padded = arena_zalloc(arena, input.size + FILE_PADDING);
    *content =
        (struct file_content){memcpy(padded, input.bytes, input.size), input.size, {0}, NULL};
    return FILE_OK;
}

/* Nothing on the disk can be read but the library. */
static enum file_status read_file(void *self, struct arena *arena, const char *path,
                                  struct file_content *content)
{
    static const char main_text[] = "#include \"input\"\n";
    if (text_equal(path, "main"))
        return give(arena, (struct input){main_text, sizeof main_text - 1}, content);
    if (text_equal(path, "input"))
        return give(arena, *(struct input *)self, content);
    if (!text_starts_with(path, LIBRARY_FOLDER "/") || strstr(path + sizeof LIBRARY_FOLDER, ".."))
        return FILE_MISSING;
    return disk_files().read(NULL, arena, path, content);
}

static bool contains(struct input input, const char *text)
{
    for (size_t i = 0; i + strlen(text) <= input.size; i++) {
        if (memcmp(input.bytes + i, text, strlen(text)) == 0)
            return true;
    }
    return false;
}

/* The input's size chooses the target and the version of the language. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct input input = {(const char *)bytes, size};
    struct file_provider files = {.self = &input, .read = read_file, .list = disk_files().list};
    const char *layers[] = {LIBRARY_FOLDER "/base", LIBRARY_FOLDER "/emulation",
                            LIBRARY_FOLDER "/spirv"};
    bool is_spirv = size % 2 != 0;
    bool is_compute = contains(input, "numthreads");
    static const char triples[2][2][40] = {
        {"dxil-pc-shadermodel6.6-pixel", "dxil-pc-shadermodel6.6-compute"},
        {"spirv1.6-unknown-vulkan1.3-pixel", "spirv1.6-unknown-vulkan1.3-compute"},
    };
    struct compile_request request = {
        .path = "main",
        .entry_point = "main",
        .target = {.triple = triples[is_spirv][is_compute],
                   .stage = is_compute ? STAGE_COMPUTE : STAGE_PIXEL,
                   .shader_model = SHADER_MODEL(6, 6),
                   .optimization = 3},
        .layers = {layers, 2 + is_spirv, COUNT_OF(layers)},
        .language = size % 7 == 0 ? 2018 : 2021,
        .verify_ir = true,
    };
    struct compile_result result;
    compile(&request, &files, target_find(is_spirv ? "spirv" : "dxil"), &result);
    VEC_FOR_EACH (diagnostic, &result.diagnostics) {
        if (text_starts_with(diagnostic->message, "internal error"))
            abort();
    }
    compile_result_free(&result);
    return 0;
}
