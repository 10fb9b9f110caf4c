/* signature.c: sorts an entry point's inputs and outputs into signatures, and checks them. */
#include "targets/dxil/shader.h"

enum {
    VARYING_MODIFIERS =
        MODIFIER_LINEAR | MODIFIER_CENTROID | MODIFIER_NO_PERSPECTIVE | MODIFIER_SAMPLE,
};

struct element *find_element(const struct signature *signature, enum semantic semantic)
{
    VEC_FOR_EACH (element, &signature->elements)
        if ((*element)->semantic == semantic)
            return *element;
    return NULL;
}

uint32_t signature_extent(const struct signature *signature, uint32_t stream)
{
    uint32_t extent = 0;
    VEC_FOR_EACH (item, &signature->elements) {
        const struct element *e = *item;
        if (e->row != NO_ROW && e->stream == stream)
            extent = MAX(extent, (e->row + e->rows - 1) * 4 + e->column + e->columns);
    }
    return extent;
}

uint32_t signature_scalars(const struct signature *signature)
{
    uint32_t scalars = 0;
    VEC_FOR_EACH (element, &signature->elements)
        scalars += (*element)->rows * (*element)->columns;
    return scalars;
}

bool runs_for_each_sample(const struct signature *inputs)
{
    VEC_FOR_EACH (element, &inputs->elements)
        if (is_sampled((*element)->interpolation) || (*element)->semantic == SV_SAMPLE_INDEX)
            return true;
    return false;
}

static bool is_arrayed(const struct ir_global *global)
{
    return global->stage.per_vertex || global->stage.per_primitive;
}

/* `rows` stops growing at UINT32_MAX. */
static void stage_shape(const struct ir_type *type, bool row_major, uint32_t *rows,
                        uint32_t *columns)
{
    uint64_t count = 1;
    for (; type->kind == IR_TYPE_ARRAY; type = type->element)
        count = MIN(count * type->length, UINT32_MAX);
    *columns = ir_component_count(type);
    if (type->kind == IR_TYPE_MATRIX) {
        uint32_t width = ir_component_count(type->element);
        *columns = row_major ? width : type->length;
        count *= row_major ? type->length : width;
    }
    *rows = (uint32_t)MIN(count, UINT32_MAX);
}

enum stage_axis stage_step(const struct ir_global *global, const struct ir_inst *access,
                           uint32_t *stride)
{
    const struct ir_inst *parent = access->operands[0];
    bool row_major = global->annotations.modifiers & MODIFIER_ROW_MAJOR;
    *stride = 1;
    if (parent->op == IR_GLOBAL && is_arrayed(global))
        return AXIS_VERTEX;
    if (parent->type->kind == IR_TYPE_ARRAY) {
        uint32_t columns;
        stage_shape(access->type, row_major, stride, &columns);
        return AXIS_ROW;
    }
    if (parent->type->kind == IR_TYPE_MATRIX)
        return row_major ? AXIS_ROW : AXIS_COLUMN;
    bool is_in_matrix =
        parent->op == IR_ACCESS && parent->operands[0]->type->kind == IR_TYPE_MATRIX;
    return is_in_matrix && !row_major ? AXIS_ROW : AXIS_COLUMN;
}

/* SEMANTIC_COUNT for an unknown system value. */
static enum semantic semantic_named(const char *name)
{
    if (ascii_lower(name[0]) != 's' || ascii_lower(name[1]) != 'v' || name[2] != '_')
        return SV_USER;
    enum semantic semantic = SV_USER + 1;
    while (semantic < SEMANTIC_COUNT &&
           !text_equal_ignoring_case(name, semantic_info[semantic].spelling))
        semantic++;
    return semantic;
}

