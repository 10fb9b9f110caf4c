/* globals.c: resources, constant buffers, groupshared memory and statics. */
#include "compiler/lower/internal.h"

enum {
    MAX_SPLIT_RESOURCES = 1 << 16
};

/* The globals that stand for a variable. */
struct declared {
    struct ir_global *data; /* holds all but its resources, or is NULL */
    bool is_member;         /* `data` is a block, of which it is field `field` */
    uint32_t field;
    uint32_t first_resource; /* its resources follow each other in the module's globals */
    struct ir_global *guard; /* of a static local that is kept */
};

static bool is_resource_or_array(const struct ir_type *type)
{
    return ir_innermost(type)->kind == IR_TYPE_RESOURCE;
}

static bool is_reached(const struct lowering *l, const struct decl *variable)
{
    return map_get_number(&l->surveyed, pointer_key(variable)) != 0;
}

static bool in_buffer(const struct decl *variable)
{
    return variable->owner != NULL && variable->owner->kind == DECL_BUFFER;
}

static struct declared *declared_as(struct lowering *l, const struct decl *variable)
{
    struct declared *declared = map_get(&l->declared, pointer_key(variable));
    if (declared == NULL) {
        declared = ARENA_NEW(l->scratch, struct declared);
        map_put(l->scratch, &l->declared, pointer_key(variable), declared);
    }
    return declared;
}

/* Declaring */

static struct ir_global *new_global(struct lowering *l, const struct decl *decl, const char *name,
                                    enum ir_space space, const struct ir_type *type)
{
    struct ir_global *global = ir_global_new(l->module, name, decl->loc, space, type);
    global->annotations = *decl->annotations;
    return global;
}

/* Each resource, or array of resources, in a struct becomes a global of its own: `s.0.texture`. */
static void declare_resources(struct lowering *l, const struct decl *variable, const char *name,
                              const struct ir_type *type, bool is_member)
{
    if (!type->holds_resource)
        return;
    if (is_resource_or_array(type)) {
        struct ir_global *global = new_global(l, variable, name, SPACE_RESOURCE, type);
        global->is_member = is_member;
        global->is_enclosed = (variable->flags & DECL_IS_ENCLOSED) != 0;
        const struct ir_global *before =
            global->index > 0 ? l->module->globals.items[global->index - 1] : NULL;
        if (is_member)
            global->whole =
                before != NULL && before->loc == global->loc ? before->whole : global->index + 1;
        for (const struct register_binding *binding = variable->annotations->binding.other;
             binding != NULL; binding = binding->other)
            if (binding->letter == ir_register_letter(type))
                global->annotations.binding = *binding;
        return;
    }
    if (type->length == 0 || l->module->globals.count > MAX_SPLIT_RESOURCES)
        context_fatal(l->sema->context, variable->loc,
                      "'%s' has too many structs that hold resources", decl_name(l, variable));
    for (uint32_t i = 0; i < type->length; i++) {
        const char *part = name;
        if (type->kind == IR_TYPE_ARRAY)
            part = arena_printf(l->module->arena, "%s.%u", name, i);
        else if (!type->fields[i].is_base)
            part = arena_printf(l->module->arena, "%s.%s", name, type->fields[i].name);
        declare_resources(l, variable, part, ir_part_type(type, i), true);
    }
}

static const struct ir_type *buffer_type(struct lowering *l, const struct decl *decl,
                                         const struct ir_type *contents)
{
    bool is_texture = decl->flags & DECL_IS_TBUFFER;
    return ir_resource_type(l->types, is_texture ? SHAPE_TEXTURE_BUFFER : SHAPE_CONSTANT_BUFFER, 0,
                            contents, 0);
}

static const char *qualifier_of(struct lowering *l, const struct decl *space)
{
    const char *text = NULL;
    for (; space != NULL && space->kind == DECL_NAMESPACE; space = space->owner)
        if (space->name != NO_NAME)
            text = arena_printf(l->module->arena, "%s::%s", decl_name(l, space),
                                text != NULL ? text : "");
    return text;
}

