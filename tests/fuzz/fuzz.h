/* fuzz.h: harnesses that give arbitrary bytes to each of our parsers. docs/testing.md has their
 * use. A harness returns whether its input was accepted, and aborts on a finding. */
#ifndef HLSL_TESTS_FUZZ_H
#define HLSL_TESTS_FUZZ_H

#include "driver/plan.h"

/* clang-format off */
#define HARNESSES(X) \
    X(source) X(ir) X(container) X(root_signature) X(options) \
    X(multilib) X(pattern) X(build) X(pack) X(messages)
/* clang-format on */

#define INPUT_PATH "input"
#define CONFIG_FOLDER SOURCE_FOLDER "/config"

/* Its bytes are followed by FILE_PADDING zeros. */
typedef bool harness(struct driver *driver, const struct file_content *input);

#define DECLARE_HARNESS(name) harness fuzz_##name;
HARNESSES(DECLARE_HARNESS)
#undef DECLARE_HARNESS

/* harness.c. NULL for an unknown name. */
harness *harness_named(const char *name);
bool harness_run(harness *run, const void *bytes, size_t size);

_Noreturn void finding(const char *format, ...) PRINTF_LIKE(1, 2);

/* It is read once, and must not be changed. */
const struct config *shipped_config(void);

/* A copy without padding, so that AddressSanitizer sees any read past its end. */
const uint8_t *exact_bytes(struct arena *arena, const struct file_content *input);

/* mutate.c: replaces a word or a line of a text that is not empty. Returns the new size. */
size_t mutate_program(char *text, size_t size, size_t capacity, uint32_t seed);

/* sandbox.c: stands in for the system. The input is the file INPUT_PATH and all that a channel
 * holds. Any other *.hlsl is empty, and only CONFIG_FOLDER is read from the disk. */
void sandbox_serve(const struct file_content *input);

/* spirv_tools.c: what the validator of SPIRV-Tools has against a module, or NULL. Always NULL
 * unless $SPIRV_TOOLS names that shared library. */
const char *spirv_objection(struct arena *arena, const struct buffer *module,
                            const struct options *options);

#endif
