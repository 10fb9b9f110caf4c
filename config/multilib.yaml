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
- {Name: 6.9, Features: [long-vectors], Options: [validator-version=1.9]}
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
- {Backend: dxil, Flags: [], Triple: "dxil-pc-shadermodel{sm}-{stage}", Options: [validator-version=1.8]}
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
- {Dir: sm6.4, Flags: [hlsl:backend=dxil], When: [hlsl:sm >= 6.4]}
- {Dir: sm6.5, Flags: [hlsl:backend=dxil], When: [hlsl:sm >= 6.5]}
- {Dir: sm6.6, Flags: [hlsl:backend=dxil], When: [hlsl:sm >= 6.6]}
- {Dir: sm6.7, Flags: [hlsl:backend=dxil], When: [hlsl:sm >= 6.7]}
- {Dir: sm6.8, Flags: [hlsl:backend=dxil], When: [hlsl:sm >= 6.8]}
- {Dir: sm6.9, Flags: [hlsl:backend=dxil], When: [hlsl:sm >= 6.9]}
- {Dir: spirv, Flags: [hlsl:backend=spirv]}
- {Dir: vulkan1.3, Flags: [], When: [spirv:vulkan >= 1.3]}

# Build variants: what a studio ships. The last that matches is the one chosen.
- {Dir: dxil/sm6.0, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.0], Args: [--shader-model=6.0]}
- {Dir: dxil/sm6.1, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.1], Args: [--shader-model=6.1]}
- {Dir: dxil/sm6.2, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.2], Args: [--shader-model=6.2]}
- {Dir: dxil/sm6.3, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.3], Args: [--shader-model=6.3]}
- {Dir: dxil/sm6.4, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.4], Args: [--shader-model=6.4]}
- {Dir: dxil/sm6.5, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.5], Args: [--shader-model=6.5]}
- {Dir: dxil/sm6.6, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.6], Args: [--shader-model=6.6]}
- {Dir: dxil/sm6.7, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.7], Args: [--shader-model=6.7]}
- {Dir: dxil/sm6.8, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.8], Args: [--shader-model=6.8]}
- {Dir: dxil/sm6.9, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.9], Args: [--shader-model=6.9]}
- {Dir: dxil/sm6.2-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.2, hlsl:16bit=on],
   Args: [--shader-model=6.2, -enable-16bit-types]}
- {Dir: dxil/sm6.3-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.3, hlsl:16bit=on],
   Args: [--shader-model=6.3, -enable-16bit-types]}
- {Dir: dxil/sm6.4-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.4, hlsl:16bit=on],
   Args: [--shader-model=6.4, -enable-16bit-types]}
- {Dir: dxil/sm6.5-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.5, hlsl:16bit=on],
   Args: [--shader-model=6.5, -enable-16bit-types]}
- {Dir: dxil/sm6.6-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.6, hlsl:16bit=on],
   Args: [--shader-model=6.6, -enable-16bit-types]}
- {Dir: dxil/sm6.7-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.7, hlsl:16bit=on],
   Args: [--shader-model=6.7, -enable-16bit-types]}
- {Dir: dxil/sm6.8-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.8, hlsl:16bit=on],
   Args: [--shader-model=6.8, -enable-16bit-types]}
- {Dir: dxil/sm6.9-16bit, Group: ship, Flags: [hlsl:backend=dxil, hlsl:sm=6.9, hlsl:16bit=on],
   Args: [--shader-model=6.9, -enable-16bit-types]}
- {Dir: spirv/vulkan1.0, Group: ship, Flags: [spirv:vulkan=1.0],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.0]}
- {Dir: spirv/vulkan1.1, Group: ship, Flags: [spirv:vulkan=1.1],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.1]}
- {Dir: spirv/vulkan1.2, Group: ship, Flags: [spirv:vulkan=1.2],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.2]}
- {Dir: spirv/vulkan1.3, Group: ship, Flags: [spirv:vulkan=1.3],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.3]}
- {Dir: spirv/vulkan1.0-16bit, Group: ship, Flags: [spirv:vulkan=1.0, hlsl:16bit=on],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.0, -enable-16bit-types]}
- {Dir: spirv/vulkan1.1-16bit, Group: ship, Flags: [spirv:vulkan=1.1, hlsl:16bit=on],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.1, -enable-16bit-types]}
- {Dir: spirv/vulkan1.2-16bit, Group: ship, Flags: [spirv:vulkan=1.2, hlsl:16bit=on],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.2, -enable-16bit-types]}
- {Dir: spirv/vulkan1.3-16bit, Group: ship, Flags: [spirv:vulkan=1.3, hlsl:16bit=on],
   Args: [--shader-model=6.8, -spirv, -fspv-target-env=vulkan1.3, -enable-16bit-types]}

- {Error: -enable-16bit-types needs shader model 6.2 or later, Flags: [hlsl:16bit=on], When: [hlsl:sm < 6.2]}
- {Error: -enable-16bit-types needs -HV 2018 or later, Flags: [hlsl:16bit=on], When: [hlsl:lang < 2018]}