static void declare_buffer(struct lowering *l, const struct decl *buffer)
{
    struct ir_field *fields = ARENA_ARRAY(l->module->arena, struct ir_field, buffer->members.count);
    struct declared **reached = ARENA_ARRAY(l->scratch, struct declared *, buffer->members.count);
    uint32_t count = 0;
    VEC_FOR_EACH (item, &buffer->members) {
        const struct decl *member = *item;
        l->b.loc = member->loc;
        const struct ir_type *type = without_resources(l, lower_type(l, member->type));
        if (type == NULL || member->storage != STORAGE_UNIFORM || member->type->kind == TYPE_STRING)
            continue;
        if (is_reached(l, member))
            reached[count] = declared_as(l, member);
        fields[count] = field_of(l, member, type);
        fields[count++].qualifier = qualifier_of(l, member->home);
    }

    const char *name = decl_name(l, buffer);
    if (count == 0 && text_equal(name, "$Globals"))
        return;
    const struct ir_type *type =
        buffer_type(l, buffer, ir_struct_type(l->types, name, fields, count));
    struct ir_global *global = new_global(l, buffer, name, SPACE_RESOURCE, type);
    global->is_block = true;
    for (uint32_t i = 0; i < count; i++) {
        if (reached[i] == NULL)
            continue;
        reached[i]->data = global;
        reached[i]->is_member = true;
        reached[i]->field = i;
    }
}

static struct ir_global *declare_specialized(struct lowering *l, const struct decl *variable,
                                             const struct ir_type *type)
{
    uint64_t bits = 0;
    if (type->kind != IR_TYPE_SCALAR)
        lower_error(l, variable->loc, "a specialization constant must be a scalar");
    else if (variable->initializer == NULL ||
             !lower_constant(l->sema, variable->initializer, &bits))
        lower_error(l, variable->loc, "a specialization constant needs a constant default value");
    struct ir_global *global =
        new_global(l, variable, decl_name(l, variable), SPACE_SPECIALIZED, type);
    if (type->kind == IR_TYPE_SCALAR)
        global->initializer = ir_constant(l->module, type, bits);
    return global;
}

/* Data outside a block is a specialization constant, or has a buffer to itself: a push constant. */
static void declare_uniform(struct lowering *l, const struct decl *variable)
{
    const struct ir_type *type = lower_type(l, variable->type);
    const struct ir_type *data = in_buffer(variable) ? NULL : without_resources(l, type);
    const char *name = decl_name(l, variable);
    struct declared *declared = declared_as(l, variable);
    if (data != NULL && attribute_find(variable->annotations->attributes, ATTRIBUTE_VK_CONSTANT_ID))
        declared->data = declare_specialized(l, variable, data);
    else if (data != NULL)
        declared->data =
            new_global(l, variable, name, SPACE_RESOURCE, buffer_type(l, variable, data));
    declared->first_resource = l->module->globals.count;
    declare_resources(l, variable, name, type,
                      in_buffer(variable) &&
                          !text_equal(decl_name(l, variable->owner), "$Globals"));
}

static void declare_shared(struct lowering *l, const struct decl *variable)
{
    struct declared *declared = declared_as(l, variable);
    const struct ir_type *type = lower_type(l, variable->type);
    if (declared->data != NULL)
        return;
    if (type->holds_resource)
        lower_error(l, variable->loc, "groupshared memory cannot hold a resource");
    declared->data = new_global(l, variable, decl_name(l, variable), SPACE_SHARED, type);
}

void declare_globals(struct lowering *l, const struct program *program)
{
    /* By index, since a specialization constant's default may have library declarations read. */
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const struct decl *decl = program->globals.items[i];
        if (decl->kind == DECL_BUFFER)
            declare_buffer(l, decl);
        else if (decl->storage == STORAGE_UNIFORM && decl->type->kind != TYPE_STRING)
            declare_uniform(l, decl);
        else if (decl->storage == STORAGE_SHARED && is_reached(l, decl))
            declare_shared(l, decl);
    }
}

/* Binding */

static bool has_data(const struct ir_type *type)
{
    if (!type->holds_resource || type->kind == IR_TYPE_RESOURCE)
        return !type->holds_resource;
    for (uint32_t i = 0; i < (type->kind == IR_TYPE_ARRAY ? 1 : type->length); i++)
        if (has_data(ir_part_type(type, i)))
            return true;
    return false;
}

/* Puts together what was split into `data` and the resources from `*resource` on. */
static struct place rejoin(struct lowering *l, const struct ir_type *type, struct ir_inst *data,
                           uint32_t *resource)
{
    if (!type->holds_resource)
        return memory_place(data);
    if (is_resource_or_array(type))
        return memory_place(l->module->globals.items[(*resource)++]->address);

    struct place place = scattered_place(l, type, type->length, 0);
    uint32_t next = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_type *part = ir_part_type(type, i);
        struct ir_inst *address =
            has_data(part) ? ir_access(&l->b, data, ir_u32(l->module, next++)) : NULL;
        place.scattered->parts[i] = rejoin(l, part, address, resource);
    }
    return place;
}

