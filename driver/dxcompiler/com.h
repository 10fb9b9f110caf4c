/* com.h: the object model behind DXC's interfaces, as C++ callers see it on Windows and elsewhere.
 *
 * A caller's interface pointer is a `struct com_object`, whose first word points to a table of
 * methods. Each method takes that pointer as `self`. Counting references is safe from any thread.
 */
#ifndef HLSL_DRIVER_DXCOMPILER_COM_H
#define HLSL_DRIVER_DXCOMPILER_COM_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Text is wchar_t: UTF-16 on Windows and UTF-32 elsewhere. */
#ifdef _WIN32
#define COM_CALL __stdcall
#define COM_EXPORT __declspec(dllexport)
typedef int32_t com_bool;
typedef uint32_t com_ulong;
#else
#define COM_CALL
#define COM_EXPORT __attribute__((visibility("default")))
typedef bool com_bool;
typedef size_t com_ulong;
#endif

typedef int32_t hresult; /* negative for a failure */

#define COM_OK ((hresult)0)
#define COM_FALSE ((hresult)1)
#define COM_BOUNDS ((hresult)0x8000000B)
#define COM_NOT_IMPLEMENTED ((hresult)0x80004001)
#define COM_NO_INTERFACE ((hresult)0x80004002)
#define COM_POINTER ((hresult)0x80004003)
#define COM_FAIL ((hresult)0x80004005)
#define COM_FILE_NOT_FOUND ((hresult)0x80070002)
#define COM_ACCESS_DENIED ((hresult)0x80070005)
#define COM_OUT_OF_MEMORY ((hresult)0x8007000E)
#define COM_INVALID_ARGUMENT ((hresult)0x80070057)
#define COM_INVALID_STATE ((hresult)0x8007139F)
#define COM_VALIDATION_FAILED ((hresult)0x80AA0009)
#define COM_BAD_ENCODING ((hresult)0x80AA000C)
#define COM_BAD_CONTAINER ((hresult)0x80AA000D)
#define COM_BAD_METADATA ((hresult)0x80AA000F)
#define COM_DUPLICATE_PART ((hresult)0x80AA0011)
#define COM_MISSING_PART ((hresult)0x80AA0012)
#define COM_BAD_ROOT_SIGNATURE ((hresult)0x80AA0014)
#ifdef _WIN32
#define COM_NOT_FOUND ((hresult)0x80070490)
#else
#define COM_NOT_FOUND ((hresult)0x8007005F)
#endif

struct guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
};

#define COM_IDS(X) /* interfaces, then classes; a GUID's last two groups are one number */ \
    X(IID_UNKNOWN, 0x00000000, 0x0000, 0x0000, 0xc000000000000046)                         \
    X(IID_NO_MARSHAL, 0xecc8691b, 0xc1db, 0x4dc0, 0x855e65f6c551af49)                      \
    X(IID_SEQUENTIAL_STREAM, 0x0c733a30, 0x2a1c, 0x11ce, 0xade500aa0044773d)               \
    X(IID_STREAM, 0x0000000c, 0x0000, 0x0000, 0xc000000000000046)                          \
    X(IID_BLOB, 0x8ba5fb08, 0x5195, 0x40e2, 0xac580d989c3a0102)                            \
    X(IID_BLOB_ENCODING, 0x7241d424, 0x2646, 0x4191, 0x97c098e96e42fc68)                   \
    X(IID_BLOB_WIDE, 0xa3f84eab, 0x0faa, 0x497e, 0xa39cee6ed60b2d84)                       \
    X(IID_BLOB_UTF8, 0x3da636c9, 0xba71, 0x4024, 0xa30130cbf125305b)                       \
    X(IID_INCLUDE_HANDLER, 0x7f61fc7d, 0x950d, 0x467f, 0xb3e33c02fb49187c)                 \
    X(IID_COMPILER_ARGS, 0x73effe2a, 0x70dc, 0x45f8, 0x9690eff64c02429d)                   \
    X(IID_LIBRARY, 0xe5204dc7, 0xd18c, 0x4c3c, 0xbdfb851673980fe7)                         \
    X(IID_UTILS, 0x4605c4cb, 0x2019, 0x492a, 0xada465f20bb7d67f)                           \
    X(IID_OPERATION_RESULT, 0xcedb484a, 0xd4e9, 0x445a, 0xb991ca21ca157dc2)                \
    X(IID_RESULT, 0x58346cda, 0xdde7, 0x4497, 0x94616f87af5e0659)                          \
    X(IID_COMPILER, 0x8c210bf3, 0x011f, 0x4422, 0x8d706f9acb8db617)                        \
    X(IID_COMPILER_2, 0xa005a9d9, 0xb8bb, 0x4594, 0xb5c90e633bec4d37)                      \
    X(IID_COMPILER_3, 0x228b4687, 0x5a6a, 0x4730, 0x900c9702b2203f54)                      \
    X(IID_VALIDATOR, 0xa6e82bd2, 0x1fd7, 0x4826, 0x98112857e797f49a)                       \
    X(IID_VALIDATOR_2, 0x458e1fd1, 0xb1b2, 0x4750, 0xa6e19c10f03bed92)                     \
    X(IID_CONTAINER_BUILDER, 0x334b1f50, 0x2292, 0x4b35, 0x99a125588d8c17fe)               \
    X(IID_CONTAINER_REFLECTION, 0xd2c21b26, 0x8350, 0x4bdc, 0x976a331ce6f4c54c)            \
    X(IID_VERSION_INFO, 0xb04f5b50, 0x2059, 0x4f12, 0xa8ffa1e0cde1cc7e)                    \
    X(IID_VERSION_INFO_2, 0xfb6904c4, 0x42f0, 0x4b62, 0x9c46983af7da7c83)                  \
    X(IID_VERSION_INFO_3, 0x5e13e843, 0x9d25, 0x473c, 0x9ad203b2d0b44b1e)                  \
    X(IID_SHADER_REFLECTION, 0x5a58797d, 0xa72c, 0x478d, 0x8ba2efc6b0efe88e)               \
    X(IID_SHADER_REFLECTION_11, 0x0a233719, 0x3960, 0x4578, 0x9d7c203b8b1d9cc1)            \
    X(IID_SHADER_REFLECTION_11_1, 0x8d536ca1, 0x0cca, 0x4956, 0xa837786963755584)          \
    X(IID_LIBRARY_REFLECTION, 0x8e349d19, 0x54db, 0x4a56, 0x9dc9119d87bdb804)              \
    X(CLSID_COMPILER, 0x73e22d93, 0xe6ce, 0x47f3, 0xb5bff0664f39c1b0)                      \
    X(CLSID_COMPILER_ARGS, 0x3e56ae82, 0x224d, 0x470f, 0xa1a1fe3016ee9f9d)                 \
    X(CLSID_UTILS, 0x6245d6af, 0x66e0, 0x48fd, 0x80b44d271796748c)                         \
    X(CLSID_VALIDATOR, 0x8ca3e215, 0xf728, 0x4cf3, 0x8cdd88af917587a1)                     \
    X(CLSID_CONTAINER_BUILDER, 0x94134294, 0x411f, 0x4574, 0xb4d08741e25240d2)             \
    X(CLSID_CONTAINER_REFLECTION, 0xb9f54489, 0x55b8, 0x400c, 0xba3a1675e4728b91)

