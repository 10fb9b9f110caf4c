/* assemble.c: which parts go into the container, and which into the files beside it. */
#include "targets/dxil/debug/debug.h"
#include "targets/dxil/reflect/reflect.h"

enum {
    MAX_PART_COUNT = 12,
    PROGRAM_HEADER_SIZE = 24,
    BITCODE_HEADER_SIZE = 16, /* the end of the program's header */
    HASH_FLAGS_SIZE = 4,
    DWARF_VERSION = 4,
    DEBUG_INFO_VERSION = 3,
};

struct parts {
    struct arena *arena;
    struct container_part items[MAX_PART_COUNT];
    uint32_t count;
};

/* What more than one output may need. A buffer is empty if none does. */
struct assembly {
    struct program *program;
    struct side_outputs *sides;
    struct buffer code, statistics, name, source_info;
    ll_named_list annotated;
    struct debug_sources sources;
    struct ll_metadata *unit;
};

static struct buffer *add_part(struct parts *parts, const char tag[5])
{
    struct container_part *part = &parts->items[parts->count++];
    memcpy(part->tag, tag, sizeof part->tag);
    part->content = (struct buffer){.arena = parts->arena};
    return &part->content;
}

static struct buffer program_part(struct program *program, const ll_named_list *named,
                                  enum bitcode_detail detail)
{
    struct buffer out = {.arena = program->arena};
    buffer_put_u32(&out, (uint32_t)program->stage << 16 | 6 << 4 | program->options.stated_model);
    buffer_put_u32(&out, 0); /* the size in words */
    buffer_puts(&out, "DXIL");
    buffer_put_u32(&out, 1 << 8 | program->options.model);
    buffer_put_u32(&out, BITCODE_HEADER_SIZE);
    buffer_put_u32(&out, 0); /* the bitcode's size */
    bitcode_write(&program->module, named, detail, &out);
    buffer_patch_u32(&out, 4, (uint32_t)(out.size / 4));
    buffer_patch_u32(&out, PROGRAM_HEADER_SIZE - 4, (uint32_t)(out.size - PROGRAM_HEADER_SIZE));
    return out;
}

static struct ll_named_metadata module_flag(struct ll_module *module, const char *name,
                                            uint32_t value)
{
    struct ll_metadata *warn_on_conflict = ll_wrap(module, ll_number(module, LL_I32, 2));
    struct ll_metadata *number = ll_wrap(module, ll_number(module, LL_I32, value));
    return (struct ll_named_metadata){
        "llvm.module.flags",
        ll_node(module, NODES(warn_on_conflict, ll_string(module, name), number))};
}

/* The content of an ILDB part. A library's can be linked, so its resources keep their symbols. */
static struct buffer debug_part(struct assembly *a, const struct debug_sources *sources)
{
    struct program *program = a->program;
    struct ll_module *module = &program->module;
    if (a->unit == NULL)
        a->unit = describe_code(program, main_path(&a->sources));
    ll_named_list named = {0};
    VEC_PUSH(program->arena, &named, (struct ll_named_metadata){"llvm.dbg.cu", a->unit});
    VEC_PUSH(program->arena, &named, module_flag(module, "Dwarf Version", DWARF_VERSION));
    VEC_PUSH(program->arena, &named, module_flag(module, "Debug Info Version", DEBUG_INFO_VERSION));
    const ll_named_list *others = is_library(program) ? &module->named_metadata : &a->annotated;
    VEC_FOR_EACH (item, others)
        VEC_PUSH(program->arena, &named, *item);
    add_source_metadata(module, sources, &named);
    return program_part(program, &named, DETAIL_DEBUG);
}

static void add_shader_parts(struct parts *parts, const struct shader *shader,
                             struct side_outputs *sides)
{
    write_signature(shader, SIGNATURE_INPUT, add_part(parts, "ISG1"));
    write_signature(shader, SIGNATURE_OUTPUT, add_part(parts, "OSG1"));
    if (shader->signatures[SIGNATURE_PATCH].elements.count > 0)
        write_signature(shader, SIGNATURE_PATCH, add_part(parts, "PSG1"));
    write_pipeline_state(shader, add_part(parts, "PSV0"));
    if (shader->root_signature.size == 0)
        return;
    struct container_part root_signature = {"RTS0", shader->root_signature};
    if (!shader->program->options.strip_root_signature)
        parts->items[parts->count++] = root_signature;
    if (sides->wants[SIDE_ROOT_SIGNATURE])
        container_write(&sides->contents[SIDE_ROOT_SIGNATURE], &root_signature, 1);
}

static void compute_hash(struct assembly *a)
{
    bool of_source = a->program->options.hashes_source;
    struct buffer hashed = {.bytes = a->code.bytes + PROGRAM_HEADER_SIZE,
                            .size = a->code.size - PROGRAM_HEADER_SIZE};
    if (of_source) {
        struct buffer both = {.arena = a->program->arena};
        buffer_append(&both, hashed.bytes, hashed.size);
        buffer_append(&both, a->source_info.bytes, a->source_info.size);
        hashed = both;
    }
    struct buffer *hash = &a->sides->contents[SIDE_HASH];
    buffer_put_u32(hash, of_source);
    container_hash(hashed.bytes, hashed.size, buffer_extend(hash, DIGEST_SIZE));
}

