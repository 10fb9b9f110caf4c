/* reflect_usage.c: which constants, inputs and outputs the code of an old module touches. */
#include "driver/dxcompiler/reflected.h"
#include "targets/dxil/operations.h"

enum {
    MAX_SUM_DEPTH = 4,
};

bool usage_is_in_metadata(const struct reflector *r)
{
    const uint32_t *version = r->description.validator_version;
    return version[0] != 1 || version[1] >= 5;
}

static bool is_call(const struct ll_value *value, enum operation operation, uint32_t arguments)
{
    return calls_operation(value) && value->code == operation &&
           value->count >= FIRST_ARGUMENT + arguments;
}

/* The constant among the terms of an index, which is where the indexed variable starts. */
static uint32_t constant_term(const struct ll_value *value, uint32_t depth)
{
    if (value->kind == LL_NUMBER)
        return (uint32_t)value->bits;
    if (value->kind != LL_BINARY || (value->code != LL_ADD && value->code != LL_OR) ||
        depth == MAX_SUM_DEPTH)
        return 0;
    uint32_t left = constant_term(value->operands[0], depth + 1);
    uint32_t right = constant_term(value->operands[1], depth + 1);
    return value->code == LL_ADD ? left + right : left | right;
}

/* The id of a handle's constant buffer, or NO_INDEX. */
static uint32_t buffer_id(const struct program *program, const struct ll_value *handle)
{
    if (is_call(handle, DX_CREATE_HANDLE, 2))
        return constant_term(call_argument(handle, 0), 0) == CLASS_CBV
                   ? constant_term(call_argument(handle, 1), 0)
                   : NO_INDEX;
    if (!is_call(handle, DX_LIBRARY_HANDLE, 1) || call_argument(handle, 0)->kind != LL_LOAD)
        return NO_INDEX;
    const struct ll_value *symbol = call_argument(handle, 0)->operands[0];
    if (symbol->kind == LL_ADDRESS || symbol->kind == LL_CONSTANT_ADDRESS)
        symbol = symbol->operands[0];
    const struct resource *resource = map_get(&program->resource_of_symbol, pointer_key(symbol));
    return resource != NULL && resource->class == CLASS_CBV ? resource->id : NO_INDEX;
}

/* `load` takes a handle, then an index in units of `stride` bytes. */
static void mark_bytes(struct reflector *r, const struct ll_value *load, uint32_t stride,
                       uint32_t within, uint32_t size)
{
    const struct program *program = &r->description.program;
    uint32_t id = buffer_id(program, call_argument(load, 0));
    if (id >= program->resources[CLASS_CBV].count)
        return;
    uint32_t start = constant_term(call_argument(load, 1), 0) * stride + within;
    const struct reflected_buffer *buffer = &r->made->buffers[id];
    spend(r, buffer->desc.variables);
    for (uint32_t i = 0; i < buffer->desc.variables; i++) {
        struct variable_desc *desc = &buffer->variables[i].desc;
        if (start < desc->offset + desc->size && desc->offset < start + size)
            desc->flags |= VARIABLE_USED;
    }
}

static void mark_constants(struct reflector *r, const struct ll_value *inst)
{
    if (is_call(inst, DX_LOAD_CONSTANT, 2))
        mark_bytes(r, inst, 1, 0, 1);
    if (inst->kind == LL_EXTRACT && is_call(inst->operands[0], DX_LOAD_ROW, 2))
        mark_bytes(r, inst->operands[0], ROW_SIZE,
                   inst->code * ll_size_of(&r->description.sizes, inst->type), 1);
    for (uint32_t i = 0; inst->kind == LL_PHI && i < inst->count; i += 2)
        if (is_call(inst->operands[i], DX_LOAD_ROW, 2))
            mark_bytes(r, inst->operands[i], ROW_SIZE, 0, ROW_SIZE);
}

static void mark_element(struct shader *shader, const struct ll_value *inst)
{
    static const struct {
        uint16_t operation;
        uint8_t signature;
    } accesses[] = {
        {DX_LOAD_INPUT, SIGNATURE_INPUT},
        {DX_STORE_OUTPUT, SIGNATURE_OUTPUT},
        {DX_LOAD_PATCH_CONSTANT, SIGNATURE_PATCH},
        {DX_STORE_PATCH_CONSTANT, SIGNATURE_PATCH},
    };
    for (size_t i = 0; i < COUNT_OF(accesses); i++) {
        if (!is_call(inst, accesses[i].operation, 1))
            continue;
        struct signature *signature = &shader->signatures[accesses[i].signature];
        uint32_t id = constant_term(call_argument(inst, 0), 0);
        if (id < signature->elements.count)
            signature->elements.items[id]->used = 0xf;
    }
}

void find_usage_in_code(struct reflector *r)
{
    VEC_FOR_EACH (function, &r->module->functions) {
        LL_FOR_EACH (inst, *function) {
            mark_constants(r, inst);
            if (!is_library(&r->description.program))
                mark_element(&r->description.entries.items[0]->shader, inst);
        }
    }
}
