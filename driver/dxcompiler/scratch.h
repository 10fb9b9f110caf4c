/* scratch.h: an arena for the length of one call from the host. */
#ifndef HLSL_DRIVER_DXCOMPILER_SCRATCH_H
#define HLSL_DRIVER_DXCOMPILER_SCRATCH_H

#include "compiler/support/arena.h"
#include "driver/dxcompiler/com.h"

/* Returns the status of `call`, in which `scratch` is an arena. If that runs out of memory the call
 * is abandoned, so it must hold no reference while it allocates there. */
#define RETURN_WITH_SCRATCH(call)                     \
    do {                                              \
        jmp_buf on_failure;                           \
        struct arena scratch[1];                      \
        volatile hresult outcome = COM_OUT_OF_MEMORY; \
        arena_init(scratch, &on_failure);             \
        if (setjmp(on_failure) == 0)                  \
            outcome = (call);                         \
        arena_free(scratch);                          \
        return outcome;                               \
    } while (0)

#endif
