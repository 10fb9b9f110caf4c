/* yaml.c: reads shaders.yaml. docs/building.md describes the keys. */
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/multilib/schema.h"
#include "driver/text.h"

/* The first keys may stand at the top of the file and in a shader alike. */
enum {
    OPTIONS,
    DEFINES,
    INCLUDE_DIRS,
    VARIANTS,
    SHARED_KEY_COUNT
};
#define SHARED_KEYS                                                          \
    {"Options", KEY_LIST}, {"Defines", KEY_LIST}, {"IncludeDirs", KEY_LIST}, \
    {                                                                        \
        "Variants", KEY_LIST                                                 \
    }

struct scope {
    text_list options;
    variant_list variants;
};

struct reader {
    struct loader loader;
    struct build *build;
    const char *folder;
};

struct axis {
    const char *name;
    text_list values, defines; /* a define is NULL where the macro is left undefined */
    uint32_t choice;
};

/* It holds when the axis takes one of the marked values. */
struct clause {
    const struct axis *axis;
    bool *marks;
};

typedef VEC(struct clause) exclusion;

struct space {
    VEC(struct axis) axes;
    VEC(exclusion) exclusions;
};

static bool read_variants(struct reader *reader, const struct node *list, variant_list *variants)
{
    struct build *build = reader->build;
    struct driver trial = driver_trial(build->driver, build->arena);
    text_list dirs = {0};
    if (list == NULL || !read_texts(&reader->loader, list, &dirs))
        return list == NULL;
    *variants = dirs.count > 0 ? built_variants(build->arena, build->config) : (variant_list){0};
    return narrow_variants(&trial, variants, &dirs) ||
           report_error(build->driver, &list->place, "%s", trial.diagnostics.items[0].message);
}

static bool read_scope(struct reader *reader, const struct node *const *values, struct scope *scope)
{
    struct arena *arena = reader->build->arena;
    text_list options = {0}, defines = {0}, folders = {0}, all = {0};
    if (!read_texts(&reader->loader, values[OPTIONS], &options) ||
        !read_texts(&reader->loader, values[DEFINES], &defines) ||
        !read_texts(&reader->loader, values[INCLUDE_DIRS], &folders))
        return false;
    list_append(arena, &all, &scope->options);
    list_append(arena, &all, &options);
    VEC_FOR_EACH (define, &defines)
        VEC_PUSH(arena, &all, text_concat(arena, "-D", *define));
    VEC_FOR_EACH (folder, &folders)
        VEC_PUSH(arena, &all, text_concat(arena, "-I", path_join(arena, reader->folder, *folder)));
    scope->options = all;
    return read_variants(reader, values[VARIANTS], &scope->variants);
}

/* A lone value counts as a list of one. */
static bool read_values(struct driver *driver, const struct node *node, const struct node **first,
                        uint32_t *count)
{
    *first = node->kind == NODE_LIST ? node->children : node;
    *count = node->kind == NODE_LIST ? node->count : 1;
    for (uint32_t i = 0; i < *count; i++)
        if ((*first)[i].text == NULL || strpbrk((*first)[i].text, "\r\n") != NULL)
            return report_error(driver, &(*first)[i].place, "a value must be one line of text");
    return *count > 0 || report_error(driver, &node->place, "expected at least one value");
}

static const char *value_text(const struct node *value)
{
    return value->kind == NODE_NULL ? "~" : value->text;
}

static bool read_axis(struct driver *driver, const struct node *name, struct space *space)
{
    struct arena *arena = driver->arena;
    if (name->text == NULL || name->text[0] == '\0' || is_ascii_digit(name->text[0]) ||
        name->text[define_name_length(name->text)] != '\0')
        return report_error(driver, &name->place, "an axis must have the name of a macro");
    VEC_FOR_EACH (other, &space->axes)
        if (text_equal(other->name, name->text))
            return report_error(driver, &name->place, "the axis '%s' is repeated", name->text);
    struct axis axis = {.name = name->text};
    const struct node *values;
    uint32_t count;
    if (!read_values(driver, name + 1, &values, &count))
        return false;
    for (const struct node *value = values; value < values + count; value++) {
        VEC_PUSH(arena, &axis.values, value_text(value));
        VEC_PUSH(arena, &axis.defines,
                 value->kind == NODE_NULL ? NULL
                                          : arena_printf(arena, "%s=%s", axis.name, value->text));
    }
    VEC_PUSH(arena, &space->axes, axis);
    return true;
}

