/* emit_buffer.c: handles; and constant, raw and structured buffers. */
#include "targets/dxil/emit.h"

struct ll_value *constant_struct(struct emitter *e, const char *name,
                                 struct ll_value *const *fields, uint32_t count)
{
    struct ll_type *types[4];
    for (uint32_t i = 0; i < count; i++)
        types[i] = fields[i]->type;
    struct ll_type *type = ll_compound_type(e->module, LL_STRUCT, name, types, count);
    uint64_t hash = hash_start(pointer_key(type));
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, pointer_key(fields[i]));
    /* Stored once, so that equal calls are seen to be equal. */
    struct ll_value *value = map_get(&e->constants, hash);
    if (value == NULL || value->type != type ||
        memcmp(value->operands, fields, count * sizeof *fields) != 0) {
        value = ll_value_new(e->module, LL_AGGREGATE, type, fields, count);
        map_put(e->arena, &e->constants, hash, value);
    }
    return value;
}

static struct ll_value *annotate(struct emitter *e, struct ll_value *handle,
                                 const struct resource *resource)
{
    uint32_t words[2];
    resource_properties(resource, words);
    struct ll_value *properties = constant_struct(e, "dx.types.ResourceProperties",
                                                  VALUES(i32(e, words[0]), i32(e, words[1])));
    return shared_call(e, DX_ANNOTATE_HANDLE, LL_VOID, VALUES(handle, properties));
}

/* In a library, `index` counts from the start of the resource, whose register may not be known. */
static struct ll_value *library_handle(struct emitter *e, const struct resource *resource,
                                       struct ll_value *index, bool is_non_uniform)
{
    struct ll_value *pointer = resource->symbol;
    if (pointer->type->parts[0]->kind == LL_ARRAY)
        pointer = element_pointer(e, pointer, index);
    if (is_non_uniform)
        attach_mark(e, pointer, LL_ATTACH_NON_UNIFORM);
    struct ll_value *object =
        shared_instruction(e, LL_LOAD, 0, pointer->type->parts[0], &pointer, 1);
    struct ll_value *handle = typed_call(e, DX_LIBRARY_HANDLE, object->type, &object, 1);
    return e->program->options.model >= 6 ? annotate(e, handle, resource) : handle;
}

static struct ll_value *create_handle(struct emitter *e, const struct resource *resource,
                                      struct ll_value *index, bool is_non_uniform)
{
    if (is_library(e->program))
        return library_handle(e, resource, index, is_non_uniform);
    struct ll_value *class = i8(e, resource->class), *varies = i1(e, is_non_uniform);
    if (e->program->options.model < 6)
        return shared_call(e, DX_CREATE_HANDLE, LL_VOID,
                           VALUES(class, i32(e, resource->id), index, varies));
    struct ll_value *binding =
        constant_struct(e, "dx.types.ResBind",
                        VALUES(i32(e, resource->first), i32(e, resource_last(resource)),
                               i32(e, resource->space), class));
    return annotate(e, shared_call(e, DX_BOUND_HANDLE, LL_VOID, VALUES(binding, index, varies)),
                    resource);
}

static bool is_non_uniform(const struct ir_inst *handle)
{
    for (; !(handle->flags & IR_NON_UNIFORM); handle = handle->operands[0])
        if (handle->count == 0 || (handle->op != IR_LOAD && handle->op != IR_ACCESS))
            return false;
    return true;
}

struct ll_value *bound_handle(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *address = inst->operands[0];
    const struct resource *resource = e->program->resource_of[ir_handle_global(inst)->index];
    uint32_t first = is_library(e->program) ? 0 : resource->first;
    struct sum index = {.constant = first};
    for (uint32_t stride = 1; address->op == IR_ACCESS; address = address->operands[0]) {
        sum_add(e, &index, value_of(e, address->operands[1]), stride);
        stride *= address->operands[0]->type->length;
    }
    if (index.variable != NULL)
        return create_handle(e, resource, sum_value(e, index), is_non_uniform(inst));
    if (index.constant < first || index.constant - first >= resource->count)
        emit_error(e, "this index is outside '%s'", resource->global->name);
    struct position position = enter_prologue(e);
    struct ll_value *handle = create_handle(e, resource, i32(e, index.constant), false);
    leave_prologue(e, position);
    return handle;
}

