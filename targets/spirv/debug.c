/* debug.c: sources, lines, inlined calls and variables. Lines alone need only core instructions;
 * the rest is NonSemantic.Shader.DebugInfo.100, whose numbers are all ids of constants. */
#include "targets/spirv/emitter.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#define INFO(name) NonSemanticShaderDebugInfo100##name
#define HEAD(e, name)                                                                     \
    SpvOpExtInst, TYPE(e, SpvOpTypeVoid), writer_import(&(e)->writer, IMPORT_DEBUG_INFO), \
        INFO(Debug##name)
#define DESCRIBE_IN(section, e, name, ...) \
    writer_define(&(e)->writer, section, WORDS(HEAD(e, name), __VA_ARGS__))
#define DESCRIBE(e, ...) DESCRIBE_IN(SECTION_DECLARATIONS, e, __VA_ARGS__)
#define ANNOTATE(e, ...) DESCRIBE_IN(SECTION_CODE, e, __VA_ARGS__)

enum {
    MAX_STRING_BYTES = 0xfff0 * 4,
    DEBUG_INFO_VERSION = 1,
    DWARF_VERSION = 4,
    NO_COLUMN = 0,
    NO_FLAGS = 0,
};

struct debug_file {
    spirv_id name, source;
    uint32_t line_count; /* of its text, if that is embedded */
};

struct debug_place {
    const struct debug_file *file;
    uint32_t line, column;
};

struct debug_info {
    struct map files;     /* by the name of the path */
    struct map types;     /* by id */
    struct map functions; /* these two by place */
    struct map locals;
    struct map calls; /* by scope */
    spirv_id unit, expression;
    struct debug_place main;

    /* What was last said in the code. It lapses with its block. */
    spirv_id block;
    struct debug_place place;
    uint32_t scope;
};

static bool is_rich(const struct emitter *e)
{
    return e->options.debug & DEBUG_SCOPES;
}

static uint32_t source_version(const struct emitter *e)
{
    uint32_t model = e->module->settings.shader_model;
    return (model >> 8) * 100 + (model & 0xff) * 10;
}

static spirv_id new_string(struct emitter *e, const char *text)
{
    spirv_id id = writer_new_id(&e->writer);
    writer_put_text(&e->writer, SECTION_STRINGS, WORDS(SpvOpString, id), text != NULL ? text : "");
    return id;
}

/* As much as one instruction holds, in whole characters. */
static const char *take_piece(struct emitter *e, const char **text, const char *end)
{
    size_t size = MIN((size_t)(end - *text), MAX_STRING_BYTES);
    for (unsigned i = 0; i < 3 && *text + size < end && ((*text)[size] & 0xc0) == 0x80; i++)
        size--;
    *text += size;
    return arena_text(e->arena, *text - size, size);
}

static void embed(struct emitter *e, struct debug_file *file, const char *text, const char *end)
{
    file->line_count = 1;
    for (const char *letter = text; letter < end; letter++)
        file->line_count += *letter == '\n';
    if (is_rich(e))
        file->source = DESCRIBE(e, Source, file->name, new_string(e, take_piece(e, &text, end)));
    else
        writer_put_text(&e->writer, SECTION_STRINGS,
                        WORDS(SpvOpSource, SpvSourceLanguageHLSL, source_version(e), file->name),
                        take_piece(e, &text, end));
    while (text < end) {
        const char *piece = take_piece(e, &text, end);
        if (is_rich(e))
            DESCRIBE(e, SourceContinued, new_string(e, piece));
        else
            writer_put_text(&e->writer, SECTION_STRINGS, WORDS(SpvOpSourceContinued), piece);
    }
}

/* `source` is NULL for a name that only a #line gives. */
static const struct debug_file *file_named(struct emitter *e, const char *path,
                                           const struct source_text *source)
{
    name_id key = name_of(&e->context->names, path);
    struct debug_file *file = map_get(&e->debug->files, key);
    if (file != NULL)
        return file;
    file = ARENA_NEW(e->arena, struct debug_file);
    map_put(e->arena, &e->debug->files, key, file);
    file->name = new_string(e, path);
    if (source != NULL && (e->options.debug & DEBUG_SOURCE))
        embed(e, file, source->text, source->text + strnlen(source->text, source->size));
    else if (is_rich(e))
        file->source = DESCRIBE(e, Source, file->name);
    else
        PUT(e, SECTION_STRINGS, SpvOpSource, SpvSourceLanguageHLSL, source_version(e), file->name);
    return file;
}

static struct debug_place place_of(struct emitter *e, source_loc loc)
{
    struct source_position position = source_resolve(e->context->sources, loc);
    if (position.path == NULL)
        return e->debug->main;
    struct debug_place place = {file_named(e, position.path, NULL), position.line, position.column};
    /* A #line may count past the end of the text, which the rich form forbids. */
    if (is_rich(e) && place.file->line_count != 0)
        place.line = MIN(place.line, place.file->line_count);
    if (is_rich(e))
        place.column = NO_COLUMN;
    return place;
}

#define WHERE(e, place) \
    (place).file->source, spirv_u32(e, (place).line), spirv_u32(e, (place).column)

void spirv_start_debug_info(struct emitter *e)
{
    source_loc loc = e->module->functions.count > 0 ? VEC_LAST(&e->module->functions)->loc : NO_LOC;
    bool names_files = (e->options.debug & DEBUG_FILE) && loc != NO_LOC;
    if (!names_files || is_rich(e))
        PUT(e, SECTION_STRINGS, SpvOpSource, SpvSourceLanguageHLSL, source_version(e));
    if (!names_files)
        return;
    e->debug = ARENA_NEW(e->arena, struct debug_info);
    if (is_rich(e))
        spirv_extension(e, EXTENSION_KHR_non_semantic_info, "-fspv-debug");

    const struct sources *sources = e->context->sources;
    source_loc main_file = source_outermost(sources, loc);
    struct source_text source;
    for (uint32_t i = 0; source_text_number(sources, i, &source); i++)
        if (source.path[0] != '<' && source_outermost(sources, source.start) == main_file)
            file_named(e, source.path, &source);
    e->debug->main = place_of(e, main_file);
    if (is_rich(e))
        e->debug->unit = DESCRIBE(e, CompilationUnit, spirv_u32(e, DEBUG_INFO_VERSION),
                                  spirv_u32(e, DWARF_VERSION), e->debug->main.file->source,
                                  spirv_u32(e, SpvSourceLanguageHLSL));
}

static spirv_id describe_type(struct emitter *e, const struct ir_type *type);

static spirv_id describe_scalar(struct emitter *e, const struct ir_type *type)
{
    static const struct {
        char names[3][10]; /* by width */
        uint8_t encoding;
    } classes[] = {
        [IR_CLASS_BOOL] = {{"", "bool", ""}, INFO(Boolean)},
        [IR_CLASS_SIGNED] = {{"int16_t", "int", "int64_t"}, INFO(Signed)},
        [IR_CLASS_UNSIGNED] = {{"uint16_t", "uint", "uint64_t"}, INFO(Unsigned)},
        [IR_CLASS_FLOAT] = {{"half", "float", "double"}, INFO(Float)},
    };
    uint32_t bits = type->scalar == IR_BOOL ? 32 : ir_bits(type);
    return DESCRIBE(e, TypeBasic, new_string(e, classes[ir_class(type)].names[bits / 32]),
                    spirv_u32(e, bits), spirv_u32(e, classes[ir_class(type)].encoding),
                    spirv_u32(e, NO_FLAGS));
}

static spirv_id describe_struct(struct emitter *e, const struct ir_type *type)
{
    const struct layout *layout = layout_of(&e->layouts, type, LAYOUT_VALUE, false);
    struct debug_place place = place_of(e, type->length > 0 ? type->fields[0].loc : NO_LOC);
    spirv_id name = new_string(e, type->name);
    word_list words = {0};
    words_append(e->arena, &words,
                 WORDS(HEAD(e, TypeComposite), name, spirv_u32(e, INFO(Structure)), WHERE(e, place),
                       e->debug->unit, name, spirv_u32(e, layout->size * 8),
                       spirv_u32(e, NO_FLAGS)));
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        place = place_of(e, field->loc);
        VEC_PUSH(e->arena, &words,
                 DESCRIBE(e, TypeMember, new_string(e, field->name), describe_type(e, field->type),
                          WHERE(e, place), spirv_u32(e, layout->fields[i].offset * 8),
                          spirv_u32(e, layout->fields[i].layout->size * 8),
                          spirv_u32(e, NO_FLAGS)));
    }
    return writer_define(&e->writer, SECTION_DECLARATIONS, words.items, words.count);
}

