libexec_PROGRAMS = hlsl-worker
worker_sources = \
	driver/pool/inputs.h \
	driver/pool/job_files.c \
	driver/pool/kept_files.c \
	driver/pool/serve.c driver/pool/serve.h \
	driver/pool/watch.c \
	driver/pool/wire.c driver/pool/wire.h
hlsl_worker_SOURCES = $(worker_sources) driver/programs/worker.c
hlsl_worker_CFLAGS = $(compiler_cflags)
hlsl_worker_LDADD = $(compiler_libs)
hlsl_worker_LDFLAGS = $(compiler_ldflags)

include_HEADERS = driver/pool/hlsl.h
libhlsl_sources = \
	$(process_sources) \
	$(srcdir)/driver/pool/conversation.c \
	$(srcdir)/driver/pool/instance.c \
	$(srcdir)/driver/pool/job.c \
	$(srcdir)/driver/pool/result.c \
	$(srcdir)/driver/pool/schedule.c \
	$(srcdir)/driver/pool/sized.c \
	$(srcdir)/driver/pool/wire.c
libhlsl_headers = driver/pool/hlsl.h driver/pool/pool.h driver/pool/wire.h \
	compiler/support/files.h compiler/support/process.h compiler/support/thread.h
libhlsl_compile = $(COMPILE) -DWORKER_FOLDER='"$(libexecdir)"' -pthread
EXTRA_DIST += $(libhlsl_sources) driver/pool/pool.h \
	driver/pool/exports.map driver/pool/libhlsl.pc.in

# Both libraries are one object, in which only the public names are left global.
libhlsl.o: $(libhlsl_sources) $(libhlsl_headers) Makefile
	$(AM_V_CC)$(libhlsl_compile) -fPIC -fvisibility=hidden -fno-lto $(PARTIAL_LDFLAGS) \
	  -o libhlsl-whole.o $(libhlsl_sources)
	$(AM_V_at)$(OBJCOPY) --wildcard --keep-global-symbol='hlsl_*' libhlsl-whole.o $@

lib_LIBRARIES = libhlsl.a
libhlsl_a_SOURCES =
libhlsl_a_LIBADD = libhlsl.o

link_libhlsl = $(CC) $(CFLAGS) $(LDFLAGS) -shared -pthread \
	-Wl,--version-script=$(srcdir)/driver/pool/exports.map libhlsl.o
sharedlibdir = $(libdir)

if WINDOWS
hlsl.dll: libhlsl.o
	$(AM_V_CCLD)$(link_libhlsl) -Wl,--out-implib,libhlsl.dll.a -o $@
libhlsl.dll.a: hlsl.dll

dlldir = $(bindir)
dll_DATA = hlsl.dll
sharedlib_DATA = libhlsl.dll.a
CLEANFILES += hlsl.dll libhlsl.dll.a
else
libhlsl.so.1: libhlsl.o
	$(AM_V_CCLD)$(link_libhlsl) -Wl,-soname,$@ -o $@
	$(AM_V_at)rm -f libhlsl.so && $(LN_S) $@ libhlsl.so

sharedlib_DATA = libhlsl.so.1
CLEANFILES += libhlsl.so libhlsl.so.1

link-libhlsl:
	cd "$(DESTDIR)$(libdir)" && rm -f libhlsl.so && $(LN_S) libhlsl.so.1 libhlsl.so

unlink-libhlsl:
	rm -f "$(DESTDIR)$(libdir)/libhlsl.so"
endif

install-data-hook: link-libhlsl
uninstall-hook: unlink-libhlsl

# Its paths start from its own folder, so that the prefix can be moved.
libhlsl.pc: driver/pool/libhlsl.pc.in Makefile
	$(AM_V_GEN)up=$$(realpath -m --relative-to='$(pkgconfigdir)' '$(prefix)') && \
	  sed "s|@TO_PREFIX[@]|$$up|; s|@VERSION[@]|$(VERSION)|" \
	    $(srcdir)/driver/pool/libhlsl.pc.in >$@

# For hlsl-sdk, which packs them from the build tree too.
noinst_DATA = include/hlsl.h
include/hlsl.h: driver/pool/hlsl.h targets/target.h
	$(AM_V_GEN)$(MKDIR_P) include/hlsl && \
	  $(INSTALL_DATA) $(srcdir)/targets/target.h include/hlsl && \
	  $(INSTALL_DATA) $(srcdir)/driver/pool/hlsl.h include

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = libhlsl.pc
CLEANFILES += include/hlsl.h include/hlsl/target.h libhlsl.pc tests/pool-threads

check_PROGRAMS += tests/unit/pool_test tests/run-soak tests/run-pool-bench
TESTS += tests/unit/pool_test
if WINDOWS
pool_test_sources = tests/pool/windows.c
pool_test_libs = -lntdll
else
pool_test_sources = tests/pool/posix.c
endif
tests_unit_pool_test_SOURCES = tests/unit/pool_test.c tests/pool/processes.h $(pool_test_sources)
tests_unit_pool_test_LDADD = libhlsl.a $(CMOCKA_LIBS) -lpthread $(pool_test_libs)
tests_run_soak_SOURCES = tests/pool/soak.c $(pool_test_sources)
tests_run_soak_LDADD = libhlsl.a -lpthread $(pool_test_libs)
tests_run_pool_bench_SOURCES = tests/bench/pool.c
tests_run_pool_bench_LDADD = libhlsl.a -lpthread

REQUESTS = 400
check-local: check-soak
check-soak: all tests/run-soak$(EXEEXT)
	tests/run-soak $(REQUESTS)

# The library under ThreadSanitizer, with this build's workers.
check-threads: all
	$(AM_V_CCLD)$(libhlsl_compile) -O1 -fno-lto -fsanitize=thread -o tests/pool-threads \
	  $(libhlsl_sources) $(srcdir)/tests/pool/soak.c $(srcdir)/tests/pool/posix.c
	setarch -R tests/pool-threads $(REQUESTS)

bench: bench-pool
bench-pool: all tests/run-pool-bench$(EXEEXT)
	@tests/run-pool-bench "$${JOB_LIST:-$(srcdir)/tests/bench/small.hlsl}"

.PHONY: link-libhlsl unlink-libhlsl check-soak check-threads bench-pool
