/* generate.c: writing random programs. What keeps them well defined:
 * - Only statements have effects, so no order of evaluation matters.
 * - Divisors are made positive, indices are masked, and loops count to a small bound.
 * - Floats hold small whole numbers, so that every sum and product is exact in any order.
 * - A thread touches only its own part of shared memory and of the output.
 * - Wave operations stay out of switches, where lanes need not run together. */
#include "tests/random/generate.h"

enum {
    THREADS = 4,
    INPUT_WORDS = 16,
    MAX_FUNCTIONS = 3,
    MAX_PARAMETERS = 3,
    MAX_NESTING = 4,
    EXPRESSION_DEPTH = 3,
};

enum scalar {
    INT,
    UINT,
    FLOAT,
    BOOL,
    INT64, /* this and the rest are rarer */
    UINT64,
    INT16,
    UINT16,
    SCALAR_COUNT,
};

struct type {
    enum scalar scalar;
    unsigned width;
};

/* A variable, a field, or four of them: an array, or the rows of a matrix. */
struct place {
    const char *name;
    struct type type;
    bool is_array, is_read_only;
};

struct function {
    unsigned parameter_count;
    struct type parameters[MAX_PARAMETERS];
    bool is_inout[MAX_PARAMETERS];
};

struct generator {
    uint64_t state;
    struct buffer out;
    VEC(struct place) places; /* those in scope */
    struct function functions[MAX_FUNCTIONS];
    unsigned function_count, name_count, nesting, statements_left;
    bool in_main, can_break, can_continue, can_use_waves;
};

static const char preamble[] =
    "StructuredBuffer<uint> input;\n"
    "RWStructuredBuffer<uint> output;\n"
    "struct Record { int2 pair; uint list[4]; float weight; };\n"
    "RWStructuredBuffer<Record> records;\n"
    "cbuffer Constants { int4 rows[4]; };\n"
    "groupshared int cells[4][4];\n"
    "static uint thread, digest, table[4] = {3, 1, 4, 1};\n"
    "static const uint primes[4] = {2, 3, 5, 7};\n"
    "static Record kept = {1, 2, 3, 4, 5, 6, 7};\n"
    "static Record shelf[2];\n"
    "static int3 triple = int3(1, -2, 3);\n"
    "void mix(uint word) { digest = (digest ^ word) * 16777619u + (digest >> 15); }\n"
    "void turn(inout uint list[4], uint by) {\n"
    "    uint old[4] = list;\n"
    "    for (uint i = 0; i < 4; i++) list[i] = old[(i + by) & 3];\n"
    "}\n"
    "Record choose(bool first, Record a, Record b) { if (first) return a; return b; }\n";

static unsigned below(struct generator *generator, unsigned limit)
{
    generator->state += 0x9e3779b97f4a7c15U;
    return (unsigned)(hash_mix(hash_mix(0, generator->state), 0) >> 32) % limit;
}

static bool one_in(struct generator *generator, unsigned odds)
{
    return below(generator, odds) == 0;
}

/* One of the choices between semicolons. */
static const char *pick(struct generator *generator, const char *choices)
{
    text_list parts = {0};
    for (size_t length = 0; parts.count == 0 || *choices++ != '\0'; choices += length) {
        length = strcspn(choices, ";");
        PUSH(&parts, arena_text(test_arena(), choices, length));
    }
    return parts.items[below(generator, parts.count)];
}

static const char *type_name(struct type type)
{
    static const char names[][12] = {"int",     "uint",     "float",   "bool",
                                     "int64_t", "uint64_t", "int16_t", "uint16_t"};
    return type.width == 1 ? names[type.scalar] : FORMAT("%s%u", names[type.scalar], type.width);
}

static enum scalar rare_scalar(struct generator *generator)
{
    return (enum scalar)(INT64 + below(generator, SCALAR_COUNT - INT64));
}

static struct type random_type(struct generator *generator)
{
    struct type type = {(enum scalar)below(generator, INT64), 1};
    if (one_in(generator, 6))
        type.scalar = rare_scalar(generator);
    if (one_in(generator, 3))
        type.width = 2 + below(generator, 3);
    return type;
}