struct ll_value *heap_handle(struct emitter *e, const struct ir_inst *inst)
{
    uint32_t errors = e->program->diag->error_count;
    struct resource resource = describe_resource(e->program, inst->type, e->loc);
    if (e->program->diag->error_count > errors)
        context_fatal(e->program->source->context, e->loc, "the heap cannot hold this resource");
    resource.is_coherent = inst->immediate != 0 && resource.class == CLASS_UAV;
    resource.counts_up =
        inst->live || inst->type->resource_flags & (RESOURCE_APPEND | RESOURCE_CONSUME);
    struct ll_value *handle =
        shared_call(e, DX_HEAP_HANDLE, LL_VOID,
                    VALUES(dx_operand(e, inst, 0), i1(e, resource.class == CLASS_SAMPLER),
                           i1(e, is_non_uniform(inst))));
    return annotate(e, handle, &resource);
}

static struct layout_cursor cursor_at(const struct ir_inst *root)
{
    bool is_marked = root->op == IR_ELEMENT && root->immediate != 0;
    bool row_major = root->operands[0]->type->resource_flags & RESOURCE_ROW_MAJOR;
    return (struct layout_cursor){.type = root->type, .row_major = row_major || is_marked};
}

/* A texture buffer has rows of four words, whatever they hold. */
static struct ll_value *load_from_texture_row(struct emitter *e, struct ll_value *handle,
                                              struct ll_value *row, uint32_t offset,
                                              enum ll_type_kind kind)
{
    struct ll_value *words =
        shared_call(e, DX_BUFFER_LOAD, LL_I32, VALUES(handle, row, undef(e, LL_I32)));
    struct ll_value *word = dx_extract(e, words, offset / 4);
    if (ll_scalar_info[kind].bits == 64)
        return join_words(e, word, dx_extract(e, words, offset / 4 + 1), kind);
    if (ll_scalar_info[kind].bits == 16)
        word = dx_convert(e, offset % 4 == 0 ? word : dx_binary(e, LL_LSHR, word, i32(e, 16)),
                          LL_I16, false);
    return dx_bitcast(e, word, kind);
}

static struct ll_value *load_from_row(struct emitter *e, const struct ir_inst *handle,
                                      struct sum row, uint32_t offset, const struct ir_type *type)
{
    row.constant += offset / ROW_SIZE;
    offset %= ROW_SIZE;
    struct ll_value *buffer = value_of(e, handle), *index = sum_value(e, row);
    if (handle->type->shape == SHAPE_TEXTURE_BUFFER)
        return load_from_texture_row(e, buffer, index, offset, buffer_kind(type));
    return dx_extract(e, shared_call(e, DX_LOAD_ROW, memory_kind(type), VALUES(buffer, index)),
                      offset / component_size(type));
}

struct ll_value *load_constant(struct emitter *e, struct ir_inst *address)
{
    struct path path;
    trace_address(e, address, &path);
    struct layout_cursor cursor = cursor_at(path.root);
    struct sum row = {0};
    struct choice choice = {.count = 1};
    uint32_t offset = 0;
    for (uint32_t i = 0; i < path.count; i++) {
        const struct ir_type *parent = cursor.type;
        uint32_t step =
            layout_descend(&e->program->layouts, RULE_ROWS, &cursor, constant_step(path.steps[i]));
        struct ll_value *index = dx_operand(e, path.steps[i], 1);
        if (parent->kind == IR_TYPE_STRUCT)
            offset += step;
        else if (step % ROW_SIZE == 0)
            sum_add(e, &row, index, step / ROW_SIZE);
        else if (index->kind == LL_NUMBER)
            offset += (uint32_t)index->bits * step;
        else
            choice = (struct choice){index, parent->length, step};
    }
    struct ll_value **candidates = ARENA_ARRAY(e->arena, struct ll_value *, choice.count);
    for (uint32_t i = 0; i < choice.count; i++)
        candidates[i] = load_from_row(e, path.root->operands[0], row, offset + i * choice.stride,
                                      address->type);
    return from_stored(e, dx_choose(e, &choice, candidates), address->type);
}

/* A value in a raw or structured buffer. */
struct place {
    struct ll_value *handle;
    struct ll_value *element; /* NULL in a raw buffer */
    struct sum offset;
    struct layout_cursor cursor;
};

static struct place locate(struct emitter *e, struct ir_inst *address)
{
    struct path path;
    trace_address(e, address, &path);
    const struct ir_inst *handle = path.root->operands[0];
    struct place place = {.handle = value_of(e, handle), .cursor = cursor_at(path.root)};
    if (handle->type->shape == SHAPE_RAW_BUFFER)
        sum_add(e, &place.offset, dx_operand(e, path.root, 1), 1);
    else
        place.element = dx_operand(e, path.root, 1);
    for (uint32_t i = 0; i < path.count; i++) {
        bool is_field = place.cursor.type->kind == IR_TYPE_STRUCT;
        uint32_t step = layout_descend(&e->program->layouts, RULE_PACKED, &place.cursor,
                                       constant_step(path.steps[i]));
        if (is_field)
            place.offset.constant += step;
        else
            sum_add(e, &place.offset, dx_operand(e, path.steps[i], 1), step);
    }
    return place;
}

