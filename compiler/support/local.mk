libcore_a_SOURCES += \
	compiler/support/arena.c compiler/support/arena.h \
	compiler/support/buffer.c compiler/support/buffer.h \
	compiler/support/context.c compiler/support/context.h \
	compiler/support/files.c compiler/support/files.h \
	compiler/support/json.c compiler/support/json.h \
	compiler/support/json_writer.c compiler/support/json_writer.h \
	compiler/support/map.c compiler/support/map.h \
	compiler/support/name.c compiler/support/name.h \
	compiler/support/os.c compiler/support/os.h \
	compiler/support/os_store.h compiler/support/os_system.h \
	compiler/support/path.c compiler/support/path.h \
	compiler/support/process.h \
	compiler/support/real.c compiler/support/real.h \
	compiler/support/suggest.c compiler/support/suggest.h \
	compiler/support/system.h \
	compiler/support/thread.h \
	compiler/support/vec.c compiler/support/vec.h \
	compiler/support/base.h

# Each system implements os.h, os_store.h, process.h and thread.h in a folder of its own.
# process_sources is what libhlsl takes of that, which needs no arena.
process_sources = $(system_folder)/os_clock.c $(system_folder)/process.c $(system_folder)/thread.c
if WINDOWS
system_folder = $(srcdir)/compiler/support/windows
process_sources += $(system_folder)/win32.c
libcore_a_SOURCES += \
	compiler/support/windows/os_clock.c \
	compiler/support/windows/os_files.c \
	compiler/support/windows/os_library.c \
	compiler/support/windows/os_memory.c \
	compiler/support/windows/os_program.c \
	compiler/support/windows/os_store.c \
	compiler/support/windows/process.c \
	compiler/support/windows/thread.c \
	compiler/support/windows/win32.c compiler/support/windows/win32.h
check_PROGRAMS += tests/unit/windows_test
TESTS += tests/unit/windows_test
else
system_folder = $(srcdir)/compiler/support/posix
libcore_a_SOURCES += \
	compiler/support/posix/os_clock.c \
	compiler/support/posix/os_files.c \
	compiler/support/posix/os_library.c \
	compiler/support/posix/os_memory.c \
	compiler/support/posix/os_program.c \
	compiler/support/posix/os_store.c \
	compiler/support/posix/process.c \
	compiler/support/posix/thread.c
endif

check_PROGRAMS += tests/unit/real_test tests/unit/support_test
TESTS += tests/unit/real_test tests/unit/support_test