static enum signature_point point_of(const struct shader *shader, const struct ir_global *global)
{
    bool is_output = global->space == SPACE_OUTPUT;
    if (shader->stage == STAGE_MESH && is_output)
        return global->stage.per_vertex      ? POINT_MESH_OUT
               : global->stage.per_primitive ? POINT_PRIMITIVE_OUT
                                             : POINT_COUNT;
    if (global->stage.per_vertex)
        return POINT_VERTEX_OUT;
    switch (shader->stage) {
    case STAGE_VERTEX:
        return is_output ? POINT_VERTEX_OUT : POINT_VERTEX_IN;
    case STAGE_HULL:
        if (global->stage.per_patch)
            return is_output ? POINT_PATCH_OUT : POINT_PATCH_IN;
        return is_output ? POINT_VERTEX_OUT : POINT_HULL_IN;
    case STAGE_DOMAIN:
        return is_output ? POINT_VERTEX_OUT : POINT_DOMAIN_IN;
    case STAGE_GEOMETRY:
        return is_output ? POINT_GEOMETRY_OUT : POINT_GEOMETRY_IN;
    case STAGE_PIXEL:
        return is_output ? POINT_PIXEL_OUT : POINT_PIXEL_IN;
    case STAGE_MESH:
        return POINT_MESH_IN;
    default:
        return is_output || !stage_is_in(shader->stage, IN_GROUPS) ? POINT_COUNT : POINT_COMPUTE_IN;
    }
}

static bool is_interpolated(enum signature_point point)
{
    return point == POINT_VERTEX_OUT || point == POINT_GEOMETRY_OUT || point == POINT_PIXEL_IN ||
           point == POINT_MESH_OUT;
}

static const struct ir_type *component_of(const struct ir_type *type)
{
    while (type->kind != IR_TYPE_SCALAR)
        type = type->element;
    return type;
}

static enum interpolation interpolation_of(struct shader *shader, const struct element *element)
{
    const struct ir_global *global = element->global;
    uint32_t modifiers = global->annotations.modifiers;
    bool varies = modifiers & VARYING_MODIFIERS;
    bool must_vary = element->semantic == SV_POSITION || element->semantic == SV_BARYCENTRICS;
    bool is_float = ir_is_float(component_of(global->type));
    if (modifiers & MODIFIER_NO_INTERPOLATION || !is_float) {
        if (varies && !is_float)
            diag_error(shader->diag, global->loc, "'%s' is not a float, so cannot be interpolated",
                       element->name);
        else if (varies || (must_vary && is_float))
            diag_error(shader->diag, global->loc, "'%s' cannot be 'nointerpolation'",
                       element->name);
        return INTERPOLATE_CONSTANT;
    }
    bool on_screen = modifiers & MODIFIER_NO_PERSPECTIVE || element->semantic == SV_POSITION;
    if (modifiers & MODIFIER_SAMPLE)
        return on_screen ? INTERPOLATE_SCREEN_SAMPLE : INTERPOLATE_SAMPLE;
    if (modifiers & MODIFIER_CENTROID)
        return on_screen ? INTERPOLATE_SCREEN_CENTROID : INTERPOLATE_CENTROID;
    return on_screen ? INTERPOLATE_SCREEN : INTERPOLATE_LINEAR;
}

static void describe_primitive_output(struct shader *shader, struct element *element)
{
    const struct ir_global *global = element->global;
    element->interpolation = INTERPOLATE_CONSTANT;
    if (global->annotations.modifiers & VARYING_MODIFIERS)
        diag_error(shader->diag, global->loc, "the outputs of a primitive are not interpolated");
    if (element->semantic != SV_CULL_PRIMITIVE)
        return;
    element->component = COMPONENT_I1;
    if (component_of(global->type)->scalar != IR_BOOL)
        diag_error(shader->diag, global->loc, "'%s' must be a bool", element->name);
}

