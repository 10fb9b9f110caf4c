/* printer.h: what the parts of the disassembler share. It numbers the values and the metadata of
 * the module that it prints. */
#ifndef HLSL_DXIL_DISASSEMBLE_PRINTER_H
#define HLSL_DXIL_DISASSEMBLE_PRINTER_H

#include "targets/dxil/container.h"
#include "targets/dxil/read/bitcode_file.h"

struct printer {
    struct arena *arena;
    struct buffer *out;
    size_t limit; /* shared parts can make the text of a small file endless */
    struct bitcode_file *file;
    VEC(struct ll_type *) named_types;
    VEC(struct ll_metadata *) nodes;
    VEC(const struct attribute_group *) attribute_sets;
    struct map attribute_set_numbers;
    const char **operation_comments; /* by operation, once they are needed */
};

/* The first name stands for those that are not known. */
#define NAME_AT(names, index) ((names)[(index) < COUNT_OF(names) ? (index) : 0])

static inline bool is_full(const struct printer *p)
{
    return p->out->size > p->limit;
}

/* These print nothing once the text is full. */
static inline void put(struct printer *p, const char *text)
{
    if (!is_full(p))
        buffer_puts(p->out, text);
}

PRINTF_LIKE(2, 3) static inline void print(struct printer *p, const char *format, ...)
{
    if (is_full(p))
        return;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(p->out, format, arguments);
    va_end(arguments);
}

/* Nothing before the first item of a list. */
static inline void put_comma(struct printer *p, size_t index)
{
    put(p, index > 0 ? ", " : "");
}

void print_name(struct printer *p, const char *prefix, const char *name);
void print_quoted(struct printer *p, const char *text);
void print_type(struct printer *p, const struct ll_type *type);
void print_struct_body(struct printer *p, const struct ll_type *type);
void print_value(struct printer *p, const struct ll_value *value);
void print_typed_value(struct printer *p, const struct ll_value *value);
void print_cast(struct printer *p, const struct ll_value *cast);
void print_address(struct printer *p, const struct ll_value *address);

void print_metadata(struct printer *p, const struct ll_metadata *metadata);
void print_node(struct printer *p, const struct ll_metadata *node);

void print_function(struct printer *p, struct ll_function *function);
void print_linkage(struct printer *p, const struct detail *detail);
void print_module(struct printer *p);

/* Comments on layouts and bindings. */
void print_resources(struct printer *p, const struct ll_module *module);

/* What the two words that annotate a handle say. */
void print_resource_properties(struct printer *p, uint32_t first, uint32_t second);

#endif
