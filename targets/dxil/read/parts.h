/* parts.h: reads the parts of a container that are tables of words. */
#ifndef HLSL_DXIL_READ_PARTS_H
#define HLSL_DXIL_READ_PARTS_H

#include "targets/dxil/container.h"
#include "targets/dxil/shader.h"

/* Bytes that cannot be read past their end: what is not there reads as zero or as nothing, and
 * marks the span as damaged. */
struct span {
    const uint8_t *bytes;
    size_t size;
    bool is_damaged;
};

static inline struct span span_of(const struct buffer *part)
{
    return (struct span){part->bytes, part->size, false};
}

struct span span_in(struct span *span, uint64_t offset, uint64_t size);
uint32_t u32_in(struct span *span, uint64_t offset);
const char *text_in(struct span *span, uint64_t offset);

/* These also drop what they return from the span's start. */
struct span take_span(struct span *span, uint64_t size);
uint32_t take_u32(struct span *span);

/* Those of an RDAT part, which a module does not hold. False if it is damaged. */
bool read_runtime_subobjects(const struct buffer *part, struct program *program);

struct runtime_function {
    const char *name;
    uint32_t stage;
    uint64_t features;
    struct span resources; /* words: their rows in the part's table */
};

typedef VEC(struct runtime_function) runtime_function_list;

/* Likewise. They point into the part. */
bool read_runtime_functions(struct arena *arena, const struct buffer *part,
                            runtime_function_list *functions);

#endif
