libcore_a_SOURCES += \
	targets/dxil/assemble.c \
	targets/dxil/bitcode.c \
	targets/dxil/bitcode.h \
	targets/dxil/bitstream.c \
	targets/dxil/bitstream.h \
	targets/dxil/bounds.h \
	targets/dxil/bypass.c \
	targets/dxil/dependence.c \
	targets/dxil/dxil.c \
	targets/dxil/dxil.h \
	targets/dxil/emit.h \
	targets/dxil/emit_buffer.c \
	targets/dxil/emit_flow.c \
	targets/dxil/emit_function.c \
	targets/dxil/emit_math.c \
	targets/dxil/emit_memory.c \
	targets/dxil/emit_mesh.c \
	targets/dxil/emit_node.c \
	targets/dxil/emit_ray.c \
	targets/dxil/emit_stage.c \
	targets/dxil/emit_texture.c \
	targets/dxil/emit_value.c \
	targets/dxil/emit_vector.c \
	targets/dxil/emit_wave.c \
	targets/dxil/emit_whole.c \
	targets/dxil/flags.c \
	targets/dxil/layout.c \
	targets/dxil/layout.h \
	targets/dxil/metadata.c \
	targets/dxil/metadata.h \
	targets/dxil/module.c \
	targets/dxil/module.h \
	targets/dxil/node.c \
	targets/dxil/node.h \
	targets/dxil/operations.c \
	targets/dxil/operations.h \
	targets/dxil/packing.c \
	targets/dxil/parts.c \
	targets/dxil/pipeline_state.c \
	targets/dxil/properties.c \
	targets/dxil/resources.c \
	targets/dxil/resources.h \
	targets/dxil/runtime_data.c \
	targets/dxil/shader.h \
	targets/dxil/signature.c \
	targets/dxil/signature.h \
	targets/dxil/subobjects.c \
	targets/dxil/tables.c


libcore_a_SOURCES += \
	targets/dxil/container.c targets/dxil/container.h \
	targets/dxil/revise.c targets/dxil/revise.h \
	targets/dxil/root_signature.c targets/dxil/root_signature.h \
	targets/dxil/root_signature_parse.c targets/dxil/root_signature_clauses.h

check_PROGRAMS += tests/unit/container_test
TESTS += tests/unit/container_test
