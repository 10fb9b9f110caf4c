/* version.c: IDxcVersionInfo. Callers choose features by the numbers, so those are DXIL's; they key
 * their caches by the texts, so those are ours. */
#include "compiler/support/os_host.h"
#include "driver/dxcompiler/classes.h"
#include "targets/dxil/container.h"

static hresult COM_CALL get_numbers(void *self, uint32_t *major, uint32_t *minor)
{
    (void)self;
    if (major == NULL || minor == NULL)
        return COM_INVALID_ARGUMENT;
    *major = 1;
    *minor = NEWEST_VALIDATOR;
    return COM_OK;
}

static hresult COM_CALL get_flags(void *self, uint32_t *flags)
{
    (void)self;
    if (flags == NULL)
        return COM_INVALID_ARGUMENT;
    *flags = 0;
    return COM_OK;
}

static hresult give_text(const char *text, char **copy)
{
    if (copy == NULL)
        return COM_INVALID_ARGUMENT;
    *copy = os_copy_for_host(text, strlen(text) + 1);
    return *copy != NULL ? COM_OK : COM_OUT_OF_MEMORY;
}

static hresult COM_CALL get_commit(void *self, uint32_t *count, char **hash)
{
    (void)self;
    if (count == NULL)
        return COM_INVALID_ARGUMENT;
    *count = 0;
    return give_text(PACKAGE_VERSION, hash);
}

static hresult COM_CALL get_text(void *self, char **text)
{
    (void)self;
    return give_text("hlsl-driver " PACKAGE_VERSION, text);
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *numbers)(void *, uint32_t *, uint32_t *);
    hresult(COM_CALL *flags)(void *, uint32_t *);
    hresult(COM_CALL *commit)(void *, uint32_t *, char **);
} number_methods = {UNKNOWN_METHODS, get_numbers, get_flags, get_commit};

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *text)(void *, char **);
} text_methods = {UNKNOWN_METHODS, get_text};

void add_version_faces(struct com_object *owner, struct version_faces *faces)
{
    com_add_face(owner, &faces->numbers, &number_methods,
                 COM_BIT(IID_VERSION_INFO) | COM_BIT(IID_VERSION_INFO_2));
    com_add_face(owner, &faces->text, &text_methods, COM_BIT(IID_VERSION_INFO_3));
}
