# -T rootsig_1_x compiles the macro that -E names into a container with that one part.
cat >signature.hlsl <<'END'
#define GOOD "CBV(b0), " "DescriptorTable(SRV(t0))"
#define BAD "XBV(b0)"
END
succeeds hlsl-driver -T rootsig_1_0 -E GOOD signature.hlsl -Fo old.bin
succeeds hlsl-driver -T rootsig_1_1 -E GOOD signature.hlsl -Fo new.bin
has new.bin RTS0
lacks new.bin DXIL
fails cmp old.bin new.bin

fails hlsl-driver -T rootsig_1_1 -E BAD signature.hlsl -Fo bad.bin
has stderr XBV
fails hlsl-driver -T rootsig_1_1 -E MISSING signature.hlsl -Fo bad.bin
has stderr MISSING
fails hlsl-driver -T rootsig_1_1 -E GOOD -spirv signature.hlsl -Fo bad.bin
has stderr 'no root signatures'
