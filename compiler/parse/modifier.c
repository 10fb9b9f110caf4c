/* modifier.c: which modifiers and annotations each kind of declaration may have. */
#include "compiler/parse/internal.h"

enum {
    LINEAR_MODES = MODIFIER_LINEAR | MODIFIER_CENTROID | MODIFIER_NO_PERSPECTIVE | MODIFIER_SAMPLE,
    INTERPOLATIONS = LINEAR_MODES | MODIFIER_NO_INTERPOLATION,
    PRIMITIVES = MODIFIER_POINT | MODIFIER_LINE | MODIFIER_TRIANGLE | MODIFIER_LINE_ADJACENT |
                 MODIFIER_TRIANGLE_ADJACENT,
    MESH_OUTPUTS = MODIFIER_VERTICES | MODIFIER_INDICES | MODIFIER_PRIMITIVES,
    DIRECTIONS = MODIFIER_IN | MODIFIER_OUT,
    ALWAYS_ALLOWED = TYPE_MODIFIERS | TYPE_IS_REFERENCE | MODIFIER_PRECISE,
    HARMLESS = MODIFIER_CONST | MODIFIER_STATIC | DIRECTIONS, /* no two of them conflict */
};

const struct annotations no_annotations;

static const struct role_info {
    char description[20];
    uint64_t allowed;
    uint8_t subject;
} role_infos[] = {
    [ROLE_LOCAL] = {"local variable", MODIFIER_STATIC | SPECIFIER_VOLATILE, ON_VARIABLE},
    [ROLE_GLOBAL] = {"global variable",
                     MODIFIER_STATIC | MODIFIER_EXTERN | MODIFIER_UNIFORM | MODIFIER_GROUPSHARED |
                         SPECIFIER_SHARED,
                     ON_VARIABLE},
    [ROLE_PARAMETER] = {"parameter",
                        DIRECTIONS | INTERPOLATIONS | PRIMITIVES | MESH_OUTPUTS | MODIFIER_PAYLOAD |
                            MODIFIER_UNIFORM | MODIFIER_GROUPSHARED,
                        ON_VARIABLE},
    [ROLE_FIELD] = {"field", MODIFIER_STATIC | INTERPOLATIONS, ON_VARIABLE},
    [ROLE_FUNCTION] = {"function",
                       MODIFIER_STATIC | MODIFIER_EXTERN | MODIFIER_EXPORT | INTERPOLATIONS |
                           SPECIFIER_INLINE,
                       ON_FUNCTION},
    [ROLE_METHOD] = {"method", MODIFIER_STATIC | SPECIFIER_INLINE, ON_FUNCTION},
    [ROLE_TYPEDEF] = {"typedef", SPECIFIER_TYPEDEF | SPECIFIER_VOLATILE, 0},
};

/* No modifier of the first set goes with another one of the second. */
static const uint64_t conflicts[][2] = {
    {MODIFIER_STATIC, MODIFIER_EXTERN | MODIFIER_UNIFORM | MODIFIER_EXPORT | SPECIFIER_SHARED},
    {MODIFIER_GROUPSHARED, MODIFIER_EXTERN | DIRECTIONS},
    {MODIFIER_NO_INTERPOLATION, LINEAR_MODES},
    {MODIFIER_UNIFORM, INTERPOLATIONS | PRIMITIVES | MODIFIER_OUT},
    {PRIMITIVES, PRIMITIVES | INTERPOLATIONS},
    {MESH_OUTPUTS, MESH_OUTPUTS | MODIFIER_PAYLOAD},
};

