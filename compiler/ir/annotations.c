/* annotations.c: the table of attributes. */
#include "compiler/ir/annotations.h"

#define AS_INFO(name, spelling, arguments, subjects) {spelling, arguments, subjects},
const struct attribute_info attribute_info[ATTRIBUTE_COUNT] = {ATTRIBUTES(AS_INFO)};

const struct attribute *attribute_find(const struct attribute *list, enum attribute_kind kind)
{
    while (list != NULL && list->kind != kind)
        list = list->next;
    return list;
}

#define AS_SUBOBJECT_INFO(name, spelling, fields) {spelling, fields},
const struct subobject_info subobject_info[SUBOBJECT_COUNT] = {SUBOBJECTS(AS_SUBOBJECT_INFO)};
