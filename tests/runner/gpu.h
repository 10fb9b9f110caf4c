/* gpu.h: running shaders on Vulkan. */
#ifndef HLSL_TESTS_GPU_H
#define HLSL_TESTS_GPU_H

#include "tests/runner/reflect.h"
#include "tests/runner/script.h"

/* Loads the drivers once, before the tests' processes are forked. */
void gpu_preload(void);

/* Whether the device is newer than Debian 12's lavapipe. */
bool gpu_is_recent(void);

/* Dispatches one compute shader, or draws with a pipeline's stages. Afterwards the resources of
 * the script hold what the shaders left. */
void gpu_run(struct script *script, struct shader *shaders, uint32_t shader_count);

#endif
