/* compile.c: one compilation, and its outputs. */
#include "driver/commands/commands.h"
#include "driver/commands/outputs.h"
#include "driver/text.h"

enum {
    BYTES_PER_LINE = 12
};

static bool is_identifier(const char *text)
{
    for (const char *next = text; *next != '\0'; next++)
        if (!is_ascii_letter(*next) && !is_ascii_digit(*next) && *next != '_')
            return false;
    return !is_ascii_digit(text[0]);
}

static bool add_header(struct driver *driver, struct outputs *outputs, const struct plan *plan,
                       const struct buffer *object)
{
    static const char digits[] = "0123456789abcdef";
    const char *name = option_or(&plan->options, OPTION_VARIABLE,
                                 text_concat(driver->arena, "g_", plan->request.entry_point));
    if (!is_identifier(name))
        return report_error(driver, NULL, "'%s' cannot name an array in C; choose another with -Vn",
                            name);
    struct buffer header = {.arena = driver->arena};
    buffer_printf(&header, "const unsigned char %s[] = {", name);
    for (size_t i = 0; i < object->size; i++) {
        uint8_t byte = object->bytes[i];
        char item[] = {' ', '0', 'x', digits[byte >> 4], digits[byte & 15], ','};
        buffer_puts(&header, i % BYTES_PER_LINE == 0 ? "\n " : "");
        buffer_append(&header, item, sizeof item - (i + 1 == object->size));
    }
    buffer_puts(&header, "\n};\n");
    outputs_add(driver, outputs, plan->options.last[OPTION_HEADER_FILE], header);
    return true;
}

static void warn(struct driver *driver, const struct options *options, const char *message)
{
    if (!option_given(options, OPTION_NO_WARNINGS))
        report(driver, SEVERITY_WARNING, NULL, "%s", message);
}

static bool add_products(struct driver *driver, struct outputs *outputs, const struct plan *plan,
                         const struct buffer *output)
{
    const struct options *options = &plan->options;
    const char *object_path = options->last[OPTION_OBJECT_FILE];
    bool wants_header = option_given(options, OPTION_HEADER_FILE);
    if (option_given(options, OPTION_PREPROCESS)) {
        if (object_path != NULL || wants_header)
            warn(driver, options, "-P writes no object; -Fi names its output");
        const char *beside = path_beside_source(driver, options, ".i");
        outputs_add(driver, outputs, option_or(options, OPTION_TEXT_FILE, beside), *output);
        return true;
    }
    if (option_given(options, OPTION_DEBUG_FILE))
        warn(driver, options, "-Fd writes nothing: debug information is not produced");
    if (object_path != NULL)
        outputs_add(driver, outputs, object_path, *output);
    else if (plan->request.goal == GOAL_HIGH_LEVEL_IR || plan->request.goal == GOAL_OPTIMIZED_IR)
        buffer_append(&driver->output, output->bytes, output->size);
    else if (plan->request.goal == GOAL_OBJECT && !wants_header)
        warn(driver, options, "the shader compiles, but no output is named with -Fo or -Fh");
    return !wants_header || add_header(driver, outputs, plan, output);
}

bool run_compile(struct driver *driver, const struct config *config, const struct options *options)
{
    struct plan plan = {.options = *options};
    struct product product;
    if (!plan_select(driver, config, &plan) || !plan_request(driver, config, &plan) ||
        !plan_compile(driver, &plan, &product))
        return false;
    struct outputs outputs = {.source = options->input};
    outputs_add_inputs(driver, &outputs, config, &plan, &product);
    return add_products(driver, &outputs, &plan, &product.output) &&
           outputs_add_reports(driver, &outputs, options, &product) &&
           outputs_write(driver, &outputs);
}