static const char *expression(struct generator *generator, struct type type, unsigned depth);

/* Replaces each `$x` with a random operand: `$a` of the given type; `$i`, `$u`, `$f` and `$b` of
 * its width, and `$r` of a rarer type;
 * `$I`, `$U`, `$F` and `$B` scalars; `$3` a float3. `$T` is the type's name. */
static const char *fill(struct generator *generator, const char *pattern, struct type type,
                        unsigned depth)
{
    static const char letters[] = "iufbIUFB";
    struct buffer text = {.arena = test_arena()};
    for (; *pattern != '\0'; pattern++) {
        if (*pattern != '$') {
            buffer_append(&text, pattern, 1);
            continue;
        }
        struct type operand = *++pattern == '3' ? (struct type){FLOAT, 3} : type;
        if (*pattern == 'r')
            operand.scalar = rare_scalar(generator);
        const char *letter = strchr(letters, *pattern);
        if (letter != NULL) {
            operand.scalar = (enum scalar)((letter - letters) % INT64);
            operand.width = letter - letters < INT64 ? type.width : 1;
        }
        buffer_puts(&text,
                    *pattern == 'T' ? type_name(type) : expression(generator, operand, depth));
    }
    return buffer_text(&text);
}

static const char *literal(struct generator *generator, enum scalar scalar)
{
    switch (scalar) {
    case INT:
        return FORMAT("int(%s)",
                      pick(generator, "0;1;-1;2;3;7;-8;31;32;255;2147483647;-2147483647"));
    case UINT:
        return pick(generator, "0u;1u;2u;3u;4u;5u;16u;31u;33u;255u;0x80000000u;0xffffffffu");
    case FLOAT:
        return pick(generator, "0.0f;1.0f;(-1.0f);2.0f;3.0f;(-5.0f);16.0f");
    case BOOL:
        return pick(generator, "true;false");
    default:
        return FORMAT("((%s)%s)", type_name((struct type){scalar, 1}),
                      pick(generator, "0;1;-1;5;16;0x8000u;0x100000000ll;-0x7000000000000001ll"));
    }
}

/* NULL if a few tries find none. */
static const struct place *find_place(struct generator *generator, struct type type, bool to_write)
{
    for (unsigned tries = 0; tries < 12; tries++) {
        const struct place *place =
            &generator->places.items[below(generator, generator->places.count)];
        if (place->type.scalar == type.scalar &&
            (!to_write || (place->type.width >= type.width && !place->is_read_only)))
            return place;
    }
    return NULL;
}

/* `width` of the place's components, which are distinct if they are to be written. */
static const char *access(struct generator *generator, const struct place *place, unsigned width,
                          bool to_write, unsigned depth)
{
    struct type index = {UINT, 1};
    const char *name = place->name;
    if (place->is_array)
        name = FORMAT("%s[%s]", name,
                      fill(generator, pick(generator, "$U & 3;$U & 3;0;2"), index, depth));
    if (width == place->type.width && (width == 1 || one_in(generator, 2)))
        return name;
    if (width == 1 && depth > 0 && one_in(generator, 4))
        return FORMAT("%s[%s %% %uu]", name, expression(generator, index, depth),
                      place->type.width);
    char swizzle[5] = {0};
    unsigned first = below(generator, place->type.width);
    for (unsigned i = 0; i < width; i++)
        swizzle[i] = "xyzw"[to_write ? (first + i) % place->type.width
                                     : below(generator, place->type.width)];
    return FORMAT("%s.%s", name, swizzle);
}

static const char *leaf(struct generator *generator, struct type type, unsigned depth)
{
    const struct place *place = find_place(generator, type, false);
    if (place != NULL && (depth > 0 || !place->is_array) && !one_in(generator, 5))
        return access(generator, place, type.width, false, depth == 0 ? 0 : depth - 1);
    if (type.scalar <= UINT && one_in(generator, 2))
        return FORMAT("((%s)input[thread + %u])", type_name(type),
                      below(generator, INPUT_WORDS - THREADS));
    const char *value = literal(generator, type.scalar);
    return type.width == 1 ? value : FORMAT("((%s)%s)", type_name(type), value);
}

