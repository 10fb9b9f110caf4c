/* interpolation.c: a pixel shader's inputs, read elsewhere than at the pixel. */
#include "targets/spirv/emitter.h"

enum {
    OFFSETS_PER_PIXEL = 16
};

static spirv_id interpolation_offset(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = ir_vector_type(e->types, IR_F32, 2);
    spirv_id parts[2];
    for (uint32_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = spirv_value_as(e, inst->operands[1 + i], IR_F32);
    return OP(e, SpvOpFMul, spirv_type(e, type), spirv_construct(e, type, parts),
              spirv_splat_real(e, type, 1.0 / OFFSETS_PER_PIXEL));
}

static spirv_id interpolate(struct emitter *e, const struct ir_inst *inst,
                            const struct place *place, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_MATRIX) {
        spirv_id rows[MAX_COMPONENTS];
        for (uint32_t i = 0; i < type->length; i++) {
            struct place row = *place;
            spirv_enter(e, &row, i);
            rows[i] = interpolate(e, inst, &row, type->element);
        }
        return spirv_construct(e, type, rows);
    }
    spirv_id type_id = spirv_type(e, type);
    spirv_id pointer = spirv_pointer_to(e, place);
    if (inst->op == IR_AT_CENTROID)
        return GLSL(e, GLSLstd450InterpolateAtCentroid, type_id, pointer);
    if (inst->op == IR_AT_SAMPLE)
        return GLSL(e, GLSLstd450InterpolateAtSample, type_id, pointer, spirv_operand(e, inst, 1));
    return GLSL(e, GLSLstd450InterpolateAtOffset, type_id, pointer, interpolation_offset(e, inst));
}

static spirv_id emit_evaluation(struct emitter *e, const struct ir_inst *inst)
{
    struct place place = spirv_place_of(e, inst->operands[0]);
    if (e->stage != STAGE_PIXEL)
        return spirv_error(e, "only a pixel shader can evaluate an attribute");
    if (!ir_is_float(inst->type) || ir_bits(inst->type) != 32 || place.layout->rule != LAYOUT_STAGE)
        return spirv_error(e, "SPIR-V can evaluate only 32-bit floats that are no system value");
    spirv_capability(e, SpvCapabilityInterpolationFunction);
    return interpolate(e, inst, &place, inst->type);
}

/* Such an input is an array of three, and its place is the first element. */
static struct place vertex_place(struct emitter *e, const struct ir_inst *address, spirv_id vertex)
{
    if (address->op == IR_ACCESS) {
        struct place place = vertex_place(e, address->operands[0], vertex);
        spirv_enter_by(e, &place, address->operands[1]);
        return place;
    }
    struct place place = spirv_global_place(e, address->global);
    if (place.chain == NULL || place.word != NULL)
        spirv_error(e, "only a 'nointerpolation' input of a pixel shader can be read at a vertex");
    place.chain = NULL;
    spirv_push_index(e, &place, vertex);
    return place;
}

spirv_id spirv_emit_interpolation(struct emitter *e, const struct ir_inst *inst)
{
    if (inst->op != IR_AT_VERTEX)
        return emit_evaluation(e, inst);
    struct place place = vertex_place(e, inst->operands[0], spirv_operand(e, inst, 1));
    return spirv_load(e, &place, inst->type);
}
