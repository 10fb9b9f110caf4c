/* backend.c: a back end that turns a compute shader into C. It needs only the installed header:
 *
 *     cc -shared -fPIC -I PREFIX/include backend.c -o c-backend.so
 *
 * Each value becomes a variable, each address a `char *`, and control flow becomes gotos. The
 * threads run one after another, so barriers that wait, waves and textures are refused. Every
 * buffer is laid out as a C compiler would lay out its type, with 32-bit bools and matrices by row.
 */
#include <hlsl/target.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct writer {
    const struct hlsl_ir *ir;
    struct hlsl_job *job;
};

typedef const struct hlsl_value *value_ref;
typedef const struct hlsl_type *type_ref;

static const char prelude[] =
    "#include <stdint.h>\n"
    "#include <string.h>\n"
    "#include <tgmath.h>\n\n"
    "struct hlsl_buffer { void *bytes; size_t size; };\n\n"
    "#define BITS_AS(to, from, bits) ((union { from in; to out; }){bits}.out)\n\n"
    "static inline uint32_t count_bits(uint32_t x) { return x ? 1 + count_bits(x & (x - 1)) : 0; "
    "}\n"
    "static inline uint32_t highest_bit(uint32_t x) { return x ? 1 + highest_bit(x >> 1) : -1u; }\n"
    "static inline uint32_t reverse_bits(uint32_t x)\n"
    "{\n"
    "    return x ? x << 31 | reverse_bits(x >> 1) >> 1 : 0;\n"
    "}\n\n"
    "/* Outside a buffer, reads give zero and writes are lost. */\n"
    "static inline char *within(struct hlsl_buffer buffer, uint64_t offset, size_t size, void "
    "*spare)\n"
    "{\n"
    "    return offset + size <= buffer.size ? (char *)buffer.bytes + offset : memset(spare, 0, "
    "size);\n"
    "}\n\n";

/* $0 is the first operand, and so on. Integers are widened where they could overflow. */
static const struct {
    const char *name, *of_floats, *of_others;
} formulas[] = {
    {"add", "$0 + $1", "(uint64_t)$0 + $1"},
    {"sub", "$0 - $1", "(uint64_t)$0 - $1"},
    {"mul", "$0 * $1", "(uint64_t)$0 * $1"},
    {"mad", "$0 * $1 + $2", "(uint64_t)$0 * $1 + $2"},
    {"div", "$0 / $1", "$1 == 0 ? -1 : (int64_t)$0 / $1"},
    {"rem", "fmod($0, $1)", "$1 == 0 ? -1 : (int64_t)$0 % $1"},
    {"neg", "-$0", "-(uint64_t)$0"},
    {"abs", "fabs($0)", "$0 < 0 ? -(int64_t)$0 : $0"},
    {"min", "fmin($0, $1)", "$0 < $1 ? $0 : $1"},
    {"max", "fmax($0, $1)", "$0 > $1 ? $0 : $1"},
    {"and", NULL, "$0 & $1"},
    {"or", NULL, "$0 | $1"},
    {"xor", NULL, "$0 ^ $1"},
    {"not", NULL, "~$0"},
    {"shl", NULL, "(uint64_t)$0 << $1"},
    {"shr", NULL, "$0 >> $1"},
    {"countbits", NULL, "count_bits($0)"},
    {"reversebits", NULL, "reverse_bits($0)"},
    {"firstbitlow", NULL, "$0 == 0 ? -1 : count_bits(($0 - 1u) & ~$0)"},
    {"firstbithigh", NULL, "highest_bit($0 < 0 ? ~$0 : $0)"},
    {"exchange", "$1", "$1"},
    {"eq", "$0 == $1", "$0 == $1"},
    {"ne", "$0 != $1", "$0 != $1"},
    {"lt", "$0 < $1", "$0 < $1"},
    {"le", "$0 <= $1", "$0 <= $1"},
    {"gt", "$0 > $1", "$0 > $1"},
    {"ge", "$0 >= $1", "$0 >= $1"},
    {"select", NULL, "$0 ? $1 : $2"},
    {"convert", "$0", "$0"},
    {"nonuniform", "$0", "$0"},
    {"fma", "fma($0, $1, $2)", NULL},
    {"saturate", "fmin(fmax($0, 0), 1)", NULL},
    {"floor", "floor($0)", NULL},
    {"ceil", "ceil($0)", NULL},
    {"trunc", "trunc($0)", NULL},
    {"round", "nearbyint($0)", NULL},
    {"frac", "$0 - floor($0)", NULL},
    {"sqrt", "sqrt($0)", NULL},
    {"rsqrt", "1 / sqrt($0)", NULL},
    {"exp2", "exp2($0)", NULL},
    {"log2", "log2($0)", NULL},
    {"sin", "sin($0)", NULL},
    {"cos", "cos($0)", NULL},
    {"tan", "tan($0)", NULL},
    {"asin", "asin($0)", NULL},
    {"acos", "acos($0)", NULL},
    {"atan", "atan($0)", NULL},
    {"sinh", "sinh($0)", NULL},
    {"cosh", "cosh($0)", NULL},
    {"tanh", "tanh($0)", NULL},
    {"isfinite", "isfinite($0) != 0", NULL},
    {"isnan", "isnan($0) != 0", NULL},
    {"isinf", "isinf($0) != 0", NULL},
};

