/* writer.h: a SPIR-V module under construction. It knows the binary format, and nothing of HLSL.
 *
 * An instruction is given as a list of words: the opcode, the result type if there is one, and the
 * operands. The writer supplies the length and the result id. */
#ifndef HLSL_SPIRV_WRITER_H
#define HLSL_SPIRV_WRITER_H

#include "compiler/support/buffer.h"
#include "compiler/support/map.h"
#include "compiler/support/vec.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/NonSemanticDebugPrintf.h>
#include <spirv/unified1/spirv.h>

/* Newer than Debian 12's headers. */
enum {
    SPIRV_OP_COOPERATIVE_MATRIX_LENGTH = 4460,
    SPIRV_CAPABILITY_QUAD_CONTROL = 5087,
    SPIRV_MODE_REQUIRE_FULL_QUADS = 5089,
    SPIRV_MODE_MAXIMALLY_RECONVERGES = 6023,
};

#define SPIRV_STORAGE_NODE_PAYLOAD ((SpvStorageClass)5068)

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef uint32_t spirv_id; /* zero is none */
typedef VEC(uint32_t) word_list;

/* In the module's order. */
enum section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_MEMORY_MODEL,
    SECTION_ENTRY_POINTS,
    SECTION_MODES,
    SECTION_STRINGS,
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_DECLARATIONS,
    SECTION_CODE,
    SECTION_COUNT,
};

enum import {
    IMPORT_GLSL,
    IMPORT_PRINTF,
    IMPORT_DEBUG_INFO,
    IMPORT_COUNT
};

extern const char spirv_import_names[IMPORT_COUNT][36];

struct writer {
    struct arena *arena;
    word_list sections[SECTION_COUNT];
    struct set shared;       /* the instructions that are written once */
    VEC(bool) scope_is_open; /* by number */
    uint32_t scope;
    spirv_id bound;
    spirv_id last_result;           /* in the code */
    spirv_id imports[IMPORT_COUNT]; /* a short cut to the usual ones */
    bool overflowed;                /* an instruction was too long for the format */
};

void writer_init(struct writer *writer, struct arena *arena);
void writer_finish(const struct writer *writer, uint32_t version, struct buffer *object);

static inline spirv_id writer_new_id(struct writer *writer)
{
    return writer->bound++;
}

#define WORDS(...)                   \
    (const uint32_t[]){__VA_ARGS__}, \
        (uint32_t)(sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

void words_append(struct arena *arena, word_list *list, const uint32_t *words, uint32_t count);
void words_append_text(struct arena *arena, word_list *list, const char *text);

/* These write exactly the words given, any result id included. */
void writer_put(struct writer *writer, enum section section, const uint32_t *words, uint32_t count);
void writer_put_once(struct writer *writer, enum section section, const uint32_t *words,
                     uint32_t count);
void writer_put_text(struct writer *writer, enum section section, const uint32_t *words,
                     uint32_t count, const char *text);

/* An instruction with a result type and a new id. */
spirv_id writer_define(struct writer *writer, enum section section, const uint32_t *words,
                       uint32_t count);

/* These return the id of an equal instruction if there is one: in code, one in an open scope. */
spirv_id writer_type(struct writer *writer, const uint32_t *words, uint32_t count);
spirv_id writer_constant(struct writer *writer, const uint32_t *words, uint32_t count);
spirv_id writer_pure(struct writer *writer, const uint32_t *words, uint32_t count);

/* Moves a global variable behind all the other declarations, none of which may refer to it. */
void writer_postpone_variable(struct writer *writer, spirv_id variable);

/* What is written in a scope dominates the rest of it. Opening returns what closing takes. */
uint32_t writer_open_scope(struct writer *writer);
void writer_close_scope(struct writer *writer, uint32_t outer);

/* The id of a set of extended instructions. */
spirv_id writer_import(struct writer *writer, enum import import);
spirv_id writer_import_named(struct writer *writer, const char *name);

#endif
