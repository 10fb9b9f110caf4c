libcore_a_SOURCES += \
	compiler/passes/dead_code.c \
	compiler/passes/factors.c \
	compiler/passes/handles.c \
	compiler/passes/hoist.c \
	compiler/passes/internal.h \
	compiler/passes/jumps.c \
	compiler/passes/legal.c \
	compiler/passes/passes.c \
	compiler/passes/passes.h \
	compiler/passes/precise.c \
	compiler/passes/promote.c \
	compiler/passes/rebuild.c \
	compiler/passes/rebuild.h \
	compiler/passes/select.c \
	compiler/passes/split.c \
	compiler/passes/tables.c \
	compiler/passes/trip_count.c \
	compiler/passes/unroll.c \
	compiler/passes/visit.c \
	compiler/passes/widths.c
