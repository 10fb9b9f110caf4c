/* survey.c: one look at each function that the entry point reaches, before any is inlined. It finds
 * the globals in use, and how each variable is used, which decides where it is kept. */
#include "compiler/lower/internal.h"
#include "compiler/parse/parse.h"

enum progress {
    NOT_REACHED,
    IN_PROGRESS,
    SURVEYED
};

enum {
    USE_MARKS = MARK_WRITTEN | MARK_INDEXED | MARK_ATOMIC
};

static enum progress progress_of(const struct lowering *l, const struct decl *decl)
{
    return (enum progress)map_get_number(&l->surveyed, pointer_key(decl));
}

static void set_progress(struct lowering *l, const struct decl *decl, enum progress progress)
{
    map_put_number(l->scratch, &l->surveyed, pointer_key(decl), progress);
}

static bool has_effect(const struct expr *primitive)
{
    return (ir_op_info[primitive->op].traits & OP_EFFECT) != 0;
}

/* `function` is NULL in a global's initializer. */
static void mark_use(struct decl *function, const struct expr *place, uint32_t marks)
{
    struct decl *root = place_variable(place);
    if (root != NULL)
        root->marks |= marks;
    bool is_own = root != NULL && is_local(root) && !(root->flags & DECL_BY_REFERENCE);
    if (function != NULL && (marks & MARK_WRITTEN) && !is_own)
        function->marks |= MARK_EFFECTS;
}

static void survey_call(struct lowering *l, struct decl *function, const struct expr *call)
{
    struct decl *callee = call->decl;
    bool in_library = function != NULL && (function->flags & DECL_IN_LIBRARY);
    survey_function(l, callee, in_library ? l->b.loc : call->loc);
    if (function != NULL)
        function->marks |= callee->marks & MARK_EFFECTS;

    /* The callee may work on the argument itself. */
    for (uint32_t i = 0; i < call->count; i++) {
        const struct decl *parameter = callee->members.items[i];
        if ((parameter->flags & DECL_BY_REFERENCE) || call->operands[i]->kind == EXPR_COPY_BACK)
            mark_use(function, call->operands[i], parameter->marks & USE_MARKS);
        else if (!(parameter->marks & MARK_WRITTEN))
            mark_use(function, call->operands[i], parameter->marks & MARK_INDEXED);
    }
}

void survey_expr(struct lowering *l, struct decl *function, const struct expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_CONSTANT)
        return;
    descend(l, expr->loc);
    for (uint32_t i = 0; i < expr->count; i++)
        survey_expr(l, function, expr->operands[i]);

    switch (expr->kind) {
    case EXPR_VARIABLE:
        if (!is_local(expr->decl))
            survey_global(l, expr->decl);
        break;
    case EXPR_INDEX:
        if (!is_numeric(expr->operands[0]->type) && expr->operands[1]->kind != EXPR_CONSTANT)
            mark_use(function, expr, MARK_INDEXED);
        break;
    case EXPR_ASSIGN:
    case EXPR_COPY_BACK:
        mark_use(function, expr, MARK_WRITTEN);
        break;
    case EXPR_CALL:
        survey_call(l, function, expr);
        break;
    case EXPR_PRIMITIVE:
        if (has_effect(expr) && function != NULL)
            function->marks |= MARK_EFFECTS;
        l->interpolates |= expr->op >= IR_AT_CENTROID && expr->op <= IR_AT_VERTEX;
        if (ir_op_info[expr->op].traits & OP_ADDRESS)
            mark_use(function, expr->operands[0], marks_of_address((enum ir_op)expr->op));
        break;
    default:
        break;
    }
    l->depth--;
}

static void survey_statements(struct lowering *l, struct decl *function, const struct stmt *first,
                              bool is_body)
{
    if (first == NULL)
        return;
    descend(l, first->loc);
    for (const struct stmt *stmt = first; stmt != NULL; stmt = stmt->next) {
        bool ends_body = is_body && stmt->next == NULL;
        survey_expr(l, function, stmt->value);
        if (stmt->kind == STMT_DECLARATION)
            note_requirements(l, stmt->variable);
        survey_statements(l, function, stmt->body, ends_body && stmt->kind == STMT_BLOCK);
        if (stmt->kind == STMT_IF)
            survey_statements(l, function, stmt->otherwise, false);
        else if (stmt->kind == STMT_LOOP)
            survey_expr(l, function, stmt->step);
        else if (stmt->kind == STMT_DISCARD)
            function->marks |= MARK_EFFECTS;
        else if (stmt->kind == STMT_RETURN && !ends_body)
            function->marks |= MARK_RETURNS_EARLY;
        else if (stmt->kind == STMT_DECLARATION && is_local(stmt->variable))
            survey_expr(l, function, stmt->variable->initializer);
        else if (stmt->kind == STMT_DECLARATION)
            survey_global(l, stmt->variable);
    }
    l->depth--;
}

