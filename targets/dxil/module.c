/* module.c: makes the types, values and metadata of a module. */
#include "targets/dxil/module.h"

#include <math.h>

#define AS_INFO(name, spelling, bits) {spelling, bits},
const struct ll_scalar_info ll_scalar_info[LL_POINTER] = {LL_SCALARS(AS_INFO)};
#undef AS_INFO

#define AS_INFO(name, code, key, value) {code, key, value},
const struct ll_attribute_info ll_attribute_info[LL_ATTRIBUTE_COUNT] = {LL_ATTRIBUTES(AS_INFO)};
#undef AS_INFO

const char ll_attachment_names[LL_ATTACHMENT_COUNT][24] = {
    [LL_ATTACH_PRECISE] = "dx.precise",
    [LL_ATTACH_FLOW_HINT] = "dx.controlflow.hints",
    [LL_ATTACH_LOOP] = "llvm.loop",
    [LL_ATTACH_NON_UNIFORM] = "dx.nonuniform",
};

void ll_module_init(struct ll_module *module, struct arena *arena)
{
    *module = (struct ll_module){.arena = arena};
    for (enum ll_type_kind kind = 0; kind < LL_POINTER; kind++) {
        module->scalars[kind].kind = kind;
        module->undefined_scalars[kind].type = &module->scalars[kind];
    }
}

static bool same_type(const void *item, const void *wanted)
{
    const struct ll_type *a = item, *b = wanted;
    return a->kind == b->kind && a->size == b->size && a->count == b->count &&
           memcmp(a->parts, b->parts, a->count * sizeof *a->parts) == 0 &&
           (a->name == NULL || b->name == NULL ? a->name == b->name : text_equal(a->name, b->name));
}

static struct ll_type *intern_type(struct ll_module *module, const struct ll_type *wanted)
{
    uint64_t hash = hash_mix(wanted->kind, wanted->size);
    for (uint32_t i = 0; i < wanted->count; i++)
        hash = hash_mix(hash, pointer_key(wanted->parts[i]));
    struct ll_type *type = set_find(&module->types, hash, same_type, wanted);
    if (type == NULL) {
        type = arena_copy(module->arena, wanted, sizeof *wanted);
        type->parts = arena_copy(module->arena, wanted->parts, type->count * sizeof *type->parts);
        set_add(module->arena, &module->types, hash, type);
    }
    return type;
}

struct ll_type *ll_derived_type(struct ll_module *module, enum ll_type_kind kind,
                                struct ll_type *element, uint32_t size)
{
    struct ll_type wanted = {.kind = kind, .size = size, .count = 1, .parts = &element};
    return intern_type(module, &wanted);
}

struct ll_type *ll_compound_type(struct ll_module *module, enum ll_type_kind kind, const char *name,
                                 struct ll_type **parts, uint32_t count)
{
    struct ll_type wanted = {.kind = kind, .count = count, .parts = parts, .name = name};
    return intern_type(module, &wanted);
}

struct ll_type *ll_part_type(const struct ll_type *type, uint64_t index)
{
    if (type->kind == LL_STRUCT)
        return index < type->count ? type->parts[index] : NULL;
    return type->kind == LL_ARRAY || type->kind == LL_VECTOR ? type->parts[0] : NULL;
}

struct placement {
    uint32_t size, alignment;
    const uint32_t *offsets; /* of a struct's fields */
};

static struct placement place_type(struct ll_sizes *sizes, const struct ll_type *type)
{
    if (type->kind <= LL_POINTER || type->kind >= LL_SIGNATURE) {
        uint32_t bytes = type->kind > LL_I1 && type->kind < LL_VOID ? ll_bits(type) / 8 : 4;
        bytes = MAX(bytes, sizes->native_16bit ? 1U : 4U);
        return (struct placement){bytes, bytes, NULL};
    }
    if (type->kind != LL_STRUCT) {
        struct placement element = place_type(sizes, type->parts[0]);
        element.size = (uint32_t)MIN((uint64_t)type->size * element.size, UINT32_MAX);
        return element;
    }
    struct placement *whole = map_get(&sizes->structs, pointer_key(type));
    if (whole != NULL)
        return *whole;
    uint32_t *offsets = ARENA_ARRAY(sizes->arena, uint32_t, type->count), alignment = 1;
    uint64_t size = 0;
    for (uint32_t i = 0; i <= type->count; i++) {
        struct placement field = i < type->count ? place_type(sizes, type->parts[i])
                                                 : (struct placement){0, alignment, NULL};
        if (type->size == LL_STRUCT_PACKED)
            field.alignment = 1;
        alignment = MAX(alignment, field.alignment);
        size += -size & (field.alignment - 1);
        if (i < type->count)
            offsets[i] = (uint32_t)size;
        size += field.size;
    }
    struct placement placed = {(uint32_t)MIN(size, UINT32_MAX), alignment, offsets};
    map_put(sizes->arena, &sizes->structs, pointer_key(type),
            arena_copy(sizes->arena, &placed, sizeof placed));
    return placed;
}

