/* internal.h: what the parser's files share. */
#ifndef HLSL_PARSE_INTERNAL_H
#define HLSL_PARSE_INTERNAL_H

#include "compiler/library/library.h"
#include "compiler/parse/parse.h"
#include "compiler/preprocess/token.h"
#include "compiler/sema/match.h"

#define NO_HORIZON UINT32_MAX

enum {
    MAX_NESTING = 1024,
    PLAIN_ANNOTATION_SLOTS = 61,
};

typedef VEC(struct template_argument) argument_list;
typedef VEC(struct scope *) scope_list;

/* Names that outlive a function's body. Locals are on a stack instead. */
struct scope {
    struct scope *parent;
    struct decl *decl;   /* the namespace, struct or enum; NULL in any other scope */
    struct decl **table; /* by name, with open addressing; the global scope has none */
    uint32_t table_size, table_count;
    uint32_t id;
    bool sees_locals;          /* of a type that is declared in a function */
    scope_list also_visible;   /* bases, and the targets of `using namespace` */
    decl_list declared;        /* of a struct, all but its fields; of the global one, none */
    struct instance *instance; /* of a struct that a template gave */
    bool ends_unit;            /* the last field was a bit-field of width zero */
    uint32_t last_search;
    uint32_t depth; /* of the structs within a struct */
};

/* Tokens that are parsed late or again, and all that they can see. */
struct passage {
    const struct token *tokens;
    struct scope *scope;
    decl_list bindings;      /* template parameters, which act as the outermost locals */
    uint32_t horizon;        /* declarations of a greater `order` are invisible */
    uint32_t template_order; /* of the template that it is a part of, or zero */
    const struct diag_trail *trail;
    bool in_library, in_template;
};

enum body_state {
    BODY_UNREAD,
    BODY_QUEUED,
    BODY_BEING_READ,
    BODY_DISCARDED, /* checked in the scratch arena, and read again if it is needed */
    BODY_KEPT,
};

struct definition {
    struct passage body; /* without tokens while there is none, or while it is still `text` */
    enum body_state state;
    struct library_text text;
    struct instance *instance; /* of a function that a template gave */

    /* Of a function that a template gave, or a method of an instance. */
    const struct diag_trail *first_use;
    uint32_t horizon_of_use;
    uint32_t generation; /* how many instantiations led to this one */
    bool is_from_template;
    bool is_inline;
    bool is_indexed; /* it is in the parser's `overloads`, as are all overloads before it */
};

struct template_parameter {
    name_id name;
    source_loc loc;
    const struct token *type;     /* of a value; NULL for a type parameter */
    const struct token *fallback; /* the default argument, or NULL */
    bool is_template;             /* its argument is a template_type() */
};

typedef VEC(struct template_parameter) parameter_list;

enum pattern_kind {
    PATTERN_FUNCTION,
    PATTERN_STRUCT,
    PATTERN_ALIAS,
    PATTERN_VARIABLE,
    PATTERN_FORWARD, /* stands for `target` in a set of overloads from several scopes */
};

/* A template: its parameters, and the declaration that follows them. */
struct pattern {
    enum pattern_kind kind;
    parameter_list parameters;
    struct passage declaration;
    const struct token *arguments; /* the `<` of `S<T, 4>` in a specialization or a member */
    const struct token *signature; /* a function's `(`; what follows a struct's name */
    bool has_body;
    struct decl *target;
    struct pattern *definition; /* of a function that was first only declared */
    VEC(struct pattern *) specializations, members;
    VEC(struct instance *) instances;
};

struct instance {
    struct decl *template;
    argument_list arguments;
    struct decl *decl;    /* NULL after a substitution failure */
    uint32_t specificity; /* of the specialization that gave it */
    bool is_being_read;
    bool is_specialized; /* explicitly */
};

/* What a spelling has turned out to be: one of these, or a row of name.c's scalars. */
enum builtin {
    BUILTIN_UNASKED,
    BUILTIN_NONE,
    BUILTIN_INTRINSIC,
    BUILTIN_FIRST_ROW,
};

