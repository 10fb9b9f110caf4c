/* client.h: calls libdxcompiler by the numbers of its methods, as a binding for another language
 * does, and so apart from the library's own tables. */
#ifndef HLSL_TESTS_DXCOMPILER_CLIENT_H
#define HLSL_TESTS_DXCOMPILER_CLIENT_H

#include "driver/dxcompiler/com.h"

#include <string.h>
#include <wchar.h>

hresult COM_CALL DxcCreateInstance(const struct guid *class_id, const struct guid *iid,
                                   void **result);

enum {
    QUERY
};
enum {
    BLOB_BYTES = 3,
    BLOB_SIZE,
    BLOB_ENCODING,
    BLOB_STRING,
    BLOB_LENGTH
};
enum {
    RESULT_STATUS = 3,
    RESULT_PRIMARY,
    RESULT_ERRORS,
    RESULT_HAS,
    RESULT_OUTPUT,
    RESULT_COUNT,
    RESULT_KIND,
    RESULT_PRIMARY_KIND
};
enum {
    COMPILE = 3,
    DISASSEMBLE
};
enum {
    UTILS_SLICE = 3,
    UTILS_PIN,
    UTILS_MOVE,
    UTILS_COPY,
    UTILS_LOAD,
    UTILS_STREAM,
    UTILS_HANDLER,
    UTILS_UTF8,
    UTILS_WIDE,
    UTILS_PART,
    UTILS_REFLECT,
    UTILS_ARGUMENTS,
    UTILS_PDB
};
enum {
    OBJECT = 1,
    ERRORS,
    PDB,
    HASH,
    DISASSEMBLY,
    HLSL,
    TEXT,
    REFLECTION,
    ROOT_SIGNATURE,
    REMARKS = 11
};

enum {
    UTF16 = 1200,
    UTF8 = 65001
};

struct text {
    const void *bytes;
    size_t size;
    uint32_t code_page;
};

/* On the machines that the library supports, every argument takes a word, and spare ones do no
 * harm. */
enum {
    MAX_WORDS = 12
};
typedef uintptr_t word;
typedef word COM_CALL any_method(void *, word, word, word, word, word, word, word, word, word, word,
                                 word, word);

static inline word call_method(void *object, unsigned slot, const word w[MAX_WORDS])
{
    any_method *method = (*(any_method *const **)object)[slot];
    return method(object, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11]);
}

static inline hresult as_status(word answer)
{
    return (hresult)answer;
}

#define AS_WORDS(a, b, c, d, e, f, g, h, i, j, k, l, ...)                                       \
    {                                                                                           \
        (word)(a), (word)(b), (word)(c), (word)(d), (word)(e), (word)(f), (word)(g), (word)(h), \
            (word)(i), (word)(j), (word)(k), (word)(l)                                          \
    }
#define CALL(object, slot, ...) \
    as_status(call_method(      \
        object, slot, (const word[])AS_WORDS(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)))

static inline void *create(enum com_id class_id, enum com_id iid)
{
    void *object;
    DxcCreateInstance(com_guid(class_id), com_guid(iid), &object);
    return object;
}

static inline struct text content(void *blob)
{
    const struct {
        struct unknown_methods unknown;
        void *(COM_CALL *bytes)(void *);
        size_t(COM_CALL *size)(void *);
    } *methods = *(const void **)blob;
    return (struct text){methods->bytes(blob), methods->size(blob), 0};
}

static inline struct text text_of(const char *text)
{
    return (struct text){text, strlen(text), 0};
}

static inline bool are_equal(struct text a, struct text b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

static inline hresult status_of(void *result)
{
    hresult status = COM_FAIL;
    CALL(result, RESULT_STATUS, &status);
    return status;
}

/* It lives as long as the result. NULL if there is none. */
static inline void *output(void *result, uint32_t kind)
{
    void *blob;
    CALL(result, RESULT_OUTPUT, kind, com_guid(IID_BLOB), &blob, NULL);
    com_release(blob);
    return blob;
}

static inline bool output_has(void *result, uint32_t kind, const char *text)
{
    return output(result, kind) != NULL && content(output(result, kind)).size != 0 &&
           strstr(content(output(result, kind)).bytes, text) != NULL;
}

#define ARGUMENTS(...) ((const wchar_t *const[]){__VA_ARGS__, NULL})

/* With a compiler of its own, as most callers do. */
static inline void *compile(struct text source, const wchar_t *const *arguments, void *handler)
{
    uint32_t count = 0;
    while (arguments[count] != NULL)
        count++;
    void *compiler = create(CLSID_COMPILER, IID_COMPILER_3), *result;
    CALL(compiler, COMPILE, &source, arguments, count, handler, com_guid(IID_RESULT), &result);
    com_release(compiler);
    return result;
}

static inline void *copy_blob(struct text text)
{
    void *utils = create(CLSID_UTILS, IID_UTILS), *blob;
    CALL(utils, UTILS_COPY, text.bytes, text.size, text.code_page, &blob);
    com_release(utils);
    return blob;
}

/* Engines' handlers often live on the stack, and have no working IUnknown. */
struct handler_methods {
    void *unknown[3];
    hresult(COM_CALL *load)(void *self, const wchar_t *path, void **blob);
};

#endif
