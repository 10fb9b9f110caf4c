/* inline.c: inline SPIR-V: the instructions, types and decorations that a shader spells out.
 * They go into the module as written, so only their author can keep it valid. */
#include "targets/spirv/emitter.h"
#include "targets/spirv/grammar.h"

static uint32_t number(const struct attribute *attribute, uint32_t index)
{
    return (uint32_t)attribute->arguments[index].integer;
}

static void require_extension(struct emitter *e, const char *name)
{
    for (unsigned i = EXTENSION_NONE + 1; i < EXTENSION_COUNT; i++) {
        if (text_equal(spirv_extension_info[i].name, name)) {
            e->options.allows[i] = true;
            spirv_extension(e, (enum spirv_extension)i, name);
            return;
        }
    }
    word_list words = {0};
    VEC_PUSH(e->arena, &words, SpvOpExtension);
    words_append_text(e->arena, &words, name);
    writer_put_once(&e->writer, SECTION_EXTENSIONS, words.items, words.count);
}

void spirv_meet_requirements(struct emitter *e, const struct attribute *attributes)
{
    for (const struct attribute *at = attributes; at != NULL; at = at->next) {
        if (at->kind == ATTRIBUTE_VK_EXT_EXTENSION)
            require_extension(e, at->arguments[0].text);
        if (at->kind != ATTRIBUTE_VK_EXT_CAPABILITY)
            continue;
        spirv_capability(e, (SpvCapability)number(at, 0));
        if (number(at, 0) == SpvCapabilityVulkanMemoryModel)
            e->options.vulkan_memory_model = e->options.allows[EXTENSION_KHR_vulkan_memory_model] =
                true;
    }
}

static void meet_needs_of_text(struct emitter *e, SpvDecoration decoration)
{
    if (decoration == SpvDecorationUserTypeGOOGLE)
        require_extension(e, "SPV_GOOGLE_user_type");
    if (!spirv_at_least(e, 4))
        require_extension(e, decoration == SpvDecorationUserSemantic
                                 ? "SPV_GOOGLE_hlsl_functionality1"
                                 : "SPV_GOOGLE_decorate_string");
}

void spirv_apply_attributes(struct emitter *e, spirv_id target, const uint32_t *member,
                            const struct attribute *attributes)
{
    spirv_meet_requirements(e, attributes);
    for (const struct attribute *at = attributes; at != NULL; at = at->next) {
        bool has_texts = at->kind == ATTRIBUTE_VK_EXT_DECORATE_STRING;
        bool has_ids = at->kind == ATTRIBUTE_VK_EXT_DECORATE_ID;
        if (!has_texts && !has_ids && at->kind != ATTRIBUTE_VK_EXT_DECORATE)
            continue;
        if (has_ids && member != NULL)
            diag_error(&e->context->diag, at->loc, "SPIR-V cannot decorate a member with ids");
        word_list words = {0};
        if (member != NULL)
            words_append(e->arena, &words,
                         WORDS(has_texts ? SpvOpMemberDecorateString : SpvOpMemberDecorate, target,
                               *member));
        else
            words_append(e->arena, &words,
                         WORDS(has_texts ? SpvOpDecorateString
                               : has_ids ? SpvOpDecorateId
                                         : SpvOpDecorate,
                               target));
        VEC_PUSH(e->arena, &words, number(at, 0));
        for (uint32_t i = 1; i < at->count; i++) {
            if (has_texts)
                words_append_text(e->arena, &words, at->arguments[i].text);
            else
                VEC_PUSH(e->arena, &words, has_ids ? spirv_u32(e, number(at, i)) : number(at, i));
        }
        if (has_texts)
            meet_needs_of_text(e, (SpvDecoration)number(at, 0));
        writer_put_once(&e->writer, SECTION_DECORATIONS, words.items, words.count);
    }
}

bool spirv_states_decoration(const struct attribute *attributes, SpvDecoration decoration)
{
    for (const struct attribute *at = attributes; at != NULL; at = at->next)
        if (at->kind == ATTRIBUTE_VK_EXT_DECORATE && number(at, 0) == decoration)
            return true;
    return false;
}

static void append_literal(struct emitter *e, word_list *words, const struct ir_type *type,
                           uint64_t bits)
{
    VEC_PUSH(e->arena, words, type->scalar == IR_I16 ? (uint32_t)(int16_t)bits : (uint32_t)bits);
    if (ir_bits(type) == 64)
        VEC_PUSH(e->arena, words, (uint32_t)(bits >> 32));
}

static spirv_id operand_type(struct emitter *e, const struct ir_type *type)
{
    if (!ir_is_bound(type))
        return spirv_type(e, type);
    struct descriptor descriptor = {.type = type};
    if (ir_is_buffer(type))
        return spirv_error(e, "a buffer cannot be an operand of a SPIR-V type");
    return spirv_descriptor_type(e, &descriptor);
}

