/* bitcode.c: numbers what a module uses, then writes it. Numbers are stored plus one, so that zero
 * means not yet seen. */
#include "targets/dxil/bitcode.h"

#include "targets/dxil/bitstream.h"

struct writer {
    struct bitstream stream;
    struct ll_module *module;
    const ll_named_list *named;
    enum bitcode_detail detail;
    struct ll_function *note_callee;
    const struct ll_place *latest_place;
    VEC(struct ll_type *) types;
    VEC(struct ll_value *) constants;
    VEC(struct ll_metadata *) metadata;
    VEC(uint32_t) attribute_sets;
    uint32_t value_count; /* outside functions */
    uint32_t attachment_kinds;
};

static void field(struct writer *w, uint64_t value)
{
    bitstream_field(&w->stream, value);
}

static inline void fields(struct writer *w, const uint64_t *values, size_t count)
{
    memcpy(bitstream_fields(&w->stream, count), values, count * sizeof *values);
}

#define FIELDS(w, ...) fields(w, (uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))

/* Types, values and metadata alike. */
#define ID(item) ((item)->number - 1)

static void record(struct writer *w, enum bitcode_record code)
{
    bitstream_record(&w->stream, code);
}

static void text_record(struct writer *w, enum bitcode_record code, const char *text)
{
    bitstream_text(&w->stream, text);
    record(w, code);
}

static void number_type(struct writer *w, struct ll_type *type)
{
    if (type->number != 0)
        return;
    for (uint32_t i = 0; i < type->count; i++)
        number_type(w, type->parts[i]);
    VEC_PUSH(w->module->arena, &w->types, type);
    type->number = w->types.count;
}

/* An array whose elements are written in its own record. */
static bool is_data(const struct ll_value *value)
{
    if (value->kind != LL_AGGREGATE || value->type->kind != LL_ARRAY ||
        value->type->parts[0]->kind == LL_F16)
        return false;
    for (uint32_t i = 0; i < value->count; i++)
        if (value->operands[i]->kind != LL_NUMBER)
            return false;
    return true;
}

static void collect_value(struct writer *w, struct ll_value *value)
{
    if (value == NULL || value->kind >= LL_BLOCK || value->number != 0)
        return;
    value->number = UINT32_MAX;
    number_type(w, value->type);
    if (value->kind == LL_GLOBAL)
        collect_value(w, ((struct ll_global *)value)->initializer);
    if (value->kind >= LL_GLOBAL)
        return;
    if (!is_data(value))
        for (uint32_t i = 0; i < value->count; i++)
            collect_value(w, value->operands[i]);
    VEC_PUSH(w->module->arena, &w->constants, value);
}

static void number_metadata(struct writer *w, struct ll_metadata *metadata)
{
    if (metadata == NULL || metadata->number != 0)
        return;
    if (metadata->value != NULL)
        collect_value(w, metadata->value);
    for (uint32_t i = metadata->is_distinct; i < metadata->count; i++)
        if (metadata->operands[i] != NULL && metadata->operands[i]->number == 0)
            number_metadata(w, metadata->operands[i]);
    VEC_PUSH(w->module->arena, &w->metadata, metadata);
    metadata->number = w->metadata.count;
}

static const struct ll_place *place_of(const struct writer *w, const struct ll_function *function,
                                       const struct ll_value *inst)
{
    return w->detail == DETAIL_DEBUG ? map_get(&function->places, inst->loc) : NULL;
}

static void collect_place(struct writer *w, const struct ll_place *place)
{
    if (place != NULL) {
        number_metadata(w, place->scope);
        number_metadata(w, place->inlined_at);
    }
}

static uint32_t note_count(const struct writer *w, const struct ll_function *function)
{
    return w->detail == DETAIL_DEBUG ? function->notes.count : 0;
}

static void collect_note(struct writer *w, const struct ll_note *note)
{
    struct ll_module *module = w->module;
    if (w->note_callee == NULL) {
        struct ll_type *metadata = ARENA_NEW(module->arena, struct ll_type);
        metadata->kind = LL_METADATA;
        struct ll_type *signature =
            ll_compound_type(module, LL_SIGNATURE, NULL,
                             TYPES(ll_scalar(module, LL_VOID), metadata, ll_scalar(module, LL_I64),
                                   metadata, metadata));
        w->note_callee =
            ll_function_new(module, "llvm.dbg.value", signature, LL_NO_UNWIND | LL_READ_NONE);
        collect_value(w, &w->note_callee->value);
        collect_value(w, ll_number(module, LL_I64, 0));
    }
    collect_value(w, note->value);
    number_metadata(w, note->variable);
    number_metadata(w, note->piece);
    collect_place(w, note->place);
}

