# Outputs are whole or untouched, and what they quote stays text.
mkdir 'a #dir'
echo 'static const uint value = 7;' > 'a #dir/v$.hlsli'
cat > a.hlsl <<'END'
#include "a #dir/v$.hlsli"
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = value; }
END
echo 'void main() { missing; }' > bad.hlsl

succeeds hlsl-driver -T cs_6_0 -spirv a.hlsl -Fo a.spv -Fh a.h -Vn code -MF a.d
valid a.spv
cat > dump.c <<'END'
#include <stdio.h>
#include "a.h"
int main(void) { return fwrite(code, sizeof code, 1, stdout) != 1; }
END
cc dump.c -o dump
./dump > dumped
same dumped a.spv
succeeds hlsl-driver -T cs_6_0 a.hlsl -Fh default.h
has default.h 'const unsigned char g_main[] = {'
has default.h 'define void @main()'
# The disassembly holds the source here, and none of that may reach C's compiler.
printf '/* " *\\\n/\n#if 1 // /*\n[numthreads(1, 1, 1)] void main() {}\n#endif\n' > 'odd.hlsl'
pdb='./*odd.pdb'
unless_windows 'no name can hold a *' || pdb=odd.pdb
succeeds hlsl-driver -T cs_6_0 odd.hlsl -Zi -Qembed_debug -Fh odd.h -Fd "$pdb"
cc -Wall -Werror -Wno-unused -fsyntax-only -x c odd.h
printf "#if 1\n  #else // don't\n R\"x( ??/\n\t#endif\n#define Z /\\\\\n* c */\n" >> odd.hlsl
succeeds hlsl-driver -T cs_6_0 -spirv odd.hlsl -Zi -Fh odd.h
has odd.h "#else // don't"
for standard in c11 gnu11; do
    cc -std=$standard -Wall -Wno-trigraphs -Werror -Wno-unused -fsyntax-only -x c odd.h
done
succeeds hlsl-driver -T cs_6_0 a.hlsl -fcgl --reflect=a.json
has stderr 'warning: --reflect= writes nothing'
fails hlsl-driver -T cs_6_0 a.hlsl -Fh a.h -Vn 'x[1]; int y'
has a.h 'code[]'

# Make itself reads the rule back.
printf 'include a.d\na.spv:\n\t@:\n' > Makefile
touch -d '1 hour ago' a.hlsl 'a #dir/v$.hlsli'
MAKEFLAGS='' make -q a.spv || die 'a fresh object is stale'
touch -d '1 hour' 'a #dir/v$.hlsli'
status=0
MAKEFLAGS='' make -q a.spv || status=$?
equal "$status" 1

succeeds hlsl-driver -M -H a.hlsl
has stdout 'a.hlsl: a.hlsl'
has stdout '; Opening file [a #dir/v$.hlsli]'

echo kept > kept
cp kept out
fails hlsl-driver -T cs_6_0 bad.hlsl -Fo out -MF out.d
fails hlsl-driver -T cs_6_0 -no-such-option a.hlsl -Fo out
fails hlsl-driver -T cs_6_0 --multi-lib-config=a.hlsl a.hlsl -Fo out
fails hlsl-driver -T cs_6_0 a.hlsl -Fo out -Fh absent/a.h
has stderr "there is no folder 'absent'"
fails hlsl-driver -T cs_6_0 a.hlsl -Fo out -Fh ./out
fails hlsl-driver -T cs_6_0 a.hlsl -Fo out -Fe ./out
same out kept
[ ! -e out.d ] || die 'a failure wrote a rule'

cp a.hlsl source
ln -s a.hlsl link
for option in -Fo -Fh -MF -Fe; do
    fails hlsl-driver -T cs_6_0 a.hlsl "$option" link
    has stderr 'would overwrite'
done
fails hlsl-driver -T cs_6_0 a.hlsl -Fo 'a #dir/v$.hlsli'
same a.hlsl source
echo '// kept' >header.h
ln header.h alias.h
{ echo '#include "alias.h"' && cat a.hlsl; } >aliased.hlsl
fails hlsl-driver -T cs_6_0 aliased.hlsl -Fh header.h
has stderr "would overwrite the input 'alias.h'"
has header.h kept
fails hlsl-driver -T cs_6_0 a.hlsl -Fo "$(device /dev/full)"
has stderr "cannot write '$(device /dev/full)'"

succeeds hlsl-driver -T cs_6_0 a.hlsl -fcgl
mv stdout printed
succeeds hlsl-driver -T cs_6_0 a.hlsl -fcgl -Fo a.ir -ftime-report
same printed a.ir
has a.ir dxil-pc-shadermodel6.0-compute
has stdout preprocess

fails hlsl-driver -T ps_6_0 bad.hlsl -fdiagnostics-format=msvc
has stderr 'bad.hlsl(1,15): error:'
fails hlsl-driver -T ps_6_0 bad.hlsl -fdiagnostics-format=sarif -Fe log
has log '"startColumn": 15'
equal "$(cat stderr)" ''
escape=$(printf '\033')
fails hlsl-driver -T ps_6_0 bad.hlsl
lacks stderr "$escape"
fails hlsl-driver -T ps_6_0 bad.hlsl -fdiagnostics-color
has stderr "$escape"
