# The example back end builds against the public header alone, and its C computes the right values.
mkdir -p include/hlsl
cp "$SOURCE/targets/target.h" include/hlsl
cp "$SOURCE/examples/c-backend/multilib.yaml" .
plugin=c-backend.so
! on_windows || plugin=c-backend.dll
build() { target_cc -std=c11 -Wall -Wextra -Werror -shared -fPIC -Iinclude "$@" -o $plugin; }
build "$SOURCE/examples/c-backend/backend.c"
to_c() { hlsl-driver --multi-lib-config=multilib.yaml --target=c "$@"; }

cat > a.hlsl <<'END'
struct Body { float3 place; double mass; int steps; };
RWStructuredBuffer<Body> bodies;
RWByteAddressBuffer totals;
cbuffer Settings { float3 drift; uint limit; };
groupshared uint seen;

int collatz(uint n)
{
    for (int steps = 0; steps < limit; steps++) {
        if (n == 1)
            return steps;
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    }
    return -1;
}

[numthreads(2, 1, 1)] void main(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)
{
    static const int primes[] = {2, 3, 5, 7};
    uint a = 1, b = 2, squares[4];
    for (uint i = 0; i < 4; i++)
        squares[i] = (i + id.x) * (i + id.x);
    for (uint j = 0; j < id.x; j++) {
        uint kept = a;
        a = b;
        b = kept;
    }
    switch (id.x) {
    case 1: a += 10;
    case 2: a += 100; break;
    default: a += 960 + countbits(id.x | 3) + firstbitlow(id.x << 9 | 128) + firstbithigh(reversebits(id.x | 1));
    }
    Body body = bodies[id.x];
    body.place += drift * dot(body.place, float3(1, 0.5, 0));
    body.mass = body.mass / 4 + length(float2(3, 4) * id.x);
    body.steps = collatz(primes[id.x]);
    bodies[id.x] = body;
    seen = index == 0 ? 0 : seen + 1;
    totals.InterlockedAdd(0, squares[id.x] + seen);
    totals.Store(4 + 4 * id.x, a);
}
END
cat > host.c <<'END'
#include <stdio.h>
#include "a.c"
int main(void)
{
    struct { float place[3]; double mass; int steps; } bodies[4];
    for (int i = 0; i < 4; i++) {
        bodies[i].place[0] = i, bodies[i].place[1] = 2, bodies[i].place[2] = 0;
        bodies[i].mass = 1;
    }
    unsigned totals[5] = {0};
    struct { float drift[3]; unsigned limit; } settings = {{1, 0, -2}, 10};
    hlsl_dispatch((struct hlsl_buffer[]){{bodies, sizeof bodies}, {totals, 16}, {&settings, 16}}, 2, 1, 1);
    for (int i = 0; i < 4; i++)
        printf("%g %g %g %d, ", bodies[i].place[0], bodies[i].place[2], bodies[i].mass, bodies[i].steps);
    printf("%u %u %u %u %u\n", totals[0], totals[1], totals[2], totals[3], totals[4]);
}
END
for level in -O3 -Od; do
    succeeds to_c -T cs_6_0 "$level" a.hlsl -Fo a.c
    cc -std=c11 -O1 host.c -lm -o host
    equal "$(./host)" '1 -2 0.25 1, 3 -4 5.25 7, 5 -6 10.25 5, 7 -8 15.25 -1, 58 1001 112 101 0'
done
has a.c 'c-unknown-shadermodel6.0-compute, for c11'

succeeds hlsl-driver --multi-lib-config=multilib.yaml --lint-multilib

# A response file may be a pipe, and is never overwritten.
echo '-T cs_6_0 -Od a.hlsl' > options
fails to_c @options -Fo options
has stderr 'would overwrite'
mkfifo pipe
cat options > pipe &
succeeds timeout 60 hlsl-driver --multi-lib-config=multilib.yaml --target=c @pipe -Fo piped.c
same piped.c a.c

# The same bytes come in stages, as a variant, and from an SDK.
succeeds to_c -T cs_6_0 -Od a.hlsl -fcgl -Fo a.ir
succeeds hlsl-as --multi-lib-config=multilib.yaml a.ir -o staged.c
same staged.c a.c
succeeds hlsl-driver --multi-lib-config=multilib.yaml --variant=c --variant=dxil/sm6.0 -T cs -Od a.hlsl -Fo all
same all/c/a.c a.c
valid all/dxil/sm6.0/a.dxil
succeeds hlsl-sdk package --multi-lib-config=multilib.yaml --variant=c -o sdk.tar.gz
tar -xzf sdk.tar.gz
wrap_programs hlsl-sdk/bin
rm $plugin
succeeds hlsl-sdk/bin/hlsl-driver --target=c -T cs_6_0 -Od a.hlsl -Fo packed.c
same packed.c a.c

# A missing plug-in stops only what needs it.
fails to_c -T cs_6_0 a.hlsl -Fo a.c
has stderr "multilib.yaml:10:3: error: cannot load the plug-in '$plugin'"
fails hlsl-driver --multi-lib-config=multilib.yaml --lint-multilib
has stderr "cannot read the plug-in '$plugin'"
succeeds hlsl-driver --multi-lib-config=multilib.yaml -T cs_6_0 a.hlsl -Fo a.dxil
echo 'int other;' > other.c
build other.c
fails to_c -T cs_6_0 a.hlsl -Fo a.c
has stderr "it does not define 'hlsl_target'"
printf '#include <hlsl/target.h>\nconst struct hlsl_target hlsl_target = {999, "c", 0};\n' > newer.c
build newer.c
fails to_c -T cs_6_0 a.hlsl -Fo a.c
has stderr "the plug-in '$plugin' was built for interface 999"

# What the target cannot do is an error at its place in the source.
build "$SOURCE/examples/c-backend/backend.c"
cat > bad.hlsl <<'END'
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = VALUE; }
END
fails to_c -T cs_6_0 '-DVALUE=WaveActiveSum(data[1])' bad.hlsl -Fo a.c
has stderr 'bad.hlsl:2:'
has stderr "the C target does not support 'wave.reduce'"
fails to_c -T cs_6_0 '-DVALUE=uint64_t(data[1]) * data[2] >> 32' bad.hlsl -Fo a.c
has stderr 'the target has no 64-bit integers'
same a.c staged.c
