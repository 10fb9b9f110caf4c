noinst_LIBRARIES += libdriver.a
libdriver_a_SOURCES = \
	driver/backends.c driver/backends.h \
	driver/commands/assemble.c \
	driver/commands/c_header.c driver/commands/c_header.h \
	driver/commands/commands.h \
	driver/commands/compile.c \
	driver/commands/describe.c driver/commands/describe.h \
	driver/commands/explain.c \
	driver/commands/lint.c \
	driver/commands/outputs.c driver/commands/outputs.h \
	driver/commands/products.c \
	driver/commands/query.c \
	driver/commands/rules.c driver/commands/rules.h \
	driver/commands/survey.c driver/commands/survey.h \
	driver/commands/variants.c \
	driver/digest.c driver/digest.h \
	driver/driver.c driver/driver.h \
	driver/multilib/baked.c driver/multilib/baked.h \
	driver/multilib/condition.c driver/multilib/condition.h \
	driver/multilib/config.c driver/multilib/config.h \
	driver/multilib/document.c driver/multilib/document.h \
	driver/multilib/load.c \
	driver/multilib/pattern.c driver/multilib/pattern.h \
	driver/multilib/posix.c driver/multilib/posix.h \
	driver/multilib/schema.c driver/multilib/schema.h \
	driver/multilib/select.c driver/multilib/select.h \
	driver/multilib/targets.c \
	driver/multilib/write.c driver/multilib/write.h \
	driver/options/normalize.c driver/options/normalize.h \
	driver/options/options.c driver/options/options.h \
	driver/options/response.c driver/options/response.h \
	driver/options/table.c driver/options/table.h \
	driver/options/wishes.c driver/options/wishes.h \
	driver/plan.c driver/plan.h \
	driver/programs/command_line.c driver/programs/command_line.h \
	driver/programs/load_symbol.c \
	driver/programs/program.c driver/programs/program.h \
	driver/sha256.c driver/sha256.h \
	driver/text.c driver/text.h
DRIVER_LIBS = libdriver.a libcore.a $(YAML_LIBS) $(PCRE2_LIBS)

# A cross build cannot run its own programs. It bakes only if NATIVE names a build for this machine.
noinst_PROGRAMS = driver/multilib/bake
driver_multilib_bake_SOURCES = \
	driver/multilib/bake.c driver/multilib/document.c driver/driver.c driver/text.c
driver_multilib_bake_LDADD = libcore.a $(YAML_LIBS)
driver/multilib/baked.inc: $(srcdir)/config/multilib.yaml driver/multilib/bake$(EXEEXT)
if CROSS_BUILD
	$(AM_V_GEN)$(if $(NATIVE),"$(NATIVE)/driver/multilib/bake" $(srcdir)/config/multilib.yaml, \
	  cat $(srcdir)/driver/multilib/unbaked.inc) >$@.new && mv $@.new $@
else
	$(AM_V_GEN)driver/multilib/bake $(srcdir)/config/multilib.yaml >$@.new && mv $@.new $@
endif
driver/multilib/baked.$(OBJEXT): driver/multilib/baked.inc
CLEANFILES += driver/multilib/baked.inc
EXTRA_DIST += driver/multilib/unbaked.inc

# The two programs that compile get a copy of the code of their own, built to start and run quickly.
if QUICK_COPY
noinst_LIBRARIES += libquick.a
libquick_a_SOURCES = $(libcore_a_SOURCES) $(libdriver_a_SOURCES)
libquick_a_CFLAGS = $(compiler_cflags)
$(libquick_a_OBJECTS): | driver/multilib/baked.inc targets/spirv/grammar.inc
compiler_libs = libquick.a $(QUICK_LIBS)
if WITH_MUSL
noinst_LIBRARIES += libquick-string.a
libquick_string_a_SOURCES = compiler/support/posix/quick_string.c
libquick_string_a_CFLAGS = $(AM_CFLAGS) $(QUICK_CFLAGS) -fno-lto -ffreestanding
compiler_libs += libquick-string.a
check_PROGRAMS += tests/unit/quick_string_test
TESTS += tests/unit/quick_string_test
endif

# Builds the copy twice more: to count what it does, and by those counts.
profile-guided: all tests/run-bench
	find . -name '*.gcda' -delete && rm -f $(libquick_a_OBJECTS) $(hlsl_driver_OBJECTS)
	$(MAKE) $(AM_MAKEFLAGS) hlsl-driver profile_flags='-fprofile-generate -fno-lto'
	$(srcdir)/scripts/train
	rm -f $(libquick_a_OBJECTS) $(hlsl_driver_OBJECTS)
	$(MAKE) $(AM_MAKEFLAGS) profile_flags='-fprofile-use -Wno-missing-profile'
	find . -name '*.gcda' -delete
