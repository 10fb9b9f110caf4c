/* root_signature.c: what the runtime demands of a root signature, and its binary form. */
#include "targets/dxil/container.h"
#include "targets/dxil/root_signature_clauses.h"

#define FIRST_RESERVED_SPACE 0xfffffff0U
#define UNBOUNDED UINT32_MAX
#define APPEND UINT32_MAX

enum {
    HEADER_SIZE = 24,
    PARAMETER_SIZE = 12,
};

static uint64_t last_register(const struct clause *clause)
{
    uint64_t count = clause->fields[FIELD_DESCRIPTORS];
    return count == UNBOUNDED ? UINT32_MAX : clause->fields[FIELD_REGISTER] + count - 1;
}

static bool is_visible(const struct clause *clause, uint32_t visibility)
{
    return clause->fields[FIELD_VISIBILITY] == VISIBLE_TO_ALL ||
           clause->fields[FIELD_VISIBILITY] == visibility;
}

static bool overlap(const struct clause *a, const struct clause *b)
{
    return a->letter == b->letter && a->fields[FIELD_SPACE] == b->fields[FIELD_SPACE] &&
           a->fields[FIELD_REGISTER] <= last_register(b) &&
           b->fields[FIELD_REGISTER] <= last_register(a) &&
           (is_visible(a, b->fields[FIELD_VISIBILITY]) ||
            is_visible(b, a->fields[FIELD_VISIBILITY]));
}

static const char *flags_mistake(const struct clause *clause)
{
    uint32_t flags = clause->fields[FIELD_FLAGS], data = flags & DATA_FLAGS;
    if (clause->kind == CLAUSE_DESCRIPTOR && flags != data)
        return "is a root descriptor, which takes only DATA_ flags";
    if (clause->letter == 's' && data != 0)
        return "is a sampler, which takes no DATA_ flag";
    if (data & (data - 1))
        return "has more than one DATA_ flag";
    if ((flags & DATA_STATIC) && (flags & DESCRIPTORS_VOLATILE))
        return "cannot be both DATA_STATIC and DESCRIPTORS_VOLATILE";
    return NULL;
}

static const char *sampler_mistake(const struct clause *sampler)
{
    float bias;
    memcpy(&bias, &sampler->fields[FIELD_LOD_BIAS], sizeof bias);
    if (bias < -16.0F || bias > 15.99F)
        return "has a mipLODBias outside -16 to 15.99";
    if (sampler->fields[FIELD_ANISOTROPY] > 16)
        return "has a maxAnisotropy above 16";
    if (sampler->fields[FIELD_FILTER] >> FILTER_REDUCTION_SHIFT == 1 &&
        sampler->fields[FIELD_COMPARISON] == 0)
        return "has a comparison filter but no comparisonFunc";
    return NULL;
}

/* `*next` is where the table's ranges so far end. */
static const char *range_mistake(const struct clause *range, uint64_t *next)
{
    const struct clause *before = range - 1;
    uint32_t count = range->fields[FIELD_DESCRIPTORS];
    if (before->kind == CLAUSE_TABLE)
        *next = 0;
    else if ((before->letter == 's') != (range->letter == 's'))
        return "mixes samplers with other resources in one table";
    if (count == 0)
        return "has no descriptors";

    uint64_t start = range->fields[FIELD_OFFSET] == APPEND ? *next : range->fields[FIELD_OFFSET];
    if (start > UINT32_MAX)
        return "follows an unbounded range, and so needs an offset";
    *next = count == UNBOUNDED ? (uint64_t)UINT32_MAX + 1 : start + count;
    if (last_register(range) > UINT32_MAX || *next - 1 > UINT32_MAX)
        return "has too many descriptors";
    return flags_mistake(range);
}

static const char *describe(struct context *context, char letter, uint32_t number, uint32_t space)
{
    return arena_printf(context->arena, space != 0 ? "%c%u in space %u" : "%c%u", letter, number,
                        space);
}

static const char *describe_clause(struct context *context, const struct clause *clause)
{
    return describe(context, clause->letter, clause->fields[FIELD_REGISTER],
                    clause->fields[FIELD_SPACE]);
}

bool root_signature_check(struct context *context, const struct root_signature *signature,
                          source_loc loc)
{
    uint64_t next = 0;
    VEC_FOR_EACH (clause, &signature->clauses) {
        if (clause->kind == CLAUSE_TABLE)
            continue;
        const char *mistake = clause->kind == CLAUSE_RANGE            ? range_mistake(clause, &next)
                              : clause->kind == CLAUSE_STATIC_SAMPLER ? sampler_mistake(clause)
                                                                      : flags_mistake(clause);
        if (clause->fields[FIELD_SPACE] >= FIRST_RESERVED_SPACE)
            mistake = "is in a space that the system reserves";
        for (struct clause *other = signature->clauses.items; other < clause; other++)
            if (mistake == NULL && overlap(clause, other))
                mistake = arena_printf(context->arena, "overlaps the registers from %s",
                                       describe_clause(context, other));
        if (mistake != NULL) {
            diag_error(&context->diag, loc, "root signature: %s %s",
                       describe_clause(context, clause), mistake);
            return false;
        }
    }
    return true;
}

