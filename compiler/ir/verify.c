/* verify.c: the rules of structure and visibility. verify_rules.h has the others. */
#include "compiler/ir/verify.h"

#include "compiler/ir/verify_rules.h"

/* What is known of an instruction, by its id. */
struct standing {
    const struct ir_label *target; /* the label that lists this jump, until the jump is met */
    uint32_t source_index;
    bool is_defined, is_visible;
};

/* A region that is being checked. */
struct nest {
    const struct nest *outer;
    const struct ir_inst *construct; /* NULL for a function's body */
    uint32_t index;
};

struct verifier {
    const struct ir_module *module;
    const struct ir_function *function;
    struct arena *arena;
    struct standing *standings;
    struct map checked; /* functions */
    const struct ir_inst *culprit;
    const char *mistake;
};

static bool fail(struct verifier *v, const struct ir_inst *culprit, const char *mistake)
{
    v->culprit = culprit;
    v->mistake = mistake;
    return false;
}

#define CHECK(condition, culprit, mistake)    \
    do {                                      \
        if (!(condition))                     \
            return fail(v, culprit, mistake); \
    } while (0)

static bool define(struct verifier *v, const struct ir_inst *inst)
{
    CHECK(inst->id < v->module->inst_count, inst, "has an id that the module did not give");
    CHECK(inst->type != NULL, inst, "has no type");
    struct standing *standing = &v->standings[inst->id];
    CHECK(!standing->is_defined, inst, "stands in two places");
    standing->is_defined = standing->is_visible = true;
    return true;
}

static void set_visible(struct verifier *v, const struct ir_inst *first, bool is_visible)
{
    for (; first != NULL; first = first->next)
        v->standings[first->id].is_visible = is_visible;
}

static bool is_valid_constant(const struct ir_inst *constant)
{
    const struct ir_type *type = constant->type;
    if (constant->op == IR_CONSTANT)
        return type->kind == IR_TYPE_SCALAR && constant->bits >> (ir_bits(type) - 1) <= 1;
    return constant->op != IR_COMPOSITE ||
           (ir_is_composite(type) && constant->count == type->length);
}

static bool check_use(struct verifier *v, const struct ir_inst *user, const struct ir_inst *value)
{
    CHECK(value != NULL && value->type != NULL, user, "lacks an operand");
    if (value->op == IR_GLOBAL) {
        const struct ir_global *global = value->global;
        CHECK(global->index < v->module->globals.count &&
                  v->module->globals.items[global->index] == global,
              user, "uses a global that is not the module's");
    } else if (value->op < IR_GLOBAL) {
        CHECK(is_valid_constant(value), user, "uses a constant that does not fit its type");
    } else {
        CHECK(value->id < v->module->inst_count && v->standings[value->id].is_visible, user,
              arena_printf(v->arena, "uses a '%s' that is not visible there",
                           ir_op_info[value->op].spelling));
    }
    return true;
}

static bool check_phi_operands(struct verifier *v, const struct ir_label *label, uint32_t source)
{
    IR_FOR_EACH (phi, label->phis) {
        if (!check_use(v, phi, phi->operands[source]))
            return false;
        CHECK(ir_type_fits(phi->operands[source]->type, phi->type) &&
                  phi->operands[source]->space == phi->space,
              phi, "has an operand of another type");
    }
    return true;
}

/* Notes which jumps are due, before any of them is met. */
static bool open_label(struct verifier *v, const struct ir_inst *owner,
                       const struct ir_label *label, bool is_entered)
{
    CHECK(label->owner == owner, owner, "has a label of another construct");
    CHECK(!is_entered || (label->sources.count > 0 && label->sources.items[0] == owner), owner,
          "is not the first source of a region that it enters");
    for (uint32_t i = is_entered; i < label->sources.count; i++) {
        const struct ir_inst *source = label->sources.items[i];
        CHECK(source->op == IR_JUMP && source->label == label &&
                  source->id < v->module->inst_count && v->standings[source->id].target == NULL,
              owner, "has a label that lists a source wrongly");
        v->standings[source->id].target = label;
        v->standings[source->id].source_index = i;
    }
    IR_FOR_EACH (phi, label->phis) {
        CHECK(phi->op == IR_PHI && phi->label == label, phi, "is not a phi of its label");
        CHECK(phi->count == label->sources.count && phi->count > 0, phi,
              "does not have one operand for each source");
    }
    return !is_entered || check_phi_operands(v, label, 0);
}

static bool close_label(struct verifier *v, const struct ir_label *label)
{
    for (uint32_t i = 0; i < label->sources.count; i++) {
        const struct ir_inst *source = label->sources.items[i];
        CHECK(source == label->owner || v->standings[source->id].target == NULL, label->owner,
              "has a label that lists a jump which is not inside it");
    }
    return true;
}

