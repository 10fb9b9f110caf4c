/* instance.c: parses a template's declaration with its parameters bound, once for each distinct
 * list of arguments. */
#include "compiler/parse/internal.h"

#include <inttypes.h>

enum {
    MAX_INSTANCES = 1 << 16,
    MAX_INSTANCE_NAME = 256,
    /* Those that tell two arguments apart. */
    ARGUMENT_MODIFIERS = MODIFIER_CONST | NORMS | TYPE_IS_REFERENCE,
};

struct decl *new_binding(struct parser *parser, name_id name, struct template_argument argument)
{
    struct decl *decl = arena_alloc(parser->sema->nodes, sizeof *decl);
    bool is_type = argument.value == NULL;
    *decl = (struct decl){
        .kind = is_type ? DECL_ALIAS : DECL_CONSTANT,
        .name = name,
        .loc = argument.loc,
        .type = is_type ? argument.type.type : argument.value->type,
        .annotations = plain_annotations(parser, is_type ? argument.type.modifiers : 0),
        .initializer = argument.value,
    };
    return decl;
}

const struct diag_trail *new_trail(struct parser *parser, source_loc loc, const struct decl *decl)
{
    struct diag_trail *trail = ARENA_NEW(parser->arena, struct diag_trail);
    *trail = (struct diag_trail){
        parser->diag->trail,
        loc,
        arena_printf(parser->arena, "in the instance of '%s' that is needed here",
                     spelled(parser, decl->name)),
    };
    return trail;
}

/* Goes to the start of the declaration, with as many parameters bound as there are arguments. */
static void enter_pattern(struct parser *parser, const struct pattern *pattern,
                          const argument_list *arguments, struct interruption *saved)
{
    struct passage passage = pattern->declaration;
    passage.horizon = MAX(passage.horizon, MIN(parser->at.horizon, parser->order));
    passage.trail = parser->diag->trail;
    enter_passage(parser, &passage, saved);
    for (uint32_t i = 0; arguments != NULL && i < arguments->count; i++) {
        name_id name = pattern->parameters.items[i].name;
        if (name != NO_NAME)
            bind_local(parser, new_binding(parser, name, arguments->items[i]));
    }
    parser->at.first_in_block = parser->locals.count;
}

/* The constant that a value parameter takes, in the lasting arena; or NULL. */
static struct expr *check_value_argument(struct parser *parser,
                                         const struct template_parameter *parameter,
                                         struct expr *value)
{
    struct sema *sema = parser->sema;
    parser->at.token = parameter->type;
    const struct type *type = parse_type(parser).type;
    int64_t number;
    if (type->kind == TYPE_POISON ||
        !check_integer_constant(sema, value, "a template's argument", &number))
        return NULL;
    if (!is_integral(type)) {
        diag_error(parser->diag, parameter->loc,
                   "a template's value must be an integer or an enum, not '%s'",
                   type_name(sema, type));
        return NULL;
    }
    if (type->kind == TYPE_ENUM && is_poison(convert(sema, value, type)))
        return NULL;
    return new_integer(sema, value->loc, type, type->scalar == SCALAR_BOOL ? number != 0 : number);
}

/* `vector`, or a template's name within itself, was read as an instance. */
static bool check_type_argument(struct parser *parser, const struct template_parameter *parameter,
                                struct template_argument *argument)
{
    const struct type *type = argument->type.type;
    if (type->kind == TYPE_POISON)
        return false;
    if (!parameter->is_template && type->kind != TYPE_OPAQUE)
        return true;
    const struct type *template = template_type(parser, type);
    if (parameter->is_template ? template == NULL : template == type) {
        diag_error(parser->diag, argument->loc, "this template argument must be a %s",
                   parameter->is_template ? "template" : "type, not a template");
        return false;
    }
    if (parameter->is_template)
        argument->type.type = template;
    return true;
}

static bool complete_argument(struct parser *parser, const struct template_parameter *parameter,
                              source_loc loc, struct template_argument *argument)
{
    if (argument->value == NULL && argument->type.type == NULL) {
        if (parameter->fallback == NULL) {
            diag_error(parser->diag, loc, "too few template arguments");
            return false;
        }
        parser->at.token = parameter->fallback;
        parser->at.half_shift = false;
        *argument = parse_template_argument(parser);
    }
    if ((argument->value != NULL) != (parameter->type != NULL)) {
        if (argument->value == NULL ? argument->type.type->kind != TYPE_POISON
                                    : !is_poison(argument->value))
            diag_error(parser->diag, argument->loc, "this template argument must be a %s",
                       parameter->type != NULL ? "value" : "type");
        return false;
    }
    argument->type.modifiers &= ARGUMENT_MODIFIERS;
    if (argument->value == NULL)
        return check_type_argument(parser, parameter, argument);
    argument->value = check_value_argument(parser, parameter, argument->value);
    return argument->value != NULL;
}

