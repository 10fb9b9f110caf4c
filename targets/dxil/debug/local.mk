libcore_a_SOURCES += \
	targets/dxil/debug/debug.h \
	targets/dxil/debug/notes.c \
	targets/dxil/debug/pdb.c \
	targets/dxil/debug/places.c \
	targets/dxil/debug/records.c \
	targets/dxil/debug/sources.c
