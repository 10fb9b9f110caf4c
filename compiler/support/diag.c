/* diag.c: which diagnostics are kept, how severe each is, and the notes that lead to it. */
#include "compiler/support/diag.h"

#include "compiler/support/map.h"

enum {
    MAX_ERRORS_SHOWN = 50,
    MAX_WARNINGS_SHOWN = 1000,
    MAX_TRAIL_NOTES = 8,
    RECENT_DIAGNOSTICS = 32, /* enough to see past a warning's notes */
};

enum warning_trait {
    WARNING_OWN = 1, /* DXC does not give it, so only its name makes it an error */
    WARNING_OFF = 2, /* given only on request */
    WARNING_IS_ERROR = 4,
};

/* Only warnings that have a trait, or answer to a second name, need a row. */
static const struct warning_info {
    char name[28], group[20];
    uint8_t traits;
} warning_infos[] = {
    {"uninitialized", "", WARNING_OWN},
    {"nonportable-include-path", "", WARNING_OWN},
    {"portability", "", WARNING_OWN},
    {"ignored-pragmas", "", WARNING_OWN},
    {"unknown-pragmas", "all", WARNING_OFF},
    {"undef", "", WARNING_OFF},
    {"return-type", "", WARNING_IS_ERROR},
    {"literal-conversion", "conversion", 0},
    {"constant-conversion", "conversion", 0},
    {"float-conversion", "conversion", 0},
    {"unused-value", "unused", 0},
    {"unused-comparison", "unused-value", 0},
    {"shift-op-parentheses", "parentheses", 0},
    {"parentheses-equality", "parentheses", 0},
};

/* Settings form lists from the newest back, which share their tails. */
struct setting {
    const struct setting *earlier;
    const char *text;
};

struct pragma_mark {
    source_loc loc;
    const struct setting *settings;
};

typedef VEC(struct pragma_mark) mark_list;

struct diag_policy {
    const struct setting *options, *pragmas;
    VEC(const struct setting *) pushed;
    struct map marks;      /* a mark_list in the order read, by the start of its file */
    struct map treatments; /* by a pragma's setting and a warning's name */
    struct map reported;
    source_loc last_file;
    uint32_t errors_shown, warnings_shown;
    bool dropping_notes;
};

void diag_init(struct diag *diag, struct arena *arena, struct sources *sources)
{
    *diag = (struct diag){.arena = arena, .sources = sources};
    diag->policy = ARENA_NEW(arena, struct diag_policy);
}

static const struct setting *add_setting(struct diag *diag, const struct setting *earlier,
                                         const char *text)
{
    struct setting *setting = ARENA_NEW(diag->arena, struct setting);
    *setting = (struct setting){earlier, arena_text(diag->arena, text, strlen(text))};
    return setting;
}

void diag_configure(struct diag *diag, const char *setting)
{
    diag->policy->options = add_setting(diag, diag->policy->options, setting);
}

void diag_pragma_resume(struct diag *diag, source_loc loc)
{
    struct diag_policy *policy = diag->policy;
    if (policy->pragmas == NULL && policy->marks.count == 0)
        return;
    loc = source_file_loc(diag->sources, loc);
    source_loc start = loc != NO_LOC ? source_start(diag->sources, loc) : NO_LOC;
    mark_list *marks = map_get(&policy->marks, start);
    if (marks == NULL) {
        marks = ARENA_NEW(diag->arena, mark_list);
        map_put(diag->arena, &policy->marks, start, marks);
    }
    VEC_PUSH(diag->arena, marks, (struct pragma_mark){loc, policy->pragmas});
}

void diag_pragma(struct diag *diag, source_loc loc, const char *setting)
{
    diag->policy->pragmas = add_setting(diag, diag->policy->pragmas, setting);
    diag_pragma_resume(diag, loc);
}

void diag_pragma_push(struct diag *diag)
{
    VEC_PUSH(diag->arena, &diag->policy->pushed, diag->policy->pragmas);
}

bool diag_pragma_pop(struct diag *diag, source_loc loc)
{
    struct diag_policy *policy = diag->policy;
    if (policy->pushed.count == 0)
        return false;
    policy->pragmas = policy->pushed.items[--policy->pushed.count];
    diag_pragma_resume(diag, loc);
    return true;
}

