/* parse.h: the parser checks as it goes. It owns scopes, declarations, statements and templates,
 * and leaves expressions' rules to sema and intrinsics to the library. Those call back for names
 * and for code that is read late: a template, a method or an intrinsic is a range of tokens that
 * is parsed when it is needed, with its parameters bound. */
#ifndef HLSL_PARSE_PARSE_H
#define HLSL_PARSE_PARSE_H

#include "compiler/sema/sema.h"

struct preprocessed;

/* Checks the whole translation unit, and finds the request's entry point. The program is fit for
 * lowering only if no error was reported. */
struct program *parse_program(struct context *context, const struct compile_request *request,
                              const struct capabilities *capabilities,
                              const struct file_provider *files, const struct preprocessed *source);

/* The statements of a function that is DECL_IS_DEFINED, which may be parsed only now. The caller
 * watches the error count. */
struct stmt *function_body(struct sema *sema, struct decl *function);

/* A member of a struct or of its bases, with its overloads; or NULL. */
struct decl *lookup_member(struct sema *sema, struct decl *record, name_id name);

/* The function that a template gives for this call, or NULL if deduction or substitution fails.
 * Reports nothing. */
struct decl *deduce_function(struct sema *sema, struct decl *function_template,
                             const struct call *call);

/* Overload resolution chose this function: an instance of a template now has its body checked. */
void note_call(struct sema *sema, struct decl *function, source_loc loc);

/* A piece of a registered text. It is lexed without macros, and sees none of the user's names. */
struct library_text {
    const char *text;
    size_t size;
    source_loc loc;
};

struct library_binding {
    name_id name;
    struct template_argument argument;
};

/* Gives `function`, which has its parameters and result, the body `{ ... }` for function_body() to
 * parse. Keeps `bindings`. */
void define_library_function(struct sema *sema, struct decl *function, struct library_text body,
                             const struct library_binding *bindings, uint32_t count);

/* Parses ordinary declarations into the scope that surrounds both the user's and the library's. */
void parse_library_declarations(struct sema *sema, struct library_text declarations);

/* The struct, enum or typedef that those declarations give a name, or NULL. */
const struct type *find_library_type(struct sema *sema, name_id name);

#endif
