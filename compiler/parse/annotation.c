/* annotation.c: what follows a colon in a declaration: a semantic, a register or an offset. */
#include "compiler/parse/internal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    COMPONENT_SIZE = 4,
    ROW_SIZE = 16,
    MAX_PACKED_ROW = 1 << 24,
};

/* The letters that a register of this type may have, the usual one first; NULL for any. */
static const char *register_letters(const struct type *type)
{
    type = without_arrays(type);
    if (is_numeric(type))
        return "cbi";
    if (type->kind != TYPE_RESOURCE)
        return NULL;
    if (type->resource_flags & RESOURCE_WRITABLE)
        return "u";
    if (type->shape == SHAPE_SAMPLER)
        return "st";
    if (type->shape == SHAPE_CONSTANT_BUFFER)
        return "b";
    if (type->shape > SHAPE_SAMPLER)
        return NULL;
    return type->shape < SHAPE_TYPED_BUFFER ? "ts" : "t";
}

static void parse_space(struct parser *parser, struct register_binding *binding)
{
    source_loc loc = next_loc(parser);
    const char *text = spelled(parser, expect_name(parser));
    binding->has_space = true;
    if (!text_starts_with(text, "space") || !text_to_u32(text + strlen("space"), &binding->space))
        diag_error(parser->diag, loc, "expected a register space such as 'space1'");
}

static void parse_register_number(struct parser *parser, struct register_binding *binding)
{
    source_loc loc = next_loc(parser);
    const char *text = spelled(parser, expect_name(parser));
    binding->letter = ascii_lower(text[0]);
    if (binding->letter == '\0' || strchr("bcistu", binding->letter) == NULL) {
        diag_error(parser->diag, loc, "a register's letter must be b, c, i, s, t or u");
        binding->letter = '\0';
    } else if (text[1] != '\0' && !text_to_u32(text + 1, &binding->number)) {
        diag_error(parser->diag, loc, "expected a register such as 't0'");
    }
    if (take_if(parser, TOKEN_LEFT_BRACKET)) {
        int64_t offset = 0;
        check_integer_constant(parser->sema, parse_expression(parser), "a register's offset",
                               &offset);
        binding->number += (uint32_t)offset;
        expect(parser, TOKEN_RIGHT_BRACKET);
    }
}

/* `ps` or `ps_5_0` in `register(ps, t0)`. */
static bool is_current_profile(const struct parser *parser, const char *profile)
{
    const struct target_settings *target = &parser->sema->request->target;
    char current[32];
    snprintf(current, sizeof current, "%cs_%u_%u", stage_name(target->stage)[0],
             target->shader_model >> 8, target->shader_model & 0xff);
    return text_equal(profile, current) ||
           (strlen(profile) == 2 && text_starts_with(current, profile));
}

static bool starts_space(const struct parser *parser, const struct token *token)
{
    return token->kind == TOKEN_NAME && text_starts_with(spelled(parser, token->name), "space");
}

/* Sets `*has_profile` once the register for this very profile is known, which no other replaces. */
static void parse_register(struct parser *parser, struct declarator *declarator, bool *has_profile)
{
    struct register_binding binding = {.loc = take(parser)->loc};
    expect(parser, TOKEN_LEFT_PAREN);
    const struct token *token = parser->at.token;
    const char *profile = NULL;
    if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_COMMA &&
        spelled(parser, token->name)[1] == 's') {
        profile = spelled(parser, token->name);
        parser->at.token += 2;
    }
    bool only_space = starts_space(parser, parser->at.token);
    if (!only_space)
        parse_register_number(parser, &binding);
    if (only_space || take_if(parser, TOKEN_COMMA))
        parse_space(parser, &binding);
    expect(parser, TOKEN_RIGHT_PAREN);

    const char *letters = declarator->type != NULL ? register_letters(declarator->type) : NULL;
    if (letters != NULL && binding.letter != '\0' && strchr(letters, binding.letter) == NULL)
        diag_error(parser->diag, binding.loc, "'%s' needs a '%c' register, not '%c'",
                   type_name(parser->sema, declarator->type), letters[0], binding.letter);
    if (profile != NULL ? !is_current_profile(parser, profile) : *has_profile)
        return;
    struct register_binding *earlier = &declarator->annotations.binding;
    if (earlier->loc != NO_LOC && (profile != NULL) == *has_profile) {
        if (earlier->letter == binding.letter && earlier->number != binding.number)
            diag_error(parser->diag, binding.loc, "this register conflicts with the one before");
        if (letters != NULL && earlier->letter == letters[0])
            return;
        binding.other = arena_copy(parser->sema->context->arena, earlier, sizeof *earlier);
    }
    *earlier = binding;
    *has_profile = profile != NULL;
}