#define INTEGER_PATTERNS                                                                       \
    "($a + $a);($a - $a);($a * $a);($a & $a);($a | $a);($a ^ $a);(~$a);($a + $a + $a);"        \
    "($a << ($T)$u);($a >> ($T)$u);($a / (($a & 255) + 1));(($a & 0x7fff) % (($a & 63) + 1));" \
    "($a / 4);min($a, $a);max($a, $a);select($b, $a, $a);($B ? $a : $a);(($T)$b);(($T)$i);"    \
    "(($T)$u);(($T)$r);($a * 8);mad($a, $a, $a)"

static const char *operation_patterns(struct type type)
{
    switch (type.scalar) {
    case INT:
        return INTEGER_PATTERNS
            ";(-$a);abs($a >> 1);sign($a);(($T)($f * $f + $f));(($T)$f);asint($u);"
            "(($T)(int)(((int64_t)$I * $I) >> 32));(($T)dot($a, $a))";
    case UINT:
        return INTEGER_PATTERNS ";countbits($a);reversebits($a);firstbitlow($a);firstbithigh($a);"
                                "($a % 8);($a / 3);(($T)abs($f));asuint($i);(($T)input[$U & 15])";
    case FLOAT:
        return "clamp($a + $a, -16, 16);clamp($a * $a - $a, -16, 16);(-$a);abs($a);min($a, $a);"
               "max($a, $a);saturate($a);floor($a * 0.5f);ceil($a / 4);trunc($a * 0.25f);step($a, "
               "$a);"
               "(($T)($i >> 28));(($T)($u & 15));(($T)$b);select($b, $a, $a);($B ? $a : $a);"
               "(($T)clamp(dot($3, $3), -16, 16));(($T)clamp(cross($3, $3).y, -16, 16));"
               "(($T)clamp(mul(float2x3($3, $3), $3)[$U & 1], -16, 16));"
               "(($T)clamp(mul(float2x3($3, $3), float3x2($3, $3))[1][$U & 1], -16, 16));"
               "(($T)transpose(float2x3($3, $3))[$U % 3].y)";
    case BOOL:
        return "($i < $i);($i >= $i);($u <= $u);($u > $u);($i == $i);($u != $u);($f < $f);($f >= "
               "$f);"
               "($f == $f);(!$a);and($a, $a);or($a, $a);($a != $a);(($T)($B && $B));(($T)($B || "
               "$B));"
               "(($T)any($3));(($T)all($3 < $3));(($T)($u & 1));(($u & 3) == 0)";
    default:
        return INTEGER_PATTERNS;
    }
}

static const char *expression(struct generator *generator, struct type type, unsigned depth)
{
    if (depth == 0 || one_in(generator, 3))
        return leaf(generator, type, depth);
    if (type.width > 1 && one_in(generator, 5)) {
        struct type head = {type.scalar, 1 + below(generator, type.width - 1)};
        struct type tail = {type.scalar, type.width - head.width};
        const char *first = expression(generator, head, depth - 1);
        return FORMAT("%s(%s, %s)", type_name(type), first, expression(generator, tail, depth - 1));
    }
    return fill(generator, pick(generator, operation_patterns(type)), type, depth - 1);
}

static void line(struct generator *generator, const char *text)
{
    buffer_printf(&generator->out, "%*s%s\n", (int)generator->nesting * 4, "", text);
}

/* A line of a pattern whose operands are scalars. */
static void filled_line(struct generator *generator, const char *pattern)
{
    line(generator, fill(generator, pattern, (struct type){UINT, 1}, EXPRESSION_DEPTH - 1));
}

static const char *new_name(struct generator *generator, char letter)
{
    return FORMAT("%c%u", letter, generator->name_count++);
}

static void add_record(struct generator *generator, const char *name)
{
    PUSH(&generator->places, (struct place){.name = FORMAT("%s.pair", name), {INT, 2}});
    PUSH(&generator->places, (struct place){.name = FORMAT("%s.list", name), {UINT, 1}, true});
    PUSH(&generator->places, (struct place){.name = FORMAT("%s.weight", name), {FLOAT, 1}});
}

