/* internal.h: what the library's files share. docs/library.md describes the dialect. */
#ifndef HLSL_LIBRARY_INTERNAL_H
#define HLSL_LIBRARY_INTERNAL_H

#include "compiler/library/library.h"
#include "compiler/parse/parse.h"
#include "compiler/preprocess/token.h"
#include "compiler/sema/match.h"

enum {
    MAX_PARAMETERS = 12,
    MAX_VARIABLES = 3, /* families in one signature */
    MAX_CONDITIONS = 4,
    ENTRY_BUCKETS = 1024,
    UNDECIDED_SIZE = UINT16_MAX,
};

/* The index */

enum entry_kind {
    ENTRY_INTRINSIC,
    ENTRY_METHOD,
    ENTRY_FAMILY,
    ENTRY_OBJECT,
    ENTRY_REFUSAL,  /* `unavailable` */
    ENTRY_ORDINARY, /* a run of plain HLSL */
};

/* One declaration of a layer. */
struct entry {
    source_loc loc;
    uint32_t size;
    const char *name; /* within the text, after any qualifier */
    uint8_t name_length, qualifier_length;
    uint8_t kind;            /* enum entry_kind */
    bool is_read;            /* or is being read */
    uint16_t layer;          /* its place in the request */
    uint16_t file;           /* counted over all layers */
    struct entry *next;      /* in its bucket */
    struct entry *following; /* in the order read */
    void *meaning;           /* a signature, family or object; NULL if it is wrong */
};

typedef VEC(struct entry *) entry_list;

/* All that the layers say of one name. */
struct symbol {
    entry_list entries; /* the last layer's first, and in the order written within a layer */
    enum ir_op primitive;
};

struct layer_file {
    const char *path;
    uint16_t layer, number;
};

struct library {
    const struct file_provider *files;
    VEC(struct layer_file) rare_files; /* not read yet */
    struct entry *first, **last_link;  /* by `following` */
    struct entry *buckets[ENTRY_BUCKETS];
    struct map symbols;
    struct set known_calls;
    /* From a name to the entry that refuses or declares it. Filled when first needed. */
    struct map other_names;
    bool has_other_names;
    struct expr *absent;
    struct map foreign_types; /* by a name that spells out their arguments */
};

struct symbol *library_symbol(struct sema *sema, name_id name);

/* The last declaration of that kind and name, or NULL. */
struct entry *find_entry(struct sema *sema, enum entry_kind kind, const char *name, size_t length);

bool entry_has_qualifier(struct sema *sema, const struct entry *entry, name_id qualifier);

/* Indexes the files named `*.rare.hlsl`. False if there were none left. */
bool read_rare_files(struct sema *sema);
void read_all_ordinary(struct sema *sema);

/* Declarations */

/* A set of scalars, or of object types. */
struct family {
    name_id name;
    bool is_strict; /* other scalars are refused, not converted */
    enum scalar_kind first;
    uint32_t scalars; /* a bit for each kind */
    VEC(const struct object *) objects;
};

enum element_rule {
    HOLDS_NOTHING,
    HOLDS_TEXEL,
    HOLDS_STRUCT,
    HOLDS_DATA,
    HOLDS_FEEDBACK, /* from here on, the arguments are constants */
    HOLDS_RAY_FLAGS,
};

struct object {
    struct type model;
    enum element_rule holds;
    const struct type *default_element;
    bool has_count, needs_count;
};

/* A size is written as one of these characters, and held as its place among them. The object of a
 * method fixes those from P on. The shape `X` has two more. */
#define SIZE_LETTERS "01234NRCKPDOLE"
enum size {
    SIZE_ONE = 1,
    SIZE_FIRST_LETTER = 5,
    SIZE_POSITION = 9,
    SIZE_DIMENSIONS,
    SIZE_OFFSETS,
    SIZE_WITH_LEVEL,
    SIZE_EXTENTS,
    SIZE_ANY_ROWS,
    SIZE_ANY_COLUMNS,
    SIZE_COUNT,
};

enum pattern_base {
    BASE_SCALAR,
    BASE_FAMILY,
    BASE_COMPONENT, /* the scalar of what the object holds */
    BASE_ELEMENT,   /* from here on, they take no shape */
    BASE_ANY,       /* `T` */
    BASE_HOLDER,    /* an object, holding what the object of the method holds */
    BASE_FIXED,     /* void, an object, or a type of a runtime library */
};

enum pattern_shape {
    PATTERN_SCALAR,
    PATTERN_VECTOR,
    PATTERN_MATRIX,
    PATTERN_ANY_SHAPE,
};

/* A type's name in a signature: `Real3`, `uintX`, `NumberRxC`. */
struct pattern {
    name_id name;
    uint8_t base, shape;
    uint8_t rows, columns; /* enum size */
    uint8_t scalar;        /* of BASE_SCALAR */
    uint8_t variable;      /* of BASE_FAMILY */
    const struct type *type;
};

enum passing {
    PASS_IN,
    PASS_OUT,
    PASS_IN_OUT,
    PASS_BY_REFERENCE,
};

struct parameter {
    struct pattern pattern;
    name_id name;
    uint8_t passing;
    bool is_optional;
};

enum test {
    TEST_FAMILY, /* `Number is Real` */
    TEST_STRUCT, /* `T is struct` */
    TEST_LESS,
    TEST_EQUAL,
    TEST_GREATER,
};

struct condition {
    const struct family *family;
    uint8_t subject; /* a variable or a size */
    uint8_t bound;
    uint8_t test;
};

