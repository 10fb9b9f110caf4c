/* index.c: finds the declarations of the layers, and says what a name is. A declaration starts at
 * the left margin and runs to the next one, so opening looks only at the start of each line. */
#include "compiler/library/internal.h"

#include "compiler/preprocess/lexer.h"
#include "compiler/preprocess/literal.h"
#include "compiler/preprocess/prepare.h"
#include "compiler/support/path.h"

static uint32_t bucket_of(const char *name, size_t length)
{
    uint32_t ends = (uint8_t)name[0] * 31U + (uint8_t)name[length - 1] * 7U;
    return (ends + (uint8_t)name[length / 2] * 131U + (uint32_t)length * 17U) % ENTRY_BUCKETS;
}

static bool is_name_byte(char byte)
{
    return (uint8_t)((byte | 0x20) - 'a') < 26 || (uint8_t)(byte - '0') < 10 || byte == '_';
}

static const char *name_start(const char *end)
{
    while (is_name_byte(end[-1]))
        end--;
    return end;
}

static const char *line_after(const char *line, const char *end)
{
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline != NULL ? newline + 1 : end;
}

static void set_name(struct entry *entry, const char *name, const char *end)
{
    entry->name = name;
    entry->name_length = (uint8_t)MIN(end - name, UINT8_MAX);
}

/* The name is the word before the first `(` or `<`. */
static void find_function_name(struct entry *entry, const char *text)
{
    const char *end = text;
    while (*end != '(' && *end != '<' && *end != '\n' && *end != '\0')
        end++;
    while (end[-1] == ' ' && end > text)
        end--;
    const char *name = name_start(end);
    set_name(entry, name, end);
    if (name[-1] == '.')
        entry->kind = ENTRY_METHOD;
    else if (name[-1] == ':' && name[-2] == ':')
        entry->qualifier_length = (uint8_t)MIN(name - 2 - name_start(name - 2), UINT8_MAX);
}

static void find_type_name(struct entry *entry, const char *text)
{
    while (*text == ' ')
        text++;
    const char *end = text;
    while (is_name_byte(*end))
        end++;
    if (end[0] == ':' && end[1] == ':' && entry->qualifier_length == 0 && end != text) {
        entry->qualifier_length = (uint8_t)MIN(end - text, UINT8_MAX);
        find_type_name(entry, end + 2);
    } else {
        set_name(entry, text, end);
    }
}

#define STARTS_WITH(line, word) (memcmp(line, word " ", sizeof(word)) == 0)

static void classify(struct entry *entry, const char *line)
{
    if (STARTS_WITH(line, "intrinsic")) {
        entry->kind = ENTRY_INTRINSIC;
        find_function_name(entry, line + sizeof "intrinsic");
    } else if (STARTS_WITH(line, "family")) {
        entry->kind = ENTRY_FAMILY;
        find_type_name(entry, line + sizeof "family");
    } else if (STARTS_WITH(line, "object")) {
        entry->kind = ENTRY_OBJECT;
        find_type_name(entry, line + sizeof "object");
    } else {
        entry->kind = STARTS_WITH(line, "unavailable") ? ENTRY_REFUSAL : ENTRY_ORDINARY;
    }
}

static void add_entry(struct sema *sema, const struct entry *model)
{
    struct library *library = sema->library;
    struct entry *entry = arena_copy(sema->context->arena, model, sizeof *model);
    if (entry->name_length != 0) {
        struct entry **bucket = &library->buckets[bucket_of(entry->name, entry->name_length)];
        entry->next = *bucket;
        *bucket = entry;
    } else if (entry->kind < ENTRY_REFUSAL) {
        diag_error(sema->diag, entry->loc, "expected the declaration's name on its first line");
    }
    *library->last_link = entry;
    library->last_link = &entry->following;
}

/* Whether the line goes on with the declaration before it. */
static bool continues(const char *line)
{
    return (uint8_t)*line <= ' ' || *line == '{' || *line == '}' || *line == '/';
}

static void index_file(struct sema *sema, struct layer_file file)
{
    const struct file_provider *files = sema->library->files;
    struct file_content content = {0};
    if (files->read(files->self, sema->context->arena, file.path, &content) != FILE_OK) {
        diag_error(sema->diag, NO_LOC, "cannot read '%s': %s", file.path, content.problem);
        return;
    }
    const char *text = prepare_text(sema->context->arena, content.bytes, &content.size);
    const char *end = text + content.size;
    source_loc start = source_add(sema->context->sources, file.path, text, content.size, NO_LOC);
    source_mark_layer(sema->context->sources, (size_t)(path_name(file.path) - file.path));
    struct entry open = {0};
    for (const char *line = text; line < end; line = line_after(line, end)) {
        if (line[0] == '/' && line[1] == '*') {
            const char *close = strstr(line + 2, "*/");
            line = close != NULL ? close : line;
            continue;
        }
        if (continues(line))
            continue;
        struct entry entry = {.layer = file.layer, .file = file.number};
        entry.loc = start + (source_loc)(line - text);
        classify(&entry, line);
        if (open.loc != NO_LOC) {
            if (open.kind == ENTRY_ORDINARY && entry.kind == ENTRY_ORDINARY)
                continue;
            open.size = entry.loc - open.loc;
            add_entry(sema, &open);
        }
        open = entry;
    }
    if (open.loc != NO_LOC) {
        open.size = start + (source_loc)content.size - open.loc;
        add_entry(sema, &open);
    }
}