bool complete_arguments(struct parser *parser, const struct pattern *pattern, source_loc loc,
                        argument_list *arguments)
{
    uint32_t count = pattern->parameters.count;
    if (arguments->count > count) {
        diag_error(parser->diag, loc, "too many template arguments");
        return false;
    }
    argument_list complete = {ARENA_ARRAY(parser->arena, struct template_argument, count), count,
                              count};
    for (uint32_t i = 0; i < arguments->count; i++)
        complete.items[i] = arguments->items[i];
    struct interruption saved;
    enter_pattern(parser, pattern, NULL, &saved);
    bool is_sound = true;
    for (uint32_t i = 0; i < count && is_sound; i++) {
        const struct template_parameter *parameter = &pattern->parameters.items[i];
        is_sound =
            complete_argument(parser, parameter, loc, &complete.items[i]) && !has_stopped(parser);
        if (is_sound && parameter->name != NO_NAME)
            bind_local(parser, new_binding(parser, parameter->name, complete.items[i]));
    }
    leave_passage(parser, &saved);
    *arguments = complete;
    return is_sound;
}

static bool same_arguments(const argument_list *a, const argument_list *b)
{
    for (uint32_t i = 0; i < a->count; i++) {
        if (!same_argument(a->items[i], b->items[i]))
            return false;
    }
    return true;
}

static bool is_same_instance(const void *item, const void *wanted)
{
    const struct instance *a = item;
    const struct instance *b = wanted;
    return a->template == b->template && same_arguments(&a->arguments, &b->arguments);
}

/* A new one has no `decl` yet. */
static struct instance *intern_instance(struct parser *parser, struct decl *template,
                                        argument_list arguments)
{
    uint64_t hash = pointer_key(template);
    VEC_FOR_EACH (argument, &arguments)
        hash = hash_mix(hash, argument->value != NULL ? (uint32_t)argument->value->bits
                                                      : argument->type.type->id);
    struct instance wanted = {.template = template, .arguments = arguments};
    struct instance *instance = set_find(&parser->instances, hash, is_same_instance, &wanted);
    if (instance != NULL)
        return instance;
    if (parser->instances.count >= MAX_INSTANCES) {
        parser->diag->muted = 0;
        context_fatal(parser->sema->context, template->loc, "templates have more than %d instances",
                      MAX_INSTANCES);
    }
    instance = arena_copy(parser->arena, &wanted, sizeof wanted);
    set_add(parser->arena, &parser->instances, hash, instance);
    return instance;
}

/* `Pair<float, 2>` */
static name_id instance_name(struct parser *parser, const struct instance *instance)
{
    struct buffer text = {.arena = parser->arena};
    buffer_puts(&text, spelled(parser, instance->template->name));
    VEC_FOR_EACH (argument, &instance->arguments) {
        const struct expr *value = argument->value;
        buffer_puts(&text, argument == instance->arguments.items ? "<" : ", ");
        if (text.size > MAX_INSTANCE_NAME)
            break;
        if (value == NULL)
            buffer_printf(&text, "%.*s", MAX_INSTANCE_NAME,
                          type_name(parser->sema, argument->type.type));
        else
            buffer_printf(&text, "%" PRId64, signed_value(value));
    }
    buffer_puts(&text, ">");
    return name_of(parser->names, buffer_text(&text));
}

struct instance *struct_instance(struct parser *parser, struct decl *template,
                                 argument_list arguments)
{
    struct instance *instance = intern_instance(parser, template, arguments);
    if (instance->decl != NULL)
        return instance;
    struct interruption saved;
    enter_pattern(parser, template->pattern, NULL, &saved);
    struct decl *record = new_struct(parser, instance_name(parser, instance), template->loc);
    record->scope->instance = instance;
    instance->decl = record;
    bind_in_scope(
        parser, record->scope,
        new_binding(parser, template->name, (struct template_argument){.type.type = record->type}));
    VEC_PUSH(parser->arena, &template->pattern->instances, instance);
    leave_passage(parser, &saved);
    return instance;
}

