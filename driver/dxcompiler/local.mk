# What it needs of the core is compiled again, as position-independent code.
noinst_LIBRARIES += libcom.a
libcom_a_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden -fno-lto
libcom_a_SOURCES = \
	driver/dxcompiler/arguments.c driver/dxcompiler/arguments.h \
	driver/dxcompiler/blob.c driver/dxcompiler/blob.h \
	driver/dxcompiler/classes.h \
	driver/dxcompiler/com.c driver/dxcompiler/com.h \
	driver/dxcompiler/compilation.c driver/dxcompiler/compilation.h \
	driver/dxcompiler/compiler.c \
	driver/dxcompiler/container_builder.c \
	driver/dxcompiler/container_reader.c \
	driver/dxcompiler/containers.c driver/dxcompiler/containers.h \
	driver/dxcompiler/disk.c driver/dxcompiler/disk.h \
	driver/dxcompiler/encoding.c driver/dxcompiler/encoding.h \
	driver/dxcompiler/exports.c \
	driver/dxcompiler/includes.c driver/dxcompiler/includes.h \
	driver/dxcompiler/jobs.c driver/dxcompiler/jobs.h \
	driver/dxcompiler/result.c driver/dxcompiler/result.h \
	driver/dxcompiler/scratch.h \
	driver/dxcompiler/stream.c \
	driver/dxcompiler/utils.c \
	driver/dxcompiler/validator.c \
	driver/dxcompiler/version.c

libcom_a_SOURCES += \
	compiler/request.c \
	compiler/support/arena.c \
	compiler/support/buffer.c \
	compiler/support/diag.c \
	compiler/support/files.c \
	compiler/support/map.c \
	compiler/support/os.c \
	compiler/support/os_host.h \
	compiler/support/path.c \
	compiler/support/source.c \
	compiler/support/suggest.c \
	compiler/support/utf8.c \
	compiler/support/vec.c \
	driver/driver.c \
	driver/options/options.c \
	driver/options/response.c \
	driver/options/table.c \
	driver/text.c \
	targets/dxil/debug/pdb.c

libcom_a_SOURCES += \
	driver/dxcompiler/reflect_library.c \
	driver/dxcompiler/reflect_resources.c \
	driver/dxcompiler/reflect_shader.c \
	driver/dxcompiler/reflect_types.c \
	driver/dxcompiler/reflect_usage.c \
	driver/dxcompiler/reflected.h \
	driver/dxcompiler/reflection.c driver/dxcompiler/reflection.h \
	targets/dxil/container.c \
	targets/dxil/module.c \
	targets/dxil/operations.c \
	targets/dxil/parts.c \
	targets/dxil/read/debug_records.c \
	targets/dxil/read/description.c \
	targets/dxil/read/read_body.c \
	targets/dxil/read/read_constants.c \
	targets/dxil/read/read_metadata.c \
	targets/dxil/read/read_module.c \
	targets/dxil/read/read_parts.c \
	targets/dxil/read/records.c \
	targets/dxil/tables.c

if WINDOWS
libcom_a_SOURCES += \
	compiler/support/windows/os_files.c \
	compiler/support/windows/os_host.c \
	compiler/support/windows/os_memory.c \
	compiler/support/windows/os_store.c \
	compiler/support/windows/win32.c
dxcompiler = dxcompiler.dll
dxcompiler_to_link = libdxcompiler.dll.a
dxcompiler_system_flags = -Wl,--out-implib,$(dxcompiler_to_link)
dxcompiler_system_libs = -lole32
libdxcompiler.dll.a: dxcompiler.dll
else
libcom_a_SOURCES += \
	compiler/support/posix/os_files.c \
	compiler/support/posix/os_host.c \
	compiler/support/posix/os_memory.c \
	compiler/support/posix/os_store.c
dxcompiler = libdxcompiler.so
dxcompiler_to_link = $(dxcompiler)
dxcompiler_system_flags = -Wl,-soname,$@ -Wl,-z,nodelete \
	$(if $(findstring sanitize,$(CFLAGS)),,$(no_undefined))
