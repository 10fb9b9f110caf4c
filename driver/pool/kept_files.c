/* kept_files.c: what a worker has read, for the jobs that promise that it stays as it is. */
#include "compiler/preprocess/replay.h"
#include "compiler/support/os.h"
#include "driver/digest.h"
#include "driver/pool/serve.h"

enum {
    MAX_KEPT_BYTES = 32 << 20, /* their tokens take some four times as much */
    ENTRY_COST = 256,
};

struct kept_file {
    struct digest key;
    enum file_status status;
    struct file_content content;
    struct digest digest;
};

void kept_files_begin_job(struct kept_files *kept, struct arena *arena, const char *folder)
{
    if (kept->size > MAX_KEPT_BYTES)
        kept_files_free(kept);
    if (kept->tokens == NULL)
        arena_init(&kept->arena, NULL);
    kept->arena.on_failure = arena->on_failure;
    if (kept->tokens == NULL)
        kept->tokens = token_store_new(&kept->arena);
    kept->folder = digest_add_text((struct digest){0}, folder);
}

void kept_files_free(struct kept_files *kept)
{
    arena_free(&kept->arena);
    *kept = (struct kept_files){0};
}

static const struct kept_file *keep(struct kept_files *kept, struct arena *arena, const char *path)
{
    kept->arena.on_failure = arena->on_failure;
    bool is_new;
    struct kept_file *file = table_intern(
        &kept->arena, &kept->files, digest_add_text(kept->folder, path), sizeof *file, &is_new);
    if (!is_new)
        return file;
    file->status = os_read_file(&kept->arena, path, &file->content);
    file->content.lasts = true;
    if (file->status == FILE_OK)
        file->digest = digest_of(file->content.bytes, file->content.size);
    kept->size += file->content.size + ENTRY_COST;
    return file;
}

enum file_status kept_files_read(struct kept_files *kept, struct arena *arena, const char *path,
                                 struct file_content *content)
{
    const struct kept_file *file = keep(kept, arena, path);
    *content = file->content;
    return file->status;
}

struct digest kept_files_digest(struct kept_files *kept, struct arena *arena, const char *path)
{
    return keep(kept, arena, path)->digest;
}
