libcore_a_SOURCES += \
	compiler/ir/annotations.c \
	compiler/ir/annotations.h \
	compiler/ir/build/algebra.c \
	compiler/ir/build/bits.c \
	compiler/ir/build/clock.c \
	compiler/ir/build/composite.c \
	compiler/ir/build/control.c \
	compiler/ir/build/expand.c \
	compiler/ir/build/fold.c \
	compiler/ir/build/internal.h \
	compiler/ir/build/memory.c \
	compiler/ir/build/number.c \
	compiler/ir/build/operation.c \
	compiler/ir/build/slot.c \
	compiler/ir/builder.h \
	compiler/ir/constant.c \
	compiler/ir/evaluate.c \
	compiler/ir/evaluate.h \
	compiler/ir/ir.c \
	compiler/ir/ir.h \
	compiler/ir/ops.h \
	compiler/ir/type.c \
	compiler/ir/type.h


libcore_a_SOURCES += \
	compiler/ir/verify.c compiler/ir/verify.h \
	compiler/ir/verify_globals.c \
	compiler/ir/verify_rules.h \
	compiler/ir/verify_signatures.c \
	compiler/ir/verify_types.c
