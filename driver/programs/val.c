/* val.c: hlsl-val, which checks compiled shaders. */
#include "driver/options/response.h"
#include "driver/programs/command_line.h"
#include "targets/compile.h"

static const char usage[] = "usage: hlsl-val FILE...\n\n"
                            "Checks DXIL containers, from any compiler, against the rules of the "
                            "format. For each file that\n"
                            "breaks one, it names the rule. It prints nothing if all are valid.\n";

static bool validate(struct driver *driver, const char *path)
{
    struct compile_result result;
    validate_object(&(struct compile_request){.path = path}, &driver->files, &result);
    VEC_FOR_EACH (diagnostic, &result.diagnostics)
        report_copy(driver, diagnostic);
    if (result.out_of_memory)
        report_error(driver, NULL, "out of memory while checking '%s'", path);
    bool is_valid = result.succeeded;
    compile_result_free(&result);
    return is_valid;
}

static bool run(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    (void)presentation;
    const text_list *arguments = &driver->arguments;
    if (!expand_response_files(driver, given, &driver->arguments))
        return false;
    if (answer_help(driver, "hlsl-val", usage))
        return true;
    if (arguments->count == 0)
        return report_error(driver, NULL, "name the files to check");
    VEC_FOR_EACH (argument, arguments)
        if (**argument == '-')
            return report_error(driver, NULL, "hlsl-val has no option '%s'", *argument);
    bool all_are_valid = true;
    VEC_FOR_EACH (path, arguments)
        all_are_valid &= validate(driver, *path);
    return all_are_valid;
}

int main(int argc, const char **argv)
{
    return program_run("hlsl-val", argc, argv, run);
}
