/* children.h: what the tests of libhlsl see of their own process. */
#ifndef HLSL_TESTS_POOL_CHILDREN_H
#define HLSL_TESTS_POOL_CHILDREN_H

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_CHILDREN = 128
};

static inline size_t count_entries(const char *folder)
{
    size_t count = 0;
    DIR *listing = opendir(folder);
    for (struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;)
        count += entry->d_name[0] != '.';
    if (listing != NULL)
        closedir(listing);
    return count;
}

/* Field `number` of /proc/ID/stat, counted from the state after the name; -1 if it is gone. */
static inline int64_t process_field(const char *id, int number)
{
    char path[300], line[1024] = "";
    snprintf(path, sizeof path, "/proc/%s/stat", id);
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return -1;
    const char *field = fgets(line, sizeof line, file) != NULL ? strrchr(line, ')') : NULL;
    fclose(file);
    for (; field != NULL && number >= 0; number--)
        field = strchr(field + 1, ' ');
    return field == NULL ? -1 : strtoll(field, NULL, 10);
}

static inline size_t list_children(pid_t parent, pid_t children[MAX_CHILDREN])
{
    size_t count = 0;
    DIR *listing = opendir("/proc");
    for (struct dirent *entry; count < MAX_CHILDREN && (entry = readdir(listing)) != NULL;) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0 && process_field(entry->d_name, 1) == parent)
            children[count++] = id;
    }
    closedir(listing);
    return count;
}

#endif
