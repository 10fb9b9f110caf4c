/* products.c: loose objects, C headers, the manifest and its dependency rule. */
#include "compiler/support/json.h"
#include "compiler/support/json_writer.h"
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/commands/rules.h"
#include "driver/text.h"

#define OBJECT_FOLDER "objects"
#define MANIFEST_NAME "manifest.json"

enum {
    BYTES_PER_LINE = 16
};

static const char header_preamble[] = "/* Made by hlsl-build. */\n"
                                      "#pragma once\n"
                                      "#ifndef HLSL_PERMUTATION_1\n"
                                      "#define HLSL_PERMUTATION_1\n"
                                      "#include <stddef.h>\n"
                                      "#ifndef __cplusplus\n"
                                      "#include <stdalign.h>\n"
                                      "#endif\n"
                                      "struct hlsl_permutation {\n"
                                      "    const char *defines, *variant;\n"
                                      "    const unsigned char *bytes;\n"
                                      "    size_t size;\n"
                                      "};\n"
                                      "#endif\n\n";

const char *c_identifier(struct arena *arena, const char *text)
{
    char *name = arena_printf(arena, "g_%s", text);
    for (char *next = name; *next != '\0'; next++)
        if (!is_ascii_letter(*next) && !is_ascii_digit(*next))
            *next = '_';
    return name;
}

void put_c_array(struct buffer *out, const char *type, const char *name,
                 const struct buffer *content)
{
    static const char digits[] = "0123456789abcdef";
    buffer_printf(out, "%s %s[] = {", type, name);
    for (size_t i = 0; i < content->size; i++) {
        uint8_t byte = content->bytes[i];
        char item[] = {'\n', ' ', '0', 'x', digits[byte >> 4], digits[byte & 15], ','};
        size_t start = i % BYTES_PER_LINE == 0 ? 0 : 2;
        buffer_append(out, item + start, sizeof item - start);
    }
    buffer_puts(out, "\n};\n");
}

static void put_c_string(struct buffer *out, const char *text)
{
    buffer_puts(out, "\"");
    for (; *text != '\0'; text++) {
        if (*text < ' ' || *text > '~' || strchr("\"\\?", *text) != NULL)
            buffer_printf(out, "\\%03o", (uint8_t)*text);
        else
            buffer_put_u8(out, (uint8_t)*text);
    }
    buffer_puts(out, "\", ");
}

static struct buffer make_header(struct build *build, const struct shader *shader)
{
    struct arena *arena = build->arena;
    struct buffer text = {.arena = arena}, table = {.arena = arena};
    struct map arrays = {0};
    const char *name = c_identifier(arena, shader->name);
    buffer_puts(&text, header_preamble);
    VEC_FOR_EACH (index, &shader->jobs) {
        const struct job *job = &build->jobs.items[*index];
        const char *array = map_get(&arrays, pointer_key(job->object));
        if (array == NULL) {
            array = arena_printf(arena, "%s_object%u", name, arrays.count);
            map_put(arena, &arrays, pointer_key(job->object), array);
            put_c_array(&text, "alignas(4) static const unsigned char", array,
                        &job->object->content);
        }
        buffer_puts(&table, "    {");
        put_c_string(&table, job->key);
        put_c_string(&table, job->family->recipe->variant);
        buffer_printf(&table, "%s, sizeof %s},\n", array, array);
    }
    buffer_printf(&text, "\nstatic const struct hlsl_permutation %s[] = {\n%s};\n", name,
                  buffer_text(&table));
    return text;
}

static const char *object_file(struct arena *arena, const struct job *job)
{
    return arena_printf(arena, OBJECT_FOLDER "/%s.%s", digest_text(job->object->key).digits,
                        job->family->recipe->extension);
}

static void put_member(struct buffer *out, const char *key, const char *text)
{
    buffer_puts(out, key);
    json_put_string(out, text);
}

/* On one line, since there may be a million. */
static const char *describe_job(struct build *build, const struct job *job)
{
    const struct recipe *recipe = job->family->recipe;
    struct buffer line = {.arena = build->scratch};
    put_member(&line, "{\"name\": ", job->shader->name);
    put_member(&line, ", \"entry\": ", recipe->entry_point);
    put_member(&line, ", \"defines\": ", job->key);
    put_member(&line, ", \"variant\": ", recipe->variant);
    put_member(&line, ", \"digest\": ", digest_text(job->object->key).digits);
    if (build->outputs & OUTPUT_FILES)
        put_member(&line, ", \"file\": ", object_file(build->scratch, job));
    buffer_printf(&line, ", \"size\": %zu}", job->object->content.size);
    return buffer_text(&line);
}

static struct buffer make_manifest(struct build *build)
{
    struct buffer text = {.arena = build->arena};
    struct json_writer json = json_begin(&text, "hlsl-build");
    json_open(&json, "jobs", '[');
    VEC_FOR_EACH (job, &build->jobs) {
        arena_reset(build->scratch);
        json_raw(&json, NULL, describe_job(build, job));
    }
    json_close(&json, ']');
    json_close(&json, '}');
    return text;
}

static void add_objects(struct build *build, struct outputs *outputs)
{
    struct map added = {0};
    VEC_FOR_EACH (job, &build->jobs) {
        if (map_get(&added, pointer_key(job->object)) != NULL)
            continue;
        map_put(build->arena, &added, pointer_key(job->object), job);
        add_output(build, outputs, object_file(build->arena, job), job->object->content);
    }
}

bool write_products(struct build *build)
{
    struct outputs outputs = {.rule_target = output_path(build, MANIFEST_NAME)};
    struct buffer pack = {.arena = build->arena}, rule = {.arena = build->arena};
    unbundle_debug_files(build, &outputs);
    if (build->settings->is_shadermake && !add_shadermake_outputs(build, &outputs))
        return false;
    if (build->outputs & OUTPUT_FILES)
        add_objects(build, &outputs);
    if (build->outputs & OUTPUT_HEADERS)
        VEC_FOR_EACH (shader, &build->shaders)
            add_output(build, &outputs, text_concat(build->arena, (*shader)->name, ".h"),
                       make_header(build, *shader));
    if (build->outputs & OUTPUT_PACK) {
        if (!make_pack(build, &pack))
            return false;
        add_output(build, &outputs, "shaders.pack", pack);
    }
    list_sort(&build->inputs);
    if (!put_dependency_rule(build->driver, &rule, &(text_list){&outputs.rule_target, 1, 1},
                             &build->inputs))
        return false;
    put_empty_rules(build->driver, &rule, &build->inputs);
    add_output(build, &outputs, "manifest.d", rule);
    add_output(build, &outputs, MANIFEST_NAME, make_manifest(build));
    if (!publish(build, &outputs))
        return false;
    remove_unpublished(build, OBJECT_FOLDER);
    return true;
}
