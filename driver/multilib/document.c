/* document.c: builds the tree from libyaml's events. */
#include "driver/multilib/document.h"

#include "compiler/support/map.h"
#include "compiler/support/utf8.h"
#include "driver/text.h"

#include <yaml.h>

#define MASK "\xef\xbf\xbd" /* UTF8_REPLACEMENT */

enum {
    MAX_DEPTH = 64,
    MAX_ALIASED_WEIGHT = 4 << 20,
    NODE_WEIGHT = 16,
};

/* What a node amounts to with its aliases expanded. */
struct extent {
    size_t weight; /* about its size as text */
    uint32_t height;
};

struct anchor {
    const char *name;
    struct node node;
    struct extent extent;
};

struct reader {
    struct driver *driver;
    const struct text_file *file;
    yaml_parser_t parser;
    yaml_event_t event;
    VEC(struct node) pending; /* the children of the collections that are open */
    struct set anchors;
    size_t aliased_weight;
    bool is_masked;
};

static struct place place_at(const struct reader *reader, yaml_mark_t mark)
{
    return (struct place){reader->file, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static bool report_syntax_error(struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        return report_error(reader->driver, NULL, "out of memory");
    struct place place = parser->error == YAML_READER_ERROR
                             ? place_of_byte(reader->file, parser->problem_offset)
                             : place_at(reader, parser->problem_mark);
    report_error(reader->driver, &place, "invalid YAML: %s", parser->problem);
    if (parser->context != NULL) {
        place = place_at(reader, parser->context_mark);
        report(reader->driver, SEVERITY_NOTE, &place, "%s", parser->context);
    }
    return false;
}

static bool advance(struct reader *reader)
{
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || report_syntax_error(reader);
}

static bool anchor_has_name(const void *anchor, const void *name)
{
    return text_equal(((const struct anchor *)anchor)->name, name);
}

static struct anchor *find_anchor(const struct reader *reader, const char *name)
{
    return set_find(&reader->anchors, hash_bytes(name, strlen(name)), anchor_has_name, name);
}

static void define_anchor(struct reader *reader, struct anchor defined)
{
    struct anchor *anchor = find_anchor(reader, defined.name);
    if (anchor == NULL) {
        anchor = ARENA_NEW(reader->driver->arena, struct anchor);
        set_add(reader->driver->arena, &reader->anchors,
                hash_bytes(defined.name, strlen(defined.name)), anchor);
    }
    *anchor = defined;
}

static bool read_alias(struct reader *reader, struct node *node, struct extent *extent)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const struct anchor *anchor = find_anchor(reader, name);
    if (anchor == NULL)
        return report_error(reader->driver, &node->place, "no anchor '%s' ends before this alias",
                            name);
    reader->aliased_weight += anchor->extent.weight;
    if (reader->aliased_weight > MAX_ALIASED_WEIGHT)
        return report_error(reader->driver, &node->place, "aliases expand to more than %d MB",
                            MAX_ALIASED_WEIGHT >> 20);
    *node = anchor->node;
    *extent = anchor->extent;
    return true;
}

static bool spells_null(const char *text, size_t length)
{
    if (length == 4)
        return text_equal(text, "null") || text_equal(text, "Null") || text_equal(text, "NULL");
    return length == 0 || (length == 1 && text[0] == '~');
}

static bool read_scalar(struct reader *reader, struct node *node, struct extent *extent)
{
    size_t length = reader->event.data.scalar.length;
    node->text =
        arena_text(reader->driver->arena, (const char *)reader->event.data.scalar.value, length);
    bool is_plain = reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    node->kind = is_plain && spells_null(node->text, length) ? NODE_NULL : NODE_TEXT;
    extent->weight += length;
    if (reader->is_masked && strstr(node->text, MASK) != NULL)
        return report_error(reader->driver, &node->place,
                            "outside comments, the file must be UTF-8");
    return is_plain || strlen(node->text) == length ||
           report_error(reader->driver, &node->place, "text cannot hold a NUL character");
}

static bool read_node(struct reader *reader, uint32_t depth, struct node *node,
                      struct extent *extent);

static bool read_children(struct reader *reader, uint32_t depth, struct node *node,
                          struct extent *extent)
{
    struct arena *arena = reader->driver->arena;
    uint32_t first = reader->pending.count;
    for (;;) {
        if (!advance(reader))
            return false;
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            break;
        struct node child;
        struct extent child_extent;
        if (!read_node(reader, depth + 1, &child, &child_extent))
            return false;
        VEC_PUSH(arena, &reader->pending, child);
        extent->weight += child_extent.weight;
        extent->height = MAX(extent->height, child_extent.height + 1);
    }
    node->count = reader->pending.count - first;
    if (node->count > 0)
        node->children =
            arena_copy(arena, reader->pending.items + first, node->count * sizeof(struct node));
    reader->pending.count = first;
    return true;
}

static const char *anchor_name(struct reader *reader)
{
    const yaml_event_t *event = &reader->event;
    const yaml_char_t *name = NULL;
    if (event->type == YAML_SCALAR_EVENT)
        name = event->data.scalar.anchor;
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        name = event->data.sequence_start.anchor;
    else if (event->type == YAML_MAPPING_START_EVENT)
        name = event->data.mapping_start.anchor;
    return text_copy(reader->driver->arena, (const char *)name);
}

/* Reads the node that starts with the current event. */
static bool read_node(struct reader *reader, uint32_t depth, struct node *node,
                      struct extent *extent)
{
    yaml_event_type_t type = reader->event.type;
    struct place place = place_at(reader, reader->event.start_mark);
    const char *anchor = anchor_name(reader);
    *node = (struct node){.kind = type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST,
                          .place = place};
    *extent = (struct extent){.weight = NODE_WEIGHT};
    bool read = true;
    if (type == YAML_SCALAR_EVENT)
        read = read_scalar(reader, node, extent);
    else if (type == YAML_ALIAS_EVENT)
        read = read_alias(reader, node, extent);
    else if (depth <= MAX_DEPTH)
        read = read_children(reader, depth, node, extent);
    if (read && depth + extent->height > MAX_DEPTH)
        return report_error(reader->driver, &place, "this nests more than %d deep", MAX_DEPTH);
    if (read && anchor != NULL)
        define_anchor(reader, (struct anchor){anchor, *node, *extent});
    return read;
}

static bool read_document(struct reader *reader, struct node *root)
{
    do {
        if (!advance(reader))
            return false;
    } while (reader->event.type == YAML_STREAM_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_START_EVENT);
    if (reader->event.type == YAML_STREAM_END_EVENT)
        return report_error(reader->driver, &(struct place){reader->file, 1, 1},
                            "the configuration is empty");
    struct extent extent;
    return read_node(reader, 0, root, &extent) && advance(reader);
}

static bool is_utf8(const struct text_file *file)
{
    for (const char *next = file->text, *end = next + file->size; next < end;) {
        const char *start = next;
        if ((uint8_t)*next < 0x80)
            next++;
        else if (utf8_decode(&next, end) == UTF8_REPLACEMENT && next == start + 1)
            return false;
    }
    return true;
}

/* libyaml refuses other encodings even in a comment. Two of their bytes may also happen to spell a
 * control character or a line break. */
static const struct text_file *mask_other_encodings(struct arena *arena,
                                                    const struct text_file *file)
{
    struct buffer text = {.arena = arena};
    for (const char *next = file->text, *end = next + file->size; next < end;) {
        uint32_t code = utf8_decode(&next, end);
        bool is_special = (code >= 0x80 && code < 0xa0) || code == 0x2028 || code == 0x2029;
        utf8_put(&text, is_special ? UTF8_REPLACEMENT : code);
    }
    struct text_file masked = {file->path, buffer_text(&text), text.size};
    return arena_copy(arena, &masked, sizeof masked);
}

const struct node *document_read(struct driver *driver, const struct text_file *file)
{
    bool is_masked = !is_utf8(file);
    if (is_masked)
        file = mask_other_encodings(driver->arena, file);
    struct reader reader = {.driver = driver, .file = file, .is_masked = is_masked};
    struct node *root = ARENA_NEW(driver->arena, struct node);
    if (!yaml_parser_initialize(&reader.parser))
        arena_fail(driver->arena);
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)file->text, file->size);
    bool read = read_document(&reader, root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read ? root : NULL;
}

