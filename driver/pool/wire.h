/* wire.h: what the library and a worker say to each other. A message is its kind, its length and
 * that many bytes of fields. A field is a 32-bit number, or a length and bytes, which a NUL and
 * padding follow so that they can be used where they lie. A list is a count and texts.
 *
 *   worker   HELLO    WIRE_VERSION, the product's version
 *   library  REQUEST  flags, wants, the current folder, its own, arguments, source
 *   worker   INCLUDE  name, includer, whether it is angled
 *   library  ANSWER   an include_answer, a path, the content or the reason for a refusal
 *   worker   UNIT     the members of an hlsl_unit
 *   library  ANSWER   whether to go on
 *   worker   RESULT   status, each output, each list, a count of diagnostics, and for each:
 *                     severity, line, column, message, path, warning
 *   worker   EXHAUSTED, in place of any other: memory ran out, and the worker ends
 *
 * Both ends are of one build on one machine, so numbers have its byte order. */
#ifndef HLSL_DRIVER_POOL_WIRE_H
#define HLSL_DRIVER_POOL_WIRE_H

#include "compiler/support/process.h"
#include "driver/pool/hlsl.h"

enum {
    WIRE_VERSION = 3,
    MAX_MESSAGE_SIZE = 1 << 30,
    OUTPUT_COUNT = HLSL_OUTPUT_DEPENDENCIES + 1,
    LIST_COUNT = HLSL_LIST_VARIANT + 1,
    PUBLIC_FLAGS = HLSL_NO_SEARCH_PATH | HLSL_DO_NOT_BLOCK | HLSL_FILES_STAY | HLSL_ASK_FOR_PATHS |
                   HLSL_VALIDATE | HLSL_NO_RESPONSE_FILES,
    /* A request's flags, beside the public ones. */
    REQUEST_HAS_SOURCE = 1 << 16,
    REQUEST_HAS_HANDLER = 1 << 17,
    REQUEST_IS_WATCHED = 1 << 18,
};

enum message_kind {
    MESSAGE_HELLO = 0x4c534c48, /* "HLSL" */
    MESSAGE_REQUEST,
    MESSAGE_INCLUDE,
    MESSAGE_ANSWER,
    MESSAGE_RESULT,
    MESSAGE_UNIT,
    MESSAGE_EXHAUSTED,
};

/* Start from zeros. After a failed allocation or a field that is not there, the message is broken:
 * nothing more is put, and what is taken is empty. */
struct message {
    uint8_t *bytes;
    size_t size, capacity, taken;
    bool is_broken;
};

void message_begin(struct message *message, enum message_kind kind);
void message_free(struct message *message);

void put_number(struct message *message, uint32_t number);
void put_bytes(struct message *message, const void *bytes, size_t size);
void put_text(struct message *message, const char *text); /* NULL is empty */
void put_texts(struct message *message, const char *const *texts, size_t count);
void put_diagnostic(struct message *message, const hlsl_diagnostic *diagnostic);

uint32_t take_number(struct message *message);
const char *take_bytes(struct message *message, size_t *size);
const char *take_text(struct message *message);

/* A count of things that each take at least a number's room. */
uint32_t take_count(struct message *message);

enum transfer message_send(const struct channel *channel, struct message *message,
                           uint64_t deadline);

/* A message that is too long or finds no memory counts as a closed channel, and is broken. */
enum transfer message_receive(const struct channel *channel, struct message *message,
                              enum message_kind *kind, uint64_t deadline);

#endif
