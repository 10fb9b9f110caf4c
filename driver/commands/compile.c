/* compile.c: one compilation, or one look at an object, and its outputs. */
#include "driver/commands/commands.h"
#include "driver/commands/outputs.h"

bool run_compile(struct driver *driver, const struct config *config, const struct options *options)
{
    struct plan plan = {.options = *options};
    struct product product;
    if (!plan_select(driver, config, &plan) || !plan_request(driver, config, &plan) ||
        !plan_compile(driver, &plan, &product))
        return false;
    struct outputs outputs = {.source = options->input};
    outputs_add_inputs(driver, &outputs, config, &plan, &product);
    return outputs_finish(driver, &outputs, options, &product);
}

bool run_inspect(struct driver *driver, const struct options *options)
{
    struct compile_request request = {.target.options = options->target_options};
    options_request_outputs(options, &request);
    struct compile_result result;
    inspect_object(&request, &driver->files, &result);
    struct product product;
    if (!take_product(driver, &result, &product))
        return false;
    /* Stripping an object in place is the point of -dumpbin with -Fo. */
    struct outputs outputs = {.source = options->input,
                              .inputs = product.files_read,
                              .revised = options->last[OPTION_OBJECT_FILE]};
    if (option_given(options, OPTION_EXTRACT_SIGNATURE))
        outputs.revised = NULL;
    return outputs_finish(driver, &outputs, options, &product);
}
