/* result.h: IDxcResult, which is a status and a blob for each kind of output. */
#ifndef HLSL_DRIVER_DXCOMPILER_RESULT_H
#define HLSL_DRIVER_DXCOMPILER_RESULT_H

#include "driver/dxcompiler/blob.h"

/* DXC_OUT_KIND, as far as the last that is ever given. */
enum output_kind {
    OUT_NONE,
    OUT_OBJECT,
    OUT_ERRORS,
    OUT_PDB,
    OUT_HASH,
    OUT_DISASSEMBLY,
    OUT_HLSL,
    OUT_TEXT,
    OUT_REFLECTION,
    OUT_ROOT_SIGNATURE,
    OUT_EXTRA,
    OUT_REMARKS,
    OUT_COUNT
};

static inline bool output_is_text(enum output_kind kind)
{
    return kind == OUT_ERRORS || kind == OUT_DISASSEMBLY || kind == OUT_HLSL || kind == OUT_TEXT ||
           kind == OUT_REMARKS;
}

struct dxc_result {
    struct com_object object;
    hresult status;
    enum output_kind primary;
    void *outputs[OUT_COUNT], *names[OUT_COUNT];
    bool lacks_memory;
};

/* It starts with its errors, which may be empty. These all take the NULL that a want of memory
 * gives, for a result or a blob, and the last of them reports it. */
struct dxc_result *result_new(hresult status, enum output_kind primary, const char *errors);

/* Takes over the reference to the blob. `name` may be NULL. */
void result_set(struct dxc_result *result, enum output_kind kind, void *blob, const char *name);

/* Turns its texts into wchar_t. */
void result_widen(struct dxc_result *result);

hresult result_hand_over(struct dxc_result *result, void **handle);

#endif
