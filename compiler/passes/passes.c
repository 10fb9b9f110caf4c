/* passes.c: the order of the passes. Each but the first looks before it rebuilds, so a simple
 * shader is copied once. */
#include "compiler/passes/internal.h"

#include "compiler/ir/verify.h"

enum {
    ROUND_LIMIT = 8
};

struct pipeline {
    struct pass_context context;
    bool verify;
};

static bool has_failed(const struct pipeline *p)
{
    return p->context.module->context->diag.error_count != 0;
}

static bool apply(struct pipeline *p, function_pass *pass, const char *name)
{
    struct ir_module *module = p->context.module;
    bool changed = false;
    for (uint32_t i = 0; i < module->functions.count && !has_failed(p); i++) {
        arena_reset(p->context.scratch);
        if (module->functions.items[i]->body != NULL)
            changed |= pass(&p->context, module->functions.items[i]);
    }
    if (changed && p->verify && !has_failed(p))
        ir_verify(module, name);
    return changed && !has_failed(p);
}

/* Runs a pass, and clears away what it left. Returns whether it changed anything. */
static bool run(struct pipeline *p, function_pass *pass, const char *name)
{
    if (!apply(p, pass, name))
        return false;
    for (uint32_t round = 1; remove_dead_code(&p->context) && round < ROUND_LIMIT; round++)
        apply(p, simplify, "simplify");
    if (p->verify && !has_failed(p))
        ir_verify(p->context.module, "dead code");
    return true;
}

/* Unrolling makes indices constant, and promotion may then make a loop's bound constant. */
static void unroll_and_promote(struct pipeline *p)
{
    run(p, promote_variables, "promote");
    for (uint32_t round = 0; round < ROUND_LIMIT; round++) {
        if (!run(p, unroll_counted_loops, "unroll") && !run(p, unroll_ordered_loops, "unroll"))
            break;
        run(p, promote_variables, "promote");
    }
}

/* Every function must be rebuilt once, which is what splits its values. */
static bool promote_or_simplify(struct pass_context *context, struct ir_function *function)
{
    return promote_variables(context, function) || simplify(context, function);
}

static void optimize(struct pipeline *p, uint32_t level)
{
    run(p, find_tables, "tables");
    if (level >= 2)
        run(p, hoist_common_code, "hoist");
    if (run(p, form_selects, "select"))
        unroll_and_promote(p);
    if (level >= 2)
        run(p, share_factors, "factors");
}

void run_passes(struct ir_module *module, const struct capabilities *capabilities, bool verify)
{
    struct pipeline p = {.context = {.module = module,
                                     .capabilities = capabilities,
                                     .scratch = context_new_arena(module->context),
                                     .optimize = module->settings.optimization > 0},
                         .verify = verify};
    spread_precise(&p.context);
    remove_dead_code(&p.context);
    run(&p, promote_or_simplify, "promote");
    unroll_and_promote(&p);
    if (p.context.optimize)
        optimize(&p, module->settings.optimization);
    run(&p, legalize_handles, "handles");
    /* A loop that turns out not to repeat becomes a block, which is in the way of other jumps. */
    while (run(&p, shorten_jumps, "jumps"))
        continue;
}
