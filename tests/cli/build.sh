# hlsl-build: jobs, shared work, outputs, the cache, and mistakes.
mkdir -p src/first src/second
cat > src/lit.hlsl <<'END'
#include <common.h>
#if FOG
#include "fog.h"
#endif
float4 main() : SV_Target
{
#if QUALITY > 0
    return BASE + 1;
#else
    return BASE;
#endif
}
END
echo '#define BASE 2' > src/second/common.h
echo 'static const float fog = DENSITY;' > src/fog.h
cat > src/shaders.yaml <<'END'
BuildVersion: 1
IncludeDirs: [first, second]
Variants: [dxil/sm6.0]
Outputs: [files, headers, pack]
Shaders:
- File: lit.hlsl
  Profile: ps
  Axes: {FOG: [0, 1], QUALITY: [0, 1, 2], DENSITY: [1, 2]}
  Exclude: [{FOG: 1, QUALITY: [1, 2]}]
END
build() { succeeds hlsl-build src/shaders.yaml -o out -j1 --explain; }
object() { sed -n "s|.*\"defines\": \"$1\".*\"file\": \"\([^\"]*\)\".*|out/\1|p" out/manifest.json; }
ran() { equal "$(grep -c ' runs: ' stderr)" "$1"; }

build
has stderr '0 cached, 3 not preprocessed, 1 only preprocessed, 4 compiled; 2 distinct objects'
equal "$(grep -c '"name": "lit"' out/manifest.json) $(find out/objects -type f | wc -l)" '8 2'
for quality in 0 2; do
    succeeds hlsl-driver -T ps_6_0 -I src/second -DFOG=0 -DQUALITY=$quality src/lit.hlsl -Fo alone
    same alone "$(object "DENSITY=2 FOG=0 QUALITY=$quality")"
done
has out/manifest.d 'out/manifest.json:'
has out/manifest.d 'src/fog.h'
cat > use.c <<'END'
#include "out/lit.h"
#include <stdio.h>
int main(void) { return !fwrite(g_lit[5].bytes, g_lit[5].size, 1, stdout); }
END
cc use.c -o use && ./use > from-header
same from-header alone

build
has stderr '8 cached'
echo '// an edit' >> src/fog.h
build
ran 2
has stderr "lit {DENSITY=2 FOG=1 QUALITY=0} for dxil/sm6.0 runs: 'src/fog.h' has changed"
has stderr '2 only preprocessed, 0 compiled'
echo '#define BASE 3' > src/first/common.h
build
has stderr "runs: 'src/first/common.h' would now be found"
equal "$(find out/objects -type f | wc -l)" 2
cp out/shaders.pack good.pack

# Damage of any kind is repaired, and a second build can take from the same cache.
for file in out/.cache/v1/*.bin out/objects/*; do echo junk > "$file"; done
build
has stderr 'runs: its entry in the cache is damaged'
same good.pack out/shaders.pack
succeeds hlsl-driver -T ps_6_0 -I src/first src/lit.hlsl -Fo alone
same alone "$(object 'DENSITY=1 FOG=0 QUALITY=0')"
printf junk | dd of="$(echo out/.cache/v1/*.log)" bs=1 seek=2000 conv=notrunc 2>/dev/null
truncate -s -9 out/.cache/v1/*.log
build
same good.pack out/shaders.pack
succeeds hlsl-build src/shaders.yaml -o other --cache out/.cache --cache-limit=0
has stderr '8 cached'
equal "$(ls out/.cache/v1)" ''
succeeds hlsl-build src/shaders.yaml -o other -j4
same good.pack other/shaders.pack

# A write that fails leaves the outputs as they were.
echo '#define BASE 4' > src/first/common.h
fails with_file_limit 4 hlsl-build src/shaders.yaml -o out
has stderr 'cannot write'
same good.pack out/shaders.pack
equal "$(find out -name '.hlsl-*')" ''

# Each error is shown once, with a command that gives it again.
echo 'static const float fog = missing;' > src/fog.h
fails hlsl-build src/shaders.yaml -o out --keep-going -D "NOTE=it's \$x"
equal "$(grep -c 'error: .*missing' stderr)" 1
has stderr 'in lit {DENSITY=2 FOG=1 QUALITY=0}'
has stderr '2 of 8 jobs failed'
same good.pack out/shaders.pack
fails sh -c "$(sed -n 's/^  to repeat: //p' stderr)"
has stderr 'src/fog.h:1:26: error'

# Equal tokens are not enough where a pragma decides, or where the object holds the defines.
cat > src/strict.hlsl <<'END'
#if !STRICT
#pragma dxc diagnostic ignored "-Wconversion"
#endif
float2 main(float4 v : V) : SV_Target { return v; }
END
shader() { printf 'BuildVersion: 1\nShaders:\n- {File: strict.hlsl, Profile: ps_6_0, %s}\n' "$1" > src/b.yaml; }
shader 'Axes: {STRICT: [0, 1]}, Options: [-WX]'
fails hlsl-build src/b.yaml -o b -j1
has stderr '1 of 2 jobs failed'
shader 'Axes: {UNUSED: [~, 1, 2]}, Options: [-Zi, -Qembed_debug]'
succeeds hlsl-build src/b.yaml -o b -j1
has stderr '3 compiled; 3 distinct objects'

# An axis takes the place of other definitions of its macro, even where it leaves it undefined.
printf '#ifndef A\n#define A 7\n#endif\nfloat main() : SV_Target { return A; }' > src/axis.hlsl
echo '{BuildVersion: 1, Defines: [A=3], Shaders: [{File: axis.hlsl, Profile: ps_6_0, Axes: {A: [~, 1]}}]}' > src/b.yaml
succeeds hlsl-build src/b.yaml -o out -X '-D A=4'
succeeds hlsl-driver -T ps_6_0 src/axis.hlsl -Fo alone
same alone "$(object '')"
succeeds hlsl-driver -T ps_6_0 src/axis.hlsl -DA=1 -Fo alone
same alone "$(object A=1)"

refused() {
    shader "$1"
    fails hlsl-build src/b.yaml -o never
    has stderr "src/b.yaml:3:$2"
    [ ! -e never ] || die "something was written for $1"
}
refused 'Axis: {}' "40: error: unknown key 'Axis'; did you mean 'Axes'?"
refused 'Axes: {A: [0]}, Exclude: [{A: 2}]' "70: error: unknown value '2'"
refused 'Axes: {A: [0, 0]}' '3: error: there is already a job strict {A=0}'
refused 'Name: ../up' "3: error: the name '../up' is not within the output folder"
refused 'Options: [-Fo, x]' '3: error: -Fo cannot be an option of a job'
refused 'Options: [-Zi, -Fd, ../up/]' '3: error: -Fd must name a folder within'
refused 'Variants: [dxil/sm6]' "50: error: unknown build variant 'dxil/sm6'"
refused 'Axes: {A: &v [0,1,2,3,4,5,6,7,8,9], B: *v, C: *v, D: *v, E: *v, F: *v, G: *v}' \
    '3: error: this makes 10000000 jobs, and a build may have 1000000'

shader 'Name: common, IncludeDirs: [first]'
echo 'Outputs: [headers]' >> src/b.yaml
echo '#include "common.h"' >> src/strict.hlsl
fails hlsl-build src/b.yaml -o src/first
has stderr "would overwrite the input 'src/first/common.h'"
