/* emitter.h: what the files of the SPIR-V back end share.
 *
 * One walk over each function writes its code. Types, constants and variables are declared when the
 * code first asks for them. So are `construct`, `extract`, addresses and handles written only where
 * they are used, which lets a user see through them and leave nothing dead behind.
 *
 * After an error the walk goes on with meaningless ids, and the module is thrown away. */
#ifndef HLSL_SPIRV_EMITTER_H
#define HLSL_SPIRV_EMITTER_H

#include "compiler/ir/ir.h"
#include "targets/reflection.h"
#include "targets/spirv/options.h"
#include "targets/spirv/writer.h"

enum {
    MAX_COMPONENTS = 4
};

/* A change made to a built-in on its way in or out. */
enum adjustment {
    ADJUST_NOTHING,
    ADJUST_INVERT_Y,
    ADJUST_INVERT_W,
    ADJUST_BASE_VERTEX,
    ADJUST_BASE_INSTANCE,
};

/* Somewhere in memory. Its access chain is written only when it is read or written. */
struct place {
    spirv_id variable;
    SpvStorageClass storage;
    const struct place_index *chain; /* the last index first */
    struct layout *layout;
    spirv_id row; /* of a FORM_COLUMNS_ROW; it follows the column in the chain */
    bool is_non_uniform, is_volatile;
    bool is_coherent;   /* other invocations must see what is written */
    bool is_own_vertex; /* a hull shader's output: an array, to be indexed by the invocation */
    enum adjustment adjustment;
    uint32_t alignment; /* that a device address is promised to have; or zero */

    /* In a raw buffer or among clip distances, the chain ends at an array of `word`, and the place
     * is `base` plus `offset` bytes into it. */
    const struct ir_type *word;
    spirv_id base; /* or none */
    uint32_t offset;
    bool base_is_aligned; /* to a word */
    bool awaits_vertex;   /* the next index still belongs to the chain */
};

struct place_index {
    const struct place_index *previous;
    spirv_id id;
};

/* A descriptor or an array of them: a declared resource, or one view of a heap. */
struct descriptor {
    const struct ir_global *global; /* NULL for a heap */
    const struct descriptor *whole; /* if this is `element` of an array that is flattened */
    uint32_t element;
    const struct ir_type *type; /* of one resource */
    uint32_t count;             /* in all dimensions; zero if it is unbounded */
    bool is_array, is_coherent, is_combined;
    bool is_unbound; /* a push constant or a shader record */
    SpvStorageClass storage;
    struct layout *contents; /* of a buffer: its struct, or its array */
    spirv_id image_type;
    spirv_id element_type; /* what the variable holds, or holds an array of */
    spirv_id variable, counter;
    spirv_id wide_variable; /* a raw buffer as 64-bit words */
    struct descriptor_slot slot, counter_slot;
};

struct value {
    spirv_id id;
    uint32_t scope; /* the writer's, in which a deferred instruction was last written */
    spirv_id wider; /* the texel of which a read wants only the first components */
};

struct emitter {
    struct context *context;
    struct ir_module *module;
    struct ir_types *types;
    struct arena *arena;
    struct spirv_options options;
    struct writer writer;
    struct layouts layouts;
    struct debug_info *debug;     /* or NULL */
    struct reflection reflection; /* gathers the inputs and outputs as they are declared */

    bool declared_extensions[EXTENSION_COUNT];
    spirv_id vector_types[IR_SCALAR_COUNT][MAX_COMPONENTS];

    struct value *values;       /* by instruction */
    struct map statuses;        /* from a read to the id of its status */
    struct map components_read; /* from a vector's load to a mask */
    struct map function_ids;    /* from a function */
    struct place *places;       /* by global, but for resources; no variable until first used */

    struct descriptor **bound;            /* by global */
    VEC(struct descriptor *) descriptors; /* those declared in order, then the rest */
    VEC(struct descriptor *) counted;     /* those whose counters are used, by first use */
    struct map heap_views, array_elements;
    spirv_id counter_type;
    struct map pointee_types; /* from a layout to the struct that a device address points at */
    bool has_device_addresses;
    struct map node_ports; /* by global */

    /* Of the entry point at hand. */
    const struct ir_entry_point *entry; /* NULL in an exported function */
    enum stage stage;
    spirv_id entry_point;
    word_list interface;
    struct map in_interface; /* by variable */
    struct map built_ins;    /* from a built-in and a storage class to a place */
    struct place task_payload, hit_attributes;
    bool is_interlocked;

