/* os_files.c: files and the standard streams, where the system is POSIX. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "compiler/support/os_system.h"
#include "compiler/support/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LISTING_BATCH = 2 << 10,
    MAX_LINK_DEPTH = 40,
    MAX_NAMELESS_FILES = 256, /* each holds a descriptor */
};

/* Not open(), which in musl follows O_CLOEXEC with a second call. */
static int open_path(const char *path, int flags)
{
    return openat(AT_FDCWD, path, flags | O_CLOEXEC, 0666);
}

/* Returns an errno value. Pipes and devices do not know their size, so it is only a hint. */
static int read_all(struct arena *arena, int file, const struct stat *status,
                    struct file_content *content)
{
    if (status->st_size > LARGEST_FILE)
        return EFBIG;
    bool size_is_known = S_ISREG(status->st_mode) && status->st_size > 0;
    size_t capacity = size_is_known ? (size_t)status->st_size : FIRST_STREAM_READ;
    char *bytes = arena_alloc(arena, capacity + FILE_PADDING);
    size_t size = 0;
    while (size < capacity) {
        ssize_t count = read(file, bytes + size, capacity - size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return errno;
        size += count < 0 ? 0 : (size_t)count;
        if (size == capacity && !size_is_known) {
            if (capacity >= LARGEST_STREAM)
                return EFBIG;
            capacity *= 2;
            bytes = arena_resize(arena, bytes, size + FILE_PADDING, capacity + FILE_PADDING);
        }
    }
    memset(bytes + size, 0, FILE_PADDING);
    *content = (struct file_content){
        .bytes = bytes, .size = size, .identity = {status->st_dev, status->st_ino}};
    return 0;
}

static int read_named(struct arena *arena, const char *path, struct file_content *content)
{
    int file = open_path(path, O_RDONLY);
    if (file < 0)
        return errno;
    struct stat status;
    int error = fstat(file, &status) != 0 ? errno
                : S_ISDIR(status.st_mode) ? EISDIR
                                          : read_all(arena, file, &status, content);
    close(file);
    return error;
}

enum file_status os_read_file(struct arena *arena, const char *path, struct file_content *content)
{
    int error = read_named(arena, path, content);
    if (error == 0)
        return FILE_OK;
    *content = (struct file_content){.problem = strerror(error)};
    return error == ENOENT || error == ENOTDIR || error == EISDIR ? FILE_MISSING : FILE_UNREADABLE;
}

/* The kernel's own record. readdir() would wake malloc(), which costs more than the listing. */
struct folder_entry {
    uint64_t inode, position;
    uint16_t size;
    uint8_t type;
    char name[];
};

bool os_read_folder(struct arena *arena, const char *folder, text_list *names)
{
    int listing = open_path(folder, O_RDONLY | O_DIRECTORY);
    if (listing < 0)
        return false;
    _Alignas(struct folder_entry) char batch[LISTING_BATCH];
    for (ssize_t size; (size = syscall(SYS_getdents64, listing, batch, sizeof batch)) > 0;) {
        for (const char *next = batch; next < batch + size;) {
            const struct folder_entry *entry = (const void *)next;
            VEC_PUSH(arena, names, arena_text(arena, entry->name, strlen(entry->name)));
            next += entry->size;
        }
    }
    close(listing);
    return true;
}

bool os_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool os_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t os_file_hash(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? hash_mix(status.st_dev, status.st_ino) | 1 : 0;
}

static const char *write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t count = write(file, bytes, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            return strerror(errno);
        bytes += count;
        size -= (size_t)count;
    }
    return NULL;
}

static const char *write_and_close(int file, const void *bytes, size_t size)
{
    const char *problem = write_all(file, bytes, size);
    return close(file) != 0 && problem == NULL ? strerror(errno) : problem;
}

static const char *write_in_place(const char *path, const void *bytes, size_t size)
{
    int file = open_path(path, O_WRONLY | O_APPEND);
    return file < 0 ? strerror(errno) : write_and_close(file, bytes, size);
}

/* Returns an errno value. Before Linux 6.10, only root can do without /proc. */
static int link_nameless(int file, const char *path)
{
    if (linkat(file, "", AT_FDCWD, path, AT_EMPTY_PATH) == 0)
        return 0;
    if (errno != ENOENT)
        return errno;
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? 0 : errno;
}

/* These two return a descriptor for the caller to close, or -1. */

