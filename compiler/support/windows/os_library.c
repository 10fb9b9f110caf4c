/* os_library.c: DLLs. */
#include "compiler/support/os.h"
#include "compiler/support/windows/win32.h"

const char *os_load_symbol(struct arena *arena, const char *path, const char *name,
                           const void **symbol)
{
    wchar_t wide[PROCESS_PATH_SIZE];
    DWORD mode;
    if (!win32_path(wide, path) || GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES)
        return win32_problem();
    /* A failure opens no window, and the DLLs that it needs may lie beside it. */
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library = LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    DWORD error = GetLastError();
    SetThreadErrorMode(mode, NULL);
    if (library == NULL)
        return error == ERROR_MOD_NOT_FOUND ? "a DLL that it needs is missing"
                                            : win32_error_text(error);
    *symbol = (const void *)GetProcAddress(library, name);
    return *symbol != NULL ? NULL : arena_printf(arena, "it does not define '%s'", name);
}
