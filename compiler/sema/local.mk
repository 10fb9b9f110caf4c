libcore_a_SOURCES += \
	compiler/sema/call.c \
	compiler/sema/choice.c \
	compiler/sema/constant.c \
	compiler/sema/convert.c \
	compiler/sema/expr.c \
	compiler/sema/flatten.c \
	compiler/sema/internal.h \
	compiler/sema/literal.c \
	compiler/sema/match.h \
	compiler/sema/member.c \
	compiler/sema/operator.c \
	compiler/sema/overload.c \
	compiler/sema/place.c \
	compiler/sema/rank.c \
	compiler/sema/sema.h \
	compiler/sema/tree.h \
	compiler/sema/type.c \
	compiler/sema/type.h
