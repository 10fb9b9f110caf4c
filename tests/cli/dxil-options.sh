# The validator version selects a container's formats, and bad options for DXIL are refused.
cat >a.hlsl <<'END'
Texture2D image;
float4 main(float a : UV0, float2 b : UV1) : SV_Target { return image[b] * a; }
END

for minor in 0 1 2 3 4 5 6 7 8 9; do
    succeeds hlsl-driver -T ps_6_0 a.hlsl -validator-version "1.$minor" -Fo "$minor.dxil"
    valid "$minor.dxil"
done
lacks 4.dxil HASH
has 5.dxil HASH
# From 1.8 on the pipeline state names the entry point; bitcode never holds it as plain bytes.
lacks 7.dxil main
has 8.dxil main

fails hlsl-driver -T ps_6_6 a.hlsl -validator-version 1.5 -Fo a.dxil
has stderr 'needs -validator-version 1.6'
fails hlsl-driver -T ps_6_0 a.hlsl -validator-version 2.0 -Fo a.dxil
has stderr "not '2.0'"
fails hlsl-driver -T ps_6_0 a.hlsl -denorm ftz -Fo a.dxil
has stderr 'needs shader model 6.2'
fails hlsl-driver -T ps_6_0 a.hlsl -auto-binding-space x -Fo a.dxil
has stderr 'takes a number'
fails hlsl-driver -T ps_6_0 a.hlsl -pack-optimized -pack-prefix-stable -Fo a.dxil
has stderr 'exclude each other'

# A library that is only for linking exports every function, and states no shader model.
echo 'float twice(float x) { return 2 * x; }' > linked.hlsl
succeeds hlsl-driver -T lib_6_x linked.hlsl
has stdout '?twice@@YAMM@Z'
has stdout '!{!"lib", i32 6, i32 15}'
succeeds hlsl-driver -T lib_6_x -Zi linked.hlsl
has stdout '!{!"-T", !"lib_6_x",'
lacks stdout offline
fails hlsl-driver -T cs_6_x linked.hlsl
