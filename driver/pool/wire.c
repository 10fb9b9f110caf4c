/* wire.c: messages. They live on the heap, since a library cannot unwind when memory runs out. */
#include "driver/pool/wire.h"

#include <stdlib.h>

enum {
    WORD = sizeof(uint32_t),
    HEADER_SIZE = 2 * WORD,
    FIRST_CAPACITY = 512,
};

/* NULL if the message is broken. */
static uint8_t *extend(struct message *message, size_t size)
{
    message->is_broken |= size > MAX_MESSAGE_SIZE - message->size;
    if (!message->is_broken && message->size + size > message->capacity) {
        size_t capacity = MAX(message->size + size, 2 * message->capacity) + FIRST_CAPACITY;
        uint8_t *bytes = realloc(message->bytes, capacity);
        message->is_broken = bytes == NULL;
        if (bytes != NULL)
            *message = (struct message){bytes, message->size, capacity, message->taken, false};
    }
    if (message->is_broken)
        return NULL;
    message->size += size;
    return message->bytes + message->size - size;
}

void message_begin(struct message *message, enum message_kind kind)
{
    *message = (struct message){message->bytes, 0, message->capacity, HEADER_SIZE, false};
    put_number(message, kind);
    put_number(message, 0);
}

void message_free(struct message *message)
{
    free(message->bytes);
    *message = (struct message){0};
}

void put_number(struct message *message, uint32_t number)
{
    uint8_t *room = extend(message, WORD);
    if (room != NULL)
        memcpy(room, &number, WORD);
}

void put_bytes(struct message *message, const void *bytes, size_t size)
{
    message->is_broken |= size > MAX_MESSAGE_SIZE;
    put_number(message, (uint32_t)size);
    size_t padded = align_up(size + 1, WORD);
    uint8_t *room = extend(message, padded);
    if (room == NULL)
        return;
    memset(room + padded - WORD, 0, WORD);
    if (size != 0)
        memcpy(room, bytes, size);
}

void put_text(struct message *message, const char *text)
{
    put_bytes(message, text, text == NULL ? 0 : strlen(text));
}

void put_texts(struct message *message, const char *const *texts, size_t count)
{
    put_number(message, (uint32_t)count);
    for (size_t i = 0; i < count; i++)
        put_text(message, texts[i]);
}

void put_diagnostic(struct message *message, const hlsl_diagnostic *diagnostic)
{
    put_number(message, diagnostic->severity);
    put_number(message, diagnostic->line);
    put_number(message, diagnostic->column);
    put_text(message, diagnostic->message);
    put_text(message, diagnostic->path);
    put_text(message, diagnostic->warning);
}

static const uint8_t *take(struct message *message, size_t size)
{
    message->is_broken |= message->taken > message->size || size > message->size - message->taken;
    if (message->is_broken)
        return NULL;
    message->taken += size;
    return message->bytes + message->taken - size;
}

uint32_t take_number(struct message *message)
{
    uint32_t number = 0;
    const uint8_t *bytes = take(message, WORD);
    if (bytes != NULL)
        memcpy(&number, bytes, WORD);
    return number;
}

const char *take_bytes(struct message *message, size_t *size)
{
    size_t length = take_number(message);
    message->is_broken |= length > MAX_MESSAGE_SIZE;
    const uint8_t *bytes = take(message, align_up(length + 1, WORD));
    message->is_broken |= bytes == NULL || bytes[length] != '\0';
    *size = message->is_broken ? 0 : length;
    return message->is_broken ? "" : (const char *)bytes;
}

const char *take_text(struct message *message)
{
    size_t size;
    return take_bytes(message, &size);
}

uint32_t take_count(struct message *message)
{
    uint32_t count = take_number(message);
    message->is_broken |= count > (message->size - message->taken) / WORD;
    return message->is_broken ? 0 : count;
}

enum transfer message_send(const struct channel *channel, struct message *message,
                           uint64_t deadline)
{
    if (message->is_broken)
        return TRANSFER_CLOSED;
    uint32_t length = (uint32_t)(message->size - HEADER_SIZE);
    memcpy(message->bytes + WORD, &length, WORD);
    return channel_write(channel, message->bytes, message->size, deadline);
}

enum transfer message_receive(const struct channel *channel, struct message *message,
                              enum message_kind *kind, uint64_t deadline)
{
    uint32_t header[2];
    enum transfer state = channel_read(channel, header, HEADER_SIZE, deadline);
    if (state != TRANSFER_DONE)
        return state;
    *kind = (enum message_kind)header[0];
    message_begin(message, *kind);
    message->is_broken |= header[0] < MESSAGE_HELLO || header[0] > MESSAGE_EXHAUSTED;
    uint8_t *room = extend(message, header[1]);
    return room == NULL ? TRANSFER_CLOSED : channel_read(channel, room, header[1], deadline);
}
