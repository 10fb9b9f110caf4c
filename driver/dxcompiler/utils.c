/* utils.c: IDxcUtils, and the older IDxcLibrary, which has most of its methods in another order. */
#include "driver/dxcompiler/arguments.h"
#include "driver/dxcompiler/classes.h"
#include "driver/dxcompiler/containers.h"
#include "driver/dxcompiler/disk.h"
#include "driver/dxcompiler/reflection.h"
#include "targets/dxil/container.h"

struct utils {
    struct com_object object, library;
};

/* With no offset and no length, it is the whole. */
static hresult COM_CALL slice(void *self, void *blob, uint32_t offset, uint32_t length,
                              void **result)
{
    (void)self;
    if (blob == NULL || result == NULL)
        return com_refuse(COM_POINTER, result);
    struct dxc_buffer content = blob_content(blob);
    if ((uint64_t)offset + length > content.size)
        return com_refuse(COM_INVALID_ARGUMENT, result);
    if (offset != 0 || length != 0)
        content =
            (struct dxc_buffer){(const char *)content.bytes + offset, length, CODE_PAGE_UNKNOWN};
    return com_give(blob_view(content, blob), result);
}

/* What is said to be text loses its byte order mark. */
static struct dxc_buffer given_content(const void *bytes, uint32_t size, uint32_t code_page)
{
    struct dxc_buffer content = {bytes, bytes != NULL ? size : 0, code_page};
    return code_page != CODE_PAGE_UNKNOWN ? without_order_mark(content) : content;
}

static hresult COM_CALL pin(void *self, const void *bytes, uint32_t size, uint32_t code_page,
                            void **result)
{
    (void)self;
    return com_give(blob_view(given_content(bytes, size, code_page), NULL), result);
}

static hresult COM_CALL adopt(void *self, const void *bytes, void *allocator, uint32_t size,
                              uint32_t code_page, void **result)
{
    (void)self;
    if (allocator == NULL || result == NULL)
        return com_refuse(COM_POINTER, result);
    return com_give(blob_adopt(given_content(bytes, size, code_page), bytes, allocator), result);
}

static hresult COM_CALL copy(void *self, const void *bytes, uint32_t size, uint32_t code_page,
                             void **result)
{
    (void)self;
    return com_give(blob_copy(given_content(bytes, size, code_page)), result);
}

static hresult COM_CALL load(void *self, const wchar_t *path, const uint32_t *code_page,
                             void **result)
{
    (void)self;
    return load_file(path, code_page, result);
}

static hresult COM_CALL open_stream(void *self, void *blob, void **result)
{
    (void)self;
    return blob != NULL ? com_give(stream_new(blob), result) : com_refuse(COM_POINTER, result);
}

static hresult COM_CALL make_handler(void *self, void **result)
{
    (void)self;
    return com_give(disk_handler_new(), result);
}

static hresult convert(void *blob, enum code_page code_page, void **result)
{
    if (blob == NULL || result == NULL)
        return com_refuse(COM_POINTER, result);
    *result = com_query(blob, code_page == CODE_PAGE_UTF8 ? IID_BLOB_UTF8 : IID_BLOB_WIDE);
    return *result != NULL ? COM_OK : blob_convert(blob_content(blob), code_page, result);
}

static hresult COM_CALL as_utf8(void *self, void *blob, void **result)
{
    (void)self;
    return convert(blob, CODE_PAGE_UTF8, result);
}

static hresult COM_CALL as_wide(void *self, void *blob, void **result)
{
    (void)self;
    return convert(blob, CODE_PAGE_WIDE, result);
}

static hresult COM_CALL get_part(void *self, const struct dxc_buffer *container, uint32_t kind,
                                 void **bytes, uint32_t *size)
{
    (void)self;
    if (container == NULL || container->bytes == NULL || bytes == NULL || size == NULL)
        return com_refuse(COM_INVALID_ARGUMENT, bytes);
    struct dxc_buffer part;
    hresult status = find_part(*container, kind, &part);
    *bytes = status == COM_OK ? (void *)part.bytes : NULL;
    *size = status == COM_OK ? (uint32_t)part.size : 0;
    return status;
}