spirv_id spirv_foreign_type(struct emitter *e, const struct ir_type *type)
{
    const struct ir_type *description = type->element;
    spirv_meet_requirements(e, description->fields[0].annotations.attributes);
    word_list words = {0};
    VEC_PUSH(e->arena, &words, number(ir_foreign_definition(type), 0));
    for (uint32_t i = 1; i < description->length; i++) {
        const struct ir_field *field = &description->fields[i];
        const struct attribute *value = field->annotations.attributes;
        uint64_t bits = value != NULL ? (uint64_t)value->arguments[0].integer : 0;
        if (value == NULL)
            VEC_PUSH(e->arena, &words, operand_type(e, field->type));
        else if (value->kind == ATTRIBUTE_VK_EXT_LITERAL)
            append_literal(e, &words, field->type, bits);
        else
            VEC_PUSH(e->arena, &words, spirv_splat_bits(e, field->type->scalar, 1, bits));
    }
    return writer_type(&e->writer, words.items, words.count);
}

static bool is_literal(const struct ir_function *callee, uint32_t index)
{
    for (const struct attribute *at = callee->attributes; at != NULL; at = at->next)
        if (at->kind == ATTRIBUTE_VK_EXT_LITERAL && number(at, 0) == index)
            return true;
    return false;
}

/* An instruction sees a vk::BufferPointer as a pointer. */
static spirv_id passed_type(struct emitter *e, const struct ir_type *type)
{
    return is_buffer_pointer(type) ? spirv_device_pointer_type(e, spirv_scalar_type(e, IR_U32))
                                   : spirv_type(e, type);
}

static spirv_id argument(struct emitter *e, const struct ir_inst *value)
{
    if (value->space == SPACE_RESOURCE)
        return spirv_error(e, "pass a resource to a SPIR-V instruction by value");
    if (value->space != SPACE_NONE) {
        struct place place = spirv_place_of(e, value);
        return spirv_pointer_to(e, &place);
    }
    if (is_buffer_pointer(value->type))
        return OP(e, SpvOpConvertUToPtr, passed_type(e, value->type),
                  spirv_extract(e, spirv_value(e, value), value->type, 0));
    if (!ir_is_bound(value->type))
        return spirv_value(e, value);
    if (spirv_descriptor(e, value)->contents == NULL)
        return spirv_load_descriptor(e, value);
    struct place place = spirv_handle_place(e, value, VIEW_RESOURCE);
    return spirv_pointer(e, &place, spirv_descriptor(e, value)->element_type);
}

static void append_arguments(struct emitter *e, word_list *words, const struct ir_inst *call,
                             uint32_t op)
{
    for (uint32_t i = 0; i < call->count; i++) {
        const struct ir_inst *value = call->operands[i];
        if (op == SPIRV_OP_COOPERATIVE_MATRIX_LENGTH) /* asks about a type, not a value */
            VEC_PUSH(e->arena, words, spirv_type(e, value->type));
        else if (!is_literal(call->callee, i))
            VEC_PUSH(e->arena, words, argument(e, value));
        else if (value->op == IR_CONSTANT)
            append_literal(e, words, value->type, value->bits);
        else
            spirv_error(e, "argument %u of '%s' must be a constant scalar", i + 1,
                        call->callee->name);
    }
}

spirv_id spirv_emit_call(struct emitter *e, const struct ir_inst *call)
{
    const struct ir_function *callee = call->callee;
    const struct attribute *instruction =
        attribute_find(callee->attributes, ATTRIBUTE_VK_EXT_INSTRUCTION);
    if (instruction == NULL)
        return spirv_error(e, "'%s' is never defined, and SPIR-V cannot import it", callee->name);
    bool is_extended = instruction->count > 1 && instruction->arguments[1].text[0] != '\0';
    if (!is_extended && number(instruction, 0) > SpvOpCodeMask)
        return spirv_error(e, "%u is not an opcode", number(instruction, 0));
    SpvOp op = is_extended ? SpvOpExtInst : (SpvOp)number(instruction, 0);
    bool is_mode = op == SpvOpExecutionMode || op == SpvOpExecutionModeId;
    bool has_result = is_extended || call->type->kind != IR_TYPE_VOID;

    const struct grammar_entry *known = grammar_instruction(op);
    if (known != NULL)
        spirv_capability(e, (SpvCapability)known->capability);

    word_list words = {0};
    VEC_PUSH(e->arena, &words, op);
    if (is_mode)
        VEC_PUSH(e->arena, &words, e->entry_point);
    else if (has_result)
        VEC_PUSH(e->arena, &words, passed_type(e, call->type));
    if (is_extended)
        words_append(e->arena, &words,
                     WORDS(writer_import_named(&e->writer, instruction->arguments[1].text),
                           number(instruction, 0)));
    append_arguments(e, &words, call, op);

    if (is_mode)
        writer_put_once(&e->writer, SECTION_MODES, words.items, words.count);
    else if (!has_result)
        writer_put(&e->writer, SECTION_CODE, words.items, words.count);
    if (is_mode || !has_result)
        return 0;
    bool is_constant = op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp;
    spirv_id id = writer_define(&e->writer, is_constant ? SECTION_DECLARATIONS : SECTION_CODE,
                                words.items, words.count);
    spirv_apply_attributes(e, id, NULL, callee->attributes);
    if (!is_buffer_pointer(call->type))
        return id;
    id = OP(e, SpvOpConvertPtrToU, spirv_scalar_type(e, IR_U64), id);
    return spirv_construct(e, call->type, &id);
}
