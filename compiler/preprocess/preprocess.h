/* preprocess.h: from a request's file to the tokens of its whole translation unit. */
#ifndef HLSL_PREPROCESS_PREPROCESS_H
#define HLSL_PREPROCESS_PREPROCESS_H

#include "compiler/capabilities.h"
#include "compiler/preprocess/token.h"
#include "compiler/request.h"
#include "compiler/support/context.h"

struct preprocessed {
    token_list tokens;          /* the last is TOKEN_END */
    text_list files_read;       /* kept up to date, so it is right even after a fatal error */
    const char *root_signature; /* what the request's root_signature_macro expands to, or NULL */
    source_loc root_signature_loc;
    /* Only for a request with a watcher. */
    text_list macros_consulted;   /* of those that no file defines */
    text_list diagnostic_pragmas; /* each with the number of tokens before it */
};

/* Must be the first to use the context's names. Errors go to the context; a file that is missing
 * and a limit that is reached are fatal. */
void preprocess(struct context *context, const struct compile_request *request,
                const struct capabilities *capabilities, const struct file_provider *files,
                struct preprocessed *out);

/* Text that compiles to the same result, with #line directives that lead back to the sources. */
void preprocessed_write(struct context *context, const struct preprocessed *unit,
                        struct buffer *out);

#endif
