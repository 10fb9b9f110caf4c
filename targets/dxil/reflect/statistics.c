/* statistics.c: the counts of instructions that D3D12_SHADER_DESC reports. */
#include "targets/dxil/metadata.h"
#include "targets/dxil/operations.h"
#include "targets/dxil/reflect/counters.h"
#include "targets/dxil/reflect/reflect.h"

/* clang-format off */
/* Runs of DXIL's opcodes. */
static const struct {
    uint16_t first, last;
    uint8_t counter;
} opcode_runs[] = {
    {4, 4, COUNT_INPUT},       {5, 5, COUNT_OUTPUT},      {6, 29, COUNT_FLOAT},
    {30, 34, COUNT_UINT},      {35, 36, COUNT_FLOAT},     {37, 38, COUNT_INT},
    {39, 40, COUNT_UINT},      {41, 41, COUNT_INT},       {42, 45, COUNT_UINT},
    {47, 47, COUNT_FLOAT},     {48, 48, COUNT_INT},       {49, 50, COUNT_UINT},
    {51, 51, COUNT_INT},       {52, 53, COUNT_UINT},      {54, 56, COUNT_FLOAT},
    {60, 60, COUNT_SAMPLE},    {61, 61, COUNT_BIAS},      {62, 62, COUNT_SAMPLE},
    {63, 63, COUNT_GRADIENT},  {64, 65, COUNT_COMPARE},   {66, 66, COUNT_LOAD},
    {67, 67, COUNT_STORE},     {68, 68, COUNT_LOAD},      {69, 69, COUNT_STORE},
    {70, 70, COUNT_ATOMIC},    {73, 73, COUNT_SAMPLE},    {74, 74, COUNT_COMPARE},
    {78, 79, COUNT_ATOMIC},    {80, 80, COUNT_BARRIER},   {97, 97, COUNT_EMIT},
    {98, 98, COUNT_CUT},       {103, 104, COUNT_INPUT},   {106, 106, COUNT_OUTPUT},
    {139, 139, COUNT_LOAD},    {140, 140, COUNT_STORE},   {162, 162, COUNT_FLOAT},
    {163, 163, COUNT_INT},     {164, 164, COUNT_UINT},    {171, 172, COUNT_OUTPUT},
    {174, 177, COUNT_STORE},   {223, 223, COUNT_SAMPLE},  {224, 224, COUNT_COMPARE},
    {225, 225, COUNT_STORE},   {244, 246, COUNT_BARRIER}, {254, 255, COUNT_COMPARE},
    {303, 303, COUNT_LOAD},    {304, 304, COUNT_STORE},   {309, 310, COUNT_INT},
    {311, 311, COUNT_FLOAT},
};
/* clang-format on */

static enum counter call_counter(const struct ll_value *call)
{
    if (call->code == DX_NONE)
        return COUNT_NOTHING;
    uint64_t opcode = call->operands[1]->bits;
    size_t low = 0;
    for (size_t high = COUNT_OF(opcode_runs); high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(opcode < opcode_runs[middle].first ? &high : &low) = middle;
    }
    return opcode >= opcode_runs[low].first && opcode <= opcode_runs[low].last
               ? opcode_runs[low].counter
               : COUNT_NOTHING;
}

/* Of the bytes of the array that a pointer leads into. */
static enum counter array_counter(const struct ll_value *pointer)
{
    pointer = ll_root(pointer);
    if (pointer->type->parts[0]->kind != LL_ARRAY)
        return COUNT_NOTHING;
    if (pointer->kind != LL_GLOBAL)
        return pointer->kind == LL_ALLOCA ? COUNT_LOCAL_BYTES : COUNT_NOTHING;
    const struct ll_global *global = (const struct ll_global *)pointer;
    return pointer->type->size == LL_SPACE_SHARED        ? COUNT_SHARED_BYTES
           : global->is_internal && !global->is_constant ? COUNT_STATIC_BYTES
                                                         : COUNT_NOTHING;
}

static enum counter counter_of(const struct ll_value *inst)
{
    switch (inst->kind) {
    case LL_CALL:
        return call_counter(inst);
    case LL_BINARY:
        if (ll_is_float(ll_scalar_of(inst->type)))
            return COUNT_FLOAT;
        return inst->code <= LL_MUL || inst->code == LL_SDIV || inst->code == LL_SREM ||
                       inst->code == LL_ASHR
                   ? COUNT_INT
                   : COUNT_UINT;
    case LL_COMPARE:
        return inst->code < LL_EQ ? COUNT_FLOAT : COUNT_INT;
    case LL_CAST:
        return inst->code == LL_ZEXT    ? COUNT_UINT
               : inst->code <= LL_SEXT  ? COUNT_INT
               : inst->code <= LL_FPEXT ? COUNT_FLOAT
                                        : COUNT_NOTHING;
    case LL_LOAD:
    case LL_STORE:
        return MIN(array_counter(inst->operands[0]) + 1, COUNT_NOTHING);
    case LL_ATOMIC:
    case LL_COMPARE_EXCHANGE:
        return COUNT_ATOMIC;
    case LL_BRANCH:
        return inst->count > 1 ? COUNT_BRANCH : COUNT_NOTHING;
    default:
        return COUNT_NOTHING;
    }
}

static struct ll_metadata *count_instructions(struct ll_module *module, bool native_16bit)
{
    struct ll_sizes sizes = {.arena = module->arena, .native_16bit = native_16bit};
    uint32_t counts[COUNT_NOTHING + 1] = {0};
    VEC_FOR_EACH (global, &module->globals)
        counts[array_counter(&(*global)->value)] +=
            ll_size_of(&sizes, (*global)->value.type->parts[0]);
    VEC_FOR_EACH (function, &module->functions) {
        LL_FOR_EACH (inst, *function) {
            counts[COUNT_ALL]++;
            counts[counter_of(inst)]++;
            if (inst->kind == LL_CALL &&
                (inst->code == DX_VECTOR_AND || inst->code == DX_VECTOR_OR))
                counts[COUNT_UINT]++; /* as well as an int */
            if (inst->kind == LL_ALLOCA)
                counts[array_counter(inst)] += ll_size_of(&sizes, inst->type->parts[0]);
        }
    }
    struct fields fields = {.module = module};
    for (enum counter counter = 0; counter < COUNT_NOTHING; counter++) {
        if (counts[counter] != 0) {
            add(&fields, ll_string(module, counter_spellings[counter]));
            add_word(&fields, counts[counter]);
        }
    }
    return finish(&fields);
}

ll_named_list statistics_metadata(struct program *program, const ll_named_list *annotated)
{
    struct ll_module *module = &program->module;
    ll_named_list list = {0};
    VEC_FOR_EACH (item, annotated) {
        struct ll_named_metadata named = *item;
        if (text_equal(named.name, "dx.valver")) /* zeros stand for the newest */
            named.node = word_node(module, WORDS(0, 0));
        VEC_PUSH(module->arena, &list, named);
    }
    struct ll_metadata *counts = count_instructions(module, program->options.native_16bit);
    if (counts != NULL)
        VEC_PUSH(module->arena, &list, (struct ll_named_metadata){"dx.counters", counts});
    return list;
}
