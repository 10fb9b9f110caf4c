/* support_test.c: arenas, containers, paths and files. */
#include "compiler/support/json.h"
#include "compiler/support/map.h"
#include "compiler/support/name.h"
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "compiler/support/suggest.h"

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct fixture {
    struct arena arena;
    const char *folder;
};

static int set_up(void **state)
{
    struct fixture *fixture = test_malloc(sizeof *fixture);
    arena_init(&fixture->arena, NULL);
    fixture->folder = arena_printf(&fixture->arena, "support-test-%d", (int)getpid());
    *state = fixture;
    return os_make_folders(&fixture->arena, fixture->folder) != NULL;
}

static void remove_tree(struct arena *arena, const char *path)
{
    text_list names;
    if (unlink(path) == 0 || !os_list_folder(arena, path, &names))
        return;
    VEC_FOR_EACH (name, &names)
        remove_tree(arena, path_join(arena, path, *name));
    rmdir(path);
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    remove_tree(&fixture->arena, fixture->folder);
    arena_free(&fixture->arena);
    test_free(fixture);
    return 0;
}

static struct arena *arena_of(void **state)
{
    return &((struct fixture *)*state)->arena;
}

static const char *scratch_path(void **state, const char *name)
{
    return path_join(arena_of(state), ((struct fixture *)*state)->folder, name);
}

static void check_blocks_are_apart(struct arena *arena)
{
    uint8_t *blocks[250];
    size_t sizes[COUNT_OF(blocks)];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        sizes[i] = hash_mix(1, i) % (i % 50 == 49 ? 700000 : 3000);
        blocks[i] = memset(arena_alloc(arena, sizes[i]), (int)i, sizes[i]);
        assert_int_equal((uintptr_t)blocks[i] % ARENA_ALIGN, 0);
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        size_t intact = 0;
        while (intact < sizes[i] && blocks[i][intact] == i)
            intact++;
        assert_int_equal(intact, sizes[i]);
    }
}

static void blocks_never_overlap(void **state)
{
    struct arena scratch;
    arena_init_within(&scratch, arena_of(state));
    check_blocks_are_apart(arena_of(state));
    check_blocks_are_apart(&scratch);
    arena_free(&scratch);
}

/* On both sides of the length up to which the arena formats names by itself. */
static void names_are_formatted_as_by_the_c_library(void **state)
{
    char word[300], expected[sizeof word + 32];
    for (size_t length = 0; length < sizeof word; length++) {
        memset(word, 'w', length);
        word[length] = '\0';
        snprintf(expected, sizeof expected, "<%s.%u.%u>", word, UINT32_MAX, 0U);
        assert_string_equal(arena_printf(arena_of(state), "<%s.%u.%u>", word, UINT32_MAX, 0U),
                            expected);
    }
    assert_string_equal(arena_printf(arena_of(state), "%s %d%%", "at", -5), "at -5%");
}

static void a_reset_arena_takes_no_more_memory(void **state)
{
    struct arena scratch;
    arena_init_within(&scratch, arena_of(state));
    for (unsigned round = 0; round < 4; round++) {
        const char *parent_mark = arena_of(state)->next;
        for (unsigned i = 0; i < 1000; i++)
            arena_zalloc(&scratch, 500);
        arena_reset(&scratch);
        assert_true(round == 0 || arena_of(state)->next == parent_mark);
    }
    arena_free(&scratch);
}

static void a_block_that_is_given_back_is_used_again(void **state)
{
    enum {
        SIZE = 20001
    };
    struct arena *arena = arena_of(state);
    uint8_t *block = memset(arena_alloc(arena, SIZE + 2), 7, SIZE + 2);
    arena_give_back(arena, block + 1, SIZE);
    uint8_t *next = arena_zalloc(arena, SIZE / 2);
    assert_true(HAS_ADDRESS_SANITIZER || (next > block && next < block + SIZE));
    check_blocks_are_apart(arena);
    assert_true(block[0] == 7 && block[SIZE + 1] == 7);
}

