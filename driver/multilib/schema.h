/* schema.h: reads the keys of one file into a configuration. */
#ifndef HLSL_DRIVER_MULTILIB_SCHEMA_H
#define HLSL_DRIVER_MULTILIB_SCHEMA_H

#include "driver/multilib/config.h"

struct loader {
    struct driver *driver;
    struct config *config;
    struct matcher *matcher;
    const char *root;   /* of the file's folders */
    bool extended;      /* the file allows our own keys */
    uint32_t depth;     /* of Extends */
    size_t filled_size; /* of what Each has made */
};

enum key_trait {
    KEY_REQUIRED = 1,
    KEY_EXTENSION = 2,
    KEY_TEXT = 4, /* its value is a non-empty scalar */
    KEY_LIST = 8,
};

struct key {
    char name[16];
    uint8_t traits;
};

/* Finds the value of each key in a map, or NULL, and checks it against the key's traits. */
bool read_keys(struct loader *loader, const struct node *map, const struct key *keys, size_t count,
               const struct node **values);

/* `list` is the value of a KEY_LIST, or NULL. */
bool read_texts(struct loader *loader, const struct node *list, text_list *texts);

typedef bool entry_reader(struct loader *loader, const struct node *entry);
bool read_each(struct loader *loader, const struct node *list, entry_reader *read);

/* The entries of each section. */
entry_reader read_group, read_variant, read_mapping, read_custom_flag, read_removal;
entry_reader read_shader_model, read_profile, read_target;
entry_reader read_prototype_variant, read_prototype_mapping;

#endif
