# Direct3D's reflection interfaces describe buffers, bindings, signatures, stages and functions.
cat >a.hlsl <<'END'
struct Base { int id; };
struct Light : Base { float3 position; row_major float2x3 shape; uint kind : 3; uint mask : 5; };
struct Material { Texture2D map; float gloss; };
cbuffer Frame : register(b1) { float time; Light lights[2]; double3 far[2]; min16float dim; bool idle; }
tbuffer Bones : register(t1) { float4x3 bones[2][3]; float spare; }
ConstantBuffer<Material> material : register(b0);
ConstantBuffer<Base> bases[2] : register(b2, space1);
RWStructuredBuffer<Light> found : register(u3, space2);
StructuredBuffer<float1> weights[4] : register(t2);
Texture2D<unorm float2> images[] : register(t0, space4);
Texture2DMS<int3, 4> edges : register(t6);
RWByteAddressBuffer raw : register(u1);
SamplerComparisonState shadow : register(s1);

[shader("pixel")] [earlydepthstencil]
float2 pixel(float4 at : SV_Position, float2 uv[2] : UV3, uint i : I) : SV_Target1
{
    found[found.IncrementCounter()].id = lights[i].id;
    raw.Store(0, edges.Load(int2(1, 2), 1).x);
    return time + bones[1][i][0].x + material.gloss + bases[1].id + weights[2][i] + at.y +
           images[i].SampleCmpLevelZero(shadow, uv[1], 0.5);
}

groupshared uint total[8];
[shader("compute")] [numthreads(8, 4, 2)] void compute(uint i : SV_GroupIndex)
{
    InterlockedAdd(total[i % 8], 1);
    GroupMemoryBarrierWithGroupSync();
    raw.Store(4 * i, WaveActiveSum(total[i / 8]));
}

struct Point { float4 at : SV_Position; };
[shader("geometry")] [maxvertexcount(5)] [instance(2)]
void geometry(line Point p[2], inout TriangleStream<Point> s)
{
    s.Append(p[1]);
    s.RestartStrip();
}

struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors factors() { return (Factors)1; }
[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_ccw")] [outputcontrolpoints(3)]
[shader("hull")] [patchconstantfunc("factors")] Point hull(InputPatch<Point, 4> p) { return p[3]; }

export float clock() { return time; }
END
reflect() {
    succeeds "$BUILD/tests/print-reflection" "$BUILD/$DXCOMPILER" "$@"
}
describes() {
    while IFS= read -r line; do
        has stdout "$line"
    done
}

reflect compile a.hlsl -T ps_6_0 -E pixel
describes <<'END'
shader 60 flags 0 level c000
features 2
samples 0 loads 3 comparing 1 biased 0 gradient 0
barriers 0 atomics 1 stores 2
input 'SV_POSITION' 0 row 0 system 1 component 3 mask f usage 2
input 'UV' 4 row 2 system 0 component 3 mask 3 usage 3
input 'I' 0 row 3 system 0 component 1 mask 1 usage 1
output 'SV_TARGET' 1 row 1 system 64 component 3 mask 3 usage c
buffer 'Frame' kind 0 variables 5 size 208 flags 0; found 1
variable 'lights' offset 16 size 96 flags 2; default 0 textures 0+0 samplers 0+0 slot ffffffff; found 1 1 1
type: 'Light' class 5 component 0 1x11 elements 2 members 4 offset 0
Base: 'Base' class 5 component 0 1x1 elements 0 members 1 offset 0
shape: 'float2x3' class 2 component 3 2x3 elements 0 members 0 offset 16
: 'dword' class 0 component 19 1x1 elements 0 members 2 offset 44
mask: 'dword' class 8 component 19 1x5 elements 0 members 0 offset 3
variable 'far' offset 112 size 56 flags 0
type: 'min16float' class 0 component 54
variable 'idle' offset 192 size 4 flags 0
type: 'Material' class 5 component 0 1x1 elements 0 members 1
type: 'Base' class 5 component 0 1x1 elements 1 members 1
buffer 'found' kind 3 variables 1 size 44
: 'dword' class 0 component 19 1x1 elements 0 members 2 offset 40
buffer 'weights[0]' kind 3 variables 1 size 4
type: 'float1' class 1 component 3 1x1
buffer 'Bones' kind 1 variables 2 size 304
variable 'bones' offset 0 size 288 flags 2; default 0 textures ffffffff+0
type: 'float4x3' class 3 component 3 4x3 elements 6
binding 'bases' kind 0 space 1 first 2 count 2 id 2 flags 1 component 0 dimension 0 samples 0; found 1
binding 'shadow' kind 3 space 0 first 1 count 1 id 0 flags 2 component 0 dimension 0 samples 0
binding 'images' kind 2 space 4 first 0 count 0 id 1 flags 4 component 1 dimension 4 samples -1
binding 'edges' kind 2 space 0 first 6 count 1 id 2 flags 8 component 3 dimension 6 samples 4
binding 'Bones' kind 1 space 0 first 1 count 1 id 3 flags 1 component 0 dimension 0 samples 0
binding 'found' kind 11 space 2 first 3 count 1 id 0 flags 0 component 6 dimension 1 samples 44
binding 'raw' kind 8 space 0 first 1 count 1 id 1 flags 0 component 6 dimension 1 samples 0
library: status 80004002
END
lacks stdout 'finds another'

# A container, its -Fre file and its bare part say the same. Stripping leaves bindings without names.
mv stdout compiled
succeeds hlsl-driver a.hlsl -T ps_6_0 -E pixel -Fo a.dxil -Fre a.stat
tail -c +9 a.stat >a.part
for file in a.dxil a.stat a.part; do
    reflect read "$file"
    same stdout compiled
done
reflect compile a.hlsl -T ps_6_0 -E pixel -Qstrip_reflect
has stdout "binding '' kind 11 space 2 first 3"
has stdout "buffer '' kind 0 variables 0 size 208"
reflect read a.hlsl
has stdout 'shader: status 80070057'

# Before validator 1.5, the code says what is used.
reflect compile a.hlsl -T ps_6_0 -E pixel -validator-version 1.4 -Qstrip_reflect -Zi -Qembed_debug
describes <<'END'
input 'SV_POSITION' 0 row 0 system 1 component 3 mask f usage f
variable 'time' offset 0 size 4 flags 2
variable 'lights' offset 16 size 96 flags 2
variable 'far' offset 112 size 56 flags 0
END

reflect compile a.hlsl -T cs_6_0 -E compute
describes <<'END'
features 4000
threads 64 = 8 x 4 x 2
array_bytes 32
barriers 1 atomics 1 stores 1
END
reflect compile a.hlsl -T gs_6_0 -E geometry
has stdout 'geometry: primitive 2 2 topology 5 vertices 5 instances 2'
has stdout 'cuts 1 emits 1'
reflect compile a.hlsl -T hs_6_0 -E hull
describes <<'END'
geometry: primitive 11 0 topology 0
tessellation: points 3 primitive 4 partitioning 2 domain 2
patch 'SV_TESSFACTOR' 2 row 2 system 13 component 3 mask 8 usage 7
patch 'SV_INSIDETESSFACTOR' 0 row 3 system 14 component 3 mask 1 usage e
END

# A library's functions are in the order of their names, each with what it uses.
reflect compile a.hlsl -T lib_6_6
has stdout 'shader: status 80004002'
equal "$(tr -d '\001' <stdout | sed -n "s/^function '\([^']*\)' \([0-9]*\).*/\1 \2/p" | xargs)" \
    '?clock@@YAMXZ 60066 ?factors@@YA?AUFactors@@XZ 60066 compute 50066 geometry 20066 hull 30066 pixel 66'
sed -n "/clock/,/^absent/p" stdout >clock
has clock "buffer 'Frame' kind 0 variables 5"
equal "$(grep -c "^binding '" clock)" 1
sed -n "/^function 'pixel'/,/^absent/p" stdout >pixel
has pixel 'features 2'
has pixel "buffer 'found' kind 3"
equal "$(grep -c "^binding '" pixel)" 10

# A struct keeps its whole name, however that starts. Arrays take the room that their layout gives.
cat >names.hlsl <<'END'
struct BufferInfo { uint size; };
struct simple { BufferInfo info; };
simple s;
float main() : SV_Target
{
    min16float a[3] = {1, 2, 3};
    a[s.info.size] = 4;
    return a[s.info.size / 2];
}
END
reflect compile names.hlsl -T ps_6_0
has stdout "type: 'simple' class 5 component 0 1x1 elements 0 members 1"
has stdout "info: 'BufferInfo' class 5"
has stdout 'array_bytes 12'
