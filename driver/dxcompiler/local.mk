# What it needs of the core is compiled again, as position-independent code.
noinst_LIBRARIES += libcom.a
libcom_a_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden -fno-lto
libcom_a_SOURCES = \
	driver/dxcompiler/com.c driver/dxcompiler/com.h
