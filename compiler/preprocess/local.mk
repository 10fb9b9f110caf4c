libcore_a_SOURCES += \
	compiler/preprocess/builtin.c \
	compiler/preprocess/condition.c \
	compiler/preprocess/directive.c \
	compiler/preprocess/include.c \
	compiler/preprocess/internal.h \
	compiler/preprocess/lexer.c \
	compiler/preprocess/lexer.h \
	compiler/preprocess/literal.c \
	compiler/preprocess/literal.h \
	compiler/preprocess/macro.c \
	compiler/preprocess/pragma.c \
	compiler/preprocess/prepare.c \
	compiler/preprocess/prepare.h \
	compiler/preprocess/preprocess.c \
	compiler/preprocess/preprocess.h \
	compiler/preprocess/replay.c \
	compiler/preprocess/replay.h \
	compiler/preprocess/run.c \
	compiler/preprocess/scan.h \
	compiler/preprocess/token.c \
	compiler/preprocess/token.h \
	compiler/preprocess/write.c \
	compiler/support/diag.c \
	compiler/support/diag.h \
	compiler/support/diag_render.c \
	compiler/support/source.c \
	compiler/support/source.h \
	compiler/support/utf8.c \
	compiler/support/utf8.h

check_PROGRAMS += tests/unit/lexer_test tests/unit/replay_test
TESTS += tests/unit/lexer_test tests/unit/replay_test
