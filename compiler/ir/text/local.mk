libcore_a_SOURCES += \
	compiler/ir/text/places.c compiler/ir/text/places.h \
	compiler/ir/text/print.c compiler/ir/text/text.h \
	compiler/ir/text/read.c compiler/ir/text/reader.h \
	compiler/ir/text/read_function.c \
	compiler/ir/text/scan.c \
	compiler/ir/text/words.c compiler/ir/text/words.h

check_PROGRAMS += tests/unit/ir_test
TESTS += tests/unit/ir_test
