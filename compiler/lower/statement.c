/* statement.c: declarations and control flow. */
#include "compiler/lower/internal.h"

enum {
    /* Beyond this, a `return` is a jump, so that a long run of them does not nest deeply. */
    MAX_FOLDED_RETURNS = 32,
    MAX_NESTED_RUNGS = 64, /* of an `else if` ladder */
};

struct place bind_variable(struct lowering *l, const struct decl *variable, struct ir_inst *value)
{
    const struct ir_type *type = lower_type(l, variable->type);
    bool precise = has_modifier(variable, MODIFIER_PRECISE);
    /* As a value, an array would be copied to memory at each use, even in a loop. But only
     * a value shows which input it came from. */
    bool needs_memory = (variable->marks & MARK_INDEXED) && value != NULL &&
                        value->op == IR_CONSTRUCT && !type->holds_resource && !l->interpolates;
    if (!(variable->marks & MARK_WRITTEN) && !needs_memory) {
        check_size(l, type);
        return value_place(value != NULL ? mark_precise(l, value, precise)
                                         : ir_undef(l->module, type));
    }
    bool is_referenced = type->kind == IR_TYPE_FOREIGN && (variable->marks & MARK_ATOMIC);
    struct place place = is_referenced ? foreign_variable(l, variable)
                                       : new_variable(l, type, variable->marks & MARK_INDEXED);
    place.precise = precise;
    place.is_local = variable->storage != STORAGE_STATIC && variable->storage != STORAGE_UNIFORM;
    if (value != NULL)
        write_place(l, &place, value);
    return place;
}

static struct place *local_place(struct lowering *l, const struct decl *variable)
{
    return &l->locals.items[l->call->first_local + variable->index];
}

static void lower_declaration(struct lowering *l, const struct decl *variable)
{
    if (variable->storage != STORAGE_LOCAL) {
        initialize_static_local(l, variable);
        return;
    }
    /* An initializer may name its own variable, and a switch declares its variables early. */
    struct place place = *local_place(l, variable);
    if (place.type == NULL)
        *local_place(l, variable) = place = bind_variable(l, variable, NULL);
    if (variable->initializer == NULL && !place.type->holds_resource)
        return;

    const struct decl *outer = l->initialized;
    l->initialized = variable;
    struct ir_inst *value = variable->initializer != NULL
                                ? lower_value(l, variable->initializer)
                                : with_new_objects(l, ir_undef(l->module, place.type));
    l->initialized = outer;
    locate(l, variable->loc);
    if (place.kind == PLACE_VALUE)
        *local_place(l, variable) = bind_variable(l, variable, value);
    else
        write_place(l, &place, value);
    note_variable(l, variable);
}

static uint32_t branch_hints(const struct lowering *l, const struct stmt *stmt)
{
    if (attribute_find(stmt->attributes, ATTRIBUTE_BRANCH) != NULL)
        return IR_HINT_BRANCH;
    if (attribute_find(stmt->attributes, ATTRIBUTE_FLATTEN) != NULL)
        return IR_HINT_FLATTEN;
    enum flow_preference flow = l->call->user_loc == NO_LOC ? l->sema->request->flow : FLOW_DEFAULT;
    return flow == FLOW_AVOID ? IR_HINT_FLATTEN : flow == FLOW_PREFER ? IR_HINT_BRANCH : 0;
}

/* An undefined condition may as well be false. */
static struct ir_inst *lower_condition(struct lowering *l, const struct stmt *stmt)
{
    struct ir_inst *value = lower_value(l, stmt->value);
    locate(l, stmt->loc);
    return value->op == IR_UNDEF || !ir_reachable(&l->b) ? ir_zero(l->module, value->type) : value;
}

static bool ends_in_return(const struct stmt *list)
{
    while (list != NULL && (list->next != NULL || list->kind == STMT_BLOCK))
        list = list->next != NULL ? list->next : list->body;
    return list != NULL && list->kind == STMT_RETURN;
}

/* An arm, then what follows its `if` unless the arm has returned. */
static void lower_arm(struct lowering *l, const struct stmt *arm, const struct stmt *rest,
                      bool is_last)
{
    if (rest != NULL && ends_in_return(arm))
        rest = NULL;
    lower_statements(l, arm, is_last && rest == NULL);
    lower_statements(l, rest, is_last);
}

static bool is_lone_if(const struct stmt *list)
{
    return list != NULL && list->kind == STMT_IF && list->next == NULL;
}

