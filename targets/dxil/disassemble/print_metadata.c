/* print_metadata.c: nodes and debug records. */
#include "targets/dxil/disassemble/printer.h"
#include "targets/dxil/read/debug_records.h"

#include <inttypes.h>

enum {
    DWARF_BASE_TYPE = 0x24,
    DWARF_TEMPLATE_VALUE = 0x30,
    DWARF_DEREFERENCE = 0x06,
    DWARF_PLUS = 0x22,
    DWARF_BIT_PIECE = 0x9d,
    ACCESS_MASK = 3,
};

/* clang-format off */
static const struct {
    char format;
    uint16_t value;
    char name[32];
} dwarf_names[] = {
    {FIELD_TAG, 0x01, "TAG_array_type"},        {FIELD_TAG, 0x02, "TAG_class_type"},
    {FIELD_TAG, 0x04, "TAG_enumeration_type"},  {FIELD_TAG, 0x08, "TAG_imported_declaration"},
    {FIELD_TAG, 0x0d, "TAG_member"},            {FIELD_TAG, 0x0f, "TAG_pointer_type"},
    {FIELD_TAG, 0x10, "TAG_reference_type"},    {FIELD_TAG, 0x13, "TAG_structure_type"},
    {FIELD_TAG, 0x16, "TAG_typedef"},           {FIELD_TAG, 0x1c, "TAG_inheritance"},
    {FIELD_TAG, 0x26, "TAG_const_type"},        {FIELD_TAG, 0x35, "TAG_volatile_type"},
    {FIELD_TAG, 0x37, "TAG_restrict_type"},     {FIELD_TAG, 0x3a, "TAG_imported_module"},
    {FIELD_TAG, 0x100, "TAG_auto_variable"},    {FIELD_TAG, 0x101, "TAG_arg_variable"},
    {FIELD_ENCODING, 2, "ATE_boolean"},         {FIELD_ENCODING, 4, "ATE_float"},
    {FIELD_ENCODING, 5, "ATE_signed"},          {FIELD_ENCODING, 6, "ATE_signed_char"},
    {FIELD_ENCODING, 7, "ATE_unsigned"},        {FIELD_LANGUAGE, 4, "LANG_C_plus_plus"},
};
/* clang-format on */

void print_metadata(struct printer *p, const struct ll_metadata *metadata)
{
    if (metadata == NULL) {
        put(p, "null");
    } else if (metadata->text != NULL) {
        put(p, "!");
        print_quoted(p, metadata->text);
    } else if (metadata->value != NULL) {
        print_typed_value(p, metadata->value);
    } else {
        print(p, "!%u", metadata->number - 1);
    }
}

static void print_debug_flags(struct printer *p, uint64_t flags)
{
    static const char names[][14] = {[0] = "Private", "Protected",     "Public",
                                     [3] = "FwdDecl", [6] = "Virtual", [7] = "Artificial",
                                     "Explicit",      "Prototyped",    [11] = "ObjectPointer",
                                     "Vector",        "StaticMember"};
    const char *separator = "";
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        uint64_t mask = i < ACCESS_MASK ? ACCESS_MASK : 1U << (i - 1);
        if (names[i][0] != '\0' && (flags & mask) == (i < ACCESS_MASK ? i + 1 : mask)) {
            print(p, "%sDIFlag%s", separator, names[i]);
            separator = " | ";
            flags &= ~mask;
        }
    }
    if (flags != 0)
        print(p, "%s%" PRIu64, separator, flags);
}

static void print_debug_field(struct printer *p, enum field_format format, uint64_t value,
                              const struct ll_metadata *operand)
{
    for (size_t i = 0; i < COUNT_OF(dwarf_names); i++) {
        if (dwarf_names[i].format == (char)format && dwarf_names[i].value == value) {
            print(p, "DW_%s", dwarf_names[i].name);
            return;
        }
    }
    if (format == FIELD_STRING)
        print_quoted(p, operand != NULL && operand->text != NULL ? operand->text : "");
    else if (format == FIELD_METADATA || format == FIELD_SCOPE)
        print_metadata(p, operand);
    else if (format == FIELD_BOOL)
        put(p, value ? "true" : "false");
    else if (format == FIELD_FLAGS)
        print_debug_flags(p, value);
    else if (format == FIELD_SIGNED)
        print(p, "%" PRId64, (int64_t)(value & 1 ? ~(value >> 1) : value >> 1));
    else
        print(p, "%" PRId64, (int64_t)value);
}

static void print_expression(struct printer *p, const struct ll_metadata *record)
{
    for (uint32_t i = 1, arguments = 0; i < record->count; i++) {
        uint64_t field = record->numbers[i];
        put_comma(p, i - 1);
        if (arguments == 0 &&
            (field == DWARF_BIT_PIECE || field == DWARF_PLUS || field == DWARF_DEREFERENCE)) {
            arguments = field == DWARF_BIT_PIECE ? 2 : field == DWARF_PLUS;
            print(p, "DW_OP_%s", arguments == 2 ? "bit_piece" : arguments == 1 ? "plus" : "deref");
        } else {
            arguments -= arguments > 0;
            print(p, "%" PRIu64, field);
        }
    }
}

static void print_debug_record(struct printer *p, const struct ll_metadata *record)
{
    print(p, "!%s(", debug_record_name(record->code));
    if (record->code == METADATA_EXPRESSION)
        print_expression(p, record);
    struct debug_field field;
    for (uint32_t cursor = 0, shown = 0; debug_record_field(record->code, &cursor, &field);) {
        uint64_t value = record->numbers[field.index];
        bool is_default = field.format != FIELD_TAG
                              ? value == 0
                              : value == DWARF_BASE_TYPE || value == DWARF_TEMPLATE_VALUE;
        if (is_default && !field.is_always_shown)
            continue;
        put_comma(p, shown++);
        print(p, "%.*s: ", field.label_length, field.label);
        print_debug_field(p, field.format, value, record->operands[field.index]);
    }
    put(p, ")");
}

void print_node(struct printer *p, const struct ll_metadata *node)
{
    put(p, node->is_distinct ? "distinct " : "");
    if (node->code != 0) {
        print_debug_record(p, node);
        return;
    }
    put(p, "!{");
    for (uint32_t i = 0; i < node->count; i++) {
        put_comma(p, i);
        print_metadata(p, node->operands[i]);
    }
    put(p, "}");
}