static void an_impossible_size_unwinds(void **state)
{
    jmp_buf on_failure;
    arena_of(state)->on_failure = &on_failure;
    if (setjmp(on_failure) == 0) {
        arena_alloc(arena_of(state), SIZE_MAX - 3);
        fail();
    }
    arena_of(state)->on_failure = NULL;
}

static void interleaved_growth_keeps_items(void **state)
{
    VEC(uint16_t) numbers = {0};
    struct buffer text = {.arena = arena_of(state)};
    for (uint16_t i = 0; i < 10000; i++) {
        VEC_PUSH(arena_of(state), &numbers, i);
        buffer_printf(&text, "%u ", i);
    }
    char *next = (char *)buffer_text(&text);
    for (unsigned i = 0; i < 10000; i++) {
        assert_int_equal(numbers.items[i], i);
        assert_int_equal(strtoul(next, &next, 10), i);
    }
    assert_string_equal(next, " ");
    assert_string_equal(arena_printf(arena_of(state), "%s", buffer_text(&text)), text.bytes);
}

static void numbers_are_little_endian(void **state)
{
    struct buffer buffer = {.arena = arena_of(state)};
    buffer_put_u8(&buffer, 1);
    buffer_put_u16(&buffer, 0x0302);
    buffer_align(&buffer, 4);
    buffer_put_u32(&buffer, 0);
    buffer_patch_u32(&buffer, 4, 0x07060504);
    assert_int_equal(buffer.size, 8);
    assert_memory_equal(buffer.bytes, "\1\2\3\0\4\5\6\7", 8);
}

static void a_map_takes_every_key(void **state)
{
    struct map map = {0};
    assert_null(map_get(&map, 0));
    map_put_number(arena_of(state), &map, UINT64_MAX, 7);
    for (uint64_t i = 0; i < 5000; i++)
        map_put_number(arena_of(state), &map, i << 40, i + 1);
    map_put_number(arena_of(state), &map, 0, 1);
    assert_int_equal(map.count, 5001);
    assert_int_equal(map_get_number(&map, UINT64_MAX), 7);
    for (uint64_t i = 0; i < 5000; i++) {
        assert_int_equal(map_get_number(&map, i << 40), i + 1);
        assert_int_equal(map_get_number(&map, (i << 40) + 1), 0);
    }
}

static bool is_same_text(const void *item, const void *wanted)
{
    return text_equal(item, wanted);
}

static void a_set_tells_apart_items_of_one_hash(void **state)
{
    struct set set = {0};
    for (unsigned i = 0; i < 100; i++)
        set_add(arena_of(state), &set, i % 3, arena_printf(arena_of(state), "%u", i));
    assert_string_equal(set_find(&set, 2, is_same_text, "41"), "41");
    assert_null(set_find(&set, 2, is_same_text, "101"));
}

static void equal_spellings_share_an_id(void **state)
{
    struct name_table table;
    name_table_init(&table, arena_of(state));
    assert_int_equal(name_of(&table, ""), NO_NAME);
    for (unsigned round = 0; round < 2; round++) {
        for (name_id i = 1; i < 6000; i++) {
            const char *text = arena_printf(arena_of(state), "%0*u", (int)(i % 20), i);
            assert_int_equal(name_of(&table, text), i);
            assert_string_equal(name_text(&table, i), text);
        }
    }
}

static void paths_come_apart(void **state)
{
    struct arena *arena = arena_of(state);
    assert_string_equal(path_folder(arena, "a/b.hlsl"), "a");
    assert_string_equal(path_folder(arena, "/b.hlsl"), "/");
    assert_string_equal(path_folder(arena, "b.hlsl"), "");
    assert_string_equal(path_stem(arena, "a.d/b.c.hlsl"), "b.c");
    assert_string_equal(path_extension("a.d/.hidden"), "");
    assert_string_equal(path_join(arena, "a/", "b"), "a/b");
    assert_string_equal(path_join(arena, "a", "/b"), "/b");
    assert_string_equal(path_normalize(arena, "a//./b/../c/"), "a/c");
    assert_string_equal(path_normalize(arena, "a/../../../b"), "../../b");
    assert_string_equal(path_normalize(arena, "/a/../.."), "/");
    assert_string_equal(path_normalize(arena, "a/.."), ".");
    assert_true(path_escapes(arena, "a/../../b"));
    assert_false(path_escapes(arena, "..a/b/.."));
}