static void fill(struct arena *arena, struct node *node, const char *value, size_t *size)
{
    *size += NODE_WEIGHT + (node->text == NULL ? 0 : strlen(node->text));
    if (node->count != 0 && *size <= MAX_FILLED_SIZE) {
        struct node *children = arena_copy(arena, node->children, node->count * sizeof *node);
        for (uint32_t i = 0; i < node->count; i++)
            fill(arena, &children[i], value, size);
        node->children = children;
    }
    size_t marks = 0, length = strlen(value);
    for (const char *at = node->text; at != NULL && (at = strchr(at, '$')) != NULL; at++)
        marks++;
    *size += marks * length;
    if (marks == 0 || *size > MAX_FILLED_SIZE)
        return;
    const char *from = node->text;
    char *to = arena_alloc(arena, strlen(from) + marks * length + 1);
    for (node->text = to; *from != '\0'; from++) {
        if (*from == '$')
            to = (char *)memcpy(to, value, length) + length;
        else
            *to++ = *from;
    }
    *to = '\0';
}

const struct node *node_fill(struct arena *arena, const struct node *node, const char *value,
                             size_t *size)
{
    if (node == NULL)
        return NULL;
    struct node *copy = arena_copy(arena, node, sizeof *node);
    fill(arena, copy, value, size);
    return copy;
}
