/* validator_test.c: for each of the validator's rules, a valid shader and the damage that breaks
 * it. */
#include "targets/dxil/validate/validate.h"
#include "tests/unit/dxil_damage.h"

/* clang-format off */
#define PIXEL(model, globals, inputs, body, ...) \
    (&(struct sample){.stage = STAGE_PIXEL, model, \
                      globals " float4 main(" inputs ") : SV_Target {" body "}", __VA_ARGS__})
#define CODE(model, globals, body) PIXEL(model, globals, "float4 p : P, uint4 n : N", body, NULL)
#define INPUTS(inputs) PIXEL(1, "", inputs, "return 0;", NULL)
#define SHADER(kind, model, ...) (&(struct sample){.stage = STAGE_##kind, model, __VA_ARGS__})
#define TEXTURE "Texture2D t; SamplerState s; SamplerComparisonState c; RWTexture2D<float> u;"
#define GROUP(model, attributes, globals, body) SHADER(COMPUTE, model, globals \
    " RWByteAddressBuffer b; [numthreads(4, 1, 1)] " attributes \
    " void main(uint i : SV_GroupIndex) {" body "}")

static const struct sample
    *const plain = CODE(0, "", "return p;"),
    *const divide = CODE(0, "", "return n.x / n.y;"),
    *const signed_divide = CODE(0, "", "return int(n.x) / int(n.y);"),
    *const branch = CODE(0, "", "[branch] if (n.x) p = sin(p); return p;"),
    *const table = CODE(0, "static const float a[4] = {1, 2, 4, 8};", "return a[n.x];"),
    *const kill = CODE(0, "", "clip(p.x); return p;"),
    *const sine = CODE(0, "", "return sin(p.x);"),
    *const test = CODE(0, "", "return isnan(p.x);"),
    *const halves = PIXEL(9, "", "half h : H", "return isnan(h);", "enable-16bit-types"),
    *const sample = CODE(0, TEXTURE, "return t.Sample(s, p.xy, 1);"),
    *const bias = CODE(0, TEXTURE, "return t.SampleBias(s, p.xy, 1);"),
    *const compare = CODE(0, TEXTURE, "return t.SampleCmp(c, p.xy, 1);"),
    *const gather = CODE(0, TEXTURE, "return t.Gather(s, p.xy);"),
    *const level = CODE(0, TEXTURE, "return t.CalculateLevelOfDetail(s, p.xy);"),
    *const load = CODE(0, TEXTURE, "return t.Load(n.xyz) + u[n.xy];"),
    *const store = CODE(0, TEXTURE, "u[n.xy] = 1; return t.Sample(s, p.xy);"),
    *const size = CODE(0, TEXTURE, "t.GetDimensions(p.x, p.y); return p;"),
    *const status = CODE(0, TEXTURE, "t.Load(n.xyz, 0, n.x); return CheckAccessFullyMapped(n.x);"),
    *const textures = CODE(0, "Texture2D t, r;", "return t[n.xy] + r[n.xy];"),
    *const constants = CODE(0, "float4 k; Buffer<float> t;", "return t[0] + k;"),
    *const structs = CODE(2, "RWStructuredBuffer<uint2> b;", "b[n.x] = n.xy; return p;"),
    *const wide = CODE(3, "StructuredBuffer<double> b;", "return b[n.x];"),
    *const counter = CODE(0, "RWStructuredBuffer<uint> b;",
                          "return b.IncrementCounter() + b.IncrementCounter();"),
    *const atomic = CODE(0, "RWBuffer<uint> b; Buffer<uint> t;", "InterlockedAdd(b[0], t[0]); return p;"),
    *const rooted = CODE(0, "Buffer<float> t; [RootSignature(\"DescriptorTable(SRV(t0))\")]", "return t[0];"),
    *const flushed = PIXEL(2, "", "", "return 0;", "denorm", "ftz"),
    *const evaluate = PIXEL(1, "", "float a : A, nointerpolation float b : B, float4 p : SV_Position",
                            "return EvaluateAttributeCentroid(a) + GetAttributeAtVertex(b, 1);", NULL),
    *const coverage = PIXEL(0, "", "uint c : SV_Coverage", "return c;", NULL),
    *const fence = CODE(0, "", "DeviceMemoryBarrier(); return p;"),
    *const query = CODE(5, "", "RayQuery<0> q; return q.Proceed();"),
    *const micromaps = CODE(9, "", "RayQuery<RAY_FLAG_FORCE_OMM_2_STATE,"
        "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> q; return q.Proceed();"),
    *const feedback = CODE(5, TEXTURE "FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> f;",
                           "f.WriteSamplerFeedback(t, s, p.xy); return p;"),
    *const pair = PIXEL(2, "", "float2 a : A, float2 b : B", "return 0;", "enable-16bit-types"),
    *const arrays = INPUTS("float4 a[2] : A, uint b[2] : B, uint i : SV_ViewportArrayIndex"),
    *const generated = INPUTS("uint a : A, uint i : SV_PrimitiveID"),
    *const clips = INPUTS("float4 a : SV_ClipDistance0, float4 b : SV_ClipDistance1, float c : C2"),
    *const weights = INPUTS("float3 a : SV_Barycentrics, noperspective float3 b : SV_Barycentrics1"),
    *const depth = SHADER(PIXEL, 0, "void main(centroid float4 p : SV_Position, out float d : "
        "SV_DepthLessEqual, out uint s : SV_StencilRef, out float t : SV_Target) { d = s = t = 0; }"),
    *const vertex = SHADER(VERTEX, 0, "float4 main(float4 p : P) : SV_Position { return p; }"),
    *const shared = GROUP(0, "", "groupshared uint g[4];",
        "InterlockedAdd(g[i], 1); GroupMemoryBarrierWithGroupSync(); b.Store(0, g[i]);"),
    *const barrier = GROUP(8, "", "", "Barrier(UAV_MEMORY, DEVICE_SCOPE);"),
    *const slope = GROUP(6, "[WaveSize(8)]", "", "b.Store(0, ddx(float(i)));"),
    *const waves = GROUP(8, "[WaveSize(8, 32, 16)]", "", ""),
    *const geometry = SHADER(GEOMETRY, 0, "struct V { float4 p : SV_Position; };"
        "[maxvertexcount(1)] void main(point V v[1], inout LineStream<V> s) { s.Append(v[0]); }"),
