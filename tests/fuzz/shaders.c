/* shaders.c: the harnesses of what holds a shader: source, IR, objects and root signatures. */
#include "compiler/ir/text/text.h"
#include "driver/text.h"
#include "targets/dxil/container.h"
#include "targets/dxil/root_signature.h"
#include "targets/dxil/validate/validate.h"
#include "tests/fuzz/fuzz.h"

static void check_container(struct arena *arena, const struct buffer *object)
{
    const struct violation *violation = validate_container(arena, object->bytes, object->size);
    if (violation != NULL)
        finding("hlsl-val: %s", violation->message);
}

/* Inline SPIR-V and -Vd leave validity to the author. */
static void check_object(struct driver *driver, const struct plan *plan, const char *source,
                         const struct buffer *object)
{
    if (plan->request.goal != GOAL_OBJECT || target_option(&plan->request.target, "Vd") != NULL)
        return;
    if (text_equal(plan->target->name, "dxil"))
        check_container(driver->arena, object);
    if (!option_given(&plan->options, OPTION_SPIRV) || strstr(source, "ext_") != NULL ||
        strstr(source, "Spirv") != NULL)
        return;
    const char *objection = spirv_objection(driver->arena, object, &plan->options);
    if (objection != NULL)
        finding("spirv-val: %s", objection);
}

static bool compile_with(struct driver *driver, const char *source, const char *options)
{
    const struct config *config = shipped_config();
    text_list arguments = text_split(driver->arena, options, " ");
    struct plan plan = {0};
    if (!options_parse(driver, &arguments, &plan.options))
        return false;
    plan.options.input = INPUT_PATH;
    if (!plan_select(driver, config, &plan) || !plan_request(driver, config, &plan))
        return false;
    plan.request.verify_ir = true;
    plan.request.wants[SIDE_DISASSEMBLY] = plan.request.wants[SIDE_REFLECTION_JSON] =
        strlen(source) % 5 == 0;
    struct product product;
    if (!plan_compile(driver, &plan, &product))
        return false;
    check_object(driver, &plan, source, &product.output);
    return true;
}

/* The rest of the first line that has the mark, or NULL. */
static const char *directive(struct arena *arena, const char *source, const char *mark)
{
    const char *start = strstr(source, mark);
    if (start == NULL)
        return NULL;
    start += strlen(mark);
    return arena_text(arena, start, strcspn(start, "\r\n"));
}

/* The input has the form of a shader test. Its size chooses the level and the first target. */
bool fuzz_source(struct driver *driver, const struct file_content *input)
{
    static const char targets[2][40] = {"", "-spirv -fspv-target-env=vulkan1.3"};
    const char *source = input->bytes;
    const char *own = directive(driver->arena, source, "// run:");
    const char *shared = directive(driver->arena, source, "// options:");
    const char *common = input->size % 3 == 0 ? "-T cs_6_0 -Od" : "-T cs_6_0";
    if (own != NULL)
        return compile_with(driver, source, arena_printf(driver->arena, "%s %s", common, own));
    bool is_accepted = true;
    for (size_t i = 0; i < COUNT_OF(targets) && is_accepted; i++)
        is_accepted = compile_with(driver, source,
                                   arena_printf(driver->arena, "%s %s %s", common,
                                                targets[(input->size + i) % COUNT_OF(targets)],
                                                shared != NULL ? shared : ""));
    return is_accepted;
}

/* As hlsl-as does, for the target that the text names. */
bool fuzz_ir(struct driver *driver, const struct file_content *input)
{
    struct context context;
    context_init(&context, driver->arena);
    const struct ir_module *head = ir_read_head(&context, INPUT_PATH, input->bytes, input->size);
    context_free(&context);
    if (head == NULL)
        return false;
    bool is_dxil = text_starts_with(head->settings.triple, "dxil");
    struct compile_request request = {.path = INPUT_PATH, .target = head->settings};
    request.goal = input->size % 8 == 0 ? GOAL_OPTIMIZED_IR : GOAL_OBJECT;
    struct compile_result result;
    compile_ir(&request, &(struct ir_input){.text = input->bytes, .size = input->size},
               &driver->files, target_find(is_dxil ? "dxil" : "spirv"), &result);
    struct product product;
    return take_product(driver, &result, &product);
}

/* Few mutations would get past the digest, so a container is signed again first. */
bool fuzz_container(struct driver *driver, const struct file_content *input)
{
    struct arena *arena = driver->arena;
    struct container container;
    if (container_read(arena, exact_bytes(arena, input), input->size, &container) == NULL) {
        bool can_write = true;
        for (uint32_t i = 0; i + 1 < container.count; i++)
            can_write &= container.parts[i].content.size % sizeof(uint32_t) == 0;
        struct buffer object = {.arena = arena};
        if (can_write) {
            container_write(&object, container.parts, container.count);
            sandbox_serve(
                &(struct file_content){.bytes = (char *)object.bytes, .size = object.size});
        }
    }
    struct compile_request request = {.path = INPUT_PATH};
    struct compile_result result;
    struct product product;
    validate_object(&request, &driver->files, &result);
    take_product(driver, &result, &product);
    memset(request.wants, true, sizeof request.wants);
    inspect_object(&request, &driver->files, &result);
    return take_product(driver, &result, &product);
}

static void check_round_trip(struct context *context, const struct root_signature *signature)
{
    struct buffer first = {.arena = context->arena}, second = first;
    root_signature_write(signature, &first);
    signature = root_signature_read(context, &first);
    if (signature == NULL)
        finding("a root signature that was written is refused: %s",
                VEC_LAST(&context->diag.list).message);
    root_signature_write(signature, &second);
    if (first.size != second.size || memcmp(first.bytes, second.bytes, first.size) != 0)
        finding("a root signature changes when it is read and written");
}

/* The binary form starts with its version, which is no letter. */
bool fuzz_root_signature(struct driver *driver, const struct file_content *input)
{
    struct context context;
    context_init(&context, driver->arena);
    struct buffer part = {.bytes = (uint8_t *)exact_bytes(driver->arena, input),
                          .size = input->size};
    const struct root_signature *signature =
        (uint8_t)input->bytes[0] < '\t'
            ? root_signature_read(&context, &part)
            : root_signature_parse(&context, input->bytes, NO_LOC, input->size % 4 != 0,
                                   strstr(input->bytes, "LOCAL") != NULL);
    if (signature != NULL) {
        check_round_trip(&context, signature);
        static const struct register_use uses[] = {
            {"constants", NO_LOC, 'b', 0, 0, 0, false},
            {"textures", NO_LOC, 't', 0, 1, UINT32_MAX, true},
        };
        root_signature_check_uses(&context, signature, STAGE_PIXEL, uses, COUNT_OF(uses));
    }
    context_free(&context);
    return signature != NULL;
}
