/* select.c: custom flags, then mappings, then variants and their groups. */
#include "driver/multilib/select.h"

#include "compiler/support/path.h"
#include "driver/text.h"

static bool report_unknown_value(struct driver *driver, const struct config *config,
                                 const char *name)
{
    text_list known = {0};
    VEC_FOR_EACH (flag, &config->custom_flags)
        VEC_FOR_EACH (value, &flag->values)
            VEC_PUSH(driver->arena, &known, value->name);
    return report_unknown(driver, NULL, "value of -fmultilib-flag", name, &known);
}

static bool add_given(struct driver *driver, const struct config *config, const text_list *flags,
                      const text_list *custom_values, struct selection *selection)
{
    struct arena *arena = driver->arena;
    text_list names = {0};
    VEC_RESERVE(arena, &selection->given, flags->count + config->custom_flags.count);
    VEC_FOR_EACH (flag, flags) {
        const char *name = text_after(*flag, CUSTOM_FLAG_PREFIX);
        if (name != NULL)
            VEC_PUSH(arena, &names, name);
        else
            VEC_PUSH(arena, &selection->given, *flag);
    }
    list_append(arena, &names, custom_values);
    bool declared = true;
    VEC_FOR_EACH (name, &names)
        if (!config_has_custom_value(config, *name))
            declared = report_unknown_value(driver, config, *name);
    VEC_FOR_EACH (flag, &config->custom_flags) {
        const struct custom_value *value = custom_flag_choose(flag, &names);
        VEC_PUSH(arena, &selection->given, value->flag);
        list_append(arena, &selection->defines, &value->defines);
    }
    list_sort(&selection->given);
    return declared;
}

static bool apply_mappings(struct driver *driver, const struct config *config,
                           struct selection *selection)
{
    struct mapping_outcome *outcome = selection->mappings =
        ARENA_ARRAY(driver->arena, struct mapping_outcome, config->mappings.count);
    VEC_RESERVE(driver->arena, &selection->flags, selection->given.count);
    list_append(driver->arena, &selection->flags, &selection->given);
    VEC_FOR_EACH (mapping, &config->mappings) {
        if (condition_holds(&mapping->when, &selection->given)) {
            if (mapping->pattern != NULL &&
                !pattern_find(driver, mapping->pattern, &selection->given, &outcome->matched))
                return false;
            outcome->fired = mapping->pattern == NULL || outcome->matched != NULL;
        }
        list_append(driver->arena, &selection->flags,
                    outcome->fired ? &mapping->flags : &mapping->no_match_flags);
        outcome++;
    }
    if (selection->flags.count > selection->given.count)
        list_sort(&selection->flags);
    return true;
}

bool variant_matches(const struct variant *variant, const text_list *flags)
{
    return first_missing_flag(&variant->flags, flags) == NULL &&
           condition_holds(&variant->when, flags);
}

bool multilib_select(struct driver *driver, const struct config *config, const text_list *flags,
                     const text_list *custom_values, struct selection *selection)
{
    struct arena *arena = driver->arena;
    *selection = (struct selection){0};
    if (!add_given(driver, config, flags, custom_values, selection) ||
        !apply_mappings(driver, config, selection))
        return false;
    selection->winners = ARENA_ARRAY(arena, const struct variant *, config->groups.count + 1);
    variant_list matches = {0};
    VEC_FOR_EACH (variant, &config->variants) {
        if (!variant_matches(variant, &selection->flags))
            continue;
        VEC_PUSH(arena, &matches, variant);
        selection->winners[variant->group] = variant;
    }
    VEC_FOR_EACH (match, &matches)
        if ((*match)->group == 0 || selection->winners[(*match)->group] == *match)
            VEC_PUSH(arena, (*match)->error != NULL ? &selection->errors : &selection->layers,
                     *match);
    return true;
}

bool selection_has(const struct selection *selection, const struct variant *variant)
{
    VEC_FOR_EACH (selected, variant->error != NULL ? &selection->errors : &selection->layers)
        if (*selected == variant)
            return true;
    return false;
}

const char *variant_label(struct arena *arena, const struct variant *variant)
{
    return variant->dir != NULL ? variant->dir : arena_printf(arena, "\"%s\"", variant->error);
}

const char *selection_loss(struct arena *arena, const struct config *config,
                           const struct selection *selection, const struct variant *variant)
{
    const char *missing = first_missing_flag(&variant->flags, &selection->flags);
    if (missing != NULL)
        return arena_printf(arena, "the flag %s is missing", missing);
    const struct condition *failure = condition_failure(&variant->when, &selection->flags);
    if (failure != NULL) {
        struct buffer text = {.arena = arena};
        condition_put(&text, failure, false);
        return arena_printf(arena, "%s does not hold", buffer_text(&text));
    }
    const struct variant *winner = selection->winners[variant->group];
    if (variant->group == 0 || winner == variant)
        return NULL;
    return arena_printf(arena, "%s comes later in the group %s", variant_label(arena, winner),
                        config->groups.items[variant->group - 1]);
}

const char *selection_refusal(struct arena *arena, const struct config *config,
                              const struct selection *selection, const struct variant *variant)
{
    return selection->errors.count > 0 ? selection->errors.items[0]->error
                                       : selection_loss(arena, config, selection, variant);
}

bool selection_check(struct driver *driver, const struct selection *selection)
{
    VEC_FOR_EACH (variant, &selection->errors) {
        struct source_position position = place_position(&(*variant)->place);
        report_error(driver, NULL, "%s", (*variant)->error);
        position.line_text = NULL;
        report_copy(driver, &(struct diagnostic){SEVERITY_NOTE, position,
                                                 "the configuration says so here", NULL});
    }
    return selection->errors.count == 0;
}

variant_list built_variants(struct arena *arena, const struct config *config)
{
    variant_list variants = {0};
    VEC_FOR_EACH (variant, &config->variants)
        if (config->has_extensions ? variant->is_built : variant->dir != NULL)
            VEC_PUSH(arena, &variants, variant);
    return variants;
}

text_list variant_args(struct arena *arena, const struct variant *variant)
{
    text_list args = {0};
    list_append(arena, &args, &variant->args);
    if (!variant->is_built)
        VEC_FOR_EACH (flag, &variant->flags)
            if (**flag == '-')
                VEC_PUSH(arena, &args, *flag);
    return args;
}

bool check_built_dir(struct driver *driver, const struct variant *variant)
{
    return !path_escapes(driver->arena, variant->dir) ||
           report_error(driver, &variant->place, "the Dir '%s' leads out of the output folder",
                        variant->dir);
}

bool narrow_variants(struct driver *driver, variant_list *variants, const text_list *dirs)
{
    if (dirs->count == 0)
        return true;
    text_list known = {0}, used = {0};
    variant_list kept = {0};
    VEC_FOR_EACH (variant, variants) {
        uint32_t earlier_uses = used.count;
        VEC_PUSH(driver->arena, &known, (*variant)->dir);
        VEC_FOR_EACH (dir, dirs)
            if (variant_is_within(*variant, *dir))
                VEC_PUSH(driver->arena, &used, *dir);
        if (used.count > earlier_uses)
            VEC_PUSH(driver->arena, &kept, *variant);
    }
    *variants = kept;
    VEC_FOR_EACH (dir, dirs)
        if (!list_has(&used, *dir))
            return report_unknown(driver, NULL, "build variant", *dir, &known);
    return true;
}