#define FACTORS "struct V { float4 p : P; }; struct F { float e[4] : SV_TessFactor;" \
    "float i[2] : SV_InsideTessFactor; }; F patch() { return (F)1; } [domain(\"quad\")]"
    *const hull = SHADER(HULL, 0, FACTORS "[partitioning(\"integer\")] [outputcontrolpoints(1)]"
        "[outputtopology(\"triangle_cw\")] [patchconstantfunc(\"patch\")]"
        "V main(InputPatch<V, 1> v) { return v[0]; }"),
    *const domain = SHADER(DOMAIN, 0, FACTORS "float main(OutputPatch<V, 1> v, F f,"
        "float2 at : SV_DomainLocation) : A { return at.x; }"),
    *const mesh = SHADER(MESH, 5, "struct V { float4 a[8] : A; }; struct P { float4 b[8] : B; };"
        "struct L { uint n; }; [numthreads(1, 1, 1)] [outputtopology(\"line\")] void main("
        "in payload L l, out vertices V v[2], out primitives P p[1], out indices uint2 i[1])"
        "{ SetMeshOutputCounts(l.n, 1); i[0] = 0; }"),
    *const amplify = SHADER(AMPLIFICATION, 5, "struct L { uint n; }; RWBuffer<uint> b;"
        "[numthreads(1, 1, 1)] void main() { L l = {1}; if (b[0]) b[1] = 1; DispatchMesh(1, 1, 1, l); }"),
    *const library_pixel = SHADER(LIBRARY, 3,
        "[shader(\"pixel\")] float main() : SV_Target { return 0; }"),
    *const library_slope = SHADER(LIBRARY, 5, "RWBuffer<float> b;"
        "[shader(\"compute\")] [numthreads(4, 1, 1)] void main() { b[0] = sin(b[1]); }"),
    *const miss = SHADER(LIBRARY, 3, "struct P { float f; };"
        "[shader(\"miss\")] void main(inout P p) { p.f = RayTMin(); }"),
    *const hit = SHADER(LIBRARY, 3, "struct P { float f; };"
        "[shader(\"closesthit\")] void main(inout P p, P a) { p = a; }"),
    *const reorder = SHADER(LIBRARY, 9, "[shader(\"raygeneration\")] void main()"
        "{ dx::MaybeReorderThread(dx::HitObject::MakeNop()); }"),
    *const exported = SHADER(LIBRARY, 3, "export float f() { return RayTMin(); }"
        "[shader(\"raygeneration\")] void main() {}"),
