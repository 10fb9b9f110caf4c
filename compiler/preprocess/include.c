/* include.c: finding files, and the stack of those being read.
 *
 * A name in quotes is sought beside the file that names it, then beside each of that file's
 * includers, then as a name in angle brackets is: in the -I folders, then in those of the library
 * layers. Only if all that fails is letter case ignored. */
#include "compiler/preprocess/internal.h"
#include "compiler/preprocess/prepare.h"
#include "compiler/support/path.h"

enum {
    MAX_INCLUDE_DEPTH = 200,
    MAX_BYTES_ENTERED = 1 << 28,
    ENTRY_COST = 1024, /* in bytes, so that empty files reach the limit too */
};

struct found_file {
    struct input_file *file;
    const char *path;
    size_t layer_root_length; /* zero unless it is a layer's: see source_mark_layer() */
};

static bool is_same_file(const struct input_file *file, const struct file_content *content)
{
    return (content->identity[0] != 0 || content->identity[1] != 0) &&
           file->identity[0] == content->identity[0] && file->identity[1] == content->identity[1];
}

static struct input_file *remember_file(struct preprocessor *pp, const struct file_content *content)
{
    VEC_FOR_EACH (known, &pp->files) {
        if (is_same_file(*known, content))
            return *known;
    }
    struct input_file *file = ARENA_NEW(pp->arena, struct input_file);
    memcpy(file->identity, content->identity, sizeof file->identity);
    if (content->lasts && pp->replay.store != NULL) {
        file->recording = replay_record(&pp->replay, pp->context, content->bytes, content->size);
        file->text = file->recording->text;
        file->size = file->recording->size;
    } else {
        file->size = content->size;
        file->text = prepare_text(pp->arena, content->bytes, &file->size);
    }
    VEC_PUSH(pp->arena, &pp->files, file);
    return file;
}

/* Asks the provider once for each path. NULL if there is no such file. */
static struct input_file *open_file(struct preprocessor *pp, const char *path, source_loc loc)
{
    name_id key = name_of(&pp->context->names, path);
    struct input_file **known = map_get(&pp->files_by_path, key);
    if (known != NULL)
        return *known;
    known = ARENA_NEW(pp->arena, struct input_file *);
    map_put(pp->arena, &pp->files_by_path, key, known);

    struct file_content content = {0};
    enum file_status status = pp->provider->read(pp->provider->self, pp->arena, path, &content);
    if (status == FILE_UNREADABLE)
        context_fatal(pp->context, loc, "cannot read '%s': %s", path, content.problem);
    if (status == FILE_OK)
        *known = remember_file(pp, &content);
    return *known;
}

/* The entry of `folder` that `part` names in any letter case, or NULL. */
static const char *match_entry(struct preprocessor *pp, const char *folder, const char *part,
                               source_loc loc)
{
    text_list entries = {0};
    if (part[0] == '\0' || text_equal(part, ".") || text_equal(part, ".."))
        return part;
    if (pp->provider->list == NULL ||
        !pp->provider->list(pp->provider->self, pp->arena, folder[0] != '\0' ? folder : ".",
                            &entries))
        return NULL;
    const char *match = NULL, *rival = NULL;
    VEC_FOR_EACH (entry, &entries) {
        if (text_equal(*entry, part))
            return part;
        if (text_equal_ignoring_case(*entry, part)) {
            rival = match;
            match = *entry;
        }
    }
    if (rival != NULL)
        context_fatal(pp->context, loc, "'%s' could mean either '%s' or '%s'", part, rival, match);
    return match;
}

/* The path that `name` would have under `folder` if case did not count, or NULL. */
static const char *match_case(struct preprocessor *pp, const char *folder, const char *name,
                              source_loc loc)
{
    size_t root = path_root_length(name);
    const char *path = root > 0 ? arena_text(pp->arena, name, root) : folder;
    name += root;
    while (*name != '\0') {
        size_t length = strcspn(name, "/");
        const char *entry = match_entry(pp, path, arena_text(pp->arena, name, length), loc);
        if (entry == NULL)
            return NULL;
        path = path_join(pp->arena, path, entry);
        name += length + (name[length] == '/');
    }
    return path;
}

