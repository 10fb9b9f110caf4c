# An SDK is reproducible, works from anywhere without the tree that made it, and can be verified.
mkdir -p made/bin made/share studio/house/include shared
for program in as build driver opt sdk val worker; do cp "$BUILD/hlsl-$program$EXE" made/bin; done
mkdir -p made/lib/dxcompiler made/lib/pkgconfig
cp "$BUILD/$DXCOMPILER" made/lib/dxcompiler
cp "$BUILD/libhlsl.a" made/lib
sed '1s|$|/..|' "$BUILD/libhlsl.pc" > made/lib/pkgconfig/libhlsl.pc
if on_windows; then
    cp "$BUILD/hlsl.dll" made/bin
    cp "$BUILD/libhlsl.dll.a" made/lib
else
    cp "$BUILD/libhlsl.so.1" made/lib
fi
wrap_programs made/bin
cp -R "$BUILD/include" made
cp -RL "$SOURCE/config" made/share/hlsl-driver
chmod -R u+w made
cp "$BUILD/NOTICES" made/share/hlsl-driver
cat > studio/multilib.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Extends: shipped
Flags: [{Name: quality, Values: [{Name: high}, {Name: low, MacroDefines: [LOW=1]}], Default: high}]
Mappings: [{Match: '-T(cs|ps)_.*', When: {not: -Zs}, Flags: ['it''s "ours"']}]
Variants:
- {Dir: house, Flags: ['it''s "ours"']}
- {Dir: ../shared, Flags: [hlsl:stage=pixel]}
- {Dir: low, Group: ship, Flags: [-fmultilib-flag=low], Args: [--shader-model=6.0, -fmultilib-flag=low]}
END
echo 'intrinsic uint tier() { return 7; }' > studio/house/house.hlsl
echo '#define BONUS 1' > studio/house/include/bonüs.h
echo 'float broken() { return missing; }' > shared/shared.hlsl
pack() { made/bin/hlsl-sdk package --multi-lib-config=studio/multilib.yaml "$@"; }

fails pack -o sdk.tar.gz
has stderr 'shared.hlsl:1:25: error:'
has stderr 'the library of the variant dxil/sm6.0 does not compile'
[ ! -e sdk.tar.gz ] || die 'a broken library was packed'
echo 'float mended() { return 1; }' > shared/shared.hlsl
succeeds pack -o sdk.tar.gz
succeeds pack -o few.zip --variant=low --variant=spirv/vulkan1.3
touch -d '1 day ago' studio/house/house.hlsl
cp -R studio shared made
locale=C
unless_windows 'Wine needs a locale of UTF-8 to find the files' || locale=$LC_ALL
(cd made && umask 077 && TZ=Asia/Tokyo LC_ALL=$locale bin/hlsl-sdk package --sysroot=studio -o again.zip \
    --variant=spirv/vulkan1.3 --variant=low)
same made/again.zip few.zip
made/bin/hlsl-driver --sysroot=studio -print-multi-lib > variants
rm -r made studio shared

mkdir 'my sdk' few
tar -xzf sdk.tar.gz -C 'my sdk'
sdk="$PWD/my sdk/hlsl-sdk"
wrap_programs "$sdk/bin"
PATH=$sdk/bin:$PATH
has "$sdk/share/hlsl-driver/NOTICES" '======== libyaml'
same "$sdk/share/hlsl-driver/LICENSE" "$SOURCE/LICENSE"
same "$sdk/bin/dxc" "$sdk/bin/hlsl-driver"
succeeds hlsl-sdk verify "$sdk"
succeeds hlsl-sdk list
same stdout variants
succeeds hlsl-driver --lint-multilib
succeeds hlsl-driver -print-search-dirs
lacks stdout "$BUILD/config"
succeeds hlsl-sdk package -o repacked.tar.gz
same repacked.tar.gz sdk.tar.gz

(cd few && LC_ALL=C.UTF-8 cmake -E tar xf ../few.zip)
succeeds hlsl-sdk verify few
# shellcheck disable=SC2046
succeeds target_cc $(sanitizer_flags) "$SOURCE/examples/api/archive.c" -o archive \
    $(PKG_CONFIG_PATH=$PWD/few/hlsl-sdk/lib/pkgconfig pkg-config --cflags --libs libhlsl)
WINEPATH="Z:$PWD/few/hlsl-sdk/bin" ./archive > tint.dxil
valid tint.dxil
cp -R few/hlsl-sdk/lib/dxcompiler alone
same alone/config/multilib.yaml few/hlsl-sdk/share/hlsl-driver/multilib.yaml
succeeds dxcompiler_client alone
if on_windows; then
    succeeds wine alone/dxc.exe -T cs_6_0 "$SOURCE/examples/blur.hlsl" -Fo blur.dxil
    valid blur.dxil
fi
succeeds hlsl-sdk list few
equal "$(cut -d ';' -f 1 stdout | tr '\n' ' ')" 'spirv/vulkan1.3 low '

mkdir 'my game'
echo '#define SCALE 2' > 'my game/scale.h'
cat > 'my game/a.hlsl' <<'END'
#include <bonüs.h>
#include "scale.h"
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = tier() * SCALE + BONUS + OFFSET; }
END
cat > 'my game/CMakeLists.txt' <<'END'
cmake_minimum_required(VERSION 3.20)
project(game NONE)
find_package(HLSL 0.1 REQUIRED)
hlsl_add_shaders(every PROFILE cs SOURCES a.hlsl DEFINES "OFFSET=(1 + 2)")
hlsl_add_shaders(one PROFILE cs_6_0 SOURCES a.hlsl DEFINES OFFSET=0 OPTIONS -spirv)
END
unset MAKEFLAGS
succeeds cmake -S 'my game' -B game -DCMAKE_PREFIX_PATH="$sdk"
succeeds cmake --build game
while IFS=';' read -r dir _; do
    ls "game/every/$dir"/a.* > /dev/null
done < variants
valid game/every/low/a.dxil
valid game/one/a.spv
if unless_windows "this machine's make knows no drives"; then
    cp game/one/a.spv before
    echo '#define SCALE 3' > 'my game/scale.h'
    touch -d '1 minute' 'my game/scale.h'
    succeeds cmake --build game
    ! cmp -s before game/one/a.spv || die 'a changed header rebuilt nothing'
fi

compiler=$(PKG_CONFIG_PATH=few/hlsl-sdk/share/pkgconfig pkg-config --variable=compiler hlsl-sdk)
same "$compiler" "$BUILD/hlsl-driver$EXE"

library=share/hlsl-driver/lib
echo ' ' >> "$sdk/$library/added1/house/house.hlsl"
rm "$sdk/share/pkgconfig/hlsl-sdk.pc"
: > "$sdk/$library/base/extra.hlsl"
fails hlsl-sdk verify "$sdk"
has stderr "changed: $library/added1/house/house.hlsl"
has stderr 'missing: share/pkgconfig/hlsl-sdk.pc'
has stderr "added: $library/base/extra.hlsl"
equal "$(wc -l < stderr)" 3
echo '{"format": ' > "$sdk/manifest.json"
fails hlsl-sdk verify "$sdk"
has stderr 'invalid JSON'