static struct place declared_place(struct lowering *l, const struct decl *variable)
{
    const struct declared *declared = declared_as(l, variable);
    struct ir_inst *data = declared->data != NULL ? declared->data->address : NULL;
    if (variable->storage == STORAGE_SHARED)
        return memory_place(data);
    if (data != NULL && data->space == SPACE_RESOURCE) {
        struct ir_inst *handle = ir_load(&l->b, data);
        data = ir_build(&l->b, IR_CONTENTS, handle->type->element, &handle, 1, 0);
    }
    if (declared->is_member)
        data = ir_access(&l->b, data, ir_u32(l->module, declared->field));

    uint32_t resource = declared->first_resource;
    struct place place = rejoin(l, lower_type(l, variable->type), data, &resource);
    if (variable->marks & MARK_WRITTEN)
        return bind_variable(l, variable, read_place(l, &place));
    return place;
}

struct place declare_resource_parameter(struct lowering *l, struct decl *parameter)
{
    declare_uniform(l, parameter);
    return declared_place(l, parameter);
}

static struct place *set_place(struct lowering *l, const struct decl *variable, struct place place)
{
    struct place *kept = arena_copy(l->scratch, &place, sizeof place);
    map_put(l->scratch, &l->globals, pointer_key(variable), kept);
    return kept;
}

static struct ir_inst *zero_of(struct lowering *l, const struct decl *variable)
{
    const struct ir_type *type = lower_type(l, variable->type);
    l->b.loc = variable->loc;
    check_size(l, type);
    spend(l, scalar_count(l, type) / 2);
    return ir_zero(l->module, type);
}

static struct ir_inst *initial_value(struct lowering *l, const struct decl *variable)
{
    return variable->initializer != NULL ? lower_value(l, variable->initializer)
                                         : with_new_objects(l, zero_of(l, variable));
}

/* Its place takes no instruction, so it is made when it is first named: each of a library's many
 * entry points names few of its many resources. */
static bool is_placed_late(struct lowering *l, const struct decl *variable)
{
    return variable->storage == STORAGE_UNIFORM && variable->type->kind == TYPE_RESOURCE &&
           lower_type(l, variable->type)->kind == IR_TYPE_RESOURCE &&
           !(variable->marks & MARK_WRITTEN);
}

/* Any other variable without a place is a constant that is named before its turn, or outside a
 * function. It is evaluated on the spot. Any other is still zero. */
const struct place *global_place(struct lowering *l, const struct decl *variable)
{
    const struct place *known = map_get(&l->globals, pointer_key(variable));
    if (known != NULL)
        return known;
    if (!l->folding && is_placed_late(l, variable))
        return set_place(l, variable, declared_place(l, variable));

    struct activation *call = l->call;
    source_loc loc = l->b.loc;
    struct place *place = set_place(l, variable, value_place(zero_of(l, variable)));
    bool is_known = variable->storage != STORAGE_UNIFORM && variable->initializer != NULL &&
                    is_invariant(l, variable->initializer);
    l->failed |= l->folding && !is_known;
    l->call = NULL;
    if (is_known)
        *place = value_place(lower_value(l, variable->initializer));
    l->call = call;
    l->b.loc = loc;
    bool stays_visible = l->b.frame == NULL || ir_is_constant(place->value);
    if (!l->folding && !(is_known && stays_visible))
        map_put(l->scratch, &l->globals, pointer_key(variable), NULL);
    return place;
}

static void set_static(struct lowering *l, const struct decl *variable, struct ir_inst *value)
{
    locate(l, variable->loc);
    if (variable->marks & MARK_WRITTEN)
        write_place(l, global_place(l, variable), value);
    else
        set_place(l, variable, bind_variable(l, variable, value));
}

/* Makes `*global` if no earlier function has. */
static struct place private_place(struct lowering *l, struct ir_global **global, const char *name,
                                  const struct ir_type *type)
{
    if (*global == NULL) {
        *global = ir_global_new(l->module, name, l->b.loc, SPACE_PRIVATE, type);
        (*global)->initializer = ir_zero(l->module, type);
    }
    return memory_place((*global)->address);
}

/* A flag that starts false, and lasts as long as statics do. */
static struct place new_guard(struct lowering *l, struct ir_global **global)
{
    const struct ir_type *type = ir_scalar_type(l->types, IR_BOOL);
    if (l->keeps_statics)
        return private_place(l, global, "initialized", type);
    struct place guard = new_variable(l, type, false);
    write_place(l, &guard, ir_bool(l->module, false));
    return guard;
}

static bool is_kept(const struct lowering *l, const struct decl *variable)
{
    return l->keeps_statics && (variable->marks & MARK_WRITTEN);
}