static NEVER_INLINE void check_modifiers(struct parser *parser, enum role role, uint64_t modifiers,
                                         source_loc loc)
{
    uint64_t unfit = modifiers & ~(role_infos[role].allowed | ALWAYS_ALLOWED);
    if (role == ROLE_FIELD && !(modifiers & MODIFIER_STATIC))
        unfit |= modifiers & MODIFIER_CONST;
    if (unfit != 0) {
        bool is_inout = (unfit & DIRECTIONS) == DIRECTIONS;
        diag_error(parser->diag, loc, "'%s' is not a valid modifier for a %s",
                   is_inout ? "inout" : modifier_spelling(unfit), role_infos[role].description);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        uint64_t first = modifiers & conflicts[i][0];
        uint64_t second = modifiers & conflicts[i][1] & ~(first & -first);
        if (first != 0 && second != 0) {
            diag_error(parser->diag, loc, "'%s' and '%s' cannot be used together",
                       modifier_spelling(first), modifier_spelling(second));
            return;
        }
    }
    if ((modifiers & MODIFIER_SAMPLE) && (modifiers & MODIFIER_CENTROID))
        diag_warning(parser->diag, loc, "specifier-override", "'sample' overrides 'centroid'");
    if ((modifiers & MESH_OUTPUTS) && !(modifiers & MODIFIER_OUT))
        diag_error(parser->diag, loc, "'%s' needs an 'out' parameter",
                   modifier_spelling(modifiers & MESH_OUTPUTS));
    if ((modifiers & MODIFIER_PAYLOAD) && !(modifiers & MODIFIER_IN))
        diag_error(parser->diag, loc, "'payload' needs an 'in' parameter");
}

static void check_placement(struct parser *parser, enum role role,
                            const struct declarator *declarator)
{
    const struct annotations *annotations = &declarator->annotations;
    if (annotations->semantic != NULL && (role == ROLE_LOCAL || role == ROLE_TYPEDEF))
        diag_error(parser->diag, declarator->loc, "a %s cannot have a semantic",
                   role_infos[role].description);
    if (annotations->has_pack_offset && (role != ROLE_GLOBAL || parser->at.buffer == NULL))
        diag_error(parser->diag, declarator->loc,
                   "packoffset is allowed only in a constant buffer");
}

const struct annotations *plain_annotations(struct parser *parser, uint32_t modifiers)
{
    if (modifiers == 0)
        return &no_annotations;
    const struct annotations **known =
        &parser->plain_annotations[modifiers % PLAIN_ANNOTATION_SLOTS];
    if (UNLIKELY(*known == NULL || (*known)->modifiers != modifiers)) {
        struct annotations *annotations = ARENA_NEW(parser->arena, struct annotations);
        annotations->modifiers = modifiers;
        *known = annotations;
    }
    return *known;
}

static NEVER_INLINE const struct annotations *store_annotations(struct parser *parser,
                                                                enum role role,
                                                                struct attribute *attributes,
                                                                struct declarator *declarator)
{
    struct annotations *annotations = &declarator->annotations;
    check_placement(parser, role, declarator);
    struct attribute **end = &annotations->attributes;
    while (*end != NULL)
        end = &(*end)->next;
    *end = attributes;
    if (annotations->attributes != NULL)
        annotations->attributes =
            keep_attributes(parser, annotations->attributes, role_infos[role].subject);
    return arena_copy(parser->sema->nodes, annotations, sizeof *annotations);
}

const struct annotations *check_annotations(struct parser *parser, enum role role,
                                            const struct specifiers *specifiers,
                                            struct declarator *declarator)
{
    struct sema *sema = parser->sema;
    uint64_t allowed = role_infos[role].allowed | ALWAYS_ALLOWED;
    uint64_t harmless = role == ROLE_FIELD ? 0 : allowed & HARMLESS;
    if (specifiers->modifiers & ~harmless)
        check_modifiers(parser, role, specifiers->modifiers, specifiers->loc);

    uint32_t modifiers = specifiers->modifiers & allowed;
    if (role != ROLE_TYPEDEF)
        modifiers &= ~TYPE_IS_REFERENCE;
    if (declarator->type == sema->string_type)
        modifiers |= MODIFIER_CONST;
    if (role == ROLE_PARAMETER && !(modifiers & DIRECTIONS))
        modifiers |= MODIFIER_IN;
    if (role != ROLE_TYPEDEF && !(modifiers & ORIENTATIONS) && declarator->type != NULL &&
        without_arrays(declarator->type)->kind == TYPE_MATRIX)
        modifiers |= sema->request->row_major ? MODIFIER_ROW_MAJOR : MODIFIER_COLUMN_MAJOR;
    if (!declarator->is_annotated && specifiers->attributes == NULL)
        return plain_annotations(parser, modifiers);
    declarator->annotations.modifiers = modifiers;
    return store_annotations(parser, role, specifiers->attributes, declarator);
}
