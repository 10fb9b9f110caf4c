/* dxil_damage.h: edits that break a compiled shader, written as text. Blanks separate them.
 *
 *   i.0.3=99        metadata, by a root's letter and fields from there; `#4` is the value of tag 4
 *   @sample.2=undef an argument of the first call of that class; `@sample:1` is the second call
 *   %store.1=0      an operand of the first instruction of that kind
 *   @discard=drop   or `twice`; or the number of another operation
 *   $PSV0.4=7       a word of a part; `$PSV0=drop`, `twice`, or a new 'TAG'
 *
 * A value is a number, a 'string', `undef`, `inf`, or `var` for one that is not constant. */
#ifndef HLSL_TESTS_DXIL_DAMAGE_H
#define HLSL_TESTS_DXIL_DAMAGE_H

#include "targets/dxil/container.h"
#include "targets/dxil/read/bitcode_file.h"
#include "targets/dxil/read/description.h"
#include "tests/unit/dxil_fixture.h"

struct patient {
    struct arena *arena;
    VEC(struct container_part) parts;
    struct program_part program;
    struct ll_module *module;
    struct ll_function *main;
};

static inline struct ll_value *value_for(struct patient *p, struct ll_type *type, const char *text)
{
    if (text_equal(text, "undef"))
        return ll_undef(p->module, type);
    if (text_equal(text, "var"))
        return ll_value_new(p->module, LL_ARGUMENT, type, NULL, 0);
    float real = strtof(text, NULL);
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return ll_number(p->module, type->kind,
                     ll_is_float(type) ? bits : (uint64_t)strtoll(text, NULL, 0));
}

static inline struct ll_metadata **metadata_at(struct patient *p, const char *path)
{
    static const struct {
        char letter, name[16], path[6];
    } roots[] = {
        {'i', "dx.entryPoints", ".2.0"}, {'o', "dx.entryPoints", ".2.1"},
        {'p', "dx.entryPoints", ".2.2"}, {'e', "dx.entryPoints", ".4"},
        {'E', "dx.entryPoints", ""},     {'t', "dx.resources", ".0"},
        {'u', "dx.resources", ".1"},     {'b', "dx.resources", ".2"},
        {'s', "dx.resources", ".3"},     {'m', "dx.shaderModel", ""},
        {'v', "dx.version", ""},         {'V', "dx.valver", ""},
    };
    size_t root = 0;
    while (roots[root].letter != *path)
        root++;
    struct ll_metadata **place = NULL;
    VEC_FOR_EACH (named, &p->module->named_metadata)
        if (text_equal(named->name, roots[root].name))
            place = &named->node;
    for (char *step = arena_printf(p->arena, "%s%s", roots[root].path, path + 1); *step == '.';) {
        bool is_tag = step[1] == '#';
        uint32_t number = (uint32_t)strtoul(step + 1 + is_tag, &step, 10),
                 index = is_tag ? 1 : number;
        while (is_tag && index < field_count(*place) && number_at(*place, index - 1) != number)
            index += 2;
        assert_true(index < field_count(*place));
        place = &(*place)->operands[index];
    }
    return place;
}

static inline void edit_metadata(struct patient *p, const char *path, const char *text)
{
    struct ll_metadata **place = metadata_at(p, path);
    struct ll_type *type =
        (*place)->value != NULL ? (*place)->value->type : ll_scalar(p->module, LL_I32);
    *place = *text == '\'' ? ll_string(p->module, arena_text(p->arena, text + 1, strlen(text) - 2))
                           : ll_wrap(p->module, value_for(p, type, text));
}

/* Where the instruction is linked in. */
static inline struct ll_value **link_to(struct patient *p, const char *path)
{
    static const char kinds[][8] = {
        [LL_BINARY] = "binary",   [LL_EXTRACT] = "extract", [LL_PHI] = "phi",
        [LL_ADDRESS] = "address", [LL_STORE] = "store",     [LL_BRANCH] = "branch",
        [LL_RETURN] = "return"};
    const char *name = arena_text(p->arena, path + 1, strcspn(path + 1, ".:="));
    uint32_t skipped = path[1 + strlen(name)] == ':' ? (uint32_t)(path[2 + strlen(name)] - '0') : 0;
    VEC_FOR_EACH (block, &p->main->blocks) {
        for (struct ll_value **link = &(*block)->first; *link != NULL; link = &(*link)->next) {
            const struct ll_value *inst = *link;
            bool matches = *path == '%' ? inst->kind == FIND_NAME(kinds, name)
                                        : inst->kind == LL_CALL &&
                                              text_equal(operation_info[inst->code].class, name);
            if (matches && skipped-- == 0)
                return link;
        }
    }
    fail_msg("nothing matches %s", path);
    abort();
}

static inline void edit_instruction(struct patient *p, const char *path, const char *text)
{
    struct ll_value **link = link_to(p, path), *inst = *link;
    const char *dot = memchr(path, '.', strcspn(path, "="));
    if (dot != NULL) {
        struct ll_value **operand =
            &inst->operands[strtol(dot + 1, NULL, 10) + (*path == '@' ? FIRST_ARGUMENT : 0)];
        *operand = value_for(p, (*operand)->type, text);
    } else if (text_equal(text, "drop")) {
        *link = inst->next;
    } else if (text_equal(text, "twice")) {
        inst->next = arena_copy(p->arena, inst, sizeof *inst);
    } else {
        inst->code = operation_numbered(strtoul(text, NULL, 10));
        inst->operands[1] = value_for(p, inst->operands[1]->type, text);
    }
}

static inline void edit_part(struct patient *p, const char *path, const char *text)
{
    struct container_part *part = p->parts.items;
    while (memcmp(part->tag, path + 1, 4) != 0)
        assert_true(++part < p->parts.items + p->parts.count);
    if (path[5] == '.')
        buffer_patch_u32(&part->content, 4 * strtoul(path + 6, NULL, 10),
                         (uint32_t)strtoul(text, NULL, 0));
    else if (text_equal(text, "drop"))
        *part = p->parts.items[--p->parts.count];
    else if (text_equal(text, "twice"))
        VEC_PUSH(p->arena, &p->parts, *part);
    else
        memcpy(part->tag, text + 1, 4);
}

static inline void apply_edits(struct patient *p, const char *edits)
{
    while (*edits != '\0') {
        const char *edit = arena_text(p->arena, edits, strcspn(edits, " "));
        const char *value = strchr(edit, '=') + 1;
        if (*edit == '$')
            edit_part(p, edit, value);
        else if (*edit == '@' || *edit == '%')
            edit_instruction(p, edit, value);
        else
            edit_metadata(p, edit, value);
        edits += strlen(edit) + (edits[strlen(edit)] == ' ');
    }
}

#endif