else
compiler_libs = $(DRIVER_LIBS)
endif
compiler_cflags = $(AM_CFLAGS) $(QUICK_CFLAGS) $(profile_flags)
compiler_ldflags = $(PROGRAM_LDFLAGS) $(QUICK_LDFLAGS)

bin_PROGRAMS += hlsl-as hlsl-driver hlsl-opt hlsl-sdk hlsl-val
hlsl_driver_CFLAGS = $(compiler_cflags)
hlsl_driver_LDADD = $(compiler_libs)
hlsl_driver_LDFLAGS = $(compiler_ldflags)

if WINDOWS
# There, any program can load a plug-in.
hlsl_driver_SOURCES = driver/programs/plugin_host.c
make_alias = cp "$(DESTDIR)$(bindir)/hlsl-driver.exe"
else
hlsl_driver_SOURCES = driver/programs/driver.c
make_alias = $(LN_S) hlsl-driver

# The driver looks for it from its own folder, so that the prefix can be moved.
hostexecdir = $(bindir)/../libexec
hostexec_PROGRAMS = hlsl-plugin-host
hlsl_plugin_host_SOURCES = driver/programs/plugin_host.c
hlsl_plugin_host_LDADD = $(DRIVER_LIBS)
endif

# Microsoft's program of that name is never replaced.
installed_dxc = $(DESTDIR)$(bindir)/dxc$(EXEEXT)
install-exec-hook:
	test -e "$(installed_dxc)" || test -L "$(installed_dxc)" || \
	  $(make_alias) "$(installed_dxc)"

# Manual pages and completion are made from each program's --help, unless it cannot run here.
installed_share = $(DESTDIR)$(datarootdir)
help_files = \
	"man:$(DESTDIR)$(mandir)/man1/$$name.1" \
	"bash:$(installed_share)/bash-completion/completions/$$name" \
	"zsh:$(installed_share)/zsh/site-functions/_$$name"

install-data-hook:
	for name in $(bin_PROGRAMS); do \
	  ./$$name --version >/dev/null 2>&1 || continue; \
	  for file in $(help_files); do \
	    $(MKDIR_P) "$$(dirname "$${file#*:}")" && \
	    $(srcdir)/scripts/from-help "$${file%%:*}" ./$$name > "$${file#*:}" && \
	    chmod 644 "$${file#*:}" || exit; \
	  done; \
	done

uninstall-hook:
	if test "$$(readlink "$(installed_dxc)")" = hlsl-driver || \
	  cmp -s "$(installed_dxc)" hlsl-driver.exe; then rm "$(installed_dxc)"; fi
	for name in $(bin_PROGRAMS); do for file in $(help_files); do rm -f "$${file#*:}"; done; done

hlsl_as_SOURCES = driver/programs/as.c
hlsl_as_LDADD = $(DRIVER_LIBS)

hlsl_val_SOURCES = driver/programs/val.c
hlsl_val_LDADD = $(DRIVER_LIBS)

hlsl_opt_SOURCES = driver/programs/opt.c
hlsl_opt_LDADD = $(DRIVER_LIBS)
hlsl_opt_LDFLAGS = $(PROGRAM_LDFLAGS)

hlsl_sdk_SOURCES = \
	driver/programs/sdk.c \
	driver/sdk/archive.c \
	driver/sdk/check.c \
	driver/sdk/package.c driver/sdk/packer.h \
	driver/sdk/sdk.c driver/sdk/sdk.h \
	driver/sdk/tools.c \
	driver/sdk/verify.c
hlsl_sdk_LDADD = $(DRIVER_LIBS) $(ARCHIVE_LIBS) $(JANSSON_LIBS)

noticesdir = $(bindir)/../share/hlsl-driver
notices_DATA = NOTICES
CLEANFILES += NOTICES
NOTICES: scripts/notices Makefile
	$(AM_V_GEN)$(srcdir)/scripts/notices $(NOTICES) >$@.new && mv $@.new $@

check_PROGRAMS += tests/unit/options_test tests/unit/multilib_test
TESTS += tests/unit/options_test tests/unit/multilib_test
tests_unit_options_test_LDADD = $(DRIVER_LIBS) $(CMOCKA_LIBS)
tests_unit_multilib_test_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_FOLDER='"$(abs_srcdir)"'
tests_unit_multilib_test_LDADD = $(DRIVER_LIBS) $(CMOCKA_LIBS)

check_PROGRAMS += tests/run-multilib-bench
tests_run_multilib_bench_SOURCES = tests/bench/multilib.c
tests_run_multilib_bench_LDADD = $(DRIVER_LIBS)

bench: bench-multilib
bench-multilib: all tests/run-multilib-bench$(EXEEXT)
	@tests/run-multilib-bench

.PHONY: bench-multilib profile-guided
