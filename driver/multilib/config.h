/* config.h: a multilib configuration in either schema, merged with those that it extends.
 * docs/multilib.md describes the keys. */
#ifndef HLSL_DRIVER_MULTILIB_CONFIG_H
#define HLSL_DRIVER_MULTILIB_CONFIG_H

#include "compiler/capabilities.h"
#include "compiler/request.h"
#include "driver/multilib/condition.h"
#include "driver/multilib/pattern.h"

#define CONFIG_NAME "multilib.yaml"
#define CUSTOM_FLAG_PREFIX "-fmultilib-flag="
#define INSTALLED_CONFIG_FOLDER "share/hlsl-driver"

struct variant {
    struct place place;
    const char *dir, *error; /* exactly one of them */
    text_list flags;
    struct condition when;
    uint32_t group; /* its place among the groups, from 1; or 0 */
    bool is_built;  /* a build variant, not only a layer */
    text_list args;
    const char *root;       /* where the next two start from */
    const char *folder;     /* of its library */
    text_list include_dirs; /* if there are none, `include` within its folder */
};

struct mapping {
    struct place place;
    struct pattern *pattern; /* or NULL */
    struct condition when;
    text_list flags, no_match_flags;
};

struct custom_value {
    const char *name;
    const char *flag; /* -fmultilib-flag=NAME */
    text_list defines;
};

struct custom_flag {
    const char *name;
    VEC(struct custom_value) values;
    uint32_t default_value;
};

struct shader_model {
    struct place place;
    const char *name;
    uint32_t number;     /* see SHADER_MODEL() */
    const char *becomes; /* the name of the model that it is promoted to, or NULL */
    text_list features;  /* those that it adds to the models below it */
    text_list options;
};

struct profile {
    const char *prefix;
    enum stage stage;
    uint32_t since;
};

struct target_entry {
    struct place place;
    const char *backend, *triple;
    text_list flags, attributes, options;
    const char *plugin;               /* the path of a shared object, or NULL */
    struct capabilities capabilities; /* of a back end that does not describe itself */
};

struct config {
    const char *path;
    text_list files;     /* every one that was read */
    bool has_extensions; /* otherwise each variant with a Dir counts as built from its flags */
    text_list groups;
    VEC(struct variant) variants;
    VEC(struct mapping) mappings;
    VEC(struct custom_flag) custom_flags;
    /* None of these is empty. */
    VEC(struct shader_model) models;
    VEC(struct profile) profiles;
    VEC(struct target_entry) targets;
};

/* Reads `path`, or else the sysroot's file, or else the shipped one. Both may be NULL.
 * Returns NULL after an error. */
struct config *config_load(struct driver *driver, const char *path, const char *sysroot);

/* Where the shipped file lies; NULL after an error. */
const char *config_shipped_folder(struct driver *driver);

const char *shader_model_name(struct arena *arena, uint32_t number);
const struct shader_model *config_find_model(const struct config *config, const char *name);

/* The last of `given` that is a value of this flag, or else its default. */
const struct custom_value *custom_flag_choose(const struct custom_flag *flag,
                                              const text_list *given);

bool config_has_custom_value(const struct config *config, const char *name);

/* Whether its Dir is `dir`, or lies below it. */
bool variant_is_within(const struct variant *variant, const char *dir);

const char *variant_folder(struct arena *arena, const struct variant *variant);
text_list variant_include_dirs(struct arena *arena, const struct variant *variant);

#endif
