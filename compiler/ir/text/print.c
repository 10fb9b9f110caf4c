/* print.c: a module as text. Phis read as the parameters of their label, and their operands as the
 * arguments of each jump, so that no value is used above its definition. */
#include "compiler/ir/evaluate.h"
#include "compiler/ir/text/places.h"
#include "compiler/ir/text/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct printer {
    struct buffer *out;
    struct arena *arena;
    struct place_printer places;
    struct name_table names;
    struct map name_uses;    /* by name and sigil */
    struct map repetitions;  /* by struct, global or function: how many before it had its name */
    struct map numbers;      /* by value or label, from 1 */
    struct map source_index; /* by jump */
    uint32_t value_count, label_count;
    uint32_t depth;
};

static void put(struct printer *p, const char *text)
{
    buffer_puts(p->out, text);
}

static void print_string(struct printer *p, const char *text)
{
    ir_print_string(p->out, text, strlen(text));
}

static void print_name(struct printer *p, const char *name)
{
    if (name == NULL)
        return;
    const char *end = name;
    while (ir_is_name_letter(*end))
        end++;
    if (end != name && *end == '\0')
        put(p, name);
    else
        print_string(p, name);
}

static void declare(struct printer *p, char sigil, const char *name, const void *thing)
{
    uint64_t key = (uint64_t)name_of(&p->names, name != NULL ? name : "") << 8 | (uint8_t)sigil;
    uint64_t uses = map_get_number(&p->name_uses, key);
    map_put_number(p->arena, &p->name_uses, key, uses + 1);
    map_put_number(p->arena, &p->repetitions, pointer_key(thing), uses);
}

static void print_symbol(struct printer *p, char sigil, const char *name, const void *thing)
{
    uint64_t repetition = map_get_number(&p->repetitions, pointer_key(thing));
    buffer_put_u8(p->out, (uint8_t)sigil);
    print_name(p, name);
    if (repetition != 0)
        buffer_printf(p->out, "'%" PRIu64, repetition);
}

static void print_bits(struct printer *p, const char *before, enum word_list list, uint32_t bits)
{
    for (uint32_t i = 0; ir_word(list, i) != NULL; i++)
        if (bits >> i & 1)
            buffer_printf(p->out, "%s%s", before, ir_word(list, i));
}

static void print_switch(struct printer *p, bool is_set, const char *word)
{
    if (is_set)
        buffer_printf(p->out, " %s", word);
}

static void print_count(struct printer *p, const char *word, uint32_t count)
{
    if (count != 0)
        buffer_printf(p->out, " %s(%u)", word, count);
}

static void print_text(struct printer *p, const char *word, const char *text)
{
    if (text == NULL)
        return;
    buffer_printf(p->out, " %s(", word);
    print_string(p, text);
    put(p, ")");
}

static void print_type(struct printer *p, const struct ir_type *type);

static void print_resource_type(struct printer *p, const struct ir_type *type)
{
    put(p, resource_shape_info[type->shape].spelling);
    if (type->element == NULL && type->resource_flags == 0 && type->length == 0)
        return;
    put(p, "<");
    print_type(p, type->element);
    print_bits(p, " ", WORDS_RESOURCE_FLAGS, type->resource_flags);
    print_count(p, "samples", type->length);
    put(p, ">");
}

static void print_type(struct printer *p, const struct ir_type *type)
{
    if (type == NULL) {
        put(p, "_");
    } else if (ir_is_numeric(type)) {
        put(p, ir_scalar_info[type->scalar].spelling);
        if (type->kind != IR_TYPE_SCALAR)
            buffer_printf(p->out, "x%u", type->length);
        if (type->kind == IR_TYPE_MATRIX)
            buffer_printf(p->out, "x%u", ir_component_count(type->element));
    } else if (type->kind == IR_TYPE_ARRAY) {
        buffer_printf(p->out, "[%u x ", type->length);
        print_type(p, type->element);
        put(p, "]");
    } else if (type->kind == IR_TYPE_STRUCT) {
        print_symbol(p, '$', type->name, type);
    } else if (type->kind == IR_TYPE_FOREIGN) {
        put(p, "foreign ");
        print_type(p, type->element);
    } else if (type->kind == IR_TYPE_RESOURCE) {
        print_resource_type(p, type);
    } else {
        put(p, "void");
    }
}

