libcore_a_SOURCES += \
	targets/dxil/disassemble/disassemble.c \
	targets/dxil/disassemble/disassemble.h \
	targets/dxil/disassemble/print_function.c \
	targets/dxil/disassemble/print_metadata.c \
	targets/dxil/disassemble/print_module.c \
	targets/dxil/disassemble/print_resources.c \
	targets/dxil/disassemble/print_value.c \
	targets/dxil/disassemble/printer.h
