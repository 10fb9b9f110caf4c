# Drive letters, backslashes, Unicode, long paths and devices.
mkdir -p 'Ωμέγα 着色/😀' lib
echo '#define FACTOR 3' > lib/Fäctor.h
echo '#include <fäctor.H>' > 'Ωμέγα 着色/near.h'
cat > 'Ωμέγα 着色/😀/a.hlsl' <<'END'
#include "..\near.h"
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = FACTOR * VALUE; }
END
here=Z:$(echo "$PWD" | tr / '\134')
source='Ωμέγα 着色\😀\a.hlsl'
compile() { hlsl-driver /T cs_6_0 /DVALUE=2 /I "$here\\lib" "$@"; }
succeeds "$NATIVE/hlsl-driver" -T cs_6_0 -DVALUE=2 -Ilib 'Ωμέγα 着色/😀/a.hlsl' -Fo expected
for path in "$source" "$here\\$source" "Z:$source" "\\\\?\\$here\\$source"; do
    succeeds compile "$path" /Fo "$here\\Ωμέγα 着色\\出.dxil"
    same expected 'Ωμέγα 着色/出.dxil'
    rm 'Ωμέγα 着色/出.dxil'
done

long=$(printf 'a-folder-with-a-long-name/%.0s' $(seq 14))
mkdir -p "$long"
cp -R 'Ωμέγα 着色' "$long"
succeeds compile "$long$source" -Fo "$long/out.dxil"
same expected "$long/out.dxil"
succeeds compile -T cs --variant=dxil/sm6.0 "$source" -Fo "$here\\new\\er\\"
same expected new/er/dxil/sm6.0/a.dxil

# A drive's colon is not escaped in a rule, and is kept in a URI.
succeeds compile "$source" -Fo "$here\\a.dxil" -MF a.d
has a.d "$here\\a.dxil: "
fails compile -DFACTOR= -DVALUE=missing "$here\\$source" -fdiagnostics-format=sarif
has stderr "\"file:///Z:$PWD/%CE%A9"
fails compile '-DVALUE="é\\" x' "$source"
has stderr "$source:3:"

# No stream changes a line break.
compile "$source" -Fo /dev/stdout -Fsh NUL -MF nul | same - expected
sed 1d 'Ωμέγα 着色/😀/a.hlsl' | compile -DFACTOR=3 /dev/stdin -Fo piped
same piped expected
hlsl-driver --help > help
lacks help "$(printf '\r')"

# Names that differ only in case are one file.
fails compile "$source" -Fo 'ωμέγα 着色\NEAR.h'
has stderr 'would overwrite'
fails compile "$source" -Fo twice -Fh TWICE
has stderr 'two outputs'
fails compile "$source" -Fo 'what?'
has stderr "cannot write 'what?'"
equal "$(find . -name '.hlsl-*')" ''

# hlsl-build's workers, and the commands that it writes for Ninja.
cat > 'Ωμέγα 着色/b.yaml' <<'END'
BuildVersion: 1
IncludeDirs: [..\lib]
Shaders: [{File: 😀\a.hlsl, Profile: cs_6_0, Defines: [VALUE=2, 'NOTE="a\" b\']}]
END
(cd 'Ωμέγα 着色' && succeeds hlsl-build "$here\\Ωμέγα 着色\\b.yaml" -o 'öut\x')
same expected 'Ωμέγα 着色'/öut/x/objects/*
succeeds hlsl-build 'Ωμέγα 着色\b.yaml' -o farm --emit-ninja
has farm/build.ninja 'hlsl-driver.exe '
has farm/build.ninja 'NOTE=\"a\\\" b\\"'
