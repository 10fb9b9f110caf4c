/* sized.c: structs that can grow. */
#include "driver/pool/pool.h"

hlsl_status copy_sized(void *ours, size_t size, const void *theirs)
{
    size_t their_size;
    memcpy(&their_size, theirs, sizeof their_size);
    if (their_size < sizeof their_size)
        return HLSL_INVALID_ARGUMENT;
    for (size_t i = size; i < their_size; i++)
        if (((const char *)theirs)[i] != 0)
            return HLSL_WRONG_VERSION;
    memset(ours, 0, size);
    memcpy(ours, theirs, MIN(size, their_size));
    return HLSL_OK;
}