#define AS_ENUM(name, ...) name,
enum com_id {
    COM_IDS(AS_ENUM) COM_UNKNOWN_ID
};
#undef AS_ENUM

#define COM_BIT(id) (UINT64_C(1) << (id))

const struct guid *com_guid(enum com_id id);

/* COM_UNKNOWN_ID for any other, and for NULL. */
enum com_id com_identify(const struct guid *guid);

/* Every table of methods starts with this one. */
struct unknown_methods {
    hresult(COM_CALL *query)(void *self, const struct guid *iid, void **result);
    com_ulong(COM_CALL *retain)(void *self);
    com_ulong(COM_CALL *release)(void *self);
};

/* The first member of what it stands for. Interfaces that do not extend one another need a table
 * each: the further ones are faces, which share the count and the identity of their owner. */
struct com_object {
    const void *methods;
    uint64_t interfaces; /* COM_BIT() of each that `methods` serves */
    struct com_object *owner, *next_face;
    atomic_uint references;
    void (*clear)(void *self);
};

hresult COM_CALL com_object_query(void *self, const struct guid *iid, void **result);
com_ulong COM_CALL com_object_retain(void *self);
com_ulong COM_CALL com_object_release(void *self);
#define UNKNOWN_METHODS                                         \
    {                                                           \
        com_object_query, com_object_retain, com_object_release \
    }

/* Stands for any method that is not implemented. Its caller removes the arguments. */
_Static_assert(sizeof(void *) == 8 || sizeof(wchar_t) == 4,
               "on 32-bit Windows the method would have to");
typedef hresult COM_CALL absent_method(void *self);
absent_method com_absent;

/* `size` bytes of zeros that start with an object, which has one reference; NULL without memory.
 * The last release calls `clear`, unless it is NULL, and frees them. */
void *com_new(size_t size, const void *methods, uint64_t interfaces, void (*clear)(void *self));

/* `face` is a member of `owner`. */
void com_add_face(struct com_object *owner, struct com_object *face, const void *methods,
                  uint64_t interfaces);

static inline void *com_owner(void *face)
{
    return ((struct com_object *)face)->owner;
}

/* The rest is for any object, ours or the caller's. */

#define COM_METHODS(type, object) (*(const struct type *const *)(object))

/* NULL if it lacks the interface. */
void *com_query(void *object, enum com_id iid);

/* Both take NULL. The first returns its argument. */
void *com_retain(void *object);
void com_release(void *object);

/* Returns `status`, having cleared any `result`. */
hresult com_refuse(hresult status, void **result);

/* These pass a reference on to the caller; the second, as one to the interface `iid`. NULL is taken
 * to mean that there was no memory for the object. */
hresult com_give(void *object, void **result);
hresult com_hand_over(void *object, const struct guid *iid, void **result);

#endif
