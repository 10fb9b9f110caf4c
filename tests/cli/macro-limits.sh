# One use of a macro is limited more tightly than all of them together.
{
    echo '#define M0'
    for i in $(seq 1 30); do echo "#define M$i M$((i - 1)) M$((i - 1))"; done
} > macros.hlsli

printf '#include "macros.hlsli"\nM20 M20 M20 end\n' > several.hlsl
succeeds hlsl-driver -P -Fi several.i several.hlsl
has several.i end

printf '#include "macros.hlsli"\nM30 end\n' > one.hlsl
fails hlsl-driver -P -Fi one.i one.hlsl
has stderr 'one.hlsl:2:1: error: macros expand to more than'