/* The two arguments that say where, `offset` bytes into the value. */
static void coordinates(struct emitter *e, const struct place *place, uint32_t offset,
                        struct ll_value **arguments)
{
    struct sum sum = place->offset;
    sum.constant += offset;
    struct ll_value *bytes = sum_value(e, sum);
    arguments[0] = place->element != NULL ? place->element : bytes;
    arguments[1] = place->element != NULL ? bytes : undef(e, LL_I32);
}

/* How a value is moved: in runs of adjacent components, each made of one or two words. */
struct transfer {
    enum ll_type_kind word;
    uint32_t words_each;
    uint32_t count, run_length, stride;
    uint32_t column_length; /* of a column-major matrix; otherwise one */
};

static struct transfer plan_transfer(const struct emitter *e, const struct layout_cursor *cursor)
{
    const struct ir_type *type = cursor->type;
    uint32_t size = component_size(type);
    bool is_split = size == 8 && e->program->options.model < 3;
    struct transfer transfer = {
        .word = is_split ? LL_I32 : buffer_kind(type),
        .words_each = is_split ? 2 : 1,
        .count = part_count(type),
        .stride = MAX(cursor->component_stride, size),
    };
    transfer.run_length = transfer.stride == size ? 4 / transfer.words_each : 1;
    transfer.column_length = type->kind == IR_TYPE_MATRIX && !cursor->row_major ? type->length : 1;
    return transfer;
}

/* Which component lies at that position in memory. */
static uint32_t part_at(const struct transfer *transfer, uint32_t position)
{
    uint32_t length = transfer->column_length;
    return position % length * (transfer->count / length) + position / length;
}

static struct ll_value *alignment(struct emitter *e, const struct place *place)
{
    uint32_t size = component_size(place->cursor.type);
    return i32(e, place->element != NULL ? size : MIN(size, 4));
}

void note_status(struct emitter *e, const struct ir_inst *read, struct ll_value *call)
{
    if (read->flags & IR_WITH_STATUS)
        map_put(e->arena, &e->statuses, read->id, call);
}

/* A row of a column-major matrix is a vector whose components lie apart. */
static bool is_one_run(const struct transfer *transfer, const struct ir_type *type)
{
    return type->kind == IR_TYPE_VECTOR && transfer->stride == component_size(type);
}

static struct ll_value *load_vector(struct emitter *e, const struct ir_inst *inst,
                                    const struct place *place)
{
    struct ll_value *arguments[] = {place->handle, NULL, NULL, alignment(e, place)};
    coordinates(e, place, 0, arguments + 1);
    struct ll_type *type = shaped_like(e, type_of(e, inst->type), buffer_kind(inst->type));
    struct ll_value *call = typed_call(e, DX_VECTOR_LOAD, type, arguments, COUNT_OF(arguments));
    note_status(e, inst, call);
    return from_stored(e, dx_extract(e, call, 0), inst->type);
}

void load_buffer(struct emitter *e, struct ir_inst *inst)
{
    struct place place = locate(e, inst->operands[0]);
    struct transfer transfer = plan_transfer(e, &place.cursor);
    if (e->has_vectors && is_one_run(&transfer, inst->type)) {
        inst->data = load_vector(e, inst, &place);
        return;
    }
    struct ll_value **parts = result_parts(e, inst);
    for (uint32_t first = 0; first < transfer.count; first += transfer.run_length) {
        uint32_t length = MIN(transfer.run_length, transfer.count - first);
        struct ll_value *arguments[] = {place.handle, NULL, NULL,
                                        i8(e, (1U << length * transfer.words_each) - 1),
                                        alignment(e, &place)};
        coordinates(e, &place, first * transfer.stride, arguments + 1);
        struct ll_value *run = e->program->options.model >= 2
                                   ? dx_call(e, DX_RAW_LOAD, transfer.word, arguments, 5)
                                   : dx_call(e, DX_BUFFER_LOAD, transfer.word, arguments, 3);
        if (first == 0)
            note_status(e, inst, run);
        for (uint32_t i = 0; i < length; i++) {
            struct ll_value *part = dx_extract(e, run, i * transfer.words_each);
            if (transfer.words_each == 2)
                part = join_words(e, part, dx_extract(e, run, 2 * i + 1), value_kind(inst->type));
            parts[part_at(&transfer, first + i)] = from_stored(e, part, inst->type);
        }
    }
    if (is_one_vector(e, inst))
        inst->data = dx_gather(e, parts, transfer.count);
}

static struct ll_value *to_be_stored(struct emitter *e, struct ll_value *value)
{
    if (value->kind == LL_UNDEF)
        emit_error(e, "this writes an uninitialized value to a resource");
    return dx_defined(e, value);
}

