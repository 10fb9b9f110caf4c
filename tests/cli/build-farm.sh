# hlsl-build: the pack and its reader, shards, Ninja and make.
# shellcheck disable=SC2016
mkdir 'my $rc'
cat > 'my $rc/a: b.hlsl' <<'END'
#include "value.h"
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = VALUE + A + B + sizeof(half); }
END
echo '#define VALUE 1' > 'my $rc/value.h'
cat > shaders.yaml <<'END'
BuildVersion: 1
Variants: [dxil/sm6.0, dxil/sm6.2-16bit, dxil/sm6.6, spirv/vulkan1.1]
Shaders:
- {File: "my $rc/a: b.hlsl", Name: sum, Profile: cs, Axes: {A: [1, "(1 << 2)"], B: "'$'"}}
END
succeeds hlsl-build shaders.yaml -o whole
cc -I"$SOURCE/driver/build" "$SOURCE/examples/build/find.c" "$SOURCE/driver/build/hlsl_pack.c" -o find
choice() {
    expected=$1
    shift
    ./find whole/shaders.pack "$@" sum "B='\$'" 'A=(1 << 2)' > found 2> said || true
    equal "$(cat said)" "$expected"
}
choice dxil/sm6.0 dxil 0.0 6.1 0
choice dxil/sm6.0 dxil 0.0 6.5 0
choice dxil/sm6.6 dxil 0.0 6.8 1
choice 'no variant suits the device' spirv 1.0 0.0 1
choice spirv/vulkan1.1 spirv 1.3 0.0 1
choice dxil/sm6.2-16bit dxil 0.0 6.5 1
succeeds hlsl-driver -T cs_6_2 -enable-16bit-types -DA=4 -DB=36 'my $rc/a: b.hlsl' -Fo alone
same alone found
fails ./find whole/shaders.pack dxil 0.0 6.0 0 sum A=1
has stderr 'there is no such permutation'
head -c 500 whole/shaders.pack > short.pack
fails ./find short.pack dxil 0.0 6.0 0 sum A=1
has stderr 'the pack is damaged'

for shard in 1 2 3; do succeeds hlsl-build shaders.yaml -o parts --shard $shard/3; done
succeeds hlsl-build shaders.yaml -o merged --merge parts/shard-3-of-3.bin parts/shard-[12]-of-3.bin
same whole/shaders.pack merged/shaders.pack
same whole/manifest.json merged/manifest.json
fails hlsl-build shaders.yaml -o never --merge parts/shard-[13]-of-3.bin
has stderr 'shard 2 of 3 is missing'
fails hlsl-build shaders.yaml -o never -D OTHER --merge parts/*.bin
has stderr 'it was built from other jobs'
fails hlsl-build shaders.yaml -o never --merge short.pack
has stderr 'it is damaged, or not a shard'

if command -v ninja > /dev/null && unless_windows "this machine's Ninja knows no drives"; then
    succeeds hlsl-build shaders.yaml -o farm --emit-ninja
    succeeds ninja -f farm/build.ninja
    equal "$(cat farm/*/*/*.dxil farm/*/*/*.spv | wc -c)" "$(cat whole/objects/* | wc -c)"
    succeeds ninja -f farm/build.ninja
    has stdout 'no work to do'
fi

echo '#define VALUE 2' > 'my $rc/value.h'
fails hlsl-build shaders.yaml -o never --merge parts/*.bin
has stderr "it was built from other sources: 'my \$rc/value.h' has changed"
[ ! -e never ] || die 'a refused merge wrote something'

unless_windows "this machine's make knows no drives" || exit 0

# Make reads the depfile, and warns if it gets back fewer tokens than it gave.
printf 'made/manifest.json:\n\t+hlsl-build shaders.yaml -o made\n-include made/manifest.d\n' > Makefile
unset MAKEFLAGS MAKELEVEL
succeeds make -j3
lacks stderr jobserver
succeeds make
has stdout 'up to date'
touch -d '+1 minute' 'my $rc/value.h'
succeeds make
has stderr '8 cached'

# It goes on when a header is gone, and takes no part of a name for a command.
echo '#define VALUE 3' > 'my $rc/a;touch run|b.h'
echo '#include "a;touch run|b.h"' > 'my $rc/value.h'
succeeds make
succeeds make
has stdout 'up to date'
rm 'my $rc/value.h'
echo '[numthreads(1, 1, 1)] void main() {}' > 'my $rc/a: b.hlsl'
succeeds make
has stderr '4 distinct objects'
[ ! -e run ] || die 'a name was run'
