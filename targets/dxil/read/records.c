/* records.c: bits, abbreviations and blocks. */
#include "targets/dxil/read/records.h"

/* clang-format off */
enum abbreviation_id { ID_END, ID_BLOCK, ID_DEFINE, ID_UNABBREVIATED, ID_FIRST_DEFINED };
enum encoding { AS_LITERAL, AS_FIXED, AS_VARIABLE, AS_ARRAY, AS_CHAR6, AS_BLOB };
/* clang-format on */

enum {
    BLOCK_INFO = 0,
    INFO_SELECT_BLOCK = 1,
    MAX_WIDTH = 32,
    FIELDS_PER_BYTE = 16, /* a literal takes no bits, so the end of the file is no limit */
};

struct abbreviation {
    uint32_t count;
    struct operand {
        enum encoding encoding;
        uint64_t value; /* the literal, or a width */
    } operands[];
};

void records_fail(struct records *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    in->damage = arena_vprintf(in->arena, format, arguments);
    va_end(arguments);
    longjmp(in->on_damage, 1);
}

static void need_bits(struct records *in, uint64_t count)
{
    if (count > in->end - in->position)
        records_fail(in, "the bitcode ends too early");
}

void records_spend(struct records *in, uint64_t fields)
{
    if (fields > in->field_budget)
        records_fail(in, "the bitcode has more fields than fit in it");
    in->field_budget -= fields;
}

static uint64_t read_fixed(struct records *in, uint32_t width)
{
    need_bits(in, width);
    const uint8_t *byte = in->bytes + in->position / 8;
    uint32_t skipped = in->position % 8;
    uint64_t bits = 0;
    for (uint32_t shift = 0; shift < skipped + width; shift += 8)
        bits |= (uint64_t)*byte++ << shift;
    in->position += width;
    return bits >> skipped & ((UINT64_C(1) << width) - 1);
}

static uint64_t read_variable(struct records *in, uint32_t width)
{
    uint64_t more = UINT64_C(1) << (width - 1), value = 0;
    for (uint32_t shift = 0; shift < 64; shift += width - 1) {
        uint64_t chunk = read_fixed(in, width);
        value |= (chunk & (more - 1)) << shift;
        if (!(chunk & more))
            return value;
    }
    records_fail(in, "a number has more than 64 bits");
}

static void align_to_word(struct records *in)
{
    read_fixed(in, (uint32_t)-in->position % 32);
}

static uint64_t read_length(struct records *in, uint32_t width)
{
    uint64_t length = read_variable(in, width);
    need_bits(in, length);
    return length;
}

static struct operand read_operand(struct records *in)
{
    if (read_fixed(in, 1))
        return (struct operand){AS_LITERAL, read_variable(in, 8)};
    struct operand operand = {(enum encoding)read_fixed(in, 3), 0};
    if (operand.encoding == AS_LITERAL || operand.encoding > AS_BLOB)
        records_fail(in, "an abbreviation has an unknown encoding");
    if (operand.encoding > AS_VARIABLE)
        return operand;
    operand.value = read_variable(in, 5);
    if (operand.value > MAX_WIDTH || (operand.value == 1 && operand.encoding == AS_VARIABLE))
        records_fail(in, "an abbreviation has an impossible width");
    if (operand.value == 0)
        operand.encoding = AS_LITERAL;
    return operand;
}

static void define_abbreviation(struct records *in, abbreviation_list *list)
{
    uint64_t count = read_length(in, 5);
    struct abbreviation *abbreviation =
        arena_alloc(in->arena, sizeof *abbreviation + count * sizeof(struct operand));
    abbreviation->count = (uint32_t)count;
    for (uint32_t i = 0; i < count; i++) {
        struct operand operand = abbreviation->operands[i] = read_operand(in);
        if (operand.encoding == AS_BLOB || (operand.encoding == AS_ARRAY && i + 2 != count))
            records_fail(in, "an abbreviation has a blob, or an array before its end");
    }
    VEC_PUSH(in->arena, list, abbreviation);
}

static void read_field(struct records *in, struct operand operand)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    uint64_t value = operand.value;
    if (operand.encoding == AS_FIXED)
        value = read_fixed(in, (uint32_t)value);
    else if (operand.encoding == AS_VARIABLE)
        value = read_variable(in, (uint32_t)value);
    else if (operand.encoding == AS_CHAR6)
        value = (uint8_t)letters[read_fixed(in, 6)];
    records_spend(in, 1);
    VEC_PUSH(in->arena, &in->fields, value);
}