/* What one call makes of a signature. It has no padding, so that two can be compared as bytes. */
struct deduction {
    const struct type *self, *any, *variables[MAX_VARIABLES];
    uint16_t sizes[SIZE_COUNT];
    uint32_t any_shape; /* enum pattern_shape */
    uint32_t given;     /* how many parameters have an argument, or are skipped before one */
};

struct instance {
    struct instance *next;
    struct deduction deduction;
    struct decl *function;
};

struct signature {
    name_id name;
    source_loc loc;
    const struct family *receiver; /* of a method */
    const struct family *variables[MAX_VARIABLES];
    struct condition conditions[MAX_CONDITIONS];
    uint8_t variable_count, condition_count, parameter_count;
    bool uses_any, needs_16bit, changes_self;
    const struct type *default_any;
    struct pattern result;
    struct parameter *parameters;

    enum ir_op primitive; /* IR_ABSENT if it has a body */
    uint64_t immediate;
    const char *refusal; /* in place of both: the error for a shader that reaches a call */
    const struct token *body;
    struct library_text body_text;
    struct instance *instances;
};

/* These read their entry on first use. They give NULL for one that is wrong, and say why once. */
struct signature *entry_signature(struct sema *sema, struct entry *entry);
const struct family *entry_family(struct sema *sema, struct entry *entry);
const struct object *entry_object(struct sema *sema, struct entry *entry);

/* Reads a name in the signature's body as a pattern. False if it is an ordinary name. */
bool read_body_pattern(struct sema *sema, const struct signature *signature, name_id name,
                       struct pattern *pattern);

/* The size that a one-letter name stands for, or zero. */
enum size size_named(const char *text);

bool family_has(const struct family *family, const struct type *type);

/* Matching */

struct match {
    struct signature *signature;
    struct deduction deduction;
    enum scalar_kind literal; /* of the result's family, if only literals decided it; or bool */
    bool depends_on_values;   /* of literal integers, and not only on the arguments' types */
    const struct type *result;
    const struct type **argument_types; /* what each argument becomes */
    struct decl *function;              /* of a signature with a body, once it is needed */
};

void start_deduction(struct deduction *deduction, const struct type *self);
bool conditions_hold(const struct signature *signature, const struct deduction *deduction);

/* A cube's methods take no offset, and a combined texture's no sampler. */
static inline bool parameter_exists(const struct parameter *parameter,
                                    const struct deduction *deduction)
{
    const struct pattern *pattern = &parameter->pattern;
    if (pattern->base == BASE_FIXED && deduction->self != NULL)
        return pattern->type->shape != SHAPE_SAMPLER ||
               !(deduction->self->resource_flags & RESOURCE_COMBINED);
    return pattern->columns != SIZE_OFFSETS || deduction->sizes[SIZE_OFFSETS] != 0;
}

/* NULL if the deduction leaves it open. */
const struct type *pattern_type(struct sema *sema, const struct pattern *pattern,
                                const struct deduction *deduction);

/* The signature that an entry offers to this call, or NULL. `self` is NULL outside methods. */
struct signature *candidate(struct sema *sema, struct entry *entry, const struct type *self,
                            const struct call *call);

/* NULL if nothing matches. Calls with the same types of arguments share their match. */
struct match *find_match(struct sema *sema, const struct type *self, const struct call *call);

/* The function that a signature with a body gives. It takes `self`, then the given arguments. */
struct decl *instantiate(struct sema *sema, struct signature *signature,
                         const struct deduction *deduction);

/* Primitives */

/* The operation behind `__wave_reduce`, or IR_ABSENT. */
enum ir_op primitive_named(const char *text);

/* The value of `COMBINE_ADD` and its like. */
bool immediate_named(const char *text, uint64_t *value);

/* NULL operands, and those beyond `count`, are absent. */
struct expr *new_primitive(struct sema *sema, source_loc loc, enum ir_op op, uint64_t immediate,
                           const struct type *type, struct expr *const *operands, uint32_t count);
/* foreign.c: the model's `variety` is how many numbers come before the operands. */
const struct type *foreign_type(struct sema *sema, source_loc loc, const struct object *object,
                                const struct template_argument *arguments, uint32_t count);

/* print.c: an intrinsic that stands for `__print` takes a format and any numbers. */
bool is_print(struct sema *sema, const struct symbol *symbol, const struct call *call);
struct expr *call_print(struct sema *sema, const struct call *call);

struct expr *call_primitive(struct sema *sema, enum ir_op op, const struct call *call);

/* Is valid in code that the entry point does not reach, and elsewhere the error `text`. */
struct expr *new_refusal(struct sema *sema, source_loc loc, const struct type *type,
                         const char *text, uint32_t count);

/* The value of `_`, and of an optional parameter that has no argument. */
struct expr *absent_value(struct sema *sema);

static inline bool is_opaque(const struct type *type, enum opaque_variety variety)
{
    return type->kind == TYPE_OPAQUE && type->variety == variety;
}

/* `object[index]`, by the method `__subscript`. */
struct expr *call_subscript(struct sema *sema, source_loc loc, struct expr *object,
                            struct expr *index);

/* Objects */

const struct type *opaque_type(struct sema *sema, enum opaque_variety variety, const char *name);
bool is_library_object(struct sema *sema, name_id name);

/* Is complete, and holds only numbers. */
bool is_plain_data(const struct type *type);

/* The reason of an `unavailable`, after the name unless that is hidden. */
const char *refusal_text(struct sema *sema, name_id name, const struct token *reason);

/* If an `unavailable` lists the name, reports its reason and returns true. */
bool report_unavailable(struct sema *sema, source_loc loc, name_id name);

static inline const char *spelling(const struct sema *sema, name_id name)
{
    return name_text(&sema->context->names, name);
}

#endif
