/* os_store.c: what a cache and a build need, where the system is POSIX. */
#include "compiler/support/os_store.h"

#include "compiler/support/os_system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define NAMED_PIPE "fifo:"

const char *os_append_file(const char *path, const void *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0)
        return strerror(errno);
    ssize_t count = write(file, bytes, size);
    int error = count < 0 ? errno : ENOSPC;
    close(file);
    return count == (ssize_t)size ? NULL : strerror(error);
}

void os_remove_file(const char *path)
{
    unlink(path);
}

void os_touch_file(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, 0);
}

bool os_describe_file(const char *path, struct file_facts *facts)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *facts =
        (struct file_facts){(uint64_t)status.st_size, (uint64_t)status.st_mtim.tv_sec * 1000000000 +
                                                          (uint64_t)status.st_mtim.tv_nsec};
    return true;
}

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

/* One that is ignored, as under nohup, would count as pending if it were blocked. */
static void mask_interrupts(int how)
{
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, interrupts[i]);
    }
    pthread_sigmask(how, &set, NULL);
}

void os_hold_interrupts(void)
{
    mask_interrupts(SIG_BLOCK);
}

void os_release_interrupts(void)
{
    mask_interrupts(SIG_UNBLOCK);
}

bool os_is_interrupted(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        if (sigismember(&pending, interrupts[i]) == 1)
            return true;
    return false;
}

static int open_pipe(const char *path, int flags)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode) ? open(path, flags | O_CLOEXEC)
                                                                : -1;
}

bool jobserver_open(struct jobserver *server, const char *make_flags)
{
    const char *last = jobserver_address(make_flags);
    if (last == NULL)
        return false;
    char path[PATH_MAX];
    if (text_starts_with(last, NAMED_PIPE)) {
        last += strlen(NAMED_PIPE);
        snprintf(path, sizeof path, "%.*s", (int)strcspn(last, " "), last);
    } else {
        /* Opened anew, since make's own descriptor must go on blocking. */
        snprintf(path, sizeof path, "/proc/self/fd/%d", (int)strtol(last, NULL, 10));
    }
    server->in = open_pipe(path, O_RDONLY | O_NONBLOCK);
    server->out = server->in < 0 ? -1 : open_pipe(path, O_WRONLY);
    return server->out >= 0;
}

bool jobserver_take(const struct jobserver *server, char *token)
{
    return read(server->in, token, 1) == 1;
}

void jobserver_give(const struct jobserver *server, char token)
{
    while (write(server->out, &token, 1) < 0 && errno == EINTR)
        continue;
}
