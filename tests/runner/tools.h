/* tools.h: the outside programs that judge the compiler's output. Each is found through a variable
 * of the environment: SPIRV_VAL, SPIRV_DIS, LLVM_DIS, LLVM_OPT, and the optional DXV and
 * DXIL_SPIRV. */
#ifndef HLSL_TESTS_TOOLS_H
#define HLSL_TESTS_TOOLS_H

#include "tests/runner/script.h"

/* These fail the test if the object is not valid. `options` are those it was compiled with. */
void validate_spirv(const char *path, const text_list *options);
void validate_dxil(const char *path);

const char *disassemble_spirv(const char *path);
const char *disassemble_dxil(const char *path);

bool can_translate_dxil(void);

/* Returns the path of a SPIR-V module that does the same. If the translator fails, so does the
 * test, or with `may_fail` the result is NULL, as it then is for a module that is not valid. */
const char *translate_dxil(const char *path, bool may_fail);

#endif
