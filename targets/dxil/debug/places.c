/* places.c: files, functions, inlined calls and variables. */
#include "targets/dxil/debug/debug.h"

/* DWARF's, and LLVM's additions to it. */
enum {
    LANGUAGE_CPLUSPLUS = 4,
    TAG_LOCAL = 0x100,
    TAG_PARAMETER = 0x101,
    OPERATION_BIT_PIECE = 0x9d,
    FLAG_PROTOTYPED = 1 << 8,
    FULL_DEBUG_INFO = 1,
    FUNCTION_OPERAND = 15, /* of a subprogram */
    MAX_COLUMN = 0xffff,
};

struct subprogram {
    struct ll_metadata *record, *file;
};

struct placer {
    struct describer describer;
    struct ll_module *module;
    const struct ir_module *source;
    struct sources *sources;
    struct ll_metadata *main_file, *function_type;
    struct map files;       /* by the name of the path */
    struct map subprograms; /* by place and name */
    struct map variables;   /* by local */
    struct map pieces;      /* by offset and size */
    VEC(struct ll_metadata *) listed;

    /* Of the function at hand. */
    struct ll_function *function;
    const struct subprogram *outermost;
    struct map calls;  /* by scope */
    struct map places; /* by place in a file and scope */
};

static name_id key_of(const struct placer *p, const char *text)
{
    return name_of(&p->source->context->names, text);
}

static struct ll_metadata *describe_file(struct placer *p, const char *path)
{
    if (path == NULL)
        return p->main_file;
    name_id key = key_of(p, path);
    struct ll_metadata *file = map_get(&p->files, key);
    if (file == NULL) {
        file = debug_record(p->module, METADATA_FILE, false,
                            OPERANDS(REFER(ll_string(p->module, path)), NOTHING));
        map_put(p->module->arena, &p->files, key, file);
    }
    return file;
}

static struct subprogram *new_subprogram(struct placer *p, const char *name, source_loc loc)
{
    struct source_position position = source_resolve(p->sources, loc);
    struct subprogram *subprogram = ARENA_NEW(p->module->arena, struct subprogram);
    struct ll_metadata *file = subprogram->file = describe_file(p, position.path);
    struct ll_metadata *text = ll_string(p->module, name);
    subprogram->record = debug_record(
        p->module, METADATA_SUBPROGRAM, false,
        OPERANDS(REFER(file), REFER(text), NOTHING, REFER(file), NUMBER(position.line),
                 REFER(p->function_type), NUMBER(false /* local */),
                 NUMBER(true /* a definition */), NUMBER(position.line), NOTHING, NOTHING, NOTHING,
                 NUMBER(FLAG_PROTOTYPED), NUMBER(p->source->settings.optimization > 0), NOTHING,
                 NOTHING, NOTHING, NOTHING));
    VEC_PUSH(p->module->arena, &p->listed, subprogram->record);
    return subprogram;
}

/* NULL for a scope that stands for the function at hand. */
static const struct ir_scope *inlined_scope(const struct placer *p, source_loc loc)
{
    uint32_t number = source_scope(p->sources, loc);
    const struct ir_scope *scope = number != 0 ? &p->source->scopes.items[number - 1] : NULL;
    return scope != NULL && scope->call != NO_LOC ? scope : NULL;
}

static const struct subprogram *subprogram_of(struct placer *p, const struct ir_scope *scope)
{
    if (scope == NULL)
        return p->outermost;
    uint64_t key = (uint64_t)source_file_loc(p->sources, scope->loc) << 32 | key_of(p, scope->name);
    struct subprogram *subprogram = map_get(&p->subprograms, key);
    if (subprogram == NULL) {
        subprogram = new_subprogram(p, scope->name, scope->loc);
        map_put(p->module->arena, &p->subprograms, key, subprogram);
    }
    return subprogram;
}

static const struct ll_place *describe_place(struct placer *p, source_loc loc);

static struct ll_metadata *describe_call(struct placer *p, const struct ir_scope *scope)
{
    struct ll_metadata *call = map_get(&p->calls, pointer_key(scope));
    if (call == NULL) {
        const struct ll_place *place = describe_place(p, scope->call);
        call = debug_record(p->module, METADATA_LOCATION, true,
                            OPERANDS(NUMBER(place->line), NUMBER(place->column),
                                     REFER(place->scope), REFER(place->inlined_at)));
        map_put(p->module->arena, &p->calls, pointer_key(scope), call);
    }
    return call;
}

