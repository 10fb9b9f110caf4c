/* source.c: files take the lower half of all places, and uses of macros most of the rest. Lines are
 * counted only when someone asks for one. */
#include "compiler/support/source.h"

#define FIRST_SCOPED_LOC 0xf0000000U

enum {
    FIRST_EXPANSIONS = 64,
    MAX_TRACED_EXPANSIONS = 1 << 21,
};

struct source_file {
    source_loc start, included_from;
    uint32_t size;
    uint32_t layer_root_length;
    const char *path, *text;
    VEC(uint32_t) line_starts; /* empty until needed */
    VEC(struct line_directive) directives;
};

struct expansion {
    source_loc start, use, definition;
    name_id macro;
};

struct scoped {
    source_loc loc;
    uint32_t scope;
};

struct sources {
    struct arena *arena;
    VEC(struct source_file) files;
    VEC(struct expansion) expansions;
    VEC(struct scoped) scoped;
    uint32_t first_numbered;
    source_loc next_file_loc, next_expansion_loc;
};

/* Each of `count` items, `stride` bytes apart, begins with an ascending 32-bit key. Returns how
 * many keys are at most `key`. */
static uint32_t count_up_to(const void *items, uint32_t count, size_t stride, uint32_t key)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * stride) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#define COUNT_UP_TO(vec, key) count_up_to((vec)->items, (vec)->count, sizeof *(vec)->items, key)

struct sources *sources_new(struct arena *arena)
{
    struct sources *sources = ARENA_NEW(arena, struct sources);
    sources->arena = arena;
    sources->next_file_loc = NO_LOC + 1;
    sources->next_expansion_loc = FIRST_EXPANSION_LOC;
    return sources;
}

source_loc source_add(struct sources *sources, const char *path, const char *text, size_t size,
                      source_loc included_from)
{
    source_loc start = sources->next_file_loc;
    assert(size < FIRST_EXPANSION_LOC - start);
    sources->next_file_loc += (uint32_t)size + 1; /* the end of a file is a place too */
    VEC_PUSH(sources->arena, &sources->files,
             (struct source_file){.start = start,
                                  .included_from = included_from,
                                  .size = (uint32_t)size,
                                  .path = path,
                                  .text = text});
    return start;
}

void source_mark_layer(struct sources *sources, size_t root_length)
{
    VEC_LAST(&sources->files).layer_root_length = (uint32_t)root_length;
}

void source_hide_layer_roots(struct sources *sources)
{
    VEC_FOR_EACH (file, &sources->files) {
        if (file->layer_root_length == 0)
            continue;
        const char *rest = file->path + file->layer_root_length;
        file->path = arena_printf(sources->arena, "library/%s", rest + (*rest == '/'));
    }
}

source_loc source_add_expansion(struct sources *sources, name_id macro, source_loc use,
                                source_loc definition, uint32_t size)
{
    source_loc start = sources->next_expansion_loc;
    if (size >= FIRST_SCOPED_LOC - start || sources->expansions.count == MAX_TRACED_EXPANSIONS)
        return NO_LOC;
    sources->next_expansion_loc += size;
    if (sources->expansions.count == sources->expansions.capacity)
        VEC_MOVE(sources->arena, &sources->expansions, FIRST_EXPANSIONS);
    VEC_PUSH(sources->arena, &sources->expansions,
             (struct expansion){start, use, definition, macro});
    return start;
}

static struct scoped split_scoped(const struct sources *sources, source_loc loc)
{
    return loc >= FIRST_SCOPED_LOC ? sources->scoped.items[loc - FIRST_SCOPED_LOC]
                                   : (struct scoped){loc, 0};
}

source_loc source_add_scoped(struct sources *sources, source_loc loc, uint32_t scope)
{
    if (loc == NO_LOC || sources->scoped.count == UINT32_MAX - FIRST_SCOPED_LOC)
        return loc;
    VEC_PUSH(sources->arena, &sources->scoped,
             (struct scoped){split_scoped(sources, loc).loc, scope});
    return FIRST_SCOPED_LOC + sources->scoped.count - 1;
}

uint32_t source_scope(const struct sources *sources, source_loc loc)
{
    return split_scoped(sources, loc).scope;
}

