/* exports.c: the library's two functions. */
#include "driver/dxcompiler/classes.h"

COM_EXPORT hresult COM_CALL DxcCreateInstance(const struct guid *class_id, const struct guid *iid,
                                              void **result)
{
    if (result == NULL)
        return COM_POINTER;
    switch (com_identify(class_id)) {
    case CLSID_COMPILER:
        return com_hand_over(compiler_new(), iid, result);
    case CLSID_COMPILER_ARGS:
        return com_hand_over(arguments_new(), iid, result);
    case CLSID_CONTAINER_BUILDER:
        return com_hand_over(container_builder_new(), iid, result);
    case CLSID_CONTAINER_REFLECTION:
        return com_hand_over(container_reader_new(), iid, result);
    case CLSID_UTILS:
        return com_hand_over(utils_new(), iid, result);
    case CLSID_VALIDATOR:
        return com_hand_over(validator_new(), iid, result);
    default:
        return com_refuse(COM_NO_INTERFACE, result);
    }
}

/* What a compilation needs is in a worker's memory, so the caller's allocator has no use. */
COM_EXPORT hresult COM_CALL DxcCreateInstance2(void *allocator, const struct guid *class_id,
                                               const struct guid *iid, void **result)
{
    (void)allocator;
    return DxcCreateInstance(class_id, iid, result);
}
