libcore_a_SOURCES += \
	targets/dxil/read/records.c targets/dxil/read/records.h
