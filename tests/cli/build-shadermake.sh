# hlsl-build: ShaderMake's configuration, options, blobs and headers.
mkdir -p src/passes
cat > src/passes/blit.hlsl <<'END'
Texture2D<float4> image : register(t1);
float4 main() : SV_Target { return image[uint2(0, 0)] * SCALE; }
float4 other() : SV_Target { return Z + A + sizeof(half); }
END
cat > src/shaders.cfg <<'END'
// A comment.
passes/blit.hlsl -T ps -E other -D Z={0,1} -D A=2
passes/blit.hlsl -T ps -E other -D A=2 -D Z=1
#ifdef SCALE
  passes/blit.hlsl -T ps -o flat -s _x -m 6_0 -X "-DA=0 -DZ=0"
#else
  missing.hlsl -T ps
#endif
#if 0
#if 1
  missing.hlsl -T ps
#endif
#endif
END
succeeds hlsl-build -c src/shaders.cfg -o out -p DXIL -B -H --compiler none -D SCALE=2
# shellcheck disable=SC2059
word() { printf "\\$(printf %o $(($1 & 255)))\\$(printf %o $(($1 >> 8)))\\0\\0"; }
{
    printf NVSP
    for z in 0 1; do
        hlsl-driver -T ps_6_5 -enable-16bit-types -E other -DZ=$z -DA=2 -DSCALE=2 src/passes/blit.hlsl -Fo alone
        word 7 && word "$(wc -c < alone)" && printf 'A=2 Z=%s' $z && cat alone
    done
} > blob
same blob out/passes/blit_other.dxil
has out/passes/blit_other.dxil.h 'const unsigned char g_blit_other_dxil[] = {'
has out/passes/blit_other.dxil.h ' 0x4e,0x56,0x53,0x50,0x07,'

succeeds hlsl-build src/shaders.cfg --out out --platform SPIRV --binary --tRegShift=7 -DSCALE=2
succeeds hlsl-driver -T ps_6_0 -spirv -fspv-target-env=vulkan1.3 -fvk-t-shift 7 0 -DZ=0 -DA=0 -DSCALE=2 \
    src/passes/blit.hlsl -Fo alone
same alone out/flat/blit_x.spirv
equal "$(find out/passes -name 'blit_other_????????.spirv' | wc -l)" 2

cp src/shaders.cfg src/CAPITALS.CFG
succeeds hlsl-build src/CAPITALS.CFG -o capitals -B -DSCALE=2
same out/passes/blit_other.dxil capitals/passes/blit_other.dxil

refused() {
    printf '\n%s\n' "$1" > src/bad.cfg
    fails hlsl-build src/bad.cfg -o never
    has stderr "src/bad.cfg:2:1: error: $2"
}
refused 'missing.hlsl -T ps' "cannot read the shader 'src/missing.hlsl'"
refused 'passes/blit.hlsl -T ps -D A={0,1' "a '{' has no '}'"
refused 'passes/blit.hlsl' "expected one shader's path, and its stage after -T"
refused '#if 1' 'this conditional has no #endif'
refused 'passes/blit.hlsl -T ps -o ../up' "the name '../up/blit' is not within"

# Repeats count towards the limit, which is met before any line is expanded.
ten='{,,,,,,,,,}'
printf '%s -T ps %s\n' missing.hlsl "{,,,,,}$ten$ten$ten$ten$ten" \
    passes/blit.hlsl "{,,,,}$ten$ten$ten$ten$ten" > src/bad.cfg
fails hlsl-build src/bad.cfg -o never
has stderr 'src/bad.cfg:2:1: error: this makes 1100000 jobs'

# Debug files come through the cache and the shards too.
debug() { succeeds hlsl-build src/shaders.cfg -DSCALE=2 --PDB --cache cache "$@"; }
debug -o debug
for shard in 1 2; do debug -o parts --shard $shard/2; done
has stderr '2 cached'
debug -o merged --merge parts/*.bin
equal "$(cd merged && echo */PDB/* | wc -w)" 3
diff -r -x manifest.d debug merged
mkdir own
succeeds hlsl-driver -Tps_6_0 -Emain -O3 -Zi -Zsb -DSCALE=2 -DA=0 -DZ=0 src/passes/blit.hlsl -Fd own/ -Fo alone
same alone merged/flat/blit_x.dxil
diff -r own merged/flat/PDB
if command -v ninja > /dev/null && unless_windows "this machine's Ninja knows no drives"; then
    debug -o farm --emit-ninja
    succeeds ninja -f farm/build.ninja
    equal "$(cd farm && echo */PDB/*)" "$(cd merged && echo */PDB/*)"
fi
