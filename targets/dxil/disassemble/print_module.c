/* print_module.c: numbers what a module holds, in the order that LLVM would, and prints it. */
#include "targets/dxil/disassemble/printer.h"
#include "targets/dxil/operations.h"

struct survey {
    struct printer *p;
    struct map seen;
    uint32_t unnamed_types, unnamed_symbols;
    VEC(struct ll_metadata *) pending;
};

static bool is_new(struct survey *s, const void *item)
{
    if (map_get(&s->seen, pointer_key(item)) != NULL)
        return false;
    map_put(s->p->arena, &s->seen, pointer_key(item), item);
    return true;
}

static void note_type(struct survey *s, struct ll_type *type)
{
    if (type->kind < LL_POINTER || !is_new(s, type))
        return;
    if (type->name != NULL) {
        VEC_PUSH(s->p->arena, &s->p->named_types, type);
        if (*type->name == '\0')
            type->number = ++s->unnamed_types;
    }
    for (uint32_t i = 0; i < type->count; i++)
        note_type(s, type->parts[i]);
}

static void note_constant(struct survey *s, const struct ll_value *value)
{
    if (value == NULL || value->kind == LL_NUMBER || value->kind >= LL_GLOBAL || !is_new(s, value))
        return;
    note_type(s, value->type);
    for (uint32_t i = 0; i < value->count; i++)
        note_constant(s, value->operands[i]);
}

/* Nodes can form long chains, so this does not recurse. */
static void note_metadata(struct survey *s, struct ll_metadata *root)
{
    VEC_PUSH(s->p->arena, &s->pending, root);
    while (s->pending.count > 0) {
        struct ll_metadata *node = s->pending.items[--s->pending.count];
        if (node == NULL || node->number != 0 || node->text != NULL)
            continue;
        if (node->value != NULL) {
            note_constant(s, node->value);
            continue;
        }
        VEC_PUSH(s->p->arena, &s->p->nodes, node);
        node->number = s->p->nodes.count;
        for (uint32_t i = node->count; i-- > 0;)
            VEC_PUSH(s->p->arena, &s->pending, node->operands[i]);
    }
}

static void note_attributes(struct printer *p, const struct ll_value *value)
{
    const struct attribute_group *group =
        attributes_at(detail_of(p->file, value)->attributes, AT_FUNCTION);
    if (group != NULL && map_get_number(&p->attribute_set_numbers, pointer_key(group)) == 0) {
        VEC_PUSH(p->arena, &p->attribute_sets, group);
        map_put_number(p->arena, &p->attribute_set_numbers, pointer_key(group),
                       p->attribute_sets.count);
    }
}

static void note_symbol(struct survey *s, struct ll_value *symbol, const char *name)
{
    note_type(s, symbol->type);
    note_attributes(s->p, symbol);
    if (*name == '\0')
        symbol->number = ++s->unnamed_symbols;
}

static void note_details(struct survey *s, const struct ll_value *inst)
{
    const struct bitcode_file *file = s->p->file;
    for (uint32_t i = 0; i < inst->count; i++)
        if (inst->operands[i]->type->kind == LL_METADATA)
            note_metadata(s, detail_of(file, inst->operands[i])->metadata);
    note_metadata(s, detail_of(file, inst)->metadata);
    VEC_FOR_EACH (attachment, &detail_of(file, inst)->attachments)
        note_metadata(s, attachment->node);
    note_attributes(s->p, inst);
}

static void survey_module(struct printer *p)
{
    struct survey s = {.p = p};
    const struct ll_module *module = &p->file->module;
    VEC_FOR_EACH (global, &module->globals) {
        note_symbol(&s, &(*global)->value, (*global)->name);
        note_constant(&s, (*global)->initializer);
    }
    VEC_FOR_EACH (function, &module->functions) {
        note_symbol(&s, &(*function)->value, (*function)->name);
        LL_FOR_EACH (inst, *function) {
            note_type(&s, inst->type);
            for (uint32_t i = 0; i < inst->count; i++)
                note_constant(&s, inst->operands[i]);
        }
    }
    VEC_FOR_EACH (named, &module->named_metadata)
        note_metadata(&s, named->node);
    VEC_FOR_EACH (function, &module->functions)
        LL_FOR_EACH (inst, *function)
            note_details(&s, inst);
}

void print_linkage(struct printer *p, const struct detail *detail)
{
    static const char names[][22] = {
        [2] = " appending", " internal", [7] = " extern_weak",
        " common",          " private",  [12] = " available_externally",
        [16] = " weak",     " weak_odr", " linkonce",
        " linkonce_odr"};
    put(p, detail->linkage < COUNT_OF(names) ? names[detail->linkage] : "");
}

static void print_global(struct printer *p, const struct ll_global *global)
{
    const struct detail *detail = detail_of(p->file, &global->value);
    const struct ll_type *pointer = global->value.type;
    print_value(p, &global->value);
    put(p, global->initializer == NULL && detail->linkage == 0 ? " = external" : " =");
    print_linkage(p, detail);
    put(p, detail->has_unnamed_address ? " unnamed_addr" : "");
    if (pointer->size != LL_SPACE_DEFAULT)
        print(p, " addrspace(%u)", pointer->size);
    put(p, global->is_constant ? " constant " : " global ");
    if (global->initializer != NULL)
        print_typed_value(p, global->initializer);
    else
        print_type(p, pointer->parts[0]);
    print(p, detail->alignment != 0 ? ", align %u\n" : "\n", detail->alignment);
}

/* An empty line sets off a list that has items. */
static void start_list(struct printer *p, uint32_t count)
{
    put(p, count > 0 ? "\n" : "");
}

static void print_all_metadata(struct printer *p)
{
    const struct ll_module *module = &p->file->module;
    start_list(p, module->named_metadata.count);
    VEC_FOR_EACH (named, &module->named_metadata) {
        if (named > module->named_metadata.items && text_equal(named[-1].name, named->name)) {
            put(p, ", ");
        } else {
            print_name(p, "!", named->name);
            put(p, " = !{");
        }
        if (named->node != NULL)
            print_metadata(p, named->node);
        if (named == &VEC_LAST(&module->named_metadata) || !text_equal(named[1].name, named->name))
            put(p, "}\n");
    }
    start_list(p, p->nodes.count);
    VEC_FOR_EACH (node, &p->nodes) {
        print(p, "!%u = ", (*node)->number - 1);
        print_node(p, *node);
        put(p, "\n");
    }
}

void print_module(struct printer *p)
{
    const struct ll_module *module = &p->file->module;
    p->operation_comments = ARENA_ARRAY(p->arena, const char *, DX_OPERATION_COUNT);
    survey_module(p);
    put(p, "target datalayout = ");
    print_quoted(p, module->data_layout);
    put(p, "\ntarget triple = ");
    print_quoted(p, module->triple);
    put(p, "\n");

    start_list(p, p->named_types.count);
    VEC_FOR_EACH (type, &p->named_types) {
        print_type(p, *type);
        put(p, " = type ");
        print_struct_body(p, *type);
        put(p, "\n");
    }
    start_list(p, module->globals.count);
    VEC_FOR_EACH (global, &module->globals)
        print_global(p, *global);
    VEC_FOR_EACH (function, &module->functions)
        print_function(p, *function);
    start_list(p, p->attribute_sets.count);
    for (uint32_t i = 0; i < p->attribute_sets.count; i++)
        print(p, "attributes #%u = { %s }\n", i, p->attribute_sets.items[i]->text);
    print_all_metadata(p);
}
