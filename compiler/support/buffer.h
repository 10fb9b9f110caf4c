/* buffer.h: bytes or text that grow in an arena. Start one with `{.arena = arena}`. */
#ifndef HLSL_SUPPORT_BUFFER_H
#define HLSL_SUPPORT_BUFFER_H

#include "compiler/support/arena.h"

struct buffer {
    struct arena *arena;
    uint8_t *bytes;
    size_t size, capacity;
};

/* Makes room for `extra` bytes beyond the size. */
void buffer_reserve(struct buffer *buffer, size_t extra);

/* Adds `size` bytes that are not cleared, and returns the first. */
static inline uint8_t *buffer_extend(struct buffer *buffer, size_t size)
{
    if (UNLIKELY(size >= buffer->capacity - buffer->size))
        buffer_reserve(buffer, size);
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_puts(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Numbers are written little-endian on every host. */
void buffer_put_u8(struct buffer *buffer, uint8_t value);
void buffer_put_u16(struct buffer *buffer, uint16_t value);
void buffer_put_u32(struct buffer *buffer, uint32_t value);
void buffer_patch_u32(struct buffer *buffer, size_t offset, uint32_t value);

/* Adds zeros up to a multiple of `alignment`. */
void buffer_align(struct buffer *buffer, size_t alignment);

/* The content with a NUL after it, valid until the next change. */
const char *buffer_text(struct buffer *buffer);

#endif
