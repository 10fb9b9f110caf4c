/* text.h: strings and lists of them, in an arena. */
#ifndef HLSL_DRIVER_TEXT_H
#define HLSL_DRIVER_TEXT_H

#include "compiler/support/files.h"

/* NULL stays NULL. */
const char *text_copy(struct arena *arena, const char *text);
const char *text_concat(struct arena *arena, const char *first, const char *second);
const char *text_replace(struct arena *arena, const char *text, const char *old,
                         const char *replacement);

/* What follows `prefix`, or NULL if the text starts otherwise. */
const char *text_after(const char *text, const char *prefix);

/* The non-empty parts between any of the separators. */
text_list text_split(struct arena *arena, const char *text, const char *separators);

/* Versions are integers with dots between them: 6.10 is above 6.9, and 6 equals 6.0. */
bool is_version(const char *text);
int version_compare(const char *a, const char *b);

bool list_has(const text_list *list, const char *text);
void list_add_once(struct arena *arena, text_list *list, const char *text);
void list_append(struct arena *arena, text_list *list, const text_list *more);
const char *list_join(struct arena *arena, const text_list *list, const char *separator);

/* Sorts by bytes and drops repeats, after which sorted_has() works. */
void list_sort(text_list *list);
bool sorted_has(const text_list *list, const char *text);

#endif
