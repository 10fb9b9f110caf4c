/* config.c: look-ups in a configuration. */
#include "driver/multilib/config.h"

#include "compiler/support/path.h"
#include "driver/text.h"

const char *shader_model_name(struct arena *arena, uint32_t number)
{
    return arena_printf(arena, "%u.%u", number >> 8, number & 0xff);
}

const struct shader_model *config_find_model(const struct config *config, const char *name)
{
    VEC_FOR_EACH (model, &config->models)
        if (text_equal(model->name, name))
            return model;
    return NULL;
}

const struct custom_value *custom_flag_choose(const struct custom_flag *flag,
                                              const text_list *given)
{
    for (uint32_t i = given->count; i-- > 0;)
        VEC_FOR_EACH (value, &flag->values)
            if (text_equal(value->name, given->items[i]))
                return value;
    return &flag->values.items[flag->default_value];
}

bool config_has_custom_value(const struct config *config, const char *name)
{
    VEC_FOR_EACH (flag, &config->custom_flags)
        VEC_FOR_EACH (value, &flag->values)
            if (text_equal(value->name, name))
                return true;
    return false;
}

bool variant_is_within(const struct variant *variant, const char *dir)
{
    const char *rest = text_after(variant->dir, dir);
    if (rest == NULL)
        return text_after(dir, variant->dir) != NULL && text_equal(dir + strlen(variant->dir), "/");
    return *rest == '\0' || *rest == '/' || text_ends_with(dir, "/");
}

const char *variant_folder(struct arena *arena, const struct variant *variant)
{
    return path_join(arena, variant->root, variant->folder);
}

text_list variant_include_dirs(struct arena *arena, const struct variant *variant)
{
    text_list folders = {0};
    VEC_FOR_EACH (folder, &variant->include_dirs)
        VEC_PUSH(arena, &folders, path_join(arena, variant->root, *folder));
    if (folders.count == 0)
        VEC_PUSH(arena, &folders, path_join(arena, variant_folder(arena, variant), "include"));
    return folders;
}
