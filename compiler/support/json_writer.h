/* json_writer.h: indented JSON. `key` is NULL except within an object. */
#ifndef HLSL_SUPPORT_JSON_WRITER_H
#define HLSL_SUPPORT_JSON_WRITER_H

#include "compiler/support/buffer.h"
#include "compiler/support/files.h"

struct json_writer {
    struct buffer *out;
    uint32_t depth;
    bool has_members;
};

enum {
    JSON_FORMAT_VERSION = 1
};

/* Opens the outermost object, which names its format and version. */
struct json_writer json_begin(struct buffer *out, const char *format);

/* `bracket` is one of { [ and then one of } ]. */
void json_open(struct json_writer *json, const char *key, char bracket);
void json_close(struct json_writer *json, char bracket);

/* A NULL text writes no member. */
void json_text(struct json_writer *json, const char *key, const char *text);
void json_texts(struct json_writer *json, const char *key, const text_list *texts);
void json_number(struct json_writer *json, const char *key, uint64_t number);
void json_bool(struct json_writer *json, const char *key, bool value);

/* `value` is JSON already. */
void json_raw(struct json_writer *json, const char *key, const char *value);

/* A list on one line, outside any writer. */
void json_put_strings(struct buffer *out, const text_list *texts);

#endif
