/* disassemble.c: one pass finds names and types for the ids, and a second prints. */
#include "targets/spirv/disassemble.h"

#include "compiler/ir/evaluate.h"
#include "targets/spirv/grammar.h"

#include <inttypes.h>

enum {
    HEADER_WORDS = 5,
    RESULT_WIDTH = 12,
    MAX_NAME_LENGTH = 96,
    MAX_NESTING = 8, /* of operands that have operands */
};

struct id_facts {
    const char *name;
    const uint32_t *definition;
    spirv_id type;
};

struct reader {
    struct context *context;
    struct arena *arena;
    struct buffer *text;
    struct map ids;   /* to their facts */
    struct map taken; /* by name */
    const uint32_t *instruction, *next, *end;
};

static uint32_t opcode_of(const uint32_t *instruction)
{
    return instruction[0] & SpvOpCodeMask;
}

static uint32_t length_of(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

/* Zero past the end. */
static uint32_t word_of(const uint32_t *instruction, uint32_t index)
{
    return instruction != NULL && index < length_of(instruction) ? instruction[index] : 0;
}

static struct id_facts *facts_of(struct reader *r, spirv_id id)
{
    struct id_facts *facts = map_get(&r->ids, id);
    if (facts == NULL) {
        facts = ARENA_NEW(r->arena, struct id_facts);
        map_put(r->arena, &r->ids, id, facts);
    }
    return facts;
}

static const char *name_of_id(struct reader *r, spirv_id id)
{
    const char *name = facts_of(r, id)->name;
    return name != NULL ? name : arena_printf(r->arena, "%u", id);
}

static const char *read_text(struct reader *r)
{
    struct buffer text = {.arena = r->arena};
    while (r->next < r->end) {
        buffer_put_u32(&text, *r->next++);
        if (memchr(text.bytes + text.size - sizeof(uint32_t), '\0', sizeof(uint32_t)) != NULL)
            break;
    }
    return buffer_text(&text);
}

static const char *text_at(struct reader *r, const uint32_t *instruction, uint32_t index)
{
    struct reader copy = *r;
    copy.end = instruction + length_of(instruction);
    copy.next = instruction + MIN(index, length_of(instruction));
    return read_text(&copy);
}

static void give_name(struct reader *r, spirv_id id, const char *wanted)
{
    struct id_facts *facts = facts_of(r, id);
    if (facts->name != NULL || wanted == NULL || (wanted[0] >= '0' && wanted[0] <= '9') ||
        wanted[0] == '\0' || strlen(wanted) > MAX_NAME_LENGTH)
        return;
    char *name = arena_text(r->arena, wanted, strlen(wanted));
    for (char *letter = name; *letter != '\0'; letter++)
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789", ascii_lower(*letter)) == NULL)
            *letter = '_';
    while (map_get_number(&r->taken, name_of(&r->context->names, name)) != 0)
        name = arena_printf(r->arena, "%s_%u", name, id);
    map_put_number(r->arena, &r->taken, name_of(&r->context->names, name), true);
    facts->name = name;
}

static const char *enumerant_name(enum operand_kind kind, uint32_t value)
{
    const struct grammar_entry *entry = grammar_enumerant(kind, value);
    return entry != NULL ? entry->name : NULL;
}

static const char *real_text(struct reader *r, uint64_t bits, uint32_t width)
{
    uint32_t fraction_bits = width == 64 ? 52 : width == 32 ? 23 : 10;
    uint32_t greatest = (1U << (width - 1 - fraction_bits)) - 1;
    if ((bits >> fraction_bits & greatest) == greatest) {
        uint64_t fraction = bits << (64 - fraction_bits) >> 12;
        return arena_printf(r->arena, "%s0x1.%013" PRIx64 "p+%u",
                            bits >> (width - 1) & 1 ? "-" : "", fraction, greatest / 2 + 1);
    }
    double value = ir_to_real(width == 64 ? IR_F64 : width == 32 ? IR_F32 : IR_F16, bits);
    return arena_printf(r->arena, "%.*g", width == 32 ? 9 : 17, value);
}

/* Reads a literal of the type that `type` defines. */
static const char *read_number(struct reader *r, spirv_id type)
{
    const uint32_t *definition = facts_of(r, type)->definition;
    uint32_t opcode = definition != NULL ? opcode_of(definition) : SpvOpNop;
    uint32_t width = word_of(definition, 2);
    uint64_t bits = *r->next++;
    if (width == 64 && r->next < r->end)
        bits |= (uint64_t)*r->next++ << 32;
    if (opcode == SpvOpTypeFloat && (width == 16 || width == 32 || width == 64))
        return real_text(r, bits, width);
    if (opcode == SpvOpTypeInt && word_of(definition, 3) != 0)
        return arena_printf(r->arena, "%" PRId64, width == 64 ? (int64_t)bits : (int32_t)bits);
    return arena_printf(r->arena, "%" PRIu64, bits);
}

static const char *scalar_name(struct reader *r, const uint32_t *type)
{
    uint32_t width = word_of(type, 2);
    if (opcode_of(type) == SpvOpTypeFloat)
        return width == 16 ? "half" : width == 64 ? "double" : "float";
    const char *name = width == 8 ? "char" : width == 16 ? "short" : width == 64 ? "long" : "int";
    return word_of(type, 3) != 0 ? name : arena_printf(r->arena, "u%s", name);
}

/* What spirv-dis calls a type or a constant; or NULL. */
static const char *descriptive_name(struct reader *r, const uint32_t *at)
{
    uint32_t second = word_of(at, 2);
    uint32_t third = word_of(at, 3);
    switch (opcode_of(at)) {
    case SpvOpTypeVoid:
        return "void";
    case SpvOpTypeBool:
        return "bool";
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return scalar_name(r, at);
    case SpvOpTypeVector:
        return arena_printf(r->arena, "v%u%s", third, name_of_id(r, second));
    case SpvOpTypeMatrix:
        return arena_printf(r->arena, "mat%u%s", third, name_of_id(r, second));
    case SpvOpTypeArray:
        return arena_printf(r->arena, "_arr_%s_%s", name_of_id(r, second), name_of_id(r, third));
    case SpvOpTypeRuntimeArray:
        return arena_printf(r->arena, "_runtimearr_%s", name_of_id(r, second));
    case SpvOpTypePointer: {
        const char *storage = enumerant_name(KIND_StorageClass, second);
        return arena_printf(r->arena, "_ptr_%s_%s", storage != NULL ? storage : "",
                            name_of_id(r, third));
    }
    case SpvOpConstantTrue:
        return "true";
    case SpvOpConstantFalse:
        return "false";
    case SpvOpConstant: {
        if (length_of(at) < 4)
            return NULL;
        r->next = at + 3;
        r->end = at + length_of(at);
        const char *number = read_number(r, at[1]);
        bool is_negative = number[0] == '-';
        return arena_printf(r->arena, "%s_%s%s", name_of_id(r, at[1]), is_negative ? "n" : "",
                            number + is_negative);
    }
    default:
        return NULL;
    }
}

/* Where the result's id stands, or zero. */
static uint32_t result_index(const struct grammar_entry *entry, const uint32_t *instruction)
{
    for (uint32_t i = 0; entry != NULL && i < 2 && i + 1 < length_of(instruction); i++)
        if (entry->operands[i] == KIND_IdResult)
            return i + 1;
    return 0;
}

static void survey(struct reader *r, const uint32_t *at)
{
    if (opcode_of(at) == SpvOpName)
        give_name(r, word_of(at, 1), text_at(r, at, 2));
    if (opcode_of(at) == SpvOpDecorate && word_of(at, 2) == SpvDecorationBuiltIn)
        give_name(r, word_of(at, 1), enumerant_name(KIND_BuiltIn, word_of(at, 3)));
    uint32_t index = result_index(grammar_instruction(opcode_of(at)), at);
    if (index == 0)
        return;
    give_name(r, at[index], descriptive_name(r, at));
    struct id_facts *facts = facts_of(r, at[index]);
    facts->definition = at;
    facts->type = index == 2 ? at[1] : 0;
}

static void print_operands(struct reader *r, const uint8_t *kinds, uint32_t depth);

/* An entry's name and operands. A value that has none goes as a raw word. */
static void print_entry(struct reader *r, const struct grammar_entry *entry, uint32_t value,
                        uint32_t depth)
{
    if (entry == NULL) {
        buffer_printf(r->text, " !%u", value);
        return;
    }
    buffer_printf(r->text, " %s", entry->name);
    print_operands(r, entry->operands, depth + 1);
}

static void print_mask(struct reader *r, enum operand_kind kind, uint32_t mask, uint32_t depth)
{
    const struct grammar_entry *bits[32];
    uint32_t count = 0;
    for (uint32_t rest = mask; rest != 0 || count == 0; rest &= rest - 1) {
        bits[count] = grammar_enumerant(kind, rest & -rest);
        if (bits[count++] == NULL) {
            print_entry(r, NULL, mask, depth);
            return;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        buffer_printf(r->text, "%c%s", i == 0 ? ' ' : '|', bits[i]->name);
    for (uint32_t i = 0; i < count; i++)
        print_operands(r, bits[i]->operands, depth + 1);
}

static void print_text(struct reader *r)
{
    buffer_puts(r->text, " \"");
    for (const char *letter = read_text(r); *letter != '\0'; letter++) {
        if (*letter == '"' || *letter == '\\')
            buffer_put_u8(r->text, '\\');
        buffer_put_u8(r->text, (uint8_t)*letter);
    }
    buffer_puts(r->text, "\"");
}

static void print_extended_name(struct reader *r)
{
    const uint32_t *import = facts_of(r, r->next[-1])->definition;
    const char *set = import != NULL ? text_at(r, import, 2) : "";
    uint32_t number = *r->next++;
    for (unsigned i = 0; i < IMPORT_COUNT; i++) {
        const struct grammar_entry *entry = text_equal(set, spirv_import_names[i])
                                                ? grammar_extended((enum import)i, number)
                                                : NULL;
        if (entry != NULL) {
            buffer_printf(r->text, " %s", entry->name);
            return;
        }
    }
    buffer_printf(r->text, " %u", number);
}

static void print_operand(struct reader *r, enum operand_kind kind, uint32_t depth)
{
    switch (kind) {
    case KIND_IdResult:
        r->next++;
        return;
    case KIND_LiteralString:
        print_text(r);
        return;
    case KIND_LiteralContextDependentNumber:
        buffer_printf(r->text, " %s", read_number(r, r->instruction[1]));
        return;
    case KIND_LiteralExtInstInteger:
        print_extended_name(r);
        return;
    case KIND_LiteralSpecConstantOpInteger: {
        const struct grammar_entry *entry = grammar_instruction(*r->next);
        if (entry == NULL)
            break;
        r->next++;
        buffer_printf(r->text, " %s", entry->name + strlen("Op"));
        print_operands(r, entry->operands + 2, depth + 1);
        return;
    }
    case KIND_PairLiteralIntegerIdRef:
        buffer_printf(r->text, " %s", read_number(r, facts_of(r, r->instruction[1])->type));
        print_operands(r, (const uint8_t[]){KIND_IdRef, KIND_NONE}, depth + 1);
        return;
    case KIND_PairIdRefLiteralInteger:
    case KIND_PairIdRefIdRef:
        print_operands(
            r,
            (const uint8_t[]){KIND_IdRef,
                              kind == KIND_PairIdRefIdRef ? KIND_IdRef : KIND_LiteralInteger,
                              KIND_NONE},
            depth + 1);
        return;
    default:
        break;
    }
    uint32_t word = *r->next++;
    if (grammar_category(kind) == CATEGORY_Id)
        buffer_printf(r->text, " %%%s", name_of_id(r, word));
    else if (grammar_category(kind) == CATEGORY_ValueEnum)
        print_entry(r, grammar_enumerant(kind, word), word, depth);
    else if (grammar_category(kind) == CATEGORY_BitEnum)
        print_mask(r, kind, word, depth);
    else
        buffer_printf(r->text, " %u", word);
}

static void print_operands(struct reader *r, const uint8_t *kinds, uint32_t depth)
{
    while (*kinds != KIND_NONE && r->next < r->end && depth < MAX_NESTING) {
        const uint32_t *before = r->next;
        print_operand(r, (enum operand_kind)(*kinds & ~REPEATS), depth);
        if (!(*kinds & REPEATS) || r->next == before)
            kinds++;
    }
}

static void print_instruction(struct reader *r, const uint32_t *at)
{
    const struct grammar_entry *entry = grammar_instruction(opcode_of(at));
    uint32_t index = result_index(entry, at);
    if (index != 0)
        buffer_printf(r->text, "%*s =", RESULT_WIDTH,
                      arena_printf(r->arena, "%%%s", name_of_id(r, at[index])));
    else
        buffer_printf(r->text, "%*s", RESULT_WIDTH + 2, "");
    r->instruction = at;
    r->next = at + 1;
    r->end = at + length_of(at);
    print_entry(r, entry, at[0], 0);
    while (r->next < r->end)
        print_entry(r, NULL, *r->next++, 0);
    buffer_put_u8(r->text, '\n');
}

void spirv_disassemble(struct context *context, const uint8_t *object, size_t size,
                       struct buffer *text)
{
    size_t count = size / sizeof(uint32_t);
    uint32_t *words = ARENA_ARRAY(context->arena, uint32_t, count);
    for (size_t i = 0; i < count * sizeof *words; i++)
        words[i / sizeof *words] |= (uint32_t)object[i] << (i % sizeof *words * 8);
    if (size % sizeof *words != 0 || count < HEADER_WORDS || words[0] != SpvMagicNumber) {
        diag_error(&context->diag, NO_LOC, "this is not a whole SPIR-V module");
        return;
    }
    struct reader reader = {.context = context, .arena = context->arena, .text = text};
    for (size_t at = HEADER_WORDS; at < count; at += length_of(words + at)) {
        if (length_of(words + at) == 0 || length_of(words + at) > count - at) {
            diag_error(&context->diag, NO_LOC,
                       "the SPIR-V instruction at byte %zu has an impossible length",
                       at * sizeof *words);
            return;
        }
        survey(&reader, words + at);
    }
    buffer_printf(text,
                  "; SPIR-V\n; Version: %u.%u\n; Generator: %u; %u\n; Bound: %u\n; Schema: %u\n",
                  words[1] >> 16 & 0xff, words[1] >> 8 & 0xff, words[2] >> 16, words[2] & 0xffff,
                  words[3], words[4]);
    for (size_t at = HEADER_WORDS; at < count; at += length_of(words + at))
        print_instruction(&reader, words + at);
}
