/* variable.c: local and global variables, and the constant buffers that hold the uniform ones. */
#include "compiler/parse/internal.h"

static bool is_unsized(const struct type *type)
{
    return type->kind == TYPE_ARRAY && type->length == 0;
}

/* What `auto` makes of a value's type. */
static const struct type *deduced_type(struct parser *parser, const struct expr *value)
{
    struct sema *sema = parser->sema;
    const struct type *type = value->type;
    if (type->kind != TYPE_OPAQUE && type->kind != TYPE_VOID)
        return without_literals(sema, type);
    diag_error(parser->diag, value->loc, "'auto' cannot stand for '%s'", type_name(sema, type));
    return sema->poison_type;
}

static void initialize(struct parser *parser, struct decl *variable, bool is_auto)
{
    struct sema *sema = parser->sema;
    if (!next_is(parser, TOKEN_ASSIGN) || parser->at.token[1].kind == TOKEN_SAMPLER_STATE) {
        skip_effect_annotations(parser);
        skip_effect_state(parser);
    }
    if (next_is(parser, TOKEN_LEFT_PAREN))
        refuse_construct(parser, next_loc(parser), "constructor arguments after a name are");
    struct expr *value = NULL;
    if (take_if(parser, TOKEN_ASSIGN))
        value = parse_initializer(parser, is_auto ? NULL : variable->type);
    if (is_auto && value != NULL) {
        variable->type = deduced_type(parser, value);
        value = convert(sema, value, variable->type);
    }
    variable->initializer = value;
    bool is_resource = variable->storage == STORAGE_UNIFORM && type_holds_object(variable->type);
    if (value != NULL && is_unsized(variable->type)) {
        variable->type = value->type;
    } else if (value == NULL && (is_auto || (is_unsized(variable->type) && !is_resource))) {
        diag_error(parser->diag, variable->loc, "'%s' needs an initializer to give it a %s",
                   spelled(parser, variable->name), is_auto ? "type" : "size");
        variable->type = sema->poison_type;
    }
}

void warn_of_loop_variable(struct parser *parser, const struct decl *variable)
{
    diag_warning(parser->diag, variable->loc, "for-redefinition",
                 "'%s' is declared again; before HLSL 2021 a loop's variable outlives the loop, "
                 "and the newer one is used",
                 spelled(parser, variable->name));
}

static void declare_local(struct parser *parser, struct decl *variable)
{
    uint32_t earlier = slot_of(parser, variable->name)->local;
    if (earlier <= parser->at.first_in_block) {
        bind_local(parser, variable);
    } else if (parser->locals.items[earlier - 1].is_loop_variable) {
        warn_of_loop_variable(parser, variable);
        bind_local(parser, variable);
    } else {
        declare(parser, variable);
    }
}

static void finish_local(struct parser *parser, struct decl *variable, bool is_auto,
                         stmt_tail *tail)
{
    uint32_t modifiers = variable->annotations->modifiers;
    if (modifiers & MODIFIER_STATIC) {
        variable->storage = STORAGE_STATIC;
        variable->flags |= DECL_IS_FUNCTION_LOCAL;
    } else {
        variable->index = parser->sema->function->variable_count++;
    }
    declare_local(parser, variable);
    initialize(parser, variable, is_auto);
    append_stmt(parser, tail, STMT_DECLARATION, variable->loc)->variable = variable;
}

static struct decl *new_buffer(struct parser *parser, name_id name, source_loc loc)
{
    struct decl *buffer = new_decl(parser, DECL_BUFFER, name, loc);
    buffer->storage = STORAGE_UNIFORM;
    buffer->type = parser->sema->void_type;
    VEC_PUSH(parser->arena, &parser->program->globals, buffer);
    return buffer;
}

/* A resource that is declared in a cbuffer takes its binding before that does. */
static void add_global(struct parser *parser, struct decl *variable, bool is_apart)
{
    decl_list *globals = &parser->program->globals;
    struct decl *buffer = parser->at.buffer;
    VEC_PUSH(parser->arena, globals, variable);
    struct decl **last = &VEC_LAST(globals);
    if (is_apart && buffer != NULL && !(buffer->flags & DECL_IS_TBUFFER) && last[-1] == buffer) {
        last[-1] = variable;
        last[0] = buffer;
    }
}