static void declare(struct generator *generator)
{
    struct place place = {.name = new_name(generator, 'v')};
    place.type = random_type(generator);
    place.is_array = one_in(generator, 5);
    if (one_in(generator, 10)) {
        filled_line(generator, FORMAT("Record %s = {$I, $I, $U, $U, 7u, $U, $F};", place.name));
        if (one_in(generator, 2)) {
            const char *target = one_in(generator, 2) ? "kept" : place.name;
            filled_line(generator, FORMAT("%s = choose($B, kept, %s);", target, place.name));
        }
        add_record(generator, place.name);
        return;
    }
    const char *pattern =
        FORMAT(place.is_array ? "$T %s[4] = {$a, $a, $a, $a};" : "$T %s = $a;", place.name);
    if (place.is_array && place.type.width > 1 && one_in(generator, 2))
        pattern =
            FORMAT("%s4x%u %s = {$a, $a, $a, $a};", type_name((struct type){place.type.scalar, 1}),
                   place.type.width, place.name);
    if (place.type.scalar == FLOAT && one_in(generator, 6))
        pattern = FORMAT("precise %s", pattern);
    line(generator, fill(generator, pattern, place.type, place.is_array ? 1 : EXPRESSION_DEPTH));
    PUSH(&generator->places, place);
}

static void assign(struct generator *generator)
{
    struct type type = random_type(generator);
    const struct place *place = find_place(generator, type, true);
    if (place == NULL) {
        declare(generator);
        return;
    }
    const char *target = access(generator, place, type.width, true, 1);
    bool is_integer = type.scalar != FLOAT && type.scalar != BOOL;
    const char *rest = is_integer
                           ? pick(generator, " = $a; = $a; += $a; -= $a; *= $a; ^= $a; |= $a;++;--")
                           : " = $a";
    line(generator, FORMAT("%s%s;", target, fill(generator, rest, type, EXPRESSION_DEPTH)));
}

/* Each inout argument is a new variable, so that none is another's alias. */
static const char *prepare_call(struct generator *generator)
{
    unsigned index = below(generator, generator->function_count);
    const struct function *function = &generator->functions[index];
    struct buffer call = {.arena = test_arena()};
    buffer_printf(&call, "f%u(", index);
    for (unsigned i = 0; i < function->parameter_count; i++) {
        struct type type = function->parameters[i];
        const char *argument = expression(generator, type, 2);
        if (function->is_inout[i]) {
            const char *name = new_name(generator, 'v');
            line(generator, FORMAT("%s %s = %s;", type_name(type), name, argument));
            PUSH(&generator->places, (struct place){.name = name, type});
            argument = name;
        }
        buffer_printf(&call, "%s%s", i == 0 ? "" : ", ", argument);
    }
    buffer_puts(&call, ")");
    return buffer_text(&call);
}

/* Makes the places from `first` on count towards the result. */
static void observe(struct generator *generator, uint32_t first, unsigned odds)
{
    for (uint32_t i = first; i < generator->places.count; i++) {
        const struct place *place = &generator->places.items[i];
        if (!one_in(generator, odds))
            continue;
        const char *value = access(generator, place, 1, false, 1);
        line(generator, FORMAT("mix((uint)(int)%s);", value));
    }
}

static void statement(struct generator *generator);

static void statements(struct generator *generator, unsigned count)
{
    uint32_t outer_places = generator->places.count;
    generator->nesting++;
    for (; count > 0 && generator->statements_left > 0; count--) {
        generator->statements_left--;
        statement(generator);
    }
    observe(generator, outer_places, 2);
    generator->nesting--;
    generator->places.count = outer_places;
}

static void branch(struct generator *generator)
{
    const char *condition = "$B";
    if (generator->function_count > 0 && one_in(generator, 5)) {
        const char *call = prepare_call(generator);
        condition = FORMAT("$B %s (%s & 1) != 0", pick(generator, "&&;||"), call);
    }
    filled_line(generator,
                FORMAT("%sif (%s) {", pick(generator, ";;;[branch] ;[flatten] "), condition));
    statements(generator, 1 + below(generator, 3));
    if (one_in(generator, 2)) {
        line(generator, "} else {");
        statements(generator, 1 + below(generator, 3));
    }
    line(generator, "}");
}

