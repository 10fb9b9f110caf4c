libcore_a_SOURCES += \
	targets/spirv/arithmetic.c \
	targets/spirv/bindings.c \
	targets/spirv/bits.c \
	targets/spirv/built_ins.c targets/spirv/built_ins.h \
	targets/spirv/declare.c \
	targets/spirv/emitter.h \
	targets/spirv/entry.c \
	targets/spirv/flow.c \
	targets/spirv/globals.c \
	targets/spirv/image_types.c \
	targets/spirv/images.c \
	targets/spirv/instruction.c \
	targets/spirv/layout.c targets/spirv/layout.h \
	targets/spirv/memory.c \
	targets/spirv/meshes.c \
	targets/spirv/modes.c \
	targets/spirv/options.c targets/spirv/options.h \
	targets/spirv/raw.c \
	targets/spirv/rays.c \
	targets/spirv/resources.c \
	targets/spirv/spirv.c targets/spirv/spirv.h \
	targets/spirv/stage.c \
	targets/spirv/values.c \
	targets/spirv/waves.c \
	targets/spirv/writer.c targets/spirv/writer.h
