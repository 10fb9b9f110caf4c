libcore_a_SOURCES += \
	targets/backend.c targets/backend.h \
	targets/compile.c targets/compile.h \
	targets/identity/identity.c targets/identity/identity.h \
	targets/plugin/plugin.c targets/plugin/plugin.h \
	targets/reflection.c targets/reflection.h

publicdir = $(includedir)/hlsl
public_HEADERS = targets/target.h
