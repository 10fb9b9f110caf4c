/* multilib.c: times loading the shipped configuration and selecting from it, beside libyaml's bare
 * parse of the same text. Start it in the build tree. */
#include "compiler/support/os.h"
#include "driver/multilib/select.h"
#include "driver/options/normalize.h"
#include "driver/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <yaml.h>

enum {
    REPEATS = 501
};

static bool parse_only(const struct file_content *content)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_string(&parser, (const unsigned char *)content->bytes, content->size);
    yaml_event_t event;
    bool ended = false;
    while (!ended && yaml_parser_parse(&parser, &event)) {
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return ended;
}

/* From the arguments and the file's name to the layers. */
static bool load_and_select(struct arena *arena)
{
    struct driver driver;
    driver_init(&driver, arena, ".");
    text_list arguments = text_split(arena, "-T ps_6_6 -enable-16bit-types", " ");
    const struct config *config = config_load(&driver, NULL, NULL);
    struct options options;
    struct normal_form form;
    struct selection selection;
    return config != NULL && options_parse(&driver, &arguments, &options) &&
           options_normalize(&driver, config, &options, &form) &&
           multilib_select(&driver, config, &form.flags, &options.custom_flags, &selection) &&
           selection.layers.count > 0;
}

static int compare_times(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static double median_microseconds(uint64_t *times)
{
    const size_t middle = REPEATS / 2;
    qsort(times, REPEATS, sizeof times[0], compare_times);
    return (double)times[middle] / 1e3;
}

int main(void)
{
    struct arena arena, scratch;
    arena_init(&arena, NULL);
    arena_init_within(&scratch, &arena);
    struct file_content content;
    bool worked = os_read_file(&arena, "config/" CONFIG_NAME, &content) == FILE_OK;
    uint64_t bare[REPEATS], whole[REPEATS];
    for (unsigned i = 0; i < REPEATS && worked; i++) {
        arena_reset(&scratch);
        uint64_t start = os_nanoseconds();
        worked = parse_only(&content);
        uint64_t parsed = os_nanoseconds();
        worked = worked && load_and_select(&scratch);
        bare[i] = parsed - start;
        whole[i] = os_nanoseconds() - parsed;
    }
    if (!worked) {
        fputs("cannot load config/" CONFIG_NAME "\n", stderr);
        return EXIT_FAILURE;
    }
    double parsing = median_microseconds(bare), loading = median_microseconds(whole);
    printf("%s, %zu bytes, median of %d: libyaml alone %.0f us, loading and selecting %.0f us, "
           "ratio %.2f\n",
           CONFIG_NAME, content.size, REPEATS, parsing, loading, loading / parsing);
    return EXIT_SUCCESS;
}
