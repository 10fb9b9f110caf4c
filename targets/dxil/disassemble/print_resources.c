/* print_resources.c: the comments on buffers' layouts, on bindings and on handles. */
#include "targets/dxil/disassemble/printer.h"
#include "targets/dxil/read/description.h"

enum {
    OFFSET_COLUMN = 54,
    FIRST_INDENT = 3,
};

/* clang-format off */
static const struct {
    char name[24], dimension[12];
} kinds[] = {
    {"", ""},
    {"Texture1D", "1d"}, {"Texture2D", "2d"}, {"Texture2DMS", "2dMS"}, {"Texture3D", "3d"},
    {"TextureCube", "cube"}, {"Texture1DArray", "1darray"}, {"Texture2DArray", "2darray"},
    {"Texture2DMSArray", "2darrayMS"}, {"TextureCubeArray", "cubearray"}, {"TypedBuffer", "buf"},
    {"ByteAddressBuffer", ""}, {"StructuredBuffer", ""}, {"CBuffer", "NA"}, {"SamplerState", "NA"},
    {"TBuffer", "tbuffer"}, {"RTAccelerationStructure", "ras"}, {"FeedbackTexture2D", "fbtex2d"},
    {"FeedbackTexture2DArray", "fbtex2darray"},
};

static const struct {
    char format[10], native[13], minimum[17];
} components[] = {
    {"invalid", "unknown", ""}, {"i1", "bool", ""}, {"i16", "int16_t", "min16int"},
    {"u16", "uint16_t", "min16uint"}, {"i32", "int", ""}, {"u32", "uint", ""},
    {"i64", "int64_t", ""}, {"u64", "uint64_t", ""}, {"f16", "half", "min16float"},
    {"f32", "float", ""}, {"f64", "double", ""},
    {"snorm_f16", "snorm_half", "snorm_min16float"}, {"unorm_f16", "unorm_half", "unorm_min16float"},
    {"snorm_f32", "snorm_float", ""}, {"unorm_f32", "unorm_float", ""},
    {"snorm_f64", "snorm_double", ""}, {"unorm_f64", "unorm_double", ""},
};
/* clang-format on */

#define ROW_AT(table, index) (&(table)[(index) < COUNT_OF(table) ? (index) : 0])

struct layout_printer {
    struct printer *p;
    struct description description;
    struct map annotations;
    bool is_packed; /* as in a structured buffer, and not in rows of constants */
};

struct member {
    const struct ll_type *type;
    const struct ll_metadata *tags;
    const char *name;
    uint32_t offset;
    uint32_t size; /* shown unless it is zero */
};

static void print_member(struct layout_printer *l, struct member member, int indent);

static void print_fields(struct layout_printer *l, const struct ll_type *type, uint32_t offset,
                         int indent)
{
    const struct ll_metadata *annotation = map_get(&l->annotations, pointer_key(type));
    print(l->p, ";%*sstruct %s\n;%*s{\n;\n", indent, "", type->name != NULL ? type->name : "",
          indent, "");
    for (uint32_t i = 0; i < type->count && i + 1 < field_count(annotation) && !is_full(l->p);
         i++) {
        const struct ll_metadata *tags = field_at(annotation, i + 1),
                                 *name = find_tag(tags, FIELD_NAME);
        uint32_t own = l->is_packed ? ll_field_offset(&l->description.sizes, type, i)
                                    : (uint32_t)number_of(find_tag(tags, FIELD_OFFSET));
        print_member(l,
                     (struct member){type->parts[i], tags,
                                     name != NULL && name->text != NULL ? name->text : "",
                                     offset + own, 0},
                     indent + 4);
    }
    print(l->p, ";%*s\n", indent, "");
}

static void print_numeric_type(struct layout_printer *l, const struct ll_type *type,
                               const struct ll_metadata *tags)
{
    const struct ll_metadata *matrix = find_tag(tags, FIELD_MATRIX);
    uint64_t component = number_of(find_tag(tags, FIELD_COMPONENT));
    const char *minimum = ROW_AT(components, component)->minimum;
    if (matrix != NULL)
        put(l->p, number_at(matrix, 2) == ROW_MAJOR ? "row_major " : "column_major ");
    put(l->p, *minimum != '\0' && !l->description.sizes.native_16bit
                  ? minimum
                  : ROW_AT(components, component)->native);
    if (matrix != NULL)
        print(l->p, "%ux%u", (uint32_t)number_at(matrix, 0), (uint32_t)number_at(matrix, 1));
    else if (type->kind == LL_VECTOR)
        print(l->p, "%u", type->size);
}

static void print_member(struct layout_printer *l, struct member member, int indent)
{
    struct printer *p = l->p;
    const struct ll_type *type = member.type;
    bool is_matrix = find_tag(member.tags, FIELD_MATRIX) != NULL, is_array = false;
    uint32_t length = 1;
    /* A matrix can be an array of vectors. */
    for (; type->kind == LL_ARRAY && !(is_matrix && type->parts[0]->kind == LL_VECTOR);
         type = type->parts[0]) {
        length *= type->size;
        is_array = true;
    }
    bool is_struct = type->kind == LL_STRUCT && !is_matrix;
    if (is_struct)
        print_fields(l, type, member.offset, indent);
    size_t start = p->out->size;
    print(p, ";%*s%s", indent, "", is_struct ? "}" : "");
    if (!is_struct)
        print_numeric_type(l, type, member.tags);
    print(p, " %s", member.name);
    print(p, is_array ? "[%u];" : ";", length);
    print(p, "%*s; Offset:%5u", OFFSET_COLUMN - (int)MIN(p->out->size - start, OFFSET_COLUMN), "",
          member.offset);
    print(p, member.size != 0 ? " Size: %5u\n" : "\n", member.size);
    put(p, is_struct ? ";\n" : "");
}

