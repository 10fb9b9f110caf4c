/* grammar.c: the tables that grammar.awk makes, and look-ups in them. */
#include "targets/spirv/grammar.h"

_Static_assert(KIND_COUNT <= REPEATS, "a kind and its mark must fit a byte");

static const uint8_t categories[KIND_COUNT] = {
#define KIND(name, category) [KIND_##name] = CATEGORY_##category,
#include "targets/spirv/grammar.inc"
};

static const struct grammar_entry instructions[] = {
#define INSTRUCTION(name, opcode, needs, ...) \
    {#name, opcode, SpvCapability##needs, 0, {__VA_ARGS__}},
#include "targets/spirv/grammar.inc"
};

static const struct grammar_entry enumerants[] = {
#define ENUMERANT(kind, name, value, ...) {#name, value, 0, KIND_##kind, {__VA_ARGS__}},
#include "targets/spirv/grammar.inc"
};

static const struct grammar_entry extended[] = {
#define EXTENDED(import, name, number) {#name, number, 0, import, {0}},
#include "targets/spirv/grammar.inc"
};

enum kind_category grammar_category(enum operand_kind kind)
{
    return (enum kind_category)categories[kind];
}

/* Of two names for one value, Khronos's goes before NVIDIA's. */
static const struct grammar_entry *find(const struct grammar_entry *entries, size_t count,
                                        uint32_t group, uint32_t value)
{
    for (size_t i = 0; i < count; i++) {
        if (entries[i].value != value || entries[i].group != group)
            continue;
        for (size_t j = i + 1; j < count && entries[j].value == value; j++)
            if (entries[j].group == group && text_ends_with(entries[j].name, "KHR") &&
                text_ends_with(entries[i].name, "NV"))
                return &entries[j];
        return &entries[i];
    }
    return NULL;
}

const struct grammar_entry *grammar_instruction(uint32_t opcode)
{
    return find(instructions, COUNT_OF(instructions), 0, opcode);
}

const struct grammar_entry *grammar_enumerant(enum operand_kind kind, uint32_t value)
{
    return find(enumerants, COUNT_OF(enumerants), kind, value);
}

const struct grammar_entry *grammar_extended(enum import import, uint32_t number)
{
    return find(extended, COUNT_OF(extended), import, number);
}
