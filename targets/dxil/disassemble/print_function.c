/* print_function.c: declarations, blocks and instructions. */
#include "targets/dxil/disassemble/printer.h"
#include "targets/dxil/read/prototypes.h"

enum {
    COMMENT_COLUMN = 50
};

typedef VEC(const struct ll_value *) block_list;

static void print_attributes(struct printer *p, const struct detail *detail, uint32_t position)
{
    const struct attribute_group *group = attributes_at(detail->attributes, position);
    if (group != NULL && position == AT_FUNCTION)
        print(p, " #%u",
              (uint32_t)map_get_number(&p->attribute_set_numbers, pointer_key(group)) - 1);
    else if (group != NULL)
        print(p, " %s", group->text);
}

static void print_arithmetic_name(struct printer *p, const struct ll_value *inst, uint32_t flags)
{
    static const char binary[][5] = {"add", "sub",  "mul",  "udiv", "sdiv", "urem", "srem",
                                     "shl", "lshr", "ashr", "and",  "or",   "xor"};
    static const char predicates[][6] = {
        "false", "oeq", "ogt", "oge", "olt", "ole", "one",  "ord",          "uno",
        "ueq",   "ugt", "uge", "ult", "ule", "une", "true", [LL_EQ] = "eq", "ne",
        "ugt",   "uge", "ult", "ule", "sgt", "sge", "slt",  "sle"};
    static const char relaxations[][5] = {"fast", "nnan", "ninf", "nsz", "arcp"};
    bool is_float = ll_is_float(ll_scalar_of(inst->operands[0]->type));
    if (inst->kind == LL_COMPARE)
        put(p, is_float ? "fcmp" : "icmp");
    else
        print(p, is_float ? "f%s" : "%s", binary[inst->code] + (is_float && inst->code > LL_MUL));

    if (is_float) {
        for (uint32_t i = 0; i < (inst->is_fast ? 1 : COUNT_OF(relaxations)); i++)
            print(p, flags >> i & 1 ? " %s" : "%.0s", relaxations[i]);
    } else if (inst->code <= LL_MUL || inst->code == LL_SHL) {
        print(p, "%s%s", flags & 1 ? " nuw" : "", flags & 2 ? " nsw" : "");
    } else if (flags & 1) {
        put(p, " exact");
    }
    print(p, inst->kind == LL_COMPARE ? " %s " : " %.0s", predicates[inst->code]);
}

static void print_phi(struct printer *p, const struct ll_value *phi)
{
    put(p, "phi ");
    print_type(p, phi->type);
    for (uint32_t i = 0; i < phi->count; i++) {
        put(p, i == 0 ? " [ " : i % 2 == 0 ? ", [ " : ", ");
        print_value(p, phi->operands[i]);
        put(p, i % 2 == 0 ? "" : " ]");
    }
}

static void print_switch(struct printer *p, const struct ll_value *inst)
{
    for (uint32_t i = 0; i < inst->count; i++) {
        put(p, i == 0 ? "switch " : i % 2 == 0 ? "\n    " : ", ");
        print_typed_value(p, inst->operands[i]);
        put(p, i == 1 ? " [" : "");
    }
    put(p, "\n  ]");
}

static void print_call(struct printer *p, const struct ll_value *call, const struct detail *detail)
{
    put(p, "call");
    print_attributes(p, detail, AT_RESULT);
    put(p, " ");
    print_type(p, call->type);
    put(p, " ");
    print_value(p, call->operands[0]);
    put(p, "(");
    for (uint32_t i = 1; i < call->count; i++) {
        put_comma(p, i - 1);
        print_type(p, call->operands[i]->type);
        print_attributes(p, detail, i);
        put(p, " ");
        print_value(p, call->operands[i]);
    }
    put(p, ")");
    print_attributes(p, detail, AT_FUNCTION);
}

