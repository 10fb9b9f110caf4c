/* words.h: the spellings that the printer and the reader share. */
#ifndef HLSL_IR_TEXT_WORDS_H
#define HLSL_IR_TEXT_WORDS_H

#include "compiler/ir/ir.h"

/* A list's words stand for consecutive numbers, or for consecutive bits, from zero. */
enum word_list {
    WORDS_NONE,
    WORDS_FLAGS,
    WORDS_MODIFIERS,
    WORDS_RESOURCE_FLAGS,
    WORDS_TOPOLOGIES,
    WORDS_COMBINERS,
    WORDS_DERIVATIVES,
    WORDS_PACK_MODES,
    WORDS_RAY_VALUES,
};

/* NULL past the end of the list. */
const char *ir_word(enum word_list list, uint64_t index);

/* The words for the values of an operation's `immediate`. */
enum word_list ir_immediate_words(enum ir_op op);

#define IR_GLOBAL_SWITCHES(X) /* word, field */ \
    X("per_vertex", stage.per_vertex)           \
    X("per_primitive", stage.per_primitive)     \
    X("per_patch", stage.per_patch)             \
    X("result", stage.is_result)                \
    X("block", is_block)                        \
    X("member", is_member)                      \
    X("enclosed", is_enclosed)                  \
    X("used", is_used)

static inline bool ir_is_name_letter(char letter)
{
    return is_ascii_letter(letter) || is_ascii_digit(letter) || letter == '_' || letter == '.';
}

#endif
