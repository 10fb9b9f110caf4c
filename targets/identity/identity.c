/* identity.c: it generates no code, and its capabilities are the configuration's. */
#include "targets/identity/identity.h"

#include "compiler/ir/text/text.h"

static void emit(struct context *context, struct ir_module *module, struct buffer *object,
                 struct side_outputs *sides)
{
    (void)context;
    (void)sides;
    ir_print(object, module);
}

static void disassemble(struct context *context, const uint8_t *object, size_t size,
                        struct buffer *text)
{
    (void)context;
    buffer_append(text, object, size);
}

const struct target identity_target = {
    .name = "identity",
    .extension = "ir",
    .emit = emit,
    .magic = {'h', 'l', 's', 'l'},
    .disassemble = disassemble,
};
