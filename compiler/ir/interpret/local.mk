libcore_a_SOURCES += \
	compiler/ir/interpret/arithmetic.c \
	compiler/ir/interpret/interpret.c compiler/ir/interpret/interpret.h \
	compiler/ir/interpret/machine.h \
	compiler/ir/interpret/memory.c \
	compiler/ir/interpret/wave.c
