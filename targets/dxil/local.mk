
libcore_a_SOURCES += \
	targets/dxil/container.c targets/dxil/container.h \
	targets/dxil/root_signature.c targets/dxil/root_signature.h \
	targets/dxil/root_signature_parse.c targets/dxil/root_signature_clauses.h

check_PROGRAMS += tests/unit/container_test
TESTS += tests/unit/container_test
