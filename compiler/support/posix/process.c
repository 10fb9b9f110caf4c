/* process.c: child processes, where the system is POSIX. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "compiler/support/process.h"

#include "compiler/support/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* While writing, it watches the other pipe too: that one closes when the other side dies. */
static enum transfer await(const struct channel *channel, bool to_write, uint64_t deadline)
{
    struct pollfd files[] = {{channel->in, to_write ? 0 : POLLIN, 0}, {channel->out, POLLOUT, 0}};
    for (;;) {
        uint64_t now = os_nanoseconds();
        uint64_t left = deadline > now ? (deadline - now) / 1000000 + 1 : 0;
        int ready = poll(files, to_write ? 2 : 1, (int)MIN(left, (uint64_t)INT_MAX));
        if (ready > 0)
            return to_write && files[0].revents != 0 ? TRANSFER_CLOSED : TRANSFER_DONE;
        if (left == 0)
            return TRANSFER_LATE;
    }
}

static enum transfer transfer(const struct channel *channel, bool to_write, char *bytes,
                              size_t size, uint64_t deadline)
{
    while (size > 0) {
        ssize_t count =
            to_write ? write(channel->out, bytes, size) : read(channel->in, bytes, size);
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
            continue;
        }
        if (count == 0 || (errno != EAGAIN && errno != EINTR))
            return TRANSFER_CLOSED;
        enum transfer state = await(channel, to_write, deadline);
        if (state != TRANSFER_DONE)
            return state;
    }
    return TRANSFER_DONE;
}

enum transfer channel_read(const struct channel *channel, void *bytes, size_t size,
                           uint64_t deadline)
{
    return transfer(channel, false, bytes, size, deadline);
}

enum transfer channel_write(const struct channel *channel, const void *bytes, size_t size,
                            uint64_t deadline)
{
    return transfer(channel, true, (char *)bytes, size, deadline);
}

/* Returns an errno value. The child has opened the pipes by the time that this returns. */
static int spawn(struct process *process, const char *const *command, const char *requests,
                 const char *answers)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    /* In a group of its own, it is spared the Ctrl-C that its parent may survive. */
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    int error = ENOMEM;
    pid_t id = 0;
    if (posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, requests, O_RDONLY, 0) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, answers, O_WRONLY, 0) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0)
        error = posix_spawn(&id, command[0], &actions, &attributes, (char **)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    process->channel.peer = error == 0 ? id : 0;
    return error;
}

/* In a host that has closed its standard streams, a stray print must not reach a pipe. */
static int open_pipe(const char *path, int mode)
{
    int file = open(path, mode | O_NONBLOCK | O_CLOEXEC);
    if (file < 0 || file > STDERR_FILENO)
        return file;
    int moved = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(file);
    return moved;
}

/* A pipe opens at once only if its other end is open, which dictates the order. */
static bool open_pipes(struct process *process, const char *requests, const char *answers)
{
    process->channel.in = open_pipe(answers, O_RDONLY);
    process->spare_reader = open_pipe(requests, O_RDONLY);
    if (process->channel.in >= 0 && process->spare_reader >= 0)
        process->channel.out = open_pipe(requests, O_WRONLY);
    return process->channel.out >= 0;
}

/* Returns an errno value, and says whether the pipes could be made. Their names go as soon as both
 * sides have them, so no death can leave them behind. */
static int start_from(struct process *process, const char *const *command, const char *root,
                      bool *has_pipes)
{
    char folder[PROCESS_PATH_SIZE], requests[PROCESS_PATH_SIZE + 16], answers[sizeof requests];
    snprintf(folder, sizeof folder, "%s/hlsl-XXXXXX", root);
    if (mkdtemp(folder) == NULL)
        return errno;
    snprintf(requests, sizeof requests, "%s/requests", folder);
    snprintf(answers, sizeof answers, "%s/answers", folder);
    *has_pipes = mkfifo(requests, 0600) == 0 && mkfifo(answers, 0600) == 0;
    int error = *has_pipes && open_pipes(process, requests, answers)
                    ? spawn(process, command, requests, answers)
                    : errno;
    unlink(requests);
    unlink(answers);
    rmdir(folder);
    return error;
}

