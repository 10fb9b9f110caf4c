/* container_test.c: the DXBC container and root signatures. */
#include "targets/dxil/container.h"
#include "targets/dxil/root_signature.h"
#include "tests/unit/fixture.h"

static const char *hexadecimal(struct context *context, const uint8_t *digest)
{
    struct buffer text = {.arena = context->arena};
    for (size_t i = 0; i < DIGEST_SIZE; i++)
        buffer_printf(&text, "%02x", digest[i]);
    return buffer_text(&text);
}

static void assert_words(struct context *context, const uint8_t *bytes, const uint32_t *words,
                         size_t count)
{
    struct buffer expected = {.arena = context->arena};
    for (size_t i = 0; i < count; i++)
        buffer_put_u32(&expected, words[i]);
    assert_memory_equal(bytes, expected.bytes, expected.size);
}

/* The answers are md5sum's. */
static void the_hash_is_md5_at_each_ending(void **state)
{
    static const struct {
        size_t size;
        const char *digest;
    } cases[] = {
        {0, "d41d8cd98f00b204e9800998ecf8427e"},   {55, "ef1772b6dff9a122358552954ad0df65"},
        {56, "3b0c8ac703f828b04c6c197006d17218"},  {64, "014842d480b571495a4a0363793f7367"},
        {200, "887f30b43b2867f4a9accceee7d16e6c"},

    };
    char text[200];
    memset(text, 'a', sizeof text);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t digest[DIGEST_SIZE];
        container_hash(text, cases[i].size, digest);
        assert_string_equal(hexadecimal(*state, digest), cases[i].digest);
    }
}

static void parts_follow_their_offsets(void **state)
{
    struct context *context = *state;
    struct container_part parts[] = {{"AAAA", {.arena = context->arena}},
                                     {"BBBB", {.arena = context->arena}}};
    buffer_put_u32(&parts[1].content, 7);
    struct buffer out = {.arena = context->arena};
    container_write(&out, parts, 2);

    const uint32_t words[] = {1, 60, 2, 40, 48, 0x41414141, 0, 0x42424242, 4, 7};
    assert_int_equal(out.size, 60);
    assert_memory_equal(out.bytes, "DXBC", 4);
    assert_words(context, out.bytes + 20, words, COUNT_OF(words));
}

/* The answers are those of Microsoft's hash. The endings differ from 56 bytes left over. */
static void the_digest_is_the_runtimes_at_each_ending(void **state)
{
    static const struct {
        size_t size;
        const char *digest;
    } cases[] = {
        {4, "a4cc8be330d26a883633bb9cc2f0ffe1"},  {28, "8ba9f6306e7b30d347d2906a30c64ea9"},
        {32, "eb2b9e05002eb0d714698c3848e5c9c0"}, {36, "e63223b88b6e6b66c013d833e690f3d5"},
        {40, "d46857a02805ac599d44fe6953a6b52d"}, {200, "a54f0bbcfea08df541c7a8fb8024937f"},

    };
    struct context *context = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct container_part part = {"DXIL", {.arena = context->arena}};
        memset(buffer_extend(&part.content, cases[i].size), 'a', cases[i].size);
        struct buffer out = {.arena = context->arena};
        container_write(&out, &part, 1);
        assert_string_equal(hexadecimal(context, out.bytes + 4), cases[i].digest);
    }
}

static void assert_binary(struct context *context, const char *text, uint32_t minor_version,
                          const uint32_t *words, size_t count)
{
    struct root_signature *signature =
        root_signature_parse(context, text, NO_LOC, minor_version, false);
    assert_non_null(signature);
    struct buffer out = {.arena = context->arena};
    root_signature_write(signature, &out);
    assert_int_equal(out.size, 4 * count);
    assert_words(context, out.bytes, words, count);
}

static void every_clause_is_written(void **state)
{
    /* clang-format off */
    const uint32_t words[] = {
        2, 3, 24, 1, 140, 0x21,
        1, 0, 60,   0, 1, 72,   4, 0, 128,
        2, 1, 3,
        2, 80,   0, 4, 1, 0, 8, UINT32_MAX,   2, UINT32_MAX, 0, 0, 0, 9,
        5, 0, 2,
        0x95, 3, 1, 1, 0xbfc00000, 16, 4, 2, 0x40000000, 0x7f7fffff, 6, 0, 5,
    };
    /* clang-format on */
    assert_binary(*state,
                  "StaticSampler(s6, Filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, minLOD = 2,"
                  "  addressU = texture_address_clamp, mipLODBias = -1.5f,"
                  "  maxLOD = 3.402823466e+38f, visibility = SHADER_VISIBILITY_PIXEL),"
                  "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_PIXEL_SHADER_ROOT_ACCESS),"
                  "RootConstants(b2, num32BitConstants = 3, space = 1),"
                  "DescriptorTable(SRV(t1, numDescriptors = 4, flags = DATA_STATIC),"
                  "  visibility = SHADER_VISIBILITY_VERTEX,"
                  "  CBV(b0, numDescriptors = unbounded, offset = 9)),"
                  "UAV(u5, flags = DATA_VOLATILE),",
                  1, words, COUNT_OF(words));
}