dxcompiler_client_flags = -Wl,--enable-new-dtags,-rpath,$(abs_builddir)
# Clang leaves its sanitizers for the program to bring.
no_undefined = -Wl,-z,defs
endif

EXTRA_DIST += driver/dxcompiler/exports.map
CLEANFILES += $(dxcompiler) $(dxcompiler_to_link)
$(dxcompiler): libcom.a libhlsl.o
	$(AM_V_CCLD)$(CC) $(CFLAGS) $(LDFLAGS) -shared -pthread \
	  -Wl,--version-script=$(srcdir)/driver/dxcompiler/exports.map -Wl,-u,DxcCreateInstance \
	  -o $@ libcom.a libhlsl.o -lm $(dxcompiler_system_flags) $(dxcompiler_system_libs)

# A folder that shadows nothing, and that works wherever it is copied.
dxcompilerdir = $(libdir)/dxcompiler
dxcompiler_DATA = $(dxcompiler)

install-data-hook: install-beside-dxcompiler
install-beside-dxcompiler: hlsl-worker$(EXEEXT)
	$(MKDIR_P) "$(DESTDIR)$(dxcompilerdir)"
	$(INSTALL_PROGRAM_ENV) $(INSTALL_PROGRAM) hlsl-worker$(EXEEXT) "$(DESTDIR)$(dxcompilerdir)"
	folder="$(DESTDIR)$(dxcompilerdir)/config" more=; $(install_config)

uninstall-hook: uninstall-beside-dxcompiler
uninstall-beside-dxcompiler:
	rm -f "$(DESTDIR)$(dxcompilerdir)/hlsl-worker$(EXEEXT)"
	folder="$(DESTDIR)$(dxcompilerdir)/config" more=; $(uninstall_config)

.PHONY: install-beside-dxcompiler uninstall-beside-dxcompiler

# LD_LIBRARY_PATH can give these another copy of the library.
dxcompiler_client_libs = $(dxcompiler_to_link) libcom.a -lpthread $(dxcompiler_system_libs) \
	$(pool_test_libs)
check_PROGRAMS += tests/unit/dxcompiler_test tests/run-dxcompiler-threads
TESTS += tests/unit/dxcompiler_test tests/run-dxcompiler-threads
tests_unit_dxcompiler_test_SOURCES = tests/unit/dxcompiler_test.c $(pool_test_sources)
tests_unit_dxcompiler_test_LDADD = $(dxcompiler_client_libs) $(CMOCKA_LIBS)
tests_unit_dxcompiler_test_LDFLAGS = $(dxcompiler_client_flags)
tests_run_dxcompiler_threads_SOURCES = tests/dxcompiler/threads.c tests/dxcompiler/client.h \
	$(pool_test_sources)
tests_run_dxcompiler_threads_LDADD = $(dxcompiler_client_libs)
tests_run_dxcompiler_threads_LDFLAGS = $(dxcompiler_client_flags)

# What threads share is compiled under ThreadSanitizer. The program lies beside the worker.
CLEANFILES += dxcompiler-threads
check-threads: check-dxcompiler-threads
check-dxcompiler-threads: all
	$(AM_V_CCLD)$(libhlsl_compile) -O1 -fno-lto -fsanitize=thread -o dxcompiler-threads \
	  $(libhlsl_sources) $(srcdir)/driver/dxcompiler/com.c $(srcdir)/driver/dxcompiler/includes.c \
	  $(srcdir)/driver/dxcompiler/jobs.c $(srcdir)/tests/dxcompiler/threads.c \
	  $(srcdir)/tests/pool/posix.c libcom.a -lm
	setarch -R ./dxcompiler-threads

.PHONY: check-dxcompiler-threads

check-wine: tests/print-reflection$(EXEEXT)
check_PROGRAMS += tests/print-reflection tests/unit/reflection_test
TESTS += tests/unit/reflection_test
tests_print_reflection_SOURCES = tests/dxcompiler/print_reflection.c
tests_print_reflection_LDADD = libcore.a libcom.a $(dxcompiler_system_libs)
tests_unit_reflection_test_LDADD = libcore.a libcom.a $(dxcompiler_system_libs) $(CMOCKA_LIBS)