static spirv_id describe_type(struct emitter *e, const struct ir_type *type)
{
    spirv_id id = (spirv_id)map_get_number(&e->debug->types, type->id);
    if (id != 0)
        return id;
    if (type->kind == IR_TYPE_FOREIGN)
        id = DESCRIBE(e, TypeBasic, new_string(e, "SpirvType"), spirv_u32(e, 0),
                      spirv_u32(e, INFO(Unspecified)), spirv_u32(e, NO_FLAGS));
    else if (type->kind == IR_TYPE_SCALAR)
        id = describe_scalar(e, type);
    else if (type->kind == IR_TYPE_STRUCT)
        id = describe_struct(e, type);
    else if (type->kind == IR_TYPE_MATRIX && type->length == 1)
        id = describe_type(e, type->element);
    else if (type->kind != IR_TYPE_ARRAY && type->element->kind == IR_TYPE_SCALAR)
        id = DESCRIBE(e, TypeVector, describe_type(e, type->element), spirv_u32(e, type->length));
    else if (type->kind == IR_TYPE_MATRIX && ir_is_float(type))
        id = DESCRIBE(e, TypeMatrix, describe_type(e, type->element), spirv_u32(e, type->length),
                      spirv_splat_bits(e, IR_BOOL, 1, true));
    else
        id = DESCRIBE(e, TypeArray, describe_type(e, type->element), spirv_u32(e, type->length));
    map_put_number(e->arena, &e->debug->types, type->id, id);
    return id;
}