/* One whose initializer is not invariant starts as zero, since another may read it early. */
static void make_static(struct lowering *l, struct decl *variable)
{
    bool is_late = !starts_invariant(l, variable);
    if (is_late && (variable->flags & DECL_IS_FUNCTION_LOCAL)) {
        struct place guard = new_guard(l, &declared_as(l, variable)->guard);
        map_put(l->scratch, &l->guards, pointer_key(variable),
                arena_copy(l->scratch, &guard, sizeof guard));
    }
    if (is_late && (l->keeps_statics || (variable->flags & DECL_IS_FUNCTION_LOCAL)))
        variable->marks |= MARK_WRITTEN;

    if (variable->owner != NULL && variable->owner->kind == DECL_STRUCT &&
        has_modifier(variable, MODIFIER_CONST) && variable->initializer == NULL)
        lower_error(l, variable->loc, "the constant '%s' is used, but it is never defined",
                    decl_name(l, variable));
    if (is_kept(l, variable) && type_holds_object(variable->type))
        lower_error(l, variable->loc,
                    "in a library that exports functions, a static object must be constant");
    if (is_kept(l, variable)) {
        struct place place = private_place(l, &declared_as(l, variable)->data,
                                           decl_name(l, variable), zero_of(l, variable)->type);
        place.precise = has_modifier(variable, MODIFIER_PRECISE);
        set_place(l, variable, place);
    } else if (variable->marks & MARK_WRITTEN) {
        set_place(l, variable, bind_variable(l, variable, is_late ? zero_of(l, variable) : NULL));
    }
}

/* Where statics are kept, the first function to run initializes them. */
static void begin_once(struct lowering *l, bool *has_begun)
{
    if (*has_begun || !l->keeps_statics || !ir_reachable(&l->b))
        return;
    *has_begun = true;
    struct place guard = new_guard(l, &l->statics_are_set);
    ir_begin_if(&l->b, ir_unary(&l->b, IR_NOT, read_place(l, &guard)), 0);
    write_place(l, &guard, ir_bool(l->module, true));
}

/* The order of invariant initializers cannot show. The others run in that of the source. */
static void initialize_statics(struct lowering *l, const struct program *program)
{
    VEC_FOR_EACH (item, &l->reached)
        if ((*item)->storage == STORAGE_STATIC && !is_kept(l, *item) && starts_invariant(l, *item))
            set_static(l, *item, initial_value(l, *item));

    bool has_begun = false;
    VEC_FOR_EACH (item, &l->reached) {
        if ((*item)->storage != STORAGE_STATIC || !is_kept(l, *item) || !starts_invariant(l, *item))
            continue;
        struct ir_inst *value = initial_value(l, *item);
        if (ir_is_constant(value)) {
            declared_as(l, *item)->data->initializer = value;
        } else {
            begin_once(l, &has_begun);
            set_static(l, *item, value);
        }
    }
    for (uint32_t i = 0; i < program->globals.count; i++) {
        struct decl *variable = program->globals.items[i];
        if (variable->kind != DECL_VARIABLE || variable->storage != STORAGE_STATIC ||
            (variable->flags & DECL_IS_FUNCTION_LOCAL) || !is_reached(l, variable) ||
            starts_invariant(l, variable))
            continue;
        begin_once(l, &has_begun);
        set_static(l, variable, initial_value(l, variable));
    }
    if (has_begun)
        ir_end(&l->b);
}

void bind_globals(struct lowering *l, const struct program *program)
{
    l->globals = l->guards = l->outgoing = (struct map){0};
    VEC_FOR_EACH (item, &l->reached) {
        struct decl *variable = *item;
        l->b.loc = variable->loc;
        if (variable->storage == STORAGE_SHARED)
            declare_shared(l, variable);
        if (variable->storage == STORAGE_STATIC)
            make_static(l, variable);
        else if (variable->storage == STORAGE_FOREIGN)
            set_place(l, variable, foreign_variable(l, variable));
        else if (variable->type->kind != TYPE_STRING && !is_placed_late(l, variable))
            set_place(l, variable, declared_place(l, variable));
    }
    initialize_statics(l, program);
}

void initialize_static_local(struct lowering *l, const struct decl *variable)
{
    const struct place *guard = map_get(&l->guards, pointer_key(variable));
    if (guard == NULL)
        return;
    struct ir_inst *is_due = ir_unary(&l->b, IR_NOT, read_place(l, guard));
    if (is_due->op != IR_CONSTANT) {
        ir_begin_if(&l->b, is_due, 0);
        set_static(l, variable, initial_value(l, variable));
        ir_end(&l->b);
    } else if (is_due->bits != 0) {
        set_static(l, variable, initial_value(l, variable));
    }
    write_place(l, guard, ir_bool(l->module, true));
}
