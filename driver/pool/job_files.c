/* job_files.c: a worker's file provider. */
#include "compiler/support/map.h"
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/pool/serve.h"

struct file_content take_content(struct arena *arena, struct message *message)
{
    size_t size;
    const char *bytes = take_bytes(message, &size);
    char *copy = memcpy(arena_alloc(arena, size + FILE_PADDING), bytes, size);
    memset(copy + size, 0, FILE_PADDING);
    /* A handler's names need not be unique, so for #pragma once equal texts are one file. */
    return (struct file_content){
        .bytes = copy, .size = size, .identity = {~(uint64_t)size, hash_bytes(copy, size)}};
}

static bool may_open(const struct job_files *files, struct arena *arena, const char *path)
{
    if ((files->flags & HLSL_NO_SEARCH_PATH) == 0 && !files->asks_for_paths)
        return true;
    VEC_FOR_EACH (folder, &files->open_folders) {
        if (!text_starts_with(path, *folder))
            continue;
        const char *rest = path + strlen(*folder);
        if (*rest == '\0' || (path_is_separator(*rest) && !path_escapes(arena, rest + 1)))
            return true;
    }
    return false;
}

void exchange_with_library(const struct channel *channel, struct arena *arena,
                           struct message *message)
{
    enum message_kind kind;
    if (message_send(channel, message, NO_DEADLINE) != TRANSFER_DONE ||
        message_receive(channel, message, &kind, NO_DEADLINE) != TRANSFER_DONE ||
        kind != MESSAGE_ANSWER) {
        message_free(message);
        arena_fail(arena); /* unless memory ran out, nobody is left to hear the cause */
    }
}

static enum include_answer ask_library(void *self, struct arena *arena,
                                       const struct include_query *query, const char **path,
                                       struct file_content *content)
{
    const struct job_files *files = self;
    struct message message = {0};
    message_begin(&message, MESSAGE_INCLUDE);
    put_text(&message, query->name);
    put_text(&message, query->includer);
    put_number(&message, query->is_angled);
    exchange_with_library(files->channel, arena, &message);
    uint32_t answer = take_number(&message);
    const char *given = take_text(&message);
    *path = given[0] != '\0' ? arena_text(arena, given, strlen(given)) : NULL;
    *content = take_content(arena, &message);
    content->problem = content->bytes;
    message_free(&message);
    return (enum include_answer)MIN(answer, (uint32_t)INCLUDE_REFUSED);
}

static enum file_status ask_for_path(struct job_files *files, struct arena *arena, const char *path,
                                     struct file_content *content)
{
    const char *renamed;
    enum include_answer answer =
        ask_library(files, arena, &(struct include_query){.name = path}, &renamed, content);
    /* Equal texts in two folders are two files, which may include different ones. */
    const char *normal = path_normalize(arena, path);
    content->identity[0] = hash_bytes(normal, strlen(normal));
    if (answer == INCLUDE_SEARCH)
        content->problem = "the application does not serve it";
    return answer == INCLUDE_SERVED   ? FILE_OK
           : answer == INCLUDE_SEARCH ? FILE_MISSING
                                      : FILE_UNREADABLE;
}

static enum file_status read_file(void *self, struct arena *arena, const char *path,
                                  struct file_content *content)
{
    struct job_files *files = self;
    if (files->source_path != NULL && text_equal(path, files->source_path)) {
        *content = files->source;
        return FILE_OK;
    }
    if (may_open(files, arena, path))
        return files->flags & HLSL_FILES_STAY ? kept_files_read(files->kept, arena, path, content)
                                              : os_read_file(arena, path, content);
    if (files->asks_for_paths && (files->flags & REQUEST_HAS_HANDLER))
        return ask_for_path(files, arena, path, content);
    *content = (struct file_content){.problem = "the search path is switched off"};
    return FILE_MISSING;
}

static bool list_folder(void *self, struct arena *arena, const char *folder, text_list *names)
{
    return may_open(self, arena, folder) && os_list_folder(arena, folder, names);
}

struct file_provider job_file_provider(struct job_files *files)
{
    bool asks_for_names =
        (files->flags & REQUEST_HAS_HANDLER) && !(files->flags & HLSL_ASK_FOR_PATHS);
    return (struct file_provider){files, read_file, list_folder,
                                  asks_for_names ? ask_library : NULL};
}
