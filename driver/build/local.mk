bin_PROGRAMS += hlsl-build
build_sources = \
	driver/build/blobs.c \
	driver/build/build.h \
	driver/build/cache.c driver/build/cache.h \
	driver/build/debug_files.c \
	driver/build/inputs.c \
	driver/build/jobs.c \
	driver/build/ninja.c \
	driver/build/pack.c driver/build/pack_format.h \
	driver/build/products.c \
	driver/build/progress.c driver/build/progress.h \
	driver/build/publish.c \
	driver/build/recipes.c \
	driver/build/record.c driver/build/record.h \
	driver/build/report.c \
	driver/build/run.c \
	driver/build/settings.c driver/build/settings.h \
	driver/build/shadermake.c \
	driver/build/shard.c \
	driver/build/yaml.c
hlsl_build_SOURCES = $(build_sources) driver/programs/build.c
hlsl_build_LDADD = libhlsl.a $(DRIVER_LIBS) -lpthread
hlsl_build_LDFLAGS = $(PROGRAM_LDFLAGS)

lib_LIBRARIES += libhlsl-pack.a
libhlsl_pack_a_SOURCES = driver/build/hlsl_pack.c
libhlsl_pack_a_CFLAGS = $(AM_CFLAGS) -fPIC -fno-lto
include_HEADERS += driver/build/hlsl_pack.h

EXTRA_DIST += tests/bench/permutations tests/run-ssh-farm
bench: bench-build
bench-build: all
	@$(srcdir)/tests/bench/permutations

check-ssh-farm: all
	$(srcdir)/tests/run-ssh-farm

.PHONY: bench-build check-ssh-farm
