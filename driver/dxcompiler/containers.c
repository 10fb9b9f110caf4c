/* containers.c: IDxcContainerReflection and IDxcContainerBuilder, which are each a list of parts.
 */
#include "driver/dxcompiler/containers.h"

#include "driver/dxcompiler/classes.h"
#include "driver/dxcompiler/reflection.h"
#include "driver/dxcompiler/scratch.h"
#include "targets/dxil/debug/debug.h"

#include <stdlib.h>

/* The builder adds and removes only these. */
static const char optional_tags[][5] = {"ILDB", "ILDN", "PRIV", "RTS0", "STAT"};

/* Reflection is asked of one of these. */
static const char program_tags[][5] = {"DXIL", "ILDB", "STAT"};

struct part {
    uint32_t kind;
    void *blob;
};

struct part_list {
    struct com_object object;
    void *container; /* NULL until one is loaded */
    struct part *parts;
    uint32_t count;
    bool has_new_root_signature;
};

static bool is_among(uint32_t kind, const char (*tags)[5], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (kind == PART_KIND(tags[i]))
            return true;
    return false;
}

static bool read_container(struct arena *arena, struct dxc_buffer file, struct container *container)
{
    return container_read(arena, file.bytes, container_extent(file.bytes, file.size), container) ==
           NULL;
}

static struct dxc_buffer content_of(const struct container_part *part)
{
    return (struct dxc_buffer){part->content.bytes, part->content.size, CODE_PAGE_UNKNOWN};
}

static hresult search(struct arena *arena, struct dxc_buffer file, uint32_t kind,
                      struct dxc_buffer *part)
{
    struct container container;
    if (!read_container(arena, file, &container))
        return COM_BAD_CONTAINER;
    for (uint32_t i = 0; i < container.count; i++) {
        *part = content_of(&container.parts[i]);
        if (PART_KIND(container.parts[i].tag) == kind)
            return COM_OK;
    }
    return COM_MISSING_PART;
}

hresult find_part(struct dxc_buffer container, uint32_t kind, struct dxc_buffer *part)
{
    RETURN_WITH_SCRATCH(search(scratch, container, kind, part));
}

static hresult unwrap(struct arena *arena, struct dxc_buffer file, void **container)
{
    struct buffer bytes = {arena, (uint8_t *)file.bytes, file.size, 0};
    *container = NULL;
    return unwrap_pdb(arena, &bytes) ? com_give(blob_of_bytes(bytes.bytes, bytes.size), container)
                                     : COM_FALSE;
}

hresult open_pdb(struct dxc_buffer file, void **container)
{
    RETURN_WITH_SCRATCH(unwrap(scratch, file, container));
}

static void unload(void *self)
{
    struct part_list *list = self;
    for (uint32_t i = 0; i < list->count; i++)
        com_release(list->parts[i].blob);
    free(list->parts);
    com_release(list->container);
    list->container = NULL;
    list->parts = NULL;
    list->count = 0;
}

/* With room for the builder's additions. */
static hresult read_parts(struct arena *arena, struct part_list *list, void *blob)
{
    struct container container;
    if (!read_container(arena, blob_content(blob), &container))
        return COM_INVALID_ARGUMENT;
    com_retain(blob);
    unload(list);
    list->container = blob;
    list->parts = calloc(container.count + COUNT_OF(optional_tags), sizeof *list->parts);
    bool is_whole = list->parts != NULL;
    for (; is_whole && list->count < container.count; list->count++) {
        const struct container_part *part = &container.parts[list->count];
        list->parts[list->count] =
            (struct part){PART_KIND(part->tag), blob_view(content_of(part), blob)};
        is_whole = list->parts[list->count].blob != NULL;
    }
    if (!is_whole)
        unload(list);
    return is_whole ? COM_OK : COM_OUT_OF_MEMORY;
}

static hresult load(struct part_list *list, void *blob)
{
    RETURN_WITH_SCRATCH(read_parts(scratch, list, blob));
}

/* The count, if there is no such part. */
static uint32_t index_of(const struct part_list *list, uint32_t kind)
{
    uint32_t index = 0;
    while (index < list->count && list->parts[index].kind != kind)
        index++;
    return index;
}

/* IDxcContainerReflection */

static hresult COM_CALL load_for_reading(void *self, void *blob)
{
    if (blob == NULL) {
        unload(self);
        return COM_OK;
    }
    void *inner = NULL;
    hresult status = open_pdb(blob_content(blob), &inner);
    if (status >= 0)
        status = load(self, inner != NULL ? inner : blob);
    com_release(inner);
    return status;
}

static hresult check_loaded(const struct part_list *list, const void *answer)
{
    return answer == NULL ? COM_POINTER : list->container == NULL ? COM_INVALID_STATE : COM_OK;
}

static hresult check_index(const struct part_list *list, uint32_t index, const void *answer)
{
    hresult status = check_loaded(list, answer);
    return status == COM_OK && index >= list->count ? COM_BOUNDS : status;
}

static hresult COM_CALL count_parts(void *self, uint32_t *count)
{
    const struct part_list *list = self;
    if (count != NULL)
        *count = list->count;
    return check_loaded(list, count);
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
    uint32_t found = index_of(list, kind);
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
        !is_among(list->parts[index].kind, program_tags, COUNT_OF(program_tags)))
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
                   unload);
}

/* IDxcContainerBuilder */

static hresult COM_CALL load_for_building(void *self, void *blob)
{
    const struct part_list *list = self;
    return blob == NULL || list->container != NULL ? COM_INVALID_ARGUMENT : load(self, blob);
}

static hresult check_change(const struct part_list *list, uint32_t kind)
{
    if (!is_among(kind, optional_tags, COUNT_OF(optional_tags)))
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
    if (index_of(list, kind) < list->count)
        return COM_DUPLICATE_PART;
    if (kind != PART_KIND("PRIV") && blob_content(blob).size % 4 != 0)
        return COM_INVALID_ARGUMENT;
    struct part *place = &list->parts[index_of(list, PART_KIND("PRIV"))];
    memmove(place + 1, place, (size_t)(list->parts + list->count++ - place) * sizeof *place);
    *place = (struct part){kind, com_retain(blob)};
    list->has_new_root_signature |= kind == PART_KIND("RTS0");
    return COM_OK;
}

static hresult COM_CALL remove_part(void *self, uint32_t kind)
{
    struct part_list *list = self;
    hresult status = check_change(list, kind);
    uint32_t index = index_of(list, kind);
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
    hresult status = check_loaded(self, result);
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
                   unload);
}