static void print_definition(struct layout_printer *l, const struct resource *r)
{
    const struct ll_type *type = as_binding(r)->type;
    const struct ll_metadata *annotation = map_get(&l->annotations, pointer_key(type));
    struct member whole = {type, NULL, r->name, 0, r->size};
    l->is_packed = r->kind == KIND_STRUCTURED_BUFFER;
    if (l->is_packed && type->count > 0)
        whole = (struct member){type->parts[0], field_at(annotation, 1), "$Element", 0, r->size};
    else if (r->kind == KIND_TEXTURE_BUFFER)
        whole.size = (uint32_t)number_at(annotation, 0);
    else if (r->class != CLASS_CBV)
        return;
    print(l->p, "; %s %s\n; {\n;\n",
          l->is_packed            ? "Resource bind info for"
          : r->class == CLASS_CBV ? "cbuffer"
                                  : "tbuffer",
          r->name);
    if (annotation != NULL || map_get(&l->annotations, pointer_key(whole.type)) != NULL)
        print_member(l, whole, FIRST_INDENT);
    else
        print(l->p, ";   [%u x i8] (no reflection)\n;\n", whole.size);
    put(l->p, "; }\n;\n");
}

static void print_binding(struct printer *p, const struct resource *r)
{
    static const struct {
        char name[8], id[3], bind[3];
    } classes[CLASS_COUNT] = {
        {"texture", "T", "t"}, {"UAV", "U", "u"}, {"cbuffer", "CB", "cb"}, {"sampler", "S", "s"}};
    struct arena *arena = p->arena;
    const char *format = r->class >= CLASS_CBV ? "NA" : ROW_AT(components, r->component)->format;
    const char *dimension =
        arena_printf(arena, kind_is_multisampled(r->kind) && r->variety != 0 ? "%.12s%u" : "%.12s",
                     ROW_AT(kinds, r->kind)->dimension, r->variety);
    if (r->kind == KIND_RAW_BUFFER || r->kind == KIND_STRUCTURED_BUFFER) {
        format = r->kind == KIND_RAW_BUFFER ? "byte" : "struct";
        dimension = r->class == CLASS_SRV ? "r/o" : resource_has_counter(r) ? "r/w+cnt" : "r/w";
    }
    const char *place = r->first == UNBOUND
                            ? "unbound"
                            : arena_printf(arena, r->space != 0 ? "%s%u,space%u" : "%s%u",
                                           classes[r->class].bind, r->first, r->space);
    print(p, "; %-31s%10s%8s%12s%8s%15s", r->name, classes[r->class].name, format, dimension,
          arena_printf(arena, "%s%u", classes[r->class].id, r->id), place);
    print(p, r->count == UNBOUNDED ? " unbounded\n" : "%6u\n", r->count);
}

void print_resources(struct printer *p, const struct ll_module *module)
{
    struct layout_printer l = {.p = p};
    if (describe_module(p->arena, module, &l.description) != NULL)
        return;
    l.annotations = find_annotations(p->arena, module);
    put(p, ";\n; Buffer Definitions:\n;\n");
    for (uint32_t i = 0; i < CLASS_COUNT; i++)
        VEC_FOR_EACH (resource, &l.description.program.resources[runtime_class(i)])
            print_definition(&l, *resource);
    put(p, ";\n; Resource Bindings:\n;\n"
           "; Name                                 Type  Format         Dim      ID      HLSL Bind "
           " Count\n"
           "; ------------------------------ ---------- ------- ----------- ------- -------------- "
           "------\n");
    for (uint32_t i = 0; i < CLASS_COUNT; i++)
        VEC_FOR_EACH (resource, &l.description.program.resources[runtime_class(i)])
            print_binding(p, *resource);
    put(p, ";\n");
}

void print_resource_properties(struct printer *p, uint32_t first, uint32_t second)
{
    uint32_t kind = first & 0xff;
    bool is_marked = first & PROPERTY_COMPARES_OR_COUNTS;
    print(p, "  resource: %s%s%s", first & PROPERTY_COHERENT ? "globallycoherent " : "",
          first & PROPERTY_ORDERED ? "ROV"
          : first & PROPERTY_UAV   ? "RW"
                                   : "",
          kind == KIND_SAMPLER && is_marked ? "SamplerComparisonState" : ROW_AT(kinds, kind)->name);
    if (kind_is_typed(kind))
        print(p, "<%ux%s>", second >> 8 & 0xff, ROW_AT(components, second & 0xff)->format);
    else if (kind == KIND_STRUCTURED_BUFFER)
        print(p, "<stride=%u%s>", second, is_marked ? ", counter" : "");
}
