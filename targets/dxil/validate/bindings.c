/* bindings.c: the rules on resources as they are declared. */
#include "targets/dxil/validate/validator.h"

#include <stdlib.h>

enum {
    MAX_TEXEL_SIZE = 16,
    SAMPLER_MODE_COUNT = 3,
    FEEDBACK_KIND_COUNT = 2,
};

static void check_view(struct validator *v, const struct resource *r)
{
    const struct ll_type *type = as_binding(r)->type;
    REQUIRE(v,
            r->kind >= KIND_TEXTURE_1D && r->kind <= KIND_FEEDBACK_2D_ARRAY &&
                r->kind != KIND_CONSTANT_BUFFER && r->kind != KIND_SAMPLER,
            SmInvalidResourceKind);
    REQUIRE(v,
            r->variety == 0 || kind_is_multisampled(r->kind) ||
                r->kind >= KIND_ACCELERATION_STRUCTURE,
            SmSampleCountOnlyOn2DMS);
    REQUIRE(v, r->kind < KIND_FEEDBACK_2D || r->variety < FEEDBACK_KIND_COUNT,
            SmInvalidSamplerFeedbackType);
    if (r->kind == KIND_STRUCTURED_BUFFER) {
        REQUIRE(v, r->size % 4 == 0 || v->description.sizes.native_16bit, MetaStructBufAlignment);
        REQUIRE(v, r->size <= MAX_STRUCTURE_SIZE, MetaStructBufAlignmentOutOfBound);
    } else if (kind_is_typed(r->kind)) {
        REQUIRE(v,
                (r->component >= COMPONENT_I16 && r->component <= COMPONENT_F64) ||
                    r->component == COMPONENT_SNORM_F32 || r->component == COMPONENT_UNORM_F32,
                SmInvalidResourceCompType);
        REQUIRE(v,
                type->count == 0 ||
                    ll_size_of(&v->description.sizes, type->parts[0]) <= MAX_TEXEL_SIZE,
                MetaTextureType);
    }
    if (r->class != CLASS_UAV)
        return;
    REQUIRE(v, r->kind != KIND_TEXTURE_CUBE && r->kind != KIND_TEXTURE_CUBE_ARRAY,
            SmInvalidTextureKindOnUAV);
    REQUIRE(v, !r->is_ordered || v->is_library || v->description.program.stage == STAGE_PIXEL,
            SmROVOnlyInPS);
    REQUIRE(v, !resource_has_counter(r) || r->kind == KIND_STRUCTURED_BUFFER,
            SmCounterOnlyOnStructBuf);
    REQUIRE(v, !resource_has_counter(r) || !(r->is_coherent || r->is_reorder_coherent),
            MetaCoherenceNotOnAppendConsume);
}

static void check_resource(struct validator *v, const struct resource *r)
{
    if (r->class == CLASS_CBV) {
        REQUIRE(v, as_binding(r)->type->kind == LL_STRUCT, SmCBufferTemplateTypeMustBeStruct);
        REQUIRE(v, r->size <= MAX_CONSTANT_BUFFER_SIZE, SmCBufferSize);
    } else if (r->class == CLASS_SAMPLER) {
        REQUIRE(v, as_binding(r)->sampler_mode < SAMPLER_MODE_COUNT, MetaValidSamplerMode);
    } else {
        check_view(v, r);
    }
}

static int compare_places(const void *left, const void *right)
{
    const struct resource *a = *(const struct resource *const *)left;
    const struct resource *b = *(const struct resource *const *)right;
    if (a->space != b->space)
        return a->space < b->space ? -1 : 1;
    return a->first != b->first ? (a->first < b->first ? -1 : 1) : (a->id < b->id ? -1 : 1);
}

/* A stripped module has no names, so a register stands in. */
static _Noreturn void reject_overlap(struct validator *v, const struct resource *r)
{
    reject(
        v, RULE_SmResourceRangeOverlap,
        arena_printf(v->arena, "%c%u in space %u", register_letter(r->class), r->first, r->space));
}

static void check_overlap(struct validator *v, const resource_list *list)
{
    const struct resource **sorted =
        arena_copy(v->arena, list->items, list->count * sizeof *sorted);
    qsort(sorted, list->count, sizeof *sorted, compare_places);
    for (uint32_t i = 1; i < list->count; i++)
        if (sorted[i]->first != UNBOUND && sorted[i]->space == sorted[i - 1]->space &&
            sorted[i]->first <= resource_last(sorted[i - 1]))
            reject_overlap(v, sorted[i]);
}

void check_bindings(struct validator *v)
{
    for (enum resource_class class = 0; class < CLASS_COUNT; class ++) {
        const resource_list *list = &v->description.program.resources[class];
        for (uint32_t i = 0; i < list->count; i++) {
            v->subject = list->items[i]->name;
            REQUIRE(v, list->items[i]->id == i, MetaDenseResIDs);
            check_resource(v, list->items[i]);
        }
        check_overlap(v, list);
    }
    v->subject = NULL;
}