uint32_t ll_size_of(struct ll_sizes *sizes, const struct ll_type *type)
{
    return place_type(sizes, type).size;
}

uint32_t ll_field_offset(struct ll_sizes *sizes, const struct ll_type *type, uint32_t index)
{
    return place_type(sizes, type).offsets[index];
}

struct ll_value *ll_value_new(struct ll_module *module, enum ll_value_kind kind,
                              struct ll_type *type, struct ll_value *const *operands,
                              uint32_t count)
{
    struct ll_value *value = arena_alloc(module->arena, sizeof *value + count * sizeof *operands);
    *value = (struct ll_value){
        .kind = kind, .count = count, .type = type, .operands = (struct ll_value **)(value + 1)};
    for (uint32_t i = 0; operands != NULL && i < count; i++)
        value->operands[i] = operands[i];
    return value;
}

struct ll_value *ll_number(struct ll_module *module, enum ll_type_kind kind, uint64_t bits)
{
    bits &= low_bits(ll_scalar_info[kind].bits);
    bool is_small = kind == LL_I32 && bits < COUNT_OF(module->small_words);
    struct ll_value *number =
        is_small ? module->small_words[bits] : map_get(&module->numbers[kind], bits);
    if (number != NULL)
        return number;
    number = ll_value_new(module, LL_NUMBER, ll_scalar(module, kind), NULL, 0);
    number->bits = bits;
    if (is_small)
        module->small_words[bits] = number;
    else
        map_put(module->arena, &module->numbers[kind], bits, number);
    return number;
}

struct ll_value *ll_undef(struct ll_module *module, struct ll_type *type)
{
    if (type->kind < LL_POINTER)
        return &module->undefined_scalars[type->kind];
    return ll_value_new(module, LL_UNDEF, type, NULL, 0);
}

int64_t ll_signed_value(const struct ll_value *number)
{
    uint64_t sign = UINT64_C(1) << (ll_bits(number->type) - 1);
    return (int64_t)((number->bits ^ sign) - sign);
}

double ll_real_value(const struct ll_value *number)
{
    uint32_t word = (uint32_t)number->bits;
    float single;
    double wide;
    memcpy(&single, &word, sizeof single);
    memcpy(&wide, &number->bits, sizeof wide);
    return number->type->kind == LL_F32 ? single : wide;
}

bool ll_is_infinite(const struct ll_value *value)
{
    if (value->kind != LL_NUMBER || !ll_is_float(value->type))
        return false;
    return value->type->kind == LL_F16 ? (value->bits & 0x7fff) == 0x7c00
                                       : isinf(ll_real_value(value));
}

struct ll_global *ll_global_new(struct ll_module *module, const char *name, struct ll_type *type,
                                enum ll_address_space space)
{
    struct ll_global *global = ARENA_NEW(module->arena, struct ll_global);
    global->value.kind = LL_GLOBAL;
    global->value.type = ll_derived_type(module, LL_POINTER, type, space);
    global->name = name;
    global->is_internal = space != LL_SPACE_SHARED;
    global->initializer = ll_undef(module, type);
    VEC_PUSH(module->arena, &module->globals, global);
    return global;
}

struct ll_function *ll_function_new(struct ll_module *module, const char *name,
                                    struct ll_type *signature, uint32_t attributes)
{
    struct ll_function *function = ARENA_NEW(module->arena, struct ll_function);
    function->value.kind = LL_FUNCTION;
    function->value.type = ll_derived_type(module, LL_POINTER, signature, LL_SPACE_DEFAULT);
    function->name = name;
    function->attributes = attributes;
    VEC_PUSH(module->arena, &module->functions, function);
    return function;
}

