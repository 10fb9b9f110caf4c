/* compiler.c: IDxcCompiler3, and the older IDxcCompiler and IDxcCompiler2. The object has no state,
 * so threads may share one. */
#include "compiler/support/os_host.h"
#include "driver/dxcompiler/classes.h"
#include "driver/dxcompiler/compilation.h"
#include "driver/dxcompiler/result.h"

struct compiler {
    struct com_object object, older;
    struct version_faces version;
};

static bool check_call(const struct dxc_buffer *input, const struct guid *iid, void **result)
{
    enum com_id wanted = com_identify(iid);
    if (result != NULL)
        *result = NULL;
    return result != NULL && input != NULL && (input->bytes != NULL || input->size == 0) &&
           (wanted == IID_RESULT || wanted == IID_OPERATION_RESULT);
}

static hresult COM_CALL compile(void *self, const struct dxc_buffer *source,
                                const wchar_t *const *arguments, uint32_t count, void *handler,
                                const struct guid *iid, void **result)
{
    (void)self;
    if (!check_call(source, iid, result))
        return COM_INVALID_ARGUMENT;
    struct command command = {.arguments = arguments, .argument_count = count};
    return run_compilation(
        &(struct compilation){.source = *source, .command = command, .handler = handler}, result);
}

static hresult COM_CALL disassemble(void *self, const struct dxc_buffer *object,
                                    const struct guid *iid, void **result)
{
    (void)self;
    return check_call(object, iid, result) ? run_disassembly(*object, result)
                                           : COM_INVALID_ARGUMENT;
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *compile)(void *, const struct dxc_buffer *, const wchar_t *const *, uint32_t,
                               void *, const struct guid *, void **);
    hresult(COM_CALL *disassemble)(void *, const struct dxc_buffer *, const struct guid *, void **);
} methods = {UNKNOWN_METHODS, compile, disassemble};

static hresult compile_blob(void *source, struct compilation compilation, void **result)
{
    if (source == NULL || result == NULL)
        return com_refuse(COM_INVALID_ARGUMENT, result);
    *result = NULL;
    compilation.source = blob_content(source);
    return run_compilation(&compilation, result);
}

/* False if memory runs out. */
static bool give_debug_name(const struct dxc_result *result, wchar_t **name)
{
    *name = NULL;
    if (result == NULL || result->names[OUT_PDB] == NULL)
        return true;
    struct dxc_buffer text = blob_content(result->names[OUT_PDB]);
    *name = os_copy_for_host(text.bytes, text.size);
    return *name != NULL;
}

static hresult COM_CALL compile_with_debug(void *self, void *source, const wchar_t *name,
                                           const wchar_t *entry_point, const wchar_t *profile,
                                           const wchar_t *const *arguments, uint32_t count,
                                           const struct dxc_define *defines, uint32_t define_count,
                                           void *handler, void **result, wchar_t **debug_name,
                                           void **debug_data)
{
    (void)self;
    struct command command = {name, entry_point, profile, arguments, count, defines, define_count};
    hresult status = compile_blob(source,
                                  (struct compilation){.command = command,
                                                       .handler = handler,
                                                       .embeds_debug_data = debug_data == NULL},
                                  result);
    struct dxc_result *made = status == COM_OK ? *result : NULL;
    if (debug_name != NULL && !give_debug_name(made, debug_name)) {
        com_release(made);
        status = com_refuse(COM_OUT_OF_MEMORY, result);
    }
    if (debug_data != NULL)
        *debug_data = status == COM_OK ? com_retain(made->outputs[OUT_PDB]) : NULL;
    return status;
}

static hresult COM_CALL compile_older(void *self, void *source, const wchar_t *name,
                                      const wchar_t *entry_point, const wchar_t *profile,
                                      const wchar_t *const *arguments, uint32_t count,
                                      const struct dxc_define *defines, uint32_t define_count,
                                      void *handler, void **result)
{
    return compile_with_debug(self, source, name, entry_point, profile, arguments, count, defines,
                              define_count, handler, result, NULL, NULL);
}

static hresult COM_CALL preprocess(void *self, void *source, const wchar_t *name,
                                   const wchar_t *const *arguments, uint32_t count,
                                   const struct dxc_define *defines, uint32_t define_count,
                                   void *handler, void **result)
{
    (void)self;
    struct command command = {name, NULL, NULL, arguments, count, defines, define_count};
    return compile_blob(
        source,
        (struct compilation){.command = command, .handler = handler, .only_preprocesses = true},
        result);
}

static hresult COM_CALL disassemble_older(void *self, void *object, void **text)
{
    (void)self;
    if (object == NULL || text == NULL)
        return com_refuse(COM_INVALID_ARGUMENT, text);
    void *handle;
    hresult status = run_disassembly(blob_content(object), &handle);
    if (status != COM_OK)
        return com_refuse(status, text);
    struct dxc_result *result = handle;
    *text = com_retain(result->outputs[OUT_DISASSEMBLY]);
    status = result->status;
    com_release(result);
    return status;
}

static const struct {
    struct unknown_methods unknown;
    hresult(COM_CALL *compile)(void *, void *, const wchar_t *, const wchar_t *, const wchar_t *,
                               const wchar_t *const *, uint32_t, const struct dxc_define *,
                               uint32_t, void *, void **);
    hresult(COM_CALL *preprocess)(void *, void *, const wchar_t *, const wchar_t *const *, uint32_t,
                                  const struct dxc_define *, uint32_t, void *, void **);
    hresult(COM_CALL *disassemble)(void *, void *, void **);
    hresult(COM_CALL *compile_with_debug)(void *, void *, const wchar_t *, const wchar_t *,
                                          const wchar_t *, const wchar_t *const *, uint32_t,
                                          const struct dxc_define *, uint32_t, void *, void **,
                                          wchar_t **, void **);
} older_methods = {UNKNOWN_METHODS, compile_older, preprocess, disassemble_older,
                   compile_with_debug};

void *compiler_new(void)
{
    struct compiler *compiler = com_new(sizeof *compiler, &methods, COM_BIT(IID_COMPILER_3), NULL);
    if (compiler == NULL)
        return NULL;
    com_add_face(&compiler->object, &compiler->older, &older_methods,
                 COM_BIT(IID_COMPILER) | COM_BIT(IID_COMPILER_2));
    add_version_faces(&compiler->object, &compiler->version);
    return compiler;
}
