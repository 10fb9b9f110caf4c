/* print.c: `printf`, which no pattern can describe. The IR has no strings, so the format goes into
 * it as constant words. */
#include "compiler/library/internal.h"

bool is_print(struct sema *sema, const struct symbol *symbol, const struct call *call)
{
    const struct signature *last = candidate(sema, VEC_LAST(&symbol->entries), NULL, call);
    return last != NULL && last->primitive == IR_PRINT;
}

static const char *format_of(const struct call *call)
{
    const struct expr *format = call->count > 0 ? call->arguments[0] : NULL;
    if (format != NULL && format->kind == EXPR_VARIABLE)
        format = format->decl->initializer;
    return format != NULL && format->kind == EXPR_STRING ? format->text : NULL;
}

struct expr *call_print(struct sema *sema, const struct call *call)
{
    const char *format = format_of(call);
    if (format == NULL) {
        diag_error(sema->diag, call->loc, "the first argument of '%s' must be a string",
                   spelling(sema, call->name));
        return sema->poison;
    }
    size_t length = strlen(format);
    uint32_t word_count = (uint32_t)(length / sizeof(uint32_t) + 1);
    struct expr *print =
        new_expr(sema, EXPR_PRIMITIVE, call->loc, sema->void_type, word_count + call->count - 1);
    print->op = IR_PRINT;
    print->immediate = word_count;
    for (uint32_t i = 0; i < word_count; i++) {
        uint32_t word = 0;
        for (size_t at = i * sizeof word; at < MIN(length, (i + 1) * sizeof word); at++)
            word |= (uint32_t)(uint8_t)format[at] << (at % sizeof word * 8);
        print->operands[i] = new_integer(sema, call->loc, scalar_type(sema, SCALAR_UINT), word);
    }
    for (uint32_t i = 1; i < call->count; i++) {
        struct expr *value = call->arguments[i];
        if (!is_numeric(value->type) && value->type->kind != TYPE_ENUM) {
            diag_error(sema->diag, value->loc, "cannot print a value of type '%s'",
                       type_name(sema, value->type));
            return sema->poison;
        }
        print->operands[word_count + i - 1] = settle(sema, value);
    }
    return print;
}
