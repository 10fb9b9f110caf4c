/* ir.c: making modules, functions, globals and bare instructions. */
#include "compiler/ir/ir.h"

#define AS_OP(name, spelling, operands, traits) {spelling, operands, traits},
const struct ir_op_info ir_op_info[IR_OP_COUNT] = {IR_OPS(AS_OP)};

#define AS_SPACE(name, spelling, read_only) {spelling, read_only},
const struct ir_space_info ir_space_info[SPACE_COUNT] = {IR_SPACES(AS_SPACE)};

struct ir_module *ir_module_new(struct context *context, const struct target_settings *settings)
{
    struct ir_module *module = ARENA_NEW(context->arena, struct ir_module);
    module->context = context;
    module->arena = module->types.arena = context->arena;
    module->settings = *settings;
    module->absent = ir_inst_new(module, IR_ABSENT, ir_void_type(&module->types), 0);
    return module;
}

struct ir_function *ir_function_new(struct ir_module *module, const char *name, source_loc loc,
                                    const struct ir_type *result)
{
    struct ir_function *function = ARENA_NEW(module->arena, struct ir_function);
    *function =
        (struct ir_function){.name = name, .loc = loc, .result = result, .arena = module->arena};
    VEC_PUSH(module->arena, &module->functions, function);
    return function;
}

struct ir_inst *ir_parameter_new(struct ir_module *module, struct ir_function *function,
                                 const struct ir_type *type)
{
    struct ir_inst *parameter = ir_inst_new(module, IR_PARAMETER, type, 0);
    parameter->immediate = function->parameters.count;
    VEC_PUSH(module->arena, &function->parameters, parameter);
    return parameter;
}

struct ir_global *ir_global_new(struct ir_module *module, const char *name, source_loc loc,
                                enum ir_space space, const struct ir_type *type)
{
    struct ir_global *global = ARENA_NEW(module->arena, struct ir_global);
    global->name = name;
    global->loc = loc;
    global->type = type;
    global->space = space;
    global->index = module->globals.count;
    global->address = ir_inst_new(module, IR_GLOBAL, type, 0);
    global->address->space = (uint8_t)space;
    global->address->loc = loc;
    global->address->global = global;
    VEC_PUSH(module->arena, &module->globals, global);
    return global;
}

struct ir_inst *ir_inst_new(struct ir_module *module, enum ir_op op, const struct ir_type *type,
                            uint32_t count)
{
    return ir_inst_in(module->arena, module, op, type, count);
}

uint32_t ir_source_index(const struct ir_label *label, const struct ir_inst *source)
{
    uint32_t index = 0;
    while (label->sources.items[index] != source)
        index++;
    return index;
}

bool ir_is_worth_keeping_whole(const struct ir_inst *vector)
{
    if (vector->op != IR_CONSTRUCT || ir_is_long_vector(vector->type))
        return ir_is_long_vector(vector->type) || ir_is_whole_vector(vector);
    for (uint32_t i = 0; i < vector->count; i++) {
        const struct ir_inst *part = vector->operands[i];
        if (part->op == IR_EXTRACT ? !ir_is_whole_vector(part->operands[0])
                                   : part->op > IR_CONSTANT)
            return false;
    }
    return vector->type->kind == IR_TYPE_VECTOR;
}

bool ir_holds_whole_vector(const struct ir_inst *address)
{
    if (ir_is_variable_space(address->space) || address->space == SPACE_TABLE)
        return ir_is_long_vector(address->type);
    bool is_row = address->op == IR_ACCESS && address->operands[0]->type->kind == IR_TYPE_MATRIX;
    return address->space == SPACE_ARGUMENT && address->type->kind == IR_TYPE_VECTOR && !is_row;
}
