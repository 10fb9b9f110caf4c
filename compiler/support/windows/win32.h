/* win32.h: between our UTF-8 and error texts, and those of Windows. It needs no arena. */
#ifndef HLSL_SUPPORT_WINDOWS_WIN32_H
#define HLSL_SUPPORT_WINDOWS_WIN32_H

#include "compiler/support/process.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef SEVERITY_ERROR /* a name of diag.h */

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LARGEST_TRANSFER = 1 << 20,
    ERROR_IS_FOLDER = 336, /* ERROR_DIRECTORY_NOT_SUPPORTED, which older headers lack */
};

/* A function that fails here leaves the cause for GetLastError(). */

bool win32_widen(wchar_t *wide, size_t capacity, const char *text);

/* The path in full, in a form that MAX_PATH does not limit. */
bool win32_path(wchar_t wide[PROCESS_PATH_SIZE], const char *path);

/* The reverse, with forward slashes. */
bool win32_narrow_path(char path[PROCESS_PATH_SIZE], const wchar_t *wide);

/* Of the running program if `module` is NULL. */
bool win32_module_path(char path[PROCESS_PATH_SIZE], HMODULE module);

/* It lets others read, write and remove the file meanwhile, and opens folders too. */
HANDLE win32_open(const char *path, DWORD access, DWORD disposition);

DWORD win32_attributes(const char *path);

/* The common ones are worded as on POSIX. The text of a rare one lasts until the thread's next. */
const char *win32_error_text(DWORD error);

static inline const char *win32_problem(void)
{
    return win32_error_text(GetLastError());
}

static inline size_t win32_quoted_size(const char *word)
{
    return 2 * strlen(word) + sizeof "\"\"";
}

/* Writes a word as a program's start-up code reads it back, and returns the place of the NUL. */
char *win32_quote(char *out, const char *word);

#endif
