# hlsl-build's cache: what its keys cover, builds that share it, and its size.
cat > a.hlsl <<'END'
#include "value.h"
RWStructuredBuffer<float> data;
[numthreads(1, 1, 1)] void main() { data[0] = saturate(data[1]) + VALUE + A + 4 * B; }
END
echo '#define VALUE 1' > value.h
cat > a.yaml <<'END'
BuildVersion: 1
Shaders: [{File: a.hlsl, Profile: cs_6_0, Axes: {A: [0, 1, 2, 3], B: [0, 1, 2, 3]}}]
END
size() { cat "$@" | wc -c; }

# Three builds fill one cache at once, while another empties it.
builds=
for name in one two three; do
    hlsl-build a.yaml -o $name --cache shared 2> $name.log &
    builds="$builds $!"
done
succeeds hlsl-build a.yaml -o four --cache shared --cache-limit 0
for id in $builds; do wait "$id"; done
succeeds hlsl-build a.yaml -o alone
for name in one two three four; do same alone/shaders.pack $name/shaders.pack; done
succeeds hlsl-build a.yaml -o one --cache shared
same alone/shaders.pack one/shaders.pack

builds=
for shard in 1 2; do
    hlsl-build a.yaml -o parts --cache halves --shard $shard/2 2> $shard.log &
    builds="$builds $!"
done
for id in $builds; do wait "$id"; done
succeeds hlsl-build a.yaml -o joined --cache halves
has stderr '16 cached'

# The options, a library layer and the compiler are all in the key.
mkdir -p studio tools
cat > studio.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Extends: shipped
Variants: [{Dir: studio, Flags: []}]
END
echo 'intrinsic AnyRealX saturate(AnyRealX x) { return x * 2; }' > studio/own.hlsl
build() { succeeds "$program" a.yaml -o keyed --multi-lib-config studio.yaml --explain "$@"; }
program=hlsl-build
build
build -X -Od
has stderr 'runs: the cache has nothing for these options'
cp keyed/shaders.pack before.pack
echo 'intrinsic AnyRealX saturate(AnyRealX x) { return x * 3; }' > studio/own.hlsl
build -X -Od
has stderr 'runs: the library layers or their configuration have changed'
has stderr '16 compiled'
fails cmp before.pack keyed/shaders.pack
cp -R "$BUILD/hlsl-build$EXE" "$BUILD/hlsl-worker$EXE" "$BUILD/config" tools
wrap_programs tools
program=tools/hlsl-build
build
printf x >> "tools/hlsl-worker$EXE"
build
has stderr 'runs: the compiler has changed'
has stderr '16 compiled'

# A log sheds the records that no longer hold, and those that say nothing new.
log=$(echo alone/.cache/v1/*.log)
fresh=$(size "$log")
cp "$log" stale.log
echo '#define VALUE 2' > value.h
rm "$log"
succeeds hlsl-build a.yaml -o alone
cp "$log" live.log
for _ in $(seq 20); do cat stale.log live.log; done > "$log"
for _ in 1 2; do
    succeeds hlsl-build a.yaml -o alone
    has stderr '16 cached'
    equal "$(size "$log")" "$fresh"
done

# Past the limit, the longest unused files go, and none that is not the cache's own.
for age in 1 2 3; do
    file=alone/.cache/v1/$(printf %032d $age).bin
    head -c 400000 /dev/zero > "$file"
    touch -d "$age days ago" "$file"
done
touch -d '9 days ago' alone/.cache/v1/notes.txt "$log"
succeeds hlsl-build a.yaml -o alone --cache-limit 1
equal "$(cd alone/.cache/v1 && echo 00000000*.bin ./*.txt)" "$(printf '%032d.bin %032d.bin' 1 2) ./notes.txt"
succeeds hlsl-build a.yaml -o alone
has stderr '16 cached'

# A cache that cannot be written costs only a warning.
succeeds hlsl-build a.yaml -o homeless --cache a.hlsl
has stderr "warning: cannot write to the cache 'a.hlsl/v1'"
same alone/shaders.pack homeless/shaders.pack