static const struct {
    const char *semantic, *array;
} system_values[] = {
    {"sv_dispatchthreadid", "in_dispatch"},
    {"sv_groupthreadid", "in_group"},
    {"sv_groupid", "group"},
    {"sv_groupindex", "&index"},
};

/* The text lives as long as the job. */
static const char *vformat(const struct writer *w, const char *pattern, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, again) + 1;
    va_end(again);
    char *text = w->ir->allocate(w->job, size);
    vsnprintf(text, size, pattern, arguments);
    return text;
}

static const char *format(const struct writer *w, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = vformat(w, pattern, arguments);
    va_end(arguments);
    return text;
}

static void put(const struct writer *w, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = vformat(w, pattern, arguments);
    va_end(arguments);
    w->ir->write(w->job, text, strlen(text));
}

static void refuse(const struct writer *w, value_ref value, const char *what)
{
    w->ir->error(w->job, value, format(w, "the C target does not support '%s'", what));
}

static bool is(const struct writer *w, value_ref value, const char *operation)
{
    return strcmp(w->ir->operation(value), operation) == 0;
}

static bool is_scalar(const struct writer *w, type_ref type)
{
    return w->ir->kind(type) >= HLSL_BOOL && w->ir->kind(type) <= HLSL_FLOAT;
}

/* Layout. */

static size_t alignment_of(const struct writer *w, type_ref type)
{
    if (is_scalar(w, type))
        return w->ir->bits(type) == 64 ? 8 : 4;
    size_t alignment = 4;
    uint32_t count = w->ir->kind(type) == HLSL_STRUCT ? w->ir->length(type) : 1;
    for (uint32_t i = 0; i < count; i++)
        if (alignment_of(w, w->ir->part(type, i)) == 8)
            alignment = 8;
    return alignment;
}

static size_t size_of(const struct writer *w, type_ref type);

/* For the index after the last, where the type ends. */
static size_t offset_of(const struct writer *w, type_ref type, uint32_t index)
{
    if (w->ir->kind(type) != HLSL_STRUCT)
        return index * size_of(w, w->ir->part(type, 0));
    size_t offset = 0;
    for (uint32_t i = 0; i <= index; i++) {
        type_ref part = w->ir->part(type, i);
        size_t alignment = alignment_of(w, part != NULL ? part : type);
        offset = (offset + alignment - 1) / alignment * alignment;
        offset += i < index ? size_of(w, part) : 0;
    }
    return offset;
}

static size_t size_of(const struct writer *w, type_ref type)
{
    return is_scalar(w, type) ? alignment_of(w, type) : offset_of(w, type, w->ir->length(type));
}

/* Values. */

static const char *scalar_type(const struct writer *w, type_ref type)
{
    while (!is_scalar(w, type))
        type = w->ir->part(type, 0);
    if (w->ir->kind(type) == HLSL_FLOAT)
        return w->ir->bits(type) == 64 ? "double" : "float";
    return w->ir->kind(type) == HLSL_SIGNED ? "int32_t" : "uint32_t";
}

static const char *name_of(const struct writer *w, value_ref value)
{
    type_ref type = w->ir->type(value);
    if (is(w, value, "undef"))
        return "0";
    if (!is(w, value, "constant"))
        return format(w, "v%u", w->ir->number(w->job, value));
    return format(w, "BITS_AS(%s, uint%zu_t, %lluu)", scalar_type(w, type), 8 * size_of(w, type),
                  (unsigned long long)w->ir->immediate(value));
}

static const char *operand(const struct writer *w, value_ref value, uint32_t index)
{
    return name_of(w, w->ir->operand(value, index));
}

