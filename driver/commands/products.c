/* products.c: which files a product becomes. */
#include "driver/commands/outputs.h"

#include "compiler/support/path.h"
#include "driver/commands/c_header.h"
#include "driver/text.h"

/* Builds that pass one of the optional ones for every shader must keep working. */
static const struct {
    char name[20];
    bool is_optional;
} side_info[SIDE_COUNT] = {
    [SIDE_DISASSEMBLY] = {"disassembly", false},
    [SIDE_REFLECTION] = {"binary reflection", false},
    [SIDE_REFLECTION_JSON] = {"JSON reflection", false},
    [SIDE_ROOT_SIGNATURE] = {"root signature", true},
    [SIDE_HASH] = {"hash", true},
    [SIDE_DEBUG_DATA] = {"separate debug data", true},
    [SIDE_PRIVATE_DATA] = {"private data", false},
};

static void warn(struct driver *driver, const struct options *options, const char *message)
{
    if (!option_given(options, OPTION_NO_WARNINGS))
        report(driver, SEVERITY_WARNING, NULL, "%s", message);
}

static bool add_header(struct driver *driver, struct outputs *outputs,
                       const struct options *options, const struct buffer *object,
                       const struct buffer *disassembly)
{
    const char *entry_point = option_or(options, OPTION_ENTRY, "main");
    const char *name =
        option_or(options, OPTION_VARIABLE, text_concat(driver->arena, "g_", entry_point));
    struct buffer header = {.arena = driver->arena};
    if (!put_c_header(&header, name, object, disassembly))
        return report_error(driver, NULL, "'%s' cannot name an array in C; choose another with -Vn",
                            name);
    outputs_add(driver, outputs, options->last[OPTION_HEADER_FILE], header);
    return true;
}

static void add_side(struct driver *driver, struct outputs *outputs, const char *path,
                     const struct side_outputs *sides, enum side_output side)
{
    if (side == SIDE_DEBUG_DATA && path_names_folder(path) && sides->debug_name != NULL)
        path = arena_printf(driver->arena, "%.*s/%s", (int)strlen(path) - 1, path,
                            path_name(sides->debug_name));
    outputs_add(driver, outputs, path, sides->contents[side]);
}

void outputs_add_variant_sides(struct driver *driver, struct outputs *outputs,
                               const struct options *options, const struct product *product,
                               const char *folder)
{
    for (enum side_output side = 0; side < SIDE_COUNT; side++) {
        const char *path = options->last[side_option(side)];
        if (path != NULL && product->sides.contents[side].size > 0)
            add_side(driver, outputs, path_join(driver->arena, folder, path), &product->sides,
                     side);
    }
}

static bool add_sides(struct driver *driver, struct outputs *outputs, const struct options *options,
                      const struct side_outputs *sides)
{
    for (enum side_output side = 0; side < SIDE_COUNT; side++) {
        const char *path = options->last[side_option(side)];
        if (path == NULL)
            continue;
        if (sides->contents[side].size > 0) {
            add_side(driver, outputs, path, sides, side);
            continue;
        }
        const char *message =
            arena_printf(driver->arena, "%s writes nothing: the object has no %s",
                         option_spelling(side_option(side)), side_info[side].name);
        if (!side_info[side].is_optional)
            return report_error(driver, NULL, "%s", message);
        warn(driver, options, message);
    }
    return true;
}

static bool add_object(struct driver *driver, struct outputs *outputs,
                       const struct options *options, const struct product *product)
{
    const struct buffer *object = &product->output;
    if (option_given(options, OPTION_EXTRACT_SIGNATURE)) {
        object = &product->sides.contents[SIDE_ROOT_SIGNATURE];
        if (object->size == 0)
            return report_error(driver, NULL, "the object has no root signature to extract");
    }
    if (option_given(options, OPTION_OBJECT_FILE))
        outputs_add(driver, outputs, options->last[OPTION_OBJECT_FILE], *object);
    /* Ninja wants a rule's targets to be declared outputs, which a file named by its hash is not.
     */
    outputs->rule_target =
        option_or(options, OPTION_OBJECT_FILE, options->last[OPTION_HEADER_FILE]);
    const struct buffer *text = &product->sides.contents[SIDE_DISASSEMBLY];
    if (options_print_disassembly(options)) {
        if (text->size == 0)
            warn(driver, options,
                 "this target has no disassembly to print; name an output with -Fo");
        buffer_append(&driver->output, text->bytes, text->size);
    }
    return (!option_given(options, OPTION_HEADER_FILE) ||
            add_header(driver, outputs, options, object, text)) &&
           add_sides(driver, outputs, options, &product->sides);
}

bool outputs_add_product(struct driver *driver, struct outputs *outputs,
                         const struct options *options, const struct product *product)
{
    const char *object_path = options->last[OPTION_OBJECT_FILE];
    enum goal goal = options_goal(options);
    if (goal == GOAL_OBJECT)
        return add_object(driver, outputs, options, product);
    if (option_given(options, OPTION_PREPROCESS)) {
        if (options_name_output(options))
            warn(driver, options, "-P writes no object; -Fi names its output");
        const char *beside = path_beside_source(driver, options, ".i");
        outputs_add(driver, outputs, option_or(options, OPTION_TEXT_FILE, beside), product->output);
    } else if (goal != GOAL_PREPROCESSED_TEXT) {
        /* As for DXC, the IR is its own disassembly. */
        const char *text_path = options->last[OPTION_DISASSEMBLY_FILE];
        for (enum side_output side = 0; side < SIDE_COUNT; side++)
            if (side != SIDE_DISASSEMBLY && option_given(options, side_option(side)))
                warn(driver, options,
                     arena_printf(driver->arena, "%s writes nothing: no object is made",
                                  option_spelling(side_option(side))));
        if (object_path != NULL)
            outputs_add(driver, outputs, object_path, product->output);
        if (text_path != NULL)
            outputs_add(driver, outputs, text_path, product->output);
        if (object_path == NULL && text_path == NULL)
            buffer_append(&driver->output, product->output.bytes, product->output.size);
    }
    return true;
}
