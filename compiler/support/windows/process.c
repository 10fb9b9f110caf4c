/* process.c: child processes, on Windows. Each is in a job object that only its parent holds, so it
 * ends when its parent does. */
#include "compiler/support/process.h"

#include "compiler/support/os.h"
#include "compiler/support/windows/win32.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef PROC_THREAD_ATTRIBUTE_JOB_LIST /* which older headers lack */
#define PROC_THREAD_ATTRIBUTE_JOB_LIST ProcThreadAttributeValue(13, FALSE, TRUE, FALSE)
#endif

enum {
    PIPE_BUFFER_SIZE = 64 << 10,
    MAX_COMMAND_LENGTH = 32767,
    STATUS_OF_KILLED = 137,
};

static DWORD milliseconds_until(uint64_t deadline)
{
    uint64_t now = os_nanoseconds();
    return deadline > now ? (DWORD)MIN((deadline - now) / 1000000 + 1, (uint64_t)INFINITE - 1) : 0;
}

/* It watches the process too, since another child of the host may have inherited its pipes. */
static enum transfer await(const struct channel *channel, HANDLE pipe, uint64_t deadline)
{
    HANDLE awaited[] = {pipe, channel->peer};
    for (;;) {
        DWORD left = milliseconds_until(deadline);
        DWORD event = WaitForMultipleObjects(channel->peer != NULL ? 2 : 1, awaited, FALSE, left);
        if (event != WAIT_TIMEOUT)
            return event == WAIT_OBJECT_0 ? TRANSFER_DONE : TRANSFER_CLOSED;
        if (left == 0)
            return TRANSFER_LATE;
    }
}

/* The child's ends are not overlapped, so there each call simply blocks. */
static enum transfer transfer(const struct channel *channel, bool to_write, char *bytes,
                              size_t size, uint64_t deadline)
{
    HANDLE pipe = to_write ? channel->out : channel->in;
    for (DWORD count = 0; size > 0; bytes += count, size -= count) {
        OVERLAPPED operation = {0};
        DWORD part = (DWORD)MIN(size, (size_t)LARGEST_TRANSFER);
        if (to_write ? WriteFile(pipe, bytes, part, &count, &operation)
                     : ReadFile(pipe, bytes, part, &count, &operation))
            continue;
        if (GetLastError() != ERROR_IO_PENDING)
            return TRANSFER_CLOSED;
        enum transfer state = await(channel, pipe, deadline);
        if (state != TRANSFER_DONE)
            CancelIoEx(pipe, &operation);
        if (!GetOverlappedResult(pipe, &operation, &count, TRUE))
            return state == TRANSFER_LATE ? state : TRANSFER_CLOSED;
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

static bool keep_handle(HANDLE *place, HANDLE handle)
{
    *place = handle != INVALID_HANDLE_VALUE ? handle : NULL;
    return *place != NULL;
}

static void close_handles(const HANDLE *handles, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (handles[i] != NULL)
            CloseHandle(handles[i]);
}

/* The pipe has one instance, whose other end we take at once: nobody else can come between. */
static bool open_pipe(bool we_write, HANDLE *ours, HANDLE *theirs)
{
    char name[96];
    snprintf(name, sizeof name, "\\\\.\\pipe\\hlsl-%u-%p-%llx", (unsigned)GetCurrentProcessId(),
             (void *)ours, (unsigned long long)os_nanoseconds());
    DWORD mode = (we_write ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) | FILE_FLAG_OVERLAPPED |
                 FILE_FLAG_FIRST_PIPE_INSTANCE;
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return keep_handle(ours, CreateNamedPipeA(name, mode, PIPE_REJECT_REMOTE_CLIENTS, 1,
                                              PIPE_BUFFER_SIZE, PIPE_BUFFER_SIZE, 0, NULL)) &&
           keep_handle(theirs, CreateFileA(name, we_write ? GENERIC_READ : GENERIC_WRITE, 0,
                                           &inherited, OPEN_EXISTING, 0, NULL));
}

static bool make_job(HANDLE *job, DWORD flags, uint64_t memory)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = flags,
                                                   .ProcessMemoryLimit = memory};
    return keep_handle(job, CreateJobObjectW(NULL, NULL)) &&
           SetInformationJobObject(*job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

/* What CreateProcess() needs, which is too large for the stack of a host's thread. */
struct launch {
    uint64_t attributes[32];
    wchar_t program[PROCESS_PATH_SIZE];
    char words[MAX_COMMAND_LENGTH];
    wchar_t line[MAX_COMMAND_LENGTH];
};

static bool put_command(struct launch *launch, const char *const *command)
{
    char *end = launch->words;
    for (const char *const *word = command; *word != NULL; word++) {
        if (win32_quoted_size(*word) >= sizeof launch->words - (size_t)(end - launch->words)) {
            SetLastError(ERROR_FILENAME_EXCED_RANGE);
            return false;
        }
        if (word != command)
            *end++ = ' ';
        end = win32_quote(end, *word);
    }
    return win32_path(launch->program, command[0]) &&
           win32_widen(launch->line, COUNT_OF(launch->line), launch->words);
}

/* The child inherits its two streams and nothing else. With no console, it is spared Ctrl-C. */
static bool spawn(struct process *process, struct launch *launch, HANDLE streams[2])
{
    LPPROC_THREAD_ATTRIBUTE_LIST list = (void *)launch->attributes;
    SIZE_T size = sizeof launch->attributes;
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = streams[0],
                                            .hStdOutput = streams[1]},
                            .lpAttributeList = list};
    PROCESS_INFORMATION child;
    if (!InitializeProcThreadAttributeList(list, 2, 0, &size))
        return false;
    bool started = UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                             2 * sizeof *streams, NULL, NULL) &&
                   UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &process->job,
                                             sizeof process->job, NULL, NULL) &&
                   CreateProcessW(launch->program, launch->line, NULL, NULL, TRUE,
                                  DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                                  &start.StartupInfo, &child);
    DeleteProcThreadAttributeList(list);
    if (started) {
        CloseHandle(child.hThread);
        process->channel.peer = child.hProcess;
    }
    return started;
}

