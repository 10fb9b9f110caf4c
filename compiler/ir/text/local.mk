libcore_a_SOURCES += \
	compiler/ir/text/print.c compiler/ir/text/text.h \
	compiler/ir/text/words.c compiler/ir/text/words.h
