dnl HLSL_QUICK_COPY chooses how hlsl-driver and hlsl-worker get their own copy of the code: with
dnl link-time optimization and, where it links, with musl. glibc's start-up asks the processor about
dnl itself dozens of times, and in a virtual machine that takes as long as a small shader does.
AC_DEFUN([HLSL_QUICK_COPY], [
  AC_ARG_ENABLE([quick-copy],
                [AS_HELP_STRING([--disable-quick-copy],
                                [do not build the compiler a second time, for speed])],
                [], [AS_CASE([" $CFLAGS "], [*" -O"[[23]]" "*], [enable_quick_copy=yes])])
  QUICK_LIBS="$YAML_LIBS $PCRE2_LIBS"
  dnl Only GCC's own archiver indexes its link-time objects.
  AS_IF([test "$enable_quick_copy" = yes && test "$AR" = gcc-ar && test -n "$PROGRAM_LDFLAGS" &&
         test "$cross_compiling" = no], [
    HLSL_TRY_FLAGS([whether link-time optimization works], [QUICK_CFLAGS],
                   [-flto=auto -fno-pie -no-pie -fno-asynchronous-unwind-tables])
    dnl GCC clears a node of a hundred bytes with "rep stos", which is slow to start.
    HLSL_TRY_FLAGS([whether string instructions can be avoided], [QUICK_CFLAGS],
                   [-mstringop-strategy=libcall])
    HLSL_TRY_FLAGS([whether the program can be laid out in fewer pieces], [QUICK_LDFLAGS],
                   [-Wl,--gc-sections,-z,noseparate-code,-z,norelro])
    HLSL_TRY_MUSL
  ])
  AM_CONDITIONAL([QUICK_COPY], [test -n "$QUICK_CFLAGS"])
  AM_CONDITIONAL([WITH_MUSL], [test "$with_musl" = yes])
  AC_SUBST([QUICK_CFLAGS])
  AC_SUBST([QUICK_LDFLAGS])
  AC_SUBST([QUICK_LIBS])
])

dnl The two archives were built for glibc. On x86-64 musl has the same types, but no checked memcpy.
AC_DEFUN([HLSL_TRY_MUSL], [
  AC_ARG_VAR([MUSL_SPECS], [the path of musl-gcc.specs, or no])
  : "${MUSL_SPECS=/usr/lib/x86_64-linux-musl/musl-gcc.specs}"
  AC_MSG_CHECKING([whether the compiler can be linked with musl])
  musl_flags="-specs=$MUSL_SPECS -idirafter /usr/include"
  musl_libs="$($CC -print-file-name=libyaml.a) $($CC -print-file-name=libpcre2-8.a)"
  musl_libs="$musl_libs -Wl,--defsym=__memcpy_chk=memcpy"
  saved_cflags=$CFLAGS saved_libs=$LIBS
  CFLAGS="$CFLAGS $musl_flags $YAML_CFLAGS $PCRE2_CFLAGS -static" LIBS=$musl_libs
  AC_RUN_IFELSE([AC_LANG_PROGRAM([[
#define PCRE2_CODE_UNIT_WIDTH 8
#include <emmintrin.h>
#include <pcre2.h>
#include <yaml.h>
void *volatile needed[] = {yaml_parser_parse, yaml_parser_initialize, pcre2_compile, pcre2_match};
]])], [with_musl=yes], [with_musl=no], [with_musl=no])
  CFLAGS=$saved_cflags LIBS=$saved_libs
  AS_IF([test $with_musl = yes], [QUICK_CFLAGS="$QUICK_CFLAGS $musl_flags" QUICK_LIBS=$musl_libs])
  AC_MSG_RESULT([$with_musl])
])