struct ll_block *ll_block_new(struct ll_module *module)
{
    struct ll_block *block = ARENA_NEW(module->arena, struct ll_block);
    block->value.kind = LL_BLOCK;
    block->value.type = ll_scalar(module, LL_VOID);
    return block;
}

void ll_append(struct ll_block *block, struct ll_value *inst)
{
    *(block->first == NULL ? &block->first : &block->last->next) = inst;
    block->last = inst;
}

void ll_add_incoming(struct ll_module *module, struct ll_value *phi, struct ll_value *value,
                     struct ll_block *from)
{
    /* There is room up to the next power of two, and for four at least. */
    uint32_t count = phi->count;
    if (count == 0 || (count >= 4 && (count & (count - 1)) == 0)) {
        struct ll_value **operands = arena_alloc(module->arena, MAX(2 * count, 4) * sizeof value);
        phi->operands = memcpy(operands, phi->operands, count * sizeof value);
    }
    phi->operands[phi->count++] = value;
    phi->operands[phi->count++] = &from->value;
}

const struct ll_value *ll_root(const struct ll_value *pointer)
{
    enum {
        MAX_ROOT_DEPTH = 1024
    };
    for (int depth = 0; depth < MAX_ROOT_DEPTH; depth++) {
        if (pointer->kind != LL_ADDRESS && pointer->kind != LL_CONSTANT_ADDRESS &&
            pointer->kind != LL_CAST && pointer->kind != LL_CONSTANT_CAST)
            break;
        pointer = pointer->operands[0];
    }
    return pointer;
}

static bool has_effect(const struct ll_value *inst)
{
    if (inst->kind == LL_CALL)
        return (ll_callee(inst)->attributes & (LL_READ_NONE | LL_READ_ONLY)) == 0;
    return inst->kind >= LL_STORE;
}

static void mark_live(struct ll_module *module, struct ll_function *function)
{
    VEC(struct ll_value *) pending = {0};
    LL_FOR_EACH (root, function) {
        if (root->is_live || !has_effect(root))
            continue;
        root->is_live = true;
        VEC_PUSH(module->arena, &pending, root);
        while (pending.count > 0) {
            struct ll_value *inst = pending.items[--pending.count];
            if (inst->kind == LL_EXTRACT)
                inst->operands[0]->fields_read |= 1 << inst->code & 0xf;
            for (uint32_t i = 0; i < inst->count; i++) {
                struct ll_value *operand = inst->operands[i];
                if (operand->kind >= LL_BINARY && !operand->is_live) {
                    operand->is_live = true;
                    VEC_PUSH(module->arena, &pending, operand);
                }
            }
        }
    }
}

void ll_remove_dead_code(struct ll_module *module, struct ll_function *function)
{
    mark_live(module, function);
    VEC_FOR_EACH (block, &function->blocks) {
        /* A block's last instruction is always live. */
        struct ll_value **link = &(*block)->first;
        for (struct ll_value *inst = *link; inst != NULL; inst = inst->next) {
            if (inst->is_live) {
                *link = inst;
                link = &inst->next;
            }
        }
    }
}

struct ll_metadata *ll_string(struct ll_module *module, const char *text)
{
    struct ll_metadata *string = ARENA_NEW(module->arena, struct ll_metadata);
    string->text = text;
    return string;
}

struct ll_metadata *ll_wrap(struct ll_module *module, struct ll_value *value)
{
    assert(value->kind < LL_BLOCK);
    if (value->wrapper == NULL) {
        value->wrapper = ARENA_NEW(module->arena, struct ll_metadata);
        value->wrapper->value = value;
    }
    return value->wrapper;
}

struct ll_metadata *ll_node(struct ll_module *module, struct ll_metadata *const *operands,
                            uint32_t count)
{
    struct ll_metadata *node = ARENA_NEW(module->arena, struct ll_metadata);
    node->operands = arena_copy(module->arena, operands, count * sizeof *operands);
    node->count = count;
    return node;
}

void ll_name_metadata(struct ll_module *module, const char *name, struct ll_metadata *node)
{
    VEC_PUSH(module->arena, &module->named_metadata, (struct ll_named_metadata){name, node});
}