/* The type that the element should have had, or NULL if it does. */
static const char *missed_type(const struct element *element)
{
    const struct ir_type *scalar = component_of(element->global->type);
    bool is_float = ir_is_float(scalar), is_single = element->rows == 1;
    uint32_t length = is_single ? element->columns : UINT32_MAX;
    enum semantic_type type = semantic_info[element->semantic].type;
    if (type == TAKES_UINT && element->role == ROLE_OPERATION)
        type = TAKES_INDEX;
    switch (type) {
    case TAKES_UINT:
        return length == 1 && !is_float && !ir_is_signed(scalar) &&
                       (element->semantic != SV_COVERAGE || element->component == COMPONENT_U32)
                   ? NULL
                   : "a uint";
    case TAKES_FLAG:
        return length == 1 && (element->component == COMPONENT_U32 || scalar->scalar == IR_I32)
                   ? NULL
                   : "a bool or a uint";
    case TAKES_INDEX:
        return length == 1 && !is_float ? NULL : "a uint";
    case TAKES_INDICES:
        return length <= 3 && ir_is_integer(scalar) ? NULL : "up to three integers";
    case TAKES_FLOAT:
        return length == 1 && is_float ? NULL : "a float";
    case TAKES_FLOATS:
        return is_float ? NULL : "made of floats";
    case TAKES_POSITION:
        return length == 4 && is_float ? NULL : "a float4";
    case TAKES_WEIGHTS:
        return length == 3 && is_float ? NULL : "a float3";
    case TAKES_LOCATION:
        return length <= 3 && is_float ? NULL : "up to three floats";
    default:
        return NULL;
    }
}

static uint32_t last_index_allowed(const struct element *element)
{
    switch (element->role) {
    case ROLE_USER:
    case ROLE_CLIP:
        return UINT32_MAX;
    case ROLE_TARGET:
        return MAX_TARGETS - 1;
    case ROLE_FACTOR:
        return element->rows - 1;
    default:
        return element->semantic == SV_BARYCENTRICS;
    }
}

static bool check_element(struct shader *shader, const struct element *element)
{
    source_loc loc = element->global->loc;
    const char *name = element->name;
    if (ir_bits(component_of(element->global->type)) == 64)
        diag_error(shader->diag, loc, "'%s' has a 64-bit type, which no input or output may", name);
    else if (missed_type(element) != NULL)
        diag_error(shader->diag, loc, "'%s' must be %s", name, missed_type(element));
    else if (element->rows == 0 || element->rows > MAX_ROWS || element->columns > 4)
        diag_error(shader->diag, loc, "'%s' does not fit in %d registers of four", name, MAX_ROWS);
    else if ((uint64_t)element->index + element->rows - 1 > last_index_allowed(element))
        diag_error(shader->diag, loc, "the index of '%s' can be at most %u", name,
                   last_index_allowed(element));
    else if (name[0] == '\0' || strlen(name) > MAX_SEMANTIC_LENGTH)
        diag_error(shader->diag, loc, "a semantic must have from 1 to %d characters",
                   MAX_SEMANTIC_LENGTH);
    else
        return true;
    return false;
}

/* The first row of `element` whose semantic a variable has too, or NO_ROW. */
static int32_t shared_row(const struct element *element, const struct element *variable)
{
    if (element->stream != variable->stream ||
        !text_equal_ignoring_case(element->name, variable->name))
        return NO_ROW;
    for (uint32_t row = 0; row < element->rows; row++)
        if (semantic_index(element, row) - variable->index < variable->rows)
            return (int32_t)row;
    return NO_ROW;
}

static bool excludes(enum semantic a, enum semantic b)
{
    return (is_depth(a) && is_depth(b)) || (a == SV_COVERAGE && b == SV_INNER_COVERAGE) ||
           (a == SV_INNER_COVERAGE && b == SV_COVERAGE);
}

static void check_company(struct shader *shader, const struct signature *signature,
                          const struct element *element)
{
    source_loc loc = element->global->loc;
    VEC_FOR_EACH (item, &signature->elements) {
        const struct element *other = *item;
        int32_t row = shared_row(other, element);
        if (row != NO_ROW)
            diag_error(shader->diag, loc, "the semantic '%s%u' is used twice", element->name,
                       semantic_index(other, (uint32_t)row));
        else if (excludes(element->semantic, other->semantic))
            diag_error(shader->diag, loc, "'%s' cannot be used together with '%s'", element->name,
                       other->name);
        else if (element->semantic == SV_BARYCENTRICS && other->semantic == SV_BARYCENTRICS &&
                 is_on_screen(element->interpolation) == is_on_screen(other->interpolation))
            diag_error(shader->diag, loc,
                       "exactly one of two 'SV_Barycentrics' is 'noperspective'");
        else
            continue;
        diag_note(shader->diag, other->global->loc, "the other one is here");
        break;
    }
}

