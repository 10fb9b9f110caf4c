/* reflect.c: finding a module's variables, under the names that the tests use. */
#include "tests/runner/reflect.h"

#include <spirv/unified1/spirv.h>

enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,
};

struct id_facts {
    const uint32_t *definition;
    const char *name;
    uint32_t *set, *binding, *location;
    bool is_buffer_block;
};

static SpvOp opcode(const uint32_t *instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static void note_decoration(struct id_facts *facts, uint32_t *instruction)
{
    if (instruction[2] == SpvDecorationDescriptorSet)
        facts->set = &instruction[3];
    else if (instruction[2] == SpvDecorationBinding)
        facts->binding = &instruction[3];
    else if (instruction[2] == SpvDecorationLocation)
        facts->location = &instruction[3];
    else if (instruction[2] == SpvDecorationBufferBlock)
        facts->is_buffer_block = true;
}

static void describe_number(const struct id_facts *ids, const uint32_t *type,
                            struct shader_variable *variable)
{
    variable->components = 1;
    if (opcode(type) == SpvOpTypeVector) {
        variable->components = type[3];
        type = ids[type[2]].definition;
    }
    variable->number = VALUE_FLOAT;
    if (opcode(type) == SpvOpTypeInt)
        variable->number = type[3] != 0 ? VALUE_SIGNED : VALUE_UNSIGNED;
}

static void describe_image(const struct id_facts *ids, const uint32_t *image,
                           struct shader_variable *variable)
{
    static const VkImageViewType view_types[][2] = {
        [SpvDim1D] = {VK_IMAGE_VIEW_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
        [SpvDim2D] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
        [SpvDim3D] = {VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
        [SpvDimCube] = {VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY},
    };
    uint32_t dimension = image[3];
    bool is_arrayed = image[5] != 0;
    bool is_multisampled = image[6] != 0;
    bool is_storage = image[7] == 2;
    describe_number(ids, ids[image[2]].definition, variable);
    if (dimension == SpvDimBuffer) {
        variable->descriptor = is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                                          : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
        return;
    }
    if (dimension >= COUNT_OF(view_types) || is_multisampled)
        test_fail("the runner cannot make a texture of the kind of %s", variable->name);
    variable->view_type = view_types[dimension][is_arrayed];
    variable->descriptor =
        is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

static void describe_descriptor(const struct id_facts *ids, const uint32_t *type,
                                SpvStorageClass storage, struct shader_variable *variable)
{
    variable->length = 1;
    while (opcode(type) == SpvOpTypeArray || opcode(type) == SpvOpTypeRuntimeArray) {
        variable->is_array = true;
        variable->length *= opcode(type) == SpvOpTypeArray ? ids[type[3]].definition[3] : 0;
        type = ids[type[2]].definition;
    }
    if (opcode(type) == SpvOpTypeImage) {
        describe_image(ids, type, variable);
    } else if (opcode(type) == SpvOpTypeSampledImage) {
        describe_image(ids, ids[type[2]].definition, variable);
        variable->descriptor = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    } else if (opcode(type) == SpvOpTypeSampler) {
        variable->descriptor = VK_DESCRIPTOR_TYPE_SAMPLER;
    } else if (opcode(type) != SpvOpTypeStruct) {
        test_fail("the runner cannot make a resource of the kind of %s", variable->name);
    } else if (storage == SpvStorageClassUniform && !ids[type[1]].is_buffer_block) {
        variable->descriptor = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    } else {
        variable->descriptor = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
}

/* Counters are "counter.var.NAME" from the compiler. From the translator of DXIL they are
 * "NAMECounter", straight after their buffer, and the descriptor heap has no name. */
static const char *resource_name(const struct shader *shader, const char *name)
{
    if (name[0] == '\0')
        return "ResourceDescriptorHeap";
    if (text_starts_with(name, "counter.var."))
        return FORMAT("%s.counter", name + strlen("counter.var."));
    const char *previous = shader->variables.count == 0 ? "" : VEC_LAST(&shader->variables).name;
    return text_equal(name, FORMAT("%sCounter", previous)) ? FORMAT("%s.counter", previous) : name;
}

/* "in.var.COLOR", "COLOR" and "COLOR_0" are all COLOR0. */
static const char *semantic_name(const char *name)
{
    if (text_starts_with(name, "in.var."))
        name += strlen("in.var.");
    int length = (int)strlen(name);
    while (length > 0 && name[length - 1] >= '0' && name[length - 1] <= '9')
        length--;
    const char *index = name[length] == '\0' ? "0" : name + length;
    return FORMAT("%.*s%s", length - (length > 0 && name[length - 1] == '_'), name, index);
}

static void add_variable(struct shader *shader, const struct id_facts *ids,
                         const uint32_t *instruction)
{
    const struct id_facts *facts = &ids[instruction[2]];
    const uint32_t *type = ids[ids[instruction[1]].definition[3]].definition;
    SpvStorageClass storage = (SpvStorageClass)instruction[3];
    struct shader_variable variable = {.name = facts->name == NULL ? "" : facts->name};
    if (facts->set != NULL && facts->binding != NULL) {
        variable.name = resource_name(shader, variable.name);
        variable.set = facts->set;
        variable.binding = facts->binding;
        describe_descriptor(ids, type, storage, &variable);
    } else if (storage == SpvStorageClassPushConstant) {
        variable.role = ROLE_PUSH_CONSTANTS;
    } else if (storage == SpvStorageClassInput && facts->location != NULL &&
               shader->stage == VK_SHADER_STAGE_VERTEX_BIT) {
        variable.role = ROLE_VERTEX_INPUT;
        variable.name = semantic_name(variable.name);
        variable.location = *facts->location;
        describe_number(ids, type, &variable);
    } else {
        return;
    }
    PUSH(&shader->variables, variable);
}

static void note_instruction(struct shader *shader, struct id_facts *ids, uint32_t *instruction)
{
    SpvOp op = opcode(instruction);
    if (op == SpvOpEntryPoint) {
        if (instruction[1] > SpvExecutionModelGLCompute)
            test_fail("the runner cannot run this stage");
        shader->stage = (VkShaderStageFlagBits)(1U << instruction[1]); /* in the same order */
        shader->entry_point = (const char *)&instruction[3];
    } else if (op == SpvOpName) {
        ids[instruction[1]].name = (const char *)&instruction[2];
    } else if (op == SpvOpDecorate) {
        note_decoration(&ids[instruction[1]], instruction);
    } else if ((op >= SpvOpTypeVoid && op <= SpvOpTypeFunction) ||
               op == SpvOpTypeAccelerationStructureKHR || op == SpvOpTypeRayQueryKHR) {
        ids[instruction[1]].definition = instruction;
    } else if (op == SpvOpConstant) {
        ids[instruction[2]].definition = instruction;
    } else if (op == SpvOpVariable) {
        add_variable(shader, ids, instruction);
    }
}

struct shader load_shader(const char *path)
{
    struct file_content file = must_read(path);
    struct shader shader = {
        .words = arena_copy(test_arena(), file.bytes, file.size),
        .word_count = file.size / sizeof(uint32_t),
    };
    struct id_facts *ids = ARENA_ARRAY(test_arena(), struct id_facts, shader.words[BOUND_WORD]);
    for (size_t i = HEADER_WORDS;
         i < shader.word_count && opcode(&shader.words[i]) != SpvOpFunction;
         i += shader.words[i] >> SpvWordCountShift)
        note_instruction(&shader, ids, &shader.words[i]);
    return shader;
}
