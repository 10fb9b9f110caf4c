libcore_a_SOURCES += \
	targets/dxil/validate/access.c \
	targets/dxil/validate/bindings.c \
	targets/dxil/validate/calls.c \
	targets/dxil/validate/container_parts.c \
	targets/dxil/validate/elements.c \
	targets/dxil/validate/flow.c \
	targets/dxil/validate/instructions.c \
	targets/dxil/validate/rules.h \
	targets/dxil/validate/stages.c \
	targets/dxil/validate/validate.c \
	targets/dxil/validate/validate.h \
	targets/dxil/validate/validator.h \
	targets/dxil/validate/verify.c

check_PROGRAMS += tests/unit/validator_test
TESTS += tests/unit/validator_test
EXTRA_DIST += tests/unit/dxil_damage.h tests/unit/validator_cases.h
