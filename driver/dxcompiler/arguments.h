/* arguments.h: the pieces in which callers give a command line, and IDxcCompilerArgs. */
#ifndef HLSL_DRIVER_DXCOMPILER_ARGUMENTS_H
#define HLSL_DRIVER_DXCOMPILER_ARGUMENTS_H

#include "compiler/support/files.h"
#include "driver/dxcompiler/com.h"

/* DxcDefine */
struct dxc_define {
    const wchar_t *name, *value;
};

/* Any piece may be missing. An entry point and a profile replace those among the arguments. */
struct command {
    const wchar_t *source_name, *entry_point, *profile;
    const wchar_t *const *arguments;
    uint32_t argument_count;
    const struct dxc_define *defines;
    uint32_t define_count;
};

/* Appends all but the source's name, in UTF-8. False if something that it counts is NULL. */
bool list_arguments(struct arena *arena, const struct command *command, text_list *list);

hresult arguments_build(const struct command *command, void **result);

#endif