static bool is_long_ladder(const struct stmt *stmt)
{
    uint32_t rungs = 1;
    for (; rungs <= MAX_NESTED_RUNGS && is_lone_if(stmt->otherwise); stmt = stmt->otherwise)
        rungs++;
    return rungs > MAX_NESTED_RUNGS;
}

/* One `if` after another, each of which leaves a block: drivers and validators choke on depth. */
static void lower_long_ladder(struct lowering *l, const struct stmt *stmt)
{
    struct ir_frame *ladder = ir_begin_block(&l->b);
    do {
        struct ir_inst *condition = lower_condition(l, stmt);
        bool is_known = condition->op == IR_CONSTANT;
        if (!is_known)
            ir_begin_if(&l->b, condition, branch_hints(l, stmt));
        if (!is_known || condition->bits != 0) {
            lower_statements(l, stmt->body, false);
            ir_break(&l->b, ladder);
        }
        if (!is_known)
            ir_end(&l->b);
        stmt = stmt->otherwise;
    } while (is_lone_if(stmt) && ir_reachable(&l->b));
    lower_statements(l, stmt, false);
    ir_end(&l->b);
}

/* `if (c) return a; rest` at the end of a function becomes `if (c) return a; else rest`, in which
 * no `return` has to jump. Gives the statement to go on with. */
static const struct stmt *lower_if(struct lowering *l, const struct stmt *stmt, bool in_last_list)
{
    if (is_long_ladder(stmt)) {
        lower_long_ladder(l, stmt);
        return stmt->next;
    }
    struct activation *call = l->call;
    struct ir_inst *condition = lower_condition(l, stmt);
    bool takes_rest = in_last_list && stmt->next != NULL && !call->returns_directly &&
                      call->folded_returns < MAX_FOLDED_RETURNS &&
                      (ends_in_return(stmt->body) || ends_in_return(stmt->otherwise));
    const struct stmt *rest = takes_rest ? stmt->next : NULL;
    bool is_last = takes_rest || (in_last_list && stmt->next == NULL);
    call->folded_returns += takes_rest;

    if (condition->op == IR_CONSTANT) {
        lower_arm(l, condition->bits != 0 ? stmt->body : stmt->otherwise, rest, is_last);
    } else {
        ir_begin_if(&l->b, condition, branch_hints(l, stmt));
        lower_arm(l, stmt->body, rest, is_last);
        ir_begin_else(&l->b);
        lower_arm(l, stmt->otherwise, rest, is_last);
        locate(l, stmt->loc);
        ir_end(&l->b);
    }
    return takes_rest ? NULL : stmt->next;
}

/* Loops */

enum {
    MAX_TEST_DEPTH = 16
};

/* Where unrolling is an order, [unroll(n)] ends the loop after n iterations. */
static struct ir_frame *begin_bounded_loop(struct lowering *l, uint32_t bound)
{
    struct ir_builder *b = &l->b;
    struct ir_slot *left = ir_slot_new(b, ir_scalar_type(b->types, IR_U32));
    ir_slot_set(b, left, ir_u32(b->module, bound));
    struct ir_frame *loop = ir_begin_loop(b, IR_HINT_FLATTEN);
    ir_begin_if(b, ir_binary(b, IR_EQ, ir_slot_get(b, left), ir_u32(b->module, 0)), 0);
    ir_break(b, loop);
    ir_end(b);
    ir_slot_set(b, left, ir_binary(b, IR_SUB, ir_slot_get(b, left), ir_u32(b->module, 1)));
    return loop;
}

static bool is_plain_test(const struct expr *test, unsigned depth)
{
    if (depth == 0 || test->kind == EXPR_CONDITIONAL || test->kind == EXPR_TEXEL ||
        (test->kind == EXPR_PRIMITIVE && test->op == IR_ELEMENT))
        return false;
    for (uint32_t i = 0; i < test->count; i++)
        if (test->operands[i] != NULL && !is_plain_test(test->operands[i], depth - 1))
            return false;
    return true;
}

/* DXC unrolls only a loop whose test it can move to the end. Any other ignores [unroll(n)] and runs
 * its course, which shaders have come to rely on. */
static bool takes_bound(const struct stmt *loop)
{
    return loop->value != NULL && loop->value->kind != EXPR_CONSTANT &&
           is_plain_test(loop->value, MAX_TEST_DEPTH);
}