static hresult COM_CALL reflect(void *self, const struct dxc_buffer *data, const struct guid *iid,
                                void **result)
{
    (void)self;
    if (data == NULL || data->bytes == NULL || result == NULL)
        return com_refuse(COM_INVALID_ARGUMENT, result);
    void *inner = NULL;
    hresult status = open_pdb(*data, &inner);
    if (status < 0)
        return com_refuse(status, result);
    struct dxc_buffer content = inner != NULL ? blob_content(inner) : *data;
    status = reflection_create(content.bytes, content.size, iid, result);
    com_release(inner);
    return status;
}

static hresult COM_CALL build_arguments(void *self, const wchar_t *name, const wchar_t *entry_point,
                                        const wchar_t *profile, const wchar_t *const *arguments,
                                        uint32_t count, const struct dxc_define *defines,
                                        uint32_t define_count, void **result)
{
    (void)self;
    /* As for DXC, a missing array is an empty one. */
    return arguments_build(&(struct command){name, entry_point, profile, arguments,
                                             arguments != NULL ? count : 0, defines,
                                             defines != NULL ? define_count : 0},
                           result);
}

static hresult give_digest(void *container, void **digest)
{
    struct dxc_buffer hash;
    hresult status = find_part(blob_content(container), PART_KIND("HASH"), &hash);
    if (status != COM_OK || hash.size < DIGEST_SIZE)
        return COM_MISSING_PART;
    return com_give(blob_of_bytes((const char *)hash.bytes + hash.size - DIGEST_SIZE, DIGEST_SIZE),
                    digest);
}

static hresult COM_CALL get_pdb_contents(void *self, void *pdb, void **digest, void **container)
{
    (void)self;
    if (digest != NULL)
        *digest = NULL;
    if (pdb == NULL || container == NULL)
        return com_refuse(COM_POINTER, container);
    void *inner = NULL;
    hresult status = open_pdb(blob_content(pdb), &inner);
    if (status == COM_OK && digest != NULL)
        status = give_digest(inner, digest);
    if (status == COM_OK)
        return com_give(inner, container);
    com_release(inner);
    return com_refuse(status == COM_FALSE ? COM_FAIL : status, container);
}

typedef hresult COM_CALL slicer(void *, void *, uint32_t, uint32_t, void **);
typedef hresult COM_CALL blob_maker(void *, const void *, uint32_t, uint32_t, void **);
typedef hresult COM_CALL adopter(void *, const void *, void *, uint32_t, uint32_t, void **);
typedef hresult COM_CALL loader(void *, const wchar_t *, const uint32_t *, void **);
typedef hresult COM_CALL converter(void *, void *, void **);
typedef hresult COM_CALL handler_maker(void *, void **);

static const struct {
    struct unknown_methods unknown;
    slicer *slice;
    blob_maker *pin;
    adopter *adopt;
    blob_maker *copy;
    loader *load;
    converter *open_stream;
    handler_maker *make_handler;
    converter *as_utf8, *as_wide;
    hresult(COM_CALL *get_part)(void *, const struct dxc_buffer *, uint32_t, void **, uint32_t *);
    hresult(COM_CALL *reflect)(void *, const struct dxc_buffer *, const struct guid *, void **);
    hresult(COM_CALL *build_arguments)(void *, const wchar_t *, const wchar_t *, const wchar_t *,
                                       const wchar_t *const *, uint32_t, const struct dxc_define *,
                                       uint32_t, void **);
    hresult(COM_CALL *get_pdb_contents)(void *, void *, void **, void **);
} methods = {
    UNKNOWN_METHODS,
    slice,
    pin,
    adopt,
    copy,
    load,
    open_stream,
    make_handler,
    as_utf8,
    as_wide,
    get_part,
    reflect,
    build_arguments,
    get_pdb_contents,
};

static const struct {
    struct unknown_methods unknown;
    absent_method *set_allocator;
    slicer *slice;
    loader *load;
    blob_maker *pin, *copy;
    adopter *adopt;
    handler_maker *make_handler;
    converter *open_stream, *as_utf8, *as_wide;
} library_methods = {
    UNKNOWN_METHODS, com_absent,   slice,       load,    pin,     copy,
    adopt,           make_handler, open_stream, as_utf8, as_wide,
};

void *utils_new(void)
{
    struct utils *utils = com_new(sizeof *utils, &methods, COM_BIT(IID_UTILS), NULL);
    if (utils != NULL)
        com_add_face(&utils->object, &utils->library, &library_methods, COM_BIT(IID_LIBRARY));
    return utils;
}
