/* arguments.c: gathers and keeps the arguments of a call. */
#include "driver/dxcompiler/arguments.h"

#include "driver/dxcompiler/classes.h"
#include "driver/dxcompiler/encoding.h"
#include "driver/dxcompiler/scratch.h"

#include <stdlib.h>

struct arguments {
    struct com_object object;
    wchar_t **items;
    uint32_t count;
};

/* Returns whether there is a value. */
static bool add_option(struct arena *arena, text_list *list, const char *option,
                       const wchar_t *value)
{
    if (value == NULL || value[0] == L'\0')
        return false;
    VEC_PUSH(arena, list, option);
    VEC_PUSH(arena, list, narrow(arena, value));
    return true;
}

static bool list_defines(struct arena *arena, const struct command *command, text_list *list)
{
    for (uint32_t i = 0; i < command->define_count; i++) {
        if (command->defines == NULL || command->defines[i].name == NULL)
            return false;
        const char *name = narrow(arena, command->defines[i].name);
        const char *value = narrow(arena, command->defines[i].value);
        VEC_PUSH(arena, list, "-D");
        VEC_PUSH(arena, list, value != NULL ? arena_printf(arena, "%s=%s", name, value) : name);
    }
    return true;
}

bool list_arguments(struct arena *arena, const struct command *command, text_list *list)
{
    bool has_entry_point = add_option(arena, list, "-E", command->entry_point);
    bool has_profile = add_option(arena, list, "-T", command->profile);
    for (uint32_t i = 0; i < command->argument_count; i++) {
        if (command->arguments == NULL || command->arguments[i] == NULL)
            return false;
        const char *argument = narrow(arena, command->arguments[i]);
        /* A path such as /Temp/include is the value of an option. */
        bool is_option =
            argument[0] == '-' || (argument[0] == '/' && strchr(argument + 1, '/') == NULL);
        if (is_option &&
            ((has_entry_point && argument[1] == 'E') || (has_profile && argument[1] == 'T')))
            i += argument[2] == '\0';
        else
            VEC_PUSH(arena, list, argument);
    }
    return list_defines(arena, command, list);
}

static hresult append(struct arena *arena, struct arguments *arguments, const char *const *texts,
                      uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (texts == NULL || texts[i] == NULL)
            return COM_INVALID_ARGUMENT;
    wchar_t **items =
        realloc((void *)arguments->items, ((size_t)arguments->count + count + 1) * sizeof *items);
    if (items == NULL)
        return COM_OUT_OF_MEMORY;
    arguments->items = items;
    for (uint32_t i = 0; i < count; i++) {
        struct dxc_buffer wide = widen(arena, texts[i], strlen(texts[i]));
        wchar_t *copy = malloc(wide.size);
        if (copy == NULL)
            return COM_OUT_OF_MEMORY;
        items[arguments->count++] = memcpy(copy, wide.bytes, wide.size);
    }
    return COM_OK;
}

static hresult append_command(struct arena *arena, struct arguments *arguments,
                              const struct command *command)
{
    text_list list = {0};
    if (command->source_name != NULL)
        VEC_PUSH(arena, &list, narrow(arena, command->source_name));
    if (!list_arguments(arena, command, &list))
        return COM_INVALID_ARGUMENT;
    return append(arena, arguments, list.items, list.count);
}

static hresult add_command(struct arguments *arguments, const struct command *command)
{
    RETURN_WITH_SCRATCH(append_command(scratch, arguments, command));
}

static wchar_t **COM_CALL get_items(void *self)
{
    return ((struct arguments *)self)->items;
}

static uint32_t COM_CALL get_count(void *self)
{
    return ((struct arguments *)self)->count;
}

static hresult COM_CALL add_wide(void *self, const wchar_t *const *texts, uint32_t count)
{
    return add_command(self, &(struct command){.arguments = texts, .argument_count = count});
}

static hresult COM_CALL add_narrow(void *self, const char *const *texts, uint32_t count)
{
    RETURN_WITH_SCRATCH(append(scratch, self, texts, count));
}

static hresult COM_CALL add_defines(void *self, const struct dxc_define *defines, uint32_t count)
{
    return add_command(self, &(struct command){.defines = defines, .define_count = count});
}

static const struct {
    struct unknown_methods unknown;
    wchar_t **(COM_CALL *items)(void *);
    uint32_t(COM_CALL *count)(void *);
    hresult(COM_CALL *add_wide)(void *, const wchar_t *const *, uint32_t);
    hresult(COM_CALL *add_narrow)(void *, const char *const *, uint32_t);
    hresult(COM_CALL *add_defines)(void *, const struct dxc_define *, uint32_t);
} methods = {UNKNOWN_METHODS, get_items, get_count, add_wide, add_narrow, add_defines};

static void clear(void *self)
{
    struct arguments *arguments = self;
    for (uint32_t i = 0; i < arguments->count; i++)
        free(arguments->items[i]);
    free((void *)arguments->items);
}

void *arguments_new(void)
{
    return com_new(sizeof(struct arguments), &methods, COM_BIT(IID_COMPILER_ARGS), clear);
}

hresult arguments_build(const struct command *command, void **result)
{
    struct arguments *arguments = arguments_new();
    hresult status = arguments != NULL ? add_command(arguments, command) : COM_OUT_OF_MEMORY;
    if (status == COM_OK)
        return com_give(arguments, result);
    com_release(arguments);
    return com_refuse(status, result);
}
