libcore_a_SOURCES += \
	compiler/parse/annotation.c \
	compiler/parse/attribute.c \
	compiler/parse/body.c \
	compiler/parse/declaration.c \
	compiler/parse/deduce.c \
	compiler/parse/effect.c \
	compiler/parse/entry.c \
	compiler/parse/export.c \
	compiler/parse/expression.c \
	compiler/parse/flow.c \
	compiler/parse/function.c \
	compiler/parse/instance.c \
	compiler/parse/internal.h \
	compiler/parse/modifier.c \
	compiler/parse/name.c \
	compiler/parse/node.c \
	compiler/parse/parse.h \
	compiler/parse/parser.c \
	compiler/parse/rays.c \
	compiler/parse/record.c \
	compiler/parse/scope.c \
	compiler/parse/statement.c \
	compiler/parse/template.c \
	compiler/parse/type.c \
	compiler/parse/unknown.c \
	compiler/parse/variable.c