static void append_element(struct shader *shader, struct signature *signature,
                           struct element *element)
{
    if (signature->elements.count == MAX_ELEMENTS)
        context_fatal(shader->program->source->context, element->global->loc,
                      "there are too many inputs or outputs");
    check_company(shader, signature, element);
    element->id = signature->elements.count;
    VEC_PUSH(shader->arena, &signature->elements, element);
}

/* A field of an array of structs is one element, whose rows' indices have gaps. Returns whether
 * `more` continues such an element. */
static bool extend_series(struct shader *shader, struct signature *signature,
                          const struct element *more, struct stage_variable *variable)
{
    uint32_t series = more->role == ROLE_USER ? more->global->stage.series : 0;
    for (uint32_t i = 0; series != 0 && i < signature->elements.count; i++) {
        struct element *element = signature->elements.items[i];
        if (element->global->stage.series != series ||
            element->global->type != more->global->type || element->rows + more->rows > MAX_ROWS)
            continue;
        check_company(shader, signature, more);
        uint32_t *indices = ARENA_ARRAY(shader->arena, uint32_t, element->rows + more->rows);
        for (uint32_t row = 0; row < element->rows; row++)
            indices[row] = semantic_index(element, row);
        variable->element = element;
        variable->first_row = element->rows;
        element->indices = indices;
        for (uint32_t row = 0; row < more->rows; row++)
            indices[element->rows++] = more->index + row;
        return true;
    }
    return false;
}

/* Render targets cannot be indexed, so each row is an element. */
static struct element *add_elements(struct shader *shader, struct signature *signature,
                                    const struct element *whole)
{
    uint32_t count = whole->role == ROLE_TARGET ? whole->rows : 1;
    struct element *elements = ARENA_ARRAY(shader->arena, struct element, count);
    for (uint32_t i = 0; i < count; i++) {
        elements[i] = *whole;
        elements[i].index += i;
        elements[i].rows /= count;
        append_element(shader, signature, &elements[i]);
    }
    return elements;
}

/* A patch function sees the control points that the hull shader itself declares. */
static void match_element(struct shader *shader, const struct signature *signature,
                          const struct element *wanted, struct stage_variable *variable)
{
    VEC_FOR_EACH (item, &signature->elements) {
        struct element *element = *item;
        int32_t row = shared_row(element, wanted);
        if (row != NO_ROW && semantic_index(element, (uint32_t)row) == wanted->index &&
            element->rows >= (uint32_t)row + wanted->rows && element->columns >= wanted->columns) {
            variable->element = element;
            variable->first_row = (uint32_t)row;
            return;
        }
    }
    diag_error(shader->diag, wanted->global->loc,
               "the hull shader has no %s '%s%u' like the one that its patch function reads",
               wanted->global->space == SPACE_INPUT ? "input" : "output", wanted->name,
               wanted->index);
}

/* Finds what the global's semantic means, or reports that it means nothing. */
static bool interpret(struct shader *shader, const struct ir_global *global,
                      enum signature_point point, struct stage_variable *variable)
{
    const char *name = global->stage.semantic;
    const char *direction = global->space == SPACE_OUTPUT ? "output" : "input";
    if (name == NULL) {
        diag_error(shader->diag, global->loc, "the %s '%s' needs a semantic", direction,
                   global->name);
        return false;
    }
    enum semantic semantic = semantic_named(name);
    if (semantic == SEMANTIC_COUNT) {
        diag_error(shader->diag, global->loc, "'%s' is not a system value", name);
        return false;
    }
    const struct semantic_info *info = &semantic_info[semantic];
    if (point == POINT_COUNT || info->roles[point] == ROLE_INVALID) {
        diag_error(shader->diag, global->loc,
                   "the semantic '%s' is invalid for this %s of a %s shader", name, direction,
                   stage_name(shader->stage));
        return false;
    }
    if (shader->program->options.model < info->model) {
        diag_error(shader->diag, global->loc, "'%s' needs shader model 6.%u", name, info->model);
        return false;
    }
    variable->role = (enum role)info->roles[point];
    variable->semantic = variable->role == ROLE_USER ? SV_USER : semantic;
    bool is_of_patch =
        point == POINT_PATCH_OUT || point == POINT_DOMAIN_IN || point == POINT_PRIMITIVE_OUT;
    variable->signature = is_of_patch                    ? SIGNATURE_PATCH
                          : global->space == SPACE_INPUT ? SIGNATURE_INPUT
                                                         : SIGNATURE_OUTPUT;
    return true;
}

