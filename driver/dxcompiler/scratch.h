/* scratch.h: an arena for the length of one call from the host. */
#ifndef HLSL_DRIVER_DXCOMPILER_SCRATCH_H
#define HLSL_DRIVER_DXCOMPILER_SCRATCH_H

#include "compiler/support/arena.h"
#include "driver/dxcompiler/com.h"

enum {
    SCRATCH_ON_STACK = 8 << 10 /* most calls need no more, and so map no pages */
};

/* Returns the status of `call`, in which `scratch` is an arena. If that runs out of memory the call
 * is abandoned, so it must hold no reference while it allocates there. */
#define RETURN_WITH_SCRATCH(call)                                     \
    do {                                                              \
        jmp_buf on_failure;                                           \
        struct arena scratch[1];                                      \
        char room[SCRATCH_ON_STACK];                                  \
        volatile hresult outcome = COM_OUT_OF_MEMORY;                 \
        arena_init(scratch, &on_failure);                             \
        if (!HAS_ADDRESS_SANITIZER) /* or the stack stays poisoned */ \
            arena_give_back(scratch, room, sizeof room);              \
        if (setjmp(on_failure) == 0)                                  \
            outcome = (call);                                         \
        arena_free(scratch);                                          \
        return outcome;                                               \
    } while (0)

#endif
