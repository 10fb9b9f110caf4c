/* reader.h: what the parts of the reader share. A mistake is reported, and unwinds to ir_read(). */
#ifndef HLSL_IR_TEXT_READER_H
#define HLSL_IR_TEXT_READER_H

#include "compiler/ir/text/words.h"

struct reader {
    struct context *context;
    struct arena *arena;
    struct ir_module *module;
    const char *text, *at; /* `at` is never at a blank or a comment */
    source_loc start;
    jmp_buf on_mistake;
    uint32_t depth;
    struct map structs, globals, functions; /* by their spelling's name */

    struct ir_function *function;
    struct map values, labels; /* by number */
    uint32_t open_labels;      /* jumped to, but not yet part of a whole construct */
};

_Noreturn void reader_fail(struct reader *r, const char *format, ...) PRINTF_LIKE(2, 3);
source_loc reader_loc(const struct reader *r);
/* Brackets whatever is read by recursion. */
void reader_descend(struct reader *r);
void reader_ascend(struct reader *r);

/* A word or a piece of punctuation. */
bool reader_accept(struct reader *r, const char *spelling);
void reader_expect(struct reader *r, const char *spelling);
void reader_expect_line_end(struct reader *r);

/* The word's index, or -1. */
int reader_accept_word(struct reader *r, enum word_list list);

/* These leave `*value` alone unless `word(...)` is next. */
bool reader_accept_count(struct reader *r, const char *word, uint32_t *value);
bool reader_accept_text(struct reader *r, const char *word, const char **value);

uint64_t read_number(struct reader *r, uint64_t limit);
void read_string_into(struct reader *r, struct buffer *text);
const char *read_string(struct reader *r);
const char *read_name(struct reader *r); /* NULL if there is none */

struct symbol_spelling {
    const char *name;
    name_id whole; /* with the sigil and the count of repetitions */
};

struct symbol_spelling read_symbol(struct reader *r, const char *sigil);
void *read_declared(struct reader *r, const char *sigil, const struct map *declared);

const struct ir_type *read_type(struct reader *r);
struct ir_inst *read_literal(struct reader *r, const struct ir_type *type);
struct attribute *read_attributes(struct reader *r);

/* From the parameters on. */
void read_function(struct reader *r, struct ir_function *function);

#endif
