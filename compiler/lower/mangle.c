/* mangle.c: a function's name in a library. It follows Microsoft's C++ scheme as DXC applies it, so
 * that libraries from both compilers link with each other. */
#include "compiler/lower/internal.h"

enum {
    MAX_BACK_REFERENCES = 10
};

/* The first few names, and types of parameters, are written as a digit when they come again. */
struct mangler {
    struct lowering *l;
    struct buffer text;
    const char *names[MAX_BACK_REFERENCES];
    const struct decl *parameters[MAX_BACK_REFERENCES];
    uint32_t name_count, parameter_count;
};

static const char scalar_codes[SCALAR_KIND_COUNT][12] = {
    [SCALAR_BOOL] = "_N",
    [SCALAR_MIN12INT] = "$min12i@",
    [SCALAR_MIN16INT] = "$min16i@",
    [SCALAR_MIN16UINT] = "$min16ui@",
    [SCALAR_INT16] = "F",
    [SCALAR_UINT16] = "G",
    [SCALAR_INT] = "H",
    [SCALAR_UINT] = "I",
    [SCALAR_INT64] = "_J",
    [SCALAR_UINT64] = "_K",
    [SCALAR_PACKED_INT8] = "$i8_4pk@",
    [SCALAR_PACKED_UINT8] = "$ui8_4pk@",
    [SCALAR_MIN10FLOAT] = "$min10f@",
    [SCALAR_MIN16FLOAT] = "$min16f@",
    [SCALAR_FLOAT16] = "$f16@",
    [SCALAR_HALF] = "$halff@",
    [SCALAR_FLOAT] = "M",
    [SCALAR_DOUBLE] = "N",
};

static void put_type(struct mangler *m, const struct type *type);

static void put_number(struct mangler *m, uint32_t number)
{
    if (number >= 1 && number <= 10) {
        buffer_printf(&m->text, "%u", number - 1);
        return;
    }
    for (int shift = 28; shift >= 0; shift -= 4)
        if (number >> shift != 0 || shift == 0)
            buffer_printf(&m->text, "%c", (char)('A' + (number >> shift & 15)));
    buffer_puts(&m->text, "@");
}

static void put_name(struct mangler *m, const char *name)
{
    for (uint32_t i = 0; i < m->name_count; i++) {
        if (text_equal(m->names[i], name)) {
            buffer_printf(&m->text, "%u", i);
            return;
        }
    }
    if (m->name_count < MAX_BACK_REFERENCES)
        m->names[m->name_count++] = name;
    buffer_printf(&m->text, "%s@", name);
}

static void put_qualified(struct mangler *m, const char *name, const struct decl *owner)
{
    put_name(m, name);
    for (; owner != NULL; owner = owner->owner)
        if (owner->kind != DECL_BUFFER && owner->name != NO_NAME)
            put_name(m, decl_name(m->l, owner));
    buffer_puts(&m->text, "@");
}

/* A template with its arguments counts as one name, and has back references of its own. */
static void put_template(struct mangler *m, const char *name, const struct type *element,
                         const uint32_t *sizes, uint32_t size_count)
{
    struct mangler inner = {.l = m->l, .text = {.arena = m->text.arena}};
    buffer_puts(&inner.text, "?$");
    put_name(&inner, name);
    put_type(&inner, element);
    for (uint32_t i = 0; i < size_count; i++) {
        buffer_puts(&inner.text, "$0");
        put_number(&inner, sizes[i]);
    }
    buffer_puts(&m->text, "V");
    put_qualified(m, buffer_text(&inner.text), NULL);
}

static void put_array(struct mangler *m, const struct type *type, const char *qualifier)
{
    uint32_t dimensions = 0;
    for (const struct type *it = type; it->kind == TYPE_ARRAY; it = it->element)
        dimensions++;
    buffer_puts(&m->text, "Y");
    put_number(m, dimensions);
    for (; type->kind == TYPE_ARRAY; type = type->element)
        put_number(m, type->length);
    buffer_puts(&m->text, qualifier);
    put_type(m, type);
}

static void put_type(struct mangler *m, const struct type *type)
{
    const uint32_t sizes[] = {type->rows, type->columns};
    switch (type->kind) {
    case TYPE_VOID:
        buffer_puts(&m->text, "X");
        break;
    case TYPE_SCALAR:
        buffer_puts(&m->text, scalar_codes[type->scalar]);
        break;
    case TYPE_VECTOR:
        put_template(m, "vector", type->element, &type->columns, 1);
        break;
    case TYPE_MATRIX:
        put_template(m, "matrix", scalar_type(m->l->sema, type->scalar), sizes, 2);
        break;
    case TYPE_ARRAY:
        buffer_puts(&m->text, "$$B");
        put_array(m, type, "");
        break;
    case TYPE_ENUM:
    case TYPE_STRUCT:
        buffer_puts(&m->text, type->kind == TYPE_ENUM ? "W4" : "U");
        put_qualified(m, decl_name(m->l, type->decl), type->decl->owner);
        break;
    default:
        if (type->element != NULL) {
            put_template(m, type->object_name, type->element, &type->length,
                         type->kind == TYPE_PATCH);
        } else {
            buffer_puts(&m->text, "U");
            put_qualified(m, type->object_name != NULL ? type->object_name : "string", NULL);
        }
        break;
    }
}

static void put_parameter(struct mangler *m, const struct decl *parameter)
{
    const struct type *type = parameter->type;
    bool is_output = has_modifier(parameter, MODIFIER_OUT);
    for (uint32_t i = 0; i < m->parameter_count; i++) {
        const struct decl *earlier = m->parameters[i];
        if (earlier->type == type && has_modifier(earlier, MODIFIER_OUT) == is_output) {
            buffer_printf(&m->text, "%u", i);
            return;
        }
    }
    size_t start = m->text.size;
    if (is_output && (is_numeric(type) || type->kind == TYPE_ENUM))
        buffer_puts(&m->text, "AIA");
    if (type->kind == TYPE_ARRAY)
        put_array(m, type,
                  is_output                                 ? "$$CA"
                  : has_modifier(parameter, MODIFIER_CONST) ? "$$CB"
                                                            : "");
    else
        put_type(m, type);
    if (m->text.size - start > 1 && m->parameter_count < MAX_BACK_REFERENCES)
        m->parameters[m->parameter_count++] = parameter;
}

const char *link_name(struct lowering *l, const struct decl *function, const char *name)
{
    struct mangler m = {.l = l, .text = {.arena = l->module->arena}};
    bool is_method = function->flags & DECL_IS_METHOD;
    bool is_member = function->owner != NULL && function->owner->kind == DECL_STRUCT;
    buffer_puts(&m.text, "\1?");
    put_qualified(&m, name, function->owner);
    buffer_puts(&m.text, is_method ? "QAA" : is_member ? "SA" : "YA");
    if (function->type->kind != TYPE_VOID && function->type->kind != TYPE_SCALAR &&
        function->type->kind != TYPE_ARRAY)
        buffer_puts(&m.text, "?A");
    put_type(&m, function->type);
    for (uint32_t i = is_method; i < function->members.count; i++)
        put_parameter(&m, function->members.items[i]);
    buffer_puts(&m.text, function->members.count > is_method ? "@Z" : "XZ");
    return buffer_text(&m.text);
}