/* Of those whose text is a name, typed operands and a few words. */
static void print_regular(struct printer *p, const struct ll_value *inst,
                          const struct detail *detail)
{
    /* clang-format off */
    static const char names[][15] = {
        [LL_SELECT] = "select", "extractvalue", "insertvalue", "extractelement", "insertelement",
        "shufflevector", [LL_LOAD] = "load", [LL_STORE] = "store", "atomicrmw", "cmpxchg", "br",
        [LL_RETURN] = "ret", "unreachable",
    };
    static const char atomics[][5] = {
        "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"};
    static const char orderings[][11] = {
        "", " unordered", " monotonic", " acquire", " release", " acq_rel", " seq_cst"};
    /* clang-format on */
    print(p, "%s%s", names[inst->kind], detail->flags ? " volatile" : "");
    if (inst->kind == LL_ATOMIC)
        print(p, " %s", atomics[inst->code]);
    if (inst->kind == LL_LOAD || (inst->kind == LL_RETURN && inst->count == 0)) {
        put(p, " ");
        print_type(p, inst->type);
    }
    /* The text of these starts with their last operand. */
    bool rotates = inst->kind == LL_SELECT || inst->kind == LL_STORE || inst->kind == LL_BRANCH;
    for (uint32_t i = 0; i < inst->count; i++) {
        put(p, i > 0 || inst->kind == LL_LOAD ? ", " : " ");
        print_typed_value(p, inst->operands[(i + inst->count - rotates) % inst->count]);
    }
    if (inst->kind == LL_EXTRACT || inst->kind == LL_INSERT)
        print(p, ", %u", inst->code);
    put(p, orderings[detail->ordering]);
    put(p, inst->kind == LL_COMPARE_EXCHANGE ? orderings[detail->ordering] : "");
}

static void print_operation(struct printer *p, const struct ll_value *inst,
                            const struct detail *detail)
{
    switch (inst->kind) {
    case LL_BINARY:
    case LL_COMPARE:
        print_arithmetic_name(p, inst, detail->flags);
        print_typed_value(p, inst->operands[0]);
        put(p, ", ");
        print_value(p, inst->operands[1]);
        break;
    case LL_CAST:
        print_cast(p, inst);
        break;
    case LL_ADDRESS:
        print_address(p, inst);
        break;
    case LL_PHI:
        print_phi(p, inst);
        break;
    case LL_SWITCH:
        print_switch(p, inst);
        break;
    case LL_CALL:
        print_call(p, inst, detail);
        break;
    case LL_ALLOCA:
        put(p, "alloca ");
        print_type(p, inst->type->parts[0]);
        if (inst->operands[0]->kind != LL_NUMBER || inst->operands[0]->bits != 1) {
            put(p, ", ");
            print_typed_value(p, inst->operands[0]);
        }
        break;
    default:
        print_regular(p, inst, detail);
    }
}

static void print_comment(struct printer *p, const struct ll_value *call)
{
    const char **comment = &p->operation_comments[call->code];
    if (*comment == NULL)
        *comment = operation_synopsis(p->arena, call->code);
    print(p, "  ; %s", *comment);
    if (call->code != DX_ANNOTATE_HANDLE || call->count != FIRST_ARGUMENT + 2)
        return;
    const struct ll_value *words = call_argument(call, 1);
    if (words->kind == LL_AGGREGATE && words->count == 2)
        print_resource_properties(p, (uint32_t)words->operands[0]->bits,
                                  (uint32_t)words->operands[1]->bits);
}

static void print_instruction(struct printer *p, const struct ll_value *inst)
{
    const struct detail *detail = detail_of(p->file, inst);
    put(p, "  ");
    if (inst->type->kind != LL_VOID) {
        print_value(p, inst);
        put(p, " = ");
    }
    print_operation(p, inst, detail);
    if (detail->alignment != 0)
        print(p, ", align %u", detail->alignment);
    if (detail->metadata != NULL)
        print(p, ", !dbg !%u", detail->metadata->number - 1);
    VEC_FOR_EACH (attachment, &detail->attachments) {
        print_name(p, ", !", attachment->name);
        put(p, " ");
        print_metadata(p, attachment->node);
    }
    if (detail->metadata != NULL)
        print(p, " ; line:%u col:%u", (uint32_t)detail->metadata->numbers[1],
              (uint32_t)detail->metadata->numbers[2]);
    if (inst->kind == LL_CALL && inst->code != DX_NONE)
        print_comment(p, inst);
    put(p, "\n");
}

