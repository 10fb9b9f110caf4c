/* read.c: reading a module's settings and declarations. */
#include "compiler/ir/text/places.h"
#include "compiler/ir/text/text.h"

static enum stage read_stage(struct reader *r)
{
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (reader_accept(r, stage_name(stage)))
            return stage;
    reader_fail(r, "expected a stage");
}

static struct target_settings read_settings(struct reader *r)
{
    struct target_settings settings = {0};
    reader_expect(r, "target");
    settings.triple = read_string(r);
    settings.stage = read_stage(r);
    reader_expect(r, "model");
    reader_expect(r, "(");
    uint32_t major = (uint32_t)read_number(r, UINT8_MAX);
    reader_expect(r, ",");
    settings.shader_model = SHADER_MODEL(major, (uint32_t)read_number(r, UINT8_MAX));
    reader_expect(r, ")");
    reader_accept_count(r, "optimization", &settings.optimization);
    settings.native_16bit = reader_accept(r, "native_16bit");
    settings.all_precise = reader_accept(r, "all_precise");
    settings.debug_info = reader_accept(r, "debug_info");
    reader_expect_line_end(r);

    while (reader_accept(r, "option")) {
        struct target_option option = {.name = read_string(r)};
        while (*r->at == '"' && option.value_count < TARGET_OPTION_MAX_VALUES)
            option.values[option.value_count++] = read_string(r);
        VEC_PUSH(r->arena, &settings.options, option);
        reader_expect_line_end(r);
    }
    return settings;
}

static uint8_t read_widths(struct reader *r, const char *word)
{
    uint32_t missing = 0;
    for (uint32_t width; reader_accept_count(r, word, &width);)
        missing |= width;
    return (uint8_t)missing;
}

static void read_capabilities(struct reader *r, struct capabilities *capabilities)
{
    if (!reader_accept(r, "capabilities"))
        return;
#define READ_CAPABILITY(name, binds) capabilities->name = reader_accept(r, #name);
    CAPABILITY_SWITCHES(READ_CAPABILITY)
    capabilities->missing_integer_widths = read_widths(r, "no_integer");
    capabilities->missing_float_widths = read_widths(r, "no_float");
    reader_expect_line_end(r);
}

static uint32_t read_modifiers(struct reader *r)
{
    uint32_t modifiers = 0;
    for (int bit; (bit = reader_accept_word(r, WORDS_MODIFIERS)) >= 0;)
        modifiers |= 1U << bit;
    return modifiers;
}

static struct annotations read_annotations(struct reader *r)
{
    struct annotations annotations = {.modifiers = read_modifiers(r)};
    struct register_binding *binding = &annotations.binding;
    uint32_t access = 0;
    reader_accept_count(r, "access", &access);
    annotations.payload_access = (uint8_t)access;
    annotations.has_pack_offset = reader_accept_count(r, "packoffset", &annotations.pack_offset);
    source_loc loc = reader_loc(r);
    if (reader_accept(r, "register")) {
        reader_expect(r, "(");
        if (*r->at < 'a' || *r->at > 'z')
            reader_fail(r, "expected a register's letter");
        binding->letter = *r->at++;
        binding->number = (uint32_t)read_number(r, UINT32_MAX);
        reader_expect(r, ")");
    }
    binding->has_space = reader_accept_count(r, "space", &binding->space);
    binding->loc = binding->letter != '\0' || binding->has_space ? loc : NO_LOC;
    reader_accept_text(r, "semantic", &annotations.semantic);
    annotations.attributes = read_attributes(r);
    return annotations;
}

static void declare(struct reader *r, struct map *declared, name_id whole, const void *thing)
{
    if (map_get(declared, whole) != NULL)
        reader_fail(r, "this name is already declared");
    map_put(r->arena, declared, whole, thing);
}

static void read_struct(struct reader *r)
{
    struct symbol_spelling symbol = read_symbol(r, "$");
    VEC(struct ir_field) fields = {0};
    reader_expect(r, "{");
    for (reader_expect_line_end(r); !reader_accept(r, "}"); reader_expect_line_end(r)) {
        struct ir_field field = {.loc = read_source_place(r)};
        field.name = read_name(r);
        reader_expect(r, ":");
        field.type = read_type(r);
        field.is_base = reader_accept(r, "base");
        reader_accept_text(r, "qualifier", &field.qualifier);
        field.is_short_vector = reader_accept(r, "short_vector");
        field.is_unsigned_enum = reader_accept(r, "unsigned_enum");
        for (struct ir_bit_field bits = {0}; reader_accept_text(r, "bit_field", &bits.name);) {
            reader_accept_count(r, "width", &bits.width);
            VEC_PUSH(r->arena, &field.bit_fields, bits);
        }
        field.annotations = read_annotations(r);
        VEC_PUSH(r->arena, &fields, field);
    }
    declare(r, &r->structs, symbol.whole,
            ir_struct_type(&r->module->types, symbol.name, fields.items, fields.count));
}

static void read_global(struct reader *r, enum ir_space space)
{
    source_loc loc = read_source_place(r);
    struct symbol_spelling symbol = read_symbol(r, "@");
    reader_expect(r, ":");
    struct ir_global *global = ir_global_new(r->module, symbol.name, loc, space, read_type(r));
    declare(r, &r->globals, symbol.whole, global);
    global->annotations = read_annotations(r);
    reader_accept_count(r, "whole", &global->whole);
    reader_accept_count(r, "entry", &global->stage.entry);
    reader_accept_text(r, "stage", &global->stage.semantic);
    reader_accept_count(r, "index", &global->stage.semantic_index);
    reader_accept_count(r, "series", &global->stage.series);
    reader_accept_count(r, "stream", &global->stage.stream);
#define READ_SWITCH(word, field) global->field = reader_accept(r, word);
    IR_GLOBAL_SWITCHES(READ_SWITCH)
#undef READ_SWITCH
    if (reader_accept(r, "="))
        global->initializer = read_literal(r, global->type);
}