    /* Where the walk stands. */
    source_loc loc;
    bool precise;
    const struct ir_function *function;
    spirv_id block;              /* none after a terminator */
    struct loop_header *header;  /* while `block` is one and lacks its merge instruction */
    uint32_t continuing_regions; /* that enclose this point */
};

#define PUT(e, section, ...) writer_put(&(e)->writer, section, WORDS(__VA_ARGS__))
#define STATEMENT(e, ...) PUT(e, SECTION_CODE, __VA_ARGS__)
#define TYPE(e, ...) writer_type(&(e)->writer, WORDS(__VA_ARGS__))
#define OP(e, ...) writer_define(&(e)->writer, SECTION_CODE, WORDS(__VA_ARGS__))
#define PURE(e, ...) writer_pure(&(e)->writer, WORDS(__VA_ARGS__))
#define GLSL(e, instruction, type, ...) \
    OP(e, SpvOpExtInst, type, writer_import(&(e)->writer, IMPORT_GLSL), instruction, __VA_ARGS__)
#define DECORATE(e, ...) PUT(e, SECTION_DECORATIONS, SpvOpDecorate, __VA_ARGS__)
#define MODE(e, ...)                             \
    writer_put_once(&(e)->writer, SECTION_MODES, \
                    WORDS(SpvOpExecutionMode, (e)->entry_point, __VA_ARGS__))

static inline bool spirv_at_least(const struct emitter *e, uint32_t minor)
{
    return e->options.version >= SPIRV_VERSION(1, minor);
}

static inline bool spirv_has_groups(const struct emitter *e)
{
    return e->stage == STAGE_COMPUTE || e->stage == STAGE_MESH || e->stage == STAGE_AMPLIFICATION ||
           e->stage == STAGE_NODE || e->stage == STAGE_LIBRARY;
}

/* declare.c */

/* Reports at the emitter's place. Returns an id to go on with. */
spirv_id spirv_error(struct emitter *e, const char *format, ...) PRINTF_LIKE(2, 3);

/* For an operation that the library layers of this target should have expanded. */
spirv_id spirv_unsupported(struct emitter *e, const struct ir_inst *inst);

void spirv_capability(struct emitter *e, SpvCapability capability);
void spirv_extension(struct emitter *e, enum spirv_extension extension, const char *purpose);
void spirv_name(struct emitter *e, spirv_id id, const char *name);
void spirv_mark_non_uniform(struct emitter *e, spirv_id id);

spirv_id spirv_vector_type(struct emitter *e, enum ir_scalar scalar, uint32_t length);
spirv_id spirv_scalar_type(struct emitter *e, enum ir_scalar scalar);
spirv_id spirv_type(struct emitter *e, const struct ir_type *type); /* of a value */
spirv_id spirv_layout_type(struct emitter *e, struct layout *layout);

/* A new struct that a block can be: of the fields of a struct, or else of the one layout. */
spirv_id spirv_struct_type(struct emitter *e, struct layout *layout, const char *name);

spirv_id spirv_device_pointer_type(struct emitter *e, spirv_id pointee);

spirv_id spirv_u32(struct emitter *e, uint32_t value);
spirv_id spirv_splat_bits(struct emitter *e, enum ir_scalar scalar, uint32_t length, uint64_t bits);
spirv_id spirv_splat_real(struct emitter *e, const struct ir_type *type, double value);
spirv_id spirv_constant(struct emitter *e, const struct ir_inst *constant);

/* The constant for a barrier's kinds of memory, and for the scope of the whole device. */
spirv_id spirv_semantics(struct emitter *e, uint32_t memories);
spirv_id spirv_device_scope(struct emitter *e);

/* Lists a global variable in the entry point's interface, if this version of SPIR-V wants it. */
void spirv_use(struct emitter *e, spirv_id variable, SpvStorageClass storage);

/* `name` and `initializer` may be absent. */
spirv_id spirv_variable(struct emitter *e, SpvStorageClass storage, spirv_id type, const char *name,
                        spirv_id initializer);

/* values.c: vectors here may have one component, and are then scalars. */

spirv_id spirv_value(struct emitter *e, const struct ir_inst *inst);
spirv_id spirv_value_as(struct emitter *e, const struct ir_inst *inst, enum ir_scalar scalar);
spirv_id spirv_extract(struct emitter *e, spirv_id whole, const struct ir_type *type,
                       uint32_t part);
spirv_id spirv_construct(struct emitter *e, const struct ir_type *type, const spirv_id *parts);
spirv_id spirv_splat(struct emitter *e, spirv_id scalar, const struct ir_type *type);

