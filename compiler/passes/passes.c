/* passes.c: the order of the passes. Each but the first looks before it rebuilds, so a simple
 * shader is copied once. */
#include "compiler/passes/internal.h"

#include "compiler/ir/verify.h"

enum {
    ROUND_LIMIT = 8
};

struct pipeline {
    struct pass_context context;
    const struct pass_plan *plan;
};

const char *pass_name(enum pass pass)
{
#define AS_SPELLING(name, spelling, function, summary) spelling,
    static const char spellings[PASS_COUNT][16] = {PASSES(AS_SPELLING)};
    return spellings[pass];
}

static function_pass *function_of(enum pass pass)
{
#define AS_CHOICE(name, spelling, function, summary) pass == PASS_##name ? (function):
    return PASSES(AS_CHOICE) NULL;
}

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
    if (changed && p->plan->verify && !has_failed(p))
        ir_verify(module, name);
    return changed && !has_failed(p);
}

/* Runs a pass, and clears away what it left. Returns whether it changed anything. */
static bool run_as(struct pipeline *p, enum pass pass, function_pass *function)
{
    bool changed = apply(p, function, pass_name(pass));
    for (uint32_t round = 1; changed && remove_dead_code(&p->context) && round < ROUND_LIMIT;
         round++)
        apply(p, simplify, pass_name(PASS_SIMPLIFY));
    if (changed && p->plan->verify && !has_failed(p))
        ir_verify(p->context.module, "dead code");
    if (p->plan->observe != NULL && !has_failed(p))
        p->plan->observe(p->plan->observer, pass, p->context.module);
    return changed;
}

static bool run(struct pipeline *p, enum pass pass)
{
    return run_as(p, pass, function_of(pass));
}

/* Unrolling makes indices constant, and promotion may then make a loop's bound constant. */
static void unroll_and_promote(struct pipeline *p)
{
    run(p, PASS_PROMOTE);
    for (uint32_t round = 0; round < ROUND_LIMIT; round++) {
        if (!run(p, PASS_UNROLL_COUNTED) && !run(p, PASS_UNROLL_ORDERED))
            break;
        run(p, PASS_PROMOTE);
    }
}

/* Every function must be rebuilt once, which is what splits its values. */
static bool promote_or_simplify(struct pass_context *context, struct ir_function *function)
{
    return promote_variables(context, function) || simplify(context, function);
}

static void optimize(struct pipeline *p, uint32_t level)
{
    run(p, PASS_SPLIT);
    run(p, PASS_TABLES);
    if (level >= 2)
        run(p, PASS_HOIST);
    if (run(p, PASS_SELECT))
        unroll_and_promote(p);
    if (level >= 2)
        run(p, PASS_FACTORS);
}

static void run_standard_order(struct pipeline *p)
{
    run_as(p, PASS_PROMOTE, promote_or_simplify);
    p->context.is_folded = true;
    unroll_and_promote(p);
    if (p->context.optimize)
        optimize(p, p->context.module->settings.optimization);
    run(p, PASS_HANDLES);
    /* A loop that turns out not to repeat becomes a block, which is in the way of other jumps. */
    while (run(p, PASS_JUMPS))
        continue;
}

void run_passes(struct ir_module *module, const struct pass_plan *plan)
{
    struct pipeline p = {.context = {.module = module,
                                     .capabilities = &module->capabilities,
                                     .scratch = context_new_arena(module->context),
                                     .optimize = module->settings.optimization > 0},
                         .plan = plan};
    spread_precise(&p.context);
    remove_dead_code(&p.context);
    module->is_legal = false;
    if (plan->observe != NULL)
        plan->observe(plan->observer, PASS_COUNT, module);
    if (plan->only.count == 0)
        run_standard_order(&p);
    VEC_FOR_EACH (pass, &plan->only)
        run(&p, *pass);
    module->is_legal = plan->only.count == 0;
}
