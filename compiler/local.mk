libcore_a_SOURCES += compiler/capabilities.h compiler/request.c compiler/request.h
