/* disassemble.c: chooses what to print, and prints the comments that come from parts. */
#include "targets/dxil/disassemble/disassemble.h"

#include "targets/dxil/disassemble/printer.h"
#include "targets/dxil/read/parts.h"

enum {
    TEXT_PER_BYTE = 256,
    LEAST_TEXT_LIMIT = 16 << 20,
    SIGNATURE_RECORD_SIZE = 32,
};

static void print_features(struct printer *p, struct span part)
{
    /* clang-format off */
    static const char names[][48] = {
        "Doubles", "Raw and structured buffers", "UAVs in every stage", "More than 8 UAVs",
        "Minimum precision", "Division and conversion of doubles", "msad4",
        "Comparison filtering at feature level 9", "Tiled resources", "SV_StencilRef",
        "SV_InnerCoverage", "Typed UAV loads of more formats", "Rasterizer-ordered views",
        "Array indices before the geometry shader", "Wave operations", "64-bit integers",
        "View instancing", "Barycentrics", "Native 16-bit types", "Variable shading rate",
        "Ray tracing tier 1.1", "Sampler feedback", "64-bit atomics on typed resources",
        "64-bit atomics on groupshared memory", "Derivatives in mesh and amplification shaders",
        "The resource heap", "The sampler heap", "Wave matrices",
        "64-bit atomics on resources from the heap", "Advanced texture operations",
        "Writable multisampled textures", "Comparison with a gradient or a bias",
        "Extended command information",
    };
    /* clang-format on */
    uint64_t features = u32_in(&part, 0) | (uint64_t)u32_in(&part, 4) << 32;
    if (features == 0)
        return;
    put(p, ";\n; Note: shader requires additional functionality:\n");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (features >> i & 1)
            print(p, ";       %s\n", names[i]);
    put(p, ";\n");
}

static void print_mask(struct printer *p, uint32_t mask)
{
    print(p, "   %c%c%c%c", mask & 1 ? 'x' : ' ', mask & 2 ? 'y' : ' ', mask & 4 ? 'z' : ' ',
          mask & 8 ? 'w' : ' ');
}

/* Of a value that has no row. */
static const char *special_register(const char *semantic)
{
    static const struct {
        char semantic[21], name[12];
    } registers[] = {
        {"SV_Depth", "oDepth"},
        {"SV_DepthGreaterEqual", "oDepthGE"},
        {"SV_DepthLessEqual", "oDepthLE"},
        {"SV_Coverage", "oMask"},
        {"SV_StencilRef", "oStencilRef"},
        {"SV_PrimitiveID", "primID"},
    };
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        if (text_equal_ignoring_case(semantic, registers[i].semantic))
            return registers[i].name;
    return "special";
}

static void print_signature_row(struct printer *p, struct span *part, struct span row,
                                bool is_input, bool has_streams)
{
    /* clang-format off */
    static const char values[][11] = {
        "NONE", "POS", "CLIPDST", "CULLDST", "RTINDEX", "VPINDEX", "VERTID", "PRIMID", "INSTID",
        "FFACE", "SAMPLE", "QUADEDGE", "QUADINT", "TRIEDGE", "TRIINT", "LINEDET", "LINEDEN",
        [23] = "BARYCEN", "SHDINGRATE", "CULLPRIM",
        [64] = "TARGET", "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF", "INNERCOV",
    };
    static const char formats[][8] = {
        "unknown", "uint", "int", "float", "uint16", "int16", "fp16", "uint64", "int64", "double"};
    /* clang-format on */
    uint32_t stream = take_u32(&row);
    const char *name = text_in(part, take_u32(&row));
    uint32_t index = take_u32(&row), value = take_u32(&row), format = take_u32(&row);
    uint32_t place = take_u32(&row), masks = take_u32(&row);
    uint32_t used = is_input ? masks >> 8 : ~masks >> 8;
    if (has_streams)
        print(p, "; m%u:%-17s %5u", stream, name, index);
    else
        print(p, "; %-20s %5u", name, index);
    if (place == UINT32_MAX) {
        print(p, "    N/A %8s", special_register(name));
    } else {
        print_mask(p, masks);
        print(p, " %8u", place);
    }
    print(p, "%9s%8s", NAME_AT(values, value), NAME_AT(formats, format));
    if (place == UINT32_MAX)
        put(p, used & 0xf ? "    YES" : "     NO");
    else
        print_mask(p, used);
    put(p, "\n");
}

static void print_signature(struct printer *p, const struct buffer *content, const char *title,
                            bool is_input)
{
    if (content == NULL)
        return;
    struct span part = span_of(content);
    struct span rows =
        span_in(&part, u32_in(&part, 4), SIGNATURE_RECORD_SIZE * (uint64_t)u32_in(&part, 0));
    print(p,
          ";\n; %s signature:\n;\n"
          "; Name                 Index   Mask Register SysValue  Format   Used\n"
          "; -------------------- ----- ------ -------- -------- ------- ------\n",
          title);
    const char *ending = rows.size > 0 ? ";\n" : "; no parameters\n";
    /* The rows are sorted by their stream. */
    bool has_streams = rows.size > 0 && u32_in(&rows, rows.size - SIGNATURE_RECORD_SIZE) != 0;
    while (rows.size > 0 && !is_full(p))
        print_signature_row(p, &part, take_span(&rows, SIGNATURE_RECORD_SIZE), is_input,
                            has_streams);
    put(p, ending);
}

