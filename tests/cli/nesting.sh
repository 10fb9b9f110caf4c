# Input that nests or instantiates without end gets an error, not a crash.
repeat() { awk -v text="$1" 'BEGIN { for (i = 0; i < 50000; i++) printf "%s", text }'; }
refuses() {
    fails hlsl-driver -T cs_6_0 deep.hlsl -Fo deep.dxil
    has stderr "$1"
}

for opening in '(' '-' '(int)' 'x = ' 'x ? 1 : ' 'abs(' 'vector<'; do
    { echo 'void f(int x) { x = '; repeat "$opening "; } >deep.hlsl
    refuses 'nested too deeply'
done
for opening in '{' 'if (true)' 'struct S {'; do
    { echo 'void f() {'; repeat "$opening "; } >deep.hlsl
    refuses 'nested too deeply'
done
repeat 'namespace n { ' >deep.hlsl
refuses 'nested too deeply'
{ echo 'int f(int x) { return x'; repeat ' + x'; echo '; }'; } >deep.hlsl
refuses 'can chain at most'

echo 'template<int N> struct S { S<N + 1> next; }; S<0> s;' >deep.hlsl
refuses 'nested too deeply'
echo 'template<int N> void f() { f<N + 1>(); } void g() { f<0>(); }' >deep.hlsl
refuses 'instantiate each other'
