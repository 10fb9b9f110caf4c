/* words.c: the lists of words, in the order of the values that they spell. */
#include "compiler/ir/text/words.h"

#define AS_WORD(name, spelling) spelling,

static const char flags[][12] = {"precise", "nonuniform", "status", "branch", "flatten"};
static const char modifiers[][20] = {MODIFIERS(AS_WORD)};
static const char resource_flags[][13] = {"writable",   "ordered", "append",      "consume",
                                          "comparison", "unorm",   "snorm",       "row_major",
                                          "combined",   "half",    "short_vector"};
static const char topologies[][12] = {"none", "points", "lines", "triangles"};
static const char combiners[][12] = {"add", "mul", "min", "max", "and", "or", "xor", "exchange"};
static const char derivatives[][8] = {"default", "coarse", "fine"};
static const char pack_modes[][16] = {"truncate", "clamp_unsigned", "clamp_signed"};
static const char ray_values[][20] = {IR_RAY_VALUES(AS_WORD)};

#define WORD_AT(words) (index < COUNT_OF(words) ? (words)[index] : NULL)

const char *ir_word(enum word_list list, uint64_t index)
{
    switch (list) {
    case WORDS_FLAGS:
        return WORD_AT(flags);
    case WORDS_MODIFIERS:
        return WORD_AT(modifiers);
    case WORDS_RESOURCE_FLAGS:
        return WORD_AT(resource_flags);
    case WORDS_TOPOLOGIES:
        return WORD_AT(topologies);
    case WORDS_COMBINERS:
        return WORD_AT(combiners);
    case WORDS_DERIVATIVES:
        return WORD_AT(derivatives);
    case WORDS_PACK_MODES:
        return WORD_AT(pack_modes);
    case WORDS_RAY_VALUES:
        return WORD_AT(ray_values);
    default:
        return NULL;
    }
}

enum word_list ir_immediate_words(enum ir_op op)
{
    switch (op) {
    case IR_ATOMIC:
    case IR_WAVE_REDUCE:
    case IR_WAVE_PREFIX:
    case IR_WAVE_MULTI_PREFIX:
        return WORDS_COMBINERS;
    case IR_DDX:
    case IR_DDY:
        return WORDS_DERIVATIVES;
    case IR_PACK_BYTES:
        return WORDS_PACK_MODES;
    case IR_RAY_VALUE:
    case IR_QUERY_CANDIDATE:
    case IR_QUERY_COMMITTED:
    case IR_HIT_VALUE:
        return WORDS_RAY_VALUES;
    default:
        return WORDS_NONE;
    }
}
