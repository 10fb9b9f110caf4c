# A studio's layer adds and replaces intrinsics, adds methods and holds a runtime library.
mkdir studio
cat > studio.yaml <<'END'
MultilibVersion: 1.0
Extensions: hlsl-1
Extends: shipped
Variants:
- {Dir: studio, Flags: []}
END
# Written on Windows: a byte-order mark and CRLF.
printf '\357\273\277' > studio/studio.hlsl
sed 's/$/\r/' >> studio/studio.hlsl <<'END'
/*
intrinsic float hidden() { return 0; }
*/
struct Light { float power; };
static const float scale = 10;
float brightness(Light light) { return dim(light) * scale; }

intrinsic float dim(Light light) { return light.power / 2; }
intrinsic RealX frac(RealX x) { return x + 100; }
intrinsic float sqrt(Light light) { return light.power + 1000; }
intrinsic uint Counted.Twice(uint x) { return 2 * x; }
END

# The value that an expression folds to.
value() {
    cat > a.hlsl <<END
#define scale not_seen_by_the_layer
RWStructuredBuffer<float> b;
[numthreads(1, 1, 1)] void main() { b[0] = $1; }
END
    hlsl-driver --multi-lib-config=studio.yaml -T cs_6_0 -HV 2016 -fcgl a.hlsl |
        sed -n 's/.*store .*f32 \([0-9]*\).*/\1/p'
}
equal "$(value 'frac(1.0f)')" 101
equal "$(value 'sqrt(16.0f) + sqrt((Light)3)')" 1007
equal "$(value 'dim((Light)8)')" 4
equal "$(value 'brightness((Light)8)')" 40
equal "$(value 'b.Twice(21)')" 42
equal "$(value 'hidden()' 2> /dev/null)" ''

# Every definition of the shipped layers is sound, whatever the variant.
echo '[numthreads(1, 1, 1)] void main() {}' > empty.hlsl
for options in '-T cs_6_0' '-T cs_6_8 -enable-16bit-types' '-T cs_6_0 -fmultilib-flag=no-emulation' \
    '-T cs_6_6 -enable-16bit-types -spirv -fspv-target-env=vulkan1.3'; do
    # shellcheck disable=SC2086
    succeeds hlsl-driver --multi-lib-config=studio.yaml $options --check-layers -fcgl empty.hlsl
done

# A mistake costs nothing until it is used or checked, and then names its line.
refuses() {
    printf '\n%s\n' "$1" > studio/wrong.hlsl
    succeeds hlsl-driver --multi-lib-config=studio.yaml -T cs_6_0 -fcgl empty.hlsl
    fails hlsl-driver --multi-lib-config=studio.yaml -T cs_6_0 --check-layers -fcgl empty.hlsl
    has stderr 'wrong.hlsl:2:'
    has stderr "$2"
}
refuses 'intrinsic RealX f(RealX x) { return x.y; }' 'error'
refuses 'intrinsic Reel f(Reel x) = __sin;' 'a scalar or a family'
refuses 'intrinsic Real f(Real x) = __sine;' 'a primitive'
refuses 'intrinsic Real f(Real x) { return __min(x); }' 'number of operands'
refuses 'intrinsic Real f(float x) { return x; }' "the result's family"
refuses 'intrinsic float f(float x) { return x;' "'}'"
refuses 'family Loop = Loop;' 'another family'
refuses 'object Thing<Texel> : texture5d;' 'a kind of object'
