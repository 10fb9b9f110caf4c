AC_INIT([hlsl-driver], [0.1.0])
AC_CONFIG_SRCDIR([targets/target.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AS_IF([test "$GCC" = yes && ! $CC --version | grep -q clang],
      [AC_CHECK_TOOLS([AR], [gcc-ar]) AC_CHECK_TOOLS([RANLIB], [gcc-ranlib])])
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
dnl Not sought: under -Werror, clang refuses the test program's declaration of a built-in.
LIBS="-lm $LIBS"
AC_CHECK_TOOL([OBJCOPY], [objcopy])

AC_CHECK_DECL([_WIN32], [windows=yes], [windows=no])
AM_CONDITIONAL([WINDOWS], [test $windows = yes])
dnl On Windows: no DLL but the system's, a stack for the deepest nesting, and no time stamp.
AS_IF([test $windows = yes],
      [LDFLAGS="-static -Wl,--stack,16777216,--no-insert-timestamp $LDFLAGS"
       AC_SUBST([SYSTEM_FLAGS],
                ['-D_WIN32_WINNT=0x0a00 -D__USE_MINGW_ANSI_STDIO=1 -fno-math-errno'])],
      [AC_SEARCH_LIBS([dlopen], [dl])])

dnl HLSL_TRY_FLAGS(QUESTION, VARIABLE, FLAGS, [LIBRARIES]) adds FLAGS to VARIABLE
dnl if a program links with them.
AC_DEFUN([HLSL_TRY_FLAGS], [
  AC_MSG_CHECKING([$1])
  saved_cflags=$CFLAGS saved_libs=$LIBS
  CFLAGS="$CFLAGS $3" LIBS="$4 $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM], [works=yes], [works=no])
  CFLAGS=$saved_cflags LIBS=$saved_libs
  AS_IF([test $works = yes], [$2="$$2 $3"])
  AC_MSG_RESULT([$works])
])

dnl HLSL_NEED(PREFIX, MODULE, DEBIAN-PACKAGE) notes a missing module, so that all are named at once.
AC_DEFUN([HLSL_NEED], [
  PKG_CHECK_MODULES([$1], [$2], [], [missing="$missing $2" missing_packages="$missing_packages $3"])
])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing (Debian: pkg-config)])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [missing=" pkg-config" missing_packages=" pkg-config"])
HLSL_NEED([YAML], [yaml-0.1], [libyaml-dev])
HLSL_NEED([PCRE2], [libpcre2-8], [libpcre2-dev])
HLSL_NEED([ARCHIVE], [libarchive], [libarchive-dev])
HLSL_NEED([JANSSON], [jansson], [libjansson-dev])
HLSL_NEED([SPIRV_HEADERS], [SPIRV-Headers], [spirv-headers])

AC_SUBST([SPIRV_GRAMMAR_DIR],
         [`$PKG_CONFIG --variable=includedir SPIRV-Headers 2>/dev/null`/spirv/unified1])

AC_ARG_ENABLE([tests], [AS_HELP_STRING([--disable-tests], [do without cmocka and Vulkan])],
              [], [enable_tests=yes])
AS_IF([test "$enable_tests" = yes], [
  HLSL_NEED([CMOCKA], [cmocka], [libcmocka-dev])
  AS_IF([test $windows = no], [HLSL_NEED([VULKAN], [vulkan], [libvulkan-dev])])
])
AM_CONDITIONAL([BUILD_TESTS], [test "$enable_tests" = yes])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([missing:$missing
On Debian: apt-get install$missing_packages])])

dnl Loading shared libraries would take as long as compiling a small shader.
AC_ARG_ENABLE([static-driver],
              [AS_HELP_STRING([--disable-static-driver], [link hlsl-driver to shared libraries])],
              [], [enable_static_driver=yes])
AS_CASE(["$CC $CFLAGS $LDFLAGS"], [*-fsanitize=*], [enable_static_driver=no])
AS_IF([test "$enable_static_driver" = yes && test $windows = no], [
  HLSL_TRY_FLAGS([whether the driver can be linked statically], [PROGRAM_LDFLAGS],
                 [-static -no-pie], [$YAML_LIBS $PCRE2_LIBS $JANSSON_LIBS])
])
AC_SUBST([PROGRAM_LDFLAGS])

dnl Clang would put the sanitizers' runtime even into an object that is linked only in part.
PARTIAL_LDFLAGS='-r -nostdlib'
AC_CHECK_DECL([__clang__], [PARTIAL_LDFLAGS="$PARTIAL_LDFLAGS -fno-sanitize-link-runtime"])
AC_SUBST([PARTIAL_LDFLAGS])

AM_CONDITIONAL([CROSS_BUILD], [test "$cross_compiling" = yes])
HLSL_QUICK_COPY

dnl What is linked statically, or was read into the code, with the Debian package that has its notice.
AC_ARG_VAR([NOTICES], [NAME=FILE for the notice of each library that the programs hold])
AS_IF([test -z "$NOTICES"], [
  NOTICES="libyaml=libyaml-dev PCRE2=libpcre2-dev SPIRV-Headers=spirv-headers"
  AS_IF([test -n "$PROGRAM_LDFLAGS"], [NOTICES="$NOTICES glibc=libc6-dev"])
  AS_CASE([$QUICK_CFLAGS], [*-specs=*], [NOTICES="$NOTICES musl=musl-dev"])
])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