/* Of a function without a body, only the worst can be assumed. */
static void survey_import(struct lowering *l, struct decl *function)
{
    function->marks |= MARK_EFFECTS;
    VEC_FOR_EACH (parameter, &function->members)
        if (has_modifier(*parameter, MODIFIER_OUT) || ((*parameter)->flags & DECL_BY_REFERENCE))
            (*parameter)->marks |= MARK_WRITTEN;
    if (!is_foreign_instruction(function)) {
        VEC_PUSH(l->scratch, &l->imports, function);
        return;
    }
    VEC_FOR_EACH (parameter, &function->members)
        if ((*parameter)->type->kind == TYPE_FOREIGN)
            (*parameter)->marks |= MARK_ATOMIC;
}

void survey_function(struct lowering *l, struct decl *function, source_loc call)
{
    enum progress progress = progress_of(l, function);
    if (progress == IN_PROGRESS)
        lower_error(l, call, "recursive call of '%s': HLSL has no recursion",
                    decl_name(l, function));
    if (progress != NOT_REACHED)
        return;

    set_progress(l, function, IN_PROGRESS);
    note_requirements(l, function);
    if (function->flags & DECL_IS_DEFINED) {
        uint32_t errors = l->sema->diag->error_count;
        const struct stmt *body = function_body(l->sema, function);
        l->failed |= l->sema->diag->error_count != errors;
        l->b.loc = call;
        survey_statements(l, function, body, true);
    } else {
        survey_import(l, function);
    }
    set_progress(l, function, SURVEYED);
}

void survey_global(struct lowering *l, struct decl *variable)
{
    if (progress_of(l, variable) != NOT_REACHED)
        return;
    set_progress(l, variable, SURVEYED);
    note_requirements(l, variable);
    if (variable->storage == STORAGE_STATIC) {
        bool in_function = variable->owner != NULL && variable->owner->kind == DECL_FUNCTION;
        survey_expr(l, in_function ? variable->owner : NULL, variable->initializer);
    }
    VEC_PUSH(l->scratch, &l->reached, variable);
}

static bool call_may_have_effects(const struct lowering *l, const struct expr *call)
{
    if (progress_of(l, call->decl) == SURVEYED)
        return (call->decl->marks & MARK_EFFECTS) != 0;
    if (!(call->decl->flags & DECL_IN_LIBRARY) || call->type->kind == TYPE_VOID)
        return true;
    for (uint32_t i = 0; i < call->count; i++)
        if (call->operands[i]->type->kind == TYPE_RESOURCE)
            return true;
    return false;
}

static bool is_effect(const struct lowering *l, const struct expr *expr)
{
    return expr->kind == EXPR_ASSIGN || expr->kind == EXPR_COPY_BACK ||
           (expr->kind == EXPR_PRIMITIVE && has_effect(expr)) ||
           (expr->kind == EXPR_CALL && call_may_have_effects(l, expr));
}

bool may_have_effects(struct lowering *l, const struct expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_CONSTANT)
        return false;
    descend(l, expr->loc);
    bool found = is_effect(l, expr);
    for (uint32_t i = 0; i < expr->count && !found; i++)
        found = may_have_effects(l, expr->operands[i]);
    l->depth--;
    return found;
}

static bool is_invariant_variable(struct lowering *l, struct decl *variable)
{
    if (variable->marks & MARK_INVARIANT)
        return true;
    if (variable->storage == STORAGE_UNIFORM)
        return !l->folding && !(variable->marks & MARK_WRITTEN);
    if (!has_modifier(variable, MODIFIER_CONST) || variable->initializer == NULL ||
        (variable->storage != STORAGE_LOCAL && variable->storage != STORAGE_STATIC))
        return false;

    /* Assuming the worst meanwhile stops an initializer that names its own variable. */
    uint32_t refusal = l->folding ? MARK_UNFOLDABLE : MARK_VARIES;
    if (variable->marks & refusal)
        return false;
    variable->marks |= refusal;
    if (!is_invariant(l, variable->initializer))
        return false;
    variable->marks |= MARK_INVARIANT;
    return true;
}

bool starts_invariant(struct lowering *l, struct decl *variable)
{
    if (has_modifier(variable, MODIFIER_CONST) && variable->initializer != NULL)
        return is_invariant_variable(l, variable);
    return is_invariant(l, variable->initializer);
}

bool is_invariant(struct lowering *l, const struct expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_CONSTANT)
        return true;
    if (expr->kind == EXPR_POISON || expr->kind == EXPR_TEXEL || is_effect(l, expr))
        return false;
    if (expr->kind == EXPR_CALL && !(expr->decl->flags & DECL_IN_LIBRARY))
        return false;
    if (expr->kind == EXPR_PRIMITIVE && (expr->op == IR_ELEMENT || expr->op == IR_POINTEE ||
                                         !(ir_op_info[expr->op].traits & OP_PURE)))
        return false;

    descend(l, expr->loc);
    bool invariant = expr->kind != EXPR_VARIABLE || is_invariant_variable(l, expr->decl);
    for (uint32_t i = 0; i < expr->count && invariant; i++) {
        const struct expr *operand = expr->operands[i];
        invariant = is_invariant(l, operand) &&
                    (expr->kind != EXPR_CALL || operand->type->kind != TYPE_RESOURCE);
    }
    l->depth--;
    return invariant;
}