static void print_label(struct printer *p, const struct ll_value *block, const block_list *sources,
                        bool is_entry)
{
    const char *name = detail_of(p->file, block)->name;
    put(p, name != NULL || sources->count > 0 ? "\n" : "");
    size_t start = p->out->size;
    if (name != NULL) {
        print_name(p, "", name);
        put(p, ":");
    } else if (sources->count > 0) {
        print(p, "; <label>:%u", block->number - 1);
    }
    if (!is_entry) {
        size_t width = MIN(p->out->size - start, COMMENT_COLUMN - 1);
        print(p, "%*s; %s", COMMENT_COLUMN - (int)width, "",
              sources->count > 0 ? "preds = " : "No predecessors!");
        for (uint32_t i = 0; i < sources->count; i++) {
            put_comma(p, i);
            print_value(p, sources->items[sources->count - 1 - i]);
        }
    }
    put(p, "\n");
}

static void number_local(struct printer *p, struct ll_value *value, uint32_t *count)
{
    if (detail_of(p->file, value)->name == NULL)
        value->number = ++*count;
}

static void print_body(struct printer *p, struct ll_function *function)
{
    uint32_t count = 0;
    struct map sources = {0};
    VEC_FOR_EACH (argument, &function->arguments)
        number_local(p, *argument, &count);
    VEC_FOR_EACH (block, &function->blocks) {
        map_put(p->arena, &sources, pointer_key(*block), ARENA_NEW(p->arena, block_list));
        number_local(p, &(*block)->value, &count);
        for (struct ll_value *inst = (*block)->first; inst != NULL; inst = inst->next)
            if (inst->type->kind != LL_VOID)
                number_local(p, inst, &count);
    }
    VEC_FOR_EACH (block, &function->blocks) {
        for (uint32_t i = 0; i < (*block)->last->count; i++) {
            block_list *list = map_get(&sources, pointer_key((*block)->last->operands[i]));
            if (list != NULL)
                VEC_PUSH(p->arena, list, &(*block)->value);
        }
    }

    put(p, " {");
    VEC_FOR_EACH (block, &function->blocks) {
        print_label(p, &(*block)->value, map_get(&sources, pointer_key(*block)),
                    block == function->blocks.items);
        for (const struct ll_value *inst = (*block)->first; inst != NULL; inst = inst->next)
            print_instruction(p, inst);
    }
    put(p, "}");
}

void print_function(struct printer *p, struct ll_function *function)
{
    const struct detail *detail = detail_of(p->file, &function->value);
    const struct ll_type *signature = function->value.type->parts[0];
    const struct attribute_group *group = attributes_at(detail->attributes, AT_FUNCTION);
    put(p, "\n");
    if (group != NULL && group->text[0] != '"') {
        size_t length = strcspn(group->text, "\"");
        print(p, "; Function Attrs: %.*s\n", (int)length - (group->text[length] == '"'),
              group->text);
    }
    put(p, function->blocks.count > 0 ? "define" : "declare");
    print_linkage(p, detail);
    print_attributes(p, detail, AT_RESULT);
    put(p, " ");
    print_type(p, signature->parts[0]);
    put(p, " ");
    print_value(p, &function->value);
    put(p, "(");
    for (uint32_t i = 1; i < signature->count && !is_full(p); i++) {
        put_comma(p, i - 1);
        print_type(p, signature->parts[i]);
        print_attributes(p, detail, i);
        if (function->blocks.count > 0 &&
            detail_of(p->file, function->arguments.items[i - 1])->name)
            print_name(p, " %", detail_of(p->file, function->arguments.items[i - 1])->name);
    }
    put(p, detail->has_unnamed_address ? ") unnamed_addr" : ")");
    print_attributes(p, detail, AT_FUNCTION);
    if (detail->alignment != 0)
        print(p, " align %u", detail->alignment);
    if (function->blocks.count > 0)
        print_body(p, function);
    put(p, "\n");
}