/* Errors between these two are counted, and neither shown nor kept. */
static uint32_t begin_trial(struct parser *parser)
{
    parser->diag->muted++;
    return parser->diag->error_count - parser->errors_in_instances;
}

static bool end_trial(struct parser *parser, uint32_t errors)
{
    errors += parser->errors_in_instances;
    bool succeeded = parser->diag->error_count == errors;
    parser->diag->error_count = errors;
    parser->diag->muted--;
    return succeeded;
}

/* Whether `S<...>` in a specialization or a member can be made to name the instance. */
static bool matches_instance(struct deduction *deduction, const struct instance *instance)
{
    struct parser *parser = deduction->parser;
    const struct pattern *pattern = deduction->pattern;
    source_loc loc = pattern->arguments->loc;
    if (!deduce_from_arguments(deduction, pattern->arguments, &instance->arguments))
        return false;
    uint32_t errors = begin_trial(parser);
    bool matches = complete_arguments(parser, pattern, loc, &deduction->arguments);
    if (matches) {
        struct interruption saved;
        enter_pattern(parser, pattern, &deduction->arguments, &saved);
        parser->at.token = pattern->arguments;
        argument_list written = parse_template_arguments(parser);
        matches = complete_arguments(parser, instance->template->pattern, loc, &written) &&
                  same_arguments(&written, &instance->arguments);
        leave_passage(parser, &saved);
    }
    return end_trial(parser, errors) && matches;
}

static struct deduction choose_specialization(struct parser *parser,
                                              const struct instance *instance, source_loc loc)
{
    const struct pattern *primary = instance->template->pattern;
    struct deduction best = {.pattern = primary, .arguments = instance->arguments};
    bool is_ambiguous = false;
    for (uint32_t i = 0; i < primary->specializations.count; i++) {
        struct deduction deduction = new_deduction(parser, primary->specializations.items[i]);
        if (!matches_instance(&deduction, instance))
            continue;
        bool is_tie = best.pattern != primary && deduction.specificity == best.specificity;
        if (is_tie && best.pattern->has_body) {
            is_ambiguous |= deduction.pattern->has_body;
        } else if (deduction.specificity >= best.specificity) {
            best = deduction;
            is_ambiguous = false;
        }
    }
    if (is_ambiguous)
        diag_error(parser->diag, loc, "several specializations fit '%s' equally well",
                   spelled(parser, instance_name(parser, instance)));
    return best;
}

void instantiate_member(struct parser *parser, const struct pattern *member,
                        const struct instance *instance)
{
    struct deduction deduction = new_deduction(parser, member);
    if (instance->is_specialized || !(instance->decl->flags & DECL_IS_DEFINED) ||
        !matches_instance(&deduction, instance) || deduction.specificity != instance->specificity)
        return;
    struct interruption saved;
    enter_pattern(parser, member, &deduction.arguments, &saved);
    parse_declaration(parser, NULL, NULL);
    leave_passage(parser, &saved);
}

/* A mistake in a struct's members is an error even where it is found during a trial. */
void complete_instance(struct parser *parser, struct instance *instance, source_loc loc)
{
    struct decl *record = instance->decl;
    if ((record->flags & DECL_IS_DEFINED) || instance->is_being_read || instance->is_specialized)
        return;
    struct deduction chosen = choose_specialization(parser, instance, loc);
    const struct pattern *pattern = chosen.pattern;
    if (!pattern->has_body)
        return;
    instance->is_being_read = true;
    instance->specificity = chosen.specificity;
    struct interruption saved;
    enter_pattern(parser, pattern, NULL, &saved);
    parser->diag->trail = new_trail(parser, loc, record);
    uint32_t muted = parser->diag->muted;
    uint32_t other_errors = parser->diag->error_count - parser->errors_in_instances;
    parser->diag->muted = 0;

    struct scope *parameters = new_scope(parser, pattern->declaration.scope, NULL);
    for (uint32_t i = 0; i < chosen.arguments.count; i++)
        bind_in_scope(
            parser, parameters,
            new_binding(parser, pattern->parameters.items[i].name, chosen.arguments.items[i]));
    record->scope->parent = parser->at.scope = parameters;
    take(parser);
    set_struct_attributes(parser, record, parse_attributes(parser, NULL));
    if (!has_stopped(parser))
        parser->at.token = pattern->signature;
    parse_struct_body(parser, record);
    parser->diag->muted += muted;
    parser->errors_in_instances = parser->diag->error_count - other_errors;
    leave_passage(parser, &saved);
    instance->is_being_read = false;

    const struct pattern *primary = instance->template->pattern;
    for (uint32_t i = 0; i < primary->members.count; i++)
        instantiate_member(parser, primary->members.items[i], instance);
}