static bool read_clause(struct driver *driver, const struct node *name, const struct space *space,
                        struct clause *clause)
{
    text_list names = {0};
    VEC_FOR_EACH (axis, &space->axes) {
        VEC_PUSH(driver->arena, &names, axis->name);
        if (name->text != NULL && text_equal(axis->name, name->text))
            clause->axis = axis;
    }
    if (clause->axis == NULL)
        return report_unknown(driver, &name->place, "axis", name->text != NULL ? name->text : "",
                              &names);
    const text_list *known = &clause->axis->values;
    const struct node *values;
    uint32_t count;
    if (!read_values(driver, name + 1, &values, &count))
        return false;
    clause->marks = ARENA_ARRAY(driver->arena, bool, known->count);
    for (const struct node *value = values; value < values + count; value++) {
        if (!list_has(known, value_text(value)))
            return report_unknown(driver, &value->place, "value", value_text(value), known);
        for (uint32_t i = 0; i < known->count; i++)
            clause->marks[i] |= text_equal(known->items[i], value_text(value));
    }
    return true;
}

static bool expect_axes(struct driver *driver, const struct node *map)
{
    return map->kind == NODE_MAP ||
           report_error(driver, &map->place, "expected a map from macros to their values");
}

static bool read_space(struct driver *driver, const struct node *axes, const struct node *rules,
                       struct space *space)
{
    if (axes != NULL && !expect_axes(driver, axes))
        return false;
    for (uint32_t i = 0; axes != NULL && i < axes->count; i += 2)
        if (!read_axis(driver, &axes->children[i], space))
            return false;
    for (uint32_t i = 0; rules != NULL && i < rules->count; i++) {
        const struct node *rule = &rules->children[i];
        exclusion clauses = {0};
        if (!expect_axes(driver, rule))
            return false;
        for (uint32_t child = 0; child < rule->count; child += 2) {
            VEC_PUSH(driver->arena, &clauses, (struct clause){0});
            if (!read_clause(driver, &rule->children[child], space, &VEC_LAST(&clauses)))
                return false;
        }
        VEC_PUSH(driver->arena, &space->exclusions, clauses);
    }
    return true;
}

static bool is_excluded(const struct space *space)
{
    VEC_FOR_EACH (clauses, &space->exclusions) {
        bool holds = true;
        VEC_FOR_EACH (clause, clauses)
            holds &= clause->marks[clause->axis->choice];
        if (holds)
            return true;
    }
    return false;
}

/* False when it is back at the first combination. */
static bool advance(struct space *space)
{
    for (uint32_t i = space->axes.count; i-- > 0;) {
        struct axis *axis = &space->axes.items[i];
        if (++axis->choice < axis->values.count)
            return true;
        axis->choice = 0;
    }
    return false;
}

static bool add_permutations(struct build *build, const struct place *place, const char *name,
                             const struct recipe *recipe, struct space *space)
{
    do {
        if (is_excluded(space))
            continue;
        text_list defines = {0};
        VEC_RESERVE(build->arena, &defines, space->axes.count);
        VEC_FOR_EACH (axis, &space->axes)
            if (axis->defines.items[axis->choice] != NULL)
                VEC_PUSH(build->arena, &defines, axis->defines.items[axis->choice]);
        if (!add_job(build, place, name, recipe, defines))
            return false;
    } while (advance(space));
    return true;
}

static bool is_axis(const struct space *space, const char *define)
{
    size_t length = define_name_length(define);
    VEC_FOR_EACH (axis, &space->axes)
        if (strlen(axis->name) == length && strncmp(axis->name, define, length) == 0)
            return true;
    return false;
}

/* An axis takes the place of any other definition of its macro. */
static text_list without_axes(struct arena *arena, const text_list *options,
                              const struct space *space)
{
    text_list kept = {0};
    for (uint32_t i = 0; i < options->count; i++) {
        const char *define = text_after(options->items[i], "-D");
        bool is_apart = define != NULL && *define == '\0' && i + 1 < options->count;
        if (define != NULL && is_axis(space, is_apart ? options->items[i + 1] : define))
            i += is_apart;
        else
            VEC_PUSH(arena, &kept, options->items[i]);
    }
    return kept;
}