const char *process_start(struct process *process, const char *const *command)
{
    *process = (struct process){0};
    struct launch *launch = malloc(sizeof *launch);
    if (launch == NULL)
        return "out of memory";
    HANDLE streams[2] = {0};
    DWORD limits = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    bool started = put_command(launch, command) && make_job(&process->job, limits, 0) &&
                   open_pipe(true, &process->channel.out, &streams[0]) &&
                   open_pipe(false, &process->channel.in, &streams[1]) &&
                   spawn(process, launch, streams);
    const char *problem = started ? NULL : win32_problem();
    free(launch);
    close_handles(streams, COUNT_OF(streams));
    if (!started)
        process_finish(process);
    return problem;
}

bool process_is_alive(const struct process *process)
{
    return process->channel.peer != NULL &&
           WaitForSingleObject(process->channel.peer, 0) == WAIT_TIMEOUT;
}

void process_kill(const struct process *process)
{
    if (process->channel.peer != NULL)
        TerminateJobObject(process->job, STATUS_OF_KILLED);
}

void process_finish(struct process *process)
{
    const struct channel *channel = &process->channel;
    process_kill(process);
    if (channel->peer != NULL)
        WaitForSingleObject(channel->peer, INFINITE);
    HANDLE handles[] = {channel->in, channel->out, channel->peer, process->job};
    close_handles(handles, COUNT_OF(handles));
}

struct channel process_attach(void)
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    return (struct channel){.in = GetStdHandle(STD_INPUT_HANDLE),
                            .out = GetStdHandle(STD_OUTPUT_HANDLE)};
}

/* This job is nested in the parent's, and lasts as long as the process. */
void process_limit_memory(uint64_t bytes)
{
    HANDLE job;
    if (make_job(&job, JOB_OBJECT_LIMIT_PROCESS_MEMORY, bytes))
        AssignProcessToJobObject(job, GetCurrentProcess());
    close_handles(&job, 1);
}

bool process_enter_folder(const char *path)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    return win32_path(wide, path) && SetCurrentDirectoryW(wide);
}

bool process_current_folder(char path[PROCESS_PATH_SIZE])
{
    wchar_t wide[PROCESS_PATH_SIZE];
    DWORD length = GetCurrentDirectoryW(COUNT_OF(wide), wide);
    return length != 0 && length < COUNT_OF(wide) && win32_narrow_path(path, wide);
}

bool process_code_folder(char path[PROCESS_PATH_SIZE])
{
    static const wchar_t here = 0;
    HMODULE module;
    DWORD how =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    if (!GetModuleHandleExW(how, &here, &module) || !win32_module_path(path, module))
        return false;
    *strrchr(path, '/') = '\0';
    return true;
}

bool process_can_run(const char *path)
{
    return (win32_attributes(path) & FILE_ATTRIBUTE_DIRECTORY) == 0; /* all are set on failure */
}

/* The mask covers one group of at most 64, so it counts only where it leaves some out. */
uint32_t process_count_processors(void)
{
    DWORD_PTR allowed, present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present)
        return (uint32_t)__builtin_popcountll(allowed);
    return MAX(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}
