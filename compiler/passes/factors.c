/* factors.c: regroups products of three so that they share a product of two. Scaling a vector
 * twice, (v * a) * b, thus multiplies a by b once. */
#include "compiler/passes/rebuild.h"

struct factoring {
    struct rebuild rebuild;
    uint32_t *use_counts; /* by id */
    struct map pair_counts;
    ir_inst_list products;
};

/* (x * y) * z, where the inner product has no other use. */
struct triple {
    struct ir_inst *factors[3];
};

static bool is_free_product(const struct ir_inst *inst)
{
    return inst->op == IR_MUL && (inst->flags & IR_PRECISE) == 0 &&
           (!ir_is_float(inst->type) || ir_bits(inst->type) >= 32) &&
           !ir_has_min_precision(inst->type);
}

static uint64_t pair_key(const struct ir_inst *a, const struct ir_inst *b)
{
    return (uint64_t)MIN(a->id, b->id) << 32 | MAX(a->id, b->id);
}

static void count_pair(struct factoring *f, const struct ir_inst *a, const struct ir_inst *b)
{
    uint64_t key = pair_key(a, b);
    map_put_number(f->rebuild.context->scratch, &f->pair_counts, key,
                   map_get_number(&f->pair_counts, key) + 1);
}

static void count_uses(void *state, struct ir_inst *inst)
{
    struct factoring *f = state;
    inst->live = false;
    for (uint32_t i = 0; i < inst->count; i++)
        f->use_counts[inst->operands[i]->id]++;
    if (is_free_product(inst))
        VEC_PUSH(f->rebuild.context->scratch, &f->products, inst);
}

static bool find_triple(const struct factoring *f, const struct ir_inst *product, uint32_t side,
                        struct triple *triple)
{
    struct ir_inst *inner = product->operands[side];
    if (!is_free_product(inner) || f->use_counts[inner->id] != 1 ||
        inner->region != product->region)
        return false;
    *triple = (struct triple){{inner->operands[0], inner->operands[1], product->operands[!side]}};
    return true;
}

/* The grouping whose first two factors are the commonest pair, if that beats the one it has. */
static bool choose_grouping(const struct factoring *f, const struct ir_inst *product,
                            struct triple *best)
{
    uint64_t best_count = 0;
    struct triple t;
    for (uint32_t side = 0; side < 2; side++) {
        if (!find_triple(f, product, side, &t))
            continue;
        uint64_t now = map_get_number(&f->pair_counts, pair_key(t.factors[0], t.factors[1]));
        for (uint32_t i = 0; i < 2; i++) {
            uint64_t count = map_get_number(&f->pair_counts, pair_key(t.factors[i], t.factors[2]));
            if (count > MAX(now, best_count)) {
                best_count = count;
                *best = (struct triple){{t.factors[i], t.factors[2], t.factors[!i]}};
            }
        }
    }
    return best_count != 0;
}

static bool rewrite_product(struct rebuild *r, struct ir_inst *inst)
{
    struct triple t;
    if (!inst->live || !choose_grouping((struct factoring *)r, inst, &t))
        return false;
    struct ir_inst *shared =
        ir_binary(&r->builder, IR_MUL, rebuilt(t.factors[0]), rebuilt(t.factors[1]));
    inst->replacement = ir_binary(&r->builder, IR_MUL, rebuilt(t.factors[2]), shared);
    return true;
}

bool share_factors(struct pass_context *context, struct ir_function *function)
{
    struct factoring f = {
        .rebuild = {.context = context, .rewrite = rewrite_product, .keeps_values = true},
        .use_counts = ARENA_ARRAY(context->scratch, uint32_t, context->module->inst_count),
    };
    visit_region(function->body, count_uses, &f);
    struct triple t;
    VEC_FOR_EACH (product, &f.products) {
        count_pair(&f, (*product)->operands[0], (*product)->operands[1]);
        for (uint32_t side = 0; side < 2; side++) {
            if (!find_triple(&f, *product, side, &t))
                continue;
            count_pair(&f, t.factors[0], t.factors[2]);
            if (t.factors[1] != t.factors[0])
                count_pair(&f, t.factors[1], t.factors[2]);
        }
    }
    bool found = false;
    VEC_FOR_EACH (product, &f.products) {
        struct ir_inst *const *operands = (*product)->operands;
        /* A product that is itself regrouped is no longer the pair that was counted. */
        bool is_next_to_one = (operands[0]->op == IR_MUL && operands[0]->live) ||
                              (operands[1]->op == IR_MUL && operands[1]->live);
        found |= (*product)->live = !is_next_to_one && choose_grouping(&f, *product, &t);
    }
    if (found)
        rebuild_function(&f.rebuild, context, function);
    return found;
}
