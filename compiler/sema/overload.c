/* overload.c: chooses among the user's functions. Unlike C++, HLSL sums the costs of the arguments'
 * conversions, and the lowest sum wins. */
#include "compiler/parse/parse.h"
#include "compiler/sema/internal.h"

#include <inttypes.h>

enum {
    MAX_CANDIDATE_NOTES = 8
};

enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_DEDUCTION,
    OBSTACLE_NOT_TEMPLATE,
    OBSTACLE_COUNT,
    OBSTACLE_CONVERSION,
    OBSTACLE_NOT_WRITABLE,
    OBSTACLE_COPY_BACK,
};

struct candidate {
    struct decl *function; /* the template, if nothing could be deduced */
    uint64_t cost;
    enum obstacle obstacle;
    uint32_t argument; /* that meets the obstacle */
};

const char *argument_types(struct sema *sema, const struct call *call)
{
    struct buffer out = {.arena = sema->context->arena};
    buffer_puts(&out, "(");
    for (uint32_t i = 0; i < call->count; i++)
        buffer_printf(&out, "%s%s", i > 0 ? ", " : "", type_name(sema, call->arguments[i]->type));
    buffer_puts(&out, ")");
    return buffer_text(&out);
}

bool is_global_resource(const struct decl *parameter, const struct expr *argument)
{
    if (!type_holds_object(parameter->type) || is_writable(argument))
        return false;
    const struct decl *variable = place_variable(argument);
    return variable != NULL && variable->storage == STORAGE_UNIFORM;
}

static enum obstacle add_cost(struct candidate *candidate, uint64_t cost, enum obstacle otherwise)
{
    if (cost == NO_CONVERSION)
        return otherwise;
    candidate->cost += cost;
    return OBSTACLE_NONE;
}

static enum obstacle weigh_argument(struct sema *sema, struct candidate *candidate,
                                    const struct decl *parameter, const struct expr *argument)
{
    uint32_t modifiers = parameter->annotations->modifiers;
    const struct type *type = parameter->type;
    if (!(modifiers & MODIFIER_OUT) && type == argument->type)
        return OBSTACLE_NONE;
    if (!(modifiers & MODIFIER_OUT) || type->kind == TYPE_POISON ||
        is_global_resource(parameter, argument))
        return add_cost(candidate, argument_cost(sema, argument, type), OBSTACLE_CONVERSION);
    uint64_t inwards = implicit_cost(sema, argument->type, type);
    if (modifiers & MODIFIER_IN && add_cost(candidate, inwards, OBSTACLE_CONVERSION))
        return OBSTACLE_CONVERSION;
    if (!is_writable(argument))
        return OBSTACLE_NOT_WRITABLE;
    return add_cost(candidate, implicit_cost(sema, type, argument->type), OBSTACLE_COPY_BACK);
}

/* How many arguments a call must give. */
static uint32_t required_count(const struct decl *function)
{
    uint32_t end = function->members.count;
    while (end > 0 && function->members.items[end - 1]->initializer != NULL)
        end--;
    return end - first_parameter(function);
}

/* Gives up once the cost is above `bound`. */
static ALWAYS_INLINE struct candidate weigh(struct sema *sema, struct decl *overload,
                                            const struct call *call, uint64_t bound)
{
    struct decl *function = overload;
    if (overload->kind == DECL_TEMPLATE)
        function = deduce_function(sema, overload, call);
    else if (call->template_arguments != NULL)
        return (struct candidate){overload, .obstacle = OBSTACLE_NOT_TEMPLATE};
    if (function == NULL)
        return (struct candidate){overload, .obstacle = OBSTACLE_DEDUCTION};

    struct candidate candidate = {.function = function};
    uint32_t first = first_parameter(function), count = function->members.count - first;
    if (call->count > count || (call->count < count && call->count < required_count(function)))
        candidate.obstacle = OBSTACLE_COUNT;
    for (uint32_t i = 0;
         i < call->count && candidate.obstacle == OBSTACLE_NONE && candidate.cost <= bound; i++) {
        candidate.argument = i;
        candidate.obstacle = weigh_argument(sema, &candidate, function->members.items[first + i],
                                            call->arguments[i]);
    }
    return candidate;
}

