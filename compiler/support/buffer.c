/* buffer.c: growing bytes. */
#include "compiler/support/buffer.h"

#include <stdio.h>

enum {
    FIRST_CAPACITY = 64
};

void buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (buffer->bytes != NULL && extra <= buffer->capacity - buffer->size)
        return;
    if (extra > SIZE_MAX / 4)
        arena_fail(buffer->arena);
    size_t capacity = MAX(buffer->size + extra, MAX(buffer->capacity * 2, FIRST_CAPACITY));
    buffer->bytes = arena_resize(buffer->arena, buffer->bytes, buffer->capacity, capacity);
    buffer->capacity = capacity;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size != 0)
        memcpy(buffer_extend(buffer, size), bytes, size);
}

void buffer_puts(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    buffer_reserve(buffer, 1);
    size_t room = buffer->capacity - buffer->size;
    va_list copy;
    va_copy(copy, arguments);
    int written = vsnprintf((char *)buffer->bytes + buffer->size, room, format, copy);
    va_end(copy);
    if (written < 0)
        arena_fail(buffer->arena);
    size_t length = (size_t)written;
    if (length >= room) {
        buffer_reserve(buffer, length + 1);
        vsnprintf((char *)buffer->bytes + buffer->size, length + 1, format, arguments);
    }
    buffer->size += length;
}

static void store_little_endian(uint8_t *bytes, uint32_t value, size_t size)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void buffer_put_u8(struct buffer *buffer, uint8_t value)
{
    *buffer_extend(buffer, 1) = value;
}

void buffer_put_u16(struct buffer *buffer, uint16_t value)
{
    store_little_endian(buffer_extend(buffer, sizeof value), value, sizeof value);
}

void buffer_put_u32(struct buffer *buffer, uint32_t value)
{
    store_little_endian(buffer_extend(buffer, sizeof value), value, sizeof value);
}

void buffer_patch_u32(struct buffer *buffer, size_t offset, uint32_t value)
{
    assert(offset + sizeof value <= buffer->size);
    store_little_endian(buffer->bytes + offset, value, sizeof value);
}

void buffer_align(struct buffer *buffer, size_t alignment)
{
    size_t padding = align_up(buffer->size, alignment) - buffer->size;
    memset(buffer_extend(buffer, padding), 0, padding);
}

const char *buffer_text(struct buffer *buffer)
{
    buffer_reserve(buffer, 1);
    buffer->bytes[buffer->size] = '\0';
    return (const char *)buffer->bytes;
}
