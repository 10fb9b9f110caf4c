/* win32.c: paths, errors and command lines in the forms that Windows has. */
#include "compiler/support/windows/win32.h"

#include <stdio.h>
#include <wchar.h>

#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE L"\\\\?\\UNC"
#define LENGTH_OF(literal) (COUNT_OF(literal) - 1)

enum {
    SHORT_PATH = MAX_PATH - 12 /* a folder's must leave room for a name of 8.3 */
};

static bool fail(DWORD error)
{
    SetLastError(error);
    return false;
}

bool win32_widen(wchar_t *wide, size_t capacity, const char *text)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, (int)capacity) != 0;
}

static bool is_device_or_verbatim(const wchar_t *full)
{
    return wcsncmp(full, VERBATIM, LENGTH_OF(VERBATIM)) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0;
}

bool win32_path(wchar_t wide[PROCESS_PATH_SIZE], const char *path)
{
    wchar_t given[PROCESS_PATH_SIZE];
    const DWORD room = PROCESS_PATH_SIZE - LENGTH_OF(VERBATIM_SHARE);
    if (path[0] == '\0')
        return fail(ERROR_FILE_NOT_FOUND);
    if (!win32_widen(given, COUNT_OF(given), text_equal(path, "/dev/null") ? "NUL" : path))
        return false;
    DWORD length = GetFullPathNameW(given, room, wide, NULL);
    if (length == 0 || length >= room)
        return fail(length == 0 ? ERROR_INVALID_NAME : ERROR_FILENAME_EXCED_RANGE);
    if (length < SHORT_PATH || is_device_or_verbatim(wide))
        return true;
    bool is_share = wide[0] == L'\\';
    const wchar_t *prefix = is_share ? VERBATIM_SHARE : VERBATIM;
    wmemmove(wide + wcslen(prefix), wide + is_share, length + 1 - is_share);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

bool win32_narrow_path(char path[PROCESS_PATH_SIZE], const wchar_t *wide)
{
    bool is_share = wcsncmp(wide, VERBATIM_SHARE L"\\", COUNT_OF(VERBATIM_SHARE)) == 0;
    if (is_share)
        wide += LENGTH_OF(VERBATIM_SHARE);
    else if (wcsncmp(wide, VERBATIM, LENGTH_OF(VERBATIM)) == 0 && wcschr(wide, L':') != NULL)
        wide += LENGTH_OF(VERBATIM);
    path[0] = '/';
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + is_share, PROCESS_PATH_SIZE - 1, NULL,
                            NULL) == 0)
        return false;
    while ((path = strchr(path, '\\')) != NULL)
        *path = '/';
    return true;
}

bool win32_module_path(char path[PROCESS_PATH_SIZE], HMODULE module)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    DWORD length = GetModuleFileNameW(module, wide, COUNT_OF(wide));
    return length != 0 && length < COUNT_OF(wide) && win32_narrow_path(path, wide);
}

HANDLE win32_open(const char *path, DWORD access, DWORD disposition)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    return win32_path(wide, path) ? CreateFileW(wide, access, SHARE_ALL, NULL, disposition,
                                                FILE_FLAG_BACKUP_SEMANTICS, NULL)
                                  : INVALID_HANDLE_VALUE;
}

DWORD win32_attributes(const char *path)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    return win32_path(wide, path) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
}

/* clang-format off */
static const char *common_error_text(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:         return "No such file or directory";
    case ERROR_ACCESS_DENIED:          return "Permission denied";
    case ERROR_SHARING_VIOLATION:      return "Another program has it open";
    case ERROR_ALREADY_EXISTS:
    case ERROR_DIRECTORY:              return "Not a directory";
    case ERROR_IS_FOLDER:              return "Is a directory";
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:       return "No space left on device";
    case ERROR_FILE_TOO_LARGE:         return "File too large";
    case ERROR_BROKEN_PIPE:
    case ERROR_PIPE_NOT_CONNECTED:
    case ERROR_NO_DATA:                return "Broken pipe";
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:   return "File name too long";
    case ERROR_NO_UNICODE_TRANSLATION: return "The name is not UTF-8";
    case ERROR_BAD_EXE_FORMAT:         return "It is not code for 64-bit Windows";
    default:                           return NULL;
    }
}
/* clang-format on */

const char *win32_error_text(DWORD error)
{
    static _Thread_local char text[512];
    wchar_t wide[sizeof text / 4];
    if (common_error_text(error) != NULL)
        return common_error_text(error);
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, error, 0, wide, COUNT_OF(wide), NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1]) != NULL)
        wide[--length] = L'\0';
    if (length == 0 || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, NULL, NULL))
        snprintf(text, sizeof text, "Windows error %u", (unsigned)error);
    return text;
}

/* Backslashes are doubled only where a quote follows them. */
char *win32_quote(char *out, const char *word)
{
    *out++ = '"';
    for (; *word != '\0'; word++) {
        char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0')
            *out++ = '\\';
        *out++ = *word;
    }
    *out++ = '"';
    *out = '\0';
    return out;
}