/* The fewest digits that read back exactly; the bits of an infinity or a NaN. */
static void print_real(struct printer *p, enum ir_scalar scalar, uint64_t bits)
{
    double value = ir_to_real(scalar, bits);
    if (!isfinite(value)) {
        buffer_printf(p->out, "0x%" PRIx64, bits);
        return;
    }
    char text[40];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (ir_from_real(scalar, strtod(text, NULL)) == bits)
            break;
    }
    char *comma = strchr(text, ','); /* of a host program's locale */
    if (comma != NULL)
        *comma = '.';
    put(p, text);
}

static void print_literal(struct printer *p, const struct ir_inst *constant)
{
    const struct ir_type *type = constant->type;
    if (constant->op == IR_COMPOSITE) {
        put(p, "(");
        for (uint32_t i = 0; i < constant->count; i++) {
            put(p, i > 0 ? ", " : "");
            print_literal(p, constant->operands[i]);
        }
        put(p, ")");
    } else if (constant->op != IR_CONSTANT) {
        put(p, ir_op_info[constant->op].spelling);
    } else if (ir_is_float(type)) {
        print_real(p, type->scalar, constant->bits);
    } else if (ir_is_signed(type)) {
        buffer_printf(p->out, "%" PRId64, ir_to_integer(type->scalar, constant->bits));
    } else if (type->scalar == IR_BOOL) {
        put(p, constant->bits != 0 ? "true" : "false");
    } else {
        buffer_printf(p->out, constant->bits > 0xffff ? "%#" PRIx64 : "%" PRIu64, constant->bits);
    }
}

static void print_numbered(struct printer *p, char sigil, const void *thing, uint32_t *count)
{
    if (map_get_number(&p->numbers, pointer_key(thing)) == 0)
        map_put_number(p->arena, &p->numbers, pointer_key(thing), ++*count);
    buffer_printf(p->out, "%c%" PRIu64, sigil, map_get_number(&p->numbers, pointer_key(thing)));
}

static void print_value(struct printer *p, const struct ir_inst *value)
{
    if (value == NULL) {
        put(p, "?");
    } else if (ir_is_absent(value)) {
        put(p, "_");
    } else if (value->op == IR_GLOBAL) {
        print_symbol(p, '@', value->global->name, value->global);
    } else if (ir_is_constant(value) || value->op == IR_UNDEF) {
        print_type(p, value->type);
        put(p, " ");
        print_literal(p, value);
    } else {
        print_numbered(p, '%', value, &p->value_count);
    }
}

static void print_definition(struct printer *p, const struct ir_inst *value)
{
    print_numbered(p, '%', value, &p->value_count);
    put(p, ": ");
    if (value->space != SPACE_NONE)
        buffer_printf(p->out, "&%s ", ir_space_info[value->space].spelling);
    print_type(p, value->type);
}

static void print_attributes(struct printer *p, const struct attribute *list)
{
    for (; list != NULL; list = list->next) {
        const struct attribute_info *info = &attribute_info[list->kind];
        buffer_printf(p->out, " [%s", info->spelling);
        for (uint32_t i = 0; i < list->count; i++) {
            put(p, i == 0 ? "(" : ", ");
            if (argument_is_text(info->arguments[i]))
                print_string(p, list->arguments[i].text);
            else if (ascii_lower(info->arguments[i]) == 'f')
                print_real(p, IR_F64, ir_from_real(IR_F64, list->arguments[i].real));
            else
                buffer_printf(p->out, "%" PRId64, list->arguments[i].integer);
        }
        put(p, list->count > 0 ? ")]" : "]");
    }
}

static void print_annotations(struct printer *p, const struct annotations *annotations)
{
    const struct register_binding *binding = &annotations->binding;
    print_bits(p, " ", WORDS_MODIFIERS, annotations->modifiers);
    print_count(p, "access", annotations->payload_access);
    if (annotations->has_pack_offset)
        buffer_printf(p->out, " packoffset(%u)", annotations->pack_offset);
    if (binding->letter != '\0')
        buffer_printf(p->out, " register(%c%u)", binding->letter, binding->number);
    if (binding->has_space)
        buffer_printf(p->out, " space(%u)", binding->space);
    print_text(p, "semantic", annotations->semantic);
    print_attributes(p, annotations->attributes);
}