static bool is_shared_with_hull(const struct shader *shader, const struct ir_global *global)
{
    return global->space == SPACE_OUTPUT_PATCH ||
           (shader->stage == STAGE_HULL && global->stage.per_patch && global->stage.per_vertex);
}

/* `unlisted` collects the inputs that are in no signature, so that they too are checked. */
static void add_variable(struct shader *shader, const struct ir_global *global,
                         struct signature unlisted[2])
{
    struct stage_variable *variable = &shader->program->variable_of[global->index];
    enum signature_point point = point_of(shader, global);
    if (!interpret(shader, global, point, variable))
        return;
    const struct ir_type *scalar = component_of(global->type);
    uint32_t modifiers = global->annotations.modifiers;
    struct element element = {
        .global = global,
        .name = variable->semantic == SV_USER ? global->stage.semantic
                                              : semantic_info[variable->semantic].spelling,
        .semantic = variable->semantic,
        .role = variable->role,
        .component = normalized_component(component_type(scalar->scalar),
                                          modifiers & MODIFIER_SNORM, modifiers & MODIFIER_UNORM),
        .index = global->stage.semantic_index,
        .stream = global->stage.stream,
        .row = NO_ROW,
        .column = NO_ROW,
        .is_16bit = ir_bits(scalar) == 16,
    };
    stage_shape(is_arrayed(global) ? global->type->element : global->type,
                modifiers & MODIFIER_ROW_MAJOR, &element.rows, &element.columns);
    if (!check_element(shader, &element))
        return;
    if (is_interpolated(point))
        element.interpolation = interpolation_of(shader, &element);
    else if (point == POINT_PRIMITIVE_OUT)
        describe_primitive_output(shader, &element);
    struct signature *signature = &shader->signatures[variable->signature];
    if (variable->role == ROLE_OPERATION)
        add_elements(shader, &unlisted[global->stage.per_patch], &element);
    else if (is_shared_with_hull(shader, global))
        match_element(shader, signature, &element, variable);
    else if (!extend_series(shader, signature, &element, variable))
        variable->element = add_elements(shader, signature, &element);
}

static void place_elements(struct shader *shader, enum signature_kind kind)
{
    struct signature *signature = &shader->signatures[kind];
    bool is_assembled = shader->stage == STAGE_VERTEX && kind == SIGNATURE_INPUT;
    if (is_assembled || (shader->stage == STAGE_PIXEL && kind == SIGNATURE_OUTPUT)) {
        uint32_t next = 0;
        VEC_FOR_EACH (item, &signature->elements) {
            struct element *element = *item;
            if (!needs_row(element->role) || next + element->rows > MAX_ROWS)
                continue;
            element->row = (int32_t)(is_assembled ? next : element->index);
            element->column = 0;
            next += element->rows;
        }
    } else {
        for (uint32_t stream = 0; stream < stream_count(shader); stream++)
            pack_signature(shader->arena, signature, stream, shader->program->options.pack_tightly);
    }
    VEC_FOR_EACH (item, &signature->elements) {
        const struct element *element = *item;
        if (element->row != NO_ROW || !needs_row(element->role))
            continue;
        diag_error(shader->diag, element->global->loc, "there is no room for '%s%u' in the %s",
                   element->name, element->index,
                   element->role == ROLE_CLIP ? "two registers for clip and cull distances"
                                              : "32 registers of the signature");
        break;
    }
}

static void check_factors(struct shader *shader, enum semantic semantic, uint32_t count)
{
    const struct element *element = find_element(&shader->signatures[SIGNATURE_PATCH], semantic);
    const char *name = semantic_info[semantic].spelling;
    if (element != NULL && (element->rows != count || element->columns != 1))
        diag_error(shader->diag, element->global->loc, "this domain takes %u scalars as '%s'",
                   count, name);
    else if (element == NULL && count > 0 && shader->stage == STAGE_HULL)
        diag_error(shader->diag, shader->entry->patch_function->loc,
                   "the patch function must output '%s'", name);
}

