/* containers.h: looking into a caller's container, which may be followed by other bytes. */
#ifndef HLSL_DRIVER_DXCOMPILER_CONTAINERS_H
#define HLSL_DRIVER_DXCOMPILER_CONTAINERS_H

#include "driver/dxcompiler/result.h"

/* A part's kind is its tag, read as a number. */
#define PART_KIND(tag) load_u32((const uint8_t *)(tag))

/* The part lies within the container. */
hresult find_part(struct dxc_buffer container, uint32_t kind, struct dxc_buffer *part);

/* Makes a blob of the container that a PDB file holds. COM_FALSE if this is no such file. */
hresult open_pdb(struct dxc_buffer file, void **container);

/* validator.c: checks a container as if it were signed. The result of a valid one has a signed
 * copy as its object. */
struct dxc_result *validate(struct dxc_buffer container, hresult failure);

#endif
