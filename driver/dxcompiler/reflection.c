/* reflection.c: finds the module among the caller's bytes, and has it reflected. */
#include "driver/dxcompiler/reflected.h"
#include "targets/dxil/read/bitcode_file.h"
#include "targets/dxil/read/parts.h"

enum {
    PART_HEADER_SIZE = 8,
    BUDGET = 256 << 20, /* of bytes and steps together */
};

void spend(struct reflector *r, uint64_t steps)
{
    if (steps > r->budget)
        arena_fail(r->scratch);
    r->budget -= steps;
}

void *keep_zeros(struct reflector *r, uint64_t size)
{
    spend(r, size);
    return arena_zalloc(&r->made->arena, (size_t)size);
}

char *keep_text(struct reflector *r, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(keep_zeros(r, size), text, size);
}

hresult give_description(void *to, const void *from, size_t size, bool is_missing)
{
    if (is_missing || to == NULL)
        return is_missing ? COM_FAIL : COM_POINTER;
    memcpy(to, from, size);
    return COM_OK;
}

struct source_parts {
    struct buffer program, runtime_data; /* empty if they are not there */
};

static bool has_tag(struct span in, uint64_t offset, const char *tag)
{
    struct span found = span_in(&in, offset, 4);
    return !found.is_damaged && memcmp(found.bytes, tag, 4) == 0;
}

static struct buffer take_part(struct span *in, const char *tag)
{
    in->is_damaged |= !has_tag(take_span(in, 4), 0, tag);
    struct span content = take_span(in, take_u32(in));
    return (struct buffer){.bytes = (uint8_t *)content.bytes, .size = content.size};
}

static hresult find_in_container(struct arena *arena, struct span in, struct source_parts *parts)
{
    static const char best_first[][5] = {"STAT", "ILDB", "DXIL"};
    struct container container;
    if (container_read(arena, in.bytes, container_extent(in.bytes, in.size), &container) != NULL)
        return COM_INVALID_ARGUMENT;
    if (container_find(&container, "RDAT") != NULL)
        parts->runtime_data = *container_find(&container, "RDAT");
    for (size_t i = 0; i < COUNT_OF(best_first); i++) {
        if (container_find(&container, best_first[i]) != NULL) {
            parts->program = *container_find(&container, best_first[i]);
            return COM_OK;
        }
    }
    return COM_MISSING_PART;
}

static hresult find_parts(struct arena *arena, struct span in, struct source_parts *parts)
{
    if (has_tag(in, 0, "DXBC"))
        return find_in_container(arena, in, parts);
    if (!has_tag(in, 0, "STAT")) {
        parts->program = (struct buffer){.bytes = (uint8_t *)in.bytes, .size = in.size};
        return COM_OK;
    }
    parts->program = take_part(&in, "STAT");
    if (in.size > PART_HEADER_SIZE)
        parts->runtime_data = take_part(&in, "RDAT");
    return in.is_damaged ? COM_INVALID_ARGUMENT : COM_OK;
}

/* Direct3D 11 has the same methods and shorter descriptions, so an object serves one version. */
static void choose_interface(struct reflection *made, enum com_id wanted)
{
    bool is_old = wanted == IID_SHADER_REFLECTION_11 || wanted == IID_SHADER_REFLECTION_11_1;
    made->object.interfaces |= COM_BIT(is_old ? wanted : IID_SHADER_REFLECTION);
    if (is_old)
        made->binding_size = offsetof(struct binding_desc, space);
    if (wanted == IID_SHADER_REFLECTION_11)
        made->parameter_size = offsetof(struct parameter_desc, min_precision);
}

static hresult reflect(struct reflector *r, struct span in, enum com_id wanted)
{
    struct source_parts parts = {0};
    hresult status = find_parts(r->scratch, in, &parts);
    if (status != COM_OK)
        return status;
    struct program_part *part = ARENA_NEW(r->scratch, struct program_part);
    if (program_part_read(r->scratch, &parts.program, part) != NULL)
        return COM_INVALID_ARGUMENT;
    r->module = &part->file.module;
    if (describe_module(r->scratch, r->module, &r->description) != NULL ||
        r->description.program.stage == STAGE_COUNT)
        return COM_BAD_METADATA;
    r->annotations = find_annotations(r->scratch, r->module);
    r->made->binding_size = sizeof(struct binding_desc);
    r->made->parameter_size = sizeof(struct parameter_desc);
    reflect_resources(r);
    if (!usage_is_in_metadata(r))
        find_usage_in_code(r);
    if (is_library(&r->description.program))
        return reflect_library(r, &parts.runtime_data) ? COM_OK : COM_BAD_CONTAINER;
    reflect_shader(r);
    choose_interface(r->made, wanted);
    return COM_OK;
}

static hresult try_to_reflect(struct reflector *r, struct span in, enum com_id wanted)
{
    if (setjmp(r->on_failure) != 0)
        return COM_OUT_OF_MEMORY;
    return reflect(r, in, wanted);
}

static void clear_reflection(void *self)
{
    arena_free(&((struct reflection *)self)->arena);
}

hresult reflection_create(const void *bytes, size_t size, const struct guid *iid, void **result)
{
    if (result != NULL)
        *result = NULL;
    if (bytes == NULL || iid == NULL || result == NULL)
        return COM_INVALID_ARGUMENT;
    struct reflection *made = com_new(sizeof *made, NULL, 0, clear_reflection);
    if (made == NULL)
        return COM_OUT_OF_MEMORY;
    struct arena scratch;
    struct reflector r = {.made = made, .scratch = &scratch, .budget = BUDGET};
    arena_init(&scratch, &r.on_failure);
    arena_init(&made->arena, &r.on_failure);
    hresult status = try_to_reflect(&r, (struct span){bytes, size, false}, com_identify(iid));
    made->arena.on_failure = NULL;
    arena_free(&scratch);
    if (status == COM_OK)
        return com_hand_over(made, iid, result);
    com_object_release(made);
    return status;
}
