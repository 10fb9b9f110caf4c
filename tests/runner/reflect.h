/* reflect.h: what a SPIR-V module needs in order to run. */
#ifndef HLSL_TESTS_REFLECT_H
#define HLSL_TESTS_REFLECT_H

#include "tests/runner/values.h"

#include <vulkan/vulkan.h>

enum variable_role {
    ROLE_DESCRIPTOR,
    ROLE_PUSH_CONSTANTS,
    ROLE_VERTEX_INPUT,
};

struct shader_variable {
    enum variable_role role;
    const char *name; /* as a test spells it */
    VkDescriptorType descriptor;
    VkImageViewType view_type;
    bool is_array;
    uint32_t length;        /* 0 if it is unbounded */
    enum value_kind number; /* of a texel or an input */
    uint32_t components, location;
    uint32_t *set, *binding; /* within the module, so that they can be changed */
};

struct shader {
    uint32_t *words;
    size_t word_count;
    const char *entry_point;
    VkShaderStageFlagBits stage;
    VEC(struct shader_variable) variables;
};

/* The module must be valid. */
struct shader load_shader(const char *path);

#endif
