/* os_files.c: files and the standard streams, on Windows. */
#include "compiler/support/os_system.h"
#include "compiler/support/path.h"
#include "compiler/support/windows/win32.h"

enum {
    REPLACE_ATTEMPTS = 50,
    REPLACE_PAUSE_MS = 20,
};

/* Build scripts that are shared with POSIX systems name the streams like this. */
static HANDLE standard_stream(const char *path)
{
    return text_equal(path, "/dev/stdin")    ? GetStdHandle(STD_INPUT_HANDLE)
           : text_equal(path, "/dev/stdout") ? GetStdHandle(STD_OUTPUT_HANDLE)
           : text_equal(path, "/dev/stderr") ? GetStdHandle(STD_ERROR_HANDLE)
                                             : NULL;
}

/* Leaves zeros if the file system has no numbers for its files. Those of ReFS take 128 bits. */
static void identify(HANDLE file, uint64_t identity[2])
{
    FILE_ID_INFO wide;
    BY_HANDLE_FILE_INFORMATION narrow;
    uint64_t volume = 0, number[2] = {0};
    if (GetFileInformationByHandleEx(file, FileIdInfo, &wide, sizeof wide)) {
        volume = wide.VolumeSerialNumber;
        memcpy(number, &wide.FileId, sizeof number);
    } else if (GetFileInformationByHandle(file, &narrow)) {
        volume = narrow.dwVolumeSerialNumber;
        number[0] = (uint64_t)narrow.nFileIndexHigh << 32 | narrow.nFileIndexLow;
    }
    identity[0] = (number[0] | number[1]) == 0 ? 0 : hash_mix(volume, number[1]);
    identity[1] = number[0];
}

/* Returns an error code. A size of zero stands for one that is not known. */
static DWORD read_all(struct arena *arena, HANDLE file, size_t known_size,
                      struct file_content *content)
{
    size_t capacity = known_size > 0 ? known_size : FIRST_STREAM_READ;
    char *bytes = arena_alloc(arena, capacity + FILE_PADDING);
    size_t size = 0;
    while (size < capacity) {
        DWORD count = 0;
        if (!ReadFile(file, bytes + size, (DWORD)(capacity - size), &count, NULL) &&
            GetLastError() != ERROR_BROKEN_PIPE)
            return GetLastError();
        if (count == 0)
            break;
        size += count;
        if (size == capacity && known_size == 0) {
            if (capacity >= LARGEST_STREAM)
                return ERROR_FILE_TOO_LARGE;
            capacity *= 2;
            bytes = arena_resize(arena, bytes, size + FILE_PADDING, capacity + FILE_PADDING);
        }
    }
    memset(bytes + size, 0, FILE_PADDING);
    *content = (struct file_content){.bytes = bytes, .size = size};
    return 0;
}

