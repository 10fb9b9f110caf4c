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
        note_input(watch, INPUT_FILE,
                   content->lasts ? kept_files_digest(watch->job->kept, arena, path)
                                  : digest_of(content->bytes, content->size),
                   path);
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

/* All that later phases see of a token, but for its place. Whether a macro gave it decides some
 * warnings. */
static ALWAYS_INLINE uint64_t token_word(const uint64_t *spellings, const struct token *token)
{
    return spellings[token->kind >= TOKEN_NUMBER ? token->name : NO_NAME] ^
           ((uint64_t)token->kind << 16 | (uint64_t)token->flags << 8 |
            source_is_expansion(token->loc));
}

static struct digest digest_unit(struct context *context, const struct preprocessed *unit)
{
    const struct name_table *names = &context->names;
    uint64_t *spellings = arena_alloc(context->arena, names->entries.count * sizeof *spellings);
    for (name_id name = 0; name < names->entries.count; name++)
        spellings[name] = digest_of(name_text(names, name), name_length(names, name)).low;
    const struct token *tokens = unit->tokens.items;
    struct digest digest = {unit->tokens.count, 0};
    /* Two at a time, which may leave out the last: it is always the end. */
    for (uint32_t i = 0; i + 1 < unit->tokens.count; i += 2)
        digest = digest_mix(digest, token_word(spellings, &tokens[i]),
                            token_word(spellings, &tokens[i + 1]));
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
    exchange_with_library(watch->job->channel, context->arena, &message);
    bool goes_on = take_number(&message) != 0;
    message_free(&message);
    return goes_on;
}

void watch_job(struct watch *watch, struct driver *driver, const struct job_files *job,
               struct compile_request *request)
{
    *watch = (struct watch){job, driver->files, {.arena = driver->arena}, false};
    driver->files = (struct file_provider){watch, read_file, list_folder,
                                           watch->files.include != NULL ? include : NULL};
    request->watcher = (struct unit_watcher){watch, ask_library};
}
