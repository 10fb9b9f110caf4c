/* script.h: what the comments of a shader test ask for. docs/testing.md describes them. */
#ifndef HLSL_TESTS_SCRIPT_H
#define HLSL_TESTS_SCRIPT_H

#include "tests/runner/values.h"

struct resource {
    const char *name;
    text_list description; /* the words of its `resource` line */
    value_list given, expected;
    uint8_t *memory; /* set by whatever executes the shader, if the shader has a use for it */
    size_t size;
};

struct expected_diagnostic {
    const char *severity, *text;
    uint32_t line; /* 0 for anywhere */
    bool seen;
};

struct script {
    VEC(text_list) runs; /* the options of each compilation */
    VEC(struct resource *) resources;
    VEC(struct expected_diagnostic) diagnostics;
    text_list contains, lacks;
    text_list stages; /* vs=ENTRY */
    text_list draw;
    uint32_t groups[3];
    uint32_t wave_size; /* in the interpreter */
    double tolerance;
    bool expects_values, expects_error, needs_recent_tools, needs_interpreter;
};

/* Reads the directives that hold for `target`, which is "dxil" or "spirv". */
struct script *read_script(const char *source, const char *folder, const char *target);

/* Adds a resource that the script does not mention. */
struct resource *script_resource(struct script *script, const char *name);

/* How many elements of the array `name` the script speaks of: one more than the last index. */
uint32_t script_array_length(const struct script *script, const char *name);

/* The size of a buffer that holds the resource. */
size_t resource_buffer_size(const struct resource *resource);

/* Fills `memory` with the given values and zeros, and makes it the resource's. */
void resource_attach(struct resource *resource, uint8_t *memory, size_t size);

/* Forgets the memory of an earlier execution. */
void script_detach(struct script *script);

/* Fails the test unless each resource holds what is expected. */
void check_expected_values(const struct script *script);

bool has_word(const text_list *words, const char *word);

/* What follows `prefix` in the last word that starts with it, or NULL. */
const char *word_after(const text_list *words, const char *prefix);

#endif
