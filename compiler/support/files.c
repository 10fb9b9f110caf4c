/* files.c: the provider of the machine's own files. */
#include "compiler/support/files.h"

#include "compiler/support/os.h"

static enum file_status read_from_disk(void *self, struct arena *arena, const char *path,
                                       struct file_content *content)
{
    (void)self;
    return os_read_file(arena, path, content);
}

static bool list_on_disk(void *self, struct arena *arena, const char *folder, text_list *names)
{
    (void)self;
    return os_list_folder(arena, folder, names);
}

struct file_provider disk_files(void)
{
    return (struct file_provider){.read = read_from_disk, .list = list_on_disk};
}