/* Drops components, or adds zeros. */
spirv_id spirv_resize(struct emitter *e, spirv_id vector, const struct ir_type *type,
                      uint32_t length);
spirv_id spirv_convert(struct emitter *e, spirv_id vector, const struct ir_type *type,
                       enum ir_scalar scalar);
spirv_id spirv_bitcast(struct emitter *e, spirv_id vector, const struct ir_type *type,
                       enum ir_scalar scalar);

/* Resizes and converts. */
spirv_id spirv_adapt(struct emitter *e, spirv_id vector, const struct ir_type *type,
                     const struct ir_type *wanted);

static inline spirv_id spirv_operand(struct emitter *e, const struct ir_inst *inst, uint32_t index)
{
    return spirv_value(e, inst->operands[index]);
}

/* Is written where it is used, not where it stands. */
bool spirv_is_deferred(const struct ir_inst *inst);

/* Each of these writes an instruction of its kind, and returns its result if it has one. */
spirv_id spirv_emit_arithmetic(struct emitter *e, const struct ir_inst *inst); /* arithmetic.c */
spirv_id spirv_emit_bits(struct emitter *e, const struct ir_inst *inst);       /* bits.c */
spirv_id spirv_emit_wave(struct emitter *e, const struct ir_inst *inst);       /* waves.c */
spirv_id spirv_emit_image(struct emitter *e, const struct ir_inst *inst);      /* images.c */
spirv_id spirv_emit_memory(struct emitter *e, const struct ir_inst *inst);     /* memory.c */
spirv_id spirv_emit_ray(struct emitter *e, const struct ir_inst *inst);        /* rays.c */
void spirv_emit_mesh(struct emitter *e, const struct ir_inst *inst);           /* meshes.c */
void spirv_emit_instruction(struct emitter *e, const struct ir_inst *inst);    /* instruction.c */

/* image_types.c and images.c */

spirv_id spirv_image_type(struct emitter *e, const struct descriptor *descriptor);
void spirv_check_image(struct emitter *e, const struct descriptor *descriptor);
bool spirv_has_format(struct emitter *e, const struct descriptor *descriptor);
bool spirv_has_atomic_format(struct emitter *e, const struct descriptor *descriptor);
bool spirv_is_multisampled(const struct ir_type *image);
enum ir_scalar spirv_texel_scalar(const struct ir_type *image); /* never narrower than 32 bits */
spirv_id spirv_load_descriptor(struct emitter *e, const struct ir_inst *handle);
spirv_id spirv_texel_pointer(struct emitter *e, const struct ir_inst *texel);

/* rays.c and meshes.c */

bool spirv_in_ray_pipeline(const struct emitter *e);
void spirv_need_ray_pipeline(struct emitter *e);
spirv_id spirv_scene_type(struct emitter *e);
bool spirv_has_nvidia_meshes(const struct emitter *e);
void spirv_need_meshes(struct emitter *e);
struct place spirv_declare_indices(struct emitter *e, const struct ir_type *type);
struct place spirv_declare_task_payload(struct emitter *e, const struct ir_type *type,
                                        const char *name);
void spirv_prepare_dispatch(struct emitter *e);

/* nodes.c */

void spirv_declare_node(struct emitter *e);
struct place spirv_record_place(struct emitter *e, const struct ir_inst *element);
spirv_id spirv_emit_node(struct emitter *e, const struct ir_inst *inst);

/* inline.c */

void spirv_meet_requirements(struct emitter *e, const struct attribute *attributes);

/* Those, and any decorations. `member` is NULL, or points at an index into the struct `target`. */
void spirv_apply_attributes(struct emitter *e, spirv_id target, const uint32_t *member,
                            const struct attribute *attributes);
bool spirv_states_decoration(const struct attribute *attributes, SpvDecoration decoration);
spirv_id spirv_foreign_type(struct emitter *e, const struct ir_type *type);
spirv_id spirv_emit_call(struct emitter *e, const struct ir_inst *call);

/* reflect.c: what -fspv-reflect records. */

void spirv_reflect_resource(struct emitter *e, const struct descriptor *descriptor);
void spirv_reflect_counter(struct emitter *e, const struct descriptor *descriptor);
void spirv_reflect_semantic(struct emitter *e, spirv_id variable, const char *semantic);

/* globals.c */

/* A variable of a value's own type. */
struct place spirv_declare_unshared(struct emitter *e, SpvStorageClass storage,
                                    const struct ir_type *type, const char *name,
                                    spirv_id initializer);
struct place spirv_global_place(struct emitter *e, const struct ir_global *global);

