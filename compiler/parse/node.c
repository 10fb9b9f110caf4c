/* node.c: how the attributes of a work graph's node must agree. */
#include "compiler/parse/internal.h"

enum {
    MAX_GRID_SIDE = 65535,
    MAX_GRID_SIZE = (1 << 24) - 1,
};

static void check_grid(struct parser *parser, const struct attribute *grid, bool broadcasts)
{
    const char *name = attribute_info[grid->kind].spelling;
    int64_t size = 1;
    for (uint32_t i = 0; i < grid->count; i++) {
        int64_t side = grid->arguments[i].integer;
        size = side <= MAX_GRID_SIDE ? size * side : 0;
    }
    if (!broadcasts)
        diag_error(parser->diag, grid->loc, "'%s' is only for a broadcasting node", name);
    else if (size < 1 || size > MAX_GRID_SIZE)
        diag_error(parser->diag, grid->loc,
                   "the sides of '%s' must be between 1 and %d, and their product at most %d", name,
                   MAX_GRID_SIDE, MAX_GRID_SIZE);
}

static bool has_shape(const struct decl *parameter, enum resource_shape shape)
{
    return parameter->type->kind == TYPE_RESOURCE && parameter->type->shape == shape;
}

static bool is_output(const struct decl *parameter)
{
    return has_shape(parameter, SHAPE_NODE_OUTPUT) || has_shape(parameter, SHAPE_NODE_OUTPUT_ARRAY);
}

static bool names_other_output(struct parser *parser, const struct decl *parameter,
                               const char *name)
{
    VEC_FOR_EACH (other, &parameter->owner->members) {
        if (*other != parameter && is_output(*other) &&
            text_equal(spelled(parser, (*other)->name), name))
            return true;
    }
    return false;
}

/* Why a parameter cannot have the attribute, or NULL. */
static const char *find_fault(struct parser *parser, const struct decl *parameter,
                              const struct attribute *attribute, bool coalesces)
{
    switch (attribute->kind) {
    case ATTRIBUTE_MAX_RECORDS:
        if (is_output(parameter) || (coalesces && has_shape(parameter, SHAPE_NODE_INPUT)))
            return NULL;
        return "is only for an output, or the input of a coalescing node";
    case ATTRIBUTE_MAX_RECORDS_SHARED_WITH:
        if (!names_other_output(parser, parameter, attribute->arguments[0].text))
            return "must name another output";
        return is_output(parameter) ? NULL : "is only for an output";
    case ATTRIBUTE_ALLOW_SPARSE_NODES:
    case ATTRIBUTE_NODE_ID:
        return is_output(parameter) ? NULL : "is only for an output";
    case ATTRIBUTE_NODE_ARRAY_SIZE:
    case ATTRIBUTE_UNBOUNDED_SPARSE_NODES:
        return has_shape(parameter, SHAPE_NODE_OUTPUT_ARRAY) ? NULL
                                                             : "is only for an array of outputs";
    default:
        return NULL;
    }
}

void check_node(struct parser *parser, const struct decl *function)
{
    const struct attribute *attributes = function->annotations->attributes;
    const struct attribute *launch = attribute_find(attributes, ATTRIBUTE_NODE_LAUNCH);
    const struct attribute *threads = attribute_find(attributes, ATTRIBUTE_NUM_THREADS);
    const struct attribute *grid = attribute_find(attributes, ATTRIBUTE_NODE_DISPATCH_GRID);
    if (grid == NULL)
        grid = attribute_find(attributes, ATTRIBUTE_NODE_MAX_DISPATCH_GRID);
    const char *mode = launch != NULL ? launch->arguments[0].text : "broadcasting";
    bool broadcasts = text_equal(mode, "broadcasting");
    if (!text_equal(mode, "thread") && threads == NULL)
        diag_error(parser->diag, function->loc, "a %s node needs the attribute 'numthreads'", mode);
    if (text_equal(mode, "thread") && threads != NULL && group_size(threads) != 1)
        diag_error(parser->diag, threads->loc, "a thread node has exactly one thread");
    if (grid != NULL)
        check_grid(parser, grid, broadcasts);
    else if (broadcasts)
        diag_error(parser->diag, function->loc,
                   "a broadcasting node needs 'nodedispatchgrid' or 'nodemaxdispatchgrid'");

    VEC_FOR_EACH (parameter, &function->members) {
        for (const struct attribute *it = (*parameter)->annotations->attributes; it != NULL;
             it = it->next) {
            const char *fault = find_fault(parser, *parameter, it, text_equal(mode, "coalescing"));
            if (fault != NULL)
                diag_error(parser->diag, it->loc, "'%s' %s", attribute_info[it->kind].spelling,
                           fault);
        }
    }
}