static const char *describe_count(struct sema *sema, const struct decl *function,
                                  const struct call *call)
{
    uint32_t least = required_count(function);
    uint32_t most = function->members.count - first_parameter(function);
    uint32_t bound = call->count < least ? least : most;
    const char *limit = least == most ? "" : call->count < least ? "at least " : "at most ";
    return arena_printf(sema->nodes, "it takes %s%" PRIu32 " argument%s, not %" PRIu32, limit,
                        bound, bound == 1 ? "" : "s", call->count);
}

static const char *describe_obstacle(struct sema *sema, const struct candidate *candidate,
                                     const struct call *call)
{
    const struct decl *function = candidate->function;
    if (candidate->obstacle == OBSTACLE_DEDUCTION)
        return "its template arguments cannot be deduced or substituted";
    if (candidate->obstacle == OBSTACLE_NOT_TEMPLATE)
        return "it is not a template";
    if (candidate->obstacle == OBSTACLE_COUNT)
        return describe_count(sema, function, call);
    uint32_t index = candidate->argument;
    const char *given = type_name(sema, call->arguments[index]->type);
    const char *wanted =
        type_name(sema, function->members.items[first_parameter(function) + index]->type);
    if (candidate->obstacle == OBSTACLE_NOT_WRITABLE)
        return arena_printf(
            sema->nodes, "argument %" PRIu32 " is an output, and cannot be assigned to", index + 1);
    bool is_back = candidate->obstacle == OBSTACLE_COPY_BACK;
    return arena_printf(sema->nodes, "argument %" PRIu32 " does not convert %sfrom '%s' to '%s'",
                        index + 1, is_back ? "back " : "", is_back ? wanted : given,
                        is_back ? given : wanted);
}

/* Lists the candidates that cost `tie`; or, if that is NO_CONVERSION, why none fits. */
static COLD void explain(struct sema *sema, struct decl *overloads, const struct call *call,
                         uint64_t tie)
{
    refuse(sema, call->loc, "%s call to '%s' with %s",
           tie == NO_CONVERSION ? "no matching function for" : "ambiguous",
           sema_name(sema, overloads->name), argument_types(sema, call));
    uint32_t notes = 0;
    for (struct decl *overload = overloads; overload != NULL && notes < MAX_CANDIDATE_NOTES;
         overload = overload->next_overload) {
        struct candidate candidate = weigh(sema, overload, call, NO_CONVERSION);
        if (tie == NO_CONVERSION)
            diag_note(sema->diag, overload->loc, "candidate not viable: %s",
                      describe_obstacle(sema, &candidate, call));
        else if (candidate.obstacle == OBSTACLE_NONE && candidate.cost == tie)
            diag_note(sema->diag, overload->loc, "candidate function");
        else
            continue;
        notes++;
    }
}

struct decl *choose_overload(struct sema *sema, struct decl *overloads, const struct call *call)
{
    struct candidate best = {.cost = NO_CONVERSION};
    bool best_is_template = false, is_tied = false;
    for (struct decl *overload = overloads; overload != NULL; overload = overload->next_overload) {
        struct candidate candidate = weigh(sema, overload, call, best.cost);
        bool is_template = overload->kind == DECL_TEMPLATE;
        if (candidate.obstacle != OBSTACLE_NONE || candidate.cost > best.cost ||
            candidate.function == best.function)
            continue;
        if (candidate.cost < best.cost || (best_is_template && !is_template)) {
            best = candidate;
            best_is_template = is_template;
            is_tied = false;
        } else if (is_template == best_is_template) {
            is_tied = true;
        }
    }
    if (best.function != NULL && !is_tied)
        return best.function;
    explain(sema, overloads, call, best.cost);
    return NULL;
}
