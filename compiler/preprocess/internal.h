/* internal.h: the preprocessor's state, shared by its own files only. */
#ifndef HLSL_PREPROCESS_INTERNAL_H
#define HLSL_PREPROCESS_INTERNAL_H

#include "compiler/preprocess/lexer.h"
#include "compiler/preprocess/preprocess.h"
#include "compiler/preprocess/replay.h"
#include "compiler/support/map.h"

struct macro {
    const struct token *body;
    uint32_t body_count;
    name_id name;
    source_loc loc;
    uint16_t parameter_count; /* the variadic one included */
    bool is_function, is_variadic, is_builtin;
    bool pastes;
    bool is_consulted;
    bool is_active; /* being expanded */
};

/* Tokens that are read before the file is: a macro's replacement, or an argument. */
struct expansion {
    const struct token *next, *end;
    struct macro *macro; /* NULL for an argument, whose end reads as TOKEN_END */
    token_list buffer;   /* goes back to the pool afterwards */
    uint32_t loc_shift;  /* from places in the definition to places in this use */
};

typedef VEC(struct expansion) expansion_list;

/* One file, by however many paths it is reached. */
struct input_file {
    const char *text;
    size_t size;
    const struct recording *recording; /* or NULL */
    uint64_t identity[2];
    name_id guard; /* while this macro is defined, including the file does nothing */
    bool once, entered;
};

struct inclusion {
    struct input_file *file;
    const char *path;
    struct lexer outer_lexer;
    source_loc first_token;
    uint32_t outer_conditionals;
    size_t layer_root_length;
};

struct conditional {
    source_loc loc;
    name_id guard; /* the macro tested, if this may be the file's include guard */
    bool taken, has_else;
};

struct pack_change {
    uint32_t first_token;
    uint8_t flag;
};

struct argument {
    uint32_t first, count;
    uint32_t expanded_first, expanded_count;
    bool is_expanded;
};

struct preprocessor {
    struct lexer lexer;
    struct context *context;
    struct arena *arena;
    struct diag *diag;
    const struct compile_request *request;
    const struct file_provider *provider;
    struct preprocessed *out;
    struct replay replay;

    VEC(struct macro *) macros; /* by name */
    source_loc watched_text;    /* the start of the command line's, if there is a watcher */
    VEC(const struct macro *) watched_macros;
    expansion_list expansions;
    VEC(struct argument) arguments;
    VEC(token_list) buffer_pool;
    struct buffer paste_text;
    uint8_t pending_flags; /* the spacing of a macro's name, for the token that replaces it */
    uint32_t nesting, counter;
    uint64_t tokens_expanded;
    uint64_t tokens_before_use; /* its value when the file last named a macro */

    VEC(struct inclusion) inclusions;
    VEC(struct conditional) conditionals;
    VEC(struct input_file *) files;
    struct map files_by_path;
    uint64_t bytes_entered;

    VEC(struct pack_change) pack_changes;
};

static inline struct macro *find_macro(const struct preprocessor *pp, name_id name)
{
    struct macro *macro = name < pp->macros.count ? pp->macros.items[name] : NULL;
    if (macro != NULL)
        macro->is_consulted = true;
    return macro;
}

static inline const char *spelling_of(const struct preprocessor *pp, const struct token *token)
{
    return token_text(&pp->context->names, token);
}

/* macro.c */
void set_macro(struct preprocessor *pp, name_id name, struct macro *macro);
void read_definition(struct preprocessor *pp, const struct token *name);
void next_unexpanded(struct preprocessor *pp, struct token *token);
void next_expanded(struct preprocessor *pp, struct token *token);
/* True if `token` was consumed. Otherwise it stays, perhaps changed into a built-in's value. */
bool expand_macro(struct preprocessor *pp, struct macro *macro, struct token *token);
/* Bounds recursion. Decrement `nesting` afterwards. */
void enter_nesting(struct preprocessor *pp, source_loc loc);
/* A lexer for text that the preprocessor made up. Its tokens' places mean nothing. */
struct lexer open_scratch_text(struct preprocessor *pp, struct buffer *text);

/* builtin.c */
void define_builtin_macros(struct preprocessor *pp);
const char *predefined_text(struct preprocessor *pp, const struct capabilities *capabilities,
                            size_t *size);
bool expand_builtin(struct preprocessor *pp, struct token *token);

/* directive.c */
void run_directive(struct preprocessor *pp, source_loc hash);
/* Drops what is left of a directive's line. */
void skip_line(struct preprocessor *pp);

/* condition.c */
bool evaluate_condition(struct preprocessor *pp);

/* pragma.c */
void run_pragma(struct preprocessor *pp, source_loc loc);
void run_pragma_operator(struct preprocessor *pp, source_loc loc);

/* include.c */
struct header_name {
    const char *text; /* with forward slashes */
    const char *written;
    source_loc loc;
    bool is_angled;
};

bool read_header_name(struct preprocessor *pp, struct header_name *name);
bool header_exists(struct preprocessor *pp, const struct header_name *name);
void include_header(struct preprocessor *pp, const struct header_name *name);
void enter_main_file(struct preprocessor *pp);
void enter_text(struct preprocessor *pp, const char *path, const char *text, size_t size);
/* False when the main file has ended. */
bool leave_file(struct preprocessor *pp);

#endif
