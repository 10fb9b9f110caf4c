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

const struct target *target_of_object(const uint8_t *object, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(shipped) && size >= sizeof shipped[i]->magic; i++)
        if (memcmp(object, shipped[i]->magic, sizeof shipped[i]->magic) == 0)
            return shipped[i];
    return NULL;
}
