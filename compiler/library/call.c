/* call.c: calls of intrinsics and of objects' methods, and why one does not match. */
#include "compiler/library/internal.h"

#include "compiler/ir/evaluate.h"
#include "compiler/support/suggest.h"

static struct expr *call_with_body(struct sema *sema, struct match *match, struct expr *self,
                                   const struct call *call)
{
    struct expr *arguments[1 + MAX_PARAMETERS];
    struct call whole = {.loc = call->loc, .name = call->name, .arguments = arguments};
    if (self != NULL)
        arguments[whole.count++] = self;
    for (uint32_t i = 0; i < call->count; i++)
        arguments[whole.count++] = call->arguments[i];
    if (match->function == NULL)
        match->function = instantiate(sema, match->signature, &match->deduction);
    return new_call(sema, match->function, NULL, &whole);
}

/* An intrinsic that only renames a primitive needs no function. A `ref` operand goes first. */
static struct expr *call_directly(struct sema *sema, const struct match *match, struct expr *self,
                                  const struct call *call)
{
    const struct signature *signature = match->signature;
    const struct deduction *deduction = &match->deduction;
    struct expr *operands[1 + MAX_PARAMETERS];
    uint32_t count = 0;
    if (self != NULL)
        operands[count++] = self;
    for (uint32_t i = 0, used = 0; i < deduction->given; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        struct expr *operand = NULL;
        if (parameter_exists(parameter, deduction)) {
            operand = call->arguments[used];
            if (parameter->passing == PASS_IN)
                operand = convert(sema, operand, match->argument_types[used]);
            used++;
            if (is_poison(operand))
                return operand;
        }
        operands[count++] = operand;
        if (parameter->passing == PASS_BY_REFERENCE) {
            for (uint32_t at = count - 1; at != 0; at--)
                operands[at] = operands[at - 1];
            operands[0] = operand;
        }
    }
    return new_primitive(sema, call->loc, signature->primitive, signature->immediate, match->result,
                         operands, count);
}

/* Literal floats keep all their digits through a primitive. */
static bool evaluate_literals(const struct match *match, const struct call *call, uint64_t *bits)
{
    enum ir_op op = match->signature->primitive;
    uint64_t operands[3] = {0};
    if (match->literal != SCALAR_LITERAL_FLOAT || (ir_op_info[op].traits & OP_MATH) != OP_MATH)
        return false;
    for (uint32_t i = 0; i < call->count; i++) {
        const struct expr *argument = call->arguments[i];
        if (!scalar_is_literal(argument->type->scalar))
            return false;
        operands[i] = scalar_is_float(argument->type->scalar)
                          ? argument->bits
                          : ir_from_real(IR_F64, (double)(int64_t)argument->bits);
    }
    *bits = ir_evaluate(op, IR_F64, IR_F64, operands);
    return true;
}

/* `sqrt(2.0)` is a literal too, so that a half times it stays a half. */
static NEVER_INLINE struct expr *keep_literal(struct sema *sema, const struct match *match,
                                              const struct call *call, struct expr *result)
{
    if (result->type->kind != TYPE_SCALAR)
        return result;
    for (uint32_t i = 0; i < call->count; i++)
        if (call->arguments[i]->kind != EXPR_CONSTANT)
            return result;
    uint64_t bits = 0;
    if (!evaluate_literals(match, call, &bits)) {
        const struct expr *folded = fold_constant(sema, result);
        if (folded == NULL)
            return result;
        enum ir_scalar scalar = scalar_info[result->type->scalar].lowered;
        bits = scalar_is_float(match->literal)
                   ? ir_from_real(IR_F64, ir_to_real(scalar, folded->bits))
                   : (uint64_t)ir_to_integer(scalar, folded->bits);
    }
    struct expr *literal =
        new_expr(sema, EXPR_CONSTANT, call->loc, scalar_type(sema, match->literal), 0);
    literal->bits = bits;
    return literal;
}

/* `select` is the `?:` of HLSL 2018, which leaves a choice among literals a literal. */
static struct expr *select_literals(struct sema *sema, const struct call *call)
{
    uint32_t language = sema->language;
    sema->language = 2018;
    struct expr *const *operands = call->arguments;
    struct expr *choice = check_conditional(sema, call->loc, operands[0], operands[1], operands[2]);
    sema->language = language;
    return choice;
}

static bool check_any_type(struct sema *sema, const struct match *match, source_loc loc)
{
    const struct type *type = match->deduction.any;
    if (type == NULL || sema->in_library || is_plain_data(type))
        return true;
    diag_error(sema->diag, loc, "'%s' takes only complete types that hold no object, not '%s'",
               spelling(sema, match->signature->name), type_name(sema, type));
    return false;
}