static spirv_id describe_function(struct emitter *e, uint32_t scope)
{
    const char *text = scope != 0 ? e->module->scopes.items[scope - 1].name : e->function->name;
    source_loc loc = scope != 0 ? e->module->scopes.items[scope - 1].loc : e->function->loc;
    uint64_t key = source_file_loc(e->context->sources, loc);
    spirv_id id = (spirv_id)map_get_number(&e->debug->functions, key);
    if (id != 0)
        return id;
    struct debug_place place = place_of(e, loc);
    spirv_id name = new_string(e, text);
    spirv_id type = DESCRIBE(e, TypeFunction, spirv_u32(e, NO_FLAGS), TYPE(e, SpvOpTypeVoid));
    id = DESCRIBE(e, Function, name, type, WHERE(e, place), e->debug->unit, name,
                  spirv_u32(e, INFO(FlagIsDefinition)), spirv_u32(e, place.line));
    map_put_number(e->arena, &e->debug->functions, key, id);
    return id;
}

/* None if the scope was not inlined. */
static spirv_id describe_call(struct emitter *e, uint32_t scope)
{
    source_loc loc = scope != 0 ? e->module->scopes.items[scope - 1].call : NO_LOC;
    spirv_id id = (spirv_id)map_get_number(&e->debug->calls, scope);
    if (loc == NO_LOC || id != 0)
        return id;
    uint32_t caller = source_scope(e->context->sources, loc);
    spirv_id outer = describe_call(e, caller);
    spirv_id function = describe_function(e, caller);
    spirv_id line = spirv_u32(e, place_of(e, loc).line);
    id = outer != 0 ? DESCRIBE(e, InlinedAt, line, function, outer)
                    : DESCRIBE(e, InlinedAt, line, function);
    map_put_number(e->arena, &e->debug->calls, scope, id);
    return id;
}

void spirv_debug_function(struct emitter *e)
{
    if (e->debug == NULL || !is_rich(e))
        return;
    spirv_id function = describe_function(e, 0);
    spirv_debug_place(e);
    ANNOTATE(e, FunctionDefinition, function, spirv_function_id(e, e->function));
    if (e->entry != NULL && e->function == e->entry->function)
        DESCRIBE(e, EntryPoint, function, e->debug->unit, new_string(e, "hlsl-driver"),
                 new_string(e, ""));
}

void spirv_debug_place(struct emitter *e)
{
    struct debug_info *debug = e->debug;
    if (!(e->options.debug & DEBUG_LINES))
        return;
    struct debug_place place = place_of(e, e->loc);
    uint32_t scope = source_scope(e->context->sources, e->loc);
    bool is_new_block = debug->block != e->block;
    if (is_rich(e) && (is_new_block || scope != debug->scope)) {
        spirv_id call = describe_call(e, scope);
        if (call != 0)
            ANNOTATE(e, Scope, describe_function(e, scope), call);
        else
            ANNOTATE(e, Scope, describe_function(e, scope));
    }
    bool has_moved = is_new_block || place.file != debug->place.file ||
                     place.line != debug->place.line || place.column != debug->place.column;
    if (has_moved && is_rich(e))
        ANNOTATE(e, Line, place.file->source, spirv_u32(e, place.line), spirv_u32(e, place.line),
                 spirv_u32(e, NO_COLUMN), spirv_u32(e, NO_COLUMN));
    else if (has_moved)
        STATEMENT(e, SpvOpLine, place.file->name, place.line, place.column);
    debug->block = e->block;
    debug->place = place;
    debug->scope = scope;
}

static spirv_id describe_local(struct emitter *e, const struct ir_local *local)
{
    /* All the variables of one macro have the same place. */
    uint64_t where = hash_start(source_file_loc(e->context->sources, local->loc));
    uint64_t key =
        hash_mix(where, (uint64_t)local->type->id << 32 | name_of(&e->context->names, local->name));
    spirv_id id = (spirv_id)map_get_number(&e->debug->locals, key);
    if (id != 0)
        return id;
    struct debug_place place = place_of(e, local->loc);
    const uint32_t words[] = {
        HEAD(e, LocalVariable),
        new_string(e, local->name),
        describe_type(e, local->type),
        WHERE(e, place),
        describe_function(e, source_scope(e->context->sources, local->loc)),
        spirv_u32(e, INFO(FlagIsLocal)),
        spirv_u32(e, local->parameter),
    };
    id = writer_define(&e->writer, SECTION_DECLARATIONS, words,
                       COUNT_OF(words) - (local->parameter == 0));
    map_put_number(e->arena, &e->debug->locals, key, id);
    return id;
}

void spirv_debug_note(struct emitter *e, const struct ir_inst *note)
{
    const struct ir_local *local = &e->module->locals.items[note->immediate];
    if (e->debug == NULL || !is_rich(e) || local->type->holds_resource)
        return;
    if (e->debug->expression == 0)
        e->debug->expression =
            writer_define(&e->writer, SECTION_DECLARATIONS, WORDS(HEAD(e, Expression)));
    ANNOTATE(e, Value, describe_local(e, local), spirv_operand(e, note, 0), e->debug->expression);
}
