/* result.c: keeps the outputs and hands them out by kind. */
#include "driver/dxcompiler/result.h"

static hresult COM_CALL get_status(void *self, hresult *status)
{
    if (status == NULL)
        return COM_INVALID_ARGUMENT;
    *status = ((struct dxc_result *)self)->status;
    return COM_OK;
}

static hresult give_output(const struct dxc_result *result, enum output_kind kind, void **blob)
{
    if (blob == NULL)
        return COM_INVALID_ARGUMENT;
    *blob = com_retain(result->outputs[kind]);
    return COM_OK;
}

static hresult COM_CALL get_primary(void *self, void **blob)
{
    return give_output(self, ((struct dxc_result *)self)->primary, blob);
}

static hresult COM_CALL get_errors(void *self, void **blob)
{
    return give_output(self, OUT_ERRORS, blob);
}

/* A whole word suits each width that callers give a BOOL. */
static uint32_t COM_CALL has_output(void *self, uint32_t kind)
{
    return kind < OUT_COUNT && ((struct dxc_result *)self)->outputs[kind] != NULL;
}

static hresult COM_CALL get_output(void *self, uint32_t kind, const struct guid *iid, void **blob,
                                   void **name)
{
    const struct dxc_result *result = self;
    if (name != NULL)
        *name = NULL;
    if (blob != NULL)
        *blob = NULL;
    if (blob == NULL || !has_output(self, kind))
        return COM_INVALID_ARGUMENT;
    hresult status = com_object_query(result->outputs[kind], iid, blob);
    if (status == COM_OK && name != NULL)
        *name = com_retain(result->names[kind]);
    return status;
}

static uint32_t COM_CALL count_outputs(void *self)
{
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < OUT_COUNT; kind++)
        count += has_output(self, kind);
    return count;
}

static uint32_t COM_CALL get_kind(void *self, uint32_t index)
{
    for (uint32_t kind = 0; kind < OUT_COUNT; kind++)
        if (has_output(self, kind) && index-- == 0)
            return kind;
    return OUT_NONE;
}

static uint32_t COM_CALL get_primary_kind(void *self)
{
    return ((struct dxc_result *)self)->primary;
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *status)(void *, hresult *);
    hresult(COM_CALL *primary)(void *, void **);
    hresult(COM_CALL *errors)(void *, void **);
    uint32_t(COM_CALL *has_output)(void *, uint32_t);
    hresult(COM_CALL *output)(void *, uint32_t, const struct guid *, void **, void **);
    uint32_t(COM_CALL *count)(void *);
    uint32_t(COM_CALL *kind)(void *, uint32_t);
    uint32_t(COM_CALL *primary_kind)(void *);
} methods = {
    UNKNOWN_METHODS, get_status,    get_primary, get_errors,       has_output,
    get_output,      count_outputs, get_kind,    get_primary_kind,
};

static void clear(void *self)
{
    struct dxc_result *result = self;
    for (uint32_t kind = 0; kind < OUT_COUNT; kind++) {
        com_release(result->outputs[kind]);
        com_release(result->names[kind]);
    }
}

struct dxc_result *result_new(hresult status, enum output_kind primary, const char *errors)
{
    struct dxc_result *result = com_new(sizeof *result, &methods,
                                        COM_BIT(IID_OPERATION_RESULT) | COM_BIT(IID_RESULT), clear);
    if (result == NULL)
        return NULL;
    result->status = status;
    result->primary = primary;
    result_set(result, OUT_ERRORS, blob_of_text(errors, strlen(errors)), NULL);
    return result;
}

void result_set(struct dxc_result *result, enum output_kind kind, void *blob, const char *name)
{
    if (result == NULL) {
        com_release(blob);
        return;
    }
    com_release(result->outputs[kind]);
    result->outputs[kind] = blob;
    result->lacks_memory |= blob == NULL;
    if (name != NULL)
        result->lacks_memory |=
            blob_convert((struct dxc_buffer){name, strlen(name), CODE_PAGE_UTF8}, CODE_PAGE_WIDE,
                         &result->names[kind]) != COM_OK;
}

void result_widen(struct dxc_result *result)
{
    for (enum output_kind kind = 0; result != NULL && kind < OUT_COUNT; kind++) {
        if (!output_is_text(kind) || result->outputs[kind] == NULL)
            continue;
        void *wide = NULL;
        blob_convert(blob_content(result->outputs[kind]), CODE_PAGE_WIDE, &wide);
        result_set(result, kind, wide, NULL);
    }
}

hresult result_hand_over(struct dxc_result *result, void **handle)
{
    if (result != NULL && result->lacks_memory) {
        com_release(result);
        result = NULL;
    }
    return com_give(result, handle);
}