/* What is known of a spelling, by its id. */
struct name_slot {
    struct decl *global;
    uint32_t local;      /* one more than the index of its innermost binding, or zero */
    uint16_t plain_type; /* likewise in `plain_types`, of a built-in type that needs no checks */
    uint8_t builtin;     /* enum builtin */
    bool is_member;      /* some scope other than the global one has it */
};

struct local {
    struct decl *decl;
    uint32_t shadowed;
    name_id name;
    bool is_loop_variable;
};

enum name_kind {
    NAME_POISON,
    NAME_UNKNOWN,
    NAME_TYPE,
    NAME_DECL,
    NAME_INTRINSIC,
    NAME_LIBRARY_OBJECT,
};

/* A name as written, with its qualifiers and a type's template arguments. */
struct name {
    enum name_kind kind;
    name_id id;
    name_id qualifier;
    source_loc loc;
    struct qualified_type type;
    struct decl *decl;
    struct scope *within;
    const struct token *start, *end;
};

/* What a passage that is parsed in the middle of another must put back. */
struct position {
    const struct token *token;
    const struct token *stopped_at; /* see syntax_error() */
    struct scope *scope;
    uint32_t horizon, template_order;
    uint32_t first_local, first_in_block;
    bool in_template;
    bool in_angles;  /* `>` closes a list */
    bool half_shift; /* the first half of the `>>` at hand has closed one */
    bool in_loop;
    bool must_keep_body;
    struct open_switch *open_switch;
    struct decl *buffer;
    decl_list *unread_methods; /* of the outermost open struct */
    bool is_unevaluated;
    struct name peeked;
};

struct parser {
    struct position at;
    struct sema *sema;
    struct diag *diag;
    struct arena *arena;
    struct arena scratch;
    struct name_table *names;
    struct program *program;
    source_loc main_start, main_end;

    VEC(struct name_slot) slots;
    VEC(struct local) locals;
    VEC(const struct type *) plain_types;
    struct scope *global_scope, *library_scope;
    uint32_t scope_count, search_count, order;
    bool has_namespaces;
    struct map nominations; /* by a pair of scopes: whether the first uses the second's names */
    struct map homes;       /* by name: the one namespace that has it, or else the global scope */
    struct set overloads;   /* of the names that have many, by scope and parameters */

    expr_list operands; /* a stack, for the lists that are being read */
    uint32_t depth, recoveries;
    struct decl *globals_buffer;
    decl_list defined_functions; /* of a library, outside structs and templates */
    const struct annotations *plain_annotations[PLAIN_ANNOTATION_SLOTS]; /* the latest ones */

    struct set instances;
    uint32_t generation;
    uint32_t errors_in_instances; /* which a trial must not forget */
    decl_list queued_bodies, discarded_bodies;
};

/* parser.c */

static inline bool next_is(const struct parser *parser, enum token_kind kind)
{
    return parser->at.token->kind == kind;
}

static inline source_loc next_loc(const struct parser *parser)
{
    return parser->at.token->loc;
}

static inline const struct token *take(struct parser *parser)
{
    const struct token *token = parser->at.token;
    parser->at.token += token->kind != TOKEN_END;
    return token;
}

static inline bool take_if(struct parser *parser, enum token_kind kind)
{
    if (!next_is(parser, kind))
        return false;
    parser->at.token++;
    return true;
}

static inline const char *spelled(const struct parser *parser, name_id name)
{
    return name_text(parser->names, name);
}

/* Reports, then feeds the parser TOKEN_END with diagnostics muted, so that every caller returns in
 * its ordinary way, up to the nearest one that calls recover(). */
COLD void syntax_error(struct parser *parser, source_loc loc, const char *format, ...)
    PRINTF_LIKE(3, 4);
COLD void report_expected(struct parser *parser, const char *what);
COLD void report_missing(struct parser *parser, enum token_kind kind);

