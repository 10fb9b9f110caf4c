libcore_a_SOURCES += \
	compiler/library/call.c \
	compiler/library/check.c \
	compiler/library/declaration.c \
	compiler/library/index.c \
	compiler/library/instance.c \
	compiler/library/internal.h \
	compiler/library/library.h \
	compiler/library/match.c \
	compiler/library/object.c \
	compiler/library/foreign.c compiler/library/primitive.c compiler/library/print.c