#define NODE(input, body) SHADER(LIBRARY, 8, "struct R { uint n; }; RWBuffer<uint> b;" \
    "[shader(\"node\")] [NodeDispatchGrid(1, 1, 1)] [numthreads(1, 1, 1)] void main(" input ") {" body "}")
    *const record = NODE("DispatchNodeInputRecord<R> r", ""),
    *const node = NODE("uint i : SV_DispatchThreadID", "b[0] = i;"),
    *const completed = NODE("NodeOutput<R> o", "o.GetThreadNodeOutputRecords(1).OutputComplete();"),
    *const sloped = SHADER(LIBRARY, 8, "RWBuffer<float> b; [shader(\"node\")] [NodeDispatchGrid(1, 1, 1)]"
        "[numthreads(4, 1, 1)] void main() { b[0] = ddx(b[1]); }"),
    *const synced = NODE("", "GroupMemoryBarrierWithGroupSync();");
/* clang-format on */

static struct ll_type *scalar(struct patient *p, enum ll_type_kind kind)
{
    return ll_scalar(p->module, kind);
}

static struct ll_type *array_of(struct patient *p, struct ll_type *element, uint32_t length)
{
    return ll_derived_type(p->module, LL_ARRAY, element, length);
}

static struct ll_type *pointer_to(struct patient *p, struct ll_type *type, uint32_t space)
{
    return ll_derived_type(p->module, LL_POINTER, type, space);
}

static struct ll_type *struct_of(struct patient *p, const char *name, struct ll_type *field)
{
    return ll_compound_type(p->module, LL_STRUCT, name, &field, 1);
}

/* The types that an edit can name. */
static struct ll_type *type_named(struct patient *p, char letter)
{
    struct ll_type *word = scalar(p, LL_I32);
    struct ll_type *types[] = {
        word,
        scalar(p, LL_I8),
        scalar(p, LL_I16),
        scalar(p, LL_F16),
        scalar(p, LL_VOID),
        ll_derived_type(p->module, LL_VECTOR, word, 2),
        array_of(p, array_of(p, word, 2), 2),
        struct_of(p, "Plain", word),
        struct_of(p, "Large", array_of(p, word, 9000)),
        struct_of(p, "dx.mine", word),
        struct_of(p, "Link", pointer_to(p, word, LL_SPACE_DEFAULT)),
    };
    static const char letters[] = "ibwhvVASLDP";
    return types[strchr(letters, letter) - letters];
}

/* The same, or after `*` or `&` a pointer to one, into plain or groupshared memory. */
static struct ll_type *take_type(struct patient *p, const char **text)
{
    char letter = *(*text)++;
    if (letter != '*' && letter != '&')
        return type_named(p, letter);
    return pointer_to(p, take_type(p, text), letter == '&' ? LL_SPACE_SHARED : LL_SPACE_DEFAULT);
}

static struct ll_value *insert(struct patient *p, enum ll_value_kind kind, struct ll_type *type,
                               struct ll_value *const *operands, uint32_t count)
{
    struct ll_value *inst = ll_value_new(p->module, kind, type, operands, count);
    struct ll_value **link = link_to(p, "%return");
    inst->next = *link;
    return *link = inst;
}

static void add_variable(struct patient *p, const char *type)
{
    insert(p, LL_ALLOCA, pointer_to(p, take_type(p, &type), LL_SPACE_DEFAULT),
           VALUES(ll_number(p->module, LL_I32, 1)));
}

static void add_cast(struct patient *p, const char *types)
{
    struct ll_type *from = take_type(p, &types), *to = take_type(p, &types);
    insert(p, LL_CAST, to, VALUES(value_for(p, from, "var")))->code =
        from->size == to->size ? LL_BITCAST : LL_SPACE_CAST;
}

static void add_extraction(struct patient *p, const char *type)
{
    insert(p, LL_EXTRACT, scalar(p, LL_I32), VALUES(value_for(p, take_type(p, &type), "var")));
}

/* A letter after the type makes it constant (c), imported (x), unused (u) or the place of an atomic
 * operation (a). */
static void add_global(struct patient *p, const char *text)
{
    struct ll_type *pointer = take_type(p, &text), *type = pointer->parts[0];
    struct ll_global *global = ll_global_new(p->module, "added", type, pointer->size);
    global->is_constant = strchr(text, 'c') != NULL;
    global->is_internal = strchr(text, 'x') == NULL;
    if (strchr(text, 'a') != NULL)
        insert(p, LL_ATOMIC, type, VALUES(&global->value, value_for(p, type, "1")));
    else if (strchr(text, 'u') == NULL)
        insert(p, LL_LOAD, type, VALUES(&global->value));
}

