/* blob.c: the objects that hold or borrow bytes. */
#include "driver/dxcompiler/blob.h"

#include "driver/dxcompiler/scratch.h"

/* The start of IMalloc. */
struct allocator_methods {
    struct unknown_methods unknown;
    void *(COM_CALL *allocate)(void *self, size_t size);
    void *(COM_CALL *resize)(void *self, void *block, size_t size);
    void(COM_CALL *free)(void *self, void *block);
};

struct blob {
    struct com_object object;
    struct dxc_buffer content;
    void *keeper;
    const void *block; /* if the keeper is an allocator */
    uint64_t storage[];
};

/* Zero where a blob cannot be a string. */
static size_t unit_size(uint32_t code_page)
{
    return code_page == CODE_PAGE_UTF8 ? 1 : code_page == CODE_PAGE_WIDE ? sizeof(wchar_t) : 0;
}

static bool is_string(const struct dxc_buffer *content)
{
    size_t unit = unit_size(content->code_page), size = content->size;
    return unit != 0 && size % unit == 0 &&
           (size == 0 || memcmp((const char *)content->bytes + size - unit, L"", unit) == 0);
}

static void *COM_CALL get_string(void *self)
{
    return (void *)((struct blob *)self)->content.bytes;
}

/* Some callers tell an empty blob by its pointer, as DXC's own program does. */
static void *COM_CALL get_bytes(void *self)
{
    return ((struct blob *)self)->content.size != 0 ? get_string(self) : NULL;
}

static size_t COM_CALL get_size(void *self)
{
    return ((struct blob *)self)->content.size;
}

static hresult COM_CALL get_encoding(void *self, com_bool *is_known, uint32_t *code_page)
{
    if (is_known == NULL || code_page == NULL)
        return COM_POINTER;
    *code_page = ((struct blob *)self)->content.code_page;
    *is_known = *code_page != CODE_PAGE_UNKNOWN;
    return COM_OK;
}

static size_t COM_CALL get_string_length(void *self)
{
    const struct dxc_buffer *content = &((struct blob *)self)->content;
    return content->size == 0 ? 0 : content->size / MAX(unit_size(content->code_page), 1U) - 1;
}

static const struct blob_methods methods = {
    UNKNOWN_METHODS, get_bytes, get_size, get_encoding, get_string, get_string_length,
};

static void clear(void *self)
{
    struct blob *blob = self;
    if (blob->block != NULL)
        COM_METHODS(allocator_methods, blob->keeper)->free(blob->keeper, (void *)blob->block);
    com_release(blob->keeper);
}

/* The storage has room for two more units, and stands for the content of an empty blob. */
static struct blob *new_blob(size_t storage_size)
{
    size_t size = sizeof(struct blob) + 2 * sizeof(wchar_t);
    if (storage_size > SIZE_MAX - size)
        return NULL;
    return com_new(size + storage_size, &methods, COM_BIT(IID_BLOB) | COM_BIT(IID_BLOB_ENCODING),
                   clear);
}

static void set_content(struct blob *blob, struct dxc_buffer content)
{
    if (content.size == 0)
        content.bytes = blob->storage;
    blob->content = content;
    if (is_string(&content))
        blob->object.interfaces |=
            COM_BIT(content.code_page == CODE_PAGE_UTF8 ? IID_BLOB_UTF8 : IID_BLOB_WIDE);
}

void *blob_copy(struct dxc_buffer content)
{
    struct blob *blob = new_blob(content.size);
    if (blob == NULL)
        return NULL;
    if (content.size > 0)
        content.bytes = memcpy(blob->storage, content.bytes, content.size);
    if (!is_string(&content))
        content.size += unit_size(content.code_page);
    set_content(blob, content);
    return blob;
}

void *blob_view(struct dxc_buffer content, void *keeper)
{
    struct blob *blob = new_blob(0);
    if (blob == NULL)
        return NULL;
    blob->keeper = com_retain(keeper);
    set_content(blob, content);
    return blob;
}

void *blob_adopt(struct dxc_buffer content, const void *block, void *allocator)
{
    struct blob *blob = blob_view(content, allocator);
    if (blob != NULL)
        blob->block = block;
    return blob;
}

struct dxc_buffer blob_content(void *blob)
{
    const struct blob_methods *its = COM_METHODS(blob_methods, blob);
    struct dxc_buffer content = {its->bytes(blob), its->size(blob), CODE_PAGE_UNKNOWN};
    if (content.bytes == NULL)
        content = (struct dxc_buffer){"", 0, CODE_PAGE_UNKNOWN};
    void *text = com_query(blob, IID_BLOB_ENCODING);
    /* Some callers' headers have four bytes where DXC's have one. */
    union {
        uint32_t word;
        com_bool flag;
    } is_known = {0};
    if (text != NULL &&
        (COM_METHODS(blob_methods, text)->encoding(text, &is_known.flag, &content.code_page) < 0 ||
         is_known.word == 0))
        content.code_page = CODE_PAGE_UNKNOWN;
    com_release(text);
    return content;
}

static hresult convert(struct arena *arena, struct dxc_buffer text, enum code_page code_page,
                       void **result)
{
    *result = NULL;
    if (!convert_to_utf8(arena, &text))
        return COM_BAD_ENCODING;
    *result = blob_copy(code_page == CODE_PAGE_UTF8 ? text : widen(arena, text.bytes, text.size));
    return *result != NULL ? COM_OK : COM_OUT_OF_MEMORY;
}

hresult blob_convert(struct dxc_buffer text, enum code_page code_page, void **result)
{
    RETURN_WITH_SCRATCH(convert(scratch, text, code_page, result));
}