static void collect_function(struct writer *w, struct ll_function *function)
{
    if (function->blocks.count > 0)
        collect_value(w, &function->value);
    if (w->detail == DETAIL_DECLARATIONS)
        return;
    for (uint32_t i = 0; i < note_count(w, function); i++)
        collect_note(w, &function->notes.items[i]);
    LL_FOR_EACH (inst, function) {
        collect_place(w, place_of(w, function, inst));
        number_type(w, inst->type);
        for (uint32_t i = 0; i < inst->count; i++)
            collect_value(w, inst->operands[i]);
        if (inst->attachment != NULL) {
            number_metadata(w, inst->attachment);
            w->attachment_kinds |= 1U << inst->attachment->attached_as;
        }
    }
}

/* Counted from one; zero stands for no attributes. */
static uint32_t attribute_set(struct writer *w, uint32_t attributes)
{
    if (attributes == 0)
        return 0;
    for (uint32_t i = 0; i < w->attribute_sets.count; i++)
        if (w->attribute_sets.items[i] == attributes)
            return i + 1;
    VEC_PUSH(w->module->arena, &w->attribute_sets, attributes);
    return w->attribute_sets.count;
}

static void number_module(struct writer *w)
{
    struct ll_module *module = w->module;
    for (uint32_t i = 0; i < module->functions.count; i++)
        collect_function(w, module->functions.items[i]);
    VEC_FOR_EACH (global, &module->globals)
        if ((*global)->is_appended && w->detail != DETAIL_DECLARATIONS)
            collect_value(w, &(*global)->value);
    VEC_FOR_EACH (named, w->named)
        number_metadata(w, named->node);
    VEC_FOR_EACH (global, &module->globals)
        if ((*global)->value.number != 0)
            (*global)->value.number = ++w->value_count;
    VEC_FOR_EACH (function, &module->functions) {
        if ((*function)->value.number != 0) {
            (*function)->value.number = ++w->value_count;
            attribute_set(w, (*function)->attributes);
        }
    }
    VEC_FOR_EACH (constant, &w->constants)
        (*constant)->number = ++w->value_count;
}

static void forget_numbers(struct writer *w)
{
    VEC_FOR_EACH (type, &w->types)
        (*type)->number = 0;
    VEC_FOR_EACH (constant, &w->constants)
        (*constant)->number = 0;
    VEC_FOR_EACH (metadata, &w->metadata)
        (*metadata)->number = 0;
    VEC_FOR_EACH (global, &w->module->globals)
        (*global)->value.number = 0;
    VEC_FOR_EACH (function, &w->module->functions)
        (*function)->value.number = 0;
}

static void write_attribute(struct writer *w, uint32_t index)
{
    if (ll_attribute_info[index].code != 0) {
        FIELDS(w, 0, ll_attribute_info[index].code);
        return;
    }
    bool has_value = ll_attribute_info[index].value[0] != '\0';
    field(w, has_value ? KEY_AND_VALUE : KEY_ONLY);
    bitstream_text(&w->stream, ll_attribute_info[index].key);
    field(w, 0);
    if (has_value) {
        bitstream_text(&w->stream, ll_attribute_info[index].value);
        field(w, 0);
    }
}

static void write_attributes(struct writer *w)
{
    if (w->attribute_sets.count == 0)
        return;
    size_t block = bitstream_begin_block(&w->stream, BLOCK_ATTRIBUTE_GROUPS);
    for (uint32_t set = 0; set < w->attribute_sets.count; set++) {
        FIELDS(w, set + 1, UINT32_MAX /* of the function, not of a parameter */);
        for (uint32_t i = 0; i < LL_ATTRIBUTE_COUNT; i++)
            if (w->attribute_sets.items[set] >> i & 1)
                write_attribute(w, i);
        record(w, ATTRIBUTE_GROUP);
    }
    bitstream_end_block(&w->stream, block);

    block = bitstream_begin_block(&w->stream, BLOCK_ATTRIBUTES);
    for (uint32_t set = 0; set < w->attribute_sets.count; set++) {
        field(w, set + 1);
        record(w, ATTRIBUTE_LIST);
    }
    bitstream_end_block(&w->stream, block);
}

