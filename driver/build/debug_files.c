/* debug_files.c: the files of -Fd. A bundle's fields are the object, that file's name and its
 * content. */
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/build/record.h"
#include "driver/pool/hlsl.h"

const struct object *keep_bundle(struct build *build, hlsl_job *result)
{
    static const uint8_t parts[] = {HLSL_OUTPUT_OBJECT, HLSL_OUTPUT_DEBUG_NAME,
                                    HLSL_OUTPUT_DEBUG_DATA};
    struct buffer fields = {.arena = build->scratch};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        size_t size;
        const void *bytes = hlsl_get_output(result, (hlsl_output)parts[i], &size);
        field_put_bytes(&fields, bytes, size);
    }
    return keep_object(build, fields.bytes, fields.size);
}

/* With -Zsb, equal code has one name, and the first job's file serves for all. */
void unbundle_debug_files(struct build *build, struct outputs *outputs)
{
    struct set named = {0};
    VEC_FOR_EACH (job, &build->jobs) {
        const char *folder = job->family->recipe->debug_folder;
        if (folder == NULL)
            continue;
        const char *bundle = (const char *)job->object->content.bytes;
        struct cursor fields = {bundle, bundle + job->object->content.size, false};
        size_t size;
        const char *bytes = field_take_bytes(&fields, &size);
        job->object = keep_object(build, bytes, size);
        const char *path =
            path_join(build->arena, folder, path_name(field_take_bytes(&fields, &size)));
        bytes = field_take_bytes(&fields, &size);
        if (size > 0 && table_add(build->arena, &named, text_key(path)))
            add_output(build, outputs, path,
                       (struct buffer){.bytes = (uint8_t *)bytes, .size = size});
    }
}
