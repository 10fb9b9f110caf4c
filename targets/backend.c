/* backend.c: the back ends that are linked in. */
#include "targets/backend.h"

#include "targets/dxil/dxil.h"
#include "targets/identity/identity.h"
#include "targets/spirv/spirv.h"

static const struct target *const shipped[] = {&dxil_target, &spirv_target, &identity_target};

const struct target *target_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(shipped); i++)
        if (text_equal(shipped[i]->name, name))
            return shipped[i];
    return NULL;
}

const struct target *target_of_object(struct arena *arena, struct buffer *object)
{
    for (size_t i = 0; i < COUNT_OF(shipped); i++) {
        const struct target *target = shipped[i];
        if ((target->unwrap != NULL && target->unwrap(arena, object)) ||
            (object->size >= sizeof target->magic &&
             memcmp(object->bytes, target->magic, sizeof target->magic) == 0))
            return target;
    }
    return NULL;
}
