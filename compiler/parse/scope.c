/* scope.c: what a name means. Locals and globals are found by the name's id alone; a struct or
 * a namespace has a table, which is asked only about names that are members of something. */
#include "compiler/parse/internal.h"

enum {
    SPARE_SLOTS = 256, /* for the names that the library will add */
    FIRST_TABLE_SIZE = 8,
    FEW_NOMINATIONS = 8,
};

void grow_name_slots(struct parser *parser)
{
    uint32_t count = parser->slots.count;
    uint32_t needed = parser->names->entries.count + SPARE_SLOTS;
    VEC_RESERVE(parser->arena, &parser->slots, needed + SPARE_SLOTS);
    memset(parser->slots.items + count, 0, (needed - count) * sizeof(struct name_slot));
    parser->slots.count = needed;
}

struct scope *new_scope(struct parser *parser, struct scope *parent, struct decl *decl)
{
    struct scope *scope = ARENA_NEW(parser->arena, struct scope);
    scope->parent = parent;
    scope->decl = decl;
    scope->id = parser->scope_count++;
    return scope;
}

struct decl *new_decl(struct parser *parser, enum decl_kind kind, name_id name, source_loc loc)
{
    struct sema *sema = parser->sema;
    struct decl *decl = arena_alloc(sema->nodes, sizeof *decl);
    *decl = (struct decl){
        .kind = kind,
        .flags = sema->in_library ? DECL_IN_LIBRARY : 0,
        .name = name,
        .loc = loc,
        .type = sema->poison_type,
        .annotations = &no_annotations,
        .owner = in_function(parser) ? sema->function : parser->at.scope->decl,
    };
    return decl;
}

/* Where the name is, or would go. */
static struct decl **table_place(const struct scope *scope, name_id name)
{
    uint32_t place = (uint32_t)((uint64_t)(name * 0x9e3779b9U) * scope->table_size >> 32);
    while (scope->table[place] != NULL && scope->table[place]->name != name)
        place = (place + 1) & (scope->table_size - 1);
    return &scope->table[place];
}

static void grow_table(struct parser *parser, struct scope *scope)
{
    struct decl **old = scope->table;
    uint32_t old_size = scope->table_size;
    scope->table_size = old_size == 0 ? FIRST_TABLE_SIZE : old_size * 4;
    scope->table = ARENA_ARRAY(parser->arena, struct decl *, scope->table_size);
    for (uint32_t i = 0; i < old_size; i++) {
        if (old[i] != NULL)
            *table_place(scope, old[i]->name) = old[i];
    }
}

struct decl *find_declared(struct parser *parser, const struct scope *scope, name_id name)
{
    const struct name_slot *slot = slot_of(parser, name);
    if (scope == parser->global_scope)
        return slot->global;
    return slot->is_member && scope->table != NULL ? *table_place(scope, name) : NULL;
}

static struct decl *within_horizon(const struct parser *parser, struct decl *decl)
{
    while (decl != NULL && decl->order > parser->at.horizon)
        decl = decl->next_overload;
    return decl;
}

static const struct decl *forwarded(const struct decl *decl)
{
    bool forwards = decl->kind == DECL_TEMPLATE && decl->pattern->kind == PATTERN_FORWARD;
    return forwards ? decl->pattern->target : decl;
}

static bool has_overload(const struct decl *overloads, const struct decl *function)
{
    while (overloads != NULL && forwarded(overloads) != forwarded(function))
        overloads = overloads->next_overload;
    return overloads != NULL;
}

/* A function is linked into one list only, so the others hold templates that forward to it. */
struct decl *join_overloads(struct parser *parser, struct decl *first, struct decl *second)
{
    for (; second != NULL; second = second->next_overload) {
        if (has_overload(first, second))
            continue;
        struct decl *forward = new_decl(parser, DECL_TEMPLATE, second->name, second->loc);
        forward->flags = second->flags & DECL_IS_METHOD;
        forward->pattern = ARENA_NEW(parser->sema->nodes, struct pattern);
        forward->pattern->kind = PATTERN_FORWARD;
        forward->pattern->target = (struct decl *)forwarded(second);
        forward->next_overload = first;
        first = forward;
    }
    return first;
}