static int open_nameless(struct arena *arena, struct os_pending_file *pending)
{
    const char *folder = path_folder(arena, pending->path);
    int file = pending->serial < MAX_NAMELESS_FILES
                   ? openat(AT_FDCWD, folder[0] != '\0' ? folder : ".",
                            O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666)
                   : -1;
    if (file < 0)
        return -1;
    bool can_be_named = link_nameless(file, ".") == EEXIST;
    pending->file = can_be_named ? fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1) : -1;
    pending->is_nameless = pending->file >= 0;
    if (pending->is_nameless)
        return file;
    close(file);
    return -1;
}

static int open_temporary(struct arena *arena, struct os_pending_file *pending)
{
    for (unsigned attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        const char *temporary = os_temporary_path(arena, pending, (uint32_t)getpid(), attempt);
        int file = openat(AT_FDCWD, temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0)
            pending->temporary = temporary;
        if (file >= 0 || errno != EEXIST)
            return file;
    }
    return -1;
}

/* `old` describes the file that is there, if any. */
static const char *write_beside(struct arena *arena, struct os_pending_file *pending,
                                const struct stat *old, const void *bytes, size_t size)
{
    int file = open_nameless(arena, pending);
    if (file < 0)
        file = open_temporary(arena, pending);
    if (file < 0)
        return strerror(errno);
    if (old != NULL)
        fchmod(file, old->st_mode & 0777);
    return write_and_close(file, bytes, size);
}

static const char *read_link(struct arena *arena, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0 || (size_t)length == sizeof target)
        return NULL;
    return arena_text(arena, target, (size_t)length);
}

/* A link such as /dev/stdout stands for a file that somebody holds open. */
static bool names_open_file(const char *path)
{
    return text_starts_with(path, "/proc/") || text_starts_with(path, "/dev/fd/");
}

const char *os_follow_links(struct arena *arena, const char *path)
{
    for (unsigned depth = 0; depth < MAX_LINK_DEPTH && !names_open_file(path); depth++) {
        const char *target = read_link(arena, path);
        if (target == NULL)
            break;
        path = path_join(arena, path_folder(arena, path), target);
    }
    return path;
}

const char *os_prepare_file(struct arena *arena, struct os_pending_file *pending, const void *bytes,
                            size_t size)
{
    const char *path = pending->path = os_follow_links(arena, pending->path);
    struct stat status;
    if (lstat(path, &status) != 0)
        return write_beside(arena, pending, NULL, bytes, size);
    if (!S_ISREG(status.st_mode))
        return write_in_place(path, bytes, size);
    return access(path, W_OK) != 0 ? strerror(errno)
                                   : write_beside(arena, pending, &status, bytes, size);
}

static const char *rename_or_remove(const char *temporary, const char *path)
{
    if (rename(temporary, path) == 0)
        return NULL;
    const char *problem = strerror(errno);
    unlink(temporary);
    return problem;
}

/* A link cannot take the place of a file, so then the new one has a temporary name for a moment. */
static const char *give_name(struct arena *arena, const struct os_pending_file *pending)
{
    int error = link_nameless(pending->file, pending->path);
    for (unsigned attempt = 0; error == EEXIST && attempt < MAX_TEMPORARY_NAMES; attempt++) {
        const char *temporary = os_temporary_path(arena, pending, (uint32_t)getpid(), attempt);
        error = link_nameless(pending->file, temporary);
        if (error == 0)
            return rename_or_remove(temporary, pending->path);
    }
    return error == 0 ? NULL : strerror(error);
}

const char *os_settle_file(struct arena *arena, const struct os_pending_file *pending, bool keep)
{
    const char *problem = NULL;
    if (pending->is_nameless) {
        problem = keep ? give_name(arena, pending) : NULL;
        close(pending->file);
    } else if (pending->temporary != NULL && keep) {
        problem = rename_or_remove(pending->temporary, pending->path);
    } else if (pending->temporary != NULL) {
        unlink(pending->temporary);
    }
    return problem;
}

bool os_process_is_gone(uint32_t id)
{
    return id > 0 && id <= INT_MAX && kill((pid_t)id, 0) != 0 && errno == ESRCH;
}

void os_survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

const char *os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? NULL : strerror(errno == EEXIST ? ENOTDIR : errno);
}

const char *os_write_stream(enum os_stream stream, const void *bytes, size_t size)
{
    return write_all((int)stream, bytes, size);
}

bool os_is_terminal(enum os_stream stream)
{
    return isatty((int)stream) != 0;
}

const char *os_program_path(struct arena *arena)
{
    /* Following the name that started it is quicker than a new process's first look into /proc. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const char *started = (const char *)getauxval(AT_EXECFN);
    char path[PATH_MAX];
    if (started != NULL && realpath(started, path) != NULL)
        return arena_text(arena, path, strlen(path));
    return read_link(arena, "/proc/self/exe");
}