static void start_line(struct printer *p)
{
    memset(buffer_extend(p->out, 2 * p->depth), ' ', 2 * p->depth);
}

static const struct ir_inst *phi_operand(const struct ir_inst *phi, uint64_t source)
{
    return source < phi->count ? phi->operands[source] : NULL;
}

/* A label that its construct enters shows the values that its phis then take. */
static void print_label(struct printer *p, const struct ir_label *label)
{
    bool is_entered = label->sources.count > 0 && label->sources.items[0] == label->owner;
    if (label->sources.count == (is_entered ? 1 : 0) && label->phis == NULL)
        return;
    put(p, " ");
    print_numbered(p, '^', label, &p->label_count);
    IR_FOR_EACH (phi, label->phis) {
        put(p, phi == label->phis ? "(" : ", ");
        print_place(&p->places, phi->loc);
        print_definition(p, phi);
        print_bits(p, " !", WORDS_FLAGS, phi->flags);
        if (is_entered) {
            put(p, " = ");
            print_value(p, phi_operand(phi, 0));
        }
    }
    put(p, label->phis != NULL ? ")" : "");
}

static void print_jump_target(struct printer *p, const struct ir_inst *jump)
{
    uint64_t source = map_get_number(&p->source_index, pointer_key(jump));
    put(p, " ");
    print_numbered(p, '^', jump->label, &p->label_count);
    IR_FOR_EACH (phi, jump->label->phis) {
        put(p, phi == jump->label->phis ? "(" : ", ");
        print_value(p, phi_operand(phi, source));
    }
    put(p, jump->label->phis != NULL ? ")" : "");
}

static void index_sources(struct printer *p, const struct ir_label *label)
{
    for (uint32_t i = 0; i < label->sources.count; i++)
        map_put_number(p->arena, &p->source_index, pointer_key(label->sources.items[i]), i);
}

static void print_inst(struct printer *p, const struct ir_inst *inst);

static void print_region(struct printer *p, const struct ir_region *region)
{
    p->depth++;
    IR_FOR_EACH (inst, region->first) {
        print_inst(p, inst);
    }
    p->depth--;
}

static void print_regions(struct printer *p, const struct ir_inst *inst)
{
    const struct ir_construct *construct = inst->construct;
    index_sources(p, &construct->exit);
    for (uint32_t i = 0; i < construct->region_count; i++)
        index_sources(p, &construct->regions[i].entry);

    for (uint32_t i = 0; i < construct->region_count; i++) {
        const struct ir_region *region = &construct->regions[i];
        print_switch(p, i == 1 && inst->op == IR_IF, "else");
        print_switch(p, i == 1 && inst->op == IR_LOOP, "continuing");
        print_switch(p, region->is_default, "default");
        for (uint32_t n = 0; n < region->case_count; n++)
            buffer_printf(p->out, "%s %" PRIu64, n == 0 ? " case" : ",", region->cases[n]);
        print_label(p, &region->entry);
        put(p, " {\n");
        print_region(p, region);
        start_line(p);
        put(p, "}");
    }
    print_label(p, &construct->exit);
}

static void print_immediate(struct printer *p, const struct ir_inst *inst)
{
    const char *word = ir_word(ir_immediate_words(inst->op), inst->immediate);
    if (word != NULL)
        buffer_printf(p->out, " #%s", word);
    else if (inst->immediate != 0 || inst->op == IR_EXTRACT)
        buffer_printf(p->out, " #%" PRIu64, inst->immediate);
}

