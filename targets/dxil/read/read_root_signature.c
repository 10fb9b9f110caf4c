/* read_root_signature.c: a root signature, from its serialized form. */
#include "targets/dxil/read/parts.h"
#include "targets/dxil/root_signature_clauses.h"

enum {
    ROOT_PARAMETER_SIZE = 12,
    ROOT_TYPE_COUNT = 5,
};

struct root_reader {
    struct arena *arena;
    struct span in;
    struct root_signature *signature;
};

static struct clause *add_clause(struct root_reader *r, enum clause_kind kind, char letter,
                                 uint32_t visibility)
{
    struct clause clause = {
        kind, letter, {[FIELD_VISIBILITY] = visibility, [FIELD_DESCRIPTORS] = 1}, 0};
    VEC_PUSH(r->arena, &r->signature->clauses, clause);
    r->in.is_damaged |= r->signature->clauses.count > MAX_CLAUSES;
    return &VEC_LAST(&r->signature->clauses);
}

static void read_ranges(struct root_reader *r, uint64_t offset, uint32_t visibility)
{
    uint32_t count = u32_in(&r->in, offset), has_flags = r->signature->minor_version;
    struct span in =
        span_in(&r->in, u32_in(&r->in, offset + 4), (uint64_t)count * 4 * (5 + has_flags));
    add_clause(r, CLAUSE_TABLE, '\0', visibility)->range_count = count;
    while (in.size > 0 && !r->in.is_damaged) {
        uint32_t class = take_u32(&in);
        r->in.is_damaged |= class >= CLASS_COUNT;
        uint32_t *fields =
            add_clause(r, CLAUSE_RANGE, register_letter(class % CLASS_COUNT), visibility)->fields;
        fields[FIELD_DESCRIPTORS] = take_u32(&in);
        fields[FIELD_REGISTER] = take_u32(&in);
        fields[FIELD_SPACE] = take_u32(&in);
        fields[FIELD_FLAGS] = has_flags ? take_u32(&in) : 0;
        fields[FIELD_OFFSET] = take_u32(&in);
    }
}

static void read_root_parameter(struct root_reader *r, struct span *record)
{
    uint32_t type = take_u32(record), visibility = take_u32(record);
    uint64_t offset = take_u32(record);
    r->in.is_damaged |= type >= ROOT_TYPE_COUNT;
    if (type == CLAUSE_TABLE || r->in.is_damaged) {
        read_ranges(r, offset, visibility);
        return;
    }
    struct clause *clause = add_clause(r, MIN(type, CLAUSE_DESCRIPTOR), " bbtu"[type], visibility);
    clause->fields[FIELD_REGISTER] = u32_in(&r->in, offset);
    clause->fields[FIELD_SPACE] = u32_in(&r->in, offset + 4);
    if (type == CLAUSE_CONSTANTS || r->signature->minor_version > 0)
        clause->fields[type == CLAUSE_CONSTANTS ? FIELD_CONSTANTS : FIELD_FLAGS] =
            u32_in(&r->in, offset + 8);
}

struct root_signature *root_signature_read(struct context *context, const struct buffer *part)
{
    struct root_reader r = {context->arena, span_of(part),
                            ARENA_NEW(context->arena, struct root_signature)};
    struct span *in = &r.in;
    r.signature->minor_version = u32_in(in, 0) - 1;
    r.signature->flags = u32_in(in, 20);
    in->is_damaged |= r.signature->minor_version > 1;
    struct span records = span_in(in, u32_in(in, 8), ROOT_PARAMETER_SIZE * (uint64_t)u32_in(in, 4));
    while (records.size > 0 && !in->is_damaged)
        read_root_parameter(&r, &records);
    records = span_in(in, u32_in(in, 16), (uint64_t)u32_in(in, 12) * 4 * (FIELD_VISIBILITY + 1));
    while (records.size > 0 && !in->is_damaged) {
        struct clause *sampler = add_clause(&r, CLAUSE_STATIC_SAMPLER, 's', 0);
        for (enum clause_field field = 0; field <= FIELD_VISIBILITY; field++)
            sampler->fields[field] = take_u32(&records);
    }
    if (in->is_damaged)
        diag_error(&context->diag, NO_LOC, "the root signature is damaged");
    return !in->is_damaged && root_signature_check(context, r.signature, NO_LOC) ? r.signature
                                                                                 : NULL;
}
