/* os_store.c: what a cache and a build need, on Windows. */
#include "compiler/support/os_store.h"

#include "compiler/support/os_system.h"
#include "compiler/support/windows/win32.h"

#include <stdio.h>

/* A FILETIME counts in steps of 100 ns from 1601. */
#define STEPS_UNTIL_1970 UINT64_C(116444736000000000)

const char *os_append_file(const char *path, const void *bytes, size_t size)
{
    HANDLE file = win32_open(path, FILE_APPEND_DATA, OPEN_ALWAYS);
    if (file == INVALID_HANDLE_VALUE)
        return win32_problem();
    DWORD count = 0;
    DWORD error =
        WriteFile(file, bytes, (DWORD)size, &count, NULL) ? ERROR_DISK_FULL : GetLastError();
    CloseHandle(file);
    return count == size ? NULL : win32_error_text(error);
}

void os_remove_file(const char *path)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    if (win32_path(wide, path))
        DeleteFileW(wide);
}

void os_touch_file(const char *path)
{
    HANDLE file = win32_open(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
}

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

bool os_describe_file(const char *path, struct file_facts *facts)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!win32_path(wide, path) || !GetFileAttributesExW(wide, GetFileExInfoStandard, &data) ||
        (data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        return false;
    FILETIME time = data.ftLastWriteTime;
    *facts = (struct file_facts){
        .size = join_halves(data.nFileSizeHigh, data.nFileSizeLow),
        .changed_at =
            (join_halves(time.dwHighDateTime, time.dwLowDateTime) - STEPS_UNTIL_1970) * 100,
    };
    return true;
}

/* On Windows, make names a semaphore. */
bool jobserver_open(struct jobserver *server, const char *make_flags)
{
    const char *address = jobserver_address(make_flags);
    if (address == NULL)
        return false;
    char name[MAX_PATH];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(address, " "), address);
    server->in = server->out = OpenSemaphoreA(SYNCHRONIZE | SEMAPHORE_MODIFY_STATE, FALSE, name);
    return server->in != NULL;
}

bool jobserver_take(const struct jobserver *server, char *token)
{
    *token = '+';
    return WaitForSingleObject(server->in, 0) == WAIT_OBJECT_0;
}

void jobserver_give(const struct jobserver *server, char token)
{
    (void)token;
    ReleaseSemaphore(server->out, 1, NULL);
}

static volatile LONG is_interrupted;

static BOOL WINAPI note_interrupt(DWORD kind)
{
    InterlockedExchange(&is_interrupted, 1);
    return kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT;
}

void os_hold_interrupts(void)
{
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

void os_release_interrupts(void)
{
    SetConsoleCtrlHandler(note_interrupt, FALSE);
    if (os_is_interrupted())
        ExitProcess(STATUS_CONTROL_C_EXIT);
}

bool os_is_interrupted(void)
{
    return is_interrupted != 0;
}
