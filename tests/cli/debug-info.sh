# DXIL's debug information names lines, calls and variables, goes where the options say, and never
# changes optimized code.
cat >part.hlsli <<'END'
float2 wave(float2 phase)
{
    float2 scaled = phase * SCALE;
#line 70 "generated.txt"
    return sin(scaled);
}
END
cat >a.hlsl <<'END'
#include "part.hlsli"
struct Pair { uint count; float2 sum; };
float2 main(float2 uv : UV, uint steps : STEPS) : SV_Target
{
    Pair pair = {steps, uv};
    [loop] for (uint i = 0; i < pair.count; i++)
        pair.sum += wave(pair.sum);
    return pair.sum; // a remark that only the source has
}
END
compile() {
    succeeds hlsl-driver -T ps_6_0 -D SCALE=3 a.hlsl "$@"
}
dump() {
    succeeds hlsl-driver -dumpbin "$1"
}
describes_the_source() {
    grep -q 'fmul.*line:3 col:27' stdout || die 'the product has no line'
    grep -q 'line:70 .*Sin' stdout || die 'the sine does not follow #line'
    grep -q 'line:8 .*StoreOutput' stdout || die 'the output is not written by the return'
    has stdout 'DIFile(filename: "generated.txt"'
    has stdout 'DISubprogram(name: "wave"'
    has stdout 'distinct !DILocation(line: 7, column: 21'
    grep -q 'DILocation(line: 3, column: 27, .*inlinedAt' stdout || die 'no inlined call'
}

compile -Fo plain.dxil -Fsh plain.hash
compile -Zi -Fo full.dxil -Fsh full.hash
valid full.dxil
same plain.hash full.hash
dump full.dxil
describes_the_source
has stdout 'a remark that only the source has'
has stdout '!"-D", !"SCALE=3"'
lacks stdout llvm.dbg.value
compile -Zi -Qstrip_debug -Fo stripped.dxil
succeeds hlsl-driver -dumpbin full.dxil -Qstrip_debug -Fo later.dxil
same stripped.dxil later.dxil

compile -Zi -Od -Fo slow.dxil
valid slow.dxil
dump slow.dxil
describes_the_source
has stdout 'DW_TAG_arg_variable, name: "steps", arg: 2'
number_of() {
    grep -F -e "$1" stdout | sed -n 's/^\(![0-9]*\) = .*/\1/p'
}
# The instruction that gives the value, the variable, and which of its bits.
is_noted() {
    values=$(grep -F "metadata $(number_of "name: \"$2\","), metadata $(number_of "DIExpression($3)"))" stdout |
        sed 's/.*(metadata [a-z0-9]* \([^,]*\),.*/  \1 = /')
    grep -F -e "${values:-none}" stdout | grep -q "$1" || die "$2 never holds the result of $1"
}
is_noted fmul scaled 'DW_OP_bit_piece, 32, 32'
is_noted fadd pair 'DW_OP_bit_piece, 64, 32'
is_noted 'add i32' i ''

# With -Fd it is in a file of its own, which the object names.
compile -Zi -Fo apart.dxil -Fd named.pdb
lacks apart.dxil ILDB
has apart.dxil named.pdb
has named.pdb 'a remark that only the source has'
dump named.pdb
describes_the_source
head -c 3000 named.pdb >short.pdb
fails hlsl-driver -dumpbin short.pdb
compile -Zi -Fo both.dxil -Fd named.pdb -Qembed_debug
has both.dxil ILDB
compile -Zs -Fo slim.dxil -Fd slim.pdb
has slim.pdb 'a remark that only the source has'
lacks slim.pdb ILDB
lacks slim.dxil ILDB
compile -Zi -Qpdb_in_private -Fo private.dxil -getprivate private.pdb
dump private.pdb
describes_the_source

# A folder gets a file named by the hash, which only -Zss makes depend on the text.
mkdir code source
for remark in first second; do
    echo "// $remark" >>a.hlsl
    compile -Zi -Zsb -Fo a.dxil -Fd code/
    compile -Zi -Zss -Fo a.dxil -Fd source/
done
equal "$(ls code)" "$(od -An -v -j4 -tx1 plain.hash | tr -d ' \n').pdb"
set -- source/*.pdb
equal $# 2

for options in -Qembed_debug -Zss '-Zi -Zss -Zsb'; do
    # shellcheck disable=SC2086
    fails hlsl-driver -T ps_6_0 -D SCALE=3 a.hlsl $options -Fo a.dxil
    has stderr "${options##* }"
done

# Nothing says where the compiler is.
cat >shipped.hlsl <<'END'
#include <type_traits>
RWStructuredBuffer<RayDesc> rays;
[numthreads(1, 1, 1)] void main() { RayDesc ray = rays[0]; rays[1] = ray; }
END
for options in '-Zi -Qembed_debug' '-Zi -fcgl' '-Zi -spirv' '-spirv -fspv-debug=vulkan-with-source'; do
    # shellcheck disable=SC2086
    succeeds hlsl-driver -T cs_6_5 -Od shipped.hlsl $options -Fo shipped
    lacks shipped lib/base
done
has shipped library/rays

[ -z "${DXV:-}" ] || succeeds "$DXV" slow.dxil
[ -n "${DXC:-}" ] || exit 0
for file in slow.dxil named.pdb; do
    succeeds "$DXC" -dumpbin $file
    describes_the_source
done
