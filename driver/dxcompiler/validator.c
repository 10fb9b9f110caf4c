/* validator.c: IDxcValidator, which signs what it finds valid. */
#include "driver/dxcompiler/classes.h"
#include "driver/dxcompiler/containers.h"
#include "driver/dxcompiler/jobs.h"
#include "targets/dxil/container.h"

enum {
    IN_PLACE = 1,
    ROOT_SIGNATURE_ONLY = 2,
    MODULE_ONLY = 4,
    ALL_FLAGS = 7,
};

struct validator {
    struct com_object object;
    struct version_faces version;
};

struct dxc_result *validate(struct dxc_buffer container, hresult failure)
{
    struct dxc_buffer part;
    hresult found = find_part(container, PART_KIND("DXIL"), &part);
    if (found == COM_OUT_OF_MEMORY)
        return NULL;
    if (found == COM_BAD_CONTAINER)
        return result_new(COM_BAD_CONTAINER, OUT_OBJECT,
                          "error: this is not a DXIL container, or it is damaged\n");
    size_t size = container_extent(container.bytes, container.size);
    void *copy = blob_of_bytes(container.bytes, size);
    if (copy == NULL)
        return NULL;
    uint8_t *bytes = COM_METHODS(blob_methods, copy)->bytes(copy);
    container_sign(bytes, size);
    static const char *const arguments[] = {OBJECT_NAME};
    hlsl_request request = {.arguments = arguments,
                            .argument_count = COUNT_OF(arguments),
                            .source = bytes,
                            .source_size = size,
                            .flags = HLSL_VALIDATE};
    hlsl_job *job;
    struct dxc_result *result = run_job(request, (struct includes){0}, failure, &job);
    hlsl_release(job);
    if (result != NULL)
        result->primary = OUT_OBJECT;
    if (result != NULL && result->status == COM_OK)
        result_set(result, OUT_OBJECT, com_retain(copy), NULL);
    com_release(copy);
    return result;
}

/* A container that is signed already may lie in memory that cannot be written. */
static void sign_in_place(void *blob, struct dxc_result *result)
{
    struct dxc_buffer copy = blob_content(result->outputs[OUT_OBJECT]);
    uint8_t *bytes = COM_METHODS(blob_methods, blob)->bytes(blob);
    if (!container_is_signed(bytes, copy.size))
        container_sign(bytes, copy.size);
}

static hresult COM_CALL validate_blob(void *self, void *blob, uint32_t flags, void **handle)
{
    (void)self;
    if (blob == NULL || handle == NULL || flags > ALL_FLAGS)
        return com_refuse(COM_INVALID_ARGUMENT, handle);
    if (flags & MODULE_ONLY)
        return com_refuse(COM_NOT_IMPLEMENTED, handle);
    struct dxc_buffer container = blob_content(blob), part;
    bool is_for_signature = flags & ROOT_SIGNATURE_ONLY;
    hresult found = is_for_signature ? find_part(container, PART_KIND("RTS0"), &part) : COM_OK;
    if (found == COM_OUT_OF_MEMORY)
        return com_refuse(found, handle);
    struct dxc_result *result =
        found == COM_MISSING_PART
            ? result_new(found, OUT_OBJECT, "error: the container has no root signature\n")
            : validate(container,
                       is_for_signature ? COM_BAD_ROOT_SIGNATURE : COM_VALIDATION_FAILED);
    if (result != NULL && result->status != COM_OK)
        result_set(result, OUT_OBJECT, blob_of_bytes(NULL, 0), NULL);
    else if (result != NULL && (flags & IN_PLACE))
        sign_in_place(blob, result);
    return result_hand_over(result, handle);
}

/* The debug module would only add places to the messages. */
static hresult COM_CALL validate_with_debug(void *self, void *blob, uint32_t flags,
                                            const struct dxc_buffer *debug_module, void **handle)
{
    (void)debug_module;
    return validate_blob(self, blob, flags, handle);
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *validate)(void *, void *, uint32_t, void **);
    hresult(COM_CALL *validate_with_debug)(void *, void *, uint32_t, const struct dxc_buffer *,
                                           void **);
} methods = {UNKNOWN_METHODS, validate_blob, validate_with_debug};

void *validator_new(void)
{
    struct validator *validator = com_new(sizeof *validator, &methods,
                                          COM_BIT(IID_VALIDATOR) | COM_BIT(IID_VALIDATOR_2), NULL);
    if (validator != NULL)
        add_version_faces(&validator->object, &validator->version);
    return validator;
}
