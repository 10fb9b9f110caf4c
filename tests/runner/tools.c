/* tools.c: calling the validators, the disassemblers and the translator. */
#include "tests/runner/tools.h"

#include "compiler/support/path.h"

/* Offsets in a container, and in its DXIL part. */
enum {
    CONTAINER_PART_COUNT = 28,
    CONTAINER_PART_OFFSETS = 32,
    PART_BITCODE_HEADER = 16,
    PART_BITCODE_OFFSET = 24,
    PART_BITCODE_SIZE = 28,
};

static const char *spirv_environment(const text_list *options)
{
    const char *environment = word_after(options, "-fspv-target-env=");
    if (environment == NULL)
        return "vulkan1.0";
    if (text_equal(environment, "universal1.5"))
        return "spv1.5";
    return text_equal(environment, "vulkan1.1spirv1.4") ? "vulkan1.1spv1.4" : environment;
}

/* HLSL's default layout needs relaxed blocks, and Direct3D's own needs scalar ones. */
void validate_spirv(const char *path, const text_list *options)
{
    bool is_scalar =
        has_word(options, "-fvk-use-dx-layout") || has_word(options, "-fvk-use-scalar-layout");
    must_run(WORDS(environment_or("SPIRV_VAL", "spirv-val"), "--target-env",
                   spirv_environment(options),
                   is_scalar ? "--scalar-block-layout" : "--relax-block-layout", path));
}

const char *disassemble_spirv(const char *path)
{
    return must_run(WORDS(environment_or("SPIRV_DIS", "spirv-dis"), "--no-color", path));
}

static size_t word_at(const struct file_content *file, size_t offset)
{
    if (offset + 4 > file->size)
        test_fail("the container is cut short");
    const uint8_t *bytes = (const uint8_t *)file->bytes + offset;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Returns the path of the copy. */
static const char *extract_bitcode(const char *path)
{
    struct file_content file = must_read(path);
    if (memcmp(file.bytes, "DXBC", 4) != 0)
        test_fail("%s is not a DXIL container", path);
    for (size_t i = 0; i < word_at(&file, CONTAINER_PART_COUNT); i++) {
        size_t part = word_at(&file, CONTAINER_PART_OFFSETS + 4 * i);
        if (part >= file.size || memcmp(file.bytes + part, "DXIL", 4) != 0)
            continue;
        size_t start = part + PART_BITCODE_HEADER + word_at(&file, part + PART_BITCODE_OFFSET);
        size_t size = word_at(&file, part + PART_BITCODE_SIZE);
        if (start + size > file.size)
            test_fail("the bitcode runs past the container's end");
        const char *copy = FORMAT("%s.bc", path_stem(test_arena(), path));
        must_write(copy, file.bytes + start, size);
        return copy;
    }
    test_fail("%s has no DXIL part", path);
}

void validate_dxil(const char *path)
{
    must_run(WORDS(environment_or("LLVM_OPT", "opt-14"), "-mtriple=x86_64-unknown-linux",
                   "-passes=verify", "-disable-output", extract_bitcode(path)));
    if (environment_or("DXV", NULL) != NULL)
        must_run(WORDS(environment_or("DXV", NULL), path));
}

const char *disassemble_dxil(const char *path)
{
    return must_run(
        WORDS(environment_or("LLVM_DIS", "llvm-dis-14"), "-o", "-", extract_bitcode(path)));
}

bool can_translate_dxil(void)
{
    return environment_or("DXIL_SPIRV", NULL) != NULL;
}

const char *translate_dxil(const char *path, bool may_fail)
{
    const char *translation = FORMAT("%s.spv", path);
    const text_list *command =
        WORDS(environment_or("DXIL_SPIRV", NULL), "--ssbo-srv", "--ssbo-uav",
              "--use-reflection-names", "--typed-uav-read-without-format", "--enable-shader-demote",
              "--enable-shader-i8-dot", "--uav-counter-force-ssbo", "--output", translation, path);
    if (!may_fail) {
        must_run(command);
        return translation;
    }
    const text_list *validation =
        WORDS(environment_or("SPIRV_VAL", "spirv-val"), "--target-env", "vulkan1.3", translation);
    return run_program(command).status == 0 && run_program(validation).status == 0 ? translation
                                                                                   : NULL;
}
