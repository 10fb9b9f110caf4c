/* scan.c: reading words, names, types and constants. */
#include "compiler/ir/evaluate.h"
#include "compiler/ir/text/reader.h"
#include "compiler/preprocess/literal.h"

#include <inttypes.h>

enum {
    MAX_DEPTH = 2048,
    MAX_VECTOR_LENGTH = 1024,
    MAX_MATRIX_LENGTH = 4,
};

source_loc reader_loc(const struct reader *r)
{
    return r->start + (source_loc)(r->at - r->text);
}

void reader_fail(struct reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_verror(&r->context->diag, reader_loc(r), format, arguments);
    va_end(arguments);
    longjmp(r->on_mistake, 1);
}

void reader_descend(struct reader *r)
{
    if (++r->depth > MAX_DEPTH)
        reader_fail(r, "nested more than %d deep", MAX_DEPTH);
}

void reader_ascend(struct reader *r)
{
    r->depth--;
}

static void skip_blanks(struct reader *r)
{
    while (*r->at == ' ' || *r->at == '\t' || *r->at == '\r')
        r->at++;
    if (*r->at == ';')
        r->at += strcspn(r->at, "\n");
}

static void advance(struct reader *r, size_t length)
{
    r->at += length;
    skip_blanks(r);
}

bool reader_accept(struct reader *r, const char *spelling)
{
    if (*r->at != *spelling || !text_starts_with(r->at, spelling))
        return false;
    size_t length = strlen(spelling);
    if (ir_is_name_letter(*spelling) && ir_is_name_letter(r->at[length]))
        return false;
    advance(r, length);
    return true;
}

void reader_expect(struct reader *r, const char *spelling)
{
    if (!reader_accept(r, spelling))
        reader_fail(r, "expected '%s'", spelling);
}

void reader_expect_line_end(struct reader *r)
{
    if (*r->at != '\n' && *r->at != '\0')
        reader_fail(r, "expected the end of the line");
    while (*r->at == '\n')
        advance(r, 1);
}

int reader_accept_word(struct reader *r, enum word_list list)
{
    for (int i = 0; ir_word(list, (uint64_t)i) != NULL; i++)
        if (reader_accept(r, ir_word(list, (uint64_t)i)))
            return i;
    return -1;
}

static unsigned digit_value(char digit)
{
    const char *digits = "0123456789abcdef", *found = strchr(digits, digit);
    return found != NULL ? (unsigned)(found - digits) : 16;
}

static uint64_t scan_digits(struct reader *r, unsigned radix, uint64_t limit)
{
    if (digit_value(*r->at) >= radix)
        reader_fail(r, "expected a number");
    uint64_t value = 0;
    for (unsigned digit; (digit = digit_value(*r->at)) < radix; r->at++) {
        if (digit > limit || value > (limit - digit) / radix)
            reader_fail(r, "expected a number up to %" PRIu64, limit);
        value = value * radix + digit;
    }
    return value;
}

uint64_t read_number(struct reader *r, uint64_t limit)
{
    bool is_hexadecimal = text_starts_with(r->at, "0x");
    r->at += is_hexadecimal ? 2 : 0;
    uint64_t value = scan_digits(r, is_hexadecimal ? 16 : 10, limit);
    skip_blanks(r);
    return value;
}

void read_string_into(struct reader *r, struct buffer *text)
{
    if (*r->at != '"')
        reader_fail(r, "expected a string");
    for (r->at++; *r->at != '"'; r->at++) {
        unsigned byte = (uint8_t)*r->at;
        if (byte == '\0' || byte == '\n')
            reader_fail(r, "the string does not end");
        if (byte == '\\') {
            if (digit_value(r->at[1]) >= 16 || digit_value(r->at[2]) >= 16)
                reader_fail(r, "expected two hexadecimal digits after the backslash");
            byte = digit_value(r->at[1]) * 16 + digit_value(r->at[2]);
            r->at += 2;
        }
        buffer_put_u8(text, (uint8_t)byte);
    }
    advance(r, 1);
}

const char *read_string(struct reader *r)
{
    struct buffer text = {.arena = r->arena};
    read_string_into(r, &text);
    return buffer_text(&text);
}

