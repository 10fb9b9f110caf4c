/* grammar.h: the names and operands of SPIR-V's instructions, as the installed headers list them.
 */
#ifndef HLSL_SPIRV_GRAMMAR_H
#define HLSL_SPIRV_GRAMMAR_H

#include "targets/spirv/writer.h"

#define KIND(name, category) KIND_##name,
enum operand_kind {
    KIND_NONE,
#include "targets/spirv/grammar.inc"
    KIND_COUNT,
    REPEATS = 0x80, /* on the last operand of a list */
};

enum kind_category {
    CATEGORY_Id,
    CATEGORY_Literal,
    CATEGORY_Composite,
    CATEGORY_ValueEnum,
    CATEGORY_BitEnum,
};

/* An instruction, or a value of an operand, and the operands that follow it. */
struct grammar_entry {
    char name[76];
    uint32_t value;
    uint16_t capability; /* that an instruction needs; Shader if there is a choice */
    uint8_t group;       /* an enumerant's kind; an extended instruction's `enum import` */
    uint8_t operands[21];
};

enum kind_category grammar_category(enum operand_kind kind);

/* Each is NULL if the headers do not know the value. */
const struct grammar_entry *grammar_instruction(uint32_t opcode);
const struct grammar_entry *grammar_enumerant(enum operand_kind kind, uint32_t value);
const struct grammar_entry *grammar_extended(enum import import, uint32_t number);

#endif
