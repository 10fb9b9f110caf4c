/* windows_test.c: paths, files and make's jobserver, where they are peculiar to Windows. */
#include "compiler/support/os.h"
#include "compiler/support/os_store.h"
#include "compiler/support/path.h"
#include "compiler/support/windows/win32.h"
#include "tests/unit/fixture.h"

#define FILE_NAME "windows-test.bin"

static struct arena *arena_of(void **state)
{
    return ((struct context *)*state)->arena;
}

static void paths_have_drives_and_shares(void **state)
{
    struct arena *arena = arena_of(state);
    assert_string_equal(path_folder(arena, "C:\\a.hlsl"), "C:\\");
    assert_string_equal(path_folder(arena, "c:a.hlsl"), "c:");
    assert_string_equal(path_folder(arena, "\\\\host\\share\\a"), "\\\\host\\share\\");
    assert_string_equal(path_stem(arena, "a.b/c\\d.e"), "d");
    assert_string_equal(path_join(arena, "a\\", "b"), "a\\b");
    assert_string_equal(path_join(arena, "c:", "b"), "c:b");
    assert_string_equal(path_join(arena, "a", "D:/b"), "D:/b");
    assert_string_equal(path_normalize(arena, "C:\\a\\..\\..\\b\\"), "C:/b");
    assert_string_equal(path_normalize(arena, "C:a\\..\\.."), "C:..");
    assert_string_equal(path_normalize(arena, "\\\\host\\share\\..\\a"), "//host/share/a");
    assert_true(path_escapes(arena, "a\\..\\..\\b"));
    assert_true(path_escapes(arena, "c:b"));
    assert_true(path_is_device("NUL") && path_is_device("\\\\.\\pipe\\a"));
    assert_false(path_is_device("/dev/game/a.dxil"));
    assert_string_equal(os_quote_word(arena, "a\\b \\\"c\\"), "\"a\\b \\\\\\\"c\\\\\"");
}

static void assert_content(struct arena *arena, const char *text)
{
    struct file_content content;
    text_list names;
    assert_int_equal(os_read_file(arena, FILE_NAME, &content), FILE_OK);
    assert_string_equal(content.bytes, text);
    os_list_folder(arena, ".", &names);
    VEC_FOR_EACH (name, &names)
        assert_false(text_starts_with(*name, ".hlsl-"));
}

static DWORD WINAPI close_soon(void *file)
{
    Sleep(60);
    return CloseHandle(file);
}

static void a_file_is_replaced_whole_or_kept(void **state)
{
    struct arena *arena = arena_of(state);
    assert_null(os_write_file(arena, FILE_NAME, "old", 3));
    SetFileAttributesA(FILE_NAME, FILE_ATTRIBUTE_READONLY);
    assert_string_equal(os_write_file(arena, FILE_NAME, "new", 3), "Permission denied");
    SetFileAttributesA(FILE_NAME, FILE_ATTRIBUTE_NORMAL);

    /* A process's death closes its handles, and no more. */
    struct os_pending_file pending = {.path = FILE_NAME};
    assert_null(os_prepare_file(arena, &pending, "new", 3));
    CloseHandle(pending.file);
    assert_content(arena, "old");

    HANDLE held =
        CreateFileA(FILE_NAME, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_non_null(os_write_file(arena, FILE_NAME, "new", 3));
    assert_content(arena, "old");
    CloseHandle(CreateThread(NULL, 0, close_soon, held, 0, NULL));
    assert_null(os_write_file(arena, FILE_NAME, "new", 3));
    assert_content(arena, "new");
    os_remove_file(FILE_NAME);
}

static void a_named_pipe_is_written_in_place(void **state)
{
    const char *name = "\\\\.\\pipe\\hlsl-windows-test";
    HANDLE pipe = CreateNamedPipeA(name, PIPE_ACCESS_INBOUND, 0, 1, 64, 64, 0, NULL);
    char text[8] = "";
    assert_false(os_is_folder(name) || os_same_file(name, FILE_NAME));
    assert_null(os_write_file(arena_of(state), name, "a\nb", 3));
    assert_true(ReadFile(pipe, text, sizeof text, &(DWORD){0}, NULL));
    assert_string_equal(text, "a\nb");
    CloseHandle(pipe);
}

static void tokens_come_from_a_semaphore(void **state)
{
    (void)state;
    struct jobserver server;
    char token;
    HANDLE semaphore = CreateSemaphoreA(NULL, 1, 1, "hlsl_test_tokens");
    assert_false(jobserver_open(&server, "-j2 --jobserver-auth=absent"));
    assert_true(jobserver_open(&server, "-j2 --jobserver-auth=hlsl_test_tokens -- A=1"));
    assert_true(jobserver_take(&server, &token));
    assert_false(jobserver_take(&server, &token));
    jobserver_give(&server, token);
    assert_int_equal(WaitForSingleObject(semaphore, 0), WAIT_OBJECT_0);
    CloseHandle(semaphore);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(paths_have_drives_and_shares),
        TEST(a_file_is_replaced_whole_or_kept),
        TEST(a_named_pipe_is_written_in_place),
        TEST(tokens_come_from_a_semaphore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