static DWORD read_named(struct arena *arena, const char *path, struct file_content *content)
{
    HANDLE file = win32_open(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError();
    FILE_STANDARD_INFO facts;
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK &&
                      GetFileInformationByHandleEx(file, FileStandardInfo, &facts, sizeof facts);
    size_t size = is_on_disk ? (size_t)facts.EndOfFile.QuadPart : 0;
    DWORD error = is_on_disk && facts.Directory ? ERROR_IS_FOLDER
                  : size > LARGEST_FILE         ? ERROR_FILE_TOO_LARGE
                                                : read_all(arena, file, size, content);
    if (error == 0 && is_on_disk)
        identify(file, content->identity);
    CloseHandle(file);
    return error;
}

enum file_status os_read_file(struct arena *arena, const char *path, struct file_content *content)
{
    static const DWORD absences[] = {ERROR_FILE_NOT_FOUND,
                                     ERROR_PATH_NOT_FOUND,
                                     ERROR_DIRECTORY,
                                     ERROR_IS_FOLDER,
                                     ERROR_INVALID_NAME,
                                     ERROR_BAD_PATHNAME,
                                     ERROR_INVALID_DRIVE,
                                     ERROR_NOT_READY,
                                     ERROR_BAD_NETPATH,
                                     ERROR_BAD_NET_NAME,
                                     ERROR_NO_UNICODE_TRANSLATION};
    HANDLE stream = standard_stream(path);
    DWORD error =
        stream != NULL ? read_all(arena, stream, 0, content) : read_named(arena, path, content);
    if (error == 0)
        return FILE_OK;
    *content = (struct file_content){.problem = arena_printf(arena, "%s", win32_error_text(error))};
    for (size_t i = 0; i < COUNT_OF(absences); i++)
        if (error == absences[i])
            return FILE_MISSING;
    return FILE_UNREADABLE;
}

bool os_read_folder(struct arena *arena, const char *folder, text_list *names)
{
    wchar_t pattern[PROCESS_PATH_SIZE];
    WIN32_FIND_DATAW entry;
    if (!win32_path(pattern, path_join(arena, folder, "*")))
        return false;
    HANDLE listing = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                      FIND_FIRST_EX_LARGE_FETCH);
    if (listing == INVALID_HANDLE_VALUE) /* the root of an empty drive has no entry at all */
        return GetLastError() == ERROR_FILE_NOT_FOUND && os_is_folder(folder);
    do {
        char name[PROCESS_PATH_SIZE];
        if (win32_narrow_path(name, entry.cFileName))
            VEC_PUSH(arena, names, arena_text(arena, name, strlen(name)));
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

static bool has_attribute(DWORD attributes, DWORD wanted)
{
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & wanted) != 0;
}

bool os_is_folder(const char *path)
{
    return !path_is_device(path) && has_attribute(win32_attributes(path), FILE_ATTRIBUTE_DIRECTORY);
}

/* Merely to open a pipe would use up its connection. */
static bool identify_path(const char *path, uint64_t identity[2])
{
    HANDLE file = path_is_device(path) ? INVALID_HANDLE_VALUE : win32_open(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    identify(file, identity);
    CloseHandle(file);
    return true;
}

bool os_same_file(const char *a, const char *b)
{
    uint64_t first[2], second[2];
    if (identify_path(a, first) && identify_path(b, second) && (first[0] | first[1]) != 0)
        return memcmp(first, second, sizeof first) == 0;
    /* Two spellings of a file that is yet to be written are the same too. */
    wchar_t one[PROCESS_PATH_SIZE], other[PROCESS_PATH_SIZE];
    return win32_path(one, a) && win32_path(other, b) &&
           CompareStringOrdinal(one, -1, other, -1, TRUE) == CSTR_EQUAL;
}

uint64_t os_file_hash(const char *path)
{
    uint64_t identity[2];
    return identify_path(path, identity) ? hash_mix(identity[0], identity[1]) | 1 : 0;
}

/* A console takes UTF-16, whatever its code page. */
static const char *write_console(HANDLE console, const char *text, size_t size)
{
    wchar_t wide[4096];
    while (size > 0) {
        size_t part = MIN(size, COUNT_OF(wide));
        for (int i = 0; i < 3 && part < size && (text[part] & 0xc0) == 0x80; i++)
            part--;
        DWORD length =
            (DWORD)MultiByteToWideChar(CP_UTF8, 0, text, (int)part, wide, COUNT_OF(wide));
        if (!WriteConsoleW(console, wide, length, &length, NULL))
            return win32_problem();
        text += part;
        size -= part;
    }
    return NULL;
}

static const char *write_all(HANDLE file, const char *bytes, size_t size)
{
    for (DWORD count; size > 0; bytes += count, size -= count)
        if (!WriteFile(file, bytes, (DWORD)MIN(size, (size_t)LARGEST_TRANSFER), &count, NULL))
            return win32_problem();
    return NULL;
}

static const char *write_stream(HANDLE stream, const char *bytes, size_t size)
{
    DWORD mode;
    return size > 0 && GetConsoleMode(stream, &mode) ? write_console(stream, bytes, size)
                                                     : write_all(stream, bytes, size);
}

static const char *write_in_place(const char *path, const void *bytes, size_t size)
{
    if (standard_stream(path) != NULL)
        return write_stream(standard_stream(path), bytes, size);
    HANDLE file = win32_open(path, GENERIC_WRITE, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return win32_problem();
    const char *problem = write_all(file, bytes, size);
    CloseHandle(file);
    return problem;
}

/* A doomed file goes when its handle does, even if we are killed. A server might not let us take
 * that back. */
static bool set_doom(HANDLE file, bool is_doomed)
{
    FILE_REMOTE_PROTOCOL_INFO remote;
    FILE_DISPOSITION_INFO disposition = {is_doomed};
    return !GetFileInformationByHandleEx(file, FileRemoteProtocolInfo, &remote, sizeof remote) &&
           SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

static const char *write_beside(struct arena *arena, struct os_pending_file *pending,
                                const void *bytes, size_t size)
{
    for (unsigned attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        const char *temporary = os_temporary_path(arena, pending, GetCurrentProcessId(), attempt);
        HANDLE file = win32_open(temporary, GENERIC_WRITE | DELETE, CREATE_NEW);
        /* Another thread's doomed file holds its name, and denies all access. */
        if (file == INVALID_HANDLE_VALUE &&
            (GetLastError() == ERROR_FILE_EXISTS || GetLastError() == ERROR_ACCESS_DENIED))
            continue;
        if (file == INVALID_HANDLE_VALUE)
            break;
        pending->temporary = temporary;
        pending->file = file;
        set_doom(file, true);
        return write_all(file, bytes, size);
    }
    return win32_problem();
}

const char *os_follow_links(struct arena *arena, const char *path)
{
    if (path_is_device(path) ||
        !has_attribute(win32_attributes(path), FILE_ATTRIBUTE_REPARSE_POINT))
        return path;
    HANDLE file = win32_open(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return path;
    wchar_t wide[PROCESS_PATH_SIZE];
    char target[PROCESS_PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleW(file, wide, COUNT_OF(wide), FILE_NAME_NORMALIZED);
    CloseHandle(file);
    bool is_known = length != 0 && length < COUNT_OF(wide) && win32_narrow_path(target, wide);
    return is_known ? arena_text(arena, target, strlen(target)) : path;
}

const char *os_prepare_file(struct arena *arena, struct os_pending_file *pending, const void *bytes,
                            size_t size)
{
    const char *path = pending->path = os_follow_links(arena, pending->path);
    if (path_is_device(path))
        return write_in_place(path, bytes, size);
    DWORD attributes = win32_attributes(path);
    if (has_attribute(attributes, FILE_ATTRIBUTE_DIRECTORY))
        return win32_error_text(ERROR_IS_FOLDER);
    return has_attribute(attributes, FILE_ATTRIBUTE_READONLY)
               ? win32_error_text(ERROR_ACCESS_DENIED)
               : write_beside(arena, pending, bytes, size);
}

/* A file that somebody has open cannot be replaced, and a virus scanner opens every new one. */
static bool replace(const wchar_t *temporary, const char *path)
{
    wchar_t target[PROCESS_PATH_SIZE];
    if (!win32_path(target, path))
        return false;
    for (int attempt = 1; !MoveFileExW(temporary, target, MOVEFILE_REPLACE_EXISTING); attempt++) {
        bool is_busy =
            GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (!is_busy || attempt == REPLACE_ATTEMPTS)
            return false;
        Sleep(REPLACE_PAUSE_MS);
    }
    return true;
}

bool os_process_is_gone(uint32_t id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    if (process == NULL)
        return GetLastError() == ERROR_INVALID_PARAMETER;
    bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return has_ended;
}

const char *os_settle_file(struct arena *arena, const struct os_pending_file *pending, bool keep)
{
    (void)arena;
    wchar_t temporary[PROCESS_PATH_SIZE];
    if (pending->temporary == NULL)
        return NULL;
    set_doom(pending->file, false);
    CloseHandle(pending->file);
    if (!win32_path(temporary, pending->temporary))
        return win32_problem();
    if (keep && replace(temporary, pending->path))
        return NULL;
    const char *problem = keep ? win32_problem() : NULL;
    DeleteFileW(temporary);
    return problem;
}

void os_survive_failed_writes(void)
{
    SetErrorMode(SEM_FAILCRITICALERRORS); /* or a drive with no disk opens a window */
}

const char *os_make_folder(const char *path)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    return win32_path(wide, path) && CreateDirectoryW(wide, NULL) ? NULL : win32_problem();
}

static HANDLE handle_of(enum os_stream stream)
{
    return GetStdHandle(stream == OS_STDOUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

const char *os_write_stream(enum os_stream stream, const void *bytes, size_t size)
{
    return write_stream(handle_of(stream), bytes, size);
}

/* A console counts only if it can be made to understand escape sequences. */
bool os_is_terminal(enum os_stream stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
