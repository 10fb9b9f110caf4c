/* text.c: strings and lists of them. */
#include "driver/text.h"

#include "compiler/support/buffer.h"

#include <stdlib.h>

#define DIGITS "0123456789"

const char *text_copy(struct arena *arena, const char *text)
{
    return text == NULL ? NULL : arena_text(arena, text, strlen(text));
}

const char *text_concat(struct arena *arena, const char *first, const char *second)
{
    size_t length = strlen(first), rest = strlen(second) + 1;
    char *text = memcpy(arena_alloc(arena, length + rest), first, length + 1);
    memcpy(text + length, second, rest);
    return text;
}

const char *text_replace(struct arena *arena, const char *text, const char *old,
                         const char *replacement)
{
    struct buffer out = {.arena = arena};
    for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old)) {
        buffer_append(&out, text, (size_t)(found - text));
        buffer_puts(&out, replacement);
    }
    buffer_puts(&out, text);
    return buffer_text(&out);
}

const char *text_after(const char *text, const char *prefix)
{
    for (; *prefix != '\0'; text++, prefix++)
        if (*text != *prefix)
            return NULL;
    return text;
}

text_list text_split(struct arena *arena, const char *text, const char *separators)
{
    text_list parts = {0};
    for (text += strspn(text, separators); *text != '\0'; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        VEC_PUSH(arena, &parts, arena_text(arena, text, length));
        text += length;
    }
    return parts;
}

bool is_version(const char *text)
{
    while (is_ascii_digit(*text)) {
        text += strspn(text, DIGITS);
        if (*text != '.')
            return *text == '\0';
        text++;
    }
    return false;
}

int version_compare(const char *a, const char *b)
{
    while (is_ascii_digit(*a) || is_ascii_digit(*b)) {
        a += strspn(a, "0");
        b += strspn(b, "0");
        size_t a_length = strspn(a, DIGITS), b_length = strspn(b, DIGITS);
        if (a_length != b_length)
            return a_length < b_length ? -1 : 1;
        int order = memcmp(a, b, a_length);
        if (order != 0)
            return order;
        a += a_length + (a[a_length] == '.');
        b += b_length + (b[b_length] == '.');
    }
    return 0;
}

bool list_has(const text_list *list, const char *text)
{
    VEC_FOR_EACH (item, list)
        if (text_equal(*item, text))
            return true;
    return false;
}

void list_add_once(struct arena *arena, text_list *list, const char *text)
{
    if (!list_has(list, text))
        VEC_PUSH(arena, list, text);
}

void list_append(struct arena *arena, text_list *list, const text_list *more)
{
    VEC_FOR_EACH (item, more)
        VEC_PUSH(arena, list, *item);
}

const char *list_join(struct arena *arena, const text_list *list, const char *separator)
{
    struct buffer out = {.arena = arena};
    for (uint32_t i = 0; i < list->count; i++) {
        buffer_puts(&out, i == 0 ? "" : separator);
        buffer_puts(&out, list->items[i]);
    }
    return buffer_text(&out);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void list_sort(text_list *list)
{
    if (list->count == 0)
        return;
    qsort(list->items, list->count, sizeof list->items[0], compare_texts);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->count; i++)
        if (!text_equal(list->items[i], list->items[kept - 1]))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

bool sorted_has(const text_list *list, const char *text)
{
    return list->count > 0 &&
           bsearch(&text, list->items, list->count, sizeof list->items[0], compare_texts) != NULL;
}
