/* dxil_fixture.h: for unit tests that start from a compiled container. */
#ifndef HLSL_TESTS_DXIL_FIXTURE_H
#define HLSL_TESTS_DXIL_FIXTURE_H

#include "targets/compile.h"
#include "targets/dxil/dxil.h"
#include "tests/unit/fixture.h"

#include <stdlib.h>

struct sample {
    enum stage stage;
    uint32_t model;
    const char *source; /* whose entry point is `main` */
    const char *option; /* a target option, "enable-16bit-types", "Zi" or NULL */
    const char *value;
};

static inline enum file_status read_sample(void *source, struct arena *arena, const char *path,
                                           struct file_content *content)
{
    struct file_provider disk = disk_files();
    if (!text_equal(path, "sample.hlsl"))
        return disk.read(disk.self, arena, path, content);
    size_t size = strlen(source);
    *content = (struct file_content){
        .bytes = memcpy(arena_zalloc(arena, size + FILE_PADDING), source, size), .size = size};
    return FILE_OK;
}

static inline struct buffer compile_sample(struct arena *arena, const struct sample *sample)
{
    const char *root = getenv("srcdir") != NULL ? getenv("srcdir") : "..";
    const char *option = sample->option != NULL ? sample->option : "";
    struct compile_request request = {
        .path = "sample.hlsl",
        .entry_point = "main",
        .language = 2021,
        .target = {.triple = "dxil",
                   .stage = sample->stage,
                   .shader_model = SHADER_MODEL(6, sample->model),
                   .optimization = text_equal(option, "Zi") ? 0 : 3,
                   .native_16bit = text_equal(option, "enable-16bit-types"),
                   .debug_info = text_equal(option, "Zi")},
    };
    VEC_PUSH(arena, &request.target.options,
             (struct target_option){option, {sample->value}, sample->value != NULL});
    VEC_PUSH(arena, &request.layers, arena_printf(arena, "%s/config/lib/base", root));
    for (uint32_t model = 4; model <= sample->model; model++)
        VEC_PUSH(arena, &request.layers, arena_printf(arena, "%s/config/lib/sm6.%u", root, model));

    struct file_provider files = {
        .self = (void *)sample->source, .read = read_sample, .list = disk_files().list};
    struct compile_result result;
    compile(&request, &files, &dxil_target, &result);
    if (!result.succeeded)
        fail_msg("%s\n%s", sample->source, result.diagnostics.items[0].message);
    struct buffer object = {.arena = arena};
    buffer_append(&object, result.output.bytes, result.output.size);
    compile_result_free(&result);
    return object;
}

#endif
