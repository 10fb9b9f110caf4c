/* containers.c: finds a container in a blob, and its parts. */
#include "driver/dxcompiler/containers.h"

#include "driver/dxcompiler/scratch.h"
#include "targets/dxil/debug/debug.h"

#include <stdlib.h>

bool kind_is_among(uint32_t kind, const char (*tags)[5], size_t count)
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

void parts_unload(void *self)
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

static hresult read_parts(struct arena *arena, struct part_list *list, void *blob)
{
    struct container container;
    if (!read_container(arena, blob_content(blob), &container))
        return COM_INVALID_ARGUMENT;
    com_retain(blob);
    parts_unload(list);
    list->container = blob;
    list->parts = calloc(container.count + SPARE_PARTS, sizeof *list->parts);
    bool is_whole = list->parts != NULL;
    for (; is_whole && list->count < container.count; list->count++) {
        const struct container_part *part = &container.parts[list->count];
        list->parts[list->count] =
            (struct part){PART_KIND(part->tag), blob_view(content_of(part), blob)};
        is_whole = list->parts[list->count].blob != NULL;
    }
    if (!is_whole)
        parts_unload(list);
    return is_whole ? COM_OK : COM_OUT_OF_MEMORY;
}

hresult parts_load(struct part_list *list, void *blob)
{
    RETURN_WITH_SCRATCH(read_parts(scratch, list, blob));
}

uint32_t part_index(const struct part_list *list, uint32_t kind)
{
    uint32_t index = 0;
    while (index < list->count && list->parts[index].kind != kind)
        index++;
    return index;
}

hresult parts_check(const struct part_list *list, const void *answer)
{
    return answer == NULL ? COM_POINTER : list->container == NULL ? COM_INVALID_STATE : COM_OK;
}