static struct decl *combine(struct parser *parser, struct decl *first, struct decl *second)
{
    if (first == NULL || second == NULL || first == second)
        return first != NULL ? first : second;
    if (is_callable(first) && is_callable(second))
        return join_overloads(parser, first, second);
    bool are_alike = is_type_decl(first) && is_type_decl(second) && first->type == second->type;
    if (!are_alike && first->kind != DECL_NAMESPACE) {
        diag_error(parser->diag, next_loc(parser), "'%s' is ambiguous",
                   spelled(parser, first->name));
        diag_note(parser->diag, first->loc, "it could be this");
        diag_note(parser->diag, second->loc, "or this");
    }
    return first;
}

static uint64_t nomination_key(const struct scope *scope, const struct scope *target)
{
    return (uint64_t)scope->id << 32 | target->id;
}

void nominate(struct parser *parser, struct scope *scope, struct scope *target)
{
    if (map_get(&parser->nominations, nomination_key(scope, target)) != NULL)
        return;
    keep_discarded_bodies(parser);
    map_put(parser->arena, &parser->nominations, nomination_key(scope, target), target);
    VEC_PUSH(parser->arena, &scope->also_visible, target);
}

/* Of many namespaces that a scope uses, the one that has the name, or none. Gives them all where
 * that takes a search to tell. */
static scope_list narrow_search(struct parser *parser, const struct scope *scope, name_id name,
                                struct scope **home)
{
    if (scope->also_visible.count <= FEW_NOMINATIONS ||
        (scope->decl != NULL && scope->decl->kind != DECL_NAMESPACE))
        return scope->also_visible;
    *home = map_get(&parser->homes, name);
    if (*home == NULL)
        return (scope_list){0};
    bool is_direct = map_get(&parser->nominations, nomination_key(scope, *home)) != NULL;
    return is_direct ? (scope_list){home, 1, 1} : scope->also_visible;
}

/* With `hides`, what a scope declares hides what it makes visible. */
static struct decl *search(struct parser *parser, struct scope *scope, name_id name, bool hides)
{
    if (scope->last_search == parser->search_count)
        return NULL;
    scope->last_search = parser->search_count;
    struct decl *found = within_horizon(parser, find_declared(parser, scope, name));
    if (found != NULL && hides)
        return found;
    nest_deeper(parser);
    bool is_struct = scope->decl != NULL && scope->decl->kind == DECL_STRUCT;
    struct scope *home;
    scope_list others = narrow_search(parser, scope, name, &home);
    for (uint32_t i = 0; i < others.count && !(is_struct && found != NULL); i++)
        found = combine(parser, found, search(parser, others.items[i], name, hides));
    parser->depth--;
    return found;
}

struct decl *find_within(struct parser *parser, struct scope *scope, name_id name)
{
    if (scope->also_visible.count == 0)
        return within_horizon(parser, find_declared(parser, scope, name));
    parser->search_count++;
    return search(parser, scope, name, true);
}

struct decl *lookup_member(struct sema *sema, struct decl *record, name_id name)
{
    return find_within(sema->parser, record->scope, name);
}

/* What a namespace declares after a template hides nothing from it. */
static bool follows_template(const struct parser *parser, const struct scope *scope,
                             const struct decl *decl)
{
    return parser->at.template_order != 0 && decl->order > parser->at.template_order &&
           scope->decl != NULL && scope->decl->kind == DECL_NAMESPACE && !is_callable(decl);
}

static NEVER_INLINE struct decl *find_in_scopes(struct parser *parser, name_id name)
{
    struct decl *later = NULL;
    for (struct scope *scope = parser->at.scope; scope != NULL; scope = scope->parent) {
        struct decl *found;
        if (scope->also_visible.count > 0 &&
            (scope->decl == NULL || scope->decl->kind == DECL_NAMESPACE)) {
            parser->search_count++;
            found = search(parser, scope, name, false);
        } else {
            found = find_within(parser, scope, name);
        }
        if (found != NULL && !follows_template(parser, scope, found))
            return found;
        if (later == NULL)
            later = found;
        uint32_t local = slot_of(parser, name)->local;
        if (scope->sees_locals && local != 0)
            return parser->locals.items[local - 1].decl;
    }
    return later;
}