static uint32_t count_marks_up_to(const mark_list *marks, source_loc loc)
{
    uint32_t low = 0, high = marks != NULL ? marks->count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (marks->items[middle].loc <= loc)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const struct setting *pragmas_at(const struct diag *diag, source_loc loc)
{
    const struct diag_policy *policy = diag->policy;
    loc = source_file_loc(diag->sources, loc);
    while (loc != NO_LOC && policy->marks.count > 0) {
        const mark_list *marks = map_get(&policy->marks, source_start(diag->sources, loc));
        uint32_t count = count_marks_up_to(marks, loc);
        if (count > 0)
            return marks->items[count - 1].settings;
        loc = source_included_from(diag->sources, loc);
    }
    return NULL;
}

static struct warning_info info_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(warning_infos); i++) {
        if (text_equal(warning_infos[i].name, name))
            return warning_infos[i];
    }
    return (struct warning_info){0};
}

static bool take_prefix(const char **text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

enum answer {
    UNSAID,
    YES,
    NO
};

struct treatment {
    enum answer shown, is_error, all_are_errors;
};

static void answer(enum answer *question, bool yes)
{
    if (*question == UNSAID)
        *question = yes ? YES : NO;
}

/* Settings are heard from the newest back: the first that speaks to a question answers it. */
static void consult(struct treatment *treatment, const struct setting *setting, const char *name,
                    const struct warning_info *info)
{
    const char *group = info->group, *subject = setting->text;
    bool is_warning = !(info->traits & WARNING_IS_ERROR);
    bool yes = !take_prefix(&subject, "no-");
    if (text_equal(subject, "error")) {
        answer(&treatment->all_are_errors, yes);
        return;
    }
    bool about_error = take_prefix(&subject, "error=");
    if (!text_equal(subject, name) && !(is_warning && text_equal(subject, "everything")) &&
        (group[0] == '\0' || !text_equal(subject, group)))
        return;
    if (about_error)
        answer(&treatment->is_error, yes);
    if (yes || !about_error)
        answer(&treatment->shown, yes);
}

static void inherit(enum answer *question, enum answer earlier)
{
    if (earlier != UNSAID)
        answer(question, earlier == YES);
}

/* The result is remembered, so that the next warning hears only the pragmas since this one. */
static struct treatment consult_pragmas(const struct diag *diag, const struct setting *newest,
                                        const char *name, const struct warning_info *info)
{
    struct treatment treatment = {UNSAID, UNSAID, UNSAID};
    struct map *treatments = &diag->policy->treatments;
    if (newest == NULL)
        return treatment;
    uint64_t name_hash = hash_bytes(name, strlen(name));
    for (const struct setting *setting = newest; setting != NULL; setting = setting->earlier) {
        const struct treatment *known = map_get(treatments, name_hash ^ pointer_key(setting));
        if (known != NULL && setting == newest)
            return *known;
        if (known != NULL) {
            inherit(&treatment.shown, known->shown);
            inherit(&treatment.is_error, known->is_error);
            inherit(&treatment.all_are_errors, known->all_are_errors);
            break;
        }
        consult(&treatment, setting, name, info);
    }
    map_put(diag->arena, treatments, name_hash ^ pointer_key(newest),
            arena_copy(diag->arena, &treatment, sizeof treatment));
    return treatment;
}

/* False if the warning is not to be given. */
static bool find_severity(const struct diag *diag, source_loc loc, const char *name,
                          enum severity *severity)
{
    struct warning_info info = info_of(name);
    struct treatment treatment = consult_pragmas(diag, pragmas_at(diag, loc), name, &info);
    for (const struct setting *option = diag->policy->options; option != NULL;
         option = option->earlier)
        consult(&treatment, option, name, &info);
    answer(&treatment.shown, !(info.traits & WARNING_OFF));
    answer(&treatment.is_error,
           (info.traits & WARNING_IS_ERROR) ||
               (treatment.all_are_errors == YES && !(info.traits & WARNING_OWN)));
    *severity = treatment.is_error == YES ? SEVERITY_ERROR : SEVERITY_WARNING;
    return treatment.shown == YES;
}

const char *diag_copy_line(struct arena *arena, const diagnostic_list *list,
                           const struct source_position *position)
{
    for (uint32_t back = 1; back <= MIN(list->count, (uint32_t)RECENT_DIAGNOSTICS); back++) {
        const struct source_position *earlier = &list->items[list->count - back].position;
        if (earlier->line_text != NULL && earlier->line_length == position->line_length &&
            memcmp(earlier->line_text, position->line_text, position->line_length) == 0)
            return earlier->line_text;
    }
    return arena_text(arena, position->line_text, position->line_length);
}

static void append(struct diag *diag, enum severity severity, source_loc loc, const char *message,
                   const char *warning_name)
{
    struct source_position position = source_resolve(diag->sources, loc);
    if (position.path != NULL) {
        position.path = arena_text(diag->arena, position.path, strlen(position.path));
        position.line_text = diag_copy_line(diag->arena, &diag->list, &position);
    }
    VEC_PUSH(diag->arena, &diag->list,
             (struct diagnostic){severity, position, message, warning_name});
}

static void note_macros(struct diag *diag, source_loc loc)
{
    struct source_expansion steps[MAX_TRAIL_NOTES];
    uint32_t count = 0;
    while (count < MAX_TRAIL_NOTES && source_find_expansion(diag->sources, loc, &steps[count]))
        loc = steps[count++].use;
    while (count-- > 0 && diag->names != NULL) {
        const char *macro = name_text(diag->names, steps[count].macro);
        append(diag, SEVERITY_NOTE, steps[count].spelled,
               arena_printf(diag->arena, "expanded from macro '%s'", macro), NULL);
    }
}

/* The way into a file is told once for a run of diagnostics in it. */
static void note_includes(struct diag *diag, source_loc loc)
{
    loc = source_file_loc(diag->sources, loc);
    if (loc == NO_LOC || source_start(diag->sources, loc) == diag->policy->last_file)
        return;
    diag->policy->last_file = source_start(diag->sources, loc);
    for (uint32_t i = 0; i < MAX_TRAIL_NOTES; i++) {
        loc = source_included_from(diag->sources, loc);
        if (loc == NO_LOC)
            return;
        append(diag, SEVERITY_NOTE, loc, "in the file included here", NULL);
    }
}

static bool is_repeat(struct diag *diag, source_loc loc, const char *message)
{
    uint64_t key = hash_mix(hash_bytes(message, strlen(message)), loc);
    if (map_get_number(&diag->policy->reported, key) != 0)
        return true;
    map_put_number(diag->arena, &diag->policy->reported, key, 1);
    return false;
}

PRINTF_LIKE(5, 0)
static void report(struct diag *diag, enum severity severity, source_loc loc, const char *name,
                   const char *format, va_list arguments)
{
    struct diag_policy *policy = diag->policy;
    bool is_error = severity == SEVERITY_ERROR;
    uint32_t *shown = is_error ? &policy->errors_shown : &policy->warnings_shown;
    uint32_t limit = is_error ? MAX_ERRORS_SHOWN : MAX_WARNINGS_SHOWN;
    diag->error_count += is_error;
    policy->dropping_notes = true;
    if (diag->muted > 0 || *shown > limit)
        return;
    const char *message = arena_vprintf(diag->arena, format, arguments);
    if (is_repeat(diag, loc, message))
        return;
    if (++*shown > limit) {
        append(diag, SEVERITY_NOTE, NO_LOC,
               is_error ? "further errors are not shown" : "further warnings are not shown", NULL);
        return;
    }
    policy->dropping_notes = false;
    append(diag, severity, loc, message, name);
    note_macros(diag, loc);
    note_includes(diag, loc);
    const struct diag_trail *step = diag->trail;
    for (uint32_t i = 0; step != NULL && i < MAX_TRAIL_NOTES; step = step->outer, i++)
        append(diag, SEVERITY_NOTE, step->loc, step->message, NULL);
}

void diag_verror(struct diag *diag, source_loc loc, const char *format, va_list arguments)
{
    report(diag, SEVERITY_ERROR, loc, NULL, format, arguments);
}

void diag_error(struct diag *diag, source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_verror(diag, loc, format, arguments);
    va_end(arguments);
}

void diag_warning(struct diag *diag, source_loc loc, const char *name, const char *format, ...)
{
    enum severity severity;
    diag->policy->dropping_notes = true;
    if (diag->muted > 0 || !find_severity(diag, loc, name != NULL ? name : "", &severity))
        return;
    va_list arguments;
    va_start(arguments, format);
    report(diag, severity, loc, name, format, arguments);
    va_end(arguments);
}

void diag_note(struct diag *diag, source_loc loc, const char *format, ...)
{
    if (diag->policy->dropping_notes || diag->muted > 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    append(diag, SEVERITY_NOTE, loc, arena_vprintf(diag->arena, format, arguments), NULL);
    va_end(arguments);
}