static void parse_pack_offset(struct parser *parser, struct declarator *declarator)
{
    source_loc loc = take(parser)->loc;
    expect(parser, TOKEN_LEFT_PAREN);
    const char *text = spelled(parser, expect_name(parser));
    uint32_t row = 0;
    uint32_t component = 0;
    if (ascii_lower(text[0]) != 'c' || (text[1] != '\0' && !text_to_u32(text + 1, &row)) ||
        row > MAX_PACKED_ROW)
        diag_error(parser->diag, loc, "packoffset needs a register such as 'c0'");
    if (take_if(parser, TOKEN_DOT)) {
        static const char letters[] = "xyzwrgba";
        text = spelled(parser, expect_name(parser));
        const char *letter = strlen(text) == 1 ? strchr(letters, text[0]) : NULL;
        if (letter == NULL)
            diag_error(parser->diag, loc, "packoffset's component must be x, y, z or w");
        else
            component = (uint32_t)(letter - letters) % 4;
    }
    expect(parser, TOKEN_RIGHT_PAREN);

    const struct type *type = declarator->type;
    if (component > 0 && type != NULL &&
        (type->kind == TYPE_MATRIX || type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT ||
         (type->kind == TYPE_VECTOR && component + type->columns > 4)))
        diag_error(parser->diag, loc, "'%s' cannot start at this component of a register",
                   type_name(parser->sema, type));
    struct annotations *annotations = &declarator->annotations;
    uint32_t offset = row * ROW_SIZE + component * COMPONENT_SIZE;
    if (annotations->has_pack_offset && annotations->pack_offset != offset)
        diag_warning(parser->diag, loc, "packoffset-override",
                     "this overrides an earlier packoffset");
    annotations->has_pack_offset = true;
    annotations->pack_offset = offset;
}

static void parse_semantic(struct parser *parser, struct declarator *declarator)
{
    const char *text = spelled(parser, take(parser)->name);
    if (!next_is(parser, TOKEN_LEFT_PAREN))
        declarator->annotations.semantic = text;
    else if (text_equal(text, "read") || text_equal(text, "write"))
        parse_payload_qualifier(parser, declarator, text[0] == 'w');
    else
        syntax_error(parser, next_loc(parser),
                     "unexpected '(' after a semantic; did you mean 'register' or 'packoffset'?");
}

/* `int bits : N` has a width, and `int index : N` a semantic, according to what `N` is. */
static bool starts_bit_width(struct parser *parser, const struct declarator *declarator)
{
    const struct token *token = parser->at.token + 1;
    if (token->kind != TOKEN_NAME)
        return token->kind != TOKEN_REGISTER && token->kind != TOKEN_PACKOFFSET;
    if (token[1].kind != TOKEN_SEMICOLON && token[1].kind != TOKEN_COMMA)
        return token[1].kind == TOKEN_SCOPE || token_precedence(token[1].kind) != 0;
    const struct decl *decl = find_visible(parser, token->name);
    const struct type *type = declarator->type;
    return decl != NULL && parser->sema->language >= 2021 && type != NULL && is_integral(type) &&
           (decl->kind == DECL_CONSTANT ||
            (decl->kind == DECL_VARIABLE && decl->storage == STORAGE_STATIC));
}

void parse_written_annotations(struct parser *parser, struct declarator *declarator)
{
    bool has_profile = false;
    declarator->is_annotated = true;
    for (;;) {
        if (next_is(parser, TOKEN_LEFT_BRACKET) && parser->at.token[1].kind == TOKEN_LEFT_BRACKET)
            declarator->annotations.attributes =
                parse_attributes(parser, declarator->annotations.attributes);
        if (!next_is(parser, TOKEN_COLON) ||
            (open_struct(parser) != NULL && starts_bit_width(parser, declarator)))
            return;
        take(parser);
        if (next_is(parser, TOKEN_REGISTER))
            parse_register(parser, declarator, &has_profile);
        else if (next_is(parser, TOKEN_PACKOFFSET))
            parse_pack_offset(parser, declarator);
        else if (next_is(parser, TOKEN_NAME))
            parse_semantic(parser, declarator);
        else
            report_expected(parser, "a semantic, 'register' or 'packoffset'");
    }
}

static int compare_offsets(const void *left, const void *right)
{
    const struct decl *a = *(const struct decl *const *)left;
    const struct decl *b = *(const struct decl *const *)right;
    if (a->annotations->pack_offset != b->annotations->pack_offset)
        return a->annotations->pack_offset < b->annotations->pack_offset ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

void check_pack_offsets(struct parser *parser, const struct decl *buffer)
{
    uint32_t placed = 0;
    VEC_FOR_EACH (member, &buffer->members)
        placed += (*member)->annotations->has_pack_offset;
    if (placed > 0 && placed < buffer->members.count) {
        diag_warning(parser->diag, buffer->loc, NULL, "only some members of '%s' have a packoffset",
                     spelled(parser, buffer->name));
        return;
    }
    if (placed == 0)
        return;
    const struct decl **sorted =
        arena_copy(parser->arena, buffer->members.items, placed * sizeof *sorted);
    qsort(sorted, placed, sizeof *sorted, compare_offsets);
    for (uint32_t i = 1; i < placed; i++) {
        /* As in DXC, members at one offset are aliases. */
        uint32_t gap =
            sorted[i]->annotations->pack_offset - sorted[i - 1]->annotations->pack_offset;
        if (gap > 0 && gap < type_size(sorted[i - 1]->type))
            diag_error(parser->diag, sorted[i]->loc, "the packoffset of '%s' overlaps '%s'",
                       spelled(parser, sorted[i]->name), spelled(parser, sorted[i - 1]->name));
    }
}
