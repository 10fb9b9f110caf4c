/* classes.h: the objects that DxcCreateInstance makes. A maker gives NULL if memory runs out. */
#ifndef HLSL_DRIVER_DXCOMPILER_CLASSES_H
#define HLSL_DRIVER_DXCOMPILER_CLASSES_H

#include "driver/dxcompiler/com.h"

void *arguments_new(void);
void *compiler_new(void);
void *container_builder_new(void);
void *container_reader_new(void);
void *utils_new(void);
void *validator_new(void);

/* version.c: the faces with which an object tells the version. */
struct version_faces {
    struct com_object numbers, text;
};

void add_version_faces(struct com_object *owner, struct version_faces *faces);

#endif