static void read_entry_point(struct reader *r, struct ir_entry_point *entry)
{
    entry->stage = read_stage(r);
    entry->function = read_declared(r, "@", &r->functions);
    if (reader_accept(r, "patch"))
        entry->patch_function = read_declared(r, "@", &r->functions);
    entry->input_primitive = read_modifiers(r);
    reader_accept_count(r, "input_vertices", &entry->input_vertices);
    while (reader_accept(r, "stream")) {
        reader_expect(r, "(");
        uint64_t stream = read_number(r, IR_MAX_STREAMS - 1);
        reader_expect(r, ",");
        int topology = reader_accept_word(r, WORDS_TOPOLOGIES);
        if (topology < 0)
            reader_fail(r, "expected a topology");
        entry->streams[stream] = (enum ir_topology)topology;
        reader_expect(r, ")");
    }
    reader_accept_count(r, "mesh_vertices", &entry->mesh_vertices);
    reader_accept_count(r, "mesh_primitives", &entry->mesh_primitives);
    entry->root_signature_loc = reader_loc(r);
    reader_accept_text(r, "rootsignature", &entry->root_signature);
}

static void read_local(struct reader *r)
{
    struct ir_local local = {.loc = read_source_place(r)};
    local.name = read_name(r);
    reader_expect(r, ":");
    local.type = read_type(r);
    reader_accept_count(r, "parameter", &local.parameter);
    VEC_PUSH(r->arena, &r->module->locals, local);
}

static void read_subobject(struct reader *r)
{
    struct subobject subobject = {.loc = reader_loc(r)};
    while (!reader_accept(r, subobject_info[subobject.kind].spelling))
        if (++subobject.kind == SUBOBJECT_COUNT)
            reader_fail(r, "expected a kind of subobject");
    subobject.name = read_name(r);
    const char *fields = subobject_info[subobject.kind].fields;
    for (uint32_t i = 0; fields[i] != '\0'; i++) {
        if (fields[i] == 's')
            subobject.fields[i].text = read_string(r);
        else
            subobject.fields[i].integer = (uint32_t)read_number(r, UINT32_MAX);
    }
    VEC_PUSH(r->arena, &r->module->subobjects, subobject);
}

static void read_declaration(struct reader *r)
{
    if (reader_accept(r, "struct")) {
        read_struct(r);
    } else if (reader_accept(r, "function")) {
        source_loc loc = read_source_place(r);
        struct symbol_spelling symbol = read_symbol(r, "@");
        struct ir_function *function =
            ir_function_new(r->module, symbol.name, loc, ir_void_type(&r->module->types));
        declare(r, &r->functions, symbol.whole, function);
        read_function(r, function);
    } else if (reader_accept(r, "noted")) {
        read_local(r);
    } else if (reader_accept(r, "subobject")) {
        read_subobject(r);
    } else if (reader_accept(r, "rootsignature")) {
        r->module->lone_root_signature_loc = reader_loc(r);
        r->module->lone_root_signature = read_string(r);
    } else if (reader_accept(r, "entry")) {
        VEC_PUSH(r->arena, &r->module->entries, (struct ir_entry_point){0});
        read_entry_point(r, &VEC_LAST(&r->module->entries));
    } else {
        enum ir_space space = SPACE_NONE + 1;
        while (!reader_accept(r, ir_space_info[space].spelling))
            if (++space == SPACE_COUNT)
                reader_fail(r, "expected a struct, a global, a function or the entry point");
        read_global(r, space);
    }
}

static void read_head(struct reader *r)
{
    reader_expect(r, "hlsl-ir");
    uint64_t version = read_number(r, UINT32_MAX);
    if (version != IR_TEXT_VERSION)
        reader_fail(r, "the IR is of version %u, and this release reads version %d",
                    (uint32_t)version, IR_TEXT_VERSION);
    reader_expect_line_end(r);
    struct target_settings settings = read_settings(r);
    r->module = ir_module_new(r->context, &settings);
    read_capabilities(r, &r->module->capabilities);
    r->module->is_legal = reader_accept(r, "legal");
    if (r->module->is_legal)
        reader_expect_line_end(r);
}

/* Without an `end`, only the head is read. */
static struct ir_module *read_module(struct context *context, const char *path, const char *text,
                                     size_t size, const char *end)
{
    struct reader *r = ARENA_NEW(context->arena, struct reader);
    r->context = context;
    r->arena = context->arena;
    r->text = r->at = text;
    r->start = source_add(context->sources, path, text, size, NO_LOC);
    if (setjmp(r->on_mistake) != 0)
        return NULL;
    read_head(r);
    if (end == NULL)
        return r->module;
    for (read_sources(r); r->at != end; reader_expect_line_end(r))
        read_declaration(r);
    return r->module;
}

struct ir_module *ir_read(struct context *context, const char *path, const char *text, size_t size)
{
    return read_module(context, path, text, size, text + size);
}

struct ir_module *ir_read_head(struct context *context, const char *path, const char *text,
                               size_t size)
{
    return read_module(context, path, text, size, NULL);
}
