/* opt.c: hlsl-opt, which runs passes over the IR. */
#include "compiler/ir/text/text.h"
#include "compiler/support/os.h"
#include "driver/commands/outputs.h"
#include "driver/options/response.h"
#include "driver/programs/command_line.h"
#include "driver/text.h"

static const char usage[] =
    "usage: hlsl-opt [OPTION | @FILE]... IR\n"
    "Runs the standard passes over the IR, unless they have run, and verifies it after each.\n"
    "\n"
    "Options:\n"
    "  -o FILE              write the result here, not to the standard output\n"
    "  --passes=NAMES       run these instead, in this order, with commas between them\n"
    "  --print-after=NAMES  print the IR to the standard error after each of these, or after all\n"
    "  --time-passes        print the time of each pass to the standard error\n"
    "  --list-passes        list the passes\n"
    "  --version            print the version\n"
    "  --help               print this\n";

struct job {
    struct driver *driver;
    const char *input, *output;
    struct pass_plan plan;
    bool prints_after[PASS_COUNT];
    bool times, lists;
    struct buffer log;
    uint64_t last_end, nanoseconds[PASS_COUNT];
    uint32_t runs[PASS_COUNT];
};

static bool read_passes(struct job *job, const char *text, bool for_printing)
{
    struct arena *arena = job->driver->arena;
    text_list names = text_split(arena, text, ","), known = {0};
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
        VEC_PUSH(arena, &known, pass_name(pass));
    if (names.count == 0)
        return report_error(job->driver, NULL, "no pass is named; --list-passes lists them");
    VEC_FOR_EACH (name, &names) {
        bool is_all = for_printing && text_equal(*name, "all");
        if (!is_all && !list_has(&known, *name))
            return report_unknown(job->driver, NULL, "pass", *name, &known);
        for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
            if (!is_all && !text_equal(*name, pass_name(pass)))
                continue;
            job->prints_after[pass] |= for_printing;
            if (!for_printing)
                VEC_PUSH(arena, &job->plan.only, pass);
        }
    }
    return true;
}

/* The value of the option `name` if it stands at `*index`: after `=`, or apart. */
static const char *take_value(const text_list *arguments, uint32_t *index, const char *name)
{
    const char *rest = text_after(arguments->items[*index], name);
    if (rest == NULL || (*rest != '=' && *rest != '\0'))
        return NULL;
    return *rest == '='                    ? rest + 1
           : *index + 1 < arguments->count ? arguments->items[++*index]
                                           : "";
}

static bool read_argument(struct job *job, const text_list *arguments, uint32_t *index)
{
    const char *argument = arguments->items[*index];
    const char *value = take_value(arguments, index, "--passes");
    if (value != NULL)
        return read_passes(job, value, false);
    value = take_value(arguments, index, "--print-after");
    if (value != NULL)
        return read_passes(job, value, true);
    value = take_value(arguments, index, "-o");
    if (value != NULL) {
        job->output = value;
        return value[0] != '\0' || report_error(job->driver, NULL, "-o must be followed by FILE");
    }
    if (text_equal(argument, "--time-passes")) {
        job->times = true;
    } else if (text_equal(argument, "--list-passes")) {
        job->lists = true;
    } else if (argument[0] == '-') {
        text_list known = text_split(job->driver->arena,
                                     "-o --passes --print-after --time-passes --list-passes", " ");
        return report_unknown(job->driver, NULL, "option", argument, &known);
    } else if (job->input != NULL) {
        return report_error(job->driver, NULL, "there are two input files, '%s' and '%s'",
                            job->input, argument);
    } else {
        job->input = argument;
    }
    return true;
}

static void observe(void *observer, enum pass pass, const struct ir_module *module)
{
    struct job *job = observer;
    if (pass < PASS_COUNT) {
        job->nanoseconds[pass] += os_nanoseconds() - job->last_end;
        job->runs[pass]++;
    }
    if (pass < PASS_COUNT && job->prints_after[pass]) {
        buffer_printf(&job->log, "; after %s\n", pass_name(pass));
        ir_print(&job->log, module);
    }
    job->last_end = os_nanoseconds();
}

static bool optimize(struct job *job)
{
    struct driver *driver = job->driver;
    const struct text_file *file = read_text_file(driver, NULL, "IR", job->input);
    if (file == NULL)
        return false;
    job->plan.verify = !job->times;
    job->plan.observe = observe;
    job->plan.observer = job;
    struct compile_result result;
    compile_ir(&(struct compile_request){.goal = GOAL_OPTIMIZED_IR, .path = job->input},
               &(struct ir_input){file->text, file->size, job->plan}, &driver->files, NULL,
               &result);
    for (enum pass pass = 0; pass < PASS_COUNT && job->times; pass++)
        buffer_printf(&job->log, "%-16s%4u runs%10.3f ms\n", pass_name(pass), job->runs[pass],
                      (double)job->nanoseconds[pass] / 1e6);
    os_write_stream(OS_STDERR, job->log.bytes, job->log.size);

    struct product product;
    if (!take_product(driver, &result, &product))
        return false;
    struct outputs outputs = {.source = job->input, .inputs = product.files_read};
    if (job->output != NULL)
        outputs_add(driver, &outputs, job->output, product.output);
    else
        driver->output = product.output;
    return outputs_write(driver, &outputs);
}

static bool run(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    (void)presentation;
    struct job job = {.driver = driver, .log.arena = driver->arena};
    if (!expand_response_files(driver, given, &driver->arguments))
        return false;
    if (answer_help(driver, "hlsl-opt", usage))
        return true;
    for (uint32_t i = 0; i < driver->arguments.count; i++)
        if (!read_argument(&job, &driver->arguments, &i))
            return false;
    if (job.lists) {
#define PUT_PASS(name, spelling, function, summary) \
    buffer_printf(&driver->output, "%-16s%s\n", spelling, summary);
        PASSES(PUT_PASS)
        return true;
    }
    return job.input != NULL
               ? optimize(&job)
               : report_error(driver, NULL, "no file of IR is given; --help lists the options");
}

int main(int argc, const char **argv)
{
    return program_run("hlsl-opt", argc, argv, run);
}