static bool read_shader(struct reader *reader, const struct node *map, struct scope scope)
{
    enum {
        SOURCE = SHARED_KEY_COUNT,
        PROFILE,
        ENTRY,
        NAME,
        AXES,
        EXCLUDE
    };
    static const struct key keys[] = {SHARED_KEYS,
                                      {"File", KEY_REQUIRED | KEY_TEXT},
                                      {"Profile", KEY_REQUIRED | KEY_TEXT},
                                      {"Entry", KEY_TEXT},
                                      {"Name", KEY_TEXT},
                                      {"Axes", 0},
                                      {"Exclude", KEY_LIST}};
    const struct node *values[COUNT_OF(keys)];
    struct build *build = reader->build;
    struct arena *arena = build->arena;
    struct space space = {0};
    if (!read_keys(&reader->loader, map, keys, COUNT_OF(keys), values) ||
        !read_scope(reader, values, &scope) ||
        !read_space(build->driver, values[AXES], values[EXCLUDE], &space))
        return false;
    if (scope.variants.count == 0)
        scope.variants = (variant_list){ARENA_NEW(arena, const struct variant *), 1, 1};
    double count = scope.variants.count;
    VEC_FOR_EACH (axis, &space.axes)
        count *= axis->values.count;
    if (!count_jobs(build, &map->place, count))
        return false;

    const char *source = values[SOURCE]->text;
    const char *entry = values[ENTRY] != NULL ? values[ENTRY]->text : "main";
    const char *name =
        values[NAME] != NULL ? values[NAME]->text : shader_name(arena, source, entry, false);
    scope.options = without_axes(arena, &scope.options, &space);
    VEC_PUSH(arena, &scope.options, text_concat(arena, "-T", values[PROFILE]->text));
    VEC_PUSH(arena, &scope.options, text_concat(arena, "-E", entry));
    VEC_PUSH(arena, &scope.options, source_argument(arena, reader->folder, source));
    uint32_t earlier = build->jobs.count;
    VEC_FOR_EACH (variant, &scope.variants) {
        const struct recipe *recipe = make_recipe(build, &map->place, *variant, &scope.options);
        if (build->driver->error_count > 0 ||
            (recipe != NULL && !add_permutations(build, &map->place, name, recipe, &space)))
            return false;
    }
    return build->jobs.count > earlier ||
           report_error(build->driver, &map->place, "no permutation of this shader is left");
}

static bool read_outputs(struct reader *reader, const struct node *list)
{
    struct build *build = reader->build;
    text_list names = {0}, known = text_split(build->arena, "files headers pack", " ");
    if (!read_texts(&reader->loader, list, &names))
        return false;
    build->outputs = list == NULL ? OUTPUT_FILES | OUTPUT_PACK : 0;
    for (uint32_t i = 0; i < names.count; i++)
        if (!list_has(&known, names.items[i]))
            return report_unknown(build->driver, &list->children[i].place, "output", names.items[i],
                                  &known);
    for (uint32_t i = 0; i < known.count; i++)
        build->outputs |= (unsigned)list_has(&names, known.items[i]) << i;
    return true;
}

bool read_yaml_build(struct build *build, const struct text_file *file)
{
    enum {
        FORMAT = SHARED_KEY_COUNT,
        OUTPUTS,
        SHADERS
    };
    static const struct key keys[] = {SHARED_KEYS,
                                      {"BuildVersion", KEY_REQUIRED | KEY_TEXT},
                                      {"Outputs", KEY_LIST},
                                      {"Shaders", KEY_REQUIRED | KEY_LIST}};
    const struct node *values[COUNT_OF(keys)];
    struct reader reader = {
        {.driver = build->driver}, build, path_folder(build->arena, file->path)};
    struct scope scope = {0};
    const struct node *root = document_read(build->driver, file);
    if (root == NULL || !read_keys(&reader.loader, root, keys, COUNT_OF(keys), values))
        return false;
    if (!text_equal(values[FORMAT]->text, "1"))
        return report_error(build->driver, &values[FORMAT]->place,
                            "this release reads only BuildVersion 1");
    if (!read_scope(&reader, values, &scope) || !read_outputs(&reader, values[OUTPUTS]))
        return false;
    settings_add_options(build->arena, build->settings, reader.folder, &scope.options);
    build->options = scope.options;
    for (uint32_t i = 0; i < values[SHADERS]->count; i++)
        if (!read_shader(&reader, &values[SHADERS]->children[i], scope))
            return false;
    return true;
}