/* Each ends within a few trips, for any bound below 5. */
static const struct counting {
    enum scalar scalar;
    char start[12], test[4], step[8];
} countings[] = {
    {UINT, "0", "<", "++"},   {UINT, "0", "!=", "++"},          {INT, "-2", "<=", " += 2"},
    {INT, "4", ">=", "--"},   {UINT, "1", "<=", " <<= 1"},      {UINT, "19", ">", " >>= 1"},
    {INT, "9", ">", " -= 3"}, {UINT, "0xfffffffe", "!=", "++"},
};

static void loop(struct generator *generator)
{
    struct place counter = {.name = new_name(generator, 'i'), {UINT, 1}, .is_read_only = true};
    const char *name = counter.name;
    unsigned bound = below(generator, 5);
    unsigned form = below(generator, 5);
    const char *closing = "}";
    if (form < 2) {
        const struct counting *counting = &countings[below(generator, COUNT_OF(countings))];
        counter.type.scalar = counting->scalar;
        line(generator,
             FORMAT("%sfor (%s %s = %s; %s %s %u; %s%s) {", pick(generator, ";;[unroll] ;[loop] "),
                    type_name(counter.type), name, counting->start, name, counting->test, bound,
                    name, counting->step));
    } else if (form == 2) {
        filled_line(generator,
                    FORMAT("for (uint %s = $U & 3; %s < 5 && $B; %s += 2) {", name, name, name));
    } else {
        filled_line(generator, FORMAT("uint %s = $U & 3;", name));
        line(generator, form == 3 ? FORMAT("while (%s-- > 0) {", name) : "do {");
        closing = form == 3 ? "}" : FORMAT("} while (++%s < %u);", name, bound);
    }
    bool could_break = generator->can_break;
    bool could_continue = generator->can_continue;
    generator->can_break = generator->can_continue = true;
    PUSH(&generator->places, counter);
    statements(generator, 1 + below(generator, 4));
    generator->places.count--;
    generator->can_break = could_break;
    generator->can_continue = could_continue;
    line(generator, closing);
}

static void choice(struct generator *generator)
{
    bool could_break = generator->can_break;
    unsigned case_count = 1 + below(generator, 4);
    unsigned default_case = below(generator, case_count + 1);
    bool could_use_waves = generator->can_use_waves;
    generator->can_break = true;
    generator->can_use_waves = false;
    filled_line(generator, "switch ($U & 7) {");
    for (unsigned i = 0; i < case_count; i++) {
        if (one_in(generator, 4))
            line(generator, FORMAT("case %u:", i + 4));
        line(generator, i == default_case ? "default: {" : FORMAT("case %u: {", i));
        statements(generator, 1 + below(generator, 2));
        line(generator, one_in(generator, 3) ? "}" : "} break;");
    }
    line(generator, "}");
    generator->can_break = could_break;
    generator->can_use_waves = could_use_waves;
}

static void jump(struct generator *generator)
{
    const char *exit =
        generator->in_main ? "{ output[thread * 32] = digest; return; }" : "return $U;";
    if (generator->can_break && !one_in(generator, 4))
        exit = generator->can_continue && one_in(generator, 2) ? "continue;" : "break;";
    else if (generator->in_main && !one_in(generator, 4))
        exit = "mix($U);";
    filled_line(generator, FORMAT("if ($B) %s", exit));
}

static void effect(struct generator *generator)
{
    const char *patterns = "mix($U);output[thread * 32 + 1 + $U % 31] += $U;"
                           "mix(output[thread * 32 + 1 + $U % 31]);output[thread * 32 + 1] ^= $U;"
                           "InterlockedMax(cells[thread][$U & 3], $I);turn(table, $U);"
                           "shelf[$U & 1] = kept;kept = shelf[$U & 1];turn(shelf[$U & 1].list, $U);"
                           "records[thread] = shelf[$U & 1];kept = records[thread];"
                           "InterlockedAdd(output[thread * 32 + 1 + ($U & 1)], $U)";
    if (generator->can_use_waves && one_in(generator, 2))
        patterns = "mix(WaveActiveSum($U));mix(WavePrefixSum($U));mix(WaveReadLaneFirst($U));"
                   "mix(WaveActiveBallot($B).x);mix(WaveActiveCountBits(true))";
    filled_line(generator, FORMAT("%s;", pick(generator, patterns)));
}

