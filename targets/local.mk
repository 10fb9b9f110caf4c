libcore_a_SOURCES += targets/compile.c targets/compile.h targets/target.c targets/target.h
