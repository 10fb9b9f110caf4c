/* survey.c: a set of options is one choice from each of some axes. Every profile and model is
 * tried, and every target that has flags of its own. Another choice is dropped if no test in the
 * file tells it from an earlier one.
 */
#include "driver/commands/survey.h"

#include "compiler/support/map.h"
#include "driver/text.h"

/* An axis is a list of options. The first is the default. */
static const char option_axes[][96] = {
    "-HV2021 -HV2016 -HV2017 -HV2018 -HV202x",
    "-disable-16bit-types -enable-16bit-types",
    "-Zpc -Zpr",
    "-fvk-use-relaxed-layout -fvk-use-dx-layout -fvk-use-gl-layout -fvk-use-scalar-layout",
    "-fno-debug -Zi -Zs",
    "-O3 -O0 -O1 -O2",
};

struct surveyor {
    struct driver *driver;
    const struct config *config;
    struct survey *survey;
    struct arena scratch;
    VEC(text_list) axes; /* a choice is options with line breaks between them */
    struct set given_seen, flags_seen;
};

static bool is_same_text(const void *a, const void *b)
{
    return text_equal(a, b);
}

static void collect(struct arena *arena, struct set *seen, text_list *all, const text_list *flags)
{
    VEC_FOR_EACH (flag, flags) {
        uint64_t hash = hash_bytes(*flag, strlen(*flag));
        if (set_find(seen, hash, is_same_text, *flag) != NULL)
            continue;
        VEC_PUSH(arena, all, text_copy(arena, *flag));
        set_add(arena, seen, hash, VEC_LAST(all));
    }
}

enum attempt {
    SELECTED,
    REFUSED, /* the options contradict each other */
    RAN_AWAY,
};

/* The plan lives until the next attempt. */
static enum attempt attempt(struct surveyor *surveyor, const text_list *choices, struct plan *plan)
{
    arena_reset(&surveyor->scratch);
    struct driver trial = driver_trial(surveyor->driver, &surveyor->scratch);
    text_list arguments = text_split(trial.arena, list_join(trial.arena, choices, "\n"), "\n");
    if (!options_parse(&trial, &arguments, &plan->options) ||
        !options_normalize(&trial, surveyor->config, &plan->options, &plan->form))
        return REFUSED;
    if (!multilib_select(&trial, surveyor->config, &plan->form.flags, &plan->options.custom_flags,
                         &plan->selection)) {
        report_copy(surveyor->driver, &VEC_LAST(&trial.diagnostics));
        return RAN_AWAY;
    }
    struct arena *arena = surveyor->driver->arena;
    collect(arena, &surveyor->given_seen, &surveyor->survey->given, &plan->selection.given);
    collect(arena, &surveyor->flags_seen, &surveyor->survey->flags, &plan->selection.flags);
    return SELECTED;
}

static void put_answer(struct buffer *answers, bool answer)
{
    buffer_put_u8(answers, answer ? 'y' : 'n');
}

static void put_leaf_answers(struct buffer *answers, const struct condition *condition,
                             const text_list *flags)
{
    if (condition->text != NULL)
        put_answer(answers, condition_holds(condition, flags));
    VEC_FOR_EACH (operand, &condition->operands)
        put_leaf_answers(answers, operand, flags);
}

/* What each test in the file says of the flags that a choice alone brings. */
static bool put_answers(struct surveyor *surveyor, struct buffer *answers, const text_list *flags)
{
    VEC_FOR_EACH (variant, &surveyor->config->variants) {
        VEC_FOR_EACH (flag, &variant->flags)
            put_answer(answers, sorted_has(flags, *flag));
        put_leaf_answers(answers, &variant->when, flags);
    }
    VEC_FOR_EACH (target, &surveyor->config->targets)
        VEC_FOR_EACH (flag, &target->flags)
            put_answer(answers, sorted_has(flags, *flag));
    VEC_FOR_EACH (mapping, &surveyor->config->mappings) {
        const char *found = NULL;
        if (mapping->pattern != NULL &&
            !pattern_find(surveyor->driver, mapping->pattern, flags, &found))
            return false;
        put_answer(answers, found != NULL);
        put_leaf_answers(answers, &mapping->when, flags);
    }
    return true;
}

/* The flags of one choice, under every target, with all else left at its default. */
static bool flags_of_choice(struct surveyor *surveyor, const char *choice, text_list *flags)
{
    struct arena *arena = surveyor->driver->arena;
    VEC_FOR_EACH (target, &surveyor->axes.items[0]) {
        const char *both[] = {*target, choice};
        struct plan plan;
        enum attempt outcome = attempt(surveyor, &(text_list){both, 2, 2}, &plan);
        if (outcome == RAN_AWAY)
            return false;
        if (outcome == SELECTED)
            VEC_FOR_EACH (flag, &plan.selection.given)
                VEC_PUSH(arena, flags, text_copy(arena, *flag));
    }
    list_sort(flags);
    return true;
}

