# DXC's ways of spelling a command line all mean the same, and mistakes are named.
mkdir 'in c'
echo '#define FROM_HEADER 2' > 'in c/h.hlsli'
cat > a.hlsl <<'END'
#include <h.hlsli>
RWStructuredBuffer<float> data;
[numthreads(1, 1, 1)] void Run() { data[0] = N * FROM_HEADER; }
END
succeeds hlsl-driver -T cs_6_0 -E Run -D N=4 -I 'in c' a.hlsl -Fo expected
valid_as() { cp "$1" "copy.$2" && valid "copy.$2"; }
valid_as expected dxil

gives_the_same() {
    rm -f out
    succeeds hlsl-driver "$@"
    same out expected
}
gives_the_same "$PWD/a.hlsl" /Tcs_6_0 /ERun /DN=4 '/Iin c' /Foout
gives_the_same -Fo out '' -E'"Run"' '-HV 2021' -Od -O3 -nologo -T cs --shader-model=6.0 \
    -DN=3 -DN=4 -I 'in c' -- a.hlsl
gives_the_same -Qunused-arguments -no-such-option -T cs_6_0 -E Run -DN=4 \
    -I 'in c' a.hlsl -Fo out

printf '# Comment\r\n-T cs_6_0\r\n-I "in c" @inner.rsp\r\n' > outer.rsp
{ printf '\377\376'; printf -- '-E Run -D N=4' | iconv -f UTF-8 -t UTF-16LE; } > inner.rsp
gives_the_same @outer.rsp a.hlsl -Fo out

cat > quoting.rsp <<'END'
-DPATH=C:\dir\name -DTEXT=\"x\" "-DSPACED=a b" '-DSINGLE=c "d"'
END
echo 'PATH|TEXT|SPACED|SINGLE' > macros.hlsl
succeeds hlsl-driver @quoting.rsp -P macros.hlsl
has macros.i 'C:\dir\name|"x"|a b|c "d"'

succeeds hlsl-driver -T cs_5_1 -E Run -DN=4 -I 'in c' a.hlsl -Fo out
has stderr 'warning: promoting the older shader model 5.1 to 6.0'
same out expected

refuses() {
    message=$1
    shift
    fails hlsl-driver "$@"
    has stderr "$message"
}
refuses "unknown option '-sprv'; did you mean '-spirv'?" -sprv a.hlsl
refuses "DXC's option -link is not supported" -link a.hlsl
refuses '-fvk-b-shift must be followed by N SPACE' a.hlsl -fvk-b-shift 1
refuses "'2019' is not a value of -HV" -HV 2019 a.hlsl
refuses '-Zpr and -Zpc cannot be used together' -Zpc -Zpr a.hlsl
refuses '-Qstrip_reflect and -spirv' -Qstrip_reflect -spirv a.hlsl
refuses 'no profile is given' a.hlsl
refuses 'no source file is given' -T cs_6_0
refuses 'two source files' -T cs_6_0 a.hlsl macros.hlsl
refuses 'the profile has no shader model' -T cs a.hlsl
refuses "unknown profile 'xs'" -T xs_6_0 a.hlsl
refuses "unknown shader model '6.42'" -T cs_6_42 a.hlsl
refuses 'the mesh stage needs shader model 6.5 or later' -T ms_6_0 a.hlsl
refuses 'needs shader model 6.2 or later' -T cs_6_0 -enable-16bit-types a.hlsl
refuses "unknown target environment 'vulkan9'" -T cs_6_0 -spirv -fspv-target-env=vulkan9 a.hlsl
refuses "cannot read the response file 'absent'" @absent
echo @loop.rsp > loop.rsp
refuses 'does it name itself' @loop.rsp
printf -- '-nologo\n -I "open\n' > open.rsp
refuses 'open.rsp:2:5: error: this argument has a quote' @open.rsp

succeeds hlsl-driver --version
has stdout 'hlsl-driver '

# The manual names every option.
succeeds hlsl-driver /?
sed -n '/^Accepted/q; s/^  \(-[^ =]*\).*/\1/p' stdout | grep -v '^-[OW].*|' > names
sed -n '/^Accepted/,$p' stdout | tr ' ' '\n' | grep '^-' >> names
while read -r name; do
    has "$SOURCE/docs/options.md" "\`$name"
done < names
