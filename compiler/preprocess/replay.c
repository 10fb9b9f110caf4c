/* replay.c: tokens that are lexed once and given out many times.
 *
 * A file is recorded whole, as if it had no directives. What follows a token depends only on the
 * text, so the recording holds for any lexer that stands at the end of a recorded token. Elsewhere,
 * as after a directive or skipped lines, the lexer scans until it meets one again. */
#include "compiler/preprocess/replay.h"

#include "compiler/preprocess/prepare.h"
#include "compiler/support/map.h"

enum {
    MAX_RECORDED_SIZE = 8 << 20 /* a larger file is likelier to be data than a common header */
};

struct recorded_token {
    uint8_t kind, flags;
    uint16_t length;
    name_id name; /* the store's */
    uint32_t offset;
};

struct token_store {
    struct context context; /* only its arena and names last from file to file */
    struct map recordings;  /* by the address of the content */
};

struct token_store *token_store_new(struct arena *arena)
{
    struct token_store *store = ARENA_NEW(arena, struct token_store);
    context_init(&store->context, arena);
    token_intern_words(&store->context.names);
    return store;
}

static void record_tokens(struct context *own, struct arena *scratch, struct recording *recording)
{
    own->sources = sources_new(own->arena);
    diag_init(&own->diag, own->arena, own->sources);
    source_loc start = source_add(own->sources, "", recording->text, recording->size, NO_LOC);
    struct lexer lexer = lexer_open(own, recording->text, recording->size, start);
    VEC(struct recorded_token) tokens = {0};
    struct token token;
    do {
        lexer_next(&lexer, &token);
        uint32_t length = lexer_loc(&lexer) - token.loc;
        if (length > UINT16_MAX || own->diag.list.count > 0)
            return;
        VEC_PUSH(scratch, &tokens,
                 (struct recorded_token){token.kind, token.flags, (uint16_t)length, token.name,
                                         token.loc - start});
    } while (token.kind != TOKEN_END);
    recording->tokens = arena_copy(own->arena, tokens.items, tokens.count * sizeof *tokens.items);
    recording->token_count = tokens.count;
}

/* False if memory ran out. A comment that is never closed only leaves the text without tokens. */
static bool record(struct token_store *store, struct arena *scratch, const char *bytes, size_t size)
{
    struct arena *arena = store->context.arena;
    jmp_buf on_failure;
    arena->on_failure = &on_failure;
    switch (setjmp(on_failure)) {
    case 0:
        break;
    case UNWIND_FATAL_ERROR:
        return true;
    default:
        return false;
    }
    struct recording *recording = ARENA_NEW(arena, struct recording);
    recording->size = size;
    recording->text = prepare_text(arena, bytes, &recording->size);
    map_put(arena, &store->recordings, pointer_key(bytes), recording);
    if (recording->size <= MAX_RECORDED_SIZE)
        record_tokens(&store->context, scratch, recording);
    return true;
}

const struct recording *replay_record(struct replay *replay, struct context *context,
                                      const char *bytes, size_t size)
{
    struct token_store *store = replay->store;
    if (map_get(&store->recordings, pointer_key(bytes)) == NULL) {
        jmp_buf *outer = store->context.arena->on_failure;
        bool is_recorded = record(store, context->arena, bytes, size);
        store->context.arena->on_failure = outer;
        if (!is_recorded)
            arena_fail(context->arena);
    }
    uint32_t count = store->context.names.entries.count, known = replay->names.count;
    VEC_RESERVE(context->arena, &replay->names, count);
    memset(replay->names.items + known, 0, (count - known) * sizeof(name_id));
    replay->names.count = count;
    return map_get(&store->recordings, pointer_key(bytes));
}

void replay_attach(struct replay *replay, const struct recording *recording, struct lexer *lexer)
{
    if (recording->tokens == NULL)
        return;
    lexer->replay = replay;
    lexer->recorded = recording->tokens;
    lexer->recorded_end = recording->tokens + recording->token_count - 1;
}

static const char *end_of(const struct lexer *lexer, const struct recorded_token *recorded)
{
    return lexer->text + recorded->offset + recorded->length;
}

static bool is_in_step(const struct lexer *lexer)
{
    return lexer->next == end_of(lexer, lexer->recorded) && lexer->flags == 0 &&
           lexer->recorded < lexer->recorded_end;
}

/* Scans one token, and moves to the last that was recorded at or before it. */
static void scan_and_catch_up(struct lexer *lexer, struct token *token)
{
    lexer_scan(lexer, token);
    uint32_t offset = token->loc - lexer->start;
    size_t left = (size_t)(lexer->recorded_end - lexer->recorded), step = 1;
    for (; step <= left && lexer->recorded[step].offset <= offset; step *= 2) {
        lexer->recorded += step;
        left -= step;
    }
    for (; step > 0; step /= 2) {
        if (step <= left && lexer->recorded[step].offset <= offset) {
            lexer->recorded += step;
            left -= step;
        }
    }
}

/* Names are interned as they are met, and so get the ids that scanning would give them. */
static name_id adopt_name(const struct lexer *lexer, name_id recorded)
{
    const struct name_table *names = &lexer->replay->store->context.names;
    return lexer->replay->names.items[recorded] = name_intern(
               &lexer->context->names, name_text(names, recorded), name_length(names, recorded));
}

/* Member by member: a token that is put together first and then copied stalls the processor. */
static ALWAYS_INLINE void play(const struct lexer *lexer, const name_id *names, source_loc start,
                               const struct recorded_token *recorded, struct token *token)
{
    name_id name = names[recorded->name];
    if (UNLIKELY((name == NO_NAME) != (recorded->name == NO_NAME)))
        name = adopt_name(lexer, recorded->name);
    token->kind = recorded->kind;
    token->flags = recorded->flags;
    token->parameter = 0;
    token->name = name;
    token->loc = start + recorded->offset;
}

void replay_next(struct lexer *lexer, struct token *token)
{
    const struct recorded_token *next = lexer->recorded + 1;
    if (!is_in_step(lexer) || (lexer->in_directive && (next->flags & TOKEN_STARTS_LINE))) {
        scan_and_catch_up(lexer, token);
        return;
    }
    play(lexer, lexer->replay->names.items, lexer->start, next, token);
    lexer->recorded = next;
    lexer->next = end_of(lexer, next);
}

struct token *replay_run(struct lexer *lexer, struct token *token, const struct token *last,
                         struct macro *const *macros, uint32_t macro_count)
{
    for (replay_next(lexer, token); !is_in_step(lexer); replay_next(lexer, ++token))
        if (token == last || lexer_ends_run(token, macros, macro_count))
            return token;
    source_loc start = lexer->start;
    const name_id *names = lexer->replay->names.items;
    const struct recorded_token *recorded = lexer->recorded;
    while (token != last && !lexer_ends_run(token, macros, macro_count))
        play(lexer, names, start, ++recorded, ++token);
    lexer->recorded = recorded;
    lexer->next = end_of(lexer, recorded);
    return token;
}