/* Copies a value to `offset` bytes past `address`. */
static void put_store(const struct writer *w, const char *address, size_t offset, value_ref value)
{
    type_ref type = w->ir->type(value);
    if (is(w, value, "undef"))
        return;
    if (is(w, value, "composite")) {
        for (uint32_t i = 0; w->ir->operand(value, i) != NULL; i++)
            put_store(w, address, offset + offset_of(w, type, i), w->ir->operand(value, i));
        return;
    }
    const char *source = name_of(w, value);
    if (is_scalar(w, type))
        source = format(w, "&(%s){%s}", scalar_type(w, type), source);
    put(w, "    memcpy((char *)%s + %zu, %s, %zu);\n", address, offset, source, size_of(w, type));
}

static void declare(const struct writer *w, value_ref value)
{
    type_ref type = w->ir->type(value);
    if (w->ir->space(value) != NULL)
        put(w, "    char *%s;\n", name_of(w, value));
    else if (w->ir->kind(type) == HLSL_RESOURCE)
        put(w, "    struct hlsl_buffer %s;\n", name_of(w, value));
    else if (is_scalar(w, type))
        put(w, "    %s %s;\n", scalar_type(w, type), name_of(w, value));
    else if (w->ir->kind(type) != HLSL_VOID)
        put(w, "    char %s[%zu];\n", name_of(w, value), size_of(w, type));
}

static void put_formula(const struct writer *w, value_ref value, const char *name,
                        const char *result, const char *const operands[3])
{
    bool of_floats = w->ir->kind(w->ir->type(w->ir->operand(value, 0))) == HLSL_FLOAT;
    const char *formula = NULL;
    for (size_t i = 0; i < sizeof formulas / sizeof formulas[0]; i++)
        if (strcmp(formulas[i].name, name) == 0)
            formula = of_floats ? formulas[i].of_floats : formulas[i].of_others;
    if (formula == NULL) {
        refuse(w, value, name);
        return;
    }
    put(w, "    %s = (", result);
    for (; *formula != '\0'; formula++)
        if (*formula == '$')
            put(w, "%s", operands[*++formula - '0']);
        else
            put(w, "%c", *formula);
    put(w, w->ir->kind(w->ir->type(value)) == HLSL_BOOL ? ") & 1;\n" : ");\n");
}

/* Control flow. */

static void put_jump(const struct writer *w, value_ref source, const struct hlsl_label *label)
{
    /* The phis change all at once. */
    put(w, "    {\n");
    for (value_ref phi = w->ir->first_phi(label); phi != NULL; phi = w->ir->next(phi))
        put(w, "    %s next_%s = %s;\n", scalar_type(w, w->ir->type(phi)), name_of(w, phi),
            name_of(w, w->ir->incoming(phi, source)));
    for (value_ref phi = w->ir->first_phi(label); phi != NULL; phi = w->ir->next(phi))
        put(w, "    %s = next_%s;\n", name_of(w, phi), name_of(w, phi));
    put(w, "    goto label%u;\n    }\n", w->ir->number(w->job, label));
}

static void declare_phis(const struct writer *w, const struct hlsl_label *label)
{
    for (value_ref phi = w->ir->first_phi(label); phi != NULL; phi = w->ir->next(phi))
        declare(w, phi);
}

static void put_region(const struct writer *w, const struct hlsl_region *region);

static void put_construct(const struct writer *w, value_ref construct)
{
    const struct hlsl_ir *ir = w->ir;
    const struct hlsl_region *region, *otherwise = ir->region(construct, is(w, construct, "if"));
    declare_phis(w, ir->label(construct));
    for (uint32_t i = 0; (region = ir->region(construct, i)) != NULL; i++) {
        declare_phis(w, ir->entry(region));
        uint64_t bits;
        for (uint32_t n = 0; ir->case_bits(region, n, &bits); n++) {
            put(w, "    if ((uint32_t)%s == %lluu)\n", operand(w, construct, 0),
                (unsigned long long)bits);
            put_jump(w, construct, ir->entry(region));
        }
        otherwise = ir->is_default(region) ? region : otherwise;
    }
    if (is(w, construct, "if")) {
        put(w, "    if (%s)\n", operand(w, construct, 0));
        put_jump(w, construct, ir->entry(ir->region(construct, 0)));
    }
    put_jump(w, construct, ir->entry(otherwise));
    for (uint32_t i = 0; (region = ir->region(construct, i)) != NULL; i++) {
        put(w, "label%u:;\n", ir->number(w->job, ir->entry(region)));
        put_region(w, region);
    }
    put(w, "label%u:;\n", ir->number(w->job, ir->label(construct)));
}

/* Memory. Each returns whether the instruction was one of its own. */

