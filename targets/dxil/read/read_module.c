/* read_module.c: the outer block, with its attributes, declarations and symbols. */
#include "targets/dxil/container.h"
#include "targets/dxil/read/reader.h"

enum {
    MODULE_COMDAT = 12,
    SYMBOL_BLOCK = 2,
    ATTRIBUTE_WITH_NUMBER = 1,
    ATTRIBUTE_ALIGNMENT = 1,
    MAX_ATTRIBUTE_GROUPS = 1024, /* each call searches its list */
    LINKAGE_PRIVATE = 9,
    PROGRAM_PREFIX_SIZE = 8, /* offsets count from the end of it */
    PROGRAM_SIZE_OFFSET = 20,
};

const struct detail *detail_of(const struct bitcode_file *file, const struct ll_value *value)
{
    static const struct detail none;
    const struct detail *detail = map_get(&file->details, pointer_key(value));
    return detail != NULL ? detail : &none;
}

struct detail *add_detail(struct reader *r, const struct ll_value *value)
{
    struct detail *detail = map_get(&r->file->details, pointer_key(value));
    if (detail == NULL) {
        detail = ARENA_NEW(r->arena, struct detail);
        map_put(r->arena, &r->file->details, pointer_key(value), detail);
    }
    return detail;
}

uint32_t decode_alignment(struct reader *r, uint64_t field)
{
    if (field > 30)
        FAIL(r, "an alignment is too large");
    return 1U << field >> 1;
}

void use_value(struct reader *r, struct ll_value **place, uint64_t id, const struct ll_type *type)
{
    if (id >= UINT32_MAX)
        FAIL(r, "a value is used but never defined");
    if (id >= r->values.count) {
        VEC_PUSH(r->arena, &r->forward_uses, (struct forward_use){place, (uint32_t)id, type});
        return;
    }
    *place = r->values.items[id];
    if (type != NULL && (*place)->type != type)
        FAIL(r, "a value does not have the type that its use states");
}

void resolve_uses(struct reader *r)
{
    VEC_FOR_EACH (use, &r->forward_uses)
        use_value(r, use->place, use->id < r->values.count ? use->id : UINT32_MAX, use->type);
    r->forward_uses.count = 0;
}

static const char *take_terminated_text(struct reader *r)
{
    uint32_t length = 0;
    while (length < fields_left(&r->in) && r->in.fields.items[r->in.fields_taken + length] != 0)
        length++;
    return take_characters(&r->in, length + 1);
}

static uint32_t known_attribute(uint64_t code, const char *key, const char *value)
{
    for (uint32_t i = 0; i < LL_ATTRIBUTE_COUNT; i++) {
        const struct ll_attribute_info *info = &ll_attribute_info[i];
        if (info->code == code && text_equal(info->key, key) && text_equal(info->value, value))
            return 1U << i;
    }
    return 0;
}

static void take_attribute(struct reader *r, struct attribute_group *group, struct buffer *text)
{
    /* clang-format off */
    static const char names[][16] = {
        [ATTRIBUTE_ALIGNMENT] = "align", "alwaysinline", "byval", "inlinehint", "inreg", "minsize",
        [9] = "noalias", "nobuiltin", "nocapture", "noduplicate", [14] = "noinline",
        [17] = "noreturn", "nounwind", "optsize", "readnone", "readonly", "returned",
        [24] = "signext", [29] = "sret", [34] = "zeroext", [37] = "optnone", [39] = "nonnull",
        [41] = "dereferenceable", [43] = "convergent", [45] = "argmemonly",
    };
    /* clang-format on */
    uint32_t form = take_below(&r->in, KEY_AND_VALUE + 1, "attribute");
    if (form >= KEY_ONLY) {
        const char *key = take_terminated_text(r);
        const char *value = form == KEY_AND_VALUE ? take_terminated_text(r) : "";
        buffer_printf(text, *value != '\0' ? "\"%s\"=\"%s\"" : "\"%s\"", key, value);
        group->known |= known_attribute(0, key, value);
        if (known_attribute(0, key, value) == 0)
            group->unknown_key = key;
        return;
    }
    uint32_t code = take_below(&r->in, COUNT_OF(names), "attribute");
    if (names[code][0] == '\0')
        FAIL(r, "attribute %u has no meaning in DXIL", code);
    group->known |= known_attribute(code, "", "");
    buffer_puts(text, names[code]);
    if (form == ATTRIBUTE_WITH_NUMBER)
        buffer_printf(text, code == ATTRIBUTE_ALIGNMENT ? " %u" : "(%u)",
                      (uint32_t)take_field(&r->in));
}

