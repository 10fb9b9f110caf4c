/* stream.c: IStream over a blob, for reading only. */
#include "driver/dxcompiler/blob.h"

enum origin {
    FROM_START,
    FROM_HERE,
    FROM_END,
};

/* STATSTG */
struct stream_status {
    wchar_t *name;
    uint32_t type;
    uint64_t size;
    uint32_t times[6], mode, locks;
    struct guid class_id;
    uint32_t state, reserved;
};

enum {
    TYPE_STREAM = 2
};

struct stream {
    struct com_object object;
    void *blob;
    struct dxc_buffer content;
    size_t position;
};

static hresult COM_CALL read_bytes(void *self, void *bytes, com_ulong wanted, com_ulong *count)
{
    struct stream *stream = self;
    if (bytes == NULL)
        return COM_POINTER;
    size_t size = MIN(wanted, stream->content.size - stream->position);
    memcpy(bytes, (const char *)stream->content.bytes + stream->position, size);
    stream->position += size;
    if (count != NULL)
        *count = (com_ulong)size;
    return size == wanted ? COM_OK : COM_FALSE;
}

static hresult COM_CALL seek(void *self, int64_t distance, uint32_t origin, uint64_t *position)
{
    struct stream *stream = self;
    uint64_t start = origin == FROM_START  ? 0
                     : origin == FROM_HERE ? stream->position
                                           : stream->content.size;
    uint64_t target = start + (uint64_t)distance;
    if (origin > FROM_END || target > stream->content.size)
        return COM_INVALID_ARGUMENT;
    stream->position = (size_t)target;
    if (position != NULL)
        *position = target;
    return COM_OK;
}

static hresult COM_CALL get_status(void *self, struct stream_status *status, uint32_t flags)
{
    (void)flags;
    if (status == NULL)
        return COM_POINTER;
    *status =
        (struct stream_status){.type = TYPE_STREAM, .size = ((struct stream *)self)->content.size};
    return COM_OK;
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *read)(void *, void *, com_ulong, com_ulong *);
    absent_method *write;
    hresult(COM_CALL *seek)(void *, int64_t, uint32_t, uint64_t *);
    absent_method *set_size, *copy_to, *commit, *revert, *lock, *unlock;
    hresult(COM_CALL *status)(void *, struct stream_status *, uint32_t);
    absent_method *clone;
} methods = {
    UNKNOWN_METHODS, read_bytes, com_absent, seek,       com_absent, com_absent,
    com_absent,      com_absent, com_absent, com_absent, get_status, com_absent,
};

static void clear(void *self)
{
    com_release(((struct stream *)self)->blob);
}

void *stream_new(void *blob)
{
    struct stream *stream = com_new(sizeof *stream, &methods,
                                    COM_BIT(IID_STREAM) | COM_BIT(IID_SEQUENTIAL_STREAM), clear);
    if (stream == NULL)
        return NULL;
    stream->blob = com_retain(blob);
    stream->content = blob_content(blob);
    void *string = com_query(blob, IID_BLOB_UTF8);
    if (string != NULL)
        stream->content.size = COM_METHODS(blob_methods, string)->string_length(string);
    com_release(string);
    return stream;
}