static bool put_address(const struct writer *w, value_ref value)
{
    const struct hlsl_ir *ir = w->ir;
    const char *name = name_of(w, value);
    if (ir->space(value) == NULL || ir->kind(ir->type(value)) == HLSL_RESOURCE)
        return false;
    type_ref whole = ir->type(ir->operand(value, 0));
    size_t size = size_of(w, ir->type(value));
    if (is(w, value, "access") && ir->kind(whole) == HLSL_STRUCT) {
        uint32_t field = (uint32_t)ir->immediate(ir->operand(value, 1));
        put(w, "    %s = %s + %zu;\n", name, operand(w, value, 0), offset_of(w, whole, field));
    } else if (is(w, value, "access")) {
        put(w, "    %s = %s + (uint32_t)%s %% %uu * %zu;\n", name, operand(w, value, 0),
            operand(w, value, 1), ir->length(whole), size);
    } else if (is(w, value, "element") || is(w, value, "contents")) {
        put(w, "    %s = within(%s, (uint64_t)(uint32_t)%s * %zu, %zu, (char[%zu]){0});\n", name,
            operand(w, value, 0), is(w, value, "element") ? operand(w, value, 1) : "0",
            ir->part(whole, 0) != NULL ? size : 1, size, size);
    } else {
        return false;
    }
    return true;
}

static bool put_copy(const struct writer *w, value_ref value)
{
    const struct hlsl_ir *ir = w->ir;
    const char *name = name_of(w, value);
    value_ref first = ir->operand(value, 0);
    if (is(w, value, "load") || is(w, value, "atomic") || is(w, value, "cmpxchg")) {
        put(w, "    memcpy(&%s, %s, sizeof %s);\n", name, name_of(w, first), name);
    } else if (is(w, value, "store")) {
        put_store(w, name_of(w, first), 0, ir->operand(value, 1));
    } else if (is(w, value, "bitcast")) {
        put_store(w, format(w, "&%s", name), 0, first);
    } else if (is(w, value, "extract")) {
        put(w, "    memcpy(&%s, %s + %zu, sizeof %s);\n", name, name_of(w, first),
            offset_of(w, ir->type(first), (uint32_t)ir->immediate(value)), name);
    } else if (is(w, value, "construct")) {
        for (uint32_t i = 0; ir->operand(value, i) != NULL; i++)
            put_store(w, name, offset_of(w, ir->type(value), i), ir->operand(value, i));
    } else {
        return false;
    }
    if (is(w, value, "atomic")) {
        const char *cell =
            format(w, "*(%s *)%s", scalar_type(w, ir->type(value)), name_of(w, first));
        put_formula(w, value, ir->immediate_name(value), cell,
                    (const char *[3]){name, operand(w, value, 1)});
    } else if (is(w, value, "cmpxchg")) {
        put(w, "    if (%s == %s)\n", name, operand(w, value, 1));
        put_store(w, name_of(w, first), 0, ir->operand(value, 2));
    }
    return true;
}

/* Without native vectors, a vector operand is a `construct` or a constant. */
static void put_dot(const struct writer *w, value_ref value)
{
    value_ref left = w->ir->operand(value, 0), right = w->ir->operand(value, 1);
    put(w, "    %s = 0", name_of(w, value));
    for (uint32_t i = 0; w->ir->operand(left, i) != NULL && w->ir->operand(right, i) != NULL; i++)
        put(w, " + %s * %s", operand(w, left, i), operand(w, right, i));
    put(w, ";\n");
}

static void put_instruction(const struct writer *w, value_ref value)
{
    const struct hlsl_ir *ir = w->ir;
    enum {
        WAITS_FOR_GROUP = 1 /* a barrier's lowest bit */
    };
    if (is(w, value, "note") ||
        (is(w, value, "barrier") && !(ir->immediate(value) & WAITS_FOR_GROUP)))
        return;
    declare(w, value);
    if (ir->region(value, 0) != NULL) {
        put_construct(w, value);
    } else if (is(w, value, "jump")) {
        put_jump(w, value, ir->label(value));
    } else if (is(w, value, "return")) {
        put(w, "    return;\n");
    } else if (is(w, value, "dot")) {
        put_dot(w, value);
    } else if (ir->operand(value, 0) == NULL) {
        refuse(w, value, ir->operation(value));
    } else if (!put_address(w, value) && !put_copy(w, value)) {
        const char *operands[3] = {0};
        for (uint32_t i = 0; i < 3 && ir->operand(value, i) != NULL; i++)
            operands[i] = operand(w, value, i);
        put_formula(w, value, ir->operation(value), name_of(w, value), operands);
    }
}

