libcore_a_SOURCES += targets/spirv/spirv.h
