/* disk.c: reads files into blobs. */
#include "driver/dxcompiler/disk.h"

#include "compiler/support/os.h"
#include "driver/dxcompiler/includes.h"
#include "driver/dxcompiler/scratch.h"

static hresult read_file(struct arena *arena, const wchar_t *path, uint32_t code_page, void **blob)
{
    struct file_content file;
    enum file_status status = os_read_file(arena, narrow(arena, path), &file);
    if (status != FILE_OK)
        return status == FILE_MISSING ? COM_FILE_NOT_FOUND : COM_ACCESS_DENIED;
    struct dxc_buffer content = {file.bytes, file.size, code_page};
    if (code_page != CODE_PAGE_UNKNOWN)
        content = without_order_mark(content);
    /* The blob has the file's size, whereas a copy of text would count a NUL. */
    void *copy = blob_of_bytes(content.bytes, content.size);
    if (copy == NULL)
        return COM_OUT_OF_MEMORY;
    content.bytes = blob_content(copy).bytes;
    hresult outcome = com_give(blob_view(content, copy), blob);
    com_release(copy);
    return outcome;
}

hresult load_file(const wchar_t *path, const uint32_t *code_page, void **blob)
{
    if (path == NULL || blob == NULL)
        return com_refuse(COM_POINTER, blob);
    *blob = NULL;
    RETURN_WITH_SCRATCH(
        read_file(scratch, path, code_page != NULL ? *code_page : CODE_PAGE_UNKNOWN, blob));
}

static hresult COM_CALL load_from_disk(void *self, const wchar_t *path, void **blob)
{
    (void)self;
    return load_file(path, NULL, blob);
}

static const struct handler_methods disk_methods = {UNKNOWN_METHODS, load_from_disk};

void *disk_handler_new(void)
{
    return com_new(sizeof(struct com_object), &disk_methods, COM_BIT(IID_INCLUDE_HANDLER), NULL);
}

bool is_disk_handler(void *handler)
{
    return COM_METHODS(handler_methods, handler) == &disk_methods;
}
