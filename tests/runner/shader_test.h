/* shader_test.h: one file under tests/shaders. */
#ifndef HLSL_TESTS_SHADER_TEST_H
#define HLSL_TESTS_SHADER_TEST_H

/* Does all that the file's directives ask, in the current folder. Both paths are absolute. */
void run_shader_test(const char *compiler, const char *path);

#endif
