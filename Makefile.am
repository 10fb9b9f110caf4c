AM_CPPFLAGS = -I$(top_srcdir) -D_DEFAULT_SOURCE $(SYSTEM_FLAGS) \
	$(YAML_CFLAGS) $(PCRE2_CFLAGS) $(SPIRV_HEADERS_CFLAGS) $(ARCHIVE_CFLAGS) $(JANSSON_CFLAGS) \
	$(CMOCKA_CFLAGS) $(VULKAN_CFLAGS)
# Folded constants must not depend on whether the host fuses a multiplication and an addition.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off

# What a unit test links with; the programs name their own libraries.
LDADD = libcore.a $(CMOCKA_LIBS)

bin_PROGRAMS =
check_PROGRAMS =
TESTS =
EXTRA_DIST = .clang-format .clang-tidy LICENSE docs examples scripts
CLEANFILES =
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
include compiler/ir/interpret/local.mk
include compiler/ir/text/local.mk
include compiler/passes/local.mk
include targets/local.mk
include targets/dxil/local.mk
include targets/dxil/debug/local.mk
include targets/dxil/reflect/local.mk
include targets/dxil/read/local.mk
include targets/dxil/disassemble/local.mk
include targets/dxil/validate/local.mk
include targets/spirv/local.mk
include driver/local.mk
include driver/pool/local.mk
include driver/dxcompiler/local.mk
include driver/build/local.mk
include config/local.mk
include tests/local.mk
include tests/fuzz/local.mk
