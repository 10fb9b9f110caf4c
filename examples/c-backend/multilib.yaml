# hlsl-driver --multi-lib-config=multilib.yaml --target=c -T cs_6_0 shader.hlsl -Fo shader.c
MultilibVersion: 1.0
Extensions: hlsl-1
Extends: shipped

Flags:
- {Name: output, Values: [{Name: gpu}, {Name: c}], Default: gpu}

Targets:
- Backend: c
  Plugin: c-backend.so
  Flags: [-fmultilib-flag=c]
  Triple: "c-unknown-shadermodel{sm}-{stage}"
  Isa: c11
  Capabilities: [far_jumps, inlines_everything]
  ByteOrder: little
  IntegerWidths: [32]
  FloatWidths: [32, 64]

Variants:
- {Dir: c, Group: ship, Flags: [hlsl:isa=c11], Args: [--shader-model=6.0, -fmultilib-flag=c]}
