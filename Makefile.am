AM_CPPFLAGS = -I$(top_srcdir)
AM_CFLAGS = -std=c11 -Wall -Wextra

bin_PROGRAMS =
check_PROGRAMS =
TESTS =
EXTRA_DIST =
noinst_LIBRARIES = libcore.a
libcore_a_SOURCES =

include compiler/local.mk
include compiler/support/local.mk
include compiler/preprocess/local.mk
include compiler/parse/local.mk
include compiler/sema/local.mk
include compiler/library/local.mk
include compiler/lower/local.mk
include compiler/ir/local.mk
include compiler/passes/local.mk
include targets/local.mk
include targets/dxil/local.mk
include targets/spirv/local.mk
include driver/local.mk
include config/local.mk
include tests/local.mk