/* memory.c */

struct place spirv_place_of(struct emitter *e, const struct ir_inst *address);
void spirv_copy(struct emitter *e, const struct place *to, const struct place *from,
                const struct ir_type *type);
void spirv_push_index(struct emitter *e, struct place *place, spirv_id index);
void spirv_enter(struct emitter *e, struct place *place, uint32_t part);
void spirv_enter_by(struct emitter *e, struct place *place, const struct ir_inst *index);
spirv_id spirv_pointer(struct emitter *e, const struct place *place, spirv_id pointee);
spirv_id spirv_pointer_to(struct emitter *e, const struct place *place); /* as its layout has it */
spirv_id spirv_load(struct emitter *e, const struct place *place, const struct ir_type *type);

/* One instruction, for a value of the type that is stored there. */
spirv_id spirv_load_whole(struct emitter *e, const struct place *place, const struct ir_type *type);
void spirv_store_whole(struct emitter *e, const struct place *place, spirv_id value,
                       const struct ir_type *type);

/* interpolation.c */
spirv_id spirv_emit_interpolation(struct emitter *e, const struct ir_inst *inst);

/* raw.c: places that have a `word`. */

void spirv_raw_advance(struct emitter *e, struct place *place, const struct ir_inst *index,
                       uint32_t step);
spirv_id spirv_raw_pointer(struct emitter *e, const struct place *place);
spirv_id spirv_raw_load(struct emitter *e, const struct place *place, const struct ir_type *type);

/* Loads only the components that something reads. */
spirv_id spirv_raw_load_vector(struct emitter *e, const struct place *place,
                               const struct ir_inst *load);
void spirv_raw_store(struct emitter *e, const struct place *place, const struct ir_inst *value);

/* resources.c and bindings.c */

void spirv_collect_resources(struct emitter *e);
struct descriptor *spirv_descriptor(struct emitter *e, const struct ir_inst *handle);
spirv_id spirv_descriptor_type(struct emitter *e, struct descriptor *descriptor);
void spirv_declare_descriptor(struct emitter *e, struct descriptor *descriptor);

enum descriptor_view {
    VIEW_RESOURCE,
    VIEW_COUNTER,
    VIEW_WIDE_WORDS
};

/* The one descriptor that a handle names. It has no layout. */
struct place spirv_handle_place(struct emitter *e, const struct ir_inst *handle,
                                enum descriptor_view view);
bool spirv_is_non_uniform(const struct ir_inst *handle);
bool spirv_are_combined(const struct emitter *e, const struct descriptor *texture,
                        const struct descriptor *sampler);
void spirv_assign_bindings(struct emitter *e);
const char *spirv_descriptor_name(struct emitter *e, const struct descriptor *descriptor);

/* json.c */

void spirv_write_json_reflection(struct emitter *e, struct buffer *out);

/* stage.c and built_ins.c */

void spirv_check_interface_type(struct emitter *e, const struct layout *layout);
void spirv_declare_stage_variables(struct emitter *e);
spirv_id spirv_load_built_in(struct emitter *e, SpvBuiltIn built_in, enum ir_scalar scalar);

/* entry.c and modes.c */

void spirv_emit_entry_point(struct emitter *e, const struct ir_entry_point *entry);
void spirv_emit_export(struct emitter *e, const struct ir_function *function);
SpvExecutionModel spirv_declare_modes(struct emitter *e);
void spirv_need_derivatives(struct emitter *e);
void spirv_need_demotion(struct emitter *e);

/* debug.c */

void spirv_start_debug_info(struct emitter *e);
void spirv_debug_function(struct emitter *e); /* at the start of its code */
void spirv_debug_place(struct emitter *e);    /* only if there is `debug` */
void spirv_debug_note(struct emitter *e, const struct ir_inst *note);

/* flow.c */

spirv_id spirv_function_id(struct emitter *e, const struct ir_function *function);
void spirv_emit_function(struct emitter *e, const struct ir_function *function);
void spirv_start_block(struct emitter *e, spirv_id label);

/* Writes a terminator in place of `inst`, whatever follows that. */
void spirv_end_invocation(struct emitter *e, const struct ir_inst *inst, const uint32_t *words,
                          uint32_t count);

typedef bool inst_test(const struct ir_inst *inst, const void *wanted);
const struct ir_inst *spirv_find_inst(const struct ir_region *region, inst_test *test,
                                      const void *wanted);

/* Starts the block that runs if the condition holds, and returns the label of what follows. */
spirv_id spirv_begin_if(struct emitter *e, spirv_id condition);

#endif