static struct ir_frame *begin_loop(struct lowering *l, const struct stmt *stmt)
{
    const struct attribute *unroll = attribute_find(stmt->attributes, ATTRIBUTE_UNROLL);
    if (unroll != NULL) {
        int64_t count = unroll->count != 0 ? unroll->arguments[0].integer : 0;
        uint32_t bound = (uint32_t)MIN(MAX(count, 0), UINT32_MAX);
        if (bound == 0 || !l->sema->capabilities->must_unroll)
            return ir_begin_loop(&l->b, IR_HINT_FLATTEN);
        return takes_bound(stmt) ? begin_bounded_loop(l, bound) : ir_begin_loop(&l->b, 0);
    }
    bool stays = attribute_find(stmt->attributes, ATTRIBUTE_LOOP) != NULL ||
                 attribute_find(stmt->attributes, ATTRIBUTE_FAST_OPT) != NULL;
    return ir_begin_loop(&l->b, stays ? IR_HINT_BRANCH : 0);
}

static void test_loop_condition(struct lowering *l, const struct stmt *stmt, struct ir_frame *loop)
{
    if (stmt->value == NULL || !ir_reachable(&l->b))
        return;
    struct ir_inst *condition = lower_condition(l, stmt);
    if (condition->op != IR_CONSTANT) {
        ir_begin_if(&l->b, condition, 0);
        ir_begin_else(&l->b);
        ir_break(&l->b, loop);
        ir_end(&l->b);
    } else if (condition->bits == 0 && ir_reachable(&l->b)) {
        ir_break(&l->b, loop);
    }
}

static void lower_loop(struct lowering *l, const struct stmt *stmt)
{
    struct activation *call = l->call;
    struct ir_frame *outer_break = call->break_frame, *outer_continue = call->continue_frame;
    bool outer_leaves = call->continue_leaves;

    /* The continuing region cannot leave its loop, so a `do` has its test in the body. */
    struct ir_frame *loop = begin_loop(l, stmt);
    call->break_frame = loop;
    call->continue_leaves = stmt->kind == STMT_DO;
    if (stmt->kind == STMT_DO) {
        call->continue_frame = ir_begin_block(&l->b);
        lower_statements(l, stmt->body, false);
        ir_end(&l->b);
        test_loop_condition(l, stmt, loop);
    } else {
        call->continue_frame = loop;
        test_loop_condition(l, stmt, loop);
        lower_statements(l, stmt->body, false);
        locate(l, stmt->loc);
        ir_begin_continuing(&l->b);
        if (stmt->step != NULL && ir_reachable(&l->b))
            lower_value(l, stmt->step);
    }
    locate(l, stmt->loc);
    ir_end(&l->b);

    call->break_frame = outer_break;
    call->continue_frame = outer_continue;
    call->continue_leaves = outer_leaves;
}

/* Switches */

static const struct stmt *next_label(const struct stmt *stmt)
{
    while (stmt != NULL && stmt->kind != STMT_CASE)
        stmt = stmt->next;
    return stmt;
}

static const struct stmt *after_labels(const struct stmt *stmt)
{
    while (stmt != NULL && stmt->kind == STMT_CASE)
        stmt = stmt->next;
    return stmt;
}

/* A later case sees the variables of an earlier one, so they must outlast its region. */
static void declare_switch_variables(struct lowering *l, const struct stmt *body)
{
    for (const struct stmt *stmt = body; stmt != NULL; stmt = stmt->next) {
        if (stmt->kind != STMT_DECLARATION || stmt->variable->storage != STORAGE_LOCAL)
            continue;
        if (!is_invariant(l, stmt->variable->initializer) ||
            type_holds_object(stmt->variable->type))
            stmt->variable->marks |= MARK_WRITTEN;
        if (stmt->variable->marks & MARK_WRITTEN)
            *local_place(l, stmt->variable) = bind_variable(l, stmt->variable, NULL);
    }
}

/* Those that are plain values are invariant, and are evaluated anew if a later case names them. */
static void lower_case(struct lowering *l, const struct stmt *first)
{
    lower_statements(l, first, false);
    for (const struct stmt *stmt = first; stmt != NULL && stmt->kind != STMT_CASE;
         stmt = stmt->next)
        if (stmt->kind == STMT_DECLARATION && stmt->variable->storage == STORAGE_LOCAL &&
            !(stmt->variable->marks & MARK_WRITTEN))
            local_place(l, stmt->variable)->type = NULL;
}

