/* container_builder.c: IDxcContainerBuilder. */
#include "driver/dxcompiler/classes.h"
#include "driver/dxcompiler/containers.h"
#include "driver/dxcompiler/scratch.h"

/* The builder adds and removes only these. */
static const char optional_tags[][5] = {"ILDB", "ILDN", "PRIV", "RTS0", "STAT"};
_Static_assert(COUNT_OF(optional_tags) == SPARE_PARTS, "a list has room for each");

static hresult COM_CALL load_for_building(void *self, void *blob)
{
    const struct part_list *list = self;
    return blob == NULL || list->container != NULL ? COM_INVALID_ARGUMENT : parts_load(self, blob);
}

static hresult check_change(const struct part_list *list, uint32_t kind)
{
    if (!kind_is_among(kind, optional_tags, COUNT_OF(optional_tags)))
        return COM_INVALID_ARGUMENT;
    return list->container != NULL ? COM_OK : COM_INVALID_STATE;
}

/* Private data may have any size, so it stays last, where it puts no other part out of line. */
static hresult COM_CALL add_part(void *self, uint32_t kind, void *blob)
{
    struct part_list *list = self;
    hresult status = blob != NULL ? check_change(list, kind) : COM_INVALID_ARGUMENT;
    if (status != COM_OK)
        return status;
    if (part_index(list, kind) < list->count)
        return COM_DUPLICATE_PART;
    if (kind != PART_KIND("PRIV") && blob_content(blob).size % 4 != 0)
        return COM_INVALID_ARGUMENT;
    struct part *place = &list->parts[part_index(list, PART_KIND("PRIV"))];
    memmove(place + 1, place, (size_t)(list->parts + list->count++ - place) * sizeof *place);
    *place = (struct part){kind, com_retain(blob)};
    list->has_new_root_signature |= kind == PART_KIND("RTS0");
    return COM_OK;
}

static hresult COM_CALL remove_part(void *self, uint32_t kind)
{
    struct part_list *list = self;
    hresult status = check_change(list, kind);
    uint32_t index = part_index(list, kind);
    if (status != COM_OK || index == list->count)
        return status != COM_OK ? status : COM_MISSING_PART;
    struct part *place = &list->parts[index];
    com_release(place->blob);
    memmove(place, place + 1, (--list->count - index) * sizeof *place);
    return COM_OK;
}

static hresult write_parts(struct arena *arena, const struct part_list *list, void **handle)
{
    struct container_part *parts = ARENA_ARRAY(arena, struct container_part, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        struct dxc_buffer content = blob_content(list->parts[i].blob);
        parts[i].content = (struct buffer){.bytes = (uint8_t *)content.bytes, .size = content.size};
        for (unsigned k = 0; k < 4; k++)
            parts[i].tag[k] = (char)(list->parts[i].kind >> 8 * k);
    }
    struct buffer built = {.arena = arena};
    container_write(&built, parts, list->count);
    struct dxc_buffer old = blob_content(list->container);
    if (!container_is_signed(old.bytes, container_extent(old.bytes, old.size)))
        memset(built.bytes + strlen("DXBC"), 0, DIGEST_SIZE);
    struct dxc_result *result =
        list->has_new_root_signature
            ? validate((struct dxc_buffer){built.bytes, built.size, CODE_PAGE_UNKNOWN},
                       COM_BAD_ROOT_SIGNATURE)
            : result_new(COM_OK, OUT_OBJECT, "");
    if (result != NULL && result->status == COM_OK)
        result_set(result, OUT_OBJECT, blob_of_bytes(built.bytes, built.size), NULL);
    return result_hand_over(result, handle);
}

static hresult COM_CALL serialize(void *self, void **result)
{
    hresult status = parts_check(self, result);
    if (status != COM_OK)
        return com_refuse(status, result);
    *result = NULL;
    RETURN_WITH_SCRATCH(write_parts(scratch, self, result));
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *load)(void *, void *);
    hresult(COM_CALL *add)(void *, uint32_t, void *);
    hresult(COM_CALL *remove)(void *, uint32_t);
    hresult(COM_CALL *serialize)(void *, void **);
} builder_methods = {UNKNOWN_METHODS, load_for_building, add_part, remove_part, serialize};

void *container_builder_new(void)
{
    return com_new(sizeof(struct part_list), &builder_methods, COM_BIT(IID_CONTAINER_BUILDER),
                   parts_unload);
}