struct ll_value *stored_part(struct emitter *e, const struct ir_inst *value, uint32_t index)
{
    return to_be_stored(e, part_of(e, value, index));
}

static void store_vector(struct emitter *e, const struct ir_inst *value, const struct place *place)
{
    struct ll_value *vector =
        to_stored(e, to_be_stored(e, value_of(e, value)), value->type, buffer_kind(value->type));
    struct ll_value *arguments[] = {place->handle, NULL, NULL, vector, alignment(e, place)};
    coordinates(e, place, 0, arguments + 1);
    typed_call(e, DX_VECTOR_STORE, vector->type, arguments, COUNT_OF(arguments));
}

void store_buffer(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *value = inst->operands[1];
    struct place place = locate(e, inst->operands[0]);
    struct transfer transfer = plan_transfer(e, &place.cursor);
    if (e->has_vectors && is_one_run(&transfer, value->type) &&
        (ir_is_constant(value) || ir_is_worth_keeping_whole(value))) {
        store_vector(e, value, &place);
        return;
    }
    struct ll_value *none = undef(e, transfer.word);
    for (uint32_t first = 0; first < transfer.count; first += transfer.run_length) {
        uint32_t length = MIN(transfer.run_length, transfer.count - first);
        struct ll_value *mask = i8(e, (1U << length * transfer.words_each) - 1);
        struct ll_value *arguments[] = {
            place.handle, NULL, NULL, none, none, none, none, mask, alignment(e, &place)};
        coordinates(e, &place, first * transfer.stride, arguments + 1);
        for (uint32_t i = 0; i < length; i++) {
            struct ll_value *part = stored_part(e, value, part_at(&transfer, first + i));
            if (transfer.words_each == 2)
                split_words(e, part, arguments + 3 + 2 * i);
            else
                arguments[3 + i] = to_stored(e, part, value->type, transfer.word);
        }
        if (e->program->options.model >= 2)
            dx_call(e, DX_RAW_STORE, transfer.word, arguments, 9);
        else
            dx_call(e, DX_BUFFER_STORE, transfer.word, arguments, 8);
    }
}

static void atomic_coordinates(struct emitter *e, struct ir_inst *address,
                               struct ll_value **arguments)
{
    const struct ir_inst *root = ir_address_root(address);
    if (root->op != IR_TEXEL) {
        struct place place = locate(e, address);
        coordinates(e, &place, 0, arguments);
        arguments[2] = undef(e, LL_I32);
        return;
    }
    if (root->type->kind != IR_TYPE_SCALAR || !ir_is_absent(root->operands[2]))
        emit_error(e, "an atomic operation on a texture or a typed buffer needs elements that are "
                      "single scalars");
    dx_spread(e, arguments, 3, root->operands[1], LL_I32);
}

struct ll_value *resource_atomic(struct emitter *e, const struct ir_inst *inst)
{
    static const uint8_t codes[][2] = {
        /* unsigned, signed */
        [COMBINE_ADD] = {0, 0},      [COMBINE_AND] = {1, 1}, [COMBINE_OR] = {2, 2},
        [COMBINE_XOR] = {3, 3},      [COMBINE_MIN] = {6, 4}, [COMBINE_MAX] = {7, 5},
        [COMBINE_EXCHANGE] = {8, 8},
    };
    const struct ir_inst *handle = ir_address_root(inst->operands[0])->operands[0];
    const struct ir_global *global = ir_handle_global(handle);
    enum ll_type_kind word = ir_bits(inst->type) == 64 ? LL_I64 : LL_I32;
    if (word == LL_I64 && global != NULL)
        e->program->resource_of[global->index]->has_64bit_atomics = true;

    struct ll_value *arguments[6] = {value_of(e, handle)};
    uint32_t count = 1;
    if (inst->op == IR_ATOMIC)
        arguments[count++] = i32(e, codes[inst->immediate][ir_is_signed(inst->type)]);
    atomic_coordinates(e, inst->operands[0], arguments + count);
    count += 3;
    for (uint32_t i = 1; i < inst->count; i++)
        arguments[count++] = dx_bitcast(e, dx_operand(e, inst, i), word);
    struct ll_value *old =
        dx_call(e, inst->op == IR_ATOMIC ? DX_ATOMIC : DX_COMPARE_EXCHANGE, word, arguments, count);
    return dx_bitcast(e, old, value_kind(inst->type));
}

struct ll_value *update_counter(struct emitter *e, const struct ir_inst *inst)
{
    return dx_call(e, DX_UPDATE_COUNTER, LL_VOID,
                   VALUES(dx_operand(e, inst, 0), i8(e, inst->immediate == 0 ? 1 : UINT8_MAX)));
}
