/* container_parts.c: holds a container's parts against what the back end would write for its
 * module. */
#include "targets/dxil/read/parts.h"
#include "targets/dxil/root_signature.h"
#include "targets/dxil/validate/validator.h"

enum {
    STATE_NAME_OFFSET = 48, /* in the first record of PSV0 */
    STATE_KNOWN_SIZE = 52,
    STATE_OLD_SIZE = 24,
    STATE_COUNTS_OFFSET = 28,
    ELEMENT_FIELDS_SIZE = 8, /* after an element's name and indices */
    HASH_PART_SIZE = 4 + DIGEST_SIZE,
};

static const struct buffer *require_part(struct validator *v, const struct container *container,
                                         const char *tag)
{
    const struct buffer *part = container_find(container, tag);
    REQUIRE_THAT(v, part != NULL, ContainerPartMissing, tag);
    return part;
}

static void require_equal(struct validator *v, const struct buffer *a, const struct buffer *b,
                          const char *tag)
{
    REQUIRE_THAT(v,
                 a->size == b->size && (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0),
                 ContainerPartMatches, tag);
}

static void check_tags(struct validator *v, const struct container *container)
{
    /* The first five are not for libraries, and the last two for nothing else. */
    static const char tags[][5] = {"ISG1", "OSG1", "PSG1", "PSV0", "RTS0", "DXIL", "SFI0",
                                   "HASH", "STAT", "ILDB", "ILDN", "PRIV", "RDAT", "VERS"};
    uint32_t first = v->is_library ? 5 : 0, end = COUNT_OF(tags) - (v->is_library ? 0 : 2),
             seen = 0;
    for (uint32_t i = 0; i < container->count; i++) {
        const char *tag = container->parts[i].tag;
        uint32_t index = FIND_NAME(tags, tag);
        REQUIRE_THAT(v, index >= first && index < end, ContainerPartInvalid, tag);
        REQUIRE_THAT(v, !(seen >> index & 1), ContainerPartRepeated, tag);
        seen |= 1U << index;
    }
}

/* A PSV0 part, with names and indices in the place of references to them, since writers may order
 * those tables as they like. */
static struct buffer resolve_state(struct validator *v, const struct buffer *part)
{
    struct buffer out = {.arena = v->arena};
    struct span in = span_of(part);
    struct span summary = take_span(&in, take_u32(&in));
    buffer_append(&out, summary.bytes, MIN(summary.size, STATE_NAME_OFFSET));
    uint32_t binding_count = take_u32(&in);
    struct span bindings =
        take_span(&in, binding_count > 0 ? (uint64_t)binding_count * take_u32(&in) : 0);
    buffer_append(&out, bindings.bytes, bindings.size);
    if (summary.size > STATE_OLD_SIZE) {
        struct span names = take_span(&in, take_u32(&in));
        struct span indices = take_span(&in, 4 * (uint64_t)take_u32(&in));
        if (summary.size >= STATE_KNOWN_SIZE)
            buffer_puts(&out, text_in(&names, u32_in(&summary, STATE_NAME_OFFSET)));
        uint32_t counts = u32_in(&summary, STATE_COUNTS_OFFSET);
        uint32_t count = (counts & 0xff) + (counts >> 8 & 0xff) + (counts >> 16 & 0xff);
        for (uint32_t size = count > 0 ? take_u32(&in) : 0; count > 0; count--) {
            struct span element = take_span(&in, size);
            buffer_printf(&out, "%.*s:", MAX_SEMANTIC_LENGTH + 1,
                          text_in(&names, take_u32(&element)));
            uint64_t first = take_u32(&element);
            for (uint32_t row = 0; row < (u32_in(&element, 0) & 0xff); row++)
                buffer_put_u32(&out, u32_in(&indices, 4 * (first + row)));
            buffer_append(&out, element.bytes, MIN(element.size, ELEMENT_FIELDS_SIZE));
        }
        in.is_damaged |= names.is_damaged || indices.is_damaged;
    }
    REQUIRE_THAT(v, !in.is_damaged, ContainerPartMatches, "PSV0");
    buffer_append(&out, in.bytes, in.size);
    return out;
}

static void check_pipeline_state(struct validator *v, const struct buffer *part,
                                 struct shader *shader)
{
    REQUIRE_THAT(v, describe_dependence(v->module, shader), MetaWellFormed, "dx.viewIdState");
    struct buffer due = {.arena = v->arena};
    /* The part has the entry point's name, which need not be its function's. */
    shader->function = arena_copy(v->arena, shader->function, sizeof *shader->function);
    shader->function->name = v->description.entries.items[0]->name;
    write_pipeline_state(shader, &due);
    struct buffer resolved = resolve_state(v, part), resolved_due = resolve_state(v, &due);
    require_equal(v, &resolved, &resolved_due, "PSV0");
}

