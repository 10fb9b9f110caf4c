/* reflection_test.c: the reflection interfaces under careless callers and damaged bytes. */
#include "driver/dxcompiler/reflection.h"
#include "targets/dxil/container.h"
#include "tests/unit/dxil_fixture.h"

enum {
    MUTATIONS = 1500,
    UNTOUCHED = 0x5a5a5a5a,
};

#define BUFFERS                                                           \
    "struct S { float4x4 m; float3 a[2]; uint low : 3; uint high : 5; };" \
    "cbuffer C : register(b1, space2) { S s; float idle; }; StructuredBuffer<S> b[2];"

static const struct sample shader = {
    STAGE_PIXEL, 6, BUFFERS "float4 main(uint i : I) : SV_Target { return s.m[0] + b[1][i].low; }",
    NULL, NULL};

static const struct sample library = {
    STAGE_LIBRARY, 6, BUFFERS "export float4 f(uint i) { return s.m[0] + b[1][i].low; }", NULL,
    NULL};

static void *reflect(struct context *context, const struct sample *sample, enum com_id iid)
{
    struct buffer object = compile_sample(context->arena, sample);
    void *reflection = NULL;
    assert_int_equal(reflection_create(object.bytes, object.size, com_guid(iid), &reflection),
                     COM_OK);
    memset(object.bytes, 0, object.size); /* none of it may be needed later */
    return reflection;
}

static void a_null_argument_is_refused(void **state)
{
    const struct guid *iid = com_guid(IID_SHADER_REFLECTION);
    void *self = &self;
    assert_int_equal(reflection_create(NULL, 8, iid, &self), COM_INVALID_ARGUMENT);
    assert_null(self);
    assert_int_equal(reflection_create("DXBC", 4, NULL, &self), COM_INVALID_ARGUMENT);
    assert_int_equal(reflection_create("DXBC", 4, iid, NULL), COM_INVALID_ARGUMENT);

    self = reflect(*state, &shader, IID_SHADER_REFLECTION);
    const struct shader_methods *m = COM_METHODS(shader_methods, self);
    assert_int_equal(m->describe(self, NULL), COM_POINTER);
    assert_int_equal(m->binding_at(self, 0, NULL), COM_INVALID_ARGUMENT);
    assert_int_equal(m->binding_named(self, "C", NULL), COM_INVALID_ARGUMENT);
    assert_int_equal(m->binding_named(self, NULL, &(struct binding_desc){0}), COM_INVALID_ARGUMENT);
    assert_int_equal(m->parameter_at[0](self, 0, NULL), COM_INVALID_ARGUMENT);
    assert_int_equal(m->feature_level(self, NULL), COM_POINTER);
    assert_int_equal(m->threads(self, NULL, NULL, NULL), 0);
    void *buffer = m->buffer_named(self, "C"), *variable = m->variable_named(self, "s");
    void *type = COM_METHODS(variable_methods, variable)->type(variable);
    assert_int_equal(COM_METHODS(buffer_methods, buffer)->describe(buffer, NULL), COM_POINTER);
    assert_int_equal(COM_METHODS(variable_methods, variable)->describe(variable, NULL),
                     COM_POINTER);
    assert_int_equal(COM_METHODS(type_methods, type)->describe(type, NULL), COM_POINTER);
    assert_null(COM_METHODS(type_methods, type)->member_named(type, NULL));
    com_release(self);
}

static void calls_chain_through_what_is_missing(void **state)
{
    void *self = reflect(*state, &library, IID_LIBRARY_REFLECTION);
    void *function = COM_METHODS(library_reflection_methods, self)->function_at(self, -1);
    void *buffer = COM_METHODS(function_methods, function)->buffer_named(function, NULL);
    void *variable = COM_METHODS(buffer_methods, buffer)->variable_named(buffer, NULL);
    void *type = COM_METHODS(variable_methods, variable)->type(variable);
    type = COM_METHODS(type_methods, type)->member_named(type, "m");
    assert_ptr_equal(COM_METHODS(variable_methods, variable)->buffer(variable), buffer);
    assert_int_equal(COM_METHODS(type_methods, type)->describe(type, &(struct type_desc){0}),
                     COM_FAIL);
    com_release(self);
}

static void direct3d_11_gets_its_shorter_descriptions(void **state)
{
    static const enum com_id versions[] = {IID_SHADER_REFLECTION_11, IID_SHADER_REFLECTION_11_1,
                                           IID_UNKNOWN};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        void *self = reflect(*state, &shader, versions[i]);
        struct binding_desc binding = {.space = UNTOUCHED};
        struct parameter_desc input = {.min_precision = UNTOUCHED};
        assert_int_equal(COM_METHODS(shader_methods, self)->binding_at(self, 0, &binding), COM_OK);
        assert_int_equal(COM_METHODS(shader_methods, self)->parameter_at[0](self, 0, &input),
                         COM_OK);
        assert_int_equal(binding.first, 1);
        assert_int_equal(binding.space, i < 2 ? UNTOUCHED : 2);
        assert_int_equal(input.min_precision, i < 1 ? UNTOUCHED : 0);
        void *newest = com_query(self, IID_SHADER_REFLECTION);
        assert_ptr_equal(newest, i < 2 ? NULL : self);
        com_release(newest);
        assert_int_equal(COM_METHODS(unknown_methods, self)->release(self), 0);
    }
}

/* The copy has no slack for a sanitizer to overlook. */
static bool is_accepted(const uint8_t *bytes, size_t size)
{
    void *copy = memcpy(malloc(MAX(size, 1)), bytes, size), *reflection = NULL;
    hresult status = reflection_create(copy, size, com_guid(IID_UNKNOWN), &reflection);
    assert_true(status == COM_OK ? reflection != NULL : status < 0 && reflection == NULL);
    free(copy);
    com_release(reflection);
    return status == COM_OK;
}

static void damaged_bytes_do_no_harm(void **state)
{
    struct arena *arena = ((struct context *)*state)->arena;
    const struct sample *samples[] = {&shader, &library};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct buffer object = compile_sample(arena, samples[i]), parts = {.arena = arena};
        struct container container;
        assert_null(container_read(arena, object.bytes, object.size, &container));
        write_reflection_parts(&parts, container_find(&container, "STAT"),
                               container_find(&container, "RDAT"));
        assert_true(is_accepted(parts.bytes, parts.size));
        for (size_t size = 0; size < parts.size; size += 3) {
            assert_false(is_accepted(object.bytes, size));
            assert_false(is_accepted(parts.bytes, size));
        }
        uint32_t accepted = 0;
        for (uint64_t round = 0; round < MUTATIONS; round++) {
            uint64_t bit = hash_mix(hash_mix(round, 1), 2) % (8 * parts.size);
            parts.bytes[bit / 8] ^= 1U << bit % 8;
            accepted += is_accepted(parts.bytes, parts.size);
            parts.bytes[bit / 8] ^= 1U << bit % 8;
        }
        assert_in_range(accepted, MUTATIONS / 20, MUTATIONS - MUTATIONS / 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_null_argument_is_refused),
        TEST(calls_chain_through_what_is_missing),
        TEST(direct3d_11_gets_its_shorter_descriptions),
        TEST(damaged_bytes_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
