/* containers.h: looking into a caller's container, which may be followed by other bytes. */
#ifndef HLSL_DRIVER_DXCOMPILER_CONTAINERS_H
#define HLSL_DRIVER_DXCOMPILER_CONTAINERS_H

#include "driver/dxcompiler/result.h"
#include "targets/dxil/container.h"

/* A part's kind is its tag, read as a number. */
#define PART_KIND(tag) load_u32((const uint8_t *)(tag))

bool kind_is_among(uint32_t kind, const char (*tags)[5], size_t count);

/* The part lies within the container. */
hresult find_part(struct dxc_buffer container, uint32_t kind, struct dxc_buffer *part);

/* Makes a blob of the container that a PDB file holds. COM_FALSE if this is no such file. */
hresult open_pdb(struct dxc_buffer file, void **container);

enum {
    SPARE_PARTS = 5 /* for which a list has room beyond its container's */
};

struct part {
    uint32_t kind;
    void *blob;
};

/* A reader or a builder. */
struct part_list {
    struct com_object object;
    void *container; /* NULL until one is loaded */
    struct part *parts;
    uint32_t count;
    bool has_new_root_signature;
};

/* Holds a reference to the blob. One that is no container leaves the list as it was. */
hresult parts_load(struct part_list *list, void *blob);
void parts_unload(void *self);

/* Whether there is a container, and a place for a method's answer. */
hresult parts_check(const struct part_list *list, const void *answer);

/* The count, if there is no such part. */
uint32_t part_index(const struct part_list *list, uint32_t kind);

/* validator.c: checks a container as if it were signed. The result of a valid one has a signed
 * copy as its object. */
struct dxc_result *validate(struct dxc_buffer container, hresult failure);

#endif
