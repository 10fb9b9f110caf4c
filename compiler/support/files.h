/* files.h: the only way by which the core reads files. */
#ifndef HLSL_SUPPORT_FILES_H
#define HLSL_SUPPORT_FILES_H

#include "compiler/support/vec.h"

enum {
    FILE_PADDING = 64 /* zeros after a file's content, so that scanners can read whole blocks */
};

enum file_status {
    FILE_OK,
    FILE_MISSING,
    FILE_UNREADABLE,
};

struct file_content {
    const char *bytes; /* followed by FILE_PADDING zeros */
    size_t size;
    uint64_t identity[2]; /* equal for two paths to one file; zeros when unknown */
    const char *problem;  /* why it is not FILE_OK */
    bool lasts;           /* unchanged and in its place, as long as the request's token store */
};

typedef VEC(const char *) text_list;

struct include_query {
    const char *name; /* as written */
    const char *includer;
    bool is_angled;
};

enum include_answer {
    INCLUDE_SEARCH,
    INCLUDE_SERVED,
    INCLUDE_REFUSED, /* the content's `problem` says why */
};

/* What a provider returns lives in `arena`, or longer. */
struct file_provider {
    void *self;
    enum file_status (*read)(void *self, struct arena *arena, const char *path,
                             struct file_content *content);
    /* The names in a folder, sorted by their bytes. False if there is no such folder. */
    bool (*list)(void *self, struct arena *arena, const char *folder, text_list *names);
    /* If set, it is asked about each #include before any folder is. It may name what it serves. */
    enum include_answer (*include)(void *self, struct arena *arena,
                                   const struct include_query *query, const char **path,
                                   struct file_content *content);
};

/* Reads the machine's own files. */
struct file_provider disk_files(void);

#endif
