/* outputs.h: the files that a command writes. They are collected first, so that a failure before
 * outputs_write() leaves every one as it was. */
#ifndef HLSL_DRIVER_COMMANDS_OUTPUTS_H
#define HLSL_DRIVER_COMMANDS_OUTPUTS_H

#include "driver/plan.h"

struct output {
    const char *path;
    struct buffer content;
};

struct outputs {
    VEC(struct output) files;
    const char *source;
    text_list inputs;        /* never overwritten, and named by a dependency rule */
    const char *rule_target; /* if one output stands for all */
    const char *revised;     /* an output that may replace the source */
    bool make_folders;
    VEC(uint64_t) input_hashes; /* the system is asked once, however many outputs there are */
};

void outputs_add(struct driver *driver, struct outputs *outputs, const char *path,
                 struct buffer content);

/* Notes what a compilation read. A studio's own configuration and libraries count too. */
void outputs_add_inputs(struct driver *driver, struct outputs *outputs, const struct config *config,
                        const struct plan *plan, const struct product *product);

/* Those side outputs that a variant has, in its folder. */
void outputs_add_variant_sides(struct driver *driver, struct outputs *outputs,
                               const struct options *options, const struct product *product,
                               const char *folder);

/* All that the options ask of one product. */
bool outputs_add_product(struct driver *driver, struct outputs *outputs,
                         const struct options *options, const struct product *product);

/* Answers -M, -MD, -MF, -H and -ftime-report. The outputs so far are the rule's targets. */
bool outputs_add_reports(struct driver *driver, struct outputs *outputs,
                         const struct options *options, const struct product *product);

/* Whether writing to one path would replace what is at, or is meant for, the other. */
bool outputs_collide(struct arena *arena, const char *a, const char *b);

/* Refuses a path that is one of their inputs, or a file that the driver has read. */
bool outputs_spare_inputs(struct driver *driver, struct outputs *outputs, const char *path);

bool outputs_write(struct driver *driver, struct outputs *outputs);

/* The same, for files that the caller has checked. */
bool outputs_commit(struct driver *driver, const struct outputs *outputs);

/* Adds a product and its reports, and writes everything. */
bool outputs_finish(struct driver *driver, struct outputs *outputs, const struct options *options,
                    const struct product *product);

/* The source's path with another extension. */
const char *path_beside_source(struct driver *driver, const struct options *options,
                               const char *extension);

#endif
