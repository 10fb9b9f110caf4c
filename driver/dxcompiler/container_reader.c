/* container_reader.c: IDxcContainerReflection. */
#include "driver/dxcompiler/classes.h"
#include "driver/dxcompiler/containers.h"
#include "driver/dxcompiler/reflection.h"

/* Reflection is asked of one of these. */
static const char program_tags[][5] = {"DXIL", "ILDB", "STAT"};

static hresult COM_CALL load_for_reading(void *self, void *blob)
{
    if (blob == NULL) {
        parts_unload(self);
        return COM_OK;
    }
    void *inner = NULL;
    hresult status = open_pdb(blob_content(blob), &inner);
    if (status >= 0)
        status = parts_load(self, inner != NULL ? inner : blob);
    com_release(inner);
    return status;
}

static hresult check_index(const struct part_list *list, uint32_t index, const void *answer)
{
    hresult status = parts_check(list, answer);
    return status == COM_OK && index >= list->count ? COM_BOUNDS : status;
}

static hresult COM_CALL count_parts(void *self, uint32_t *count)
{
    const struct part_list *list = self;
    if (count != NULL)
        *count = list->count;
    return parts_check(list, count);
}

static hresult COM_CALL get_kind(void *self, uint32_t index, uint32_t *kind)
{
    const struct part_list *list = self;
    hresult status = check_index(list, index, kind);
    if (status == COM_OK)
        *kind = list->parts[index].kind;
    return status;
}

static hresult COM_CALL get_content(void *self, uint32_t index, void **blob)
{
    const struct part_list *list = self;
    hresult status = check_index(list, index, blob);
    return status == COM_OK ? com_give(com_retain(list->parts[index].blob), blob)
                            : com_refuse(status, blob);
}

static hresult COM_CALL find_kind(void *self, uint32_t kind, uint32_t *index)
{
    const struct part_list *list = self;
    uint32_t found = part_index(list, kind);
    if (index != NULL)
        *index = found < list->count ? found : 0;
    hresult status = check_index(list, found, index);
    return status == COM_BOUNDS ? COM_NOT_FOUND : status;
}

static hresult COM_CALL get_reflection(void *self, uint32_t index, const struct guid *iid,
                                       void **reflection)
{
    const struct part_list *list = self;
    hresult status = check_index(list, index, reflection);
    if (status == COM_OK &&
        !kind_is_among(list->parts[index].kind, program_tags, COUNT_OF(program_tags)))
        status = COM_NOT_IMPLEMENTED;
    if (status != COM_OK)
        return com_refuse(status, reflection);
    struct dxc_buffer whole = blob_content(list->container);
    return reflection_create(whole.bytes, whole.size, iid, reflection);
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *load)(void *, void *);
    hresult(COM_CALL *count)(void *, uint32_t *);
    hresult(COM_CALL *kind)(void *, uint32_t, uint32_t *);
    hresult(COM_CALL *content)(void *, uint32_t, void **);
    hresult(COM_CALL *find)(void *, uint32_t, uint32_t *);
    hresult(COM_CALL *reflection)(void *, uint32_t, const struct guid *, void **);
} reader_methods = {
    UNKNOWN_METHODS, load_for_reading, count_parts,    get_kind,
    get_content,     find_kind,        get_reflection,
};

void *container_reader_new(void)
{
    return com_new(sizeof(struct part_list), &reader_methods, COM_BIT(IID_CONTAINER_REFLECTION),
                   parts_unload);
}
