AC_INIT([hlsl-driver], [0.1.0])
AC_CONFIG_SRCDIR([targets/target.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
PKG_CHECK_MODULES([YAML], [yaml-0.1])
PKG_CHECK_MODULES([PCRE2], [libpcre2-8])
PKG_CHECK_MODULES([CMOCKA], [cmocka])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
