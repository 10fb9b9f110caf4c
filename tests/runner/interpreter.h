/* interpreter.h: running shaders in the IR's interpreter. */
#ifndef HLSL_TESTS_INTERPRETER_H
#define HLSL_TESTS_INTERPRETER_H

#include "tests/runner/script.h"

/* Fails the test unless the text reads back as a valid module that prints the same. */
void check_ir_text(const char *text);

/* Checks the text likewise and dispatches it. Afterwards the resources of the script hold what the
 * shader left. Returns what the interpreter lacks for this shader, or NULL. */
const char *interpreter_run(struct script *script, const char *text);

#endif
