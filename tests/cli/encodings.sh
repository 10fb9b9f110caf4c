# A source gives the same object however it was saved, and look-alike characters are named.
compile() { succeeds hlsl-driver -T ps_6_0 shader.hlsl -Fo "$1"; }
# shellcheck disable=SC2059 # the comment holds escapes
write() { printf "float4 main() : SV_Target { // $1\n return 1; }" >shader.hlsl; }

write 'plain'
compile plain.dxil
# Windows-1252; then Shift-JIS, whose last byte here is a backslash in ASCII.
for comment in 'caf\351' '\225\134' '\202\240\203\134\r'; do
    write "$comment"
    compile other.dxil
    same plain.dxil other.dxil
done
# After a whole character, in UTF-8 or in Shift-JIS, a backslash still continues the comment.
for comment in '\350\241\250\134\n junk' '\202\240\134 \n junk'; do
    write "$comment"
    compile other.dxil
    same plain.dxil other.dxil
done

printf 'float4 main() : SV_Target { return\302\2401; }' >shader.hlsl
compile other.dxil
has stderr 'no-break space'
same plain.dxil other.dxil

printf '[RootSignature(\342\200\234\342\200\235)] void f();\nint x = 2 \342\200\223 1;' >shader.hlsl
fails hlsl-driver -T ps_6_0 shader.hlsl -Fo other.dxil
has stderr 'smart quote'
has stderr 'typographic dash'
