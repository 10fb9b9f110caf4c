/* number.c: value numbering. An entry holds while the region of its value is open, so leaving a
 * region costs nothing. Most values are found in a short list at their newest operand, which is
 * still in the cache. The rest are in a hash table. */
#include "compiler/ir/build/internal.h"

enum {
    FIRST_CAPACITY = 32,
    USER_LIMIT = 8, /* in one list */
};

/* A store stands for the load that would follow it. */
struct ir_numbered {
    struct ir_inst *inst;
    uint32_t hash, stamp;
};

static uint32_t hash_model(const struct ir_inst *model, uint32_t stamp)
{
    uint64_t hash = model->immediate ^ ((uint64_t)model->op << 56) ^
                    ((uint64_t)model->type->id << 40) ^ ((uint64_t)stamp << 16);
    uint32_t next = 0;
    if (ir_has_trait(model, OP_COMMUTES)) {
        uint32_t left = model->operands[0]->id, right = model->operands[1]->id;
        hash = hash_mix(hash, (uint64_t)MIN(left, right) << 28 ^ MAX(left, right));
        next = 2;
    }
    for (; next < model->count; next++)
        hash = hash_mix(hash, model->operands[next]->id);
    return (uint32_t)hash_mix(hash, 0);
}

static inline bool matches(const struct ir_inst *inst, const struct ir_inst *model)
{
    if (inst->op != model->op || inst->type != model->type || inst->count != model->count ||
        inst->immediate != model->immediate)
        return false;
    bool swapped = ir_has_trait(model, OP_COMMUTES) && inst->operands[0] == model->operands[1] &&
                   inst->operands[1] == model->operands[0];
    for (uint32_t i = swapped ? 2 : 0; i < model->count; i++)
        if (inst->operands[i] != model->operands[i])
            return false;
    return true;
}

static bool stands_for(const struct ir_inst *inst, const struct ir_inst *model)
{
    if (inst->op == IR_STORE)
        return model->op == IR_LOAD && inst->operands[0] == model->operands[0];
    return matches(inst, model);
}

static void grow(struct ir_builder *b)
{
    uint32_t capacity = MAX(b->numbered_capacity * 4, (uint32_t)FIRST_CAPACITY);
    struct ir_numbered *entries = ARENA_ARRAY(b->scratch, struct ir_numbered, capacity);
    for (uint32_t i = 0; i < b->numbered_capacity; i++) {
        if (b->numbered[i].inst == NULL)
            continue;
        uint32_t place = b->numbered[i].hash & (capacity - 1);
        while (entries[place].inst != NULL)
            place = (place + 1) & (capacity - 1);
        entries[place] = b->numbered[i];
    }
    b->numbered = entries;
    b->numbered_capacity = capacity;
}

/* The model's entry, or a free one that is ready for it. */
static struct ir_numbered *entry_for(struct ir_builder *b, const struct ir_inst *model,
                                     uint32_t stamp)
{
    if (UNLIKELY(b->numbered_count >= b->numbered_capacity - b->numbered_capacity / 4))
        grow(b);
    uint32_t hash = hash_model(model, stamp), mask = b->numbered_capacity - 1;
    for (uint32_t place = hash & mask;; place = (place + 1) & mask) {
        struct ir_numbered *entry = &b->numbered[place];
        if (entry->inst == NULL) {
            *entry = (struct ir_numbered){.hash = hash, .stamp = stamp};
            return entry;
        }
        if (entry->hash == hash && entry->stamp == stamp && stands_for(entry->inst, model))
            return entry;
    }
}

static struct ir_inst *value_of(const struct ir_builder *b, const struct ir_numbered *entry)
{
    struct ir_inst *inst = entry->inst;
    if (inst == NULL || !inst->region->is_open)
        return NULL;
    inst->flags |= b->flags;
    return inst->op == IR_STORE ? inst->operands[1] : inst;
}

static void fill(struct ir_builder *b, struct ir_numbered *entry, struct ir_inst *inst)
{
    b->numbered_count += entry->inst == NULL;
    entry->inst = inst;
}

struct ir_inst *ir_find_number(struct ir_builder *b, const struct ir_inst *model, uint32_t stamp)
{
    return value_of(b, entry_for(b, model, stamp));
}

void ir_add_number(struct ir_builder *b, const struct ir_inst *model, uint32_t stamp,
                   struct ir_inst *value)
{
    fill(b, entry_for(b, model, stamp), value);
}

static bool carries_non_uniform(const struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_CONSTRUCT:
    case IR_EXTRACT:
    case IR_HEAP_HANDLE:
        return true;
    case IR_ACCESS:
    case IR_LOAD:
        return inst->operands[0]->space == SPACE_RESOURCE;
    default:
        return ir_has_trait(inst, OP_PURE) && ir_has_trait(inst, OP_EACH);
    }
}

struct ir_inst *ir_emit(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *inst = new_inst(b, model->op, model->type, model->count);
    uint8_t operand_flags = 0;
    for (uint32_t i = 0; i < model->count; i++) {
        inst->operands[i] = model->operands[i];
        operand_flags |= model->operands[i]->flags;
    }
    inst->immediate = model->immediate;
    inst->space = model->space;
    inst->loc = b->loc;
    inst->flags = b->flags;
    if (inst->op == IR_MARK_NON_UNIFORM ||
        ((operand_flags & IR_NON_UNIFORM) != 0 && carries_non_uniform(inst)))
        inst->flags |= IR_NON_UNIFORM;
    ir_append(b->region, inst);
    return inst;
}

static struct ir_inst *emit_hashed(struct ir_builder *b, const struct ir_inst *model,
                                   uint32_t stamp)
{
    struct ir_numbered *entry = entry_for(b, model, stamp);
    struct ir_inst *value = value_of(b, entry);
    if (value == NULL) {
        value = ir_emit(b, model);
        fill(b, entry, value);
    }
    return value;
}

/* Of those that stand in a region, and so were made by this builder; or NULL. */
static struct ir_inst *newest_operand(const struct ir_inst *model)
{
    struct ir_inst *newest = NULL;
    for (uint32_t i = 0; i < model->count; i++) {
        struct ir_inst *operand = model->operands[i];
        if (operand->region != NULL && (newest == NULL || operand->id > newest->id))
            newest = operand;
    }
    return newest;
}

struct ir_inst *ir_emit_numbered(struct ir_builder *b, const struct ir_inst *model, uint32_t stamp)
{
    struct ir_inst *holder = stamp == 0 ? newest_operand(model) : NULL;
    if (holder == NULL)
        return emit_hashed(b, model, stamp);
    struct ir_inst **link = &holder->first_user;
    for (uint32_t passed = 1; *link != NULL && !matches(*link, model); passed++) {
        if (passed == USER_LIMIT)
            return emit_hashed(b, model, stamp);
        link = &(*link)->next_user;
    }
    struct ir_inst *known = *link;
    if (known != NULL && known->region->is_open) {
        known->flags |= b->flags;
        return known;
    }
    struct ir_inst *inst = *link = ir_emit(b, model);
    if (known != NULL)
        inst->next_user = known->next_user;
    return inst;
}

struct ir_inst *ir_copy(struct ir_builder *b, const struct ir_inst *old, struct ir_inst **operands)
{
    struct ir_inst model = {.op = old->op,
                            .type = old->type,
                            .count = old->count,
                            .operands = operands,
                            .immediate = old->immediate};
    return ir_emit_numbered(b, &model, 0);
}
