/* blob.h: bytes, with their encoding. A blob is also a string, of IDxcBlobUtf8 or IDxcBlobWide, if
 * it has that encoding and is empty or ends in NUL. A maker gives NULL if memory runs out. */
#ifndef HLSL_DRIVER_DXCOMPILER_BLOB_H
#define HLSL_DRIVER_DXCOMPILER_BLOB_H

#include "driver/dxcompiler/com.h"
#include "driver/dxcompiler/encoding.h"

/* The caller's blobs need have only the first two. */
struct blob_methods {
    struct unknown_methods unknown;
    void *(COM_CALL *bytes)(void *self);
    size_t(COM_CALL *size)(void *self);
    hresult(COM_CALL *encoding)(void *self, com_bool *is_known, uint32_t *code_page);
    void *(COM_CALL *string)(void *self);
    size_t(COM_CALL *string_length)(void *self);
};

/* Text in UTF-8 or wchar_t becomes a string. Whatever it is, zeros follow the copy. */
void *blob_copy(struct dxc_buffer content);

/* It holds a reference to `keeper`, which may be NULL. */
void *blob_view(struct dxc_buffer content, void *keeper);

/* It gives `block` back to the IMalloc when it goes. */
void *blob_adopt(struct dxc_buffer content, const void *block, void *allocator);

static inline void *blob_of_bytes(const void *bytes, size_t size)
{
    return blob_copy((struct dxc_buffer){bytes, size, CODE_PAGE_UNKNOWN});
}

static inline void *blob_of_text(const char *text, size_t size)
{
    return blob_copy((struct dxc_buffer){text, size, CODE_PAGE_UTF8});
}

/* Of any blob, ours or the caller's. */
struct dxc_buffer blob_content(void *blob);

/* Makes a string in UTF-8 or wchar_t. */
hresult blob_convert(struct dxc_buffer text, enum code_page code_page, void **result);

/* stream.c: an IStream that reads a blob. */
void *stream_new(void *blob);

#endif