static const uint8_t *digest_of(const struct assembly *a)
{
    return a->sides->contents[SIDE_HASH].bytes + HASH_FLAGS_SIZE;
}

static void name_debug_data(struct assembly *a)
{
    const char *name = a->program->options.debug_file;
    if (name == NULL || text_ends_with(name, "/") || text_ends_with(name, "\\")) {
        struct buffer text = {.arena = a->program->arena};
        for (uint32_t i = 0; i < DIGEST_SIZE; i++)
            buffer_printf(&text, "%02x", digest_of(a)[i]);
        buffer_puts(&text, ".pdb");
        name = buffer_text(&text);
    }
    a->sides->debug_name = name;
    buffer_put_u16(&a->name, 0);
    buffer_put_u16(&a->name, (uint16_t)strlen(name));
    buffer_append(&a->name, name, strlen(name) + 1);
    buffer_align(&a->name, 4);
}

static void write_debug_data(struct assembly *a, struct buffer *out)
{
    const struct dxil_options *options = &a->program->options;
    struct parts parts = {.arena = a->program->arena};
    *add_part(&parts, "ILDN") = a->name;
    *add_part(&parts, "HASH") = a->sides->contents[SIDE_HASH];
    if (!options->sources_in_module)
        *add_part(&parts, "SRCI") = a->source_info;
    *add_part(&parts, "STAT") = a->statistics;
    if (!options->sources_only)
        *add_part(&parts, "ILDB") =
            debug_part(a, options->sources_in_module ? &a->sources : &(struct debug_sources){0});
    struct buffer container = {.arena = parts.arena};
    container_write(&container, parts.items, parts.count);
    write_pdb(out, &container, digest_of(a));
}

/* A library is linked by its names. Validators before 1.8 refuse some of the annotations. */
static ll_named_list code_metadata(const struct assembly *a)
{
    struct program *program = a->program;
    bool keeps = program->options.code_keeps_reflection;
    if (is_library(program) || (keeps && program->options.validator < 8))
        return program->module.named_metadata;
    return keeps ? a->annotated : anonymous_metadata(program);
}

static void prepare(struct assembly *a, bool needs_database)
{
    struct program *program = a->program;
    const struct dxil_options *options = &program->options;
    bool needs_statistics =
        !options->strip_reflection || a->sides->wants[SIDE_REFLECTION] || needs_database;
    if (needs_statistics || options->embeds_debug || options->code_keeps_reflection)
        a->annotated = annotated_metadata(program);
    ll_named_list of_code = code_metadata(a);
    a->code = program_part(program, &of_code, DETAIL_CODE);
    if (needs_statistics) {
        ll_named_list named = statistics_metadata(program, &a->annotated);
        a->statistics = program_part(program, &named, DETAIL_DECLARATIONS);
    }
    if (program->source->settings.debug_info)
        a->sources = collect_sources(program);
    if (needs_database || options->hashes_source)
        write_source_info(&a->sources, &a->source_info);
    compute_hash(a);
    if (options->names_debug_data)
        name_debug_data(a);
}

void write_container(struct program *program, struct buffer *object, struct side_outputs *sides)
{
    const struct dxil_options *options = &program->options;
    struct assembly a = {.program = program,
                         .sides = sides,
                         .name.arena = program->arena,
                         .source_info.arena = program->arena};
    bool needs_database = program->source->settings.debug_info &&
                          (sides->wants[SIDE_DEBUG_DATA] || options->database_is_private);
    prepare(&a, needs_database);

    struct parts parts = {.arena = program->arena};
    uint64_t features = required_features(program->flags);
    put_words(add_part(&parts, "SFI0"), WORDS((uint32_t)features, (uint32_t)(features >> 32)));
    if (is_library(program))
        write_runtime_data(program, add_part(&parts, "RDAT"));
    else
        add_shader_parts(&parts, program->shaders.items[0], sides);
    if (options->embeds_debug)
        *add_part(&parts, "ILDB") = debug_part(&a, &a.sources);
    if (!options->strip_reflection)
        *add_part(&parts, "STAT") = a.statistics;
    if (options->names_debug_data && options->validator >= 1)
        *add_part(&parts, "ILDN") = a.name;
    if (options->validator >= 5)
        *add_part(&parts, "HASH") = sides->contents[SIDE_HASH];
    *add_part(&parts, "DXIL") = a.code;
    if (needs_database)
        write_debug_data(&a, &sides->contents[SIDE_DEBUG_DATA]);
    if (needs_database && options->database_is_private)
        *add_part(&parts, "PRIV") = sides->contents[SIDE_PRIVATE_DATA] =
            sides->contents[SIDE_DEBUG_DATA];
    container_write(object, parts.items, parts.count);

    if (sides->wants[SIDE_REFLECTION])
        write_reflection_parts(
            &sides->contents[SIDE_REFLECTION], &a.statistics,
            container_find(&(struct container){parts.items, parts.count}, "RDAT"));
    if (sides->wants[SIDE_REFLECTION_JSON])
        write_json_reflection(program, &sides->contents[SIDE_REFLECTION_JSON]);
}
