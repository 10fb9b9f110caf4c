/* replay.h: lexes a file once for many compilations. The core keeps nothing itself: a host makes a
 * store, names it in each request, and marks the contents that last as long as it does. */
#ifndef HLSL_PREPROCESS_REPLAY_H
#define HLSL_PREPROCESS_REPLAY_H

#include "compiler/preprocess/lexer.h"

/* It lives in `arena`, and serves one compilation at a time. A compilation that runs out of memory
 * leaves it unfit for another. */
struct token_store *token_store_new(struct arena *arena);

/* A file's text as prepare_text() gives it, with all its tokens. */
struct recording {
    const char *text;
    size_t size;
    const struct recorded_token *tokens; /* NULL if the lexer had anything to report */
    uint32_t token_count;
};

/* One compilation's use of a store. */
struct replay {
    struct token_store *store;
    VEC(name_id) names; /* by the store's; NO_NAME until it is first met */
};

const struct recording *replay_record(struct replay *replay, struct context *context,
                                      const char *bytes, size_t size);

/* From now on the lexer, which is at the start of that text, gives what was recorded. */
void replay_attach(struct replay *replay, const struct recording *recording, struct lexer *lexer);

/* What lexer_next() and lexer_run() do for such a lexer. */
void replay_next(struct lexer *lexer, struct token *token);
struct token *replay_run(struct lexer *lexer, struct token *token, const struct token *last,
                         struct macro *const *macros, uint32_t macro_count);

#endif
