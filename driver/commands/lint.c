/* lint.c: finds what a configuration says but cannot mean. */
#include "compiler/support/path.h"
#include "compiler/support/suggest.h"
#include "driver/commands/commands.h"
#include "driver/commands/describe.h"
#include "driver/commands/survey.h"
#include "driver/text.h"

struct finding {
    const char *kind;
    struct place place;
    const char *message;
};

struct linter {
    struct driver *driver;
    const struct config *config;
    struct survey survey;
    VEC(struct finding) findings;
};

PRINTF_LIKE(4, 5)
static void find(struct linter *linter, const char *kind, struct place place, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(linter->driver->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(linter->driver->arena, &linter->findings, (struct finding){kind, place, message});
}

static void find_unproduced(struct linter *linter, struct place place, const char *name,
                            const text_list *known)
{
    if (list_has(known, name) || !linter->survey.complete)
        return;
    struct suggestion nearest = {.wanted = name};
    VEC_FOR_EACH (candidate, known)
        suggestion_offer(&nearest, *candidate);
    if (nearest.best == NULL)
        find(linter, "unproduced-flag", place, "no option or mapping produces '%s'", name);
    else
        find(linter, "unproduced-flag", place,
             "no option or mapping produces '%s'; did you mean '%s'?", name, nearest.best);
}

static void check_condition(struct linter *linter, const struct condition *condition)
{
    struct arena *arena = linter->driver->arena;
    if (condition->kind == CONDITION_FLAG)
        find_unproduced(linter, condition->place, condition->text, &linter->survey.flags);
    if (condition->kind == CONDITION_COMPARISON) {
        text_list attributes = {0};
        VEC_FOR_EACH (flag, &linter->survey.flags)
            VEC_PUSH(arena, &attributes, arena_text(arena, *flag, strcspn(*flag, "=")));
        if (!list_has(&attributes, condition->attribute) || is_version(condition->value))
            find_unproduced(linter, condition->place, condition->attribute, &attributes);
        else
            find_unproduced(linter, condition->place,
                            arena_printf(arena, "%s=%s", condition->attribute, condition->value),
                            &linter->survey.flags);
    }
    VEC_FOR_EACH (operand, &condition->operands)
        check_condition(linter, operand);
}

static void check_mapping(struct linter *linter, const struct mapping *mapping)
{
    check_condition(linter, &mapping->when);
    struct pattern *pattern = mapping->pattern;
    if (pattern == NULL)
        return;
    char letter = pattern->translation.escaped_letter;
    if (letter != '\0')
        find(linter, "misleading-pattern", pattern->place,
             "in a POSIX pattern \\%c is only the letter %c; use brackets, or MatchPcre", letter,
             letter);
    if (pattern->translation.has_bare_choice)
        find(linter, "misleading-pattern", pattern->place,
             "the choices of '%s' match parts of flags; put them in parentheses", pattern->text);
    const char *found;
    if (linter->survey.complete &&
        pattern_find(linter->driver, pattern, &linter->survey.given, &found) && found == NULL)
        find(linter, "idle-mapping", pattern->place, "no option gives a flag that '%s' matches",
             pattern->text);
}

static void check_folder(struct linter *linter, const struct variant *variant, const char *folder)
{
    struct driver *driver = linter->driver;
    text_list names = {0};
    if (!driver->files.list(driver->files.self, driver->arena, folder, &names))
        find(linter, "missing-folder", variant->place, "there is no folder '%s'", folder);
}

static void check_args(struct linter *linter, const struct variant *variant)
{
    struct driver trial = driver_trial(linter->driver, linter->driver->arena);
    struct plan plan;
    const char *problem;
    if (check_built_dir(&trial, variant) &&
        plan_select_variant(&trial, linter->config, variant, &(text_list){0}, &plan))
        problem = selection_refusal(trial.arena, linter->config, &plan.selection, variant);
    else
        problem = VEC_LAST(&trial.diagnostics).message;
    if (problem != NULL)
        find(linter, "wrong-args", variant->place, "%s cannot be built from its own Args: %s",
             variant->dir, problem);
}

static void check_variant(struct linter *linter, const struct variant *variant,
                          const struct variant_record *record)
{
    struct arena *arena = linter->driver->arena;
    VEC_FOR_EACH (flag, &variant->flags)
        find_unproduced(linter, variant->place, *flag, &linter->survey.flags);
    check_condition(linter, &variant->when);
    if (!record->selected && linter->survey.complete) {
        const char *reason = "no set of options matches it";
        if (record->beaten_by != NULL)
            reason = arena_printf(arena, "a later variant of its group always wins, such as %s",
                                  variant_label(arena, record->beaten_by));
        find(linter, "unreachable", variant->place, "%s is never selected: %s",
             variant_label(arena, variant), reason);
    }
    if (variant->is_built)
        check_args(linter, variant);
    else if (variant->dir != NULL)
        check_folder(linter, variant, variant_folder(arena, variant));
    VEC_FOR_EACH (folder, &variant->include_dirs)
        check_folder(linter, variant, path_join(arena, variant->root, *folder));
}

/* A plug-in is not loaded, since that would run its code. */
static void check_target(struct linter *linter, const struct target_entry *target)
{
    struct driver *driver = linter->driver;
    struct file_content content;
    if (target->plugin == NULL && target_find(target->backend) == NULL)
        find(linter, "missing-backend", target->place, "there is no back end called '%s'",
             target->backend);
    else if (target->plugin != NULL && driver->files.read(driver->files.self, driver->arena,
                                                          target->plugin, &content) != FILE_OK)
        find(linter, "missing-backend", target->place, "cannot read the plug-in '%s': %s",
             target->plugin, content.problem);
}

static void put_json(const struct linter *linter)
{
    struct json_writer json = json_begin(&linter->driver->output, "hlsl-lint");
    json_text(&json, "configuration", linter->config->path);
    json_number(&json, "tried", linter->survey.tried);
    json_bool(&json, "complete", linter->survey.complete);
    json_open(&json, "findings", '[');
    VEC_FOR_EACH (finding, &linter->findings) {
        json_open(&json, NULL, '{');
        json_text(&json, "kind", finding->kind);
        describe_place(&json, &finding->place);
        json_text(&json, "message", finding->message);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

static void put_text(const struct linter *linter)
{
    struct driver *driver = linter->driver;
    VEC_FOR_EACH (finding, &linter->findings)
        report_error(driver, &finding->place, "%s [%s]", finding->message, finding->kind);
    if (!linter->survey.complete)
        report(driver, SEVERITY_WARNING, NULL,
               "stopped at the limit of %d sets of options; unreachable variants are not reported",
               SURVEY_LIMIT);
    uint32_t count = linter->findings.count;
    buffer_printf(&driver->output, "%s: %u finding%s in %u sets of options\n", linter->config->path,
                  count, count == 1 ? "" : "s", linter->survey.tried);
}

bool run_lint(struct driver *driver, const struct config *config, const struct options *options)
{
    struct linter linter = {.driver = driver, .config = config};
    const struct survey *survey = &linter.survey;
    if (!survey_config(driver, config, &linter.survey))
        return false;
    VEC_FOR_EACH (mapping, &config->mappings)
        check_mapping(&linter, mapping);
    for (uint32_t i = 0; i < config->variants.count; i++)
        check_variant(&linter, &config->variants.items[i], &survey->variants[i]);
    VEC_FOR_EACH (target, &config->targets)
        check_target(&linter, target);
    if (survey->uncovered > 0)
        find(&linter, "uncovered", (struct place){0},
             "%u sets of options get no library, such as: %s", survey->uncovered,
             list_join(driver->arena, &survey->uncovered_examples, "; "));
    (option_given(options, OPTION_JSON) ? put_json : put_text)(&linter);
    return linter.findings.count == 0;
}
