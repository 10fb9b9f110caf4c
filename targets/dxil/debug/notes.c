/* notes.c: the values of variables, a scalar or a whole vector at a time. A note keeps no
 * instruction alive. */
#include "targets/dxil/emit.h"

static void note_piece(struct emitter *e, struct ll_note note, struct ll_value *value)
{
    note.value = value;
    VEC_PUSH(e->arena, &e->function->notes, note);
    dx_instruction(e, LL_NOTE, 0, ll_scalar(e->module, LL_VOID), NULL, 0)->is_live = true;
}

/* `value` is NULL where it is not known. */
static void note_parts(struct emitter *e, struct ll_note note, const struct ir_type *type,
                       const struct ir_inst *value)
{
    if (ir_is_numeric(type)) {
        uint32_t step = component_size(type);
        note.size = ll_scalar_info[memory_kind(type)].bits / 8;
        if (value != NULL && is_one_vector(e, value) && type->scalar != IR_BOOL &&
            note.size == step) {
            note.size *= type->length;
            note_piece(e, note, value->data);
            return;
        }
        for (uint32_t i = 0; i < part_count(type); i++, note.offset += step)
            note_piece(e, note, value != NULL ? part_of(e, value, i) : undef(e, value_kind(type)));
        return;
    }
    bool has_parts = value != NULL && (value->op == IR_CONSTRUCT || value->op == IR_COMPOSITE);
    uint32_t start = note.offset;
    for (uint32_t i = 0; i < type->length; i++) {
        struct layout_cursor cursor = {.type = type};
        uint32_t step = layout_descend(&e->program->layouts, RULE_PACKED, &cursor, i);
        note.offset = start + (type->kind == IR_TYPE_ARRAY ? i * step : step);
        note_parts(e, note, cursor.type, has_parts ? value->operands[i] : NULL);
    }
}

void emit_note(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *value = inst->operands[0];
    if (!value->type->holds_resource)
        note_parts(e, (struct ll_note){.local = (uint32_t)inst->immediate}, value->type, value);
}

/* The latest note of each piece, in the order of the instructions. */
struct latest_note {
    const struct ll_block *block;
    const struct ll_value *value;
};

static bool is_news(struct emitter *e, struct map *latest, const struct ll_note *note,
                    const struct ll_block *block)
{
    uint64_t key = (uint64_t)note->local << 32 | note->offset;
    struct latest_note *last = map_get(latest, key);
    if (last == NULL ? note->value->kind == LL_UNDEF
                     : last->block == block && last->value == note->value)
        return false;
    if (last == NULL) {
        last = ARENA_NEW(e->arena, struct latest_note);
        map_put(e->arena, latest, key, last);
    }
    *last = (struct latest_note){block, note->value};
    return true;
}

/* The marks stand in the order of the notes, since blocks do in the order in which they began. */
void detach_notes(struct emitter *e)
{
    struct ll_note *notes = e->function->notes.items;
    uint32_t seen = 0, kept = 0, placed = 0;
    struct map latest = {0};
    VEC_FOR_EACH (block, &e->function->blocks) {
        struct ll_value **link = &(*block)->first;
        for (struct ll_value *inst = *link; inst != NULL; inst = inst->next) {
            if (inst->kind == LL_NOTE) {
                struct ll_note *note = &notes[seen++];
                if (note->value->kind >= LL_BINARY && !note->value->is_live)
                    note->value = ll_undef(e->module, note->value->type);
                if (is_news(e, &latest, note, *block))
                    notes[kept++] = *note;
                continue;
            }
            for (; placed < kept; placed++)
                notes[placed].before = inst;
            *link = inst;
            link = &inst->next;
        }
    }
    e->function->notes.count = kept;
}
