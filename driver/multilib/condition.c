/* condition.c: reads, tests and writes conditions. */
#include "driver/multilib/condition.h"

#include "compiler/support/json.h"
#include "driver/text.h"

enum order {
    BELOW = 1,
    EQUAL = 2,
    ABOVE = 4,
    UNEQUAL = 8, /* and not both versions */
    DIFFERENT = BELOW | ABOVE | UNEQUAL,
};

static const struct {
    char spelling[3];
    uint8_t orders;
} operators[] = {
    {"==", EQUAL},         {"!=", DIFFERENT}, {"<=", BELOW | EQUAL},
    {">=", ABOVE | EQUAL}, {"<", BELOW},      {">", ABOVE},
};

static const char connectives[][4] = {
    [CONDITION_ALL] = "all",
    [CONDITION_ANY] = "any",
    [CONDITION_NOT] = "not",
};

static bool read_comparison(struct driver *driver, struct condition *condition)
{
    const char *text = condition->text;
    size_t length = strcspn(text, " =!<>");
    const char *operator_at = text + length + strspn(text + length, " ");
    for (size_t i = 0; i < COUNT_OF(operators) && condition->value == NULL; i++) {
        condition->value = text_after(operator_at, operators[i].spelling);
        condition->orders = operators[i].orders;
    }
    if (condition->value != NULL)
        condition->value += strspn(condition->value, " ");
    const char *value = condition->value;
    if (length == 0 || value == NULL || value[0] == '\0' || strpbrk(value, " =<>") != NULL)
        return report_error(driver, &condition->place,
                            "'%s' is not ATTRIBUTE OP VALUE, with ==, !=, <, <=, > or >=", text);
    condition->attribute = arena_text(driver->arena, text, length);
    return condition->orders == EQUAL || condition->orders == DIFFERENT || is_version(value) ||
           report_error(driver, &condition->place,
                        "'%s' has no order: it is not integers with dots between them", value);
}

static bool read_operands(struct driver *driver, const struct node *node,
                          struct condition *condition)
{
    const struct node *operands = node->kind == NODE_LIST ? node->children : node;
    uint32_t count = node->kind == NODE_LIST ? node->count : node->kind != NODE_NULL;
    for (uint32_t i = 0; i < count; i++) {
        struct condition operand;
        if (!condition_read(driver, &operands[i], &operand))
            return false;
        VEC_PUSH(driver->arena, &condition->operands, operand);
    }
    return true;
}

static bool read_connective(struct driver *driver, const struct node *node,
                            struct condition *condition)
{
    if (node->count != 2 || node->children[0].kind != NODE_TEXT)
        return report_error(driver, &node->place, "expected one key: all, any or not");
    const struct node *key = &node->children[0];
    text_list known = {0};
    for (size_t kind = 0; kind < COUNT_OF(connectives); kind++) {
        condition->kind = (enum condition_kind)kind;
        if (text_equal(key->text, connectives[kind]))
            return read_operands(driver, &node->children[1], condition);
        VEC_PUSH(driver->arena, &known, connectives[kind]);
    }
    return report_unknown(driver, &key->place, "key", key->text, &known);
}

bool condition_read(struct driver *driver, const struct node *node, struct condition *condition)
{
    *condition = (struct condition){.place = node->place};
    if (node->kind == NODE_MAP)
        return read_connective(driver, node, condition);
    if (node->kind != NODE_TEXT)
        return read_operands(driver, node, condition);
    condition->text = node->text;
    bool compares = strpbrk(node->text, " !<>") != NULL || strstr(node->text, "==") != NULL;
    condition->kind = compares ? CONDITION_COMPARISON : CONDITION_FLAG;
    return !compares || read_comparison(driver, condition);
}

const char *attribute_value(const char *flag, const char *attribute)
{
    const char *rest = text_after(flag, attribute);
    return rest != NULL && rest[0] == '=' ? rest + 1 : NULL;
}

static enum order order_of(const char *a, const char *b)
{
    if (!is_version(a) || !is_version(b))
        return text_equal(a, b) ? EQUAL : UNEQUAL;
    int order = version_compare(a, b);
    return order == 0 ? EQUAL : order < 0 ? BELOW : ABOVE;
}

/* An attribute can have several values. `!=` must hold for each, and the others for one. */
static bool comparison_holds(const struct condition *condition, const text_list *flags)
{
    unsigned seen = 0;
    VEC_FOR_EACH (flag, flags) {
        const char *value = attribute_value(*flag, condition->attribute);
        if (value != NULL)
            seen |= order_of(value, condition->value);
    }
    return (seen & condition->orders) != 0 && !(condition->orders == DIFFERENT && (seen & EQUAL));
}

bool condition_holds(const struct condition *condition, const text_list *flags)
{
    if (condition->kind == CONDITION_FLAG)
        return sorted_has(flags, condition->text);
    if (condition->kind == CONDITION_COMPARISON)
        return comparison_holds(condition, flags);
    uint32_t holding = 0;
    VEC_FOR_EACH (operand, &condition->operands)
        holding += condition_holds(operand, flags);
    if (condition->kind == CONDITION_ANY)
        return holding > 0;
    return (holding == condition->operands.count) == (condition->kind == CONDITION_ALL);
}

const struct condition *condition_failure(const struct condition *condition, const text_list *flags)
{
    if (condition->kind != CONDITION_ALL)
        return condition_holds(condition, flags) ? NULL : condition;
    VEC_FOR_EACH (operand, &condition->operands) {
        const struct condition *failure = condition_failure(operand, flags);
        if (failure != NULL)
            return failure;
    }
    return NULL;
}

void condition_put(struct buffer *out, const struct condition *condition, bool quoted)
{
    if (condition->text != NULL) {
        (quoted ? json_put_string : buffer_puts)(out, condition->text);
        return;
    }
    if (condition->kind == CONDITION_ALL && condition->operands.count == 1) {
        condition_put(out, condition->operands.items, quoted);
        return;
    }
    buffer_printf(out, "{%s: [", connectives[condition->kind]);
    VEC_FOR_EACH (operand, &condition->operands) {
        buffer_puts(out, operand == condition->operands.items ? "" : ", ");
        condition_put(out, operand, quoted);
    }
    buffer_puts(out, "]}");
}

const char *first_missing_flag(const text_list *wanted, const text_list *flags)
{
    VEC_FOR_EACH (flag, wanted)
        if (!sorted_has(flags, *flag))
            return *flag;
    return NULL;
}