static void place_uniform(struct parser *parser, struct decl *variable)
{
    const struct attribute *attributes = variable->annotations->attributes;
    bool is_specialized = attribute_find(attributes, ATTRIBUTE_VK_CONSTANT_ID) != NULL;
    bool is_apart = is_specialized || attribute_find(attributes, ATTRIBUTE_VK_PUSH_CONSTANT) ||
                    attribute_find(attributes, ATTRIBUTE_VK_SHADER_RECORD) ||
                    attribute_find(attributes, ATTRIBUTE_VK_SHADER_RECORD_NV) ||
                    without_arrays(variable->type)->kind >= TYPE_RESOURCE ||
                    (parser->at.buffer == NULL && type_holds_only_objects(variable->type));
    if (!is_specialized)
        variable->initializer = NULL;
    if (!is_apart) {
        check_short_vectors(parser->sema, variable->loc, variable->type, "a constant buffer");
        struct decl *buffer = parser->at.buffer;
        if (buffer == NULL && parser->globals_buffer == NULL) {
            parser->globals_buffer =
                new_buffer(parser, name_of(parser->names, "$Globals"), variable->loc);
            parser->globals_buffer->owner = NULL;
        }
        if (buffer == NULL || variable->owner != buffer->owner)
            variable->home = variable->owner;
        variable->owner = buffer != NULL ? buffer : parser->globals_buffer;
        variable->index = variable->owner->members.count;
        VEC_PUSH(parser->arena, &variable->owner->members, variable);
    }
    if (parser->at.buffer != NULL)
        variable->flags |= DECL_IS_ENCLOSED;
    if (is_apart || type_holds_object(variable->type))
        add_global(parser, variable, is_apart);
    else if (attribute_find(attributes, ATTRIBUTE_VK_BINDING) != NULL)
        diag_error(parser->diag, variable->loc,
                   "'%s' is a member of '%s', and cannot have a binding",
                   spelled(parser, variable->name), spelled(parser, variable->owner->name));
}

/* Why a global cannot be as it is declared, or NULL. */
static const char *find_global_fault(const struct decl *variable)
{
    const struct type *element = without_arrays(variable->type);
    bool is_uniform = variable->storage == STORAGE_UNIFORM;
    if (element->kind == TYPE_POISON)
        return NULL;
    if (element->kind == TYPE_STRING && variable->initializer == NULL)
        return "is a string, and needs an initializer";
    if (attribute_find(variable->annotations->attributes, ATTRIBUTE_VK_CONSTANT_ID) != NULL) {
        if (!is_uniform)
            return "is a specialization constant, and cannot be static";
        if (variable->initializer == NULL || variable->type->kind != TYPE_SCALAR)
            return "is a specialization constant, and must be a scalar with an initializer";
    }
    if (element->kind != TYPE_RESOURCE)
        return NULL;
    bool is_subpass =
        element->shape == SHAPE_SUBPASS_INPUT || element->shape == SHAPE_SUBPASS_INPUT_MS;
    if (is_subpass && !is_uniform && variable->initializer == NULL)
        return "is a subpass input, and cannot be static";
    if (element != variable->type && variable->type->length != 1 &&
        element->shape == SHAPE_CONSTANT_BUFFER && type_holds_object(element->element))
        return "is an array of constant buffers, which cannot hold resources";
    return NULL;
}

void copy_written_uniforms(struct parser *parser)
{
    decl_list globals = {0};
    VEC_FOR_EACH (global, &parser->program->globals) {
        VEC_PUSH(parser->arena, &globals, *global);
        if ((*global)->kind != DECL_BUFFER)
            continue;
        VEC_FOR_EACH (member, &(*global)->members) {
            struct decl *copy = *member; /* the code already names this one */
            if (!(copy->flags & DECL_IS_ASSIGNED))
                continue;
            *member = arena_copy(parser->arena, copy, sizeof *copy);
            (*member)->flags &= ~(uint32_t)DECL_IS_ASSIGNED;
            copy->storage = STORAGE_STATIC;
            copy->owner = NULL;
            copy->initializer = check_name(parser->sema, copy->loc, *member);
            VEC_PUSH(parser->arena, &globals, copy);
        }
    }
    parser->program->globals = globals;
}

/* Whether inline SPIR-V says where the variable is. */
static bool is_foreign(struct parser *parser, const struct decl *variable)
{
    const struct annotations *annotations = variable->annotations;
    bool is_input = attribute_find(annotations->attributes, ATTRIBUTE_VK_EXT_BUILTIN_INPUT) != NULL;
    if (!is_input &&
        attribute_find(annotations->attributes, ATTRIBUTE_VK_EXT_BUILTIN_OUTPUT) == NULL)
        return attribute_find(annotations->attributes, ATTRIBUTE_VK_EXT_STORAGE_CLASS) != NULL;
    if (!(annotations->modifiers & MODIFIER_STATIC) ||
        is_input != ((annotations->modifiers & MODIFIER_CONST) != 0))
        diag_error(parser->diag, variable->loc, "a built-in %s",
                   is_input ? "input must be 'static const'"
                            : "output must be 'static', and not 'const'");
    return true;
}

static NEVER_INLINE void finish_global(struct parser *parser, struct decl *variable, bool is_auto)
{
    uint32_t modifiers = variable->annotations->modifiers;
    if (is_foreign(parser, variable))
        variable->storage = STORAGE_FOREIGN;
    else if (modifiers & MODIFIER_GROUPSHARED)
        variable->storage = STORAGE_SHARED;
    else if ((modifiers & MODIFIER_STATIC) || variable->type->kind == TYPE_STRING)
        variable->storage = STORAGE_STATIC;
    else
        variable->storage = STORAGE_UNIFORM;
    declare(parser, variable);
    /* In DXC, the members of a buffer are global even if it stands in a namespace. */
    if (parser->at.buffer != NULL && parser->at.buffer->owner == variable->owner &&
        find_declared(parser, parser->global_scope, variable->name) == NULL)
        bind_in_scope(parser, parser->global_scope, variable);
    initialize(parser, variable, is_auto);
    const char *fault = find_global_fault(variable);
    if (fault != NULL)
        diag_error(parser->diag, variable->loc, "'%s' %s", spelled(parser, variable->name), fault);
    if (variable->type->kind == TYPE_STRING)
        return;
    if (variable->storage == STORAGE_UNIFORM)
        place_uniform(parser, variable);
    else
        VEC_PUSH(parser->arena, &parser->program->globals, variable);
}