static void statement(struct generator *generator)
{
    switch (below(generator, generator->nesting < MAX_NESTING ? 16 : 11)) {
    case 0:
    case 1:
        declare(generator);
        break;
    case 2:
    case 3:
        jump(generator);
        break;
    case 4:
    case 6:
        effect(generator);
        break;
    case 5:
        line(generator, generator->function_count == 0
                            ? "mix(1u);"
                            : FORMAT("mix(%s);", prepare_call(generator)));
        break;
    case 11:
    case 12:
        branch(generator);
        break;
    case 13:
    case 14:
        loop(generator);
        break;
    case 15:
        choice(generator);
        break;
    default:
        assign(generator);
    }
}

static void define_function(struct generator *generator)
{
    struct function function = {.parameter_count = below(generator, MAX_PARAMETERS + 1)};
    uint32_t outer_places = generator->places.count;
    buffer_printf(&generator->out, "uint f%u(", generator->function_count);
    for (unsigned i = 0; i < function.parameter_count; i++) {
        const char *name = new_name(generator, 'p');
        function.parameters[i] = random_type(generator);
        function.is_inout[i] = one_in(generator, 3);
        buffer_printf(&generator->out, "%s%s%s %s", i == 0 ? "" : ", ",
                      function.is_inout[i] ? "inout " : "", type_name(function.parameters[i]),
                      name);
        PUSH(&generator->places, (struct place){.name = name, function.parameters[i]});
    }
    line(generator, ") {");
    generator->statements_left = 8;
    statements(generator, 4);
    filled_line(generator, "    return $U;\n}");
    generator->places.count = outer_places;
    generator->functions[generator->function_count++] = function;
}

static void define_main(struct generator *generator)
{
    line(generator, "[numthreads(4, 1, 1)] void main(uint index : SV_GroupIndex) {\n"
                    "    thread = index;\n"
                    "    for (uint cell = 0; cell < 4; cell++) cells[thread][cell] = cell;");
    generator->in_main = true;
    generator->can_use_waves = one_in(generator, 3);
    generator->statements_left = 24;
    generator->nesting++;
    for (unsigned i = 0; i < 3; i++)
        declare(generator);
    generator->nesting--;
    statements(generator, 10);
    generator->nesting++;
    observe(generator, 0, 1);
    line(generator, "output[thread * 32] = digest;\n}");
}

static void give_words(struct generator *generator, const char *resource)
{
    buffer_printf(&generator->out, "// given: %s =", resource);
    for (unsigned i = 0; i < INPUT_WORDS; i++) {
        unsigned limit = one_in(generator, 2) ? 9 : UINT32_MAX;
        buffer_printf(&generator->out, " %u", below(generator, limit));
    }
    buffer_puts(&generator->out, "\n");
}

const char *generate_program(uint64_t seed)
{
    struct generator generator = {.state = hash_mix(1, seed), .out = {.arena = test_arena()}};
    line(&generator, "// options: " GENERATED_OPTIONS);
    give_words(&generator, "input");
    give_words(&generator, "Constants");
    buffer_puts(&generator.out, preamble);
    PUSH(&generator.places, (struct place){.name = "thread", {UINT, 1}, .is_read_only = true});
    PUSH(&generator.places, (struct place){.name = "table", {UINT, 1}, .is_array = true});
    PUSH(&generator.places, (struct place){"primes", {UINT, 1}, true, .is_read_only = true});
    PUSH(&generator.places, (struct place){"rows", {INT, 4}, true, .is_read_only = true});
    add_record(&generator, "kept");
    add_record(&generator, pick(&generator, "records[thread];shelf[thread & 1];shelf[1]"));
    PUSH(&generator.places, (struct place){.name = "triple", {INT, 3}});
    PUSH(&generator.places, (struct place){.name = "cells[thread]", {INT, 1}, .is_array = true});
    for (unsigned count = below(&generator, MAX_FUNCTIONS + 1); count > 0; count--)
        define_function(&generator);
    define_main(&generator);
    return buffer_text(&generator.out);
}
