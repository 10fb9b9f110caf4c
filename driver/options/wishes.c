/* wishes.c: from the options for outputs to what the core is asked for. */
#include "driver/options/wishes.h"

enum option_id side_option(enum side_output side)
{
    static const uint8_t options[SIDE_COUNT] = {
        [SIDE_DISASSEMBLY] = OPTION_DISASSEMBLY_FILE,
        [SIDE_REFLECTION] = OPTION_REFLECTION_FILE,
        [SIDE_REFLECTION_JSON] = OPTION_JSON_FILE,
        [SIDE_ROOT_SIGNATURE] = OPTION_SIGNATURE_FILE,
        [SIDE_HASH] = OPTION_HASH_FILE,
        [SIDE_DEBUG_DATA] = OPTION_DEBUG_FILE,
        [SIDE_PRIVATE_DATA] = OPTION_GET_PRIVATE,
    };
    return options[side];
}

bool options_name_output(const struct options *options)
{
    for (enum side_output side = 0; side < SIDE_COUNT; side++)
        if (option_given(options, side_option(side)))
            return true;
    return option_given(options, OPTION_OBJECT_FILE) || option_given(options, OPTION_HEADER_FILE);
}

enum goal options_goal(const struct options *options)
{
    if (option_given(options, OPTION_PREPROCESS))
        return GOAL_PREPROCESSED_TEXT;
    if (option_given(options, OPTION_HIGH_LEVEL))
        return GOAL_HIGH_LEVEL_IR;
    if (option_given(options, OPTION_EMIT_IR))
        return GOAL_OPTIMIZED_IR;
    return option_given(options, OPTION_ONLY_DEPENDENCIES) && !options_name_output(options)
               ? GOAL_PREPROCESSED_TEXT
               : GOAL_OBJECT;
}

bool options_print_disassembly(const struct options *options)
{
    return !options_name_output(options) && !option_given(options, OPTION_VERIFY_SIGNATURE);
}

void options_request_outputs(const struct options *options, struct compile_request *request)
{
    request->path = options->input;
    request->goal = options_goal(options);
    for (enum side_output side = 0; side < SIDE_COUNT; side++)
        request->wants[side] = option_given(options, side_option(side));
    request->wants[SIDE_DISASSEMBLY] |=
        options_print_disassembly(options) || option_given(options, OPTION_HEADER_FILE);
    request->wants[SIDE_ROOT_SIGNATURE] |= option_given(options, OPTION_EXTRACT_SIGNATURE);
    request->attached_root_signature = options->last[OPTION_SET_SIGNATURE];
    request->tried_root_signature = options->last[OPTION_VERIFY_SIGNATURE];
    request->attached_private_data = options->last[OPTION_SET_PRIVATE];
    request->verify_ir = option_given(options, OPTION_VERIFY_IR);
    request->time_phases = option_given(options, OPTION_TIME_REPORT);
}

bool path_names_folder(const char *path)
{
    return text_ends_with(path, "/") || text_ends_with(path, "\\");
}

enum diag_format options_diag_format(const struct options *options)
{
    const char *format = option_or(options, OPTION_FORMAT, "clang");
    return text_equal(format, "msvc")    ? DIAG_FORMAT_MSVC
           : text_equal(format, "sarif") ? DIAG_FORMAT_SARIF
                                         : DIAG_FORMAT_CLANG;
}