/* `int S::count = 1;` */
static NEVER_INLINE struct decl *define_static_member(struct parser *parser, struct decl *written,
                                                      struct scope *within)
{
    struct decl *member = find_declared(parser, within, written->name);
    if (member == NULL || member->kind != DECL_VARIABLE || member->storage != STORAGE_STATIC) {
        syntax_error(parser, written->loc, "'%s' was not declared as a static member",
                     spelled(parser, written->name));
        return written;
    }
    struct scope *outer = parser->at.scope;
    parser->at.scope = within;
    initialize(parser, written, false);
    parser->at.scope = outer;
    if (is_unsized(member->type) && written->type->element == member->type->element)
        member->type = written->type;
    bool differs = written->type != member->type && written->type->kind != TYPE_POISON;
    if (differs ||
        (written->initializer != NULL && member->initializer != NULL && !within->instance)) {
        report_redefinition(parser, written->loc, member);
    } else if (written->initializer != NULL) {
        /* It is initialized where it is defined, after the globals that it may read. */
        decl_list *globals = &parser->program->globals;
        uint32_t index = globals->count - 1;
        while (globals->items[index] != member)
            index--;
        memmove(&globals->items[index], &globals->items[index + 1],
                (globals->count - 1 - index) * sizeof member);
        VEC_LAST(globals) = member;
        keep_discarded_bodies(parser);
        member->initializer = written->initializer;
    }
    return member;
}

static const struct type *check_variable_type(struct parser *parser,
                                              const struct declarator *declarator, enum role role)
{
    const struct type *type =
        require_complete(parser, declarator->loc, declarator->type, "a variable");
    if (without_arrays(type)->kind != TYPE_STRING ||
        (type->kind == TYPE_STRING && role == ROLE_GLOBAL))
        return type;
    diag_error(parser->diag, declarator->loc, "a string can only be a single global variable");
    return parser->sema->poison_type;
}

struct decl *finish_variable(struct parser *parser, const struct specifiers *specifiers,
                             struct declarator *declarator, stmt_tail *tail)
{
    enum role role = tail != NULL ? ROLE_LOCAL : open_struct(parser) ? ROLE_FIELD : ROLE_GLOBAL;
    struct decl *variable = new_decl(parser, DECL_VARIABLE, declarator->name, declarator->loc);
    bool is_auto = declarator->type == NULL;
    if (!is_auto)
        variable->type = check_variable_type(parser, declarator, role);
    variable->annotations = check_annotations(parser, role, specifiers, declarator);
    if (declarator->within != NULL && role == ROLE_GLOBAL)
        return define_static_member(parser, variable, declarator->within);
    if (declarator->within != NULL)
        diag_error(parser->diag, variable->loc, "this name cannot be qualified here");
    if (role == ROLE_LOCAL)
        finish_local(parser, variable, is_auto, tail);
    else
        finish_global(parser, variable, is_auto);
    return variable;
}

void parse_buffer(struct parser *parser, struct attribute *attributes)
{
    const struct token *keyword = take(parser);
    bool is_tbuffer = keyword->kind == TOKEN_TBUFFER;
    struct declarator declarator = {.loc = next_loc(parser)};
    declarator.name = expect_name(parser);
    declarator.annotations.attributes = attributes;
    parse_annotations(parser, &declarator);
    struct annotations *annotations = &declarator.annotations;
    char letter = is_tbuffer ? 't' : 'b';
    if (annotations->binding.letter != '\0' && annotations->binding.letter != letter)
        diag_error(parser->diag, annotations->binding.loc, "a %s needs a '%c' register, not '%c'",
                   token_kind_text(keyword->kind), letter, annotations->binding.letter);
    if (annotations->has_pack_offset)
        diag_error(parser->diag, declarator.loc,
                   "packoffset is for a buffer's members, not for the buffer");
    annotations->attributes = keep_attributes(parser, annotations->attributes, ON_VARIABLE);
    skip_effect_annotations(parser);
    expect(parser, TOKEN_LEFT_BRACE);

    struct decl *outer = parser->at.buffer;
    struct decl *buffer = new_buffer(parser, declarator.name, declarator.loc);
    buffer->flags |= is_tbuffer ? DECL_IS_TBUFFER : 0;
    buffer->annotations = arena_copy(parser->arena, annotations, sizeof *annotations);
    parser->at.buffer = buffer;
    parse_declarations(parser);
    parser->at.buffer = outer;
    expect(parser, TOKEN_RIGHT_BRACE);
    check_pack_offsets(parser, buffer);
}