static void put_region(const struct writer *w, const struct hlsl_region *region)
{
    for (value_ref value = w->ir->first(region); value != NULL; value = w->ir->next(value))
        put_instruction(w, value);
}

/* The interface. */

static const char *system_value(const struct writer *w, value_ref global)
{
    uint32_t index;
    const char *semantic = w->ir->semantic(global, &index);
    char *lower = (char *)format(w, "%s", semantic != NULL ? semantic : "");
    for (char *letter = lower; *letter != '\0'; letter++)
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    for (size_t i = 0; i < sizeof system_values / sizeof system_values[0]; i++)
        if (strcmp(system_values[i].semantic, lower) == 0)
            return system_values[i].array;
    refuse(w, global, lower);
    return "";
}

static void put_memory(const struct writer *w, value_ref address, const char *storage)
{
    const char *name = name_of(w, address);
    put(w, "    %s_Alignas(8) char %s[%zu] = {0};\n", storage, name,
        size_of(w, w->ir->type(address)) + 1);
}

static void put_globals(const struct writer *w)
{
    value_ref global;
    uint32_t buffer_count = 0;
    for (uint32_t i = 0; (global = w->ir->global(w->job, i)) != NULL; i++) {
        const char *space = w->ir->space(global), *name = name_of(w, global);
        if (strcmp(space, "resource") == 0) {
            put(w, "    char *%s = (char *)&buffers[%u]; /* %s */\n", name, buffer_count++,
                w->ir->global_name(global));
        } else if (strcmp(space, "input") == 0) {
            put(w, "    char *%s = (char *)%s;\n", name, system_value(w, global));
        } else if (w->ir->is_used(global)) {
            put_memory(w, global, strcmp(space, "shared") == 0 ? "static " : "");
            if (w->ir->initializer(global) != NULL)
                put_store(w, name, 0, w->ir->initializer(global));
        }
    }
}

static void put_dispatch(const struct writer *w, const struct hlsl_function *function)
{
    const struct hlsl_annotations *annotations = w->ir->function_annotations(w->job, function);
    double size[3] = {1, 1, 1};
    for (uint32_t i = 0; i < 3; i++)
        w->ir->attribute_number(annotations, "numthreads", i, &size[i]);
    put(w,
        "/* `buffers` has one for each resource, in the order of their declarations. */\n"
        "void hlsl_dispatch(const struct hlsl_buffer *buffers, uint32_t x, uint32_t y, uint32_t "
        "z)\n"
        "{\n"
        "    const uint32_t size[3] = {%.0f, %.0f, %.0f};\n"
        "    for (uint64_t n = 0; n < (uint64_t)x * y * z; n++) {\n"
        "        for (uint32_t i = 0; i < size[0] * size[1] * size[2]; i++) {\n"
        "            uint32_t group[3] = {n %% x, n / x %% y, n / x / y}, in_dispatch[3];\n"
        "            uint32_t in_group[3] = {i %% size[0], i / size[0] %% size[1], i / size[0] / "
        "size[1]};\n"
        "            for (int axis = 0; axis < 3; axis++)\n"
        "                in_dispatch[axis] = group[axis] * size[axis] + in_group[axis];\n"
        "            run_thread(buffers, in_dispatch, in_group, group, i);\n"
        "        }\n"
        "    }\n"
        "}\n",
        size[0], size[1], size[2]);
}

static void emit(const struct hlsl_ir *ir, struct hlsl_job *job)
{
    const struct writer *w = &(struct writer){ir, job};
    const struct hlsl_function *function = ir->function(job, 0);
    const char *stage = function != NULL ? ir->stage(job, function) : NULL;
    if (stage == NULL || strcmp(stage, "compute") != 0 || ir->function(job, 1) != NULL) {
        ir->error(job, NULL, "the C target takes only one compute shader");
        return;
    }
    const char *isa = ir->option(job, "isa");
    put(w, "/* %s, for %s */\n%s", ir->triple(job), isa != NULL ? isa : "any ISA", prelude);
    put(w, "static void run_thread(const struct hlsl_buffer *buffers, uint32_t *in_dispatch,\n"
           "                       uint32_t *in_group, uint32_t *group, uint32_t index)\n{\n");
    put_globals(w);
    for (uint32_t i = 0; ir->variable(function, i) != NULL; i++)
        put_memory(w, ir->variable(function, i), "");
    put_region(w, ir->body(function));
    put(w, "}\n\n");
    put_dispatch(w, function);
}

const struct hlsl_target hlsl_target = {HLSL_TARGET_INTERFACE, "c", emit};
