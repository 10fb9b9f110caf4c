libcore_a_SOURCES += \
	targets/dxil/read/bitcode_file.h \
	targets/dxil/read/debug_records.c targets/dxil/read/debug_records.h \
	targets/dxil/read/description.c targets/dxil/read/description.h \
	targets/dxil/read/parts.h \
	targets/dxil/read/prototypes.c targets/dxil/read/prototypes.h \
	targets/dxil/read/read_body.c \
	targets/dxil/read/read_constants.c \
	targets/dxil/read/read_metadata.c \
	targets/dxil/read/read_module.c \
	targets/dxil/read/read_parts.c \
	targets/dxil/read/read_root_signature.c \
	targets/dxil/read/reader.h \
	targets/dxil/read/records.c targets/dxil/read/records.h

check_PROGRAMS += tests/unit/bitcode_reader_test
TESTS += tests/unit/bitcode_reader_test
EXTRA_DIST += tests/unit/dxil_fixture.h