static bool try_folder(struct preprocessor *pp, const char *folder, const struct header_name *name,
                       bool ignores_case, struct found_file *found)
{
    found->path = ignores_case ? match_case(pp, folder, name->text, name->loc)
                               : path_join(pp->arena, folder, name->text);
    found->file = found->path != NULL ? open_file(pp, found->path, name->loc) : NULL;
    return found->file != NULL;
}

static bool search(struct preprocessor *pp, const struct header_name *name, bool ignores_case,
                   struct found_file *found)
{
    found->layer_root_length = 0;
    if (path_is_absolute(name->text))
        return try_folder(pp, "", name, ignores_case, found);
    for (uint32_t i = name->is_angled ? 0 : pp->inclusions.count; i-- > 0;) {
        const struct inclusion *includer = &pp->inclusions.items[i];
        if (try_folder(pp, path_folder(pp->arena, includer->path), name, ignores_case, found)) {
            found->layer_root_length = includer->layer_root_length;
            return true;
        }
    }
    const text_list *folders = &pp->request->include_dirs;
    for (uint32_t i = 0; i < folders->count; i++) {
        if (!try_folder(pp, folders->items[i], name, ignores_case, found))
            continue;
        if (i >= pp->request->own_include_count)
            found->layer_root_length = strlen(folders->items[i]);
        return true;
    }
    return false;
}

/* The bytes between `<` and `>` where they are written out, since they need not be tokens. */
static bool take_angled_text(struct preprocessor *pp, struct buffer *text)
{
    size_t length = strcspn(pp->lexer.next, ">\n");
    if (pp->expansions.count > 0 || pp->lexer.next[length] != '>')
        return false;
    buffer_append(text, pp->lexer.next, length);
    pp->lexer.next += length + 1;
    return true;
}

static bool take_angled_tokens(struct preprocessor *pp, struct buffer *text)
{
    struct token token;
    for (next_expanded(pp, &token); token.kind != TOKEN_GREATER; next_expanded(pp, &token)) {
        if (token.kind == TOKEN_END)
            return false;
        if (text->size > 0 && (token.flags & TOKEN_AFTER_SPACE))
            buffer_puts(text, " ");
        buffer_puts(text, spelling_of(pp, &token));
    }
    return true;
}

bool read_header_name(struct preprocessor *pp, struct header_name *name)
{
    struct buffer text = {.arena = pp->arena};
    struct token token;
    next_expanded(pp, &token);
    name->loc = token.loc;
    name->is_angled = token.kind == TOKEN_LESS;
    if (token.kind == TOKEN_STRING_LITERAL)
        buffer_append(&text, spelling_of(pp, &token) + 1,
                      name_length(&pp->context->names, token.name) - 2);
    else if (name->is_angled && !take_angled_text(pp, &text) && !take_angled_tokens(pp, &text))
        text.size = 0;
    if (text.size == 0 || memchr(text.bytes, '\0', text.size) != NULL) {
        diag_error(pp->diag, token.loc, "expected a file name, as \"name\" or <name>");
        return false;
    }
    name->written = arena_text(pp->arena, (const char *)text.bytes, text.size);
    for (size_t i = 0; i < text.size; i++) {
        if (text.bytes[i] == '\\')
            text.bytes[i] = '/';
    }
    name->text = buffer_text(&text);
    return true;
}

static enum include_answer ask_provider(struct preprocessor *pp, const struct header_name *name,
                                        struct found_file *found, const char **problem)
{
    if (pp->provider->include == NULL)
        return INCLUDE_SEARCH;
    struct include_query query = {name->written, VEC_LAST(&pp->inclusions).path, name->is_angled};
    struct file_content content = {0};
    *found = (struct found_file){0};
    enum include_answer answer =
        pp->provider->include(pp->provider->self, pp->arena, &query, &found->path, &content);
    *problem = content.problem;
    if (answer != INCLUDE_SERVED)
        return answer;
    const char *folder = name->is_angled ? "" : path_folder(pp->arena, query.includer);
    if (found->path == NULL)
        found->path = path_join(pp->arena, folder, name->text);
    found->file = remember_file(pp, &content);
    return answer;
}

