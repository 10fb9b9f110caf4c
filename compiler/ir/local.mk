
libcore_a_SOURCES += \
	compiler/ir/verify.c compiler/ir/verify.h \
	compiler/ir/verify_types.c compiler/ir/verify_types.h