static bool define_phis(struct verifier *v, const struct ir_label *label)
{
    IR_FOR_EACH (phi, label->phis) {
        if (!define(v, phi))
            return false;
    }
    return true;
}

static bool is_continuing(const struct nest *nest)
{
    return nest->construct != NULL && nest->construct->op == IR_LOOP && nest->index == 1;
}

static bool may_jump(const struct nest *nest, const struct ir_label *label)
{
    const struct nest *innermost = nest;
    for (; nest->construct != label->owner; nest = nest->outer)
        if (nest->construct == NULL || is_continuing(nest))
            return false;

    const struct ir_construct *construct = nest->construct->construct;
    bool is_last = nest == innermost;
    if (is_continuing(nest))
        return is_last && label == &construct->regions[0].entry;
    if (label == &construct->exit)
        return is_last || nest->construct->op != IR_IF;
    if (nest->index + 1 == construct->region_count ||
        label != &construct->regions[nest->index + 1].entry)
        return false;
    return nest->construct->op == IR_LOOP || (is_last && nest->construct->op == IR_SWITCH);
}

static bool check_jump(struct verifier *v, const struct nest *nest, const struct ir_inst *jump)
{
    struct standing *standing = &v->standings[jump->id];
    CHECK(jump->label != NULL && standing->target == jump->label, jump,
          "is not among the sources of an enclosing label");
    CHECK(may_jump(nest, jump->label), jump, "may not go to that label from there");
    standing->target = NULL;
    return check_phi_operands(v, jump->label, standing->source_index);
}

static bool check_cases(struct verifier *v, const struct ir_inst *inst)
{
    struct map seen = {0};
    uint32_t defaults = 0;
    for (uint32_t i = 0; i < inst->construct->region_count; i++) {
        const struct ir_region *region = &inst->construct->regions[i];
        defaults += region->is_default;
        for (uint32_t n = 0; n < region->case_count; n++) {
            CHECK(map_get(&seen, region->cases[n]) == NULL, inst, "repeats a case");
            map_put(v->arena, &seen, region->cases[n], region);
        }
    }
    CHECK(defaults == 1, inst, "does not have exactly one default");
    return true;
}

static bool check_region(struct verifier *v, const struct nest *nest,
                         const struct ir_region *region);

static bool check_construct(struct verifier *v, const struct nest *outer,
                            const struct ir_inst *inst)
{
    const struct ir_construct *construct = inst->construct;
    const struct ir_region *regions = construct->regions;
    if (inst->op != IR_SWITCH)
        CHECK(construct->region_count == (inst->op == IR_BLOCK ? 1 : 2), inst,
              "has the wrong number of regions");
    else if (!check_cases(v, inst))
        return false;
    CHECK(inst->op != IR_LOOP || regions[1].entry.sources.count > 0, inst, "never repeats");

    bool ok = open_label(v, inst, &construct->exit, false);
    for (uint32_t i = 0; ok && i < construct->region_count; i++)
        ok = open_label(v, inst, &regions[i].entry, inst->op != IR_LOOP || i == 0);
    for (uint32_t i = 0; ok && i < construct->region_count; i++) {
        struct nest nest = {outer, inst, i};
        if (!define_phis(v, &regions[i].entry) || !check_region(v, &nest, &regions[i]))
            return false;
        set_visible(v, regions[i].entry.phis, inst->op == IR_LOOP && i == 0);
    }
    for (uint32_t i = 0; ok && i < construct->region_count; i++)
        ok = close_label(v, &regions[i].entry);
    if (!ok)
        return false;
    set_visible(v, regions[0].entry.phis, false);
    return close_label(v, &construct->exit) && define_phis(v, &construct->exit);
}

static bool check_inst(struct verifier *v, const struct nest *nest, const struct ir_inst *inst)
{
    uint32_t count = ir_op_info[inst->op].operands;
    CHECK(inst->op > IR_PHI, inst, "does not belong in a region");
    CHECK(count == IR_ANY_COUNT || count == inst->count, inst, "has the wrong number of operands");
    for (uint32_t i = 0; i < inst->count; i++)
        if (!check_use(v, inst, inst->operands[i]))
            return false;
    if (!define(v, inst))
        return false;
    if (inst->op == IR_CALL)
        CHECK(map_get(&v->checked, pointer_key(inst->callee)) != NULL, inst,
              "calls a function that does not come before it");
    if (inst->op == IR_NOTE)
        CHECK(inst->immediate < v->module->locals.count &&
                  v->module->locals.items[inst->immediate].type == inst->operands[0]->type,
              inst, "is not of a local of that type");
    const char *mistake = ir_type_mistake(v->function, inst);
    CHECK(mistake == NULL, inst, mistake);

    if (inst->op == IR_JUMP)
        return check_jump(v, nest, inst);
    for (const struct nest *at = nest; inst->op == IR_RETURN && at != NULL; at = at->outer)
        CHECK(!is_continuing(at), inst, "leaves a continuing region");
    return !ir_has_trait(inst, OP_CONSTRUCT) || check_construct(v, nest, inst);
}

