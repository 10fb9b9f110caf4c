# What it needs of the core is compiled again, as position-independent code.
noinst_LIBRARIES += libcom.a
libcom_a_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden -fno-lto
libcom_a_SOURCES = \
	driver/dxcompiler/com.c driver/dxcompiler/com.h

libcom_a_SOURCES += \
	driver/dxcompiler/reflect_library.c \
	driver/dxcompiler/reflect_resources.c \
	driver/dxcompiler/reflect_shader.c \
	driver/dxcompiler/reflect_types.c \
	driver/dxcompiler/reflect_usage.c \
	driver/dxcompiler/reflected.h \
	driver/dxcompiler/reflection.c driver/dxcompiler/reflection.h \
	targets/dxil/container.c \
	targets/dxil/module.c \
	targets/dxil/operations.c \
	targets/dxil/parts.c \
	targets/dxil/read/debug_records.c \
	targets/dxil/read/description.c \
	targets/dxil/read/read_body.c \
	targets/dxil/read/read_constants.c \
	targets/dxil/read/read_metadata.c \
	targets/dxil/read/read_module.c \
	targets/dxil/read/read_parts.c \
	targets/dxil/read/records.c \
	targets/dxil/tables.c