static void read_attribute_groups(struct reader *r)
{
    struct block_scope outer = records_enter(&r->in);
    while (records_next_within(&r->in, &outer)) {
        struct attribute_group *group = ARENA_NEW(r->arena, struct attribute_group);
        map_put(r->arena, &r->attribute_groups, take_field(&r->in), group);
        group->position = (uint32_t)take_field(&r->in);
        struct buffer text = {.arena = r->arena};
        while (fields_left(&r->in) > 0) {
            buffer_puts(&text, text.size > 0 ? " " : "");
            take_attribute(r, group, &text);
        }
        group->text = buffer_text(&text);
    }
}

static void read_attribute_lists(struct reader *r)
{
    struct block_scope outer = records_enter(&r->in);
    while (records_next_within(&r->in, &outer)) {
        attribute_list *list = ARENA_NEW(r->arena, attribute_list);
        VEC_PUSH(r->arena, &r->attribute_lists, list);
        while (fields_left(&r->in) > 0) {
            VEC_PUSH(r->arena, list, map_get(&r->attribute_groups, take_field(&r->in)));
            if (VEC_LAST(list) == NULL || list->count > MAX_ATTRIBUTE_GROUPS)
                FAIL(r, "a list of attributes is too long, or names some that are not defined");
        }
    }
}

const attribute_list *take_attributes(struct reader *r)
{
    uint32_t id = take_below(&r->in, r->attribute_lists.count + 1, "list of attributes");
    return id > 0 ? r->attribute_lists.items[id - 1] : NULL;
}

const struct attribute_group *attributes_at(const attribute_list *list, uint32_t position)
{
    for (uint32_t i = 0; list != NULL && i < list->count; i++)
        if (list->items[i]->position == position)
            return list->items[i];
    return NULL;
}

static bool take_linkage(struct reader *r, struct detail *detail)
{
    detail->linkage = take_below(&r->in, UINT8_MAX, "linkage");
    return detail->linkage == LINKAGE_INTERNAL || detail->linkage == LINKAGE_PRIVATE;
}

static void take_alignment_and_rest(struct reader *r, struct detail *detail)
{
    detail->alignment = decode_alignment(r, take_field(&r->in));
    for (int i = 0; i < 3; i++) /* the section, the visibility, and the threads or the collector */
        take_optional(&r->in);
    detail->has_unnamed_address = take_optional(&r->in) != 0;
}

static void read_global(struct reader *r)
{
    struct ll_type *type = take_type(r);
    uint32_t flags = take_below(&r->in, UINT8_MAX, "address space");
    if (!(flags & GLOBAL_HAS_TYPE))
        FAIL(r, "a global does not state its type");
    struct ll_global *global = ll_global_new(r->module, "", type, flags >> 2);
    VEC_PUSH(r->arena, &r->values, &global->value);
    global->is_constant = flags & 1;
    global->initializer = NULL;
    uint64_t initializer = take_field(&r->in);
    if (initializer != 0)
        use_value(r, &global->initializer, initializer - 1, type);
    global->is_internal = take_linkage(r, add_detail(r, &global->value));
    take_alignment_and_rest(r, add_detail(r, &global->value));
}

static void read_declaration(struct reader *r)
{
    struct ll_type *type = take_type(r);
    if (type->kind == LL_POINTER)
        type = type->parts[0];
    if (type->kind != LL_SIGNATURE)
        FAIL(r, "a function does not have a function's type");
    struct ll_function *function = ll_function_new(r->module, "", type, 0);
    struct detail *detail = add_detail(r, &function->value);
    VEC_PUSH(r->arena, &r->values, &function->value);
    take_field(&r->in); /* the calling convention */
    if (take_field(&r->in) == 0)
        VEC_PUSH(r->arena, &r->definitions, function);
    function->is_internal = take_linkage(r, detail);
    detail->attributes = take_attributes(r);
    if (attributes_at(detail->attributes, AT_FUNCTION) != NULL)
        function->attributes = attributes_at(detail->attributes, AT_FUNCTION)->known;
    take_alignment_and_rest(r, detail);
}