static void print_inst(struct printer *p, const struct ir_inst *inst)
{
    start_line(p);
    print_place(&p->places, inst->loc);
    if (inst->type != NULL && inst->type->kind != IR_TYPE_VOID) {
        print_definition(p, inst);
        put(p, " = ");
    }
    put(p, ir_op_info[inst->op].spelling);
    if (inst->op == IR_CALL) {
        put(p, " ");
        print_symbol(p, '@', inst->callee->name, inst->callee);
    }
    uint32_t count = inst->count;
    while (count > 0 && inst->operands[count - 1] != NULL &&
           ir_is_absent(inst->operands[count - 1]))
        count--;
    for (uint32_t i = 0; i < count; i++) {
        put(p, i > 0 || inst->op == IR_CALL ? ", " : " ");
        print_value(p, inst->operands[i]);
    }
    if (inst->op == IR_JUMP)
        print_jump_target(p, inst);
    else if (inst->op != IR_CALL && inst->op != IR_VARIABLE && !ir_has_trait(inst, OP_CONSTRUCT))
        print_immediate(p, inst);
    print_bits(p, " !", WORDS_FLAGS, inst->flags);
    if (ir_has_trait(inst, OP_CONSTRUCT))
        print_regions(p, inst);
    put(p, "\n");
}

static void print_function(struct printer *p, const struct ir_function *function)
{
    p->value_count = p->label_count = 0;
    declare(p, '@', function->name, function);
    put(p, "\nfunction ");
    print_place(&p->places, function->loc);
    print_symbol(p, '@', function->name, function);
    put(p, "(");
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        put(p, i > 0 ? ", " : "");
        print_definition(p, function->parameters.items[i]);
        print_bits(p, " !", WORDS_FLAGS, function->parameters.items[i]->flags);
    }
    put(p, "): ");
    print_type(p, function->result);
    print_text(p, "link", function->link_name);
    print_switch(p, function->is_exported, "exported");
    print_switch(p, function->is_constructor, "constructor");
    print_attributes(p, function->attributes);
    if (function->body == NULL) {
        put(p, "\n");
        return;
    }
    put(p, " {\n");
    p->depth++;
    for (uint32_t i = 0; i < function->variables.count; i++)
        print_inst(p, function->variables.items[i]);
    p->depth--;
    print_region(p, function->body);
    put(p, "}\n");
}

static void print_struct(struct printer *p, const struct ir_type *type)
{
    declare(p, '$', type->name, type);
    put(p, "\nstruct ");
    print_type(p, type);
    put(p, " {\n");
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        put(p, "  ");
        print_place(&p->places, field->loc);
        print_name(p, field->name);
        put(p, ": ");
        print_type(p, field->type);
        print_switch(p, field->is_base, "base");
        print_text(p, "qualifier", field->qualifier);
        print_switch(p, field->is_short_vector, "short_vector");
        print_switch(p, field->is_unsigned_enum, "unsigned_enum");
        VEC_FOR_EACH (bit_field, &field->bit_fields) {
            print_text(p, "bit_field", bit_field->name);
            print_count(p, "width", bit_field->width);
        }
        print_annotations(p, &field->annotations);
        put(p, "\n");
    }
    put(p, "}\n");
}

static void print_global(struct printer *p, const struct ir_global *global)
{
    declare(p, '@', global->name, global);
    buffer_printf(p->out, "%s ", ir_space_info[global->space].spelling);
    print_place(&p->places, global->loc);
    print_symbol(p, '@', global->name, global);
    put(p, ": ");
    print_type(p, global->type);
    print_annotations(p, &global->annotations);
    print_count(p, "whole", global->whole);
    print_count(p, "entry", global->stage.entry);
    print_text(p, "stage", global->stage.semantic);
    print_count(p, "index", global->stage.semantic_index);
    print_count(p, "series", global->stage.series);
    print_count(p, "stream", global->stage.stream);
#define PRINT_SWITCH(word, field) print_switch(p, global->field, word);
    IR_GLOBAL_SWITCHES(PRINT_SWITCH)
#undef PRINT_SWITCH
    if (global->initializer != NULL) {
        put(p, " = ");
        print_literal(p, global->initializer);
    }
    put(p, "\n");
}

static void print_settings(struct printer *p, const struct target_settings *settings)
{
    put(p, "target ");
    print_string(p, settings->triple != NULL ? settings->triple : "");
    buffer_printf(p->out, " %s model(%u, %u) optimization(%u)", stage_name(settings->stage),
                  settings->shader_model >> 8, settings->shader_model & 0xff,
                  settings->optimization);
    print_switch(p, settings->native_16bit, "native_16bit");
    print_switch(p, settings->all_precise, "all_precise");
    print_switch(p, settings->debug_info, "debug_info");
    put(p, "\n");
    VEC_FOR_EACH (option, &settings->options) {
        put(p, "option ");
        print_string(p, option->name);
        for (uint32_t i = 0; i < option->value_count; i++) {
            put(p, " ");
            print_string(p, option->values[i]);
        }
        put(p, "\n");
    }
}