const char *process_start(struct process *process, const char *const *command)
{
    *process = (struct process){.channel = {.in = -1, .out = -1}, .spare_reader = -1};
    const char *roots[] = {getenv("TMPDIR"), "/tmp", "/dev/shm"};
    bool has_pipes = false;
    int error = 0;
    for (size_t i = 0; i < COUNT_OF(roots) && !has_pipes; i++)
        if (roots[i] != NULL && roots[i][0] != '\0')
            error = start_from(process, command, roots[i], &has_pipes);
    if (error == 0)
        return NULL;
    process_finish(process);
    return has_pipes ? strerror(error) : "its pipes cannot be made in TMPDIR, /tmp or /dev/shm";
}

bool process_is_alive(const struct process *process)
{
    struct pollfd answers = {process->channel.in, 0, 0};
    return process->channel.peer != 0 && poll(&answers, 1, 0) <= 0;
}

void process_kill(const struct process *process)
{
    /* A host that reaps all children may have freed the id of one that has ended. */
    if (process_is_alive(process))
        kill(process->channel.peer, SIGKILL);
}

void process_finish(struct process *process)
{
    process_kill(process);
    int files[] = {process->channel.in, process->channel.out, process->spare_reader};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i] >= 0)
            close(files[i]);
    while (process->channel.peer != 0 && waitpid(process->channel.peer, NULL, 0) < 0 &&
           errno == EINTR)
        continue;
}

/* Had the parent died before this, the child would find its pipe closed. */
struct channel process_attach(void)
{
    /* musl has no closefrom(), and Linux before 5.9 no close_range(). */
    if (syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0) != 0)
        for (int file = (int)sysconf(_SC_OPEN_MAX); --file > STDERR_FILENO;)
            close(file);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return (struct channel){.in = STDIN_FILENO, .out = STDOUT_FILENO};
}

void process_limit_memory(uint64_t bytes)
{
    /* A sanitizer's shadow memory would count. */
    if (!HAS_ADDRESS_SANITIZER)
        setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
}

bool process_enter_folder(const char *path)
{
    return chdir(path) == 0;
}

bool process_current_folder(char path[PROCESS_PATH_SIZE])
{
    return getcwd(path, PROCESS_PATH_SIZE) != NULL;
}

bool process_code_folder(char path[PROCESS_PATH_SIZE])
{
    _Static_assert(PROCESS_PATH_SIZE >= PATH_MAX, "realpath() needs the room");
    char file[PROCESS_PATH_SIZE + NAME_MAX + 1] = "/proc/self/exe";
#ifdef __GLIBC__ /* with musl, this code is only ever in a program */
    static const char here = 0;
    Dl_info info;
    struct link_map *library = NULL;
    if (dladdr1(&here, &info, (void **)&library, RTLD_DL_LINKMAP) != 0 &&
        library->l_name[0] != '\0') {
        /* The loader noted the folder before the program could change its current one. */
        if (dlinfo(library, RTLD_DI_ORIGIN, path) != 0)
            return false;
        const char *slash = strrchr(library->l_name, '/');
        snprintf(file, sizeof file, "%s/%.*s", path, NAME_MAX,
                 slash != NULL ? slash + 1 : library->l_name);
        if (access(file, F_OK) != 0) /* it has been removed since */
            return true;
    }
#endif
    if (realpath(file, path) == NULL)
        return false;
    *strrchr(path, '/') = '\0';
    return true;
}

bool process_can_run(const char *path)
{
    return access(path, X_OK) == 0;
}

uint32_t process_count_processors(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
    return (uint32_t)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}
