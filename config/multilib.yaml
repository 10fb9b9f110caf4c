# The targets, libraries and build variants of hlsl-driver. Every compile reads this file.
# To add to it, write one of your own with `Extends: shipped`; see docs/multilib.md.
MultilibVersion: 1.0
Extensions: hlsl-1
LibraryRoot: lib

ShaderModels:
- {Name: 6.0, Features: [wave, int64]}
- {Name: 6.1, Features: [view-id, barycentrics]}
- {Name: 6.2, Features: [float16]}
- {Name: 6.3, Features: [raytracing]}
- {Name: 6.4, Features: [packed-dot, shading-rate]}
- {Name: 6.5, Features: [mesh, ray-query, sampler-feedback, wave-match]}
- {Name: 6.6, Features: [pack, atomic64, descriptor-heap, compute-derivatives, wave-size]}
- {Name: 6.7, Features: [quad-vote, advanced-texture]}
- {Name: 6.8, Features: [work-graphs, draw-parameters]}
- {Name: 6.9, Features: [long-vectors]}
- {Name: 5.0, Becomes: 6.0, Options: [flegacy-resource-reservation]}
- {Name: 5.1, Becomes: 6.0}

Profiles:
- {Prefix: cs, Stage: compute}
- {Prefix: ps, Stage: pixel}
- {Prefix: vs, Stage: vertex}
- {Prefix: gs, Stage: geometry}
- {Prefix: hs, Stage: hull}
- {Prefix: ds, Stage: domain}
- {Prefix: lib, Stage: library, Since: 6.3}
- {Prefix: ms, Stage: mesh, Since: 6.5}
- {Prefix: as, Stage: amplification, Since: 6.5}

Targets:
- {Backend: identity, Flags: [], Triple: "identity-unknown-shadermodel{sm}-{stage}",
   Capabilities: [far_jumps, inlines_everything, narrow_min_precision]}
- {Backend: dxil, Flags: [], Triple: "dxil-pc-shadermodel{sm}-{stage}", Options: [validator-version=1.9]}
- {Backend: spirv, Flags: [-spirv], Triple: "spirv1.0-unknown-vulkan1.0-{stage}",
   Attributes: [spirv:version=1.0, spirv:vulkan=1.0]}
- {Backend: spirv, Flags: [-spirv, -fspv-target-env=vulkan1.1], Triple: "spirv1.3-unknown-vulkan1.1-{stage}",
   Attributes: [spirv:version=1.3, spirv:vulkan=1.1]}
- {Backend: spirv, Flags: [-spirv, -fspv-target-env=vulkan1.1spirv1.4], Triple: "spirv1.4-unknown-vulkan1.1-{stage}",
   Attributes: [spirv:version=1.4, spirv:vulkan=1.1]}
- {Backend: spirv, Flags: [-spirv, -fspv-target-env=vulkan1.2], Triple: "spirv1.5-unknown-vulkan1.2-{stage}",
   Attributes: [spirv:version=1.5, spirv:vulkan=1.2]}
- {Backend: spirv, Flags: [-spirv, -fspv-target-env=vulkan1.3], Triple: "spirv1.6-unknown-vulkan1.3-{stage}",
   Attributes: [spirv:version=1.6, spirv:vulkan=1.3]}
- {Backend: spirv, Flags: [-spirv, -fspv-target-env=universal1.5], Triple: "spirv1.5-unknown-universal-{stage}",
   Attributes: [spirv:version=1.5, spirv:vulkan=1.2]}

Flags:
- {Name: emulation, Values: [{Name: emulation}, {Name: no-emulation}], Default: emulation}

Groups:
- {Name: ship, Type: Exclusive}

Variants:
# Layers: what the compiler reads. A later one replaces the definitions of an earlier one.
- {Dir: base, Flags: []}
- {Dir: emulation, Flags: [], When: {any: [-fmultilib-flag=emulation, hlsl:backend=spirv]}}
- {Dir: sm$, Each: [6.4, 6.5, 6.6, 6.7, 6.8, 6.9], Flags: [hlsl:backend=dxil], When: [hlsl:sm >= $]}
- {Dir: spirv, Flags: [hlsl:backend=spirv]}
- {Dir: vulkan1.3, Flags: [], When: [spirv:vulkan >= 1.3]}

# Build variants: what a studio ships. The last that matches is the one chosen.
- {Dir: dxil/sm$, Each: [6.0, 6.1, 6.2, 6.3, 6.4, 6.5, 6.6, 6.7, 6.8, 6.9], Group: ship,
   Flags: [hlsl:backend=dxil, hlsl:sm=$], Args: [--shader-model=$]}
- {Dir: dxil/sm$-16bit, Each: [6.2, 6.3, 6.4, 6.5, 6.6, 6.7, 6.8, 6.9], Group: ship,
   Flags: [hlsl:backend=dxil, hlsl:sm=$, hlsl:16bit=on], Args: [--shader-model=$, -enable-16bit-types]}
- {Dir: spirv/vulkan$, Each: [1.0, 1.1, 1.2, 1.3], Group: ship,
   Flags: [spirv:vulkan=$], Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan$]}
- {Dir: spirv/vulkan$-16bit, Each: [1.0, 1.1, 1.2, 1.3], Group: ship, Flags: [spirv:vulkan=$, hlsl:16bit=on],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan$, -enable-16bit-types]}

- {Error: -enable-16bit-types needs shader model 6.2 or later, Flags: [hlsl:16bit=on], When: [hlsl:sm < 6.2]}
- {Error: -enable-16bit-types needs -HV 2018 or later, Flags: [hlsl:16bit=on], When: [hlsl:lang < 2018]}
- {Error: ray tracing libraries need SPIR-V 1.4, Flags: [--all-variants, hlsl:stage=library], When: [spirv:version < 1.4]}