static void print_capabilities(struct printer *p, const struct capabilities *capabilities)
{
    size_t start = p->out->size;
    put(p, "capabilities");
    size_t bare = p->out->size;
#define PRINT_CAPABILITY(name, binds) print_switch(p, capabilities->name, #name);
    CAPABILITY_SWITCHES(PRINT_CAPABILITY)
    for (uint32_t width = 16; width <= 64; width *= 2)
        print_count(p, "no_integer", capabilities->missing_integer_widths & width);
    for (uint32_t width = 16; width <= 64; width *= 2)
        print_count(p, "no_float", capabilities->missing_float_widths & width);
    if (p->out->size == bare)
        p->out->size = start;
    else
        put(p, "\n");
}

static void print_entry_point(struct printer *p, const struct ir_entry_point *entry)
{
    buffer_printf(p->out, "\nentry %s ", stage_name(entry->stage));
    print_symbol(p, '@', entry->function->name, entry->function);
    if (entry->patch_function != NULL) {
        put(p, " patch ");
        print_symbol(p, '@', entry->patch_function->name, entry->patch_function);
    }
    print_bits(p, " ", WORDS_MODIFIERS, entry->input_primitive);
    print_count(p, "input_vertices", entry->input_vertices);
    for (uint32_t i = 0; i < IR_MAX_STREAMS; i++)
        if (entry->streams[i] != TOPOLOGY_NONE)
            buffer_printf(p->out, " stream(%u, %s)", i,
                          ir_word(WORDS_TOPOLOGIES, entry->streams[i]));
    print_count(p, "mesh_vertices", entry->mesh_vertices);
    print_count(p, "mesh_primitives", entry->mesh_primitives);
    print_text(p, "rootsignature", entry->root_signature);
    put(p, "\n");
}

static void print_subobject(struct printer *p, const struct subobject *subobject)
{
    const struct subobject_info *info = &subobject_info[subobject->kind];
    buffer_printf(p->out, "\nsubobject %s ", info->spelling);
    print_name(p, subobject->name);
    for (uint32_t i = 0; info->fields[i] != '\0'; i++) {
        put(p, " ");
        if (info->fields[i] == 's')
            print_string(p, subobject->fields[i].text);
        else
            buffer_printf(p->out, "%u", subobject->fields[i].integer);
    }
    put(p, "\n");
}

static void print_local(struct printer *p, const struct ir_local *local)
{
    put(p, "noted ");
    print_place(&p->places, local->loc);
    print_name(p, local->name);
    put(p, ": ");
    print_type(p, local->type);
    print_count(p, "parameter", local->parameter);
    put(p, "\n");
}

void ir_print(struct buffer *out, const struct ir_module *module)
{
    struct printer p = {.out = out, .arena = module->arena, .places = {out, module, {0}}};
    name_table_init(&p.names, p.arena);

    buffer_printf(out, "hlsl-ir %d\n", IR_TEXT_VERSION);
    print_settings(&p, &module->settings);
    print_capabilities(&p, &module->capabilities);
    put(&p, module->is_legal ? "legal\n" : "");
    print_sources(&p.places);
    for (uint32_t i = 0; i < module->types.all.count; i++)
        if (module->types.all.items[i]->kind == IR_TYPE_STRUCT)
            print_struct(&p, module->types.all.items[i]);
    put(&p, module->globals.count > 0 ? "\n" : "");
    for (uint32_t i = 0; i < module->globals.count; i++)
        print_global(&p, module->globals.items[i]);
    VEC_FOR_EACH (local, &module->locals)
        print_local(&p, local);
    for (uint32_t i = 0; i < module->functions.count; i++)
        print_function(&p, module->functions.items[i]);
    VEC_FOR_EACH (entry, &module->entries)
        print_entry_point(&p, entry);
    VEC_FOR_EACH (subobject, &module->subobjects)
        print_subobject(&p, subobject);
    if (module->lone_root_signature != NULL) {
        put(&p, "rootsignature ");
        print_string(&p, module->lone_root_signature);
        put(&p, "\n");
    }
}