static bool add_distinct_axis(struct surveyor *surveyor, const text_list *choices)
{
    struct arena *arena = surveyor->driver->arena;
    text_list *flags = ARENA_ARRAY(arena, text_list, choices->count);
    for (uint32_t i = 0; i < choices->count; i++)
        if (!flags_of_choice(surveyor, choices->items[i], &flags[i]))
            return false;
    text_list distinct = {0}, answers_seen = {0};
    for (uint32_t i = 0; i < choices->count; i++) {
        const text_list *neighbour = &flags[(i + 1) % choices->count];
        text_list own = {0};
        VEC_FOR_EACH (flag, &flags[i])
            if (!sorted_has(neighbour, *flag))
                VEC_PUSH(arena, &own, *flag);
        struct buffer answers = {.arena = arena};
        if (!put_answers(surveyor, &answers, &own))
            return false;
        if (!list_has(&answers_seen, buffer_text(&answers))) {
            VEC_PUSH(arena, &answers_seen, buffer_text(&answers));
            VEC_PUSH(arena, &distinct, choices->items[i]);
        }
    }
    if (distinct.count > 1)
        VEC_PUSH(arena, &surveyor->axes, distinct);
    return true;
}

static bool make_axes(struct surveyor *surveyor)
{
    struct arena *arena = surveyor->driver->arena;
    const struct config *config = surveyor->config;
    text_list targets = {0}, profiles = {0};
    VEC_FOR_EACH (target, &config->targets)
        list_add_once(arena, &targets, list_join(arena, &target->flags, "\n"));
    VEC_FOR_EACH (model, &config->models)
        VEC_FOR_EACH (profile, &config->profiles)
            if (model->becomes == NULL && model->number >= profile->since)
                VEC_PUSH(arena, &profiles,
                         arena_printf(arena, "-T%s_%s", profile->prefix,
                                      text_replace(arena, model->name, ".", "_")));
    VEC_PUSH(arena, &surveyor->axes, targets);
    if (profiles.count > 0)
        VEC_PUSH(arena, &surveyor->axes, profiles);

    for (size_t i = 0; i < COUNT_OF(option_axes); i++) {
        text_list choices = text_split(arena, option_axes[i], " ");
        if (!add_distinct_axis(surveyor, &choices))
            return false;
    }
    /* An empty argument says nothing. */
    const char *batches[] = {"", option_spelling(OPTION_ALL_VARIANTS)};
    text_list batch_choices = {0};
    list_append(arena, &batch_choices, &(text_list){batches, COUNT_OF(batches), 0});
    if (!add_distinct_axis(surveyor, &batch_choices))
        return false;
    VEC_FOR_EACH (flag, &config->custom_flags) {
        text_list choices = {0};
        VEC_PUSH(arena, &choices, flag->values.items[flag->default_value].flag);
        VEC_FOR_EACH (value, &flag->values)
            list_add_once(arena, &choices, value->flag);
        if (!add_distinct_axis(surveyor, &choices))
            return false;
    }
    return true;
}

static void record(struct surveyor *surveyor, const text_list *choices,
                   const struct selection *selection)
{
    struct arena *arena = surveyor->driver->arena;
    struct survey *survey = surveyor->survey;
    struct variant_record *record = survey->variants;
    VEC_FOR_EACH (variant, &surveyor->config->variants) {
        if (!record->selected && variant_matches(variant, &selection->flags)) {
            record->selected = selection_has(selection, variant);
            record->beaten_by = selection->winners[variant->group];
        }
        record++;
    }
    survey->tried++;
    if (selection->layers.count + selection->errors.count > 0 ||
        survey->uncovered++ >= SURVEY_EXAMPLES)
        return;
    text_list words = text_split(arena, list_join(arena, choices, "\n"), "\n");
    VEC_PUSH(arena, &survey->uncovered_examples, list_join(arena, &words, " "));
}

/* Counts through the axes as an odometer does. */
static bool try_all(struct surveyor *surveyor)
{
    struct arena *arena = surveyor->driver->arena;
    uint32_t count = surveyor->axes.count;
    uint32_t *positions = ARENA_ARRAY(arena, uint32_t, count);
    text_list choices = {ARENA_ARRAY(arena, const char *, count), count, count};
    for (uint32_t round = 0; round < SURVEY_LIMIT && !surveyor->survey->complete; round++) {
        for (uint32_t i = 0; i < count; i++)
            choices.items[i] = surveyor->axes.items[i].items[positions[i]];
        struct plan plan;
        enum attempt outcome = attempt(surveyor, &choices, &plan);
        if (outcome == RAN_AWAY)
            return false;
        if (outcome == SELECTED)
            record(surveyor, &choices, &plan.selection);
        uint32_t axis = 0;
        while (axis < count && ++positions[axis] == surveyor->axes.items[axis].count)
            positions[axis++] = 0;
        surveyor->survey->complete = axis == count;
    }
    return true;
}

bool survey_config(struct driver *driver, const struct config *config, struct survey *survey)
{
    *survey = (struct survey){
        .variants = ARENA_ARRAY(driver->arena, struct variant_record, config->variants.count)};
    struct surveyor surveyor = {.driver = driver, .config = config, .survey = survey};
    arena_init_within(&surveyor.scratch, driver->arena);
    bool finished = make_axes(&surveyor) && try_all(&surveyor);
    list_sort(&survey->given);
    list_sort(&survey->flags);
    return finished;
}