static const char *nearest(const char *wanted)
{
    static const char names[][12] = {"length", "lerp", "Lerp2", "normalize", "x"};
    struct suggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best;
}

static void only_near_names_are_suggested(void **state)
{
    (void)state;
    assert_string_equal(nearest("lenght"), "length");
    assert_string_equal(nearest("normalise"), "normalize");
    assert_string_equal(nearest("Lerp"), "lerp");
    assert_null(nearest("y"));
    assert_null(nearest("saturate"));
}

static void json_strings_stay_strings(void **state)
{
    struct buffer out = {.arena = arena_of(state)};
    json_put_string(&out, "\"\\\n\1 \xc3\xa9 \xc0\x80 \xe2\x82");
    assert_string_equal(buffer_text(&out),
                        "\"\\\"\\\\\\n\\u0001 \xc3\xa9 \\ufffd\\ufffd \\ufffd\\ufffd\"");
}

static void files_read_back_with_padding(void **state)
{
    static const char zeros[FILE_PADDING];
    struct arena *arena = arena_of(state);
    struct file_content content;
    assert_null(os_make_folders(arena, scratch_path(state, "a/b")));
    assert_null(os_write_file(arena, scratch_path(state, "a/b/c"), "text", 4));
    assert_int_equal(os_read_file(arena, scratch_path(state, "a/b/c"), &content), FILE_OK);
    assert_string_equal(content.bytes, "text");
    assert_memory_equal(content.bytes + content.size, zeros, FILE_PADDING);
    assert_int_equal(os_read_file(arena, scratch_path(state, "a/b"), &content), FILE_MISSING);
    assert_non_null(os_make_folders(arena, scratch_path(state, "a/b/c/d")));
    assert_non_null(os_write_file(arena, scratch_path(state, "a/b"), "text", 4));
}

#ifndef _WIN32 /* where Wine can make no link */
static void writing_keeps_links_and_modes(void **state)
{
    struct arena *arena = arena_of(state);
    const char *file = scratch_path(state, "file");
    assert_null(os_write_file(arena, file, "old and long", 12));
    assert_int_equal(chmod(file, 0640), 0);
    assert_int_equal(symlink("file", scratch_path(state, "link")), 0);
    assert_null(os_write_file(arena, scratch_path(state, "link"), "new", 3));

    struct file_content content;
    struct stat status;
    text_list names;
    assert_int_equal(os_read_file(arena, file, &content), FILE_OK);
    assert_string_equal(content.bytes, "new");
    assert_int_equal(stat(file, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_true(os_same_file(file, scratch_path(state, "link")));
    assert_true(os_list_folder(arena, scratch_path(state, "."), &names));
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[1], "link");
}
#endif

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(blocks_never_overlap),
        TEST(a_reset_arena_takes_no_more_memory),
        TEST(names_are_formatted_as_by_the_c_library),
        TEST(a_block_that_is_given_back_is_used_again),
        TEST(an_impossible_size_unwinds),
        TEST(interleaved_growth_keeps_items),
        TEST(numbers_are_little_endian),
        TEST(a_map_takes_every_key),
        TEST(a_set_tells_apart_items_of_one_hash),
        TEST(equal_spellings_share_an_id),
        TEST(paths_come_apart),
        TEST(only_near_names_are_suggested),
        TEST(json_strings_stay_strings),
        TEST(files_read_back_with_padding),
#ifndef _WIN32
        TEST(writing_keeps_links_and_modes),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