static void lower_known_switch(struct lowering *l, const struct stmt *stmt, uint64_t selector)
{
    const struct stmt *start = NULL;
    for (const struct stmt *label = next_label(stmt->body); label != NULL;
         label = next_label(label->next)) {
        if (label->value != NULL ? label->value->bits == selector : start == NULL)
            start = label;
    }
    if (start == NULL)
        return;
    l->call->break_frame = ir_begin_block(&l->b);
    for (; start != NULL && ir_reachable(&l->b); start = next_label(start->next))
        lower_case(l, start->next);
    ir_end(&l->b);
}

static void begin_case(struct lowering *l, const struct stmt *label)
{
    VEC(uint64_t) values = {0};
    bool is_default = false;
    locate(l, label->loc);
    for (; label != NULL && label->kind == STMT_CASE; label = label->next) {
        if (label->value != NULL)
            VEC_PUSH(l->module->arena, &values, label->value->bits);
        else
            is_default = true;
    }
    ir_begin_case(&l->b, values.items, values.count, is_default);
}

static void lower_switch(struct lowering *l, const struct stmt *stmt)
{
    struct ir_inst *selector = lower_condition(l, stmt);
    const struct stmt *first = next_label(stmt->body);
    if (first == NULL || !ir_reachable(&l->b))
        return;

    struct ir_frame *outer = l->call->break_frame;
    declare_switch_variables(l, stmt->body);
    if (selector->op == IR_CONSTANT) {
        lower_known_switch(l, stmt, selector->bits);
    } else {
        uint32_t count = 0;
        for (const struct stmt *run = first; run != NULL; run = next_label(after_labels(run)))
            count++;
        l->call->break_frame = ir_begin_switch(&l->b, selector, count, branch_hints(l, stmt));
        for (const struct stmt *run = first; run != NULL; run = next_label(after_labels(run))) {
            begin_case(l, run);
            lower_case(l, after_labels(run));
        }
        locate(l, stmt->loc);
        ir_end(&l->b);
    }
    l->call->break_frame = outer;
}

/* Jumps */

static void lower_return(struct lowering *l, const struct stmt *stmt, bool is_last)
{
    struct activation *call = l->call;
    struct ir_inst *value = stmt->value != NULL ? lower_value(l, stmt->value) : NULL;
    if (!ir_reachable(&l->b))
        return;
    locate(l, stmt->loc);
    if (value != NULL && call->function->type->kind != TYPE_VOID) {
        if (call->body != NULL)
            write_place(l, &call->result, value);
        else
            call->result = value_place(value);
    }
    if (is_last)
        return;
    if (call->returns_directly)
        ir_return(&l->b, NULL);
    else
        ir_break(&l->b, call->body);
}

static void lower_discard(struct lowering *l)
{
    struct ir_inst *always = ir_bool(l->module, true);
    ir_build(&l->b, IR_DISCARD, ir_void_type(l->types), &always, 1, 0);
}

/* Gives the statement to go on with. A list also ends at a case label. */
static const struct stmt *lower_statement(struct lowering *l, const struct stmt *stmt,
                                          bool in_last_list)
{
    locate(l, stmt->loc);
    switch (stmt->kind) {
    case STMT_EXPRESSION:
        lower_value(l, stmt->value);
        break;
    case STMT_DECLARATION:
        lower_declaration(l, stmt->variable);
        break;
    case STMT_BLOCK:
        lower_statements(l, stmt->body, in_last_list && stmt->next == NULL);
        break;
    case STMT_IF:
        return lower_if(l, stmt, in_last_list);
    case STMT_LOOP:
    case STMT_DO:
        lower_loop(l, stmt);
        break;
    case STMT_SWITCH:
        lower_switch(l, stmt);
        break;
    case STMT_CASE:
        return NULL;
    case STMT_BREAK:
        ir_break(&l->b, l->call->break_frame);
        break;
    case STMT_CONTINUE:
        if (l->call->continue_leaves)
            ir_break(&l->b, l->call->continue_frame);
        else
            ir_continue(&l->b, l->call->continue_frame);
        break;
    case STMT_RETURN:
        lower_return(l, stmt, in_last_list);
        return NULL;
    case STMT_DISCARD:
        lower_discard(l);
        break;
    }
    return stmt->next;
}

void lower_statements(struct lowering *l, const struct stmt *first, bool is_last)
{
    if (first == NULL)
        return;
    descend(l, first->loc);
    for (const struct stmt *stmt = first; stmt != NULL && ir_reachable(&l->b);)
        stmt = lower_statement(l, stmt, is_last);
    l->depth--;
}