static void the_first_version_has_no_flags(void **state)
{
    const uint32_t words[] = {1, 2, 24, 0, 84, 0, 2, 0, 48, 0, 0, 56, 1, 0, 1, 64, 3, 1, 2, 0, 7};
    assert_binary(*state, "CBV(b1), DescriptorTable(Sampler(s2, offset = 7))", 0, words,
                  COUNT_OF(words));
    assert_null(root_signature_parse(*state, "CBV(b1, flags = 0)", NO_LOC, 0, false));
    assert_error(*state, "need version 1.1");
}

static void mistakes_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"CBV(t0)", "takes a 'b' register"},
        {"CBV(b0", "expected ')' at the end"},
        {"CBV(b0) SRV(t0)", "expected ','"},
        {"CBV(b4294967296)", "expected a parameter of CBV"},
        {"CBV(b0, space = 1, space = 2)", "space twice"},
        {"CBV(b0, space = 4294967280)", "reserves"},
        {"CBV(b0, visibilty = 0)", "did you mean 'visibility'"},
        {"CBV(b0, flags = DATA_STATIC | DATA_VOLATILE)", "more than one"},
        {"CBV(b0, flags = DESCRIPTORS_VOLATILE)", "only DATA_ flags"},
        {"RootConstants(b0)", "lacks its num32BitConstants"},
        {"RootFlags(0), RootFlags(0)", "twice"},
        {"RootFlags(LOCAL_ROOT_SIGNATURE)", "only a LocalRootSignature"},
        {"Sampler(s0)", "not 'Sampler'"},
        {"StaticSampler(s0, mipLODBias = 16)", "mipLODBias outside"},
        {"StaticSampler(s0, maxLOD = 1e39)", "a value for 'maxLOD'"},
        {"StaticSampler(s0, filter = FILTER_ANISOTROPC)", "did you mean 'FILTER_ANISOTROPIC'"},
        {"DescriptorTable(SRV(t0), Sampler(s0))", "mixes samplers"},
        {"DescriptorTable(SRV(t0, numDescriptors = 0))", "no descriptors"},
        {"DescriptorTable(SRV(t4294967295, numDescriptors = 2))", "too many"},
        {"DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0))", "needs an offset"},
        {"DescriptorTable(SRV(t0, numDescriptors = 4)), SRV(t3)", "t3 overlaps"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(root_signature_parse(*state, cases[i][0], NO_LOC, 1, false));
        assert_error(*state, cases[i][1]);
    }
}

static void uses_must_be_bound(void **state)
{
    static const struct {
        enum stage stage;
        struct register_use use;
        const char *error;
    } cases[] = {
        {STAGE_PIXEL, {"a", NO_LOC, 't', 0, 3, 5, true}, NULL},
        {STAGE_PIXEL, {"a", NO_LOC, 't', 0, 3, UINT32_MAX, true}, NULL},
        {STAGE_VERTEX, {"a", NO_LOC, 't', 0, 2, 2, false}, NULL},
        {STAGE_PIXEL, {"a", NO_LOC, 't', 0, 3, 6, true}, "not fully bound"},
        {STAGE_PIXEL, {"a", NO_LOC, 't', 1, 3, 3, true}, "t3 in space 1"},
        {STAGE_COMPUTE, {"a", NO_LOC, 't', 0, 3, 3, true}, "only for another stage"},
        {STAGE_VERTEX, {"a", NO_LOC, 't', 0, 2, 2, true}, "in a table"},
        {STAGE_HULL, {"a", NO_LOC, 'b', 0, 0, 0, false}, "denies access"},
    };
    struct context *context = *state;
    struct root_signature *signature = root_signature_parse(
        context,
        "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), SRV(t2, visibility = SHADER_VISIBILITY_VERTEX),"
        "DescriptorTable(SRV(t2, numDescriptors = 4), visibility = SHADER_VISIBILITY_PIXEL),"
        "CBV(b0)",
        NO_LOC, 1, false);
    assert_non_null(signature);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        root_signature_check_uses(context, signature, cases[i].stage, &cases[i].use, 1);
        if (cases[i].error != NULL)
            assert_error(context, cases[i].error);
        assert_int_equal(context->diag.error_count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_hash_is_md5_at_each_ending),
        TEST(parts_follow_their_offsets),
        TEST(the_digest_is_the_runtimes_at_each_ending),
        TEST(every_clause_is_written),
        TEST(the_first_version_has_no_flags),
        TEST(mistakes_are_named),
        TEST(uses_must_be_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
