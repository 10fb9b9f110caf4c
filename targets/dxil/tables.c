/* tables.c: what the readers of a container share with its writer, without the rest of that. */
#include "targets/dxil/shader.h"

const char stage_profiles[STAGE_COUNT][4] = {
    [STAGE_PIXEL] = "ps",    [STAGE_VERTEX] = "vs", [STAGE_GEOMETRY] = "gs",
    [STAGE_HULL] = "hs",     [STAGE_DOMAIN] = "ds", [STAGE_COMPUTE] = "cs",
    [STAGE_LIBRARY] = "lib", [STAGE_MESH] = "ms",   [STAGE_AMPLIFICATION] = "as",
};

#define AS_INFO(name, spelling, roles, type, model, code, operation) \
    {spelling, roles, TAKES_##type, model, code, DX_##operation},
const struct semantic_info semantic_info[SEMANTIC_COUNT] = {SEMANTICS(AS_INFO)};
#undef AS_INFO

uint64_t required_features(uint64_t flags)
{
    enum {
        FEATURE_MIN_PRECISION = 4,
        FEATURE_NATIVE_16BIT = 18
    };
#define AS_PAIR(name, bit, feature) {bit, feature},
    static const struct {
        int8_t flag, feature;
    } pairs[] = {SHADER_FLAGS(AS_PAIR)};
#undef AS_PAIR
    uint64_t features = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i].feature >= 0 && has_flag(flags, pairs[i].flag))
            features |= UINT64_C(1) << pairs[i].feature;
    if (has_flag(flags, FLAG_LOW_PRECISION))
        features |= 1U << (has_flag(flags, FLAG_NATIVE_16BIT) ? FEATURE_NATIVE_16BIT
                                                              : FEATURE_MIN_PRECISION);
    return features;
}