const char *read_name(struct reader *r)
{
    if (*r->at == '"')
        return read_string(r);
    size_t length = 0;
    while (ir_is_name_letter(r->at[length]))
        length++;
    const char *name = length > 0 ? arena_text(r->arena, r->at, length) : NULL;
    advance(r, length);
    return name;
}

bool reader_accept_count(struct reader *r, const char *word, uint32_t *value)
{
    if (!reader_accept(r, word))
        return false;
    reader_expect(r, "(");
    *value = (uint32_t)read_number(r, UINT32_MAX);
    reader_expect(r, ")");
    return true;
}

bool reader_accept_text(struct reader *r, const char *word, const char **value)
{
    if (!reader_accept(r, word))
        return false;
    reader_expect(r, "(");
    *value = read_string(r);
    reader_expect(r, ")");
    return true;
}

struct symbol_spelling read_symbol(struct reader *r, const char *sigil)
{
    if (*r->at != *sigil)
        reader_fail(r, "expected '%s'", sigil);
    r->at++;
    const char *name = read_name(r);
    uint64_t repetition = reader_accept(r, "'") ? read_number(r, UINT32_MAX) : 0;
    const char *whole = arena_printf(r->arena, "%s'%" PRIu64, name != NULL ? name : "", repetition);
    return (struct symbol_spelling){name, name_of(&r->context->names, whole)};
}

void *read_declared(struct reader *r, const char *sigil, const struct map *declared)
{
    const char *start = r->at;
    void *thing = map_get(declared, read_symbol(r, sigil).whole);
    if (thing == NULL) {
        r->at = start;
        reader_fail(r, "this name is not declared above");
    }
    return thing;
}

static uint32_t scan_length(struct reader *r, uint32_t limit)
{
    r->at++;
    uint32_t length = (uint32_t)scan_digits(r, 10, limit);
    if (length == 0)
        reader_fail(r, "a vector or a matrix cannot be empty");
    return length;
}

static const struct ir_type *read_numeric_type(struct reader *r, enum ir_scalar scalar)
{
    struct ir_types *types = &r->module->types;
    r->at += strlen(ir_scalar_info[scalar].spelling);
    uint32_t length = *r->at == 'x' ? scan_length(r, MAX_VECTOR_LENGTH) : 1;
    uint32_t columns = *r->at == 'x' ? scan_length(r, MAX_MATRIX_LENGTH) : 0;
    if (ir_is_name_letter(*r->at) || (columns != 0 && length > MAX_MATRIX_LENGTH))
        reader_fail(r, "expected a type");
    skip_blanks(r);
    return columns != 0 ? ir_matrix_type(types, scalar, length, columns)
                        : ir_vector_type(types, scalar, length);
}

static const struct ir_type *read_resource_type(struct reader *r, enum resource_shape shape)
{
    const struct ir_type *element = NULL;
    uint32_t flags = 0, samples = 0;
    if (reader_accept(r, "<")) {
        element = reader_accept(r, "_") ? NULL : read_type(r);
        for (int bit; (bit = reader_accept_word(r, WORDS_RESOURCE_FLAGS)) >= 0;)
            flags |= 1U << bit;
        reader_accept_count(r, "samples", &samples);
        reader_expect(r, ">");
    }
    return ir_resource_type(&r->module->types, shape, flags, element, samples);
}

static const struct ir_type *read_foreign_type(struct reader *r)
{
    const struct ir_type *description = read_declared(r, "$", &r->structs);
    const struct attribute *first =
        description->length > 0 ? description->fields[0].annotations.attributes : NULL;
    if (first == NULL || first->kind != ATTRIBUTE_VK_EXT_TYPE)
        reader_fail(r, "this struct describes no foreign type");
    return ir_foreign_type(&r->module->types, description);
}

static const struct ir_type *read_any_type(struct reader *r)
{
    if (*r->at == '$')
        return read_declared(r, "$", &r->structs);
    if (reader_accept(r, "foreign"))
        return read_foreign_type(r);
    if (reader_accept(r, "[")) {
        uint32_t length = (uint32_t)read_number(r, UINT32_MAX);
        reader_expect(r, "x");
        const struct ir_type *element = read_type(r);
        reader_expect(r, "]");
        return ir_array_type(&r->module->types, element, length);
    }
    for (enum ir_scalar scalar = 0; scalar < IR_SCALAR_COUNT; scalar++)
        if (text_starts_with(r->at, ir_scalar_info[scalar].spelling))
            return read_numeric_type(r, scalar);
    for (enum resource_shape shape = 0; shape < SHAPE_COUNT; shape++)
        if (reader_accept(r, resource_shape_info[shape].spelling))
            return read_resource_type(r, shape);
    if (!reader_accept(r, "void"))
        reader_fail(r, "expected a type");
    return ir_void_type(&r->module->types);
}

