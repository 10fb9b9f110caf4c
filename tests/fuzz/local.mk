EXTRA_DIST += tests/fuzz/inputs tests/fuzz/seed

check_LIBRARIES += tests/libfuzz.a
tests_libfuzz_a_SOURCES = \
	tests/fuzz/fuzz.h \
	tests/fuzz/harness.c \
	tests/fuzz/mutate.c \
	tests/fuzz/sandbox.c \
	tests/fuzz/settings.c \
	tests/fuzz/shaders.c \
	tests/fuzz/spirv_tools.c \
	tests/fuzz/transport.c \
	$(build_sources) $(worker_sources) \
	driver/build/hlsl_pack.c \
	driver/pool/conversation.c \
	driver/pool/job.c \
	driver/pool/result.c \
	driver/pool/schedule.c \
	driver/pool/sized.c
tests_libfuzz_a_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_FOLDER='"$(abs_srcdir)"' -DWORKER_FOLDER='""'

fuzz_libraries = tests/libfuzz.a $(DRIVER_LIBS) -lpthread
fuzz_flags = $(AM_LDFLAGS) -Wl,--wrap=os_read_file,--wrap=os_list_folder \
	-Wl,--wrap=channel_read,--wrap=channel_write,--wrap=process_enter_folder

check_PROGRAMS += tests/fuzz-replay
tests_fuzz_replay_SOURCES = tests/fuzz/replay.c
tests_fuzz_replay_LDADD = $(fuzz_libraries)
tests_fuzz_replay_LDFLAGS = $(fuzz_flags)
check-cli check-wine: tests/fuzz-replay$(EXEEXT)

# Needs a build with clang's sanitizers; see docs/testing.md.
EXTRA_PROGRAMS = tests/fuzzer
tests_fuzzer_SOURCES = tests/fuzz/libfuzzer.c
tests_fuzzer_LDADD = $(fuzz_libraries)
tests_fuzzer_LDFLAGS = $(fuzz_flags) -fsanitize=fuzzer
CLEANFILES += tests/fuzzer$(EXEEXT)