static enum bitcode_record type_fields(struct writer *w, const struct ll_type *type)
{
    switch (type->kind) {
    case LL_VOID:
        return TYPE_CODE_VOID;
    case LL_F16:
        return TYPE_CODE_HALF;
    case LL_F32:
        return TYPE_CODE_FLOAT;
    case LL_F64:
        return TYPE_CODE_DOUBLE;
    case LL_METADATA:
        return TYPE_CODE_METADATA;
    case LL_POINTER:
        FIELDS(w, ID(type->parts[0]), type->size);
        return TYPE_CODE_POINTER;
    case LL_ARRAY:
    case LL_VECTOR:
        FIELDS(w, type->size, ID(type->parts[0]));
        return type->kind == LL_ARRAY ? TYPE_CODE_ARRAY : TYPE_CODE_VECTOR;
    case LL_STRUCT:
    case LL_SIGNATURE:
        field(w, false /* packed, or variadic */);
        for (uint32_t i = 0; i < type->count; i++)
            field(w, ID(type->parts[i]));
        if (type->kind == LL_SIGNATURE)
            return TYPE_CODE_FUNCTION;
        return type->name != NULL ? TYPE_CODE_NAMED_STRUCT : TYPE_CODE_STRUCT;
    default:
        field(w, ll_bits(type));
        return TYPE_CODE_INTEGER;
    }
}

static void write_types(struct writer *w)
{
    size_t block = bitstream_begin_block(&w->stream, BLOCK_TYPES);
    field(w, w->types.count);
    record(w, TYPE_CODE_COUNT);
    VEC_FOR_EACH (type, &w->types) {
        if ((*type)->name != NULL)
            text_record(w, TYPE_CODE_NAME, (*type)->name);
        record(w, type_fields(w, *type));
    }
    bitstream_end_block(&w->stream, block);
}

/* Of what the pointer leads to, as its logarithm plus one. */
static uint32_t alignment(const struct ll_value *pointer)
{
    const struct ll_type *type = pointer->type;
    while (type->count > 0 && type->kind != LL_STRUCT)
        type = type->parts[0];
    if (type->kind == LL_STRUCT)
        return 0; /* whatever the data layout says */
    return ll_bits(type) == 64 ? 4 : ll_bits(type) == 32 ? 3 : 2;
}

static bool has_body(const struct writer *w, const struct ll_function *function)
{
    return function->blocks.count > 0 && w->detail != DETAIL_DECLARATIONS;
}