bool header_exists(struct preprocessor *pp, const struct header_name *name)
{
    struct found_file found;
    const char *problem;
    enum include_answer answer = ask_provider(pp, name, &found, &problem);
    if (answer != INCLUDE_SEARCH)
        return answer == INCLUDE_SERVED;
    return search(pp, name, false, &found) || search(pp, name, true, &found);
}

static void enter(struct preprocessor *pp, const struct found_file *found, source_loc from)
{
    struct input_file *file = found->file;
    if (pp->inclusions.count > MAX_INCLUDE_DEPTH)
        context_fatal(pp->context, from, "#include nests more than %d deep", MAX_INCLUDE_DEPTH);
    pp->bytes_entered += file->size + ENTRY_COST;
    if (pp->bytes_entered > MAX_BYTES_ENTERED)
        context_fatal(pp->context, from, "the source and its includes exceed %d MiB",
                      MAX_BYTES_ENTERED >> 20);
    if (!file->entered)
        VEC_PUSH(pp->arena, &pp->out->files_read, found->path);
    file->entered = true;

    struct inclusion inclusion = {.file = file,
                                  .path = found->path,
                                  .outer_lexer = pp->lexer,
                                  .outer_conditionals = pp->conditionals.count,
                                  .layer_root_length = found->layer_root_length};
    inclusion.outer_lexer.in_directive = false;
    struct sources *sources = pp->context->sources;
    source_loc start =
        source_add(sources, found->path, file->text, file->size, source_file_loc(sources, from));
    source_mark_layer(sources, found->layer_root_length);
    pp->lexer = lexer_open(pp->context, file->text, file->size, start);
    if (file->recording != NULL)
        replay_attach(&pp->replay, file->recording, &pp->lexer);
    inclusion.first_token = lexer_peek(&pp->lexer).loc;
    VEC_PUSH(pp->arena, &pp->inclusions, inclusion);
}

void include_header(struct preprocessor *pp, const struct header_name *name)
{
    struct found_file found;
    const char *problem;
    enum include_answer answer = ask_provider(pp, name, &found, &problem);
    if (answer == INCLUDE_REFUSED)
        context_fatal(pp->context, name->loc, "cannot include '%s': %s", name->text, problem);
    if (answer == INCLUDE_SEARCH && !search(pp, name, false, &found)) {
        struct header_name quoted = {.text = name->text, .loc = name->loc};
        if (search(pp, name, true, &found))
            diag_warning(pp->diag, name->loc, "nonportable-include-path",
                         "'%s' differs in letter case from the file '%s'", name->text, found.path);
        else if (name->is_angled && search(pp, &quoted, false, &found))
            diag_error(pp->diag, name->loc, "'%s' is found only when it is named in quotes",
                       name->text);
        else
            context_fatal(pp->context, name->loc, "cannot find the file '%s'", name->text);
    }
    if (!found.file->once && find_macro(pp, found.file->guard) == NULL)
        enter(pp, &found, name->loc);
}

void enter_main_file(struct preprocessor *pp)
{
    const char *path = pp->request->path;
    struct found_file found = {open_file(pp, path, NO_LOC), path, 0};
    if (found.file == NULL)
        context_fatal(pp->context, NO_LOC, "cannot find the file '%s'", path);
    enter(pp, &found, NO_LOC);
}

void enter_text(struct preprocessor *pp, const char *path, const char *text, size_t size)
{
    struct found_file found = {ARENA_NEW(pp->arena, struct input_file), path, 0};
    found.file->entered = true; /* so that it does not count as a file that was read */
    found.file->text = text;
    found.file->size = size;
    enter(pp, &found, NO_LOC);
}

bool leave_file(struct preprocessor *pp)
{
    const struct inclusion *inclusion = &VEC_LAST(&pp->inclusions);
    while (pp->conditionals.count > inclusion->outer_conditionals)
        diag_error(pp->diag, pp->conditionals.items[--pp->conditionals.count].loc,
                   "this conditional has no #endif");
    if (pp->inclusions.count == 1)
        return false;
    pp->lexer = inclusion->outer_lexer;
    pp->inclusions.count--;
    diag_pragma_resume(pp->diag, lexer_loc(&pp->lexer));
    return true;
}
