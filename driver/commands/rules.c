/* rules.c: escapes each path so that both programs read it back. */
#include "driver/commands/rules.h"

#include "compiler/support/path.h"

static bool put_rule_path(struct driver *driver, struct buffer *rule, const char *path)
{
    if (strpbrk(path, "\r\n") != NULL)
        return report_error(driver, NULL, "a dependency rule cannot name the path '%s'", path);
    for (const char *next = path; *next != '\0'; next++) {
        if (strchr(" \t#:|;", *next) != NULL && !(next == path + 1 && path_has_drive(path))) {
            for (const char *before = next; before > path && before[-1] == '\\'; before--)
                buffer_puts(rule, "\\");
            buffer_puts(rule, *next == ';' ? "\\\\\\" : "\\"); /* Make looks for a recipe twice */
        } else if (*next == '$') {
            buffer_puts(rule, "$");
        }
        buffer_put_u8(rule, (uint8_t)*next);
    }
    return true;
}

bool put_dependency_rule(struct driver *driver, struct buffer *rule, const text_list *targets,
                         const text_list *inputs)
{
    bool fits = true;
    VEC_FOR_EACH (target, targets) {
        buffer_puts(rule, target == targets->items ? "" : " ");
        fits &= put_rule_path(driver, rule, *target);
    }
    buffer_puts(rule, ":");
    VEC_FOR_EACH (path, inputs) {
        buffer_puts(rule, path == inputs->items ? " " : " \\\n ");
        fits &= put_rule_path(driver, rule, *path);
    }
    buffer_puts(rule, "\n");
    return fits;
}

void put_empty_rules(struct driver *driver, struct buffer *rule, const text_list *inputs)
{
    /* No escape is sure to keep these in the name of a target. */
    VEC_FOR_EACH (path, inputs)
        if (strpbrk(*path, "|;=%\r\n") == NULL && put_rule_path(driver, rule, *path))
            buffer_puts(rule, ":\n");
}