/* NULL if nothing matches. */
static struct expr *resolve(struct sema *sema, struct expr *self, const struct call *written)
{
    struct expr *present[MAX_PARAMETERS];
    struct call call = *written;
    if (call.count > MAX_PARAMETERS)
        return NULL;
    call.arguments = present;
    call.count = 0;
    for (uint32_t i = 0; i < written->count; i++)
        if (!is_opaque(written->arguments[i]->type, OPAQUE_ABSENT))
            present[call.count++] = written->arguments[i];
    struct match *match = find_match(sema, self != NULL ? self->type : NULL, &call);
    if (match == NULL)
        return NULL;
    const struct signature *signature = match->signature;
    if (!check_any_type(sema, match, call.loc))
        return sema->poison;
    if (signature->refusal != NULL)
        return new_refusal(sema, call.loc, match->result, signature->refusal, 0);
    if (signature->primitive == IR_SELECT && scalar_is_literal(match->literal) && call.count == 3)
        return select_literals(sema, &call);
    struct expr *result = signature->primitive != IR_ABSENT
                              ? call_directly(sema, match, self, &call)
                              : call_with_body(sema, match, self, &call);
    return scalar_is_literal(match->literal) ? keep_literal(sema, match, &call, result) : result;
}

struct expr *library_call(struct sema *sema, const struct call *call)
{
    const struct symbol *symbol = library_symbol(sema, call->name);
    if (symbol->entries.count != 0)
        return is_print(sema, symbol, call) ? call_print(sema, call) : resolve(sema, NULL, call);
    return symbol->primitive != IR_ABSENT && sema->in_library
               ? call_primitive(sema, symbol->primitive, call)
               : NULL;
}

static const char *describe(struct sema *sema, const struct signature *signature)
{
    static const char passing_words[][8] = {"", "out ", "inout ", "ref "};
    struct buffer text = {.arena = sema->context->arena};
    buffer_printf(&text, "%s %s(", spelling(sema, signature->result.name),
                  spelling(sema, signature->name));
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        buffer_printf(&text, "%s%s%s%s %s", i != 0 ? ", " : "",
                      parameter->is_optional ? "optional " : "", passing_words[parameter->passing],
                      spelling(sema, parameter->pattern.name), spelling(sema, parameter->name));
    }
    buffer_puts(&text, ")");
    if (signature->needs_16bit && !sema->request->target.native_16bit)
        buffer_puts(&text, ", which needs -enable-16bit-types");
    return buffer_text(&text);
}

/* False, with nothing reported, if the name offers no candidate. */
static bool report_mismatch(struct sema *sema, const struct type *self, const struct call *call)
{
    text_list listed = {0};
    VEC_FOR_EACH (entry, &library_symbol(sema, call->name)->entries) {
        const struct signature *signature = candidate(sema, *entry, self, call);
        if (signature == NULL)
            continue;
        if (listed.count == 0)
            diag_error(sema->diag, call->loc, "no matching %s for call to '%s' with arguments %s",
                       self != NULL ? "member function" : "function", spelling(sema, call->name),
                       argument_types(sema, call));
        const char *text = describe(sema, signature);
        bool is_new = true;
        VEC_FOR_EACH (other, &listed)
            is_new &= !text_equal(*other, text);
        if (is_new)
            diag_note(sema->diag, signature->loc, "candidate: %s", text);
        VEC_PUSH(sema->context->arena, &listed, text);
    }
    return listed.count != 0;
}

void library_explain_call(struct sema *sema, const struct call *call)
{
    if (!report_mismatch(sema, NULL, call) && !report_unavailable(sema, call->loc, call->name))
        diag_error(sema->diag, call->loc, "no matching function for call to '%s'",
                   spelling(sema, call->name));
}

static const char *nearest_method(struct sema *sema, const struct type *self,
                                  const struct call *call)
{
    struct suggestion suggestion = {.wanted = spelling(sema, call->name)};
    for (struct entry *entry = sema->library->first; entry != NULL; entry = entry->following) {
        const struct signature *signature = candidate(sema, entry, self, call);
        if (signature != NULL && entry->name[0] != '_')
            suggestion_offer(&suggestion, spelling(sema, signature->name));
    }
    return suggestion.best;
}

struct expr *library_method(struct sema *sema, struct expr *object, const struct call *call)
{
    if (is_poison(object))
        return object;
    const char *name = spelling(sema, call->name);
    bool is_hidden = !sema->in_library && text_starts_with(name, "__");
    struct expr *result = is_hidden ? NULL : resolve(sema, object, call);
    if (result != NULL)
        return result;
    if (read_rare_files(sema))
        return library_method(sema, object, call);
    if (!is_hidden && report_mismatch(sema, object->type, call))
        return sema->poison;
    const char *nearest = nearest_method(sema, object->type, call);
    diag_error(sema->diag, call->loc, "no member named '%s' in '%s'%s", name,
               type_name(sema, object->type),
               nearest != NULL ? arena_printf(sema->context->arena, "; did you mean '%s'?", nearest)
                               : "");
    return sema->poison;
}

struct expr *call_subscript(struct sema *sema, source_loc loc, struct expr *object,
                            struct expr *index)
{
    struct call call = {.loc = loc,
                        .name = name_of(&sema->context->names, "__subscript"),
                        .arguments = &index,
                        .count = 1};
    struct expr *result = resolve(sema, object, &call);
    if (result != NULL)
        return result;
    diag_error(sema->diag, loc, "type '%s' does not provide a subscript operator for '%s'",
               type_name(sema, object->type), type_name(sema, index->type));
    return sema->poison;
}
