# hlsl-val checks containers and names the rule that fails; a compile runs the same checks.
echo 'float4 main(float4 p : P) : SV_Target { return p; }' > a.hlsl
succeeds hlsl-driver -T ps_6_0 a.hlsl -Fo a.dxil
succeeds hlsl-driver -T ps_6_0 a.hlsl -Zi -Qembed_debug -Fo debug.dxil
succeeds hlsl-val a.dxil debug.dxil
equal "$(cat stdout stderr)" ''

head -c 200 a.dxil > cut.dxil
{ head -c 4 a.dxil; printf 'sixteen bytes...'; tail -c +21 a.dxil; } > forged.dxil
succeeds hlsl-driver -T ps_6_0 -spirv a.hlsl -Fo a.spv
fails hlsl-val cut.dxil a.dxil forged.dxil a.spv a.hlsl missing.dxil
has stderr "'cut.dxil' is invalid: the container is damaged"
has stderr '[Container.Digest]'
has stderr "'a.spv' is for the spirv back end, which has no validator"
has stderr "'a.hlsl' is not a compiled shader"
has stderr 'missing.dxil'
lacks stderr "'a.dxil'"
fails hlsl-val
fails hlsl-val --strict a.dxil

# Only the validator knows this rule, and -Vd turns it off.
cat > b.hlsl <<'END'
globallycoherent RWStructuredBuffer<uint> queue;
float4 main() : SV_Target { return queue.IncrementCounter(); }
END
fails hlsl-driver -T ps_6_0 b.hlsl -Fo b.dxil
has stderr 'queue [Meta.CoherenceNotOnAppendConsume]'
[ ! -e b.dxil ] || die 'an invalid object was written'
succeeds hlsl-driver -T ps_6_0 b.hlsl -Vd -Fo b.dxil
fails hlsl-val b.dxil
has stderr '[Meta.CoherenceNotOnAppendConsume]'

sed -n 's/^ *X(\([A-Za-z]*\), \([A-Za-z0-9]*\),.*/\2/p' "$SOURCE/targets/dxil/validate/rules.h" > rules
[ -s rules ] || die 'no rules were found'
while read -r rule; do has "$SOURCE/docs/validator.md" "\`$rule\`"; done < rules