struct library *library_open(struct sema *sema, const struct file_provider *files)
{
    struct arena *arena = sema->context->arena;
    const text_list *layers = &sema->request->layers;
    struct library *library = sema->library = ARENA_NEW(arena, struct library);
    library->files = files;
    library->last_link = &library->first;
    uint16_t file_count = 0;
    for (uint32_t i = 0; i < layers->count; i++) {
        text_list names = {0};
        if (!files->list(files->self, arena, layers->items[i], &names))
            continue;
        VEC_FOR_EACH (name, &names) {
            struct layer_file file = {path_join(arena, layers->items[i], *name), (uint16_t)i,
                                      file_count++};
            if (text_ends_with(*name, ".rare.hlsl"))
                VEC_PUSH(arena, &library->rare_files, file);
            else if (text_ends_with(*name, ".hlsl"))
                index_file(sema, file);
        }
    }
    return library;
}

bool read_rare_files(struct sema *sema)
{
    struct library *library = sema->library;
    if (library->rare_files.count == 0)
        return false;
    VEC_FOR_EACH (file, &library->rare_files)
        index_file(sema, *file);
    library->rare_files.count = 0;
    library->symbols = (struct map){0};
    library->known_calls = (struct set){0};
    return true;
}

/* The entries of one name, the last read first. Start with `after` NULL. */
static struct entry *next_named(const struct library *library, const struct entry *after,
                                const char *name, size_t length)
{
    struct entry *entry = after != NULL ? after->next : library->buckets[bucket_of(name, length)];
    while (entry != NULL &&
           (entry->name_length != length || memcmp(entry->name, name, length) != 0))
        entry = entry->next;
    return entry;
}

struct entry *find_entry(struct sema *sema, enum entry_kind kind, const char *name, size_t length)
{
    struct entry *entry = NULL, *best = NULL;
    while ((entry = next_named(sema->library, entry, name, length)) != NULL)
        if (entry->kind == kind && (best == NULL || entry->layer > best->layer))
            best = entry;
    return best;
}

struct symbol *library_symbol(struct sema *sema, name_id name)
{
    struct library *library = sema->library;
    struct symbol *symbol = map_get(&library->symbols, name);
    if (symbol != NULL)
        return symbol;
    struct arena *arena = sema->context->arena;
    const char *text = spelling(sema, name);
    size_t length = name_length(&sema->context->names, name);
    symbol = ARENA_NEW(arena, struct symbol);
    map_put(arena, &library->symbols, name, symbol);
    struct entry *entry = NULL;
    while (length != 0 && (entry = next_named(library, entry, text, length)) != NULL) {
        VEC_PUSH(arena, &symbol->entries, entry);
        struct entry **slot = &VEC_LAST(&symbol->entries);
        for (; slot != symbol->entries.items && slot[-1]->layer <= entry->layer; slot--)
            slot[0] = slot[-1];
        *slot = entry;
    }
    if (symbol->entries.count == 0)
        symbol->primitive = primitive_named(text);
    return symbol;
}

bool entry_has_qualifier(struct sema *sema, const struct entry *entry, name_id qualifier)
{
    size_t length = entry->qualifier_length;
    if (qualifier == NO_NAME)
        return length == 0;
    return length == name_length(&sema->context->names, qualifier) &&
           memcmp(entry->name - 2 - length, spelling(sema, qualifier), length) == 0;
}

void library_offer_names(struct sema *sema, struct suggestion *suggestion, bool want_type)
{
    read_rare_files(sema);
    for (struct entry *entry = sema->library->first; entry != NULL; entry = entry->following) {
        bool fits = entry->kind == ENTRY_OBJECT || (entry->kind == ENTRY_INTRINSIC && !want_type);
        if (fits && entry->qualifier_length == 0 && entry->name[0] != '_')
            suggestion_offer(suggestion, arena_text(sema->nodes, entry->name, entry->name_length));
    }
}

static bool can_follow_declared_name(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_LEFT_PAREN:
    case TOKEN_LEFT_BRACKET:
    case TOKEN_LEFT_BRACE:
    case TOKEN_RIGHT_BRACE:
    case TOKEN_ASSIGN:
    case TOKEN_SEMICOLON:
    case TOKEN_COMMA:
    case TOKEN_COLON:
        return true;
    default:
        return false;
    }
}

/* Notes the names that stand outside all brackets but those of an enum or a cbuffer. One too many
 * only has the file read sooner. */