static void check_root_signature(struct validator *v, const struct buffer *part)
{
    struct context context = {.arena = v->arena};
    diag_init(&context.diag, v->arena, sources_new(v->arena));
    const struct root_signature *signature = root_signature_read(&context, part);
    if (signature != NULL && v->module != NULL)
        check_resources_bound(&context, signature, &v->description.program);
    if (context.diag.error_count > 0)
        reject(v, RULE_ContainerRootSignatureIncompatible, context.diag.list.items[0].message);
}

static void check_shader_parts(struct validator *v, const struct container *container)
{
    static const char tags[SIGNATURE_COUNT][5] = {"ISG1", "OSG1", "PSG1"};
    struct shader *shader = &v->description.entries.items[0]->shader;
    for (enum signature_kind kind = 0; kind < SIGNATURE_COUNT; kind++) {
        if (shader->signatures[kind].elements.count == 0 && !container_find(container, tags[kind]))
            continue;
        struct buffer due = {.arena = v->arena};
        write_signature(shader, kind, &due);
        require_equal(v, require_part(v, container, tags[kind]), &due, tags[kind]);
    }
    check_pipeline_state(v, require_part(v, container, "PSV0"), shader);
    if (container_find(container, "RTS0") != NULL)
        check_root_signature(v, container_find(container, "RTS0"));
}

static void check_runtime_data(struct validator *v, const struct buffer *part)
{
    struct program *program = &v->description.program;
    struct buffer due = {.arena = v->arena};
    REQUIRE_THAT(v, read_runtime_subobjects(part, program), ContainerPartMatches, "RDAT");
    uint64_t declared = program->flags;
    program->facts.count = 0;
    compute_flags(program); /* again, since subobjects can raise a function's */
    program->flags = declared;
    write_runtime_data(program, &due);
    require_equal(v, part, &due, "RDAT");
}

static void check_features(struct validator *v, const struct container *container)
{
    uint64_t due = required_features(v->description.program.flags);
    if (due == 0 && container_find(container, "SFI0") == NULL)
        return;
    struct span part = span_of(require_part(v, container, "SFI0"));
    REQUIRE_THAT(
        v, part.size == sizeof due && (u32_in(&part, 0) | (uint64_t)u32_in(&part, 4) << 32) == due,
        ContainerPartMatches, "SFI0");
}

static const struct program_part *read_program(struct validator *v, const struct buffer *part)
{
    struct program_part *program = ARENA_NEW(v->arena, struct program_part);
    const char *damage = program_part_read(v->arena, part, program);
    REQUIRE_THAT(v, damage == NULL, BitcodeValid, damage);
    return program;
}

static void check_header(struct validator *v, const struct program_part *program)
{
    REQUIRE(v,
            program->stage == v->description.program.stage && program->model == (6 << 4 | v->model),
            SmProgramVersion);
}

static void container_checks(struct validator *v, const void *input)
{
    const struct span *file = input;
    struct container container;
    const char *damage = container_read(v->arena, file->bytes, file->size, &container);
    REQUIRE_THAT(v, damage == NULL, ContainerValid, damage);
    REQUIRE(v, container_is_signed(file->bytes, file->size), ContainerDigest);
    if (container.count == 1 && container_find(&container, "RTS0") != NULL) {
        check_root_signature(v, &container.parts[0].content);
        return;
    }
    const struct program_part *program = read_program(v, require_part(v, &container, "DXIL"));
    check_file(v, &program->file);
    check_header(v, program);
    check_tags(v, &container);
    check_features(v, &container);
    if (v->is_library)
        check_runtime_data(v, require_part(v, &container, "RDAT"));
    else
        check_shader_parts(v, &container);
    const struct buffer *hash = container_find(&container, "HASH");
    REQUIRE_THAT(v, hash == NULL || hash->size == HASH_PART_SIZE, ContainerPartMatches, "HASH");
    if (container_find(&container, "ILDB") != NULL)
        check_header(v, read_program(v, container_find(&container, "ILDB")));
}

const struct violation *validate_container(struct arena *arena, const uint8_t *bytes, size_t size)
{
    return run_validator(arena, container_checks, &(struct span){bytes, size, false});
}
