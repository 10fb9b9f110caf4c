/* dxcompiler_test.c: libdxcompiler as an engine sees it. It runs in the build tree. */
#include "compiler/support/base.h"
#include "tests/dxcompiler/client.h"
#include "tests/pool/processes.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

#include <cmocka.h>

#define MAIN \
    "RWStructuredBuffer<uint> data; [numthreads(1, 1, 1)] void main() { data[0] = VALUE; }\n"
#define PLAIN "#define VALUE 1\n#define RS \"UAV(u0)\"\n#define OTHER \"SRV(t0)\"\n" MAIN
#define TAG(text) ((uint32_t)(text)[0] | (text)[1] << 8 | (text)[2] << 16 | (text)[3] << 24)

#define OK(call) assert_int_equal(call, COM_OK)
#define GIVES(status, call) assert_int_equal(call, status)

enum {
    OLD_COMPILE = 3,
    OLD_PREPROCESS,
    OLD_DISASSEMBLE,
    OLD_COMPILE_WITH_DEBUG
};
enum {
    LIBRARY_SET_ALLOCATOR = 3,
    LIBRARY_SLICE,
    LIBRARY_LOAD,
    LIBRARY_PIN,
    LIBRARY_COPY
};
enum {
    LOAD = 3,
    READER_COUNT,
    READER_KIND,
    READER_CONTENT,
    READER_FIND,
    READER_REFLECT
};
enum {
    BUILDER_ADD = 4,
    BUILDER_REMOVE,
    BUILDER_SERIALIZE
};
enum {
    ARGUMENTS_COUNT = 4,
    ARGUMENTS_ADD,
    ARGUMENTS_ADD_UTF8,
    ARGUMENTS_ADD_DEFINES
};
enum {
    STREAM_READ = 3,
    STREAM_WRITE,
    STREAM_SEEK
};
enum {
    VALIDATE = 3,
    VERSION_NUMBERS = 3,
    VERSION_TEXT = 3
};

static void *utils;

/* What a test has been given, and is released after it. */
static void *held[128];
static size_t held_count;

static void **slot(void)
{
    assert_true(held_count < COUNT_OF(held));
    return &held[held_count++];
}

static void *hold(void *object)
{
    assert_non_null(object);
    return *slot() = object;
}

static void *last(void)
{
    return held[held_count - 1];
}

static int release_held(void **state)
{
    (void)state;
    for (; held_count > 0; held[held_count] = NULL)
        com_release(held[--held_count]);
    return 0;
}

#define PLAIN_WITH(...) \
    hold(compile(text_of(PLAIN), ARGUMENTS(L"-T", L"cs_6_0", __VA_ARGS__), NULL))

static bool has_part(void *blob, const char *tag)
{
    struct text container = content(blob);
    void *bytes;
    uint32_t size;
    return CALL(utils, UTILS_PART, &container, TAG(tag), &bytes, &size) == COM_OK;
}

static const wchar_t *name_of(void *result, uint32_t kind)
{
    void **blob = slot(), **name = slot();
    OK(CALL(result, RESULT_OUTPUT, kind, com_guid(IID_BLOB), blob, name));
    return content(*name).bytes;
}

static void assert_same_object(void *a, void *b)
{
    OK(status_of(a));
    assert_true(are_equal(content(output(a, OBJECT)), content(output(b, OBJECT))));
}