/* "pointers are", "'goto' is" */
COLD void refuse_construct(struct parser *parser, source_loc loc, const char *subject);
void require_language(struct parser *parser, source_loc loc, uint32_t year, const char *subject);

static inline void expect(struct parser *parser, enum token_kind kind)
{
    if (UNLIKELY(!take_if(parser, kind)))
        report_missing(parser, kind);
}

name_id expect_name(struct parser *parser);

static inline bool has_stopped(const struct parser *parser)
{
    return parser->at.stopped_at != NULL;
}

/* After a syntax error, goes on after the statement or declaration that began at `start`. */
COLD void recover(struct parser *parser, const struct token *start);

/* What follows the bracket that matches the one at `token`; any other token is passed alone. */
const struct token *skip_group(const struct token *token);

/* What follows the `;` or the body that ends the declaration. */
const struct token *skip_declaration(const struct token *token);

_Noreturn void refuse_nesting(struct parser *parser);

/* Brackets each recursion. The caller ends it with `parser->depth--`. */
static inline void nest_deeper(struct parser *parser)
{
    if (UNLIKELY(++parser->depth > MAX_NESTING))
        refuse_nesting(parser);
}

struct interruption {
    struct position at;
    struct arena *nodes;
    struct decl *function;
    const struct diag_trail *trail;
    uint32_t language, unreachable;
    bool in_library;
};

/* The tokens from here on, as they are seen now. */
struct passage passage_here(struct parser *parser);
void enter_passage(struct parser *parser, const struct passage *passage,
                   struct interruption *saved);
void leave_passage(struct parser *parser, const struct interruption *saved);

/* scope.c */

COLD void grow_name_slots(struct parser *parser);

static inline struct name_slot *slot_of(struct parser *parser, name_id name)
{
    if (UNLIKELY(name >= parser->slots.count))
        grow_name_slots(parser);
    return &parser->slots.items[name];
}

struct scope *new_scope(struct parser *parser, struct scope *parent, struct decl *decl);
struct decl *new_decl(struct parser *parser, enum decl_kind kind, name_id name, source_loc loc);

/* Declarations are going on the stack of locals. */
static inline bool in_function(const struct parser *parser)
{
    return parser->sema->function != NULL && parser->at.unread_methods == NULL;
}

struct decl *find_beyond_locals(struct parser *parser, name_id name);

static inline struct decl *find_visible(struct parser *parser, name_id name)
{
    uint32_t local = slot_of(parser, name)->local;
    return local > parser->at.first_local ? parser->locals.items[local - 1].decl
                                          : find_beyond_locals(parser, name);
}

struct decl *find_within(struct parser *parser, struct scope *scope, name_id name);

/* Only what the scope itself declares. */
struct decl *find_declared(struct parser *parser, const struct scope *scope, name_id name);

/* In the innermost block or scope. */
struct decl *find_here(struct parser *parser, name_id name);

/* `using namespace`, outside functions. */
void nominate(struct parser *parser, struct scope *scope, struct scope *target);

/* Both sets, as one. */
struct decl *join_overloads(struct parser *parser, struct decl *first, struct decl *second);

/* These hide whatever had the name. */
void bind_in_scope(struct parser *parser, struct scope *scope, struct decl *decl);
void bind_local(struct parser *parser, struct decl *decl);

/* In the innermost block or scope, unless the name is taken there. */
void declare(struct parser *parser, struct decl *decl);
COLD void report_redefinition(struct parser *parser, source_loc loc, const struct decl *earlier);

struct block {
    struct scope *scope;
    uint32_t first_in_block, local_count;
};

struct block open_block(struct parser *parser);
void close_block(struct parser *parser, struct block block);
void drop_locals(struct parser *parser, uint32_t count);

static inline bool is_type_decl(const struct decl *decl)
{
    return decl->kind == DECL_STRUCT || decl->kind == DECL_ENUM || decl->kind == DECL_ALIAS;
}

