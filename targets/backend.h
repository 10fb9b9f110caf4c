/* backend.h: a back end, as the driver and the core see it. */
#ifndef HLSL_TARGETS_BACKEND_H
#define HLSL_TARGETS_BACKEND_H

#include "compiler/capabilities.h"
#include "compiler/request.h"
#include "compiler/support/context.h"

struct hlsl_target;
struct ir_module;

/* A back end fills at least those that are wanted, and leaves empty what it cannot give. What is
 * wanted never changes the object. The disassembly is not its concern: disassemble() makes that. */
struct side_outputs {
    bool wants[SIDE_COUNT];
    struct buffer contents[SIDE_COUNT];
    const char *debug_name; /* what the object calls its debug data, in the context's arena */
};

/* What is to go into a finished object; each may be NULL. */
struct revision {
    const struct buffer *root_signature; /* an object that holds one */
    const struct buffer *private_data;
};

/* The functions report through the context; they failed if its error count rose. */
struct target {
    char name[16];     /* the `Backend` of a configuration */
    char extension[8]; /* of an object file, without the dot */

    /* Refuses a triple or an option that the format cannot express. */
    void (*describe)(struct context *context, const struct target_settings *settings,
                     struct capabilities *capabilities);
    struct capabilities capabilities; /* from a configuration, if describe() is NULL */

    /* Appends the object for a module that has been through the passes, which it may change. */
    void (*emit)(struct context *context, struct ir_module *module, struct buffer *object,
                 struct side_outputs *sides);
    const struct hlsl_target *plugin; /* in place of emit() */

    /* The rest is optional. The object may come from any compiler, and may be damaged. */
    char magic[4]; /* how an object starts */
    /* Replaces a file of separate debug data by the object in it, if it is one. */
    bool (*unwrap)(struct arena *arena, struct buffer *file);
    void (*disassemble)(struct context *context, const uint8_t *object, size_t size,
                        struct buffer *text);
    void (*validate)(struct context *context, const char *path, const struct buffer *object);

    /* Fills the empty side outputs that the object itself holds, strips it as the options say, and
     * replaces `*object` if that or the revision changes it. */
    void (*revise)(struct context *context, const struct target_settings *settings,
                   const struct revision *revision, struct buffer *object,
                   struct side_outputs *sides);

    /* Appends an object that holds only a root signature. NULL if the format has none. */
    void (*emit_root_signature)(struct context *context, const struct target_settings *settings,
                                const char *text, source_loc loc, struct buffer *object);
};

/* NULL if there is no such back end. */
const struct target *target_find(const char *name);

/* The back end whose objects start so, or NULL. A file of debug data is unwrapped first. */
const struct target *target_of_object(struct arena *arena, struct buffer *object);

#endif
