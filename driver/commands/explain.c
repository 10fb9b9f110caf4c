/* explain.c: says what each mapping did, and why each variant won or lost. */
#include "driver/commands/commands.h"
#include "driver/commands/describe.h"
#include "driver/text.h"

static const text_list *added_flags(const struct mapping *mapping,
                                    const struct mapping_outcome *outcome)
{
    return outcome->fired ? &mapping->flags : &mapping->no_match_flags;
}

static const char *mapping_reason(struct arena *arena, const struct mapping *mapping,
                                  const struct mapping_outcome *outcome, const text_list *given)
{
    if (outcome->matched != NULL)
        return arena_printf(arena, "'%s' matches %s", mapping->pattern->text, outcome->matched);
    const struct condition *failure = condition_failure(&mapping->when, given);
    if (failure == NULL && mapping->pattern != NULL)
        return arena_printf(arena, "'%s' matches no flag", mapping->pattern->text);
    struct buffer text = {.arena = arena};
    condition_put(&text, failure != NULL ? failure : &mapping->when, false);
    buffer_puts(&text, failure != NULL ? " does not hold" : " holds");
    return buffer_text(&text);
}

static const char *flag_origin(struct arena *arena, const struct config *config,
                               const struct selection *selection, const char *flag)
{
    for (uint32_t i = 0; i < config->mappings.count && !sorted_has(&selection->given, flag); i++) {
        const struct mapping *mapping = &config->mappings.items[i];
        if (list_has(added_flags(mapping, &selection->mappings[i]), flag))
            return arena_printf(arena, "%s (from the mapping on line %u)", flag,
                                mapping->place.line);
    }
    return flag;
}

static const char *variant_reason(struct arena *arena, const struct config *config,
                                  const struct selection *selection, const struct variant *variant)
{
    const char *loss = selection_loss(arena, config, selection, variant);
    if (loss != NULL)
        return loss;
    text_list reasons = {0};
    VEC_FOR_EACH (flag, &variant->flags)
        VEC_PUSH(arena, &reasons, flag_origin(arena, config, selection, *flag));
    if (!condition_is_empty(&variant->when)) {
        struct buffer text = {.arena = arena};
        condition_put(&text, &variant->when, false);
        VEC_PUSH(arena, &reasons, buffer_text(&text));
    }
    if (variant->group != 0)
        VEC_PUSH(arena, &reasons,
                 text_concat(arena, "the last match in the group ",
                             config->groups.items[variant->group - 1]));
    return reasons.count == 0 ? "it always matches" : list_join(arena, &reasons, ", ");
}

static void explain_as_json(struct driver *driver, const struct config *config,
                            const struct plan *plan)
{
    const struct selection *selection = &plan->selection;
    struct json_writer json = json_begin(&driver->output, "hlsl-explanation");
    json_text(&json, "configuration", config->path);
    describe_selection(&json, plan);
    json_open(&json, "mappings", '[');
    const struct mapping_outcome *outcome = selection->mappings;
    VEC_FOR_EACH (mapping, &config->mappings) {
        json_open(&json, NULL, '{');
        describe_place(&json, &mapping->place);
        json_bool(&json, "fired", outcome->fired);
        json_text(&json, "reason",
                  mapping_reason(driver->arena, mapping, outcome, &selection->given));
        json_texts(&json, "added", added_flags(mapping, outcome++));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_open(&json, "variants", '[');
    VEC_FOR_EACH (variant, &config->variants) {
        json_open(&json, NULL, '{');
        json_text(&json, "dir", variant->dir);
        json_text(&json, "error", variant->error);
        describe_place(&json, &variant->place);
        json_bool(&json, "selected", selection_has(selection, variant));
        json_text(&json, "reason", variant_reason(driver->arena, config, selection, variant));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

static void explain_as_text(struct driver *driver, const struct config *config,
                            const struct selection *selection)
{
    struct arena *arena = driver->arena;
    struct buffer *out = &driver->output;
    buffer_printf(out, "configuration: %s\nflags: %s\n", config->path,
                  list_join(arena, &selection->given, " "));
    const struct mapping_outcome *outcome = selection->mappings;
    buffer_puts(out, config->mappings.count > 0 ? "mappings:\n" : "");
    VEC_FOR_EACH (mapping, &config->mappings) {
        const text_list *added = added_flags(mapping, outcome);
        buffer_printf(out, "  line %u: %s%s%s\n", mapping->place.line,
                      mapping_reason(arena, mapping, outcome++, &selection->given),
                      added->count > 0 ? ", which adds " : "", list_join(arena, added, " "));
    }
    buffer_puts(out, "variants:\n");
    VEC_FOR_EACH (variant, &config->variants)
        buffer_printf(out, "  %-4s %s: %s\n", selection_has(selection, variant) ? "won" : "lost",
                      variant_label(arena, variant),
                      variant_reason(arena, config, selection, variant));
}

bool run_explain(struct driver *driver, const struct config *config, const struct plan *plan)
{
    if (option_given(&plan->options, OPTION_JSON))
        explain_as_json(driver, config, plan);
    else
        explain_as_text(driver, config, &plan->selection);
    return true;
}
