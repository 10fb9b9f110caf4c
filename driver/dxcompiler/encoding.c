/* encoding.c: the conversions, one character at a time. */
#include "driver/dxcompiler/encoding.h"

#include "compiler/support/utf8.h"

#include <wchar.h>

/* UTF-32's mark starts as UTF-16's does, so it comes first. */
static const struct form {
    uint16_t code_page;
    uint8_t unit_size, mark_size;
    bool is_big_endian;
    char mark[5];
} forms[] = {
    {CODE_PAGE_UTF8, 1, 3, false, "\xef\xbb\xbf"},
    {CODE_PAGE_UTF32, 4, 4, false, "\xff\xfe\0\0"},
    {CODE_PAGE_UTF32_BIG, 4, 4, true, "\0\0\xfe\xff"},
    {CODE_PAGE_UTF16, 2, 2, false, "\xff\xfe"},
    {CODE_PAGE_UTF16_BIG, 2, 2, true, "\xfe\xff"},
};

struct dxc_buffer without_order_mark(struct dxc_buffer text)
{
    for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++)
        if ((text.code_page == CODE_PAGE_UNKNOWN || text.code_page == form->code_page) &&
            text.size >= form->mark_size && memcmp(text.bytes, form->mark, form->mark_size) == 0)
            return (struct dxc_buffer){(const char *)text.bytes + form->mark_size,
                                       text.size - form->mark_size, form->code_page};
    return text;
}

static const struct form *find_form(uint32_t code_page)
{
    for (const struct form *form = forms; form < forms + COUNT_OF(forms); form++)
        if (form->code_page == code_page)
            return form;
    return NULL;
}

static const struct form *form_of(const struct dxc_buffer *text)
{
    if (find_form(text->code_page) != NULL)
        return find_form(text->code_page);
    for (size_t i = 0; text->code_page != CODE_PAGE_UNKNOWN && i < text->size; i++)
        if (((const uint8_t *)text->bytes)[i] >= 0x80)
            return NULL;
    return &forms[0];
}

static void put_utf32(struct buffer *out, const uint8_t *bytes, size_t size, bool is_big_endian)
{
    for (size_t i = 0; i < size; i += 4) {
        uint32_t code = 0;
        for (size_t k = 0; k < 4; k++)
            code = code << 8 | bytes[i + (is_big_endian ? k : 3 - k)];
        bool is_character = code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff);
        utf8_put(out, is_character ? code : UTF8_REPLACEMENT);
    }
}

bool convert_to_utf8(struct arena *arena, struct dxc_buffer *text)
{
    *text = without_order_mark(*text);
    const struct form *form = form_of(text);
    if (form == NULL || text->size % form->unit_size != 0)
        return false;
    if (form->unit_size > 1) {
        struct buffer out = {.arena = arena};
        (form->unit_size == 2 ? utf8_put_utf16 : put_utf32)(&out, text->bytes, text->size,
                                                            form->is_big_endian);
        text->bytes = out.bytes;
        text->size = out.size;
    }
    while (text->size > 0 && ((const char *)text->bytes)[text->size - 1] == '\0')
        text->size--;
    if (text->size == 0)
        text->bytes = "";
    text->code_page = CODE_PAGE_UTF8;
    return true;
}

bool convert_source(struct arena *arena, struct dxc_buffer *text)
{
    *text = without_order_mark(*text);
    if (find_form(text->code_page) == NULL) {
        struct buffer out = {.arena = arena};
        const char *bytes = text->bytes;
        *text = utf8_put_if_utf16(&out, &bytes, &text->size)
                    ? (struct dxc_buffer){out.bytes, out.size, CODE_PAGE_UTF8}
                    : (struct dxc_buffer){bytes, text->size, CODE_PAGE_UTF8};
    }
    return convert_to_utf8(arena, text);
}

const char *narrow(struct arena *arena, const wchar_t *text)
{
    if (text == NULL)
        return NULL;
    struct dxc_buffer converted = {text, wcslen(text) * sizeof *text, CODE_PAGE_WIDE};
    convert_to_utf8(arena, &converted);
    return arena_text(arena, converted.bytes, converted.size);
}

struct dxc_buffer widen(struct arena *arena, const char *text, size_t size)
{
    wchar_t *wide = ARENA_ARRAY(arena, wchar_t, size + 1);
    size_t length = 0;
    for (const char *end = text + size; text < end;) {
        uint32_t code = utf8_decode(&text, end);
        if (sizeof(wchar_t) == 2 && code >= 0x10000) {
            wide[length++] = (wchar_t)(0xd800 + ((code - 0x10000) >> 10));
            code = 0xdc00 + (code & 0x3ff);
        }
        wide[length++] = (wchar_t)code;
    }
    return (struct dxc_buffer){wide, (length + 1) * sizeof *wide, CODE_PAGE_WIDE};
}
