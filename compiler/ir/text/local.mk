libcore_a_SOURCES += \
	compiler/ir/text/print.c compiler/ir/text/text.h \
	compiler/ir/text/read.c compiler/ir/text/reader.h \
	compiler/ir/text/read_function.c \
	compiler/ir/text/scan.c \
	compiler/ir/text/words.c compiler/ir/text/words.h
