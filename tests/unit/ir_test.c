/* ir_test.c: the IR's text, its verifier and its interpreter, on modules written by hand. */
#include "compiler/ir/interpret/interpret.h"
#include "compiler/ir/text/text.h"
#include "compiler/ir/verify.h"
#include "tests/unit/fixture.h"

#define HEADER "hlsl-ir 1\ntarget \"t\" compute model(6, 0) optimization(0)\n"

/* Uses every piece of syntax. */
static const char whole_module[] =
    "hlsl-ir 1\n"
    "target \"a \\22b\\22\" hull model(6, 6) optimization(3) native_16bit all_precise\n"
    "option \"fvk-b-shift\" \"100\" \"0\"\n"
    "\nstruct $S {\n  a: f32x3x1 row_major packoffset(16) [vk::offset(-4)]\n}\n"
    "\nstruct $S'1 {\n  : $S base\n  \"b c\": [2 x minf16x2] semantic(\"B1\")\n}\n"
    "\nresource @t: [0 x texture2dms<f16x4 writable unorm samples(4)>] register(u3) space(1) used\n"
    "resource @\"$Globals\": constantbuffer<$S'1> block\n"
    "resource @t'1: sampler<_ comparison> member\n"
    "input @i: [3 x f32] centroid stage(\"UV\") index(2) stream(1) per_vertex per_patch result\n"
    "table @c: [4 x f64] = (0.1, -0, 1e+300, 0x7ff0000000000000)\n"
    "private @p: [2 x i64x2] = ((-9223372036854775808, undef), undef)\n"
    "\nfunction @outside(%1: f32): f32\n"
    "\nfunction @f(%1: u32, %2: f32 !precise): f32 [noinline] {\n"
    "  %3: &local [2 x u32] = variable\n"
    "  %4: &local u32 = access %3, %1 !nonuniform\n"
    "  store %4, u32 0xffffffff\n"
    "  %5: u32 = wave.reduce %1 #max\n"
    "  switch %5 !branch case 1, 2 {\n"
    "    jump ^1(f32 2.5)\n"
    "  } default case 3 ^1(%6: f32 = %2) {\n"
    "    %7: f32 = call @outside, %6\n"
    "    jump ^2(%7)\n"
    "  } ^2(%8: f32 !precise)\n"
    "  loop !flatten ^3(%9: f32 = %8) {\n"
    "    if bool true {\n"
    "      return %9\n"
    "    } else {\n"
    "      jump ^4\n"
    "    }\n"
    "  } continuing ^4 {\n"
    "    jump ^3(f32 undef)\n"
    "  }\n"
    "}\n"
    "\nfunction @main(): void [domain(\"tri\")] [maxtessfactor(7.5)] {\n  return\n}\n"
    "\nentry hull @main patch @main triangle input_vertices(3) stream(1, lines) "
    "rootsignature(\"\")\n";

static struct ir_module *read_text(struct context *context, const char *text)
{
    return ir_read(context, "test.ir", text, strlen(text));
}

static const char *with_body(struct context *context, const char *body)
{
    return arena_printf(context->arena,
                        HEADER "resource @data: structuredbuffer<u32 writable>\n"
                               "input @id: u32 stage(\"SV_GroupIndex\")\n"
                               "function @main(): void [numthreads(8, 1, 1)] {\n"
                               "%%100: u32 = load @id\n"
                               "%%101: structuredbuffer<u32 writable> = load @data\n"
                               "%%102: &rwbuffer u32 = element %%101, %%100\n"
                               "%s\n}\nentry compute @main\n",
                        body);
}

static void text_reads_back(void **state)
{
    struct context *context = *state;
    struct ir_module *module = read_text(context, whole_module);
    assert_true(module != NULL && ir_verify(module, "reading"));
    struct buffer printed = {.arena = context->arena};
    ir_print(&printed, module);
    assert_string_equal(buffer_text(&printed), whole_module);
}

static void bad_text_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"store %102, %9", "not defined above"},
        {"store %102, u32 4294967296", "up to 4294967295"},
        {"%100: u32 = load @id", "already defined"},
        {"%1: u32 = load @nothing", "not declared"},
        {"%1: u32 = neg %100, %100", "takes 1 operands"},
        {"jump ^1", "does not have"},
        {"block {\njump ^1\n} ^1(%1: u32)\nreturn", "takes 1 values, not 0"},
        {"leap", "expected an operation"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(read_text(*state, with_body(*state, cases[i][0])));
        assert_error(*state, cases[i][1]);
    }
    assert_null(read_text(*state, "hlsl-ir 2\n"));
    assert_error(*state, "of version 2");
}