static const struct ll_place *describe_place(struct placer *p, source_loc loc)
{
    /* The output must not depend on how many `loc`s stand for one place. */
    uint64_t key = (uint64_t)source_file_loc(p->sources, loc) << 32 | source_scope(p->sources, loc);
    struct ll_place *place = map_get(&p->places, key);
    if (place != NULL) {
        map_put(p->module->arena, &p->function->places, loc, place);
        return place;
    }
    const struct ir_scope *scope = inlined_scope(p, loc);
    const struct subprogram *subprogram = subprogram_of(p, scope);
    struct source_position position = source_resolve(p->sources, loc);
    place = ARENA_NEW(p->module->arena, struct ll_place);
    *place = (struct ll_place){position.line, position.column <= MAX_COLUMN ? position.column : 0,
                               subprogram->record, scope != NULL ? describe_call(p, scope) : NULL};
    /* A place has no file but its scope's. */
    struct ll_metadata *file = describe_file(p, position.path);
    if (file != subprogram->file)
        place->scope = debug_record(p->module, METADATA_BLOCK_FILE, false,
                                    OPERANDS(REFER(subprogram->record), REFER(file), NUMBER(0)));
    map_put(p->module->arena, &p->places, key, place);
    map_put(p->module->arena, &p->function->places, loc, place);
    return place;
}

static struct ll_metadata *describe_variable(struct placer *p, uint32_t number)
{
    const struct ir_local *local = &p->source->locals.items[number];
    struct ll_metadata *variable = map_get(&p->variables, number);
    if (variable != NULL)
        return variable;
    struct source_position position = source_resolve(p->sources, local->loc);
    struct ll_metadata *scope = subprogram_of(p, inlined_scope(p, local->loc))->record;
    struct ll_metadata *file = describe_file(p, position.path);
    struct ll_metadata *type = describe_type(&p->describer, local->type);
    struct ll_metadata *name = ll_string(p->module, local->name);
    variable = debug_record(p->module, METADATA_LOCAL, false,
                            OPERANDS(NUMBER(local->parameter != 0 ? TAG_PARAMETER : TAG_LOCAL),
                                     REFER(scope), REFER(name), REFER(file), NUMBER(position.line),
                                     REFER(type), NUMBER(local->parameter), NOTHING));
    map_put(p->module->arena, &p->variables, number, variable);
    return variable;
}

static struct ll_metadata *describe_piece(struct placer *p, const struct ll_note *note,
                                          const struct ir_type *type)
{
    bool is_whole =
        layout_size(&p->describer.program->layouts, RULE_PACKED, type, true) == note->size ||
        type->kind == IR_TYPE_SCALAR;
    uint64_t key = is_whole ? 0 : (uint64_t)note->offset << 32 | note->size;
    struct ll_metadata *piece = map_get(&p->pieces, key);
    if (piece == NULL) {
        const struct debug_operand operands[] = {NUMBER(OPERATION_BIT_PIECE),
                                                 NUMBER(UINT64_C(8) * note->offset),
                                                 NUMBER(UINT64_C(8) * note->size)};
        piece = debug_record(p->module, METADATA_EXPRESSION, false, operands,
                             is_whole ? 0 : COUNT_OF(operands));
        map_put(p->module->arena, &p->pieces, key, piece);
    }
    return piece;
}

static void describe_function(struct placer *p, struct ll_function *function,
                              const struct ir_function *source)
{
    p->function = function;
    p->calls = p->places = p->variables = (struct map){0};
    p->outermost = new_subprogram(p, source->name, source->loc);
    p->outermost->record->operands[FUNCTION_OPERAND] = ll_wrap(p->module, &function->value);
    source_loc latest = NO_LOC;
    LL_FOR_EACH (inst, function)
        if (inst->loc != NO_LOC && inst->loc != latest)
            describe_place(p, latest = inst->loc);
    VEC_FOR_EACH (note, &function->notes) {
        const struct ir_local *local = &p->source->locals.items[note->local];
        note->variable = describe_variable(p, note->local);
        note->piece = describe_piece(p, note, local->type);
        note->place = describe_place(p, local->loc);
    }
}

struct ll_metadata *describe_code(struct program *program, const char *main_file)
{
    struct ll_module *module = &program->module;
    struct placer p = {.describer.program = program,
                       .module = module,
                       .source = program->source,
                       .sources = program->source->context->sources};
    p.main_file = describe_file(&p, main_file);
    struct ll_metadata *no_result = ll_node(module, NODES(NULL));
    p.function_type =
        debug_record(module, METADATA_FUNCTION_TYPE, false, OPERANDS(NOTHING, REFER(no_result)));
    VEC_FOR_EACH (item, &program->shaders) {
        const struct shader *shader = *item;
        describe_function(&p, shader->function, shader->source);
        if (shader->patch_function != NULL)
            describe_function(&p, shader->patch_function, shader->entry->patch_function);
    }
    struct ll_metadata *producer = ll_string(module, "hlsl-driver");
    struct ll_metadata *subprograms = ll_node(module, p.listed.items, p.listed.count);
    struct ll_metadata *none = ll_node(module, NULL, 0);
    return debug_record(module, METADATA_UNIT, true,
                        OPERANDS(NUMBER(LANGUAGE_CPLUSPLUS), REFER(p.main_file), REFER(producer),
                                 NUMBER(p.source->settings.optimization > 0), NOTHING, NOTHING,
                                 NOTHING, NUMBER(FULL_DEBUG_INFO), REFER(none), NOTHING,
                                 REFER(subprograms), NOTHING, NOTHING, NOTHING));
}