static struct source_file *file_of(const struct sources *sources, source_loc loc)
{
    assert(loc != NO_LOC && loc < FIRST_EXPANSION_LOC);
    return &sources->files.items[COUNT_UP_TO(&sources->files, loc) - 1];
}

void source_set_line(struct sources *sources, source_loc loc, uint32_t line, const char *path)
{
    struct source_file *file = file_of(sources, loc);
    if (path == NULL)
        path = file->directives.count > 0 ? VEC_LAST(&file->directives).path : file->path;
    VEC_PUSH(sources->arena, &file->directives,
             (struct line_directive){loc - file->start, line, path});
}

bool source_find_expansion(const struct sources *sources, source_loc loc,
                           struct source_expansion *expansion)
{
    loc = split_scoped(sources, loc).loc;
    if (loc < FIRST_EXPANSION_LOC)
        return false;
    const struct expansion *found =
        &sources->expansions.items[COUNT_UP_TO(&sources->expansions, loc) - 1];
    *expansion = (struct source_expansion){found->macro, found->use,
                                           found->definition + (loc - found->start)};
    return true;
}

source_loc source_file_loc(const struct sources *sources, source_loc loc)
{
    struct source_expansion expansion;
    loc = split_scoped(sources, loc).loc;
    while (source_find_expansion(sources, loc, &expansion))
        loc = expansion.use;
    return loc;
}

source_loc source_start(const struct sources *sources, source_loc loc)
{
    return file_of(sources, loc)->start;
}

source_loc source_included_from(const struct sources *sources, source_loc loc)
{
    return file_of(sources, loc)->included_from;
}

const char *source_text_at(const struct sources *sources, source_loc loc)
{
    const struct source_file *file = file_of(sources, loc);
    return file->text + (loc - file->start);
}

bool source_text_number(const struct sources *sources, uint32_t index, struct source_text *text)
{
    if (index >= sources->files.count - sources->first_numbered)
        return false;
    const struct source_file *file = &sources->files.items[sources->first_numbered + index];
    *text = (struct source_text){file->path, file->text, file->size, file->start};
    return true;
}

void source_restart_numbers(struct sources *sources)
{
    sources->first_numbered = sources->files.count;
}

bool source_line_directive(const struct sources *sources, source_loc loc, uint32_t index,
                           struct line_directive *directive)
{
    const struct source_file *file = file_of(sources, loc);
    if (index < file->directives.count)
        *directive = file->directives.items[index];
    return index < file->directives.count;
}

static void find_lines(struct arena *arena, struct source_file *file)
{
    const char *line = file->text, *end = file->text + file->size;
    for (;;) {
        VEC_PUSH(arena, &file->line_starts, (uint32_t)(line - file->text));
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        if (newline == NULL)
            return;
        line = newline + 1;
    }
}

struct source_position source_resolve(struct sources *sources, source_loc loc)
{
    loc = source_file_loc(sources, loc);
    if (loc == NO_LOC)
        return (struct source_position){0};
    struct source_file *file = file_of(sources, loc);
    if (file->line_starts.count == 0)
        find_lines(sources->arena, file);

    uint32_t offset = loc - file->start;
    uint32_t line = COUNT_UP_TO(&file->line_starts, offset);
    uint32_t start = file->line_starts.items[line - 1];
    uint32_t end = line < file->line_starts.count ? file->line_starts.items[line] - 1 : file->size;
    if (end > start && file->text[end - 1] == '\r')
        end--;
    struct source_position position = {file->path, line, offset - start + 1, file->text + start,
                                       end - start};

    uint32_t directives_before = start > 0 ? COUNT_UP_TO(&file->directives, start - 1) : 0;
    if (directives_before > 0) {
        const struct line_directive *directive = &file->directives.items[directives_before - 1];
        uint32_t directive_line = COUNT_UP_TO(&file->line_starts, directive->offset);
        position.path = directive->path;
        position.line = directive->line + (line - directive_line - 1);
    }
    return position;
}

source_loc source_outermost(const struct sources *sources, source_loc loc)
{
    loc = source_file_loc(sources, loc);
    while (source_included_from(sources, loc) != NO_LOC)
        loc = source_included_from(sources, loc);
    return source_start(sources, loc);
}
