/* target.c: the back ends that are linked in. */
#include "targets/target.h"

#include "targets/dxil/dxil.h"
#include "targets/spirv/spirv.h"

const struct target *target_find(const char *name)
{
    const struct target *const shipped[] = {&dxil_target, &spirv_target};
    for (size_t i = 0; i < COUNT_OF(shipped); i++)
        if (text_equal(shipped[i]->name, name))
            return shipped[i];
    return NULL;
}