static void index_other_names(struct sema *sema, struct entry *entry)
{
    uint32_t depth = 0;
    bool shows_members = false;
    for (const struct token *token = lex_range(sema->context, entry->loc, entry->size);
         token->kind != TOKEN_END; token++) {
        if (depth == 0 && (token->kind == TOKEN_ENUM || token->kind == TOKEN_CBUFFER))
            shows_members = true;
        else if (token->kind == TOKEN_LEFT_BRACE && shows_members)
            shows_members = false;
        else if (token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_LEFT_PAREN)
            depth++;
        else if (token->kind == TOKEN_RIGHT_BRACE || token->kind == TOKEN_RIGHT_PAREN)
            depth -= depth != 0;
        else if (token->kind == TOKEN_NAME && depth == 0 && can_follow_declared_name(token + 1))
            map_put(sema->context->arena, &sema->library->other_names, token->name, entry);
    }
}

/* The `unavailable` or the plain HLSL that mentions a name which nothing else declares. */
static struct entry *find_other_name(struct sema *sema, name_id name)
{
    struct library *library = sema->library;
    if (!library->has_other_names) {
        read_rare_files(sema);
        library->has_other_names = true;
        for (struct entry *entry = library->first; entry != NULL; entry = entry->following)
            if (entry->kind >= ENTRY_REFUSAL)
                index_other_names(sema, entry);
    }
    return map_get(&library->other_names, name);
}

/* A file's plain declarations are read together, since each may need those before it. */
static void read_ordinary(struct sema *sema, uint32_t file)
{
    entry_list unread = {0};
    for (struct entry *entry = sema->library->first; entry != NULL; entry = entry->following) {
        if (entry->kind == ENTRY_ORDINARY && entry->file == file) {
            entry->is_read = true;
            VEC_PUSH(sema->context->arena, &unread, entry);
        }
    }
    VEC_FOR_EACH (entry, &unread) {
        const char *text = source_text_at(sema->context->sources, (*entry)->loc);
        parse_library_declarations(sema,
                                   (struct library_text){text, (*entry)->size, (*entry)->loc});
    }
}

void read_all_ordinary(struct sema *sema)
{
    for (struct entry *entry = sema->library->first; entry != NULL; entry = entry->following)
        if (entry->kind == ENTRY_ORDINARY && !entry->is_read)
            read_ordinary(sema, entry->file);
}

static enum library_name lookup_other(struct sema *sema, name_id name)
{
    const struct entry *entry = find_other_name(sema, name);
    if (entry == NULL || (entry->kind == ENTRY_ORDINARY && entry->is_read))
        return LIBRARY_UNKNOWN;
    if (entry->kind == ENTRY_ORDINARY) {
        read_ordinary(sema, entry->file);
        return LIBRARY_DECLARED;
    }
    const char *text = source_text_at(sema->context->sources, entry->loc);
    return STARTS_WITH(text, "unavailable object") ? LIBRARY_OBJECT_TYPE : LIBRARY_INTRINSIC;
}

enum library_name library_lookup(struct sema *sema, name_id qualifier, name_id name)
{
    if (!sema->in_library && text_starts_with(spelling(sema, name), "__"))
        return LIBRARY_UNKNOWN;
    const struct symbol *symbol = library_symbol(sema, name);
    VEC_FOR_EACH (entry, &symbol->entries) {
        if ((*entry)->kind == ENTRY_INTRINSIC && entry_has_qualifier(sema, *entry, qualifier))
            return LIBRARY_INTRINSIC;
        if ((*entry)->kind == ENTRY_OBJECT && entry_has_qualifier(sema, *entry, qualifier))
            return LIBRARY_OBJECT_TYPE;
    }
    if (symbol->primitive != IR_ABSENT)
        return LIBRARY_INTRINSIC;
    if (qualifier == NO_NAME && is_library_object(sema, name))
        return LIBRARY_OBJECT;
    return read_rare_files(sema) ? library_lookup(sema, qualifier, name) : lookup_other(sema, name);
}

const char *refusal_text(struct sema *sema, name_id name, const struct token *reason)
{
    struct buffer text = {.arena = sema->context->arena};
    if (!text_starts_with(spelling(sema, name), "__"))
        buffer_printf(&text, "'%s' ", spelling(sema, name));
    literal_unquote(&text, reason->kind == TOKEN_STRING_LITERAL ? spelling(sema, reason->name)
                                                                : "\"is unavailable\"");
    return buffer_text(&text);
}

bool report_unavailable(struct sema *sema, source_loc loc, name_id name)
{
    const struct entry *entry = find_other_name(sema, name);
    if (entry == NULL || entry->kind != ENTRY_REFUSAL)
        return false;
    const struct token *token = lex_range(sema->context, entry->loc, entry->size);
    while (token->kind != TOKEN_STRING_LITERAL && token->kind != TOKEN_END)
        token++;
    diag_error(sema->diag, loc, "%s", refusal_text(sema, name, token));
    return true;
}