static void every_output_is_given_and_named(void **state)
{
    (void)state;
    void *result = PLAIN_WITH(L"-rootsig-define", L"RS", L"-Zi", L"-Fo", L"é.dxil", L"-Fre", L"r");
    static const uint32_t kinds[] = {OBJECT,     ERRORS,         PDB,    HASH,
                                     REFLECTION, ROOT_SIGNATURE, REMARKS};
    GIVES(COUNT_OF(kinds), CALL(result, RESULT_COUNT, 0));
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        GIVES(kinds[i], CALL(result, RESULT_KIND, i));
    void *errors = output(result, ERRORS);
    assert_true(content(errors).size == 0 && content(errors).bytes == NULL);
    word empty = call_method(errors, BLOB_STRING, (const word[MAX_WORDS]){0});
    assert_memory_equal(empty, "", 1);
    assert_int_equal(wcscmp(name_of(result, OBJECT), L"é.dxil"), 0);
    assert_int_equal(wcscmp(name_of(result, REFLECTION), L"r"), 0);
    assert_int_equal(wcscmp(name_of(result, PDB) + 32, L".pdb"), 0);
    assert_true(has_part(output(result, ROOT_SIGNATURE), "RTS0"));
    assert_false(has_part(output(result, OBJECT), "ILDB"));
    assert_true(has_part(output(PLAIN_WITH(L"-Zi", L"-Qembed_debug"), OBJECT), "ILDB"));

    void **digest = slot(), **inner = slot();
    OK(CALL(utils, UTILS_PDB, output(result, PDB), digest, inner));
    assert_memory_equal(content(*digest).bytes,
                        (const char *)content(output(result, HASH)).bytes + 4, 16);
    assert_true(has_part(*inner, "ILDB"));
    for (size_t i = 0; i < 3; i++) {
        struct text data = content(output(result, ((uint32_t[]){OBJECT, PDB, REFLECTION})[i]));
        OK(CALL(utils, UTILS_REFLECT, &data, com_guid(IID_SHADER_REFLECTION), slot()));
    }

    result = PLAIN_WITH(L"-P");
    GIVES(HLSL, CALL(result, RESULT_PRIMARY_KIND, 0));
    assert_true(output_has(result, HLSL, "data[0] = 1"));
    assert_true(output_has(PLAIN_WITH(L"-M", L"-Fo", L"a b", L"c.hlsl"), TEXT, "a\\ b: c.hlsl"));
    assert_memory_equal(content(output(PLAIN_WITH(L"-spirv", L"-Zi"), OBJECT)).bytes, "\3\2#\7", 4);
}

static void arguments_come_in_any_habit(void **state)
{
    (void)state;
    void *plain = PLAIN_WITH(L"-HV", L"2021", L"-Zpr");
    assert_same_object(PLAIN_WITH(L"", L"-HV 2021", L"/Zpr", L"-E\"main\"", L"/no/such.hlsl"),
                       plain);

    assert_same_object(PLAIN_WITH(L"-E", L"", L"-Fd", L"", L"-I", L"", L" ", L"-Zpr", L"--", L"-a"),
                       plain);

    assert_same_object(PLAIN_WITH(L"-Zpr", L"-I", L"@engine@", L"@game@/a.hlsl"), plain);

    const wchar_t *defines[] = {L"VALUE", L"N", L"N", NULL}; /* two pairs */
    const wchar_t *const *replaced = ARGUMENTS(L"-T", L"ps_6_0", L"/Eother", L"-I", L"/Temp/inc");
    OK(CALL(utils, UTILS_ARGUMENTS, L"a.hlsl", L"main", L"cs_6_0", replaced, 5, defines, 2,
            slot()));
    void *arguments = last(), *compiler = hold(create(CLSID_COMPILER, IID_COMPILER_3));
    OK(CALL(arguments, ARGUMENTS_ADD_UTF8, &(const char *){"-Zpr"}, 1));
    GIVES(12, CALL(arguments, ARGUMENTS_COUNT, 0));
    word items = call_method(arguments, 3, (const word[MAX_WORDS]){0});
    struct text source = text_of(MAIN);
    OK(CALL(compiler, COMPILE, &source, items, 12, NULL, com_guid(IID_RESULT), slot()));
    assert_same_object(last(), plain);

    void *result = PLAIN_WITH(L"-nonsense");
    GIVES(COM_INVALID_ARGUMENT, status_of(result));
    assert_true(output_has(result, ERRORS, "-nonsense"));
    result = PLAIN_WITH(L"-E", L"absent");
    GIVES(COM_FAIL, status_of(result));
    assert_int_equal(content(output(result, OBJECT)).size, 0);
}

