/* print_value.c: names, types and operands, as LLVM 3.7 spells them. */
#include "targets/dxil/disassemble/printer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_byte(struct printer *p, uint8_t byte)
{
    if (byte >= ' ' && byte <= '~' && byte != '\\' && byte != '"')
        buffer_put_u8(p->out, byte);
    else
        buffer_printf(p->out, "\\%02X", byte);
}

void print_quoted(struct printer *p, const char *text)
{
    put(p, "\"");
    for (; *text != '\0' && !is_full(p); text++)
        print_byte(p, (uint8_t)*text);
    put(p, "\"");
}

void print_name(struct printer *p, const char *prefix, const char *name)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._";
    put(p, prefix);
    if (!is_full(p) && name[strspn(name, plain)] == '\0' && (*name < '0' || *name > '9'))
        put(p, name);
    else
        print_quoted(p, name);
}

static void print_types(struct printer *p, const struct ll_type *type, uint32_t first)
{
    for (uint32_t i = first; i < type->count && !is_full(p); i++) {
        put_comma(p, i - first);
        print_type(p, type->parts[i]);
    }
}

void print_struct_body(struct printer *p, const struct ll_type *type)
{
    if (type->size == LL_STRUCT_OPAQUE) {
        put(p, "opaque");
        return;
    }
    print(p, "%s{%s", type->size == LL_STRUCT_PACKED ? "<" : "", type->count > 0 ? " " : "");
    print_types(p, type, 0);
    print(p, "%s}%s", type->count > 0 ? " " : "", type->size == LL_STRUCT_PACKED ? ">" : "");
}

void print_type(struct printer *p, const struct ll_type *type)
{
    static const char scalars[][7] = {
        [LL_F16] = "half", [LL_F32] = "float", [LL_F64] = "double", [LL_VOID] = "void"};
    if (type->kind < LL_POINTER) {
        put(p, type->kind < LL_F16 ? ll_scalar_info[type->kind].spelling : scalars[type->kind]);
    } else if (type->kind == LL_POINTER) {
        print_type(p, type->parts[0]);
        print(p, type->size != 0 ? " addrspace(%u)*" : "*", type->size);
    } else if (type->kind == LL_METADATA) {
        put(p, "metadata");
    } else if (type->kind == LL_SIGNATURE) {
        print_type(p, type->parts[0]);
        put(p, " (");
        print_types(p, type, 1);
        put(p, ")");
    } else if (type->kind != LL_STRUCT) {
        print(p, "%c%u x ", type->kind == LL_ARRAY ? '[' : '<', type->size);
        print_type(p, type->parts[0]);
        put(p, type->kind == LL_ARRAY ? "]" : ">");
    } else if (type->name == NULL) {
        print_struct_body(p, type);
    } else if (*type->name == '\0') {
        print(p, "%%%u", type->number - 1);
    } else {
        print_name(p, "%", type->name);
    }
}

/* In decimal only if six places give the very same double. */
static void print_real(struct printer *p, const struct ll_value *number)
{
    double value = ll_real_value(number);
    char text[32];
    snprintf(text, sizeof text, "%e", value);
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (number->type->kind == LL_F16)
        print(p, "0xH%04X", (uint32_t)number->bits);
    else if (text[*text == '-'] <= '9' && strtod(text, NULL) == value)
        put(p, text);
    else
        print(p, "0x%" PRIX64, bits);
}

static void print_operands(struct printer *p, const struct ll_value *value)
{
    for (uint32_t i = 0; i < value->count && !is_full(p); i++) {
        put_comma(p, i);
        print_typed_value(p, value->operands[i]);
    }
}

static void print_aggregate(struct printer *p, const struct ll_value *aggregate)
{
    const struct ll_type *type = aggregate->type;
    bool is_packed = type->kind == LL_STRUCT && type->size == LL_STRUCT_PACKED;
    if (type->kind == LL_ARRAY && type->parts[0]->kind == LL_I8) {
        put(p, "c\"");
        for (uint32_t i = 0; i < aggregate->count && !is_full(p); i++)
            print_byte(p, (uint8_t)aggregate->operands[i]->bits);
        put(p, "\"");
        return;
    }
    put(p, type->kind == LL_ARRAY ? "[" : type->kind == LL_VECTOR ? "<" : is_packed ? "<{ " : "{ ");
    print_operands(p, aggregate);
    put(p, type->kind == LL_ARRAY ? "]" : type->kind == LL_VECTOR ? ">" : is_packed ? " }>" : " }");
}

void print_cast(struct printer *p, const struct ll_value *cast)
{
    static const char names[][14] = {"trunc",    "zext",    "sext",         "fptoui", "fptosi",
                                     "uitofp",   "sitofp",  "fptrunc",      "fpext",  "ptrtoint",
                                     "inttoptr", "bitcast", "addrspacecast"};
    print(p, "%s %s", names[cast->code], cast->kind == LL_CAST ? "" : "(");
    print_operands(p, cast);
    put(p, " to ");
    print_type(p, cast->type);
    put(p, cast->kind == LL_CAST ? "" : ")");
}

void print_address(struct printer *p, const struct ll_value *address)
{
    print(p, "getelementptr %s%s", detail_of(p->file, address)->flags ? "inbounds " : "",
          address->kind == LL_ADDRESS ? "" : "(");
    print_type(p, address->operands[0]->type->parts[0]);
    put(p, ", ");
    print_operands(p, address);
    put(p, address->kind == LL_ADDRESS ? "" : ")");
}

static void print_reference(struct printer *p, const char *prefix, const char *name,
                            const struct ll_value *value)
{
    if (name != NULL && *name != '\0')
        print_name(p, prefix, name);
    else
        print(p, "%s%u", prefix, value->number - 1);
}

void print_value(struct printer *p, const struct ll_value *value)
{
    switch (value->kind) {
    case LL_UNDEF:
        if (detail_of(p->file, value)->metadata != NULL)
            print_metadata(p, detail_of(p->file, value)->metadata);
        else
            put(p, "undef");
        break;
    case LL_NUMBER:
        if (ll_is_float(value->type))
            print_real(p, value);
        else if (value->type->kind == LL_I1)
            put(p, value->bits ? "true" : "false");
        else
            print(p, "%" PRId64, ll_signed_value(value));
        break;
    case LL_ZERO:
        put(p, value->type->kind == LL_POINTER ? "null" : "zeroinitializer");
        break;
    case LL_AGGREGATE:
        print_aggregate(p, value);
        break;
    case LL_CONSTANT_ADDRESS:
        print_address(p, value);
        break;
    case LL_CONSTANT_CAST:
        print_cast(p, value);
        break;
    case LL_GLOBAL:
        print_reference(p, "@", ((const struct ll_global *)value)->name, value);
        break;
    case LL_FUNCTION:
        print_reference(p, "@", ((const struct ll_function *)value)->name, value);
        break;
    default:
        print_reference(p, "%", detail_of(p->file, value)->name, value);
    }
}

void print_typed_value(struct printer *p, const struct ll_value *value)
{
    if (value->kind == LL_BLOCK)
        put(p, "label");
    else
        print_type(p, value->type);
    put(p, " ");
    print_value(p, value);
}