static inline bool is_callable(const struct decl *decl)
{
    return decl->kind == DECL_FUNCTION ||
           (decl->kind == DECL_TEMPLATE &&
            (decl->pattern->kind == PATTERN_FUNCTION || decl->pattern->kind == PATTERN_FORWARD));
}

/* name.c */

static inline bool starts_name(const struct token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_SCOPE;
}

/* The variable, field or constant that the token names by itself, or NULL. Most names are such, and
 * need no more than this. */
static inline struct decl *peek_value(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (token->kind != TOKEN_NAME || token[1].kind == TOKEN_SCOPE)
        return NULL;
    struct decl *decl = find_visible(parser, token->name);
    return decl != NULL && (decl->kind == DECL_VARIABLE || decl->kind == DECL_FIELD ||
                            decl->kind == DECL_CONSTANT)
               ? decl
               : NULL;
}

/* The type that the token names by itself, if it is built in or global and nothing anywhere hides
 * it. Otherwise the result has no type, and peek_name() must tell. */
static inline struct qualified_type peek_plain_type(struct parser *parser)
{
    const struct token *token = parser->at.token;
    struct qualified_type none = {0};
    if (token->kind != TOKEN_NAME)
        return none;
    const struct name_slot *slot = slot_of(parser, token->name);
    const struct decl *decl = slot->global;
    if (slot->local != 0 || slot->is_member || token[1].kind == TOKEN_SCOPE)
        return none;
    if (decl == NULL)
        return slot->plain_type == 0
                   ? none
                   : (struct qualified_type){parser->plain_types.items[slot->plain_type - 1], 0};
    if (!is_type_decl(decl) || decl->order > parser->at.horizon || parser->sema->in_library ||
        token[1].kind == TOKEN_LESS)
        return none;
    return (struct qualified_type){decl->type, decl->annotations->modifiers};
}

/* Whether the name is known to mean an intrinsic, and nothing else anywhere. */
static inline bool is_plain_intrinsic(const struct name_slot *slot)
{
    return slot->builtin == BUILTIN_INTRINSIC && slot->global == NULL && slot->local == 0 &&
           !slot->is_member;
}

/* Resolves the name at hand without passing it. The result lasts until the next such call. */
const struct name *peek_name(struct parser *parser);
struct name take_name(struct parser *parser);
bool is_builtin_type_name(struct parser *parser, name_id name);

/* A variable hides no namespace or struct from `name::` or `struct name`. */
struct decl *find_hidden_qualifier(struct parser *parser, name_id name);

/* Within an instance, its name means itself unless arguments follow. This gives the template. */
struct decl *template_behind(struct decl *decl);

/* A template is passed to another as an opaque type, so that it is compared and bound as types are.
 * This gives that of which `type` is an instance, `type` if it already is one, or else NULL. */
const struct type *template_type(struct parser *parser, const struct type *type);

/* After `operator`. OPERATOR_COUNT for one that cannot be overloaded, once reported. */
enum operator_kind parse_operator(struct parser *parser);

/* From `<` to `>`. */
argument_list parse_template_arguments(struct parser *parser);
struct template_argument parse_template_argument(struct parser *parser);

/* unknown.c */

COLD void report_unknown_name(struct parser *parser, const struct name *name, bool want_type);

/* "; did you mean 'x'?" or "". `within` may be NULL. */
const char *suggest_name(struct parser *parser, struct scope *within, name_id name, bool want_type);

/* type.c */

/* Words before a type that the tree does not keep. They continue `enum modifier`. */
#define SPECIFIER_VOLATILE (UINT64_C(1) << 32)
#define SPECIFIER_INLINE (UINT64_C(1) << 33)
#define SPECIFIER_SHARED (UINT64_C(1) << 34)
#define SPECIFIER_TYPEDEF (UINT64_C(1) << 35)

enum {
    ORIENTATIONS = MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR,
    NORMS = MODIFIER_UNORM | MODIFIER_SNORM,
    TYPE_MODIFIERS = ORIENTATIONS | NORMS | MODIFIER_CONST | MODIFIER_GLOBALLY_COHERENT,
    /* Rides with the type that `__decltype` gives an element. Only templates can tell. */
    TYPE_IS_REFERENCE = 1 << MODIFIER_COUNT,
};