static void texts_come_and_go_in_any_encoding(void **state)
{
    (void)state;
    struct text sources[] = {
        {"// \xa9\n" PLAIN, sizeof PLAIN + 5, 1252},
        {u"" PLAIN, sizeof u"" PLAIN - 4, 0},
        {U"\ufeff" PLAIN, sizeof U"\ufeff" PLAIN, 0},
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        assert_same_object(hold(compile(sources[i], ARGUMENTS(L"-Tcs_6_0"), NULL)),
                           PLAIN_WITH(L""));

    void *result =
        hold(compile(text_of("#warning é\nword\n"), ARGUMENTS(L"-P", L"-encoding", L"wide"), NULL));
    void *errors = hold(com_query(output(result, ERRORS), IID_BLOB_WIDE));
    assert_non_null(wcsstr(content(errors).bytes, L"é"));
    assert_non_null(wcsstr(content(output(result, HLSL)).bytes, L"word"));
}

static void the_older_compiler_agrees(void **state)
{
    (void)state;
    void *compiler = hold(create(CLSID_COMPILER, IID_COMPILER_2));
    void *library = hold(create(CLSID_UTILS, IID_LIBRARY));
    OK(CALL(library, LIBRARY_PIN, L"" PLAIN, sizeof L"" PLAIN, sizeof(wchar_t) == 2 ? UTF16 : 12000,
            slot()));
    void *source = last();
    const wchar_t *const *debug = ARGUMENTS(L"-Tcs_6_0", L"-Zi");
    OK(CALL(compiler, OLD_COMPILE, source, L"/Engine/a.usf", L"main", L"", debug, 1, NULL, 0, NULL,
            slot()));
    void *result = last();
    assert_same_object(result, PLAIN_WITH(L""));
    OK(CALL(compiler, OLD_DISASSEMBLE, output(result, OBJECT), slot()));
    assert_non_null(strstr(content(last()).bytes, "define void @main"));
    GIVES(COM_BAD_CONTAINER, CALL(compiler, OLD_DISASSEMBLE, source, slot()));

    OK(CALL(compiler, OLD_COMPILE, source, NULL, NULL, L"", debug, 2, NULL, 0, NULL, slot()));
    assert_true(has_part(output(last(), OBJECT), "ILDB"));
    wchar_t *name;
    void **apart = slot(), **pdb = slot();
    OK(CALL(compiler, OLD_COMPILE_WITH_DEBUG, source, NULL, NULL, L"", debug, 2, NULL, 0, NULL,
            apart, &name, pdb));
    assert_false(has_part(output(*apart, OBJECT), "ILDB"));
    assert_ptr_equal(*pdb, output(*apart, PDB));
    assert_int_equal(wcscmp(name, name_of(*apart, PDB)), 0);
    free(name);
    OK(CALL(compiler, OLD_PREPROCESS, source, L"", NULL, 0, NULL, 0, NULL, slot()));
    assert_true(output_has(last(), HLSL, "data[0] = 1"));

    uint32_t major, minor;
    OK(CALL(hold(com_query(compiler, IID_VERSION_INFO)), VERSION_NUMBERS, &major, &minor));
    assert_true(major == 1 && minor >= 9);
    char *version;
    OK(CALL(hold(com_query(last(), IID_VERSION_INFO_3)), VERSION_TEXT, &version));
    assert_string_equal(version, "hlsl-driver " PACKAGE_VERSION);
    free(version);
    void *identity = hold(com_query(last(), IID_UNKNOWN));
    assert_ptr_equal(identity, hold(com_query(compiler, IID_UNKNOWN)));
}

struct archive {
    const struct handler_methods *methods;
    wchar_t asked[256];
    enum {
        SERVE,
        COMPILE_FIRST,
        KILL_WORKERS
    } mood;
};

static hresult COM_CALL load_from_archive(void *self, const wchar_t *path, void **blob)
{
    static const struct {
        const wchar_t *path;
        struct text text;
    } files[] = {
#define ENTRY(path, bytes)              \
    {                                   \
        path,                           \
        {                               \
            bytes, sizeof(bytes) - 1, 0 \
        }                               \
    }
        ENTRY(L"./a/same.h", "#pragma once\n#include \"own.h\"\n"),
        ENTRY(L"./b/same.h", "#pragma once\n#include \"own.h\"\n"),
        ENTRY(L"./a/own.h", "\xff\xfe#\0d\0e\0f\0i\0n\0e\0 \0A\0 \0-\0001\0"),
        ENTRY(L"./b/own.h", "#define VALUE 2 A\0"),
        ENTRY(L"./plus.h", "+ 1"),
        ENTRY(L"./odd.h", "\xff\xfe#"),
        ENTRY(L"private", "\xff\xfe\0\0\0"),
    };
    struct archive *archive = self;
    int workers[MAX_CHILDREN];
    if (archive->mood == COMPILE_FIRST)
        OK(status_of(PLAIN_WITH(L"")));
    for (size_t i = archive->mood == KILL_WORKERS ? list_children(getpid(), workers) : 0; i-- > 0;)
        kill_process(workers[i]);
    wcscat(wcscat(archive->asked, path), L" ");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (wcscmp(files[i].path, path) == 0)
            return com_give(copy_blob(files[i].text), blob);
    return COM_FAIL;
}

/* Where wchar_t is UTF-16, on Windows, paths must come with backslashes and no slash. */
static hresult COM_CALL load_by_system_path(void *self, const wchar_t *path, void **blob)
{
    wchar_t own[64] = L"";
    for (size_t i = 0; path[i] != L'\0' && i + 1 < COUNT_OF(own); i++) {
        bool is_swapped = sizeof(wchar_t) == 2 && (path[i] == L'/' || path[i] == L'\\');
        own[i] = is_swapped ? path[i] ^ L'/' ^ L'\\' : path[i];
    }
    return load_from_archive(self, own, blob);
}

static const struct handler_methods archive_methods = {.load = load_by_system_path};

static void handlers_are_asked_once_for_each_path(void **state)
{
    (void)state;
    struct archive archive = {&archive_methods, L"", COMPILE_FIRST};
    const char *source = "#include \"same.h\"\n#include \"b\\\\same.h\"\n#include <same.h>\n"
                         "static const int two = 0\n#include \"plus.h\"\n#include \"./plus.h\"\n;\n"
                         "_Static_assert(two == 2, \"\");\n" MAIN;
    void *result = hold(
        compile(text_of(source), ARGUMENTS(L"-Tcs_6_0", L"-Ia/", L"/DX=1.0", L"-H"), &archive));
    assert_same_object(result, PLAIN_WITH(L""));
    assert_int_equal(
        wcscmp(archive.asked, L"./same.h ./a/same.h ./a/own.h ./b/same.h ./b/own.h ./plus.h "), 0);
    assert_true(output_has(result, REMARKS, "[a/own.h]"));

    archive = (struct archive){&archive_methods, L"", SERVE};
    result = hold(compile(text_of("#include <plus.h>\n"), ARGUMENTS(L"-P", L"-I", L""), &archive));
    assert_true(output_has(result, HLSL, "+ 1"));
    result = hold(compile(text_of("#include \"odd.h\"\n"), ARGUMENTS(L"-P"), &archive));
    assert_true(output_has(result, ERRORS, "encoding"));
    result =
        hold(compile(text_of(PLAIN), ARGUMENTS(L"-Tcs_6_0", L"-setprivate", L"private"), &archive));
    struct text object = content(output(result, OBJECT));
    assert_memory_equal((const char *)object.bytes + object.size - 5, "\xff\xfe\0\0\0", 5);

    /* The disk is reached only through a handler. */
    struct text on_disk = text_of("#if __has_include(\"Makefile\")\nfound\n#endif\n");
    OK(CALL(utils, UTILS_HANDLER, slot()));
    void *handlers[] = {last(), &archive, NULL};
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        assert_int_equal(
            output_has(hold(compile(on_disk, ARGUMENTS(L"-P"), handlers[i])), HLSL, "found"),
            i == 0);
    OK(CALL(handlers[0], LOAD, L"./Makefile", slot()));
    GIVES(COM_FILE_NOT_FOUND, CALL(handlers[0], LOAD, L"./absent", slot()));
}

static void a_death_fails_one_result(void **state)
{
    (void)state;
    struct archive archive = {&archive_methods, L"", KILL_WORKERS};
    void *result = hold(compile(text_of("#include \"plus.h\"\n"), ARGUMENTS(L"-P"), &archive));
    GIVES(COM_FAIL, status_of(result));
    assert_true(output_has(result, ERRORS, "the worker died"));
    /* Another that was killed may not have gone yet. */
    int tries = 0;
    while (status_of(PLAIN_WITH(L"")) != COM_OK)
        assert_true(++tries < 8);

#ifndef _WIN32 /* which has no fork() */
    pid_t child = fork();
    if (child == 0)
        _exit(status_of(compile(text_of(PLAIN), ARGUMENTS(L"-Tcs_6_0"), NULL)) != COM_OK);
    int status;
    assert_true(waitpid(child, &status, 0) == child && status == 0);
#endif
}

static void COM_CALL note_free(void *self, void *block)
{
    ((void **)self)[1] = block;
}

static com_ulong COM_CALL ignore_count(void *self)
{
    return self != NULL;
}

static void blobs_know_their_encodings(void **state)
{
    (void)state;
    void *text = hold(copy_blob((struct text){"\xef\xbb\xbf"
                                              "é😀",
                                              9, UTF8}));
    assert_true(are_equal(content(text), (struct text){"é😀", 7, 0}));
    GIVES(6, CALL(hold(com_query(text, IID_BLOB_UTF8)), BLOB_LENGTH, 0));
    OK(CALL(utils, UTILS_WIDE, text, slot()));
    assert_true(are_equal(content(last()), (struct text){L"é😀", sizeof L"é😀", 0}));
    void *marked = hold(copy_blob((struct text){"\xfe\xff\0\xe9\xd8\x3d\xde\0", 8, 0}));
    assert_null(com_query(marked, IID_BLOB_UTF8));
    OK(CALL(utils, UTILS_UTF8, marked, slot()));
    assert_true(are_equal(content(last()), content(text)));
    void *latin = hold(copy_blob((struct text){"\xe9", 1, 1252}));
    GIVES(COM_BAD_ENCODING, CALL(utils, UTILS_UTF8, latin, slot()));

    OK(CALL(utils, UTILS_SLICE, text, 2, 4, slot()));
    assert_true(are_equal(content(last()), text_of("😀")));
    GIVES(COM_INVALID_ARGUMENT, CALL(utils, UTILS_SLICE, text, UINT32_MAX, 2, slot()));
    OK(CALL(utils, UTILS_STREAM, text, slot()));
    char bytes[8] = "";
    com_ulong count;
    OK(CALL(last(), STREAM_SEEK, -4, 2, NULL));
    GIVES(COM_FALSE, CALL(last(), STREAM_READ, bytes, sizeof bytes, &count));
    assert_string_equal(bytes, "😀");
    GIVES(COM_INVALID_ARGUMENT, CALL(last(), STREAM_SEEK, -1, 0, NULL));

    static const struct {
        struct unknown_methods unknown;
        void *unused[2];
        void(COM_CALL *free)(void *, void *);
    } methods = {{NULL, ignore_count, ignore_count}, {0}, note_free};
    const void *allocator[2] = {&methods};
    void *moved;
    OK(CALL(utils, UTILS_MOVE, bytes, allocator, 4, 0, &moved));
    assert_null(allocator[1]);
    com_release(moved);
    assert_ptr_equal(allocator[1], bytes);
}

static void *root_signature(const wchar_t *macro)
{
    void *result = hold(compile(text_of(PLAIN), ARGUMENTS(L"-Trootsig_1_1", L"-E", macro), NULL));
    void *reader = hold(create(CLSID_CONTAINER_REFLECTION, IID_CONTAINER_REFLECTION));
    OK(CALL(reader, LOAD, output(result, OBJECT)));
    OK(CALL(reader, READER_CONTENT, 0, slot()));
    return last();
}

static void containers_are_read_rebuilt_and_signed(void **state)
{
    (void)state;
    void *object = output(PLAIN_WITH(L""), OBJECT);
    void *reader = hold(create(CLSID_CONTAINER_REFLECTION, IID_CONTAINER_REFLECTION));
    uint32_t index, kind;
    GIVES(COM_INVALID_STATE, CALL(reader, READER_COUNT, &index));
    OK(CALL(reader, LOAD, object));
    GIVES(COM_NOT_FOUND, CALL(reader, READER_FIND, TAG("RTS0"), &index));
    OK(CALL(reader, READER_FIND, TAG("DXIL"), &index));
    OK(CALL(reader, READER_KIND, index, &kind));
    assert_int_equal(kind, TAG("DXIL"));
    GIVES(COM_BOUNDS, CALL(reader, READER_KIND, index + 1, &kind));
    OK(CALL(reader, READER_REFLECT, index, com_guid(IID_SHADER_REFLECTION), slot()));

    void *builder = hold(create(CLSID_CONTAINER_BUILDER, IID_CONTAINER_BUILDER));
    void *fitting = root_signature(L"RS"), *unfitting = root_signature(L"OTHER");
    OK(CALL(builder, LOAD, object));
    GIVES(COM_INVALID_ARGUMENT, CALL(builder, BUILDER_REMOVE, TAG("DXIL")));
    OK(CALL(builder, BUILDER_REMOVE, TAG("STAT")));
    OK(CALL(builder, BUILDER_SERIALIZE, slot()));
    void *stripped = last();
    assert_same_object(stripped, PLAIN_WITH(L"-Qstrip_reflect"));
    OK(CALL(builder, BUILDER_ADD, TAG("RTS0"), unfitting));
    GIVES(COM_DUPLICATE_PART, CALL(builder, BUILDER_ADD, TAG("RTS0"), fitting));
    OK(CALL(builder, BUILDER_SERIALIZE, slot()));
    GIVES(COM_BAD_ROOT_SIGNATURE, status_of(last()));
    OK(CALL(builder, BUILDER_REMOVE, TAG("RTS0")));
    OK(CALL(builder, BUILDER_ADD, TAG("RTS0"), fitting));
    OK(CALL(builder, BUILDER_SERIALIZE, slot()));
    assert_true(has_part(output(last(), OBJECT), "RTS0"));

    void *validator = hold(create(CLSID_VALIDATOR, IID_VALIDATOR));
    void *copy = hold(copy_blob(content(object)));
    char *bytes = (char *)content(copy).bytes;
    memset(bytes + 4, 0, 16);
    for (uint32_t in_place = 0; in_place < 2; in_place++) {
        OK(CALL(validator, VALIDATE, copy, in_place, slot()));
        assert_true(are_equal(content(output(last(), OBJECT)), content(object)));
        assert_int_equal(are_equal(content(copy), content(object)), in_place);
    }
    bytes[32 + 4 * (index + 1) + 8] ^= 1; /* claims a feature that it does not use */
    OK(CALL(validator, VALIDATE, copy, 0, slot()));
    GIVES(COM_VALIDATION_FAILED, status_of(last()));
    assert_true(output_has(last(), ERRORS, "SFI0"));
    assert_non_null(output(last(), OBJECT));
    for (size_t size = 0; size < 200; size += 19) {
        void *cut = hold(copy_blob((struct text){bytes, size, 0}));
        GIVES(COM_INVALID_ARGUMENT, CALL(reader, LOAD, cut));
        OK(CALL(validator, VALIDATE, cut, 1, slot()));
        GIVES(COM_BAD_CONTAINER, status_of(last()));
    }
}

static void nulls_are_refused(void **state)
{
    (void)state;
    /* The slots from which on, and up to which, every method needs a pointer. */
    static const struct {
        uint8_t class_id, iid, first, last;
    } interfaces[] = {
        {CLSID_COMPILER, IID_COMPILER_3, 3, 4},
        {CLSID_COMPILER, IID_COMPILER_2, 3, 6},
        {CLSID_COMPILER, IID_VERSION_INFO_2, 3, 5},
        {CLSID_COMPILER, IID_VERSION_INFO_3, 3, 3},
        {CLSID_UTILS, IID_UTILS, 3, 15},
        {CLSID_UTILS, IID_LIBRARY, 3, 12},
        {CLSID_VALIDATOR, IID_VALIDATOR_2, 3, 4},
        {CLSID_CONTAINER_REFLECTION, IID_CONTAINER_REFLECTION, 4, 8},
        {CLSID_CONTAINER_BUILDER, IID_CONTAINER_BUILDER, 3, 6},
    };
    for (size_t i = 0; i < COUNT_OF(interfaces); i++) {
        void *object = hold(create(interfaces[i].class_id, interfaces[i].iid));
        GIVES(COM_POINTER, CALL(object, QUERY, NULL));
        for (unsigned method = interfaces[i].first; method <= interfaces[i].last; method++)
            assert_true(CALL(object, method, NULL) < 0);
    }
    GIVES(COM_NO_INTERFACE, DxcCreateInstance(NULL, NULL, slot()));
    GIVES(COM_NO_INTERFACE, DxcCreateInstance(com_guid(CLSID_UTILS), com_guid(IID_BLOB), slot()));
    GIVES(COM_POINTER, DxcCreateInstance(com_guid(CLSID_UTILS), com_guid(IID_UTILS), NULL));

    void *compiler = hold(create(CLSID_COMPILER, IID_COMPILER_3));
    const struct guid *iid = com_guid(IID_RESULT);
    struct text source = text_of(PLAIN), nowhere = {NULL, 4, 0}, empty = {0};
    const wchar_t *const *arguments = ARGUMENTS(L"-P");
    GIVES(COM_INVALID_ARGUMENT, CALL(compiler, COMPILE, &source, arguments, 2, NULL, iid, slot()));
    GIVES(COM_INVALID_ARGUMENT, CALL(compiler, COMPILE, &source, NULL, 1, NULL, iid, slot()));
    GIVES(COM_INVALID_ARGUMENT, CALL(compiler, COMPILE, &nowhere, arguments, 1, NULL, iid, slot()));
    OK(status_of(hold(compile(empty, arguments, NULL))));
    assert_non_null(content(output(last(), HLSL)).bytes);
    OK(CALL(compiler, DISASSEMBLE, &empty, iid, slot()));
    void *result = last();
    GIVES(COM_BAD_CONTAINER, status_of(result));
    GIVES(COM_INVALID_ARGUMENT, CALL(result, RESULT_OUTPUT, UINT32_MAX, iid, slot(), NULL));
    GIVES(COM_INVALID_ARGUMENT, status_of(PLAIN_WITH(L"-D")));
    void *list = hold(create(CLSID_COMPILER_ARGS, IID_COMPILER_ARGS));
    for (unsigned method = ARGUMENTS_ADD; method <= ARGUMENTS_ADD_DEFINES; method++)
        GIVES(COM_INVALID_ARGUMENT, CALL(list, method, NULL, 1));
}

#define TEST(name) cmocka_unit_test_teardown(name, release_held)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_output_is_given_and_named),
        TEST(arguments_come_in_any_habit),
        TEST(texts_come_and_go_in_any_encoding),
        TEST(the_older_compiler_agrees),
        TEST(handlers_are_asked_once_for_each_path),
        TEST(a_death_fails_one_result),
        TEST(blobs_know_their_encodings),
        TEST(containers_are_read_rebuilt_and_signed),
        TEST(nulls_are_refused),
    };
    utils = create(CLSID_UTILS, IID_UTILS);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    com_release(utils);
    return failures;
}
