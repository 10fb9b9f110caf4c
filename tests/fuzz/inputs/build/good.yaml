BuildVersion: 1
Outputs: [files, headers, pack]
IncludeDirs: [include]
Defines: [X=1]
Shaders:
- File: a.hlsl
  Profile: cs_6_0
  Axes: {A: [0, 1], B: [~, 0]}
  Exclude:
  - {A: 0, B: [0]}
- {File: a.hlsl, Profile: cs, Name: b, Entry: main, Options: [-O1], Variants: [dxil/sm6.0]}