static uint32_t position_in(const char *letters, char letter)
{
    return (uint32_t)(strchr(letters, letter) - letters);
}

static void put_place(struct buffer *out, const struct clause *clause)
{
    buffer_put_u32(out, clause->fields[FIELD_REGISTER]);
    buffer_put_u32(out, clause->fields[FIELD_SPACE]);
}

/* `start` is where the part begins. */
static void put_payload(struct buffer *out, size_t start, const struct clause *clause,
                        bool has_flags)
{
    if (clause->kind == CLAUSE_TABLE) {
        buffer_put_u32(out, clause->range_count);
        buffer_put_u32(out, (uint32_t)(out->size + 4 - start));
        return;
    }
    if (clause->kind == CLAUSE_RANGE) {
        buffer_put_u32(out, position_in("tubs", clause->letter));
        buffer_put_u32(out, clause->fields[FIELD_DESCRIPTORS]);
    }
    put_place(out, clause);
    if (clause->kind == CLAUSE_CONSTANTS)
        buffer_put_u32(out, clause->fields[FIELD_CONSTANTS]);
    else if (has_flags)
        buffer_put_u32(out, clause->fields[FIELD_FLAGS]);
    if (clause->kind == CLAUSE_RANGE)
        buffer_put_u32(out, clause->fields[FIELD_OFFSET]);
}

void root_signature_write(const struct root_signature *signature, struct buffer *out)
{
    uint32_t parameter_count = 0, sampler_count = 0;
    VEC_FOR_EACH (clause, &signature->clauses) {
        parameter_count += clause->kind <= CLAUSE_DESCRIPTOR;
        sampler_count += clause->kind == CLAUSE_STATIC_SAMPLER;
    }

    size_t start = out->size, parameter = start + HEADER_SIZE;
    buffer_extend(out, HEADER_SIZE + PARAMETER_SIZE * parameter_count);
    VEC_FOR_EACH (clause, &signature->clauses) {
        if (clause->kind <= CLAUSE_DESCRIPTOR) {
            uint32_t type = clause->kind;
            if (clause->kind == CLAUSE_DESCRIPTOR)
                type += position_in("btu", clause->letter);
            buffer_patch_u32(out, parameter, type);
            buffer_patch_u32(out, parameter + 4, clause->fields[FIELD_VISIBILITY]);
            buffer_patch_u32(out, parameter + 8, (uint32_t)(out->size - start));
            parameter += PARAMETER_SIZE;
        }
        if (clause->kind != CLAUSE_STATIC_SAMPLER)
            put_payload(out, start, clause, signature->minor_version > 0);
    }

    uint32_t header[] = {1 + signature->minor_version,  parameter_count, HEADER_SIZE, sampler_count,
                         (uint32_t)(out->size - start), signature->flags};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        buffer_patch_u32(out, start + 4 * i, header[i]);
    VEC_FOR_EACH (clause, &signature->clauses)
        if (clause->kind == CLAUSE_STATIC_SAMPLER)
            for (enum clause_field field = 0; field <= FIELD_VISIBILITY; field++)
                buffer_put_u32(out, clause->fields[field]);
}

static const char *use_mistake(const struct root_signature *signature, enum stage stage,
                               const struct register_use *use)
{
#define AS_ACCESS(stage, visibility, denial) [STAGE_##stage] = {visibility, denial},
    static const struct {
        uint16_t visibility, denial;
    } access[STAGE_COUNT] = {VISIBLE_STAGES(AS_ACCESS)};
#undef AS_ACCESS

    if (signature->flags & access[stage].denial)
        return "is used by a stage to which the root signature denies access";
    uint32_t last = use->last == UNBOUNDED ? use->first : use->last;
    const char *mistake = "is not fully bound in the root signature";
    VEC_FOR_EACH (clause, &signature->clauses) {
        if (clause->letter != use->letter || clause->fields[FIELD_SPACE] != use->space ||
            use->first < clause->fields[FIELD_REGISTER] || last > last_register(clause))
            continue;
        if (!is_visible(clause, access[stage].visibility))
            mistake = "is bound in the root signature, but only for another stage";
        else if (use->needs_table && clause->kind == CLAUSE_DESCRIPTOR && use->letter != 'b')
            return "is typed or has a counter, so the root signature must put it in a table";
        else
            return NULL;
    }
    return mistake;
}

void root_signature_check_uses(struct context *context, const struct root_signature *signature,
                               enum stage stage, const struct register_use *uses, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const struct register_use *use = &uses[i];
        const char *mistake = use_mistake(signature, stage, use);
        if (mistake != NULL)
            diag_error(&context->diag, use->loc, "'%s', at register %s, %s", use->name,
                       describe(context, use->letter, use->first, use->space), mistake);
    }
}

void root_signature_write_object(const struct root_signature *signature, struct buffer *object)
{
    struct container_part part = {"RTS0", {.arena = object->arena}};
    root_signature_write(signature, &part.content);
    container_write(object, &part, 1);
}
