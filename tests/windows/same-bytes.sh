# Objects, debug information, listings and messages are those of the compiler for this machine.
cp -R "$SOURCE/examples" .
chmod -R u+w .
cat > folded.hlsl <<'END'
RWStructuredBuffer<double> data;
[numthreads(1, 1, 1)] void main()
{
    [unroll] for (int i = 0; i < 24; i++) {
        float x = 3.14159265 * i * i * i * i, y = 1e-3 + i / 24.0;
        data[4 * i] = sin(x) + tan(x * 1e20) + pow(x, y) + atan2(y, x) + acos(y) + tanh(y);
        data[4 * i + 1] = fma(data[0] * 0, 1, 1.1L) * fma(0.1L * i, 1e300L, -1e299L * i);
        data[4 * i + 2] = exp(-4.3 * i) + log2(y) + rsqrt(y) + fmod(x, y);
        data[4 * i + 3] = sin(3.14159265358979323846) * 4.9406564584124654e-324L * i;
    }
}
END
{
    sed -n 's|^//     hlsl-driver \(.*-T [a-z]*_.*\)|\1|p' examples/*.hlsl | sed 's/ -F[a-z]* [^ ]*//g'
    echo '-T cs_6_0 folded.hlsl'
    echo '-T cs_6_0 folded.hlsl -spirv'
} > commands
has commands examples/
outcome() {
    eval "succeeds \"\$1\" $2 -Fo object -Fc listing" < /dev/null
    cat object listing stderr
}
while read -r command; do
    for debug in '' '-Zi -Qembed_debug'; do
        outcome hlsl-driver "$command $debug" > ours
        outcome "$NATIVE/hlsl-driver" "$command $debug" > expected
        cmp ours expected || die "other bytes from $command $debug"
    done
done < commands