static void write_declarations(struct writer *w)
{
    VEC_FOR_EACH (item, &w->module->globals) {
        const struct ll_global *global = *item;
        if (global->value.number == 0)
            continue;
        const struct ll_type *pointer = global->value.type;
        FIELDS(w, ID(pointer->parts[0]), global->is_constant | GLOBAL_HAS_TYPE | pointer->size << 2,
               global->initializer != NULL ? ID(global->initializer) + 1 : 0,
               global->is_appended   ? LINKAGE_APPENDING
               : global->is_internal ? LINKAGE_INTERNAL
                                     : LINKAGE_EXTERNAL,
               alignment(&global->value), 0 /* no section */);
        record(w, MODULE_GLOBAL);
    }
    VEC_FOR_EACH (item, &w->module->functions) {
        const struct ll_function *function = *item;
        if (function->value.number == 0)
            continue;
        FIELDS(w, ID(function->value.type->parts[0]), 0 /* the C convention */,
               !has_body(w, function),
               function->is_internal && has_body(w, function) ? LINKAGE_INTERNAL : LINKAGE_EXTERNAL,
               attribute_set(w, function->attributes), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        record(w, MODULE_FUNCTION);
    }
}

static enum bitcode_record constant_fields(struct writer *w, const struct ll_value *constant)
{
    if (constant->kind == LL_UNDEF)
        return CONSTANT_UNDEF;
    if (constant->kind == LL_ZERO)
        return CONSTANT_NULL;
    if (constant->kind == LL_CONSTANT_CAST) {
        FIELDS(w, constant->code, ID(constant->operands[0]->type), ID(constant->operands[0]));
        return CONSTANT_CAST;
    }
    if (constant->kind == LL_NUMBER) {
        if (constant->bits == 0)
            return CONSTANT_NULL;
        if (ll_is_float(constant->type)) {
            field(w, constant->bits);
            return CONSTANT_FLOAT;
        }
        bitstream_signed_field(&w->stream, ll_signed_value(constant));
        return CONSTANT_INTEGER;
    }
    if (constant->kind == LL_CONSTANT_ADDRESS) {
        field(w, ID(constant->operands[0]->type->parts[0]));
        for (uint32_t i = 0; i < constant->count; i++)
            FIELDS(w, ID(constant->operands[i]->type), ID(constant->operands[i]));
        return CONSTANT_ADDRESS;
    }
    bool data = is_data(constant);
    for (uint32_t i = 0; i < constant->count; i++)
        field(w, data ? constant->operands[i]->bits : ID(constant->operands[i]));
    return data ? CONSTANT_DATA : CONSTANT_AGGREGATE;
}

static void write_constants(struct writer *w)
{
    size_t block = bitstream_begin_block(&w->stream, BLOCK_CONSTANTS);
    const struct ll_type *type = NULL;
    VEC_FOR_EACH (constant, &w->constants) {
        if ((*constant)->type != type) {
            type = (*constant)->type;
            field(w, ID(type));
            record(w, CONSTANT_TYPE);
        }
        record(w, constant_fields(w, *constant));
    }
    bitstream_end_block(&w->stream, block);
}

static void write_debug_record(struct writer *w, const struct ll_metadata *metadata)
{
    for (uint32_t i = 0; i < metadata->count; i++) {
        const struct ll_metadata *operand = metadata->operands[i];
        /* A location's scope cannot be absent, so it is counted from zero. */
        bool is_scope = metadata->code == METADATA_LOCATION && i == 3;
        field(w, operand == NULL ? metadata->numbers[i] : ID(operand) + !is_scope);
    }
    record(w, metadata->code);
}

static void write_wrapped(struct writer *w, const struct ll_value *value)
{
    FIELDS(w, ID(value->type), ID(value));
    record(w, METADATA_VALUE);
}

static void write_metadata(struct writer *w)
{
    size_t block = bitstream_begin_text_block(&w->stream, BLOCK_METADATA, METADATA_STRING);
    VEC_FOR_EACH (item, &w->metadata) {
        const struct ll_metadata *metadata = *item;
        if (metadata->text != NULL) {
            bitstream_text_record(&w->stream, metadata->text);
        } else if (metadata->value != NULL) {
            write_wrapped(w, metadata->value);
        } else if (metadata->code != 0) {
            write_debug_record(w, metadata);
        } else {
            uint64_t *ids = bitstream_fields(&w->stream, metadata->count);
            for (uint32_t i = 0; i < metadata->count; i++)
                ids[i] = metadata->operands[i] == NULL ? 0 : ID(metadata->operands[i]) + 1;
            record(w, metadata->is_distinct ? METADATA_DISTINCT_NODE : METADATA_NODE);
        }
    }
    VEC_FOR_EACH (named, w->named) {
        const char *name = named->name;
        text_record(w, METADATA_NAME, name);
        field(w, ID(named->node));
        while (named != &VEC_LAST(w->named) && text_equal(named[1].name, name))
            field(w, ID((++named)->node));
        record(w, METADATA_NAMED_NODE);
    }
    bitstream_end_block(&w->stream, block);
}

static void write_attachment_kinds(struct writer *w)
{
    if (w->attachment_kinds == 0)
        return;
    size_t block = bitstream_begin_block(&w->stream, BLOCK_METADATA);
    for (uint32_t kind = 0; kind < LL_ATTACHMENT_COUNT; kind++) {
        field(w, kind);
        text_record(w, METADATA_KIND, ll_attachment_names[kind]);
    }
    bitstream_end_block(&w->stream, block);
}

static void write_symbol(struct writer *w, const struct ll_value *value, const char *name)
{
    if (value->number != 0) {
        field(w, ID(value));
        text_record(w, SYMBOL_ENTRY, name);
    }
}

/* Functions come first, since a reader renames the later of two symbols that clash. */
static void write_symbols(struct writer *w)
{
    size_t block = bitstream_begin_block(&w->stream, BLOCK_SYMBOLS);
    VEC_FOR_EACH (function, &w->module->functions)
        write_symbol(w, &(*function)->value, (*function)->name);
    VEC_FOR_EACH (global, &w->module->globals)
        write_symbol(w, &(*global)->value, (*global)->name);
    bitstream_end_block(&w->stream, block);
}

/* Every instruction has the number of the next value to be defined, and operands count back from
 * there. */
static inline void operands(struct writer *w, const struct ll_value *inst, uint32_t first,
                            uint32_t end)
{
    uint64_t *next = bitstream_fields(&w->stream, end - first);
    for (uint32_t i = first; i < end; i++) {
        const struct ll_value *operand = inst->operands[i];
        assert(operand->kind == LL_BLOCK || operand->number < inst->number);
        *next++ = operand->kind == LL_BLOCK ? ID(operand) : inst->number - operand->number;
    }
}

static bool has_constant_indices(const struct ll_value *address)
{
    for (uint32_t i = 1; i < address->count; i++)
        if (address->operands[i]->kind != LL_NUMBER)
            return false;
    return true;
}

static void phi_fields(struct writer *w, const struct ll_value *phi)
{
    field(w, ID(phi->type));
    for (uint32_t i = 0; i < phi->count; i += 2) {
        bitstream_signed_field(&w->stream, (int64_t)phi->number - phi->operands[i]->number);
        field(w, ID(phi->operands[i + 1]));
    }
}

/* Of the instructions whose record does not start with all of their operands. */
static enum bitcode_record irregular_fields(struct writer *w, const struct ll_value *inst)
{
    struct ll_value *const *operand = inst->operands;
    switch (inst->kind) {
    case LL_PHI:
        phi_fields(w, inst);
        return CODE_PHI;
    case LL_ALLOCA:
        FIELDS(w, ID(inst->type->parts[0]), ID(operand[0]->type), ID(operand[0]),
               alignment(inst) | ALLOCA_HAS_TYPE);
        return CODE_ALLOCA;
    case LL_ADDRESS:
        FIELDS(w, has_constant_indices(inst) /* inbounds */, ID(operand[0]->type->parts[0]));
        operands(w, inst, 0, inst->count);
        return CODE_ADDRESS;
    case LL_SWITCH:
        field(w, ID(operand[0]->type));
        operands(w, inst, 0, 1);
        for (uint32_t i = 1; i < inst->count; i++)
            field(w, ID(operand[i]));
        return CODE_SWITCH;
    default:
        FIELDS(w, 0 /* no attributes */, CALL_HAS_TYPE, ID(operand[0]->type->parts[0]));
        operands(w, inst, 0, inst->count);
        return CODE_CALL;
    }
}

static enum bitcode_record instruction_fields(struct writer *w, const struct ll_value *inst)
{
    if (inst->kind == LL_CALL || inst->kind == LL_PHI || inst->kind == LL_ALLOCA ||
        inst->kind == LL_ADDRESS || inst->kind == LL_SWITCH)
        return irregular_fields(w, inst);
    operands(w, inst, 0, inst->count);
    switch (inst->kind) {
    case LL_BINARY:
    case LL_COMPARE:
        field(w, inst->code);
        if (inst->is_fast)
            field(w, FAST_MATH);
        return inst->kind == LL_BINARY ? CODE_BINARY : CODE_COMPARE;
    case LL_CAST:
        FIELDS(w, ID(inst->type), inst->code);
        return CODE_CAST;
    case LL_SELECT:
        return CODE_SELECT;
    case LL_EXTRACT:
    case LL_INSERT:
        field(w, inst->code);
        return inst->kind == LL_EXTRACT ? CODE_EXTRACT : CODE_INSERT;
    case LL_EXTRACT_ELEMENT:
        return CODE_EXTRACT_ELEMENT;
    case LL_INSERT_ELEMENT:
        return CODE_INSERT_ELEMENT;
    case LL_SHUFFLE:
        return CODE_SHUFFLE;
    case LL_UNREACHABLE:
        return CODE_UNREACHABLE;
    case LL_LOAD:
        FIELDS(w, ID(inst->type), alignment(inst->operands[0]), false /* volatile */);
        return CODE_LOAD;
    case LL_STORE:
        FIELDS(w, alignment(inst->operands[0]), false);
        return CODE_STORE;
    case LL_ATOMIC:
        FIELDS(w, inst->code, false, SEQUENTIALLY_CONSISTENT, ACROSS_THREADS);
        return CODE_ATOMIC;
    case LL_COMPARE_EXCHANGE:
        FIELDS(w, false, SEQUENTIALLY_CONSISTENT, ACROSS_THREADS, SEQUENTIALLY_CONSISTENT,
               false /* weak */);
        return CODE_COMPARE_EXCHANGE;
    case LL_BRANCH:
        return CODE_BRANCH;
    default:
        return CODE_RETURN;
    }
}

static bool is_note_due(const struct writer *w, const struct ll_function *function, uint32_t index,
                        const struct ll_value *inst)
{
    return index < note_count(w, function) && function->notes.items[index].before == inst;
}

/* Of the instruction just written. */
static void write_place(struct writer *w, const struct ll_place *place)
{
    if (place == NULL)
        return;
    if (place != w->latest_place)
        FIELDS(w, place->line, place->column, ID(place->scope) + 1,
               place->inlined_at != NULL ? ID(place->inlined_at) + 1 : 0);
    record(w, place != w->latest_place ? CODE_PLACE : CODE_SAME_PLACE);
    w->latest_place = place;
}

/* The notes' values are the function's own metadata, which is numbered on from the module's. */
static void write_noted_values(struct writer *w, const struct ll_function *function)
{
    size_t block = bitstream_begin_block(&w->stream, BLOCK_METADATA);
    VEC_FOR_EACH (note, &function->notes)
        write_wrapped(w, note->value);
    bitstream_end_block(&w->stream, block);
}

static void write_note(struct writer *w, const struct ll_note *note, uint32_t index)
{
    const struct ll_value *callee = &w->note_callee->value;
    uint32_t here = ID(note->before);
    FIELDS(w, 0, CALL_HAS_TYPE, ID(callee->type->parts[0]), here - ID(callee),
           here - (w->metadata.count + index), here - ID(ll_number(w->module, LL_I64, 0)),
           here - ID(note->variable), here - ID(note->piece));
    record(w, CODE_CALL);
    write_place(w, note->place);
}

static void write_attachments(struct writer *w, const struct ll_function *function)
{
    size_t block = bitstream_begin_block(&w->stream, BLOCK_ATTACHMENTS);
    uint32_t position = 0, notes = 0;
    LL_FOR_EACH (inst, function) {
        while (is_note_due(w, function, notes, inst))
            notes++;
        if (inst->attachment != NULL) {
            FIELDS(w, position + notes, inst->attachment->attached_as, ID(inst->attachment));
            record(w, METADATA_ATTACHMENT);
        }
        position++;
    }
    bitstream_end_block(&w->stream, block);
}

static void write_function(struct writer *w, const struct ll_function *function)
{
    for (uint32_t i = 0; i < function->blocks.count; i++)
        function->blocks.items[i]->value.number = i + 1;
    uint32_t next = w->value_count + 1;
    VEC_FOR_EACH (argument, &function->arguments)
        (*argument)->number = next++;
    LL_FOR_EACH (inst, function) {
        inst->number = next;
        next += inst->type->kind != LL_VOID;
    }

    size_t block = bitstream_begin_block(&w->stream, BLOCK_FUNCTION);
    field(w, function->blocks.count);
    record(w, CODE_BLOCK_COUNT);
    if (note_count(w, function) > 0)
        write_noted_values(w, function);
    uint32_t notes = 0;
    w->latest_place = NULL;
    LL_FOR_EACH (inst, function) {
        for (; is_note_due(w, function, notes, inst); notes++)
            write_note(w, &function->notes.items[notes], notes);
        record(w, instruction_fields(w, inst));
        write_place(w, place_of(w, function, inst));
    }
    if (w->attachment_kinds != 0)
        write_attachments(w, function);
    bitstream_end_block(&w->stream, block);
}

void bitcode_write(struct ll_module *module, const ll_named_list *named, enum bitcode_detail detail,
                   struct buffer *out)
{
    struct writer w = {.stream = {.out = out}, .module = module, .named = named, .detail = detail};
    number_module(&w);

    buffer_append(out, "BC\xc0\xde", 4);
    size_t block = bitstream_begin_block(&w.stream, BLOCK_MODULE);
    field(&w, RELATIVE_OPERANDS);
    record(&w, MODULE_VERSION);
    write_attributes(&w);
    write_types(&w);
    text_record(&w, MODULE_TRIPLE, module->triple);
    text_record(&w, MODULE_DATA_LAYOUT, module->data_layout);
    write_declarations(&w);
    write_constants(&w);
    write_metadata(&w);
    write_attachment_kinds(&w);
    write_symbols(&w);
    VEC_FOR_EACH (function, &module->functions)
        if (has_body(&w, *function))
            write_function(&w, *function);
    bitstream_end_block(&w.stream, block);
    forget_numbers(&w);
}
