/* windows.c: processes, as Windows shows them. */
#include "compiler/support/windows/win32.h"
#include "tests/pool/processes.h"

#include <psapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <tlhelp32.h>
#include <winternl.h>

NTSTATUS NTAPI NtSuspendProcess(HANDLE process);

/* The host of a console is not of our making. */
size_t list_children(int parent, int children[MAX_CHILDREN])
{
    size_t count = 0;
    HANDLE listing = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 entry = {.dwSize = sizeof entry};
    for (bool has_next = Process32First(listing, &entry); has_next && count < MAX_CHILDREN;
         has_next = Process32Next(listing, &entry))
        if ((int)entry.th32ParentProcessID == parent &&
            !text_equal(entry.szExeFile, "conhost.exe") && !has_ended((int)entry.th32ProcessID))
            children[count++] = (int)entry.th32ProcessID;
    CloseHandle(listing);
    return count;
}

static PROCESS_INFORMATION last_started;

int start_program(const char *const *command)
{
    char line[2 * PROCESS_PATH_SIZE];
    size_t length = (size_t)snprintf(line, sizeof line, "\"%s\"", command[0]);
    for (size_t i = 1; command[i] != NULL; i++)
        length += (size_t)snprintf(line + length, sizeof line - length, " %s", command[i]);
    STARTUPINFOA start = {.cb = sizeof start};
    if (!CreateProcessA(command[0], line, NULL, NULL, FALSE, 0, NULL, NULL, &start, &last_started))
        return 0;
    CloseHandle(last_started.hThread);
    return (int)last_started.dwProcessId;
}

bool await_program(int id)
{
    DWORD status = 1;
    WaitForSingleObject(last_started.hProcess, INFINITE);
    GetExitCodeProcess(last_started.hProcess, &status);
    CloseHandle(last_started.hProcess);
    return (int)last_started.dwProcessId == id && status == 0;
}

void kill_process(int id)
{
    HANDLE process = OpenProcess(PROCESS_TERMINATE, FALSE, (DWORD)id);
    TerminateProcess(process, EXIT_FAILURE);
    CloseHandle(process);
}

void suspend_process(int id)
{
    HANDLE process = OpenProcess(PROCESS_SUSPEND_RESUME, FALSE, (DWORD)id);
    NtSuspendProcess(process);
    CloseHandle(process);
}

bool has_ended(int id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    bool is_gone = process == NULL || WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return is_gone;
}

/* Under Wine, GetProcessHandleCount() is always zero. */
size_t count_open_files(int id)
{
    const ULONG size = 16 << 20;
    SYSTEM_HANDLE_INFORMATION *all = malloc(size);
    if (all == NULL || NtQuerySystemInformation(SystemHandleInformation, all, size, NULL) != 0)
        abort();
    size_t count = 0;
    for (const SYSTEM_HANDLE_ENTRY *entry = all->Handle; all->Count-- > 0; entry++)
        count += (int)entry->OwnerPid == id;
    free(all);
    return count;
}

int64_t resident_pages(void)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return (int64_t)counters.WorkingSetSize / 4096;
}

void send_signals_every(int microseconds)
{
    (void)microseconds;
}

bool make_link(const char *target, const char *path)
{
    return CopyFileA(target, path, TRUE);
}

bool make_folder(const char *path)
{
    return CreateDirectoryA(path, NULL);
}

/* Wine accepts a job's limit, and ignores it. */
bool can_limit_memory(void)
{
    return GetProcAddress(GetModuleHandleA("ntdll.dll"), "wine_get_version") == NULL;
}
