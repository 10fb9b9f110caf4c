# Reflection gives the offsets, bindings and uses that the object has, in binary and as JSON.
cat >a.hlsl <<'END'
enum Plain { ON, OFF };
enum Signed { BEFORE = -1, AFTER };
struct Base { int id; };
namespace scene {
    struct Light : Base { float3 position; row_major float2x3 shape; uint kind : 3; uint mask : 5; };
    float exposure;
}
cbuffer Frame : register(b1) { float1 time; scene::Light lights[2]; float4x3 view; float idle; }
[[vk::binding(5, 1)]] RWStructuredBuffer<scene::Light> found : register(u3, space2);
Texture2D<float2> images[] : register(t0, space4);
Texture2D unused;
Plain mode;
Signed order;
column_major float3x1 axis;
[[vk::constant_id(7)]] const uint which = 2;
float4 main(float4 at : SV_Position, [[vk::location(3)]] float2 uv : TEXCOORD1) : SV_Target
{
    found[found.IncrementCounter()].id = lights[1].id;
    return time + view[0].x + images[which][uv].x + scene::exposure + at;
}
END
layouts() {
    succeeds hlsl-driver -dumpbin "$1"
    tr -s ' ' <stdout >layouts
}

succeeds hlsl-driver -T ps_6_0 a.hlsl -Fo a.dxil -Fre a.stat --reflect=dxil.json
valid a.dxil
layouts a.dxil
has layouts 'float scene::exposure; ; Offset: 0'
has layouts 'uint mode; ; Offset: 4'
has layouts ' int order; ; Offset: 8'
has layouts 'column_major float3x1 axis; ; Offset: 16'
has layouts 'float1 time; ; Offset: 0'
has layouts 'struct hostlayout.struct.scene::Light'
has layouts 'row_major float2x3 shape; ; Offset: 32'
has layouts 'column_major float4x3 view; ; Offset: 112'
has layouts '} Frame; ; Offset: 0 Size: 164'
has layouts "} \$Element; ; Offset: 0 Size: 44"
has layouts 'found UAV struct r/w+cnt U0 u3,space2 1'
lacks layouts unused

# Stripping leaves the code as it is, takes every name, and spares -Fre.
succeeds hlsl-driver -T ps_6_0 a.hlsl -Qstrip_reflect -Fo bare.dxil -Fre bare.stat
same a.stat bare.stat
equal "$(head -c 4 a.stat)" STAT
succeeds hlsl-driver -dumpbin a.dxil -Qstrip_reflect -Fo stripped.dxil -Fre taken.stat
same bare.dxil stripped.dxil
same a.stat taken.stat
layouts bare.dxil
lacks layouts Frame
succeeds hlsl-driver -T ps_6_0 a.hlsl -Qstrip_reflect -Qkeep_reflect_in_dxil -Fo kept.dxil
valid kept.dxil
layouts kept.dxil
has layouts 'column_major float4x3 view; ; Offset: 112'

succeeds hlsl-driver -T ps_6_0 -spirv a.hlsl -Fo a.spv --reflect=spirv.json
cat >check.py <<'END'
import json

def named(items):
    return {item["name"]: item for item in items}

def pick(item, keys):
    return [item[key] for key in keys.split()]

for target, offsets, stride in ("dxil", [0, 16, 112, 160], 44), ("spirv", [0, 16, 176, 224], 64):
    report = json.load(open(target + ".json"))
    assert pick(report, "format version") == ["hlsl-reflection", 1]
    resources = named(report["resources"])
    assert sorted(resources) == ["$Globals", "Frame", "found", "images"]
    frame = resources["Frame"]["element"]["members"]
    assert [member["offset"] for member in frame] == offsets
    assert [member["used"] for member in frame] == [True, True, True, False]
    assert pick(frame[1], "type dimensions") == ["scene::Light", [2]]
    assert pick(frame[2], "type row_major matrix_stride") == ["float4x3", False, 16]
    assert frame[1]["members"][3]["bit_fields"][1] == {"name": "mask", "first_bit": 3, "width": 5}
    assert pick(resources["found"], "stride writable counter") == [stride, True, True]
    assert pick(resources["images"], "kind count element") == ["texture2d", 0, {"type": "float2"}]
    inputs = named(report["entry_points"][0]["inputs"])
    assert inputs["at"]["system_value"]
    assert pick(inputs["uv"], "semantic semantic_index type") == ["TEXCOORD", 1, "float2"]
    if target == "dxil":
        assert pick(resources["found"], "space register") == [2, 3]
        assert inputs["uv"]["location"] == 1
    else:
        assert pick(resources["found"], "set binding counter_set") == [1, 5, 1]
        assert inputs["uv"]["location"] == 3
        assert pick(report["specialization_constants"][0], "id default_bits") == [7, "0x2"]
END
python3 check.py

echo 'float4 main(float2 a : A, float2 b : B) : SV_Target { return float4(a, b); }' >packed.hlsl
succeeds hlsl-driver -T ps_6_0 -spirv -pack-optimized packed.hlsl --reflect=packed.json
has packed.json '"component": 2'

# Structs that double at each level are refused before the report grows without end.
{
    echo 'struct S0 {};'
    for i in $(seq 1 19); do echo "struct S$i { S$((i - 1)) a, b; };"; done
    echo 'cbuffer C { S19 s; float x; } float main() : SV_Target { return x; }'
} >deep.hlsl
fails hlsl-driver -T ps_6_0 deep.hlsl --reflect=deep.json
has stderr 'too many members'

[ -n "${DXC:-}" ] || exit 0
"$DXC" -T ps_6_0 a.hlsl -Fo theirs.dxil 2>/dev/null
for object in a theirs; do
    "$DXC" -dumpbin $object.dxil | sed -n '/Buffer Definitions/,/ViewId/p' >$object.txt
done
has a.txt Frame
same a.txt theirs.txt
