/* system.h: the facts that differ between POSIX and Windows. Other code tests IS_WINDOWS,
 * so that both of its branches are always compiled. */
#ifndef HLSL_SUPPORT_SYSTEM_H
#define HLSL_SUPPORT_SYSTEM_H

#include <stdbool.h>

#ifdef _WIN32
#define IS_WINDOWS true
#define PROGRAM_SUFFIX ".exe"
#define LIBRARY_SUFFIX ".dll"
#define PATH_SEPARATORS "/\\"
#ifdef __clang__
#define PRINTF_DIALECT printf
#else
#define PRINTF_DIALECT gnu_printf /* MinGW-w64 has a printf() of its own, which knows C99 */
#endif
typedef void *os_handle;
#else
#define IS_WINDOWS false
#define PROGRAM_SUFFIX ""
#define LIBRARY_SUFFIX ".so"
#define PATH_SEPARATORS "/"
#define PRINTF_DIALECT printf
typedef int os_handle;
#endif

#endif