struct specifiers {
    const struct type *type; /* NULL for `auto` */
    uint64_t modifiers;      /* with those of a typedef */
    struct attribute *attributes;
    source_loc loc;
    bool defines_type;
};

struct declarator {
    const struct type *type;
    name_id name;
    source_loc loc;
    struct scope *within; /* of `S::name` */
    struct annotations annotations;
    bool is_operator, is_annotated, has_payload_qualifier;
};

/* Whether a declaration's or a cast's type is at hand, as opposed to an expression. */
bool starts_type(struct parser *parser);
bool is_modifier(const struct token *token);
const char *modifier_spelling(uint64_t modifiers);
void parse_specifiers(struct parser *parser, struct attribute *attributes,
                      struct specifiers *specifiers);

/* The name, if any, and the array sizes. */
void parse_declarator(struct parser *parser, const struct specifiers *specifiers,
                      struct declarator *declarator);

const struct type *parse_array_sizes(struct parser *parser, const struct type *type);

/* A type without a name, as in a cast. */
struct qualified_type parse_type(struct parser *parser);

static inline const struct type *without_arrays(const struct type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

/* What a bit-field or a template's value may be: one integer, bool or enum. */
static inline bool is_integral(const struct type *type)
{
    return (type->kind == TYPE_SCALAR || type->kind == TYPE_ENUM) && !scalar_is_float(type->scalar);
}

const struct type *check_completeness(struct parser *parser, source_loc loc,
                                      const struct type *type, const char *what);

/* `type`, or poison after reporting that `what` ("a variable") cannot have it. */
static inline const struct type *require_complete(struct parser *parser, source_loc loc,
                                                  const struct type *type, const char *what)
{
    return is_numeric(type) ? type : check_completeness(parser, loc, type, what);
}

/* modifier.c */

enum role {
    ROLE_LOCAL,
    ROLE_GLOBAL,
    ROLE_PARAMETER,
    ROLE_FIELD,
    ROLE_FUNCTION,
    ROLE_METHOD,
    ROLE_TYPEDEF,
};

extern const struct annotations no_annotations;

/* Checks the modifiers, attributes and annotations of a declaration, and stores them. */
const struct annotations *check_annotations(struct parser *parser, enum role role,
                                            const struct specifiers *specifiers,
                                            struct declarator *declarator);
const struct annotations *plain_annotations(struct parser *parser, uint32_t modifiers);

/* annotation.c */

void parse_written_annotations(struct parser *parser, struct declarator *declarator);

/* Semantics, `register` and `packoffset`, if there are any. */
static inline void parse_annotations(struct parser *parser, struct declarator *declarator)
{
    if (next_is(parser, TOKEN_COLON) || next_is(parser, TOKEN_LEFT_BRACKET))
        parse_written_annotations(parser, declarator);
}

void check_pack_offsets(struct parser *parser, const struct decl *buffer);

/* attribute.c */

/* Returns `earlier` and those at hand. */
struct attribute *parse_attributes(struct parser *parser, struct attribute *earlier);

/* Returns those that may stand before `subject`. */
struct attribute *keep_attributes(struct parser *parser, struct attribute *list, unsigned subject);

/* effect.c: each passes over its construct with a warning, if that is at hand. */

bool skip_technique(struct parser *parser);
bool skip_effect_object(struct parser *parser, const struct type *type);
void skip_effect_annotations(struct parser *parser);
void skip_effect_state(struct parser *parser);

/* expression.c */

struct expr *parse_expression(struct parser *parser);
struct expr *parse_assignment(struct parser *parser);
struct expr *parse_conditional(struct parser *parser);

/* An expression and the bracket that closes it. Between brackets, `>` is an operator again. */
struct expr *parse_enclosed(struct parser *parser, enum token_kind close);

/* Whether a condition is the constant `outcome`, as 1 or 0: see `sema->unreachable`. */
static inline uint32_t is_always(struct sema *sema, struct expr *condition, bool outcome)
{
    const struct expr *known = glance_constant(sema, condition);
    return known != NULL && (known->bits != 0) == outcome;
}

/* For its type alone. */
struct expr *parse_unevaluated(struct parser *parser, struct expr *parse(struct parser *));

/* Braces or an expression, converted to `type` unless that is NULL. */
struct expr *parse_initializer(struct parser *parser, const struct type *type);

/* statement.c */

/* The end of a list of statements: where the next one goes. */
typedef struct stmt **stmt_tail;

struct stmt *append_stmt(struct parser *parser, stmt_tail *tail, enum stmt_kind kind,
                         source_loc loc);

/* From `{` to `}`, in the block that is already open. */
struct stmt *parse_braced_statements(struct parser *parser);

/* flow.c */

bool can_reach_end(struct sema *sema, const struct stmt *list);

/* For a `switch` without a `default`. */
void warn_of_missing_cases(struct parser *parser, const struct stmt *stmt);

/* declaration.c */

/* Up to `}` or the end. */
void parse_declarations(struct parser *parser);

/* Any but a statement. `tail` takes the declarations of locals, and is otherwise NULL. */
void parse_declaration(struct parser *parser, struct attribute *attributes, stmt_tail *tail);

/* Of variables, functions or types, where the caller knows that no other kind is at hand. */
void parse_typed_declaration(struct parser *parser, struct attribute *attributes, stmt_tail *tail);

/* After `using name`. */
struct decl *parse_alias(struct parser *parser, name_id name, source_loc loc);

/* variable.c */

/* After the declarator and its annotations. */
struct decl *finish_variable(struct parser *parser, const struct specifiers *specifiers,
                             struct declarator *declarator, stmt_tail *tail);
void warn_of_loop_variable(struct parser *parser, const struct decl *variable);
void parse_buffer(struct parser *parser, struct attribute *attributes);

/* Under -Gec, turns each member of a buffer that is written into a static copy of that member. */
void copy_written_uniforms(struct parser *parser);

/* record.c */

/* From the keyword. */
const struct type *parse_struct(struct parser *parser, struct specifiers *specifiers);
const struct type *parse_enum(struct parser *parser, struct specifiers *specifiers);

/* Incomplete, and not yet bound to its name. */
struct decl *new_struct(struct parser *parser, name_id name, source_loc loc);

void set_struct_attributes(struct parser *parser, struct decl *record,
                           struct attribute *attributes);

/* From the bases, if any, to `}`. */
void parse_struct_body(struct parser *parser, struct decl *record);
void finish_field(struct parser *parser, const struct specifiers *specifiers,
                  struct declarator *declarator);

void add_anonymous_member(struct parser *parser, const struct type *type, source_loc loc);

/* Without the arguments of an instance. */
static inline name_id written_name(const struct decl *record)
{
    return record->scope->instance != NULL ? record->scope->instance->template->name : record->name;
}

/* The struct whose members are being declared, or NULL. */
static inline struct decl *open_struct(const struct parser *parser)
{
    return parser->at.unread_methods != NULL ? parser->at.scope->decl : NULL;
}

/* function.c */

/* From `(` up to any body. The function is not yet declared. */
struct decl *parse_function(struct parser *parser, const struct specifiers *specifiers,
                            struct declarator *declarator);

/* Declares it, or completes an earlier declaration, and checks its body when that is due. */
void declare_function(struct parser *parser, struct decl *function, struct scope *within);

/* False if the two conflict, which it reports. */
bool merge_function(struct parser *parser, struct decl *earlier, const struct decl *later);
bool same_parameters(const struct decl *a, const struct decl *b);

/* body.c */

/* Passes the body at hand, and checks it now or sees that it will be. */
void take_body(struct parser *parser, struct decl *function);

/* Returns what follows the body, or NULL if it is not closed. */
const struct token *check_body(struct parser *parser, struct decl *function);

/* Comes before a declaration that could change the meaning of a body that is read again. */
void keep_discarded_bodies(struct parser *parser);
void check_queued_bodies(struct parser *parser);

/* template.c */

void parse_template(struct parser *parser);

/* What follows the `>` that matches the `<` at `token`. */
const struct token *skip_angles(struct parser *parser, const parameter_list *parameters,
                                const struct token *token);

/* The `,` or the closing bracket that ends the item of a list. */
const struct token *skip_item(struct parser *parser, const parameter_list *parameters,
                              const struct token *token);

/* One more than the index of the parameter that `token` names, or zero. */
uint32_t parameter_named(const parameter_list *parameters, const struct token *token);

/* instance.c */

struct decl *new_binding(struct parser *parser, name_id name, struct template_argument argument);

const struct diag_trail *new_trail(struct parser *parser, source_loc loc, const struct decl *decl);

/* Gives `arguments` one for each parameter, each of its kind; those that are all zeros take their
 * defaults. False if it reported why not. */
bool complete_arguments(struct parser *parser, const struct pattern *pattern, source_loc loc,
                        argument_list *arguments);

/* Of a struct or an alias. */
struct qualified_type instantiate_type(struct parser *parser, struct decl *template, source_loc loc,
                                       argument_list arguments);

/* NULL once a mistake is reported. */
struct decl *instantiate_variable(struct parser *parser, struct decl *template, source_loc loc,
                                  argument_list arguments);

/* Creates it if need be, without reading the template. */
struct instance *struct_instance(struct parser *parser, struct decl *template,
                                 argument_list arguments);
void complete_instance(struct parser *parser, struct instance *instance, source_loc loc);
void instantiate_member(struct parser *parser, const struct pattern *member,
                        const struct instance *instance);

/* NULL if substitution fails. Reports nothing. */
struct decl *instantiate_function(struct parser *parser, struct decl *template, source_loc loc,
                                  argument_list arguments);

/* Gives an instance the body of a definition that came after its template's declaration. */
void find_instance_body(struct parser *parser, struct decl *function);

/* deduce.c */

struct deduction {
    struct parser *parser;
    const struct pattern *pattern;
    argument_list arguments; /* all zeros where nothing is known yet */
    uint32_t given;          /* how many of them were written */
    uint32_t specificity;    /* how much of the types the pattern spelled out */
    bool is_call;            /* so an argument that does not fit may still convert */
};

/* Of a template's value argument. */
static inline int64_t signed_value(const struct expr *constant)
{
    return constant->type->scalar == SCALAR_INT ? (int32_t)constant->bits : (int64_t)constant->bits;
}

struct deduction new_deduction(struct parser *parser, const struct pattern *pattern);
const struct type *without_literals(struct sema *sema, const struct type *type);
bool same_argument(struct template_argument a, struct template_argument b);

/* Matches `<...>` against the arguments of a struct's instance. */
bool deduce_from_arguments(struct deduction *deduction, const struct token *open,
                           const argument_list *actual);

/* The instance that an explicit specialization declares, or NULL. */
struct decl *find_specialized(struct parser *parser, struct decl *overloads,
                              const struct decl *function, argument_list written);

/* entry.c */

void find_entry_point(struct parser *parser);

/* Checks that the function can be a shader of that stage. */
void add_entry(struct parser *parser, struct decl *function, enum stage stage, const char *name);

/* The product of `numthreads`, which saturates. */
uint64_t group_size(const struct attribute *threads);

/* export.c */

void find_exports(struct parser *parser);

/* node.c */

void check_node(struct parser *parser, const struct decl *function);

/* rays.c */

/* From the `(` of `read(caller)`. */
void parse_payload_qualifier(struct parser *parser, struct declarator *declarator, bool writes);
void check_payload_field(struct parser *parser, struct declarator *declarator);
void check_payload_parameter(struct parser *parser, const struct decl *function, enum stage stage);

/* False if none is at hand. */
bool parse_subobject(struct parser *parser);

#endif