struct decl *find_beyond_locals(struct parser *parser, name_id name)
{
    const struct name_slot *slot = slot_of(parser, name);
    bool is_global = slot->global != NULL && parser->at.scope == parser->global_scope &&
                     parser->global_scope->also_visible.count == 0 &&
                     slot->global->order <= parser->at.horizon;
    if (is_global)
        return slot->global;
    if (slot->is_member || slot->local != 0)
        return find_in_scopes(parser, name);
    return parser->sema->in_library ? NULL : within_horizon(parser, slot->global);
}

struct decl *find_here(struct parser *parser, name_id name)
{
    if (!in_function(parser))
        return find_declared(parser, parser->at.scope, name);
    uint32_t local = slot_of(parser, name)->local;
    return local > parser->at.first_in_block ? parser->locals.items[local - 1].decl : NULL;
}

void bind_in_scope(struct parser *parser, struct scope *scope, struct decl *decl)
{
    bool is_namespace = scope->decl != NULL && scope->decl->kind == DECL_NAMESPACE;
    bool is_ordered = scope == parser->global_scope || (is_namespace && !parser->sema->in_library);
    if (is_ordered && decl->order == 0)
        decl->order = ++parser->order;
    struct name_slot *slot = slot_of(parser, decl->name);
    if (scope == parser->global_scope) {
        slot->global = decl;
        return;
    }
    slot->is_member = true;
    if (is_namespace) {
        const struct scope *home = map_get(&parser->homes, decl->name);
        map_put(parser->arena, &parser->homes, decl->name,
                home == NULL || home == scope ? scope : parser->global_scope);
    }
    if (scope->table_count * 2 >= scope->table_size)
        grow_table(parser, scope);
    struct decl **place = table_place(scope, decl->name);
    scope->table_count += *place == NULL;
    *place = decl;
    if (decl->kind != DECL_FIELD)
        VEC_PUSH(parser->arena, &scope->declared, decl);
}

void bind_local(struct parser *parser, struct decl *decl)
{
    struct name_slot *slot = slot_of(parser, decl->name);
    VEC_PUSH(parser->arena, &parser->locals, (struct local){decl, slot->local, decl->name, false});
    slot->local = parser->locals.count;
}

void report_redefinition(struct parser *parser, source_loc loc, const struct decl *earlier)
{
    diag_error(parser->diag, loc, "redefinition of '%s'", spelled(parser, earlier->name));
    diag_note(parser->diag, earlier->loc, "the earlier definition is here");
}

/* As in C, a variable or a function may hide a struct or an enum, and a typedef may repeat. */
static bool may_replace(const struct decl *earlier, const struct decl *decl)
{
    if (is_type_decl(earlier) && decl->kind == DECL_ALIAS)
        return earlier->type == decl->type;
    return (earlier->kind == DECL_STRUCT || earlier->kind == DECL_ENUM) && !is_type_decl(decl) &&
           decl->kind != DECL_NAMESPACE && decl->kind != DECL_TEMPLATE;
}

void declare(struct parser *parser, struct decl *decl)
{
    if (decl->name == NO_NAME)
        return;
    struct decl *earlier = find_here(parser, decl->name);
    if (earlier != NULL && !may_replace(earlier, decl)) {
        report_redefinition(parser, decl->loc, earlier);
        return;
    }
    /* `struct S` still finds what is hidden, as does an earlier body that is read again. */
    if (earlier != NULL && !is_callable(decl))
        decl->next_overload = earlier;
    if (in_function(parser))
        bind_local(parser, decl);
    else
        bind_in_scope(parser, parser->at.scope, decl);
}

struct block open_block(struct parser *parser)
{
    struct block block = {parser->at.scope, parser->at.first_in_block, parser->locals.count};
    parser->at.first_in_block = parser->locals.count;
    return block;
}

void drop_locals(struct parser *parser, uint32_t count)
{
    while (parser->locals.count > count) {
        const struct local *local = &parser->locals.items[--parser->locals.count];
        parser->slots.items[local->name].local = local->shadowed;
    }
}

void close_block(struct parser *parser, struct block block)
{
    drop_locals(parser, block.local_count);
    parser->at.scope = block.scope;
    parser->at.first_in_block = block.first_in_block;
}