static bool ends_region(const struct ir_inst *inst)
{
    return ir_has_trait(inst, OP_TERMINATOR) ||
           (ir_has_trait(inst, OP_CONSTRUCT) && inst->construct->exit.sources.count == 0);
}

static bool check_region(struct verifier *v, const struct nest *nest,
                         const struct ir_region *region)
{
    CHECK(region->first != NULL, nest->construct, "has an empty region that control reaches");
    IR_FOR_EACH (inst, region->first) {
        CHECK(inst->region == region, inst, "names another region than the one that holds it");
        if (!check_inst(v, nest, inst))
            return false;
        CHECK(inst->next != NULL || inst == region->last, inst, "is not its region's `last`");
        CHECK(inst->next != NULL || ends_region(inst), inst, "runs off the end of its region");
        CHECK(inst->next == NULL || !ends_region(inst), inst, "is followed by unreachable code");
    }
    IR_FOR_EACH (inst, region->first) {
        v->standings[inst->id].is_visible = false;
        if (ir_has_trait(inst, OP_CONSTRUCT))
            set_visible(v, inst->construct->exit.phis, false);
    }
    return true;
}

static bool define_all(struct verifier *v, const ir_inst_list *list, enum ir_op op,
                       enum ir_space space)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const struct ir_inst *inst = list->items[i];
        CHECK(inst->op == op &&
                  (inst->space == space || (op == IR_PARAMETER && (inst->space == SPACE_ARGUMENT ||
                                                                   v->function->body == NULL))),
              inst, "is in the wrong list");
        if (!define(v, inst))
            return false;
    }
    return true;
}

static void hide_all(struct verifier *v, const ir_inst_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        v->standings[list->items[i]->id].is_visible = false;
}

static bool check_function(struct verifier *v, const struct ir_function *function)
{
    v->function = function;
    CHECK(function->name != NULL, NULL, "has a function without a name");
    if (!define_all(v, &function->parameters, IR_PARAMETER, SPACE_NONE) ||
        !define_all(v, &function->variables, IR_VARIABLE, SPACE_LOCAL) ||
        (function->body != NULL && !check_region(v, &(struct nest){0}, function->body)))
        return false;
    hide_all(v, &function->parameters);
    hide_all(v, &function->variables);
    map_put(v->arena, &v->checked, pointer_key(function), function);
    return true;
}

static bool check_module(struct verifier *v)
{
    const struct ir_module *module = v->module;
    VEC_FOR_EACH (type, &module->types.all) {
        const char *mistake =
            (*type)->kind == IR_TYPE_RESOURCE ? ir_resource_type_mistake(*type) : NULL;
        CHECK(mistake == NULL, NULL, mistake);
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const struct ir_global *global = module->globals.items[i];
        const struct ir_inst *address = global->address;
        CHECK(global->index == i, address, "has the wrong index");
        CHECK(address->global == global && address->type == global->type &&
                  address->space == global->space,
              address, "does not match its address");
        const char *mistake = ir_global_mistake(module, global);
        CHECK(mistake == NULL, address, mistake);
    }
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (!check_function(v, module->functions.items[i]))
            return false;

    bool is_library = module->settings.stage == STAGE_LIBRARY;
    CHECK(is_library || module->lone_root_signature != NULL ||
              (module->entries.count == 1 &&
               module->entries.items[0].stage == module->settings.stage),
          NULL, "does not have one entry point of its stage");
    VEC_FOR_EACH (entry, &module->entries) {
        CHECK(entry->stage != STAGE_LIBRARY &&
                  (entry->stage == STAGE_HULL) == (entry->patch_function != NULL),
              NULL, "has an entry point that does not fit its stage");
        const struct ir_function *function = entry->function;
        CHECK(map_get(&v->checked, pointer_key(function)) != NULL && function->body != NULL &&
                  function->parameters.count == 0 && function->result->kind == IR_TYPE_VOID,
              NULL, "has an entry point that is missing, or takes or returns a value");
    }
    return true;
}

bool ir_verify(struct ir_module *module, const char *after)
{
    struct verifier v = {.module = module, .arena = module->arena};
    v.standings = ARENA_ARRAY(v.arena, struct standing, module->inst_count);
    if (check_module(&v))
        return true;
    const char *complaint =
        after != NULL ? arena_printf(v.arena, "internal error: invalid IR after %s", after)
                      : "invalid IR";
    diag_error(&module->context->diag, v.culprit != NULL ? v.culprit->loc : NO_LOC, "%s: '%s' %s",
               complaint, v.culprit != NULL ? ir_op_info[v.culprit->op].spelling : "module",
               v.mistake);
    return false;
}