struct qualified_type instantiate_type(struct parser *parser, struct decl *template, source_loc loc,
                                       argument_list arguments)
{
    const struct pattern *pattern = template->pattern;
    if (has_stopped(parser) || !complete_arguments(parser, pattern, loc, &arguments))
        return (struct qualified_type){parser->sema->poison_type, 0};
    if (pattern->kind == PATTERN_STRUCT) {
        struct instance *instance = struct_instance(parser, template, arguments);
        complete_instance(parser, instance, loc);
        return (struct qualified_type){instance->decl->type, 0};
    }
    struct instance *instance = intern_instance(parser, template, arguments);
    if (instance->decl == NULL || instance->decl->type->kind == TYPE_POISON) {
        struct interruption saved;
        enter_pattern(parser, pattern, &arguments, &saved);
        parser->diag->trail = new_trail(parser, loc, template);
        parser->at.token += 2;
        instance->decl = parse_alias(parser, template->name, template->loc);
        expect(parser, TOKEN_SEMICOLON);
        leave_passage(parser, &saved);
    }
    return (struct qualified_type){instance->decl->type, instance->decl->annotations->modifiers};
}

struct decl *instantiate_variable(struct parser *parser, struct decl *template, source_loc loc,
                                  argument_list arguments)
{
    if (has_stopped(parser) || !complete_arguments(parser, template->pattern, loc, &arguments))
        return NULL;
    struct instance *instance = intern_instance(parser, template, arguments);
    if (instance->decl != NULL)
        return instance->decl;
    struct deduction chosen = choose_specialization(parser, instance, loc);
    struct interruption saved;
    enter_pattern(parser, chosen.pattern, &chosen.arguments, &saved);
    parser->diag->trail = new_trail(parser, loc, template);
    struct specifiers specifiers;
    parse_specifiers(parser, NULL, &specifiers);
    struct declarator declarator;
    parse_declarator(parser, &specifiers, &declarator);
    if (next_is(parser, TOKEN_LESS))
        parser->at.token = skip_angles(parser, &chosen.pattern->parameters, parser->at.token);
    parser->at.scope = new_scope(parser, parser->at.scope, NULL);
    declarator.name = instance_name(parser, instance);
    declarator.within = NULL;
    struct decl *variable = finish_variable(parser, &specifiers, &declarator, NULL);
    expect(parser, TOKEN_SEMICOLON);
    leave_passage(parser, &saved);
    if (parser->diag->muted == 0 ||
        (variable->initializer != NULL && !is_poison(variable->initializer)))
        instance->decl = variable;
    return variable;
}

static struct decl *substitute_function(struct parser *parser, const struct pattern *pattern,
                                        const argument_list *arguments)
{
    struct interruption saved;
    enter_pattern(parser, pattern, arguments, &saved);
    struct specifiers specifiers;
    parse_specifiers(parser, NULL, &specifiers);
    struct declarator declarator;
    parse_declarator(parser, &specifiers, &declarator);
    struct decl *function = parse_function(parser, &specifiers, &declarator);
    leave_passage(parser, &saved);
    return function;
}

struct decl *instantiate_function(struct parser *parser, struct decl *template, source_loc loc,
                                  argument_list arguments)
{
    uint32_t errors = begin_trial(parser);
    struct instance *instance = NULL;
    if (complete_arguments(parser, template->pattern, loc, &arguments))
        instance = intern_instance(parser, template, arguments);
    if (instance == NULL || instance->decl != NULL) {
        end_trial(parser, errors);
        return instance != NULL ? instance->decl : NULL;
    }
    struct decl *function = substitute_function(parser, template->pattern, &arguments);
    if (!end_trial(parser, errors))
        return NULL;
    function->definition->instance = instance;
    instance->decl = function;
    return function;
}

void find_instance_body(struct parser *parser, struct decl *function)
{
    const struct instance *instance = function->definition->instance;
    const struct pattern *definition = instance->template->pattern->definition;
    if (definition == NULL)
        return;
    const struct decl *defined = substitute_function(parser, definition, &instance->arguments);
    if (same_parameters(function, defined))
        merge_function(parser, function, defined);
}
