/* verify_globals.c: what a global may hold in each space, and which stages have that space. */
#include "compiler/ir/verify_rules.h"

#define IN(stage) (1u << STAGE_##stage)

enum {
    HIT_STAGES = IN(ANY_HIT) | IN(CLOSEST_HIT),
    TAKERS_OF_VERTICES = IN(GEOMETRY) | IN(HULL) | IN(DOMAIN),
};

static uint32_t stages_with(const struct ir_global *global)
{
    const struct ir_stage_variable *variable = &global->stage;
    switch (global->space) {
    case SPACE_INPUT:
        return variable->per_primitive ? 0 : variable->per_vertex ? TAKERS_OF_VERTICES : UINT32_MAX;
    case SPACE_OUTPUT:
        return variable->per_vertex || variable->per_primitive ? IN(MESH) : UINT32_MAX;
    case SPACE_OUTPUT_PATCH:
        return variable->per_vertex ? IN(HULL) : 0;
    case SPACE_MESH_PAYLOAD:
        return IN(MESH);
    case SPACE_PAYLOAD:
        return HIT_STAGES | IN(MISS) | IN(CALLABLE);
    case SPACE_HIT_ATTRIBUTES:
        return HIT_STAGES;
    default:
        return IN(NODE);
    }
}

static bool fits_space(const struct ir_global *global)
{
    const struct ir_type *type = global->type, *innermost = ir_innermost(type);
    switch (global->space) {
    case SPACE_PRIVATE:
    case SPACE_ARGUMENT:
        return true;
    case SPACE_RESOURCE:
        return innermost->kind == IR_TYPE_RESOURCE;
    case SPACE_NODE:
        return type->kind == IR_TYPE_RESOURCE && type->shape >= SHAPE_NODE_INPUT &&
               type->shape <= SHAPE_NODE_OUTPUT_ARRAY;
    case SPACE_SPECIALIZED:
        return type->kind == IR_TYPE_SCALAR && global->initializer != NULL;
    case SPACE_TABLE:
        return global->initializer != NULL;
    case SPACE_INPUT:
    case SPACE_OUTPUT:
    case SPACE_OUTPUT_PATCH:
        /* Only a built-in of inline SPIR-V, which has no semantic, is not split into fields. */
        return !type->holds_resource &&
               (innermost->kind != IR_TYPE_STRUCT || global->stage.semantic == NULL);
    case SPACE_MESH_PAYLOAD:
    case SPACE_PAYLOAD:
    case SPACE_HIT_ATTRIBUTES:
        return type->kind == IR_TYPE_STRUCT && !type->holds_resource;
    case SPACE_SHARED:
    case SPACE_OUTGOING_PAYLOAD:
    case SPACE_OUTGOING_DATA:
    case SPACE_OUTGOING_ATTRIBUTES:
        return !type->holds_resource;
    default: /* a function's own, or reached through a handle */
        return false;
    }
}

static bool is_block_type(const struct ir_type *type)
{
    return ir_is_constant_buffer(type) && type->element->kind == IR_TYPE_STRUCT;
}

const char *ir_global_mistake(const struct ir_module *module, const struct ir_global *global)
{
    const struct ir_stage_variable *variable = &global->stage;
    const struct ir_inst *initializer = global->initializer;
    REQUIRE(global->name != NULL, "has no name");
    REQUIRE(ir_innermost(global->type)->kind != IR_TYPE_VOID && fits_space(global),
            "cannot be in that space");
    REQUIRE(!global->is_block || is_block_type(global->type), "is a block without members");
    REQUIRE(initializer == NULL ||
                (initializer->op < IR_GLOBAL && initializer->type == global->type),
            "has an initializer that is not a constant of its type");
    REQUIRE(variable->stream < IR_MAX_STREAMS, "belongs to a stream that is not there");
    if (!ir_is_stage_space(global->space))
        return NULL;
    REQUIRE(variable->entry < module->entries.count, "belongs to an entry point that is not there");
    REQUIRE(stages_with(global) >> module->entries.items[variable->entry].stage & 1,
            "does not fit the stage of its entry point");
    REQUIRE(!(variable->per_vertex || variable->per_primitive) ||
                global->type->kind == IR_TYPE_ARRAY,
            "is for each vertex or primitive, but is not an array");
    return NULL;
}
