libcore_a_SOURCES += compiler/request.c compiler/request.h
