/* compilation.h: from a call of any of the compiler's interfaces to a job, and back to a result. */
#ifndef HLSL_DRIVER_DXCOMPILER_COMPILATION_H
#define HLSL_DRIVER_DXCOMPILER_COMPILATION_H

#include "driver/dxcompiler/arguments.h"
#include "driver/dxcompiler/encoding.h"

struct compilation {
    struct dxc_buffer source;
    struct command command;
    void *handler; /* without one, nothing can be included */
    bool only_preprocesses;
    bool embeds_debug_data; /* even without -Qembed_debug, as the caller takes no PDB */
};

/* Mistakes in the source or the options are the result's to report. */
hresult run_compilation(const struct compilation *compilation, void **result);

hresult run_disassembly(struct dxc_buffer object, void **result);

#endif
