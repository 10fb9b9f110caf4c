libcore_a_SOURCES += \
	targets/dxil/reflect/annotate.c \
	targets/dxil/reflect/counters.h \
	targets/dxil/reflect/json.c \
	targets/dxil/reflect/reflect.h \
	targets/dxil/reflect/statistics.c