/* The result's type, then the parameters'. */
static struct ll_type *signature_from(struct patient *p, const char *text)
{
    struct ll_type *parts[8];
    uint32_t count = 0;
    while (*text != '\0')
        parts[count++] = take_type(p, &text);
    return ll_compound_type(p->module, LL_SIGNATURE, NULL, parts, count);
}

static void retype_main(struct patient *p, const char *signature)
{
    p->main->value.type = pointer_to(p, signature_from(p, signature), LL_SPACE_DEFAULT);
}

static void add_function(struct patient *p, const char *signature)
{
    struct ll_function *function =
        ll_function_new(p->module, "added", signature_from(p, signature), 0);
    VEC_PUSH(p->arena, &function->blocks, ll_block_new(p->module));
    ll_append(function->blocks.items[0],
              ll_value_new(p->module, LL_RETURN, scalar(p, LL_VOID), NULL, 0));
}

/* Of the first function whose name holds the text, or else of a new import. */
static void add_call(struct patient *p, const char *name)
{
    struct ll_function *callee = ll_function_new(p->module, name, signature_from(p, "v"), 0);
    VEC_FOR_EACH (function, &p->module->functions) {
        if (strstr((*function)->name, name) != NULL) {
            callee = *function;
            break;
        }
    }
    p->module->functions.count -= callee->blocks.count > 0;
    insert(p, LL_CALL, callee->value.type->parts[0]->parts[0], VALUES(&callee->value));
}

/* Replaces the body. For each block: the digits of its targets, or r to return. */
static void set_graph(struct patient *p, const char *graph)
{
    struct ll_block *blocks[] = {ll_block_new(p->module), ll_block_new(p->module),
                                 ll_block_new(p->module), ll_block_new(p->module)};
    p->main->blocks.count = 0;
    for (uint32_t i = 0; *graph != '\0'; i++) {
        uint32_t count = *graph == 'r' ? 0 : (uint32_t)strcspn(graph, " ");
        struct ll_value *end = ll_value_new(p->module, count > 0 ? LL_BRANCH : LL_RETURN,
                                            scalar(p, LL_VOID), NULL, count == 2 ? 3 : count);
        for (uint32_t k = 0; k < end->count; k++)
            end->operands[k] =
                k < 2 ? &blocks[graph[k] - '0']->value : value_for(p, scalar(p, LL_I1), "var");
        ll_append(blocks[i], end);
        VEC_PUSH(p->arena, &p->main->blocks, blocks[i]);
        graph += MAX(count, 1);
        graph += *graph == ' ';
    }
}

/* An instruction, then the attachment's kind and its hints as digits. */
static void attach(struct patient *p, const char *text)
{
    struct fields fields = {.module = p->module};
    const char *digit = strchr(text, '=') + 1;
    add_words(&fields, WORDS(0, 0));
    for (const char *hint = digit + 1; *hint != '\0'; hint++)
        add_word(&fields, (uint32_t)(*hint - '0'));
    struct ll_value *inst = *link_to(p, text);
    inst->attachment = finish(&fields);
    inst->attachment->attached_as = (uint8_t)(*digit - '0');
}

/* A resource's path, then its new type. */
static void retype_symbol(struct patient *p, const char *text)
{
    const char *type = strchr(text, '=') + 1;
    *metadata_at(p, text) = ll_wrap(p->module, ll_undef(p->module, take_type(p, &type)));
}

/* A call, then the new type of its last argument. */
static void retype_argument(struct patient *p, const char *text)
{
    const char *type = strchr(text, '=') + 1;
    struct ll_value *call = *link_to(p, text);
    call->operands[call->count - 1] = value_for(p, take_type(p, &type), "var");
    call->operands[0]->type->parts[0]->parts[call->count - 1] =
        call->operands[call->count - 1]->type;
}

/* Moves a call to the end of the function's second block. */
static void move_into_branch(struct patient *p, const char *path)
{
    struct ll_value **link = link_to(p, path), *call = *link;
    *link = call->next;
    link = link_to(p, "%branch:1");
    call->next = *link;
    *link = call;
}

/* Makes a call use the handle that another takes first. */
static void lend_handle(struct patient *p, const char *paths)
{
    (*link_to(p, paths))->operands[FIRST_ARGUMENT] =
        call_argument(*link_to(p, strchr(paths, '=') + 1), 0);
}

static void add_inner_coverage(struct patient *p, const char *path)
{
    struct ll_value *call = *link_to(p, path);
    struct ll_function *callee =
        declare_operation(p->module, DX_INNER_COVERAGE, call->type, false, NULL, 0);
    insert(p, LL_CALL, call->type, VALUES(&callee->value, call->operands[1]))->code =
        DX_INNER_COVERAGE;
}

