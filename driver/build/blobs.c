/* blobs.c: ShaderMake's outputs. A blob is NVSP, then for each permutation the sizes of its key and
 * of its object, the key and the object. */
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/text.h"

enum {
    NAME_DIGITS = 8
};

static void add_forms(struct build *build, struct outputs *outputs, const char *stem,
                      const struct buffer *content, bool as_binary, bool as_header)
{
    struct arena *arena = build->arena;
    bool is_spirv = text_equal(setting_or(build->settings, SETTING_PLATFORM, ""), "SPIRV");
    const char *usual = is_spirv ? ".spirv" : ".dxil";
    const char *name =
        text_concat(arena, stem, setting_or(build->settings, SETTING_EXTENSION, usual));
    if (as_binary)
        add_output(build, outputs, name, *content);
    if (as_header) {
        struct buffer text = {.arena = arena};
        put_c_array(&text, "const unsigned char",
                    c_identifier(arena, text_concat(arena, path_name(stem), usual)), content);
        add_output(build, outputs, text_concat(arena, name, ".h"), text);
    }
}

static bool make_blob(struct build *build, const struct shader *shader, struct buffer *blob)
{
    buffer_puts(blob, "NVSP");
    VEC_FOR_EACH (index, &shader->jobs) {
        const struct job *job = &build->jobs.items[*index];
        if (job->defines.count == 0)
            return report_error(
                build->driver, NULL,
                "the blob of '%s' cannot hold a permutation without defines beside others",
                shader->name);
        buffer_put_u32(blob, (uint32_t)strlen(job->key));
        buffer_put_u32(blob, (uint32_t)job->object->content.size);
        buffer_puts(blob, job->key);
        buffer_append(blob, job->object->content.bytes, job->object->content.size);
    }
    return true;
}

bool add_shadermake_outputs(struct build *build, struct outputs *outputs)
{
    const struct settings *settings = build->settings;
    bool binary = setting_given(settings, SETTING_BINARY);
    bool header = setting_given(settings, SETTING_HEADER);
    bool header_blob = setting_given(settings, SETTING_HEADER_BLOB);
    bool binary_blob =
        setting_given(settings, SETTING_BINARY_BLOB) || !(binary || header || header_blob);
    VEC_FOR_EACH (job, &build->jobs) {
        bool is_bare = job->defines.count == 0; /* it is then its own blob */
        add_forms(build, outputs, job_stem(build->arena, job, NAME_DIGITS), &job->object->content,
                  binary || (is_bare && binary_blob), header || (is_bare && header_blob));
    }
    VEC_FOR_EACH (shader, &build->shaders) {
        struct buffer blob = {.arena = build->arena};
        if (!(binary_blob || header_blob) ||
            ((*shader)->jobs.count == 1 &&
             build->jobs.items[(*shader)->jobs.items[0]].defines.count == 0))
            continue;
        if (!make_blob(build, *shader, &blob))
            return false;
        add_forms(build, outputs, (*shader)->name, &blob, binary_blob, header_blob);
    }
    return true;
}