static void read_record(struct records *in, uint64_t id)
{
    static const struct operand plain = {AS_VARIABLE, 6};
    in->fields.count = in->fields_taken = 0;
    struct operand element = plain;
    uint64_t length = 0;
    if (id == ID_UNABBREVIATED) {
        read_field(in, plain);
        length = read_length(in, 6);
    } else if (id - ID_FIRST_DEFINED < in->abbreviations.count) {
        const struct abbreviation *abbreviation = in->abbreviations.items[id - ID_FIRST_DEFINED];
        const struct operand *operand = abbreviation->operands,
                             *end = operand + abbreviation->count;
        for (; operand < end && operand->encoding != AS_ARRAY; operand++)
            read_field(in, *operand);
        if (operand < end) {
            element = operand[1];
            length = read_length(in, 6);
        }
    } else {
        records_fail(in, "a record uses an abbreviation that is not defined");
    }
    for (; length > 0; length--)
        read_field(in, element);
    in->code = take_below(in, UINT32_MAX, "record code");
}

/* It defines abbreviations for every block of a kind. */
static void read_block_info(struct records *in)
{
    struct block_scope outer = records_enter(in);
    abbreviation_list *list = &in->standard_abbreviations[BLOCK_INFO];
    for (uint64_t id; (id = read_fixed(in, in->id_width)) != ID_END;) {
        if (id == ID_DEFINE) {
            define_abbreviation(in, list);
            continue;
        }
        read_record(in, id);
        if (in->code == INFO_SELECT_BLOCK)
            list = &in->standard_abbreviations[take_below(in, KNOWN_BLOCK_LIMIT, "block")];
    }
    records_leave(in, &outer);
}

void records_open(struct records *in, struct arena *arena, const uint8_t *bytes, size_t size)
{
    in->arena = arena;
    in->bytes = bytes;
    in->end = 8 * (uint64_t)size;
    in->field_budget = FIELDS_PER_BYTE * (uint64_t)size;
    in->id_width = 2;
    if (size % 4 != 0 || read_fixed(in, 32) != 0xdec04342)
        records_fail(in, "this is not LLVM bitcode");
}

enum entry records_next(struct records *in)
{
    for (;;) {
        uint64_t id = read_fixed(in, in->id_width);
        if (id == ID_END)
            return ENTRY_END;
        if (id == ID_DEFINE) {
            define_abbreviation(in, &in->abbreviations);
        } else if (id == ID_BLOCK) {
            uint64_t block = read_variable(in, 8);
            if (block >= KNOWN_BLOCK_LIMIT)
                records_fail(in, "a block is of an unknown kind");
            in->code = (uint32_t)block;
            if (block != BLOCK_INFO)
                return ENTRY_BLOCK;
            read_block_info(in);
        } else {
            read_record(in, id);
            return ENTRY_RECORD;
        }
    }
}

struct block_scope records_enter(struct records *in)
{
    struct block_scope outer = {in->end, in->id_width, in->abbreviations};
    uint64_t width = read_variable(in, 4);
    if (width < 2 || width > MAX_WIDTH)
        records_fail(in, "a block has an impossible width");
    align_to_word(in);
    uint64_t length = 32 * read_fixed(in, 32);
    need_bits(in, length);
    in->end = in->position + length;
    in->id_width = (uint32_t)width;

    const abbreviation_list *standard = &in->standard_abbreviations[in->code];
    records_spend(in, standard->count);
    in->abbreviations = (abbreviation_list){0};
    VEC_FOR_EACH (abbreviation, standard)
        VEC_PUSH(in->arena, &in->abbreviations, *abbreviation);
    return outer;
}

void records_leave(struct records *in, const struct block_scope *outer)
{
    align_to_word(in);
    if (in->position != in->end)
        records_fail(in, "a block ends before the length that it states");
    in->end = outer->end;
    in->id_width = outer->id_width;
    in->abbreviations = outer->abbreviations;
}

void records_skip(struct records *in)
{
    struct block_scope outer = records_enter(in);
    in->position = in->end;
    records_leave(in, &outer);
}

bool records_next_within(struct records *in, const struct block_scope *outer)
{
    enum entry entry = records_next(in);
    if (entry == ENTRY_BLOCK)
        records_fail(in, "a block stands where only records may");
    if (entry == ENTRY_END)
        records_leave(in, outer);
    return entry == ENTRY_RECORD;
}

uint64_t take_field(struct records *in)
{
    if (fields_left(in) == 0)
        records_fail(in, "a record has too few fields");
    return in->fields.items[in->fields_taken++];
}

uint32_t take_below(struct records *in, uint64_t limit, const char *what)
{
    uint64_t value = take_field(in);
    if (value >= limit)
        records_fail(in, "a record has an invalid %s", what);
    return (uint32_t)value;
}

int64_t take_signed(struct records *in)
{
    uint64_t value = take_field(in);
    if (value == 1)
        return INT64_MIN;
    return value & 1 ? -(int64_t)(value >> 1) : (int64_t)(value >> 1);
}

uint64_t take_optional(struct records *in)
{
    return fields_left(in) > 0 ? take_field(in) : 0;
}

const char *take_characters(struct records *in, uint32_t length)
{
    char *text = arena_alloc(in->arena, (size_t)length + 1);
    for (uint32_t i = 0; i < length; i++)
        text[i] = (char)take_field(in);
    text[length] = '\0';
    return text;
}
