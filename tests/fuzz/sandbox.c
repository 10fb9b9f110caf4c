/* sandbox.c: the linker's --wrap puts these in the place of the system's functions, so that no
 * input can reach the machine's files. */
#include "compiler/support/os.h"
#include "compiler/support/process.h"
#include "tests/fuzz/fuzz.h"

#define STAND_IN(name) __typeof__(name) sandbox_##name __asm__("__wrap_" #name)
#define ORIGINAL(name) __typeof__(name) original_##name __asm__("__real_" #name)

STAND_IN(os_read_file);
STAND_IN(os_list_folder);
STAND_IN(channel_read);
STAND_IN(channel_write);
STAND_IN(process_enter_folder);
ORIGINAL(os_read_file);
ORIGINAL(os_list_folder);

static struct file_content served;
static size_t heard;

void sandbox_serve(const struct file_content *input)
{
    served = *input;
    heard = 0;
}

static bool is_shipped(const char *path)
{
    return text_starts_with(path, CONFIG_FOLDER) &&
           strstr(path + strlen(CONFIG_FOLDER), "..") == NULL;
}

enum file_status sandbox_os_read_file(struct arena *arena, const char *path,
                                      struct file_content *content)
{
    static const char nothing[FILE_PADDING];
    if (is_shipped(path))
        return original_os_read_file(arena, path, content);
    if (text_equal(path, INPUT_PATH))
        *content = served;
    else if (text_ends_with(path, ".hlsl"))
        *content = (struct file_content){.bytes = nothing};
    else
        *content = (struct file_content){.problem = "it is outside the sandbox"};
    return content->bytes != NULL ? FILE_OK : FILE_MISSING;
}

bool sandbox_os_list_folder(struct arena *arena, const char *folder, text_list *names)
{
    return is_shipped(folder) && original_os_list_folder(arena, folder, names);
}

enum transfer sandbox_channel_read(const struct channel *channel, void *bytes, size_t size,
                                   uint64_t deadline)
{
    (void)channel;
    (void)deadline;
    if (size > served.size - heard)
        return TRANSFER_CLOSED;
    memcpy(bytes, served.bytes + heard, size);
    heard += size;
    return TRANSFER_DONE;
}

enum transfer sandbox_channel_write(const struct channel *channel, const void *bytes, size_t size,
                                    uint64_t deadline)
{
    (void)channel;
    (void)bytes;
    (void)size;
    (void)deadline;
    return TRANSFER_DONE;
}

bool sandbox_process_enter_folder(const char *path)
{
    return path[0] != '\0';
}
