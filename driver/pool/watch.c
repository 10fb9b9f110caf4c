/* watch.c: tells the library what preprocessing read and gave, and asks whether to go on. */
#include "compiler/preprocess/preprocess.h"
#include "compiler/support/map.h"
#include "driver/pool/inputs.h"
#include "driver/pool/serve.h"
#include "driver/text.h"

static void note_input(struct watch *watch, enum input_kind kind, struct digest digest,
                       const char *path)
{
    buffer_put_u8(&watch->inputs, (uint8_t)kind);
    buffer_puts(&watch->inputs, digest_text(digest).digits);
    buffer_append(&watch->inputs, path, strlen(path) + 1);
}

static enum file_status read_file(void *self, struct arena *arena, const char *path,
                                  struct file_content *content)
{
    struct watch *watch = self;
    enum file_status status = watch->files.read(watch->files.self, arena, path, content);
    if (!watch->is_over && status == FILE_OK)
        note_input(watch, INPUT_FILE, digest_of(content->bytes, content->size), path);
    else if (!watch->is_over)
        note_input(watch, INPUT_MISSING, (struct digest){0}, path);
    return status;
}

static bool list_folder(void *self, struct arena *arena, const char *folder, text_list *names)
{
    struct watch *watch = self;
    bool exists = watch->files.list(watch->files.self, arena, folder, names);
    if (!watch->is_over)
        note_input(watch, INPUT_FOLDER,
                   digest_add_texts((struct digest){0}, exists ? names : &(text_list){0}), folder);
    return exists;
}

static enum include_answer include(void *self, struct arena *arena,
                                   const struct include_query *query, const char **path,
                                   struct file_content *content)
{
    const struct watch *watch = self;
    return watch->files.include(watch->files.self, arena, query, path, content);
}

/* All that later phases see, but for places. Whether a macro gave a token decides some warnings. */
static struct digest digest_unit(struct context *context, const struct preprocessed *unit)
{
    const struct name_table *names = &context->names;
    uint64_t *spellings = ARENA_ARRAY(context->arena, uint64_t, names->entries.count);
    struct digest digest = {0};
    VEC_FOR_EACH (token, &unit->tokens) {
        name_id name = token->kind >= TOKEN_NUMBER ? token->name : NO_NAME;
        if (UNLIKELY(spellings[name] == 0))
            spellings[name] = digest_of(name_text(names, name), name_length(names, name)).low;
        digest = digest_mix(digest, spellings[name],
                            (uint64_t)token->kind << 16 | (uint64_t)token->flags << 8 |
                                source_is_expansion(token->loc));
    }
    VEC_FOR_EACH (diagnostic, &context->diag.list)
        digest = digest_add_text(digest, diagnostic->message);
    digest = digest_add_texts(digest, &unit->diagnostic_pragmas);
    return digest_add_text(digest, unit->root_signature != NULL ? unit->root_signature : "");
}

static bool ask_library(void *self, struct context *context, const struct preprocessed *unit)
{
    struct watch *watch = self;
    struct digest_text tokens = digest_text(digest_unit(context, unit));
    const char *macros = list_join(context->arena, &unit->macros_consulted, " ");
    struct message message = {0};
    watch->is_over = true;
    message_begin(&message, MESSAGE_UNIT);
    put_text(&message, tokens.digits);
    put_text(&message, macros);
    put_bytes(&message, watch->inputs.bytes, watch->inputs.size);
    exchange_with_library(watch->channel, context->arena, &message);
    bool goes_on = take_number(&message) != 0;
    message_free(&message);
    return goes_on;
}

void watch_job(struct watch *watch, struct driver *driver, const struct channel *channel,
               struct compile_request *request)
{
    *watch = (struct watch){channel, driver->files, {.arena = driver->arena}, false};
    driver->files = (struct file_provider){watch, read_file, list_folder,
                                           watch->files.include != NULL ? include : NULL};
    request->watcher = (struct unit_watcher){watch, ask_library};
}