static void check_conservative_depth(struct shader *shader)
{
    const struct signature *inputs = &shader->signatures[SIGNATURE_INPUT];
    const struct signature *outputs = &shader->signatures[SIGNATURE_OUTPUT];
    const struct element *position = find_element(inputs, SV_POSITION);
    if (position != NULL && position->interpolation == INTERPOLATE_SCREEN &&
        (find_element(outputs, SV_DEPTH_LESS) || find_element(outputs, SV_DEPTH_GREATER)) &&
        !runs_for_each_sample(inputs))
        diag_error(shader->diag, position->global->loc,
                   "'SV_Position' must be 'centroid' or 'sample' in a shader that outputs "
                   "conservative depth");
}

static void check_geometry_size(struct shader *shader)
{
    uint32_t scalars = signature_scalars(&shader->signatures[SIGNATURE_OUTPUT]);
    if (scalars * shader->properties.max_vertices > MAX_GEOMETRY_SCALARS)
        diag_error(shader->diag, shader->source->loc,
                   "%u vertices of %u scalars each are more than the %d that a geometry shader can "
                   "output",
                   shader->properties.max_vertices, scalars, MAX_GEOMETRY_SCALARS);
}

static void check_mesh_size(struct shader *shader)
{
    const struct properties *p = &shader->properties;
    const struct signature *vertices = &shader->signatures[SIGNATURE_OUTPUT];
    const struct signature *primitives = &shader->signatures[SIGNATURE_PATCH];
    size_t size = 4 * (signature_scalars(vertices) * align_up(p->max_vertices, MESH_GRANULE) +
                       signature_scalars(primitives) * align_up(p->max_primitives, MESH_GRANULE));
    if (signature_rows(vertices, 0) + signature_rows(primitives, 0) > MAX_ROWS)
        diag_error(shader->diag, shader->source->loc,
                   "a mesh's vertices and primitives together can have at most %d registers",
                   MAX_ROWS);
    else if (size > MAX_MESH_OUTPUT_SIZE || size + p->payload_size > MAX_MESH_TOTAL_SIZE)
        diag_error(shader->diag, shader->source->loc,
                   "the mesh takes %zu bytes; the limit is %d, and %d with its payload", size,
                   MAX_MESH_OUTPUT_SIZE, MAX_MESH_TOTAL_SIZE);
}

static bool is_in_signature(const struct ir_global *global)
{
    return global->space <= SPACE_OUTPUT_PATCH &&
           !(global->annotations.modifiers & MODIFIER_INDICES);
}

void build_signatures(struct shader *shader)
{
    uint32_t errors = shader->diag->error_count;
    struct signature unlisted[2] = {0};
    for (int shared = false; shared <= true; shared++)
        VEC_FOR_EACH (global, &shader->variables)
            if (is_in_signature(*global) && is_shared_with_hull(shader, *global) == shared)
                add_variable(shader, *global, unlisted);
    if (shader->diag->error_count > errors)
        return;

    for (enum signature_kind kind = 0; kind < SIGNATURE_COUNT; kind++)
        place_elements(shader, kind);
    if (is_tessellation(shader)) {
        check_factors(shader, SV_EDGE_FACTOR, shader->properties.domain + 1);
        check_factors(shader, SV_INSIDE_FACTOR, shader->properties.domain - 1);
    } else if (shader->stage == STAGE_GEOMETRY) {
        check_geometry_size(shader);
    } else if (shader->stage == STAGE_PIXEL) {
        check_conservative_depth(shader);
    } else if (shader->stage == STAGE_MESH) {
        check_mesh_size(shader);
    }
}

void check_outputs(struct shader *shader)
{
    enum signature_kind kind = shader->stage == STAGE_HULL ? SIGNATURE_PATCH : SIGNATURE_OUTPUT;
    VEC_FOR_EACH (item, &shader->signatures[kind].elements) {
        const struct element *element = *item;
        if (element->semantic != SV_USER && element->semantic != SV_TARGET &&
            element->used != (1 << element->columns) - 1)
            diag_error(shader->diag, element->global->loc,
                       "not every component of the output '%s' is written", element->name);
    }
}
