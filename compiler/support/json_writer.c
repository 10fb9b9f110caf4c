/* json_writer.c: commas, keys and indentation. */
#include "compiler/support/json_writer.h"

#include "compiler/support/json.h"

#include <inttypes.h>

static void start_line(struct json_writer *json)
{
    buffer_printf(json->out, "\n%*s", (int)json->depth * 2, "");
}

static void start_member(struct json_writer *json, const char *key)
{
    if (json->has_members)
        buffer_puts(json->out, ",");
    if (json->depth > 0)
        start_line(json);
    json->has_members = true;
    if (key != NULL) {
        json_put_string(json->out, key);
        buffer_puts(json->out, ": ");
    }
}

struct json_writer json_begin(struct buffer *out, const char *format)
{
    struct json_writer json = {.out = out};
    json_open(&json, NULL, '{');
    json_text(&json, "format", format);
    json_number(&json, "version", JSON_FORMAT_VERSION);
    return json;
}

void json_open(struct json_writer *json, const char *key, char bracket)
{
    start_member(json, key);
    buffer_put_u8(json->out, (uint8_t)bracket);
    json->depth++;
    json->has_members = false;
}

void json_close(struct json_writer *json, char bracket)
{
    json->depth--;
    if (json->has_members)
        start_line(json);
    json->has_members = true;
    buffer_printf(json->out, "%c%s", bracket, json->depth == 0 ? "\n" : "");
}

void json_text(struct json_writer *json, const char *key, const char *text)
{
    if (text == NULL)
        return;
    start_member(json, key);
    json_put_string(json->out, text);
}

void json_put_strings(struct buffer *out, const text_list *texts)
{
    buffer_puts(out, "[");
    VEC_FOR_EACH (text, texts) {
        buffer_puts(out, text == texts->items ? "" : ", ");
        json_put_string(out, *text);
    }
    buffer_puts(out, "]");
}

void json_texts(struct json_writer *json, const char *key, const text_list *texts)
{
    start_member(json, key);
    json_put_strings(json->out, texts);
}

void json_number(struct json_writer *json, const char *key, uint64_t number)
{
    start_member(json, key);
    buffer_printf(json->out, "%" PRIu64, number);
}

void json_raw(struct json_writer *json, const char *key, const char *value)
{
    start_member(json, key);
    buffer_puts(json->out, value);
}

void json_bool(struct json_writer *json, const char *key, bool value)
{
    json_raw(json, key, value ? "true" : "false");
}
