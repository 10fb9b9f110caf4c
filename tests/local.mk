EXTRA_DIST += tests/cli tests/shaders tests/run-cli tests/unit/fixture.h

check_LIBRARIES = tests/librunner.a
tests_librunner_a_SOURCES = \
	tests/runner/gpu.c tests/runner/gpu.h \
	tests/runner/gpu_objects.c tests/runner/gpu_objects.h \
	tests/runner/harness.c tests/runner/harness.h \
	tests/runner/interpreter.c tests/runner/interpreter.h \
	tests/runner/reflect.c tests/runner/reflect.h \
	tests/runner/script.c tests/runner/script.h \
	tests/runner/shader_test.c tests/runner/shader_test.h \
	tests/runner/tools.c tests/runner/tools.h \
	tests/runner/values.c tests/runner/values.h

check_PROGRAMS += tests/run-shaders
tests_run_shaders_SOURCES = tests/runner/run_shaders.c
tests_run_shaders_LDADD = tests/librunner.a libcore.a $(VULKAN_LIBS)

check-shaders: all tests/run-shaders$(EXEEXT)
	tests/run-shaders hlsl-driver$(EXEEXT) $(srcdir)/tests/shaders $(ONLY)

check-cli: all tests/run-shaders$(EXEEXT) tests/run-dxcompiler-threads$(EXEEXT) \
		tests/print-reflection$(EXEEXT)
	$(srcdir)/tests/run-cli $(ONLY)

check_PROGRAMS += tests/run-random
tests_run_random_SOURCES = tests/random/generate.c tests/random/generate.h tests/random/run_random.c
tests_run_random_LDADD = $(tests_run_shaders_LDADD)

FIRST_SEED = 0
SEEDS = 60
check-random: all tests/run-random$(EXEEXT)
	tests/run-random hlsl-driver$(EXEEXT) $(FIRST_SEED) $(SEEDS)

check-local: check-shaders check-cli check-random

check-programs: $(check_PROGRAMS)

# In a build for Windows. NATIVE names a build for this machine; see docs/windows.md.
EXTRA_DIST += tests/run-wine tests/windows
check-wine: all $(TESTS) tests/run-soak$(EXEEXT)
	$(srcdir)/tests/run-wine "$(NATIVE)" '$(TESTS)' $(ONLY)

.PHONY: check-shaders check-cli check-random check-programs check-wine

EXTRA_DIST += tests/bench/module.hlsli tests/bench/scene.hlsli tests/bench/small.hlsl
check_PROGRAMS += tests/run-bench
tests_run_bench_SOURCES = tests/bench/bench.c tests/bench/instructions.c tests/bench/instructions.h
tests_run_bench_LDADD = tests/librunner.a libcore.a

bench: all tests/run-bench$(EXEEXT)
	@tests/run-bench hlsl-driver$(EXEEXT) $(srcdir)/tests/bench "$$(command -v "$${DXC:-dxc}")" \
	    "$$(command -v "$${GLSLANG:-glslang}" || command -v glslangValidator)"

.PHONY: bench
