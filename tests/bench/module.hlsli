// One of an engine's many headers. The benchmark writes copies with each @ replaced by a number.
#ifndef MODULE_@_INCLUDED
#define MODULE_@_INCLUDED

#define MODULE_@_TAPS 4
#define MODULE_@_SCALE(value) ((value) * (1.0 + @ / 64.0))

/* What the lighting needs to know of a point on a surface. Directions are in world space and of
 * unit length; colours are linear. */
struct Surface@
{
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
    float metalness;

    float3 Reflectance() { return lerp(0.04, albedo, metalness); }
};

// The microfacet distribution, with the usual remapping of roughness.
float Distribution@(float roughness, float cosine)
{
    float alpha = roughness * roughness;
    float denominator = cosine * cosine * (alpha * alpha - 1) + 1;
    return alpha * alpha / max(3.14159265 * denominator * denominator, 1e-6);
}

float3 Fresnel@(float3 reflectance, float cosine)
{
    return reflectance + (1 - reflectance) * pow(saturate(1 - cosine), 5);
}

float Shadow@(float4x4 toShadow, float3 position)
{
    float4 projected = mul(toShadow, float4(position, 1));
    projected.xyz /= projected.w;
    float lit = 0;
#if SHADOW_QUALITY > 2
    // Contact-hardening shadows: find the blockers first.
    float blocker = 0;
    for (int i = 0; i < 16; i++)
        blocker += shadowMap.SampleLevel(linearWrap, projected.xy + disk[i], 0);
    lit = saturate(blocker / 16 - projected.z);
#else
    [unroll]
    for (int tap = 0; tap < MODULE_@_TAPS; tap++) {
        float2 offset = float2(tap & 1, tap >> 1) * shadowTexel;
        lit += shadowMap.SampleCmpLevelZero(shadowSampler, projected.xy + offset, projected.z);
    }
#endif
    return lit / MODULE_@_TAPS;
}

Surface@ ReadSurface@(float3 position, float3 normal, float2 uv)
{
    float4 color = layers.Sample(linearWrap, float3(MODULE_@_SCALE(uv), @));
    float4 detail = layers.Sample(linearWrap, float3(uv * 8, @ + 1));
    Surface@ surface;
    surface.position = position;
    surface.normal = normalize(normal + (detail.xyz * 2 - 1) * 0.25);
    surface.albedo = color.rgb;
    surface.roughness = clamp(color.a, 0.05, 1);
    surface.metalness = detail.a;
    return surface;
}

// Sums the lights that reach the point.
float3 Shade@(float3 position, float3 normal, float2 uv)
{
    Surface@ surface = ReadSurface@(position, normal, uv);
    float3 view = normalize(cameraPosition - position);
    float3 sum = 0;
    for (uint index = 0; index < lightCount; index++) {
        Light light = lights[index];
        float3 toLight = light.position - surface.position;
        float distanceSquared = dot(toLight, toLight);
        if (distanceSquared > light.range * light.range)
            continue;
        toLight *= rsqrt(distanceSquared);
        float3 halfway = normalize(toLight + view);
        float3 specular = Fresnel@(surface.Reflectance(), dot(view, halfway)) *
                          Distribution@(surface.roughness, saturate(dot(surface.normal, halfway)));
        float3 radiance = light.color * saturate(dot(surface.normal, toLight)) / distanceSquared;
        [branch]
        if (light.flags & 1)
            radiance *= Shadow@(light.toShadow, surface.position);
        sum += (surface.albedo * (1 - surface.metalness) + specular) * radiance;
    }
    return sum;
}

#endif