static void print_parts(struct printer *p, const struct container *container, enum stage stage)
{
    const struct buffer *part = container_find(container, "SFI0");
    if (part != NULL)
        print_features(p, span_of(part));
    print_signature(p, container_find(container, "ISG1"), "Input", true);
    print_signature(p, container_find(container, "OSG1"), "Output", false);
    print_signature(p, container_find(container, "PSG1"),
                    stage == STAGE_MESH ? "Primitive" : "Patch Constant", stage == STAGE_DOMAIN);
    part = container_find(container, "ILDN");
    if (part != NULL)
        print(p, "; shader debug name: %s\n",
              text_in(&(struct span){part->bytes, part->size, false}, 4));
    part = container_find(container, "HASH");
    if (part != NULL && part->size == 4 + DIGEST_SIZE) {
        put(p, "; shader hash: ");
        for (size_t i = 4; i < part->size; i++)
            print(p, "%02x", part->bytes[i]);
        put(p, part->bytes[0] & 1 ? " (includes source)\n" : "\n");
    }
}

static void print_subobjects(struct printer *p, const struct buffer *runtime_data)
{
    static const char kinds[][30] = {[CODE_STATE_CONFIG] = "StateObjectConfig",
                                     "GlobalRootSignature",
                                     "LocalRootSignature",
                                     [CODE_ASSOCIATION] = "SubobjectToExportsAssociation",
                                     "RaytracingShaderConfig",
                                     "RaytracingPipelineConfig",
                                     "HitGroup",
                                     "RaytracingPipelineConfig1"};
    struct program program = {.arena = p->arena};
    if (runtime_data == NULL || !read_runtime_subobjects(runtime_data, &program) ||
        program.subobjects.count == 0)
        return;
    put(p, ";\n; Subobjects:\n;\n");
    VEC_FOR_EACH (subobject, &program.subobjects) {
        enum subobject_code code = subobject->code;
        print(p, "; %s %s = { ", NAME_AT(kinds, code), subobject->name);
        if (code == CODE_GLOBAL_ROOT || code == CODE_LOCAL_ROOT)
            print(p, "<%u bytes>", subobject->words[1]);
        else if (code == CODE_SHADER_CONFIG || code == CODE_PIPELINE_CONFIG_1)
            print(p, "%u, %u", subobject->words[0], subobject->words[1]);
        else if (code != CODE_ASSOCIATION)
            print(p, "%u", subobject->words[0]);
        for (uint32_t i = 0; i < subobject->names.count; i++) {
            put_comma(p, i + (code != CODE_ASSOCIATION));
            print_quoted(p, subobject->names.items[i]);
        }
        put(p, " };\n");
    }
    put(p, ";\n");
}

static const char *print_container(struct printer *p, const struct container *container)
{
    const struct buffer *part = container_find(container, "ILDB");
    const struct buffer *reflection = container_find(container, "STAT");
    if (part == NULL)
        part = container_find(container, "DXIL");
    if (part == NULL)
        part = reflection;
    if (part == NULL) {
        for (uint32_t i = 0; i < container->count; i++)
            print(p, "; part %s: %zu bytes\n", container->parts[i].tag,
                  container->parts[i].content.size);
        return NULL;
    }
    struct program_part *programs = ARENA_ARRAY(p->arena, struct program_part, 2);
    const char *damage = program_part_read(p->arena, part, &programs[0]);
    if (damage == NULL && reflection != NULL)
        damage = program_part_read(p->arena, reflection, &programs[1]);
    if (damage != NULL)
        return damage;
    p->file = &programs[0].file;
    print_parts(p, container, programs[0].stage);
    print_resources(p, &programs[reflection != NULL].file.module);
    print_subobjects(p, container_find(container, "RDAT"));
    print_module(p);
    return is_full(p) ? "its text would be out of all proportion" : NULL;
}

void dxil_disassemble(struct context *context, const uint8_t *object, size_t size,
                      struct buffer *text)
{
    uint64_t limit = text->size + LEAST_TEXT_LIMIT + TEXT_PER_BYTE * (uint64_t)size;
    struct printer p = {
        .arena = context->arena, .out = text, .limit = (size_t)MIN(limit, SIZE_MAX / 2)};
    struct container container;
    const char *damage = container_read(p.arena, object, size, &container);
    if (damage == NULL)
        damage = print_container(&p, &container);
    if (damage != NULL)
        diag_error(&context->diag, NO_LOC, "cannot disassemble the object: %s", damage);
}
