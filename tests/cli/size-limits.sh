# Input that grows without bound is refused at a place, before it has taken much memory.
# lines COUNT TEXT: @ is a line's number, and % the next.
lines() {
    awk -v count="$1" -v text="$2" 'BEGIN { for (i = 0; i < count; i++) {
        line = text; gsub(/@/, i, line); gsub(/%/, i + 1, line); print line } }'
}
# shader DECLARATIONS STATEMENTS
shader() {
    printf 'RWBuffer<uint> b;\n%s\n[numthreads(1, 1, 1)] void main() { uint x = b[0]; %s b[1] = x; }\n' \
        "$1" "$2" >big.hlsl
}
refuses() {
    fails hlsl-driver -T cs_6_0 big.hlsl -Fo big.dxil
    grep -q "^big.hlsl:[0-9]*:[0-9]*: error: .*$1" stderr || die "$(cat stderr)"
}

shader "void f0() { if (b[0]) b[1]++; } $(lines 40 'void f%() { f@(); f@(); }')" 'f40();'
refuses 'over 524288 instructions'
shader '' 'uint a[1000000] = (uint[1000000])x; x = a[x];'
refuses 'over 524288 instructions'
shader '' "$(lines 4 '[unroll] for (uint i@ = 0; i@ < 1000; i@++)') x += b[x];"
refuses 'unrolling this loop makes more than'

# These were quadratic, and would take gigabytes.
shader '' "switch (x) { $(lines 4000 'case @: x += b[%];') }"
succeeds hlsl-driver -T cs_6_0 big.hlsl -Fo big.dxil
shader 'Buffer<uint> all[];' "Buffer<uint> c = all[0]; $(lines 2000 'if (b[%]) c = all[%]; x += c[x];')"
succeeds hlsl-driver -T cs_6_0 big.hlsl -Fo big.dxil

# Long lists of overloads, of namespaces in use and of pragmas are indexed, and mean the same.
overloads=$(lines 5000 'struct S@ { uint a; }; uint f(S@ s);')
shader "$overloads uint f(S7 s) { return s.a; }" 'S7 s = {x}; x = f(s);'
succeeds hlsl-driver -T cs_6_0 big.hlsl -Fo big.dxil
shader "$overloads int f(S7 s);" ''
refuses 'cannot differ only in their result'
spaces=$(lines 5000 'namespace n@ { static const uint v@ = @; } using namespace n@; _Static_assert(v@ == @);')
shader "$spaces namespace far { static uint w; } namespace n3 { using namespace far; }" 'x = w + v7;'
succeeds hlsl-driver -T cs_6_0 big.hlsl -Fo big.dxil
shader "$spaces namespace n9 { static uint v7; }" 'x = v7;'
refuses "'v7' is ambiguous"
quiet='#pragma dxc diagnostic ignored "-Wconversion"'
shader "#pragma dxc diagnostic error \"-Wunused-value\"
$(lines 5000 "$quiet\nuint g@(uint2 a) { return a; }")
void h(uint a) { a; }" ''
refuses 'is unused'
[ "$(grep -c 'warning:\|error:' stderr)" = 1 ] || die "$(cat stderr)"
lines 1000 'RWBuffer<uint> b@; [shader("raygeneration")] void f@() { b@[0] = 1; }' >big.hlsl
succeeds hlsl-driver -T lib_6_3 big.hlsl -Fo big.dxil

# The deepest nesting does not depend on the stack that the caller allows.
shader "uint f0(uint a) { return a; } $(lines 7000 'uint f%(uint a) { return f@(a) + 1; }')" 'x = f7000(x);'
# shellcheck disable=SC3045
(ulimit -S -s 256 && refuses 'nest more than')
