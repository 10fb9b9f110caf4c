/* posix.c: processes, as Linux shows them. */
#include "tests/pool/processes.h"

#include <dirent.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>

enum {
    RSS_FIELD = 21
};

extern char **environ;

static size_t count_entries(const char *folder)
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
static int64_t process_field(const char *id, int number)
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

size_t list_children(int parent, int children[MAX_CHILDREN])
{
    size_t count = 0;
    DIR *listing = opendir("/proc");
    for (struct dirent *entry; count < MAX_CHILDREN && (entry = readdir(listing)) != NULL;) {
        int id = (int)strtol(entry->d_name, NULL, 10);
        if (id > 0 && process_field(entry->d_name, 1) == parent)
            children[count++] = id;
    }
    closedir(listing);
    return count;
}

int start_program(const char *const *command)
{
    pid_t id;
    return posix_spawn(&id, command[0], NULL, NULL, (char **)command, environ) == 0 ? id : 0;
}

bool await_program(int id)
{
    int status;
    return waitpid(id, &status, 0) == id && status == 0;
}

void kill_process(int id)
{
    kill(id, SIGKILL);
}

void suspend_process(int id)
{
    kill(id, SIGSTOP);
}

bool has_ended(int id)
{
    char path[64], state = 'Z';
    snprintf(path, sizeof path, "/proc/%d/stat", id);
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return true;
    bool is_gone = fscanf(file, "%*s %*s %c", &state) != 1 || state == 'Z';
    fclose(file);
    return is_gone;
}

size_t count_open_files(int id)
{
    char folder[64];
    snprintf(folder, sizeof folder, "/proc/%d/fd", id);
    return count_entries(folder);
}

int64_t resident_pages(void)
{
    return process_field("self", RSS_FIELD);
}

static void ignore_signal(int number)
{
    (void)number;
}

void send_signals_every(int microseconds)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore_signal}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

bool make_link(const char *target, const char *path)
{
    return symlink(target, path) == 0;
}

bool make_folder(const char *path)
{
    return mkdir(path, 0700) == 0;
}

bool can_limit_memory(void)
{
    return !HAS_ADDRESS_SANITIZER;
}
