/* bitcode_reader_test.c: whatever happens to a container, reading it ends in text or in an error.
 */
#include "targets/dxil/container.h"
#include "targets/dxil/validate/validate.h"
#include "tests/unit/dxil_fixture.h"

enum {
    MUTATIONS = 1500
};

static const struct sample samples[] = {
    {STAGE_PIXEL, 6,
     "struct S { float4x4 m; float3 a[2]; }; ConstantBuffer<S> s; Texture2D t[4]; SamplerState p;"
     "static const float k[3] = {1, 2.5, 0.1};"
     "[RootSignature(\"CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4)), StaticSampler(s0)\")]"
     "float4 main(float2 uv : UV, uint i : I) : SV_Target { float4 sum = 0;"
     "for (uint j = 0; j < i; j++) sum += t[j].Sample(p, uv) * k[j];"
     "switch (i) { case 1: discard; case 2: return s.m[0]; } return sum; }",
     "Zi", NULL},
    {STAGE_LIBRARY, 8,
     "struct [raypayload] Q { float4 c : read(closesthit, caller) : write(closesthit, caller); };"
     "struct P { float4 c; }; RWStructuredBuffer<P> b; groupshared uint g[4];"
     "TriangleHitGroup group = {\"\", \"hit\"}; LocalRootSignature root = {\"UAV(u1)\"};"
     "SubobjectToExportsAssociation both = {\"root\", \"hit;other\"};"
     "[shader(\"closesthit\")] void hit(inout Q p, P a) { p.c += a.c * b[InstanceID()].c; }"
     "[shader(\"node\")] [NodeDispatchGrid(1, 1, 1)] [numthreads(4, 1, 1)]"
     "void node(DispatchNodeInputRecord<P> r, uint i : SV_GroupIndex)"
     "{ InterlockedAdd(g[i], 1); b[g[0]] = r.Get(); }",
     NULL, NULL},
};

static uint64_t next_random(uint64_t *seed)
{
    *seed += 1;
    return hash_mix(hash_mix(*seed, 0), 1);
}

/* Returns whether the validator accepts it. The copy has no slack for a sanitizer to overlook. */
static bool inspect(const struct buffer *object)
{
    struct arena arena;
    struct context context;
    arena_init(&arena, NULL);
    context_init(&context, &arena);
    uint8_t *bytes = memcpy(malloc(MAX(object->size, 1)), object->bytes, object->size);
    struct buffer text = {.arena = &arena};
    dxil_target.disassemble(&context, bytes, object->size, &text);
    bool is_valid = validate_container(&arena, bytes, object->size) == NULL;
    assert_true(text.size > 0 || context.diag.error_count > 0);
    free(bytes);
    context_free(&context);
    arena_free(&arena);
    return is_valid;
}

static void a_truncated_container_is_refused(void **state)
{
    struct buffer object = compile_sample(((struct context *)*state)->arena, &samples[1]);
    assert_true(inspect(&object));
    for (object.size--; object.size > 0; object.size -= MIN(object.size, 7))
        assert_false(inspect(&object));
}

/* The damaged container is signed again, so that the damage is met behind the digest. */
static void a_damaged_part_does_no_harm(void **state)
{
    struct context *context = *state;
    struct arena *arena = context_new_arena(context);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct buffer whole = compile_sample(context->arena, &samples[i]);
        uint32_t refused = 0;
        assert_true(inspect(&whole));
        for (uint64_t round = 0, seed = 0; round < MUTATIONS; round++) {
            struct container container;
            uint8_t *bytes = arena_copy(arena, whole.bytes, whole.size);
            assert_null(container_read(arena, bytes, whole.size, &container));
            for (uint64_t flips = 1 + round % 3; flips > 0; flips--)
                bytes[next_random(&seed) % whole.size] ^= 1U << next_random(&seed) % 8;
            struct buffer damaged = {.arena = arena};
            container_write(&damaged, container.parts, container.count);
            refused += !inspect(&damaged);
            arena_reset(arena);
        }
        assert_true(refused > MUTATIONS / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_truncated_container_is_refused),
        TEST(a_damaged_part_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
