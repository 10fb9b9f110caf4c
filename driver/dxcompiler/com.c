/* com.c: reference counts and the look-up of interfaces. */
#include "driver/dxcompiler/com.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(COM_UNKNOWN_ID < 64, "a set of interfaces is one word");

#define BYTE(rest, index) (uint8_t)(UINT64_C(rest) >> (56 - 8 * (index)))
#define AS_GUID(name, first, second, third, rest)                                               \
    {first,                                                                                     \
     second,                                                                                    \
     third,                                                                                     \
     {BYTE(rest, 0), BYTE(rest, 1), BYTE(rest, 2), BYTE(rest, 3), BYTE(rest, 4), BYTE(rest, 5), \
      BYTE(rest, 6), BYTE(rest, 7)}},
static const struct guid guids[] = {COM_IDS(AS_GUID)};

const struct guid *com_guid(enum com_id id)
{
    return &guids[id];
}

enum com_id com_identify(const struct guid *guid)
{
    for (enum com_id id = 0; guid != NULL && id < COM_UNKNOWN_ID; id++)
        if (memcmp(guid, &guids[id], sizeof *guid) == 0)
            return id;
    return COM_UNKNOWN_ID;
}

hresult COM_CALL com_object_query(void *self, const struct guid *iid, void **result)
{
    if (result == NULL)
        return COM_POINTER;
    uint64_t wanted = COM_BIT(com_identify(iid));
    struct com_object *face = com_owner(self);
    while (face != NULL && (face->interfaces & wanted) == 0)
        face = face->next_face;
    *result = com_retain(face);
    return face != NULL ? COM_OK : COM_NO_INTERFACE;
}

com_ulong COM_CALL com_object_retain(void *self)
{
    struct com_object *owner = com_owner(self);
    return atomic_fetch_add(&owner->references, 1) + 1;
}

com_ulong COM_CALL com_object_release(void *self)
{
    struct com_object *owner = com_owner(self);
    unsigned left = atomic_fetch_sub(&owner->references, 1) - 1;
    if (left == 0) {
        if (owner->clear != NULL)
            owner->clear(owner);
        free(owner);
    }
    return left;
}

hresult COM_CALL com_absent(void *self)
{
    (void)self;
    return COM_NOT_IMPLEMENTED;
}

void *com_new(size_t size, const void *methods, uint64_t interfaces, void (*clear)(void *self))
{
    struct com_object *object = calloc(1, size);
    if (object == NULL)
        return NULL;
    object->methods = methods;
    object->interfaces = interfaces | COM_BIT(IID_UNKNOWN) | COM_BIT(IID_NO_MARSHAL);
    object->owner = object;
    object->clear = clear;
    atomic_init(&object->references, 1);
    return object;
}

void com_add_face(struct com_object *owner, struct com_object *face, const void *methods,
                  uint64_t interfaces)
{
    face->methods = methods;
    face->interfaces = interfaces;
    face->owner = owner;
    face->next_face = owner->next_face;
    owner->next_face = face;
}

void *com_query(void *object, enum com_id iid)
{
    void *result = NULL;
    hresult status = COM_METHODS(unknown_methods, object)->query(object, &guids[iid], &result);
    return status >= 0 ? result : NULL;
}

void *com_retain(void *object)
{
    if (object != NULL)
        COM_METHODS(unknown_methods, object)->retain(object);
    return object;
}

void com_release(void *object)
{
    if (object != NULL)
        COM_METHODS(unknown_methods, object)->release(object);
}

hresult com_refuse(hresult status, void **result)
{
    if (result != NULL)
        *result = NULL;
    return status;
}

hresult com_give(void *object, void **result)
{
    if (result == NULL) {
        com_release(object);
        return COM_POINTER;
    }
    *result = object;
    return object != NULL ? COM_OK : COM_OUT_OF_MEMORY;
}

hresult com_hand_over(void *object, const struct guid *iid, void **result)
{
    if (object == NULL)
        return com_refuse(COM_OUT_OF_MEMORY, result);
    hresult status = COM_METHODS(unknown_methods, object)->query(object, iid, result);
    com_release(object);
    return status;
}
