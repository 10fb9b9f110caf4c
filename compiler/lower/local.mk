libcore_a_SOURCES += \
	compiler/lower/call.c \
	compiler/lower/debug.c \
	compiler/lower/expression.c \
	compiler/lower/foreign.c compiler/lower/globals.c \
	compiler/lower/interface.c \
	compiler/lower/internal.h \
	compiler/lower/linkage.c \
	compiler/lower/lower.c compiler/lower/lower.h \
	compiler/lower/mangle.c \
	compiler/lower/node.c \
	compiler/lower/place.c compiler/lower/place.h \
	compiler/lower/primitive.c \
	compiler/lower/stage_variables.c compiler/lower/stage_variables.h \
	compiler/lower/reshape.c \
	compiler/lower/statement.c \
	compiler/lower/survey.c \
	compiler/lower/types.c