/* `function` is NULL outside of one. */
void read_symbols(struct reader *r, const struct ll_function *function)
{
    struct block_scope outer = records_enter(&r->in);
    while (records_next_within(&r->in, &outer)) {
        struct ll_value *value =
            r->in.code == SYMBOL_BLOCK && function != NULL
                ? &function->blocks.items[take_below(&r->in, function->blocks.count, "block")]
                       ->value
                : r->values.items[take_below(&r->in, r->values.count, "symbol")];
        const char *name = take_characters(&r->in, fields_left(&r->in));
        if (value->kind >= LL_BLOCK)
            add_detail(r, value)->name = name;
        else if (value->kind == LL_GLOBAL && r->bodies_read == 0)
            ((struct ll_global *)value)->name = name;
        else if (value->kind == LL_FUNCTION && r->bodies_read == 0)
            ((struct ll_function *)value)->name = name;
        else
            FAIL(r, "a symbol names a constant, or comes too late");
    }
}

static void read_module_record(struct reader *r)
{
    switch (r->in.code) {
    case MODULE_VERSION:
        if (take_field(&r->in) != RELATIVE_OPERANDS)
            FAIL(r, "the bitcode is not that of LLVM 3.7");
        break;
    case MODULE_TRIPLE:
        r->module->triple = take_characters(&r->in, fields_left(&r->in));
        break;
    case MODULE_DATA_LAYOUT:
        r->module->data_layout = take_characters(&r->in, fields_left(&r->in));
        break;
    case MODULE_GLOBAL:
        read_global(r);
        break;
    case MODULE_FUNCTION:
        read_declaration(r);
        break;
    case MODULE_COMDAT:
        break;
    default:
        FAIL(r, "module record %u has no meaning in DXIL", r->in.code);
    }
}

static void read_module_block(struct reader *r)
{
    switch (r->in.code) {
    case BLOCK_ATTRIBUTE_GROUPS:
        read_attribute_groups(r);
        break;
    case BLOCK_ATTRIBUTES:
        read_attribute_lists(r);
        break;
    case BLOCK_TYPES:
        read_types(r);
        break;
    case BLOCK_CONSTANTS:
        read_constants(r);
        break;
    case BLOCK_METADATA:
        read_metadata(r);
        break;
    case BLOCK_SYMBOLS:
        read_symbols(r, NULL);
        break;
    case BLOCK_FUNCTION:
        if (r->bodies_read == r->definitions.count)
            FAIL(r, "a body belongs to no function");
        resolve_uses(r);
        read_body(r, r->definitions.items[r->bodies_read++]);
        break;
    case BLOCK_USE_LISTS:
        records_skip(&r->in);
        break;
    default:
        FAIL(r, "block %u has no meaning in DXIL", r->in.code);
    }
}

static void read_module(struct reader *r)
{
    if (records_next(&r->in) != ENTRY_BLOCK || r->in.code != BLOCK_MODULE)
        FAIL(r, "the bitcode does not start with a module");
    struct block_scope outer = records_enter(&r->in);
    for (enum entry entry; (entry = records_next(&r->in)) != ENTRY_END;) {
        if (entry == ENTRY_BLOCK)
            read_module_block(r);
        else
            read_module_record(r);
    }
    records_leave(&r->in, &outer);
    resolve_uses(r);
    if (r->bodies_read < r->definitions.count)
        FAIL(r, "a function lacks its body");
    if (r->in.position != r->in.end)
        FAIL(r, "the bitcode goes on after its module");
}

const char *bitcode_read(struct arena *arena, const uint8_t *bytes, size_t size,
                         struct bitcode_file *file)
{
    *file = (struct bitcode_file){.metadata_type.kind = LL_METADATA};
    ll_module_init(&file->module, arena);
    file->module.triple = file->module.data_layout = "";
    struct reader *r = ARENA_NEW(arena, struct reader);
    *r = (struct reader){.arena = arena, .file = file, .module = &file->module};
    if (setjmp(r->in.on_damage) == 0) {
        records_open(&r->in, arena, bytes, size);
        read_module(r);
    }
    return r->in.damage;
}

const char *program_part_read(struct arena *arena, const struct buffer *part,
                              struct program_part *program)
{
    const uint8_t *bytes = part->bytes;
    if (part->size < PROGRAM_SIZE_OFFSET + 4 || memcmp(bytes + PROGRAM_PREFIX_SIZE, "DXIL", 4) != 0)
        return "the program's header is damaged";
    uint64_t start = PROGRAM_PREFIX_SIZE + (uint64_t)load_u32(bytes + PROGRAM_SIZE_OFFSET - 4);
    program->bitcode_size = load_u32(bytes + PROGRAM_SIZE_OFFSET);
    if (start + program->bitcode_size > part->size || load_u32(bytes + 4) > part->size / 4)
        return "the program is larger than its part";
    program->stage = bytes[2];
    program->model = bytes[0];
    program->bitcode = bytes + start;
    return bitcode_read(arena, program->bitcode, program->bitcode_size, &program->file);
}
