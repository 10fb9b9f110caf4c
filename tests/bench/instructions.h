/* instructions.h: counts the instructions that a compiler executes, and those that it emits. */
#ifndef HLSL_TESTS_BENCH_INSTRUCTIONS_H
#define HLSL_TESTS_BENCH_INSTRUCTIONS_H

#include "tests/runner/harness.h"

/* In user mode, by running the command. Zero if the system offers no counter. */
uint64_t count_executed(const text_list *command);

/* Those in the bodies of an object's functions, labels aside. `driver` disassembles DXIL. */
uint32_t count_spirv(const char *path);
uint32_t count_dxil(const char *driver, const char *path);

#endif