const struct ir_type *read_type(struct reader *r)
{
    reader_descend(r);
    const struct ir_type *type = read_any_type(r);
    reader_ascend(r);
    return type;
}

static double read_real(struct reader *r)
{
    size_t length = strspn(r->at, "0123456789.e+-");
    bool is_whole = length == strspn(r->at, "0123456789");
    const char *text = arena_printf(r->arena, "%.*s%s", (int)length, r->at, is_whole ? "." : "");
    struct number number;
    if (digit_value(*r->at) >= 10 || literal_number(text, &number) != NULL || !number.is_float)
        reader_fail(r, "expected a number");
    advance(r, length);
    return number.real;
}

static uint64_t read_scalar_bits(struct reader *r, enum ir_scalar scalar)
{
    const struct ir_scalar_info *info = &ir_scalar_info[scalar];
    uint64_t mask = low_bits(info->bits);
    if (scalar == IR_BOOL) {
        if (reader_accept(r, "true"))
            return 1;
        reader_expect(r, "false");
        return 0;
    }
    if (info->class == IR_CLASS_UNSIGNED || text_starts_with(r->at, "0x"))
        return read_number(r, mask);
    bool is_negative = reader_accept(r, "-");
    if (info->class == IR_CLASS_FLOAT)
        return ir_from_real(scalar, is_negative ? -read_real(r) : read_real(r));
    uint64_t magnitude = read_number(r, (mask >> 1) + is_negative);
    return (is_negative ? -magnitude : magnitude) & mask;
}

struct ir_inst *read_literal(struct reader *r, const struct ir_type *type)
{
    if (reader_accept(r, "undef"))
        return ir_undef(r->module, type);
    if (type->kind == IR_TYPE_SCALAR)
        return ir_constant(r->module, type, read_scalar_bits(r, type->scalar));
    if (!ir_is_composite(type))
        reader_fail(r, "this type has no constants");

    ir_inst_list parts = {0};
    reader_descend(r);
    reader_expect(r, "(");
    for (uint32_t i = 0; i < type->length; i++) {
        if (i > 0)
            reader_expect(r, ",");
        VEC_PUSH(r->arena, &parts, read_literal(r, ir_part_type(type, i)));
    }
    reader_expect(r, ")");
    reader_ascend(r);
    return ir_composite(r->module, type, parts.items);
}

static void read_arguments(struct reader *r, struct attribute *attribute)
{
    const char *letters = attribute_info[attribute->kind].arguments;
    for (; *letters != '\0' && reader_accept(r, attribute->count == 0 ? "(" : ","); letters++) {
        __typeof__(*attribute->arguments) *argument = &attribute->arguments[attribute->count++];
        if (argument_is_text(*letters))
            argument->text = read_string(r);
        else if (ascii_lower(*letters) == 'f')
            argument->real = ir_to_real(IR_F64, read_scalar_bits(r, IR_F64));
        else
            argument->integer = (int64_t)read_scalar_bits(r, IR_I64);
    }
    if (*letters >= 'a')
        reader_fail(r, "the attribute lacks an argument");
    if (attribute->count > 0)
        reader_expect(r, ")");
}

struct attribute *read_attributes(struct reader *r)
{
    struct attribute *first = NULL;
    for (struct attribute **link = &first; reader_accept(r, "["); link = &(*link)->next) {
        struct attribute *attribute = *link = ARENA_NEW(r->arena, struct attribute);
        attribute->loc = reader_loc(r);
        while (!reader_accept(r, attribute_info[attribute->kind].spelling))
            if (++attribute->kind == ATTRIBUTE_COUNT)
                reader_fail(r, "expected an attribute");
        read_arguments(r, attribute);
        reader_expect(r, "]");
    }
    return first;
}