static void damaged_text_is_read_or_refused(void **state)
{
    struct context *context = *state;
    for (size_t i = 0; i < 2 * strlen(whole_module); i++) {
        char *text = arena_printf(context->arena, "%s", whole_module);
        text[i / 2] = i % 2 == 0 ? '\0' : "12 _\n"[i / 2 % 5];
        diag_init(&context->diag, context->arena, context->sources);
        struct ir_module *module = read_text(context, text);
        bool is_valid = module != NULL && ir_verify(module, "reading");
        assert_int_equal(context->diag.error_count, !is_valid);
    }
}

static void broken_rules_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"%1: u32 = add %100, i32 1\nreturn", "after the pass: 'add' has operands of different"},
        {"%1: u32 = add %100, u32 undef\nreturn", "undefined operand"},
        {"%1: u32 = sqrt %100\nreturn", "kind of operand"},
        {"%1: u32 = lt %100, %100\nreturn", "cannot yield"},
        {"%1: u32 = div %100, u32 0\nreturn", "divides by zero"},
        {"%1: u32x2 = construct %100\nreturn", "number of parts"},
        {"store @id, %100\nreturn", "read-only"},
        {"store %102, %102\nreturn", "confuses an address"},
        {"store %102, %100", "runs off the end"},
        {"return\nreturn", "unreachable"},
        {"return %100", "wrong type"},
        {"block {\n%1: u32 = not %100\njump ^1\n} ^1\nstore %102, %1\nreturn", "not visible"},
        {"block {\njump ^1(f32 1)\n} ^1(%1: u32)\nreturn", "'phi' has an operand of another type"},
        {"if bool true {\nblock {\njump ^1\n}\n} else {\nreturn\n} ^1\nreturn", "may not go"},
        {"loop {\njump ^1\n} continuing ^1 {\njump ^2\n} ^2\nreturn", "may not go"},
        {"loop {\nreturn\n} continuing {\n}", "never repeats"},
        {"switch %100 case 1 {\nreturn\n}", "exactly one default"},
        {"switch %100 case 1 {\nreturn\n} default case 1 {\nreturn\n}", "repeats a case"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ir_module *module = read_text(*state, with_body(*state, cases[i][0]));
        assert_non_null(module);
        assert_false(ir_verify(module, "the pass"));
        assert_error(*state, cases[i][1]);
    }
}

static struct host_memory find_buffer(void *host, const char *name)
{
    assert_string_equal(name, "data");
    return (struct host_memory){host, 8 * sizeof(uint32_t)};
}

static void assert_computes(struct context *context, const char *body, const uint32_t expected[8])
{
    uint32_t data[8] = {0};
    struct ir_module *module = read_text(context, with_body(context, body));
    assert_true(module != NULL && ir_verify(module, "reading"));
    assert_null(ir_interpret(module, &(struct dispatch){{1, 1, 1}, 4, find_buffer, data}).problem);
    assert_memory_equal(data, expected, sizeof data);
}

static void phis_change_all_at_once(void **state)
{
    assert_computes(*state,
                    "loop ^1(%1: u32 = %100, %2: u32 = u32 5, %3: u32 = u32 9) {\n"
                    "  %4: bool = eq %1, u32 0\n"
                    "  if %4 {\n jump ^3(%2)\n } else {\n jump ^2\n }\n"
                    "} continuing ^2 {\n"
                    "  %5: u32 = sub %1, u32 1\n"
                    "  jump ^1(%5, %3, %2)\n"
                    "} ^3(%6: u32)\n"
                    "store %102, %6\nreturn",
                    (uint32_t[]){5, 9, 5, 9, 5, 9, 5, 9});
}

static void waves_see_their_own_active_lanes(void **state)
{
    assert_computes(*state,
                    "%1: bool = eq %100, u32 5\n"
                    "if %1 {\n jump ^1(u32 0)\n} else {\n"
                    "  %2: u32 = wave.prefix %100 #add\n"
                    "  jump ^1(%2)\n"
                    "} ^1(%3: u32)\n"
                    "%4: u32 = wave.count %1\n"
                    "%5: u32 = mad %4, u32 100, %3\n"
                    "store %102, %5\nreturn",
                    (uint32_t[]){0, 0, 1, 3, 100, 100, 104, 110});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(text_reads_back),
        TEST(bad_text_is_refused),
        TEST(damaged_text_is_read_or_refused),
        TEST(broken_rules_are_named),
        TEST(phis_change_all_at_once),
        TEST(waves_see_their_own_active_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