static void add_function_value(struct patient *p, const char *path)
{
    struct ll_value *callee = (*link_to(p, path))->operands[0];
    insert(p, LL_SELECT, callee->type, VALUES(callee, callee, value_for(p, scalar(p, LL_I1), "1")));
}

static void repeat_field(struct patient *p, const char *path)
{
    struct ll_metadata **list = metadata_at(p, path);
    *list = ll_node(p->module, NODES((*list)->operands[0], (*list)->operands[0]));
}

static void use_too_early(struct patient *p, const char *path)
{
    (*link_to(p, path))->operands[0] = *link_to(p, path);
}

static void end_unreachably(struct patient *p, const char *path)
{
    (*link_to(p, path))->kind = LL_UNREACHABLE;
}

static void set_triple(struct patient *p, const char *triple)
{
    p->module->triple = triple;
}

static void add_name(struct patient *p, const char *name)
{
    ll_name_metadata(p->module, name, NULL);
}

static void add_attribute(struct patient *p, const char *key)
{
    const struct detail *detail = detail_of(&p->program.file, &p->main->value);
    ((struct attribute_group *)attributes_at(detail->attributes, AT_FUNCTION))->unknown_key = key;
}

static void drop_body(struct patient *p, const char *unused)
{
    (void)unused;
    p->main->blocks.count = 0;
}

/* Leaves the old entry point as a plain function. */
static void replace_entry(struct patient *p, const char *signature)
{
    add_function(p, signature);
    *metadata_at(p, "E.0") = ll_wrap(p->module, &VEC_LAST(&p->module->functions)->value);
}

#include "tests/unit/validator_cases.h"

static const struct violation *verdict_on(struct arena *arena, const struct damage *damage)
{
    struct buffer object = compile_sample(arena, *damage->sample);
    const struct violation *violation = validate_container(arena, object.bytes, object.size);
    if (violation != NULL)
        fail_msg("%s\nis invalid already: %s", (*damage->sample)->source, violation->message);

    struct patient p = {.arena = arena, .module = &p.program.file.module};
    struct container container;
    assert_null(container_read(arena, object.bytes, object.size, &container));
    assert_null(program_part_read(arena, container_find(&container, "DXIL"), &p.program));
    for (uint32_t i = 0; i < container.count; i++)
        VEC_PUSH(arena, &p.parts, container.parts[i]);
    p.main = (struct ll_function *)(*metadata_at(&p, "E.0"))->value;
    (damage->apply != NULL ? damage->apply : apply_edits)(&p, damage->text);
    if (*damage->text != '$')
        return validate_file(arena, &p.program.file);
    struct buffer damaged = {.arena = arena};
    container_write(&damaged, p.parts.items, p.parts.count);
    return validate_container(arena, damaged.bytes, damaged.size);
}

static void each_damage_breaks_its_rule(void **state)
{
    struct context *context = *state;
    struct arena *arena = context_new_arena(context);
    uint32_t mistakes = 0;
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        const struct violation *violation = verdict_on(arena, &damages[i]);
        const char *name = arena_printf(arena, "[%s]", rule_info[damages[i].rule].name);
        if (violation == NULL || !text_ends_with(violation->message, name)) {
            print_error("%s %s: %s\n", name, damages[i].text,
                        violation != NULL ? violation->message : "valid");
            mistakes++;
        }
        arena_reset(arena);
    }
    assert_int_equal(mistakes, 0);
}

static void the_container_itself_is_checked(void **state)
{
    struct arena *arena = ((struct context *)*state)->arena;
    struct buffer object = compile_sample(arena, plain);
    assert_int_equal(validate_container(arena, object.bytes, object.size - 4)->rule,
                     RULE_ContainerValid);
    object.bytes[object.size - 1] ^= 1;
    assert_int_equal(validate_container(arena, object.bytes, object.size)->rule,
                     RULE_ContainerDigest);
}

static void every_rule_has_a_damage(void **state)
{
    (void)state;
    bool is_tested[VALIDATOR_RULE_COUNT] = {
        [RULE_ContainerValid] = true, [RULE_ContainerDigest] = true};
    for (size_t i = 0; i < COUNT_OF(damages); i++)
        is_tested[damages[i].rule] = true;
    for (enum rule rule = 0; rule < VALIDATOR_RULE_COUNT; rule++)
        if (!is_tested[rule])
            fail_msg("nothing breaks %s", rule_info[rule].name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_damage_breaks_its_rule),
        TEST(the_container_itself_is_checked),
        TEST(every_rule_has_a_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
