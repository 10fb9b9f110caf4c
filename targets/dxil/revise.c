/* revise.c: takes parts out of a container, and puts others in. */
#include "targets/dxil/revise.h"

#include "targets/dxil/container.h"

static const struct {
    char tag[5], option[21];
} strippable[] = {
    {"ILDB", "Qstrip_debug"},
    {"PRIV", "Qstrip_priv"},
    {"RTS0", "Qstrip_rootsignature"},
    {"STAT", "Qstrip_reflect"},
};

static const struct {
    char tag[5];
    uint8_t side;
    bool in_container;
} extractable[] = {
    {"STAT", SIDE_REFLECTION, false},   {"RTS0", SIDE_ROOT_SIGNATURE, true},
    {"HASH", SIDE_HASH, false},         {"ILDB", SIDE_DEBUG_DATA, false},
    {"PRIV", SIDE_PRIVATE_DATA, false},
};

static bool read_container(struct context *context, const struct buffer *bytes, const char *what,
                           struct container *container)
{
    const char *problem = container_read(context->arena, bytes->bytes, bytes->size, container);
    if (problem != NULL)
        diag_error(&context->diag, NO_LOC, "cannot read the %s: %s", what, problem);
    return problem == NULL;
}

static void extract_parts(const struct container *container, struct side_outputs *sides)
{
    for (size_t i = 0; i < COUNT_OF(extractable); i++) {
        const struct buffer *content = container_find(container, extractable[i].tag);
        struct buffer *side = &sides->contents[extractable[i].side];
        if (content == NULL || side->size > 0 || !sides->wants[extractable[i].side])
            continue;
        struct container_part part = {.content = *content};
        memcpy(part.tag, extractable[i].tag, sizeof part.tag);
        if (extractable[i].side == SIDE_REFLECTION)
            write_reflection_parts(side, content, container_find(container, "RDAT"));
        else if (extractable[i].in_container)
            container_write(side, &part, 1);
        else
            buffer_append(side, content->bytes, content->size);
    }
}

static bool remove_part(struct container *container, const char *tag)
{
    uint32_t kept = 0, count = container->count;
    for (uint32_t i = 0; i < count; i++)
        if (!text_equal(container->parts[i].tag, tag))
            container->parts[kept++] = container->parts[i];
    container->count = kept;
    return kept < count;
}

/* Private data may have any size, so it stays last, where it puts no other part out of line. */
static void set_part(struct arena *arena, struct container *container, struct container_part part)
{
    remove_part(container, part.tag);
    struct container_part *parts = ARENA_ARRAY(arena, struct container_part, container->count + 1);
    uint32_t place = 0;
    while (place < container->count && !text_equal(container->parts[place].tag, "PRIV"))
        place++;
    for (uint32_t i = 0; i < container->count; i++)
        parts[i + (i >= place)] = container->parts[i];
    parts[place] = part;
    *container = (struct container){parts, container->count + 1};
}

static void set_root_signature(struct context *context, struct container *container,
                               const struct buffer *file)
{
    struct container holder;
    if (!read_container(context, file, "root signature", &holder))
        return;
    const struct buffer *content = container_find(&holder, "RTS0");
    if (content == NULL)
        diag_error(&context->diag, NO_LOC, "the file that should hold a root signature has none");
    else
        set_part(context->arena, container, (struct container_part){"RTS0", *content});
}

void dxil_revise(struct context *context, const struct target_settings *settings,
                 const struct revision *revision, struct buffer *object, struct side_outputs *sides)
{
    struct container container;
    if (!read_container(context, object, "object", &container))
        return;
    if (revision->root_signature != NULL)
        set_root_signature(context, &container, revision->root_signature);
    if (revision->private_data != NULL)
        set_part(context->arena, &container,
                 (struct container_part){"PRIV", *revision->private_data});
    extract_parts(&container, sides);
    bool changed = revision->root_signature != NULL || revision->private_data != NULL;
    for (size_t i = 0; i < COUNT_OF(strippable); i++)
        if (target_option(settings, strippable[i].option) != NULL)
            changed |= remove_part(&container, strippable[i].tag);
    if (!changed)
        return;
    struct buffer revised = {.arena = context->arena};
    container_write(&revised, container.parts, container.count);
    if (!container_is_signed(object->bytes, object->size))
        memset(revised.bytes + strlen("DXBC"), 0, DIGEST_SIZE);
    *object = revised;
}
