/* inputs.c: compares what jobs once read with the disk, looking at each path once. */
#include "driver/pool/inputs.h"

#include "compiler/support/os.h"
#include "driver/build/cache.h"
#include "driver/text.h"

struct probe {
    struct digest key;
    bool exists;
    struct digest_text found;
};

struct input_set *keep_inputs(struct build *build, const char *texts, size_t size, bool *is_new)
{
    struct input_set *inputs = table_intern(build->arena, &build->input_sets,
                                            digest_of(texts, size), sizeof *inputs, is_new);
    if (inputs->texts == NULL) {
        inputs->texts = arena_text(build->arena, texts, size);
        inputs->size = size;
    }
    return inputs;
}

static const struct probe *probe_path(struct build *build, const char *path, bool is_folder)
{
    bool is_new;
    struct probe *probe =
        table_intern(build->arena, &build->probes,
                     digest_add_text((struct digest){is_folder, 0}, path), sizeof *probe, &is_new);
    if (!is_new)
        return probe;
    struct digest digest = {0};
    struct file_content content;
    text_list names;
    if (is_folder) {
        probe->exists = os_list_folder(build->scratch, path, &names);
        digest = digest_add_texts(digest, &names);
    } else {
        enum file_status status = os_read_file(build->scratch, path, &content);
        probe->exists = status != FILE_MISSING;
        if (probe->exists)
            digest = digest_of(content.bytes, content.size);
    }
    probe->found = digest_text(digest);
    return probe;
}

const char *input_change(struct build *build, const char *input)
{
    if (strlen(input) < INPUT_PATH_OFFSET)
        return "the record of an input is damaged";
    const char *path = input + INPUT_PATH_OFFSET;
    const struct probe *probe = probe_path(build, path, input[0] == INPUT_FOLDER);
    if (memcmp(input + 1, probe->found.digits, DIGEST_TEXT_LENGTH) == 0)
        return NULL;
    const char *news = input[0] == INPUT_MISSING ? "would now be found"
                       : probe->exists           ? "has changed"
                                                 : "is gone";
    return arena_printf(build->arena, "'%s' %s", path, news);
}

const char *inputs_change(struct build *build, const struct input_set *inputs)
{
    FOR_EACH_INPUT (input, inputs) {
        const char *change = input_change(build, input);
        if (change != NULL)
            return change;
    }
    return NULL;
}

void list_input(struct build *build, const char *input)
{
    if (!table_add(build->arena, &build->listed, text_key(input)) || input[0] != INPUT_FILE)
        return;
    VEC_PUSH(build->arena, &build->inputs, input + INPUT_PATH_OFFSET);
    /* A layer lies elsewhere on another machine. */
    VEC_FOR_EACH (folder, &build->layers)
        if (text_starts_with(input + INPUT_PATH_OFFSET, text_concat(build->scratch, *folder, "/")))
            return;
    VEC_PUSH(build->arena, &build->sources, input);
}

void list_inputs(struct build *build)
{
    VEC_FOR_EACH (job, &build->jobs) {
        if (job->trace == NULL || job->trace->inputs->is_listed)
            continue;
        job->trace->inputs->is_listed = true;
        FOR_EACH_INPUT (input, job->trace->inputs)
            list_input(build, input);
    }
}
