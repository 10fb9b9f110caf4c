# Whatever stops a write, the old outputs stay whole, and the error gives the cause.
echo 'static const uint value = 7;' > part.hlsli
cat > a.hlsl <<'END'
#include "part.hlsli"
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { [unroll] for (uint i = 0; i < 900; i++) data[i] = data[i + 1] * value; }
END
compile() { hlsl-driver -T cs_6_0 a.hlsl "$@"; }
succeeds compile -Fo good
mkdir out
echo old > old
cp old out/object
cp old out/hash
untouched() {
    same old out/object
    same old out/hash
    equal "$(find out -name '.?*')" ''
}

too_large='File too large'
! on_windows || too_large='General failure' # as Wine words it

# A later output fails after an earlier one is ready.
fails compile -Fo out/object -Fsh out/hash -MF "$(device /dev/full)"
has stderr "cannot write '$(device /dev/full)': No space left on device"
untouched
fails with_file_limit 2 compile -Fo out/object -Fsh out/hash
has stderr "cannot write 'out/object': $too_large"
untouched
if [ "$(id -u)" -ne 0 ]; then
    chmod a-w out
    fails compile -Fo out/object
    has stderr 'Permission denied'
    untouched
    chmod u+w out
fi

# The reader leaves early.
{ compile -spirv -Od -Zi -fcgl -Fo /dev/stdout 2>stderr && echo 0 > status || echo $? > status; } | true
equal "$(cat status)" 1
has stderr 'Broken pipe'

# Each limit on memory gives the object or a clean error. Sanitizers cannot start under one.
for limit in $(seq 4000 500 12000); do
    unless_windows 'Wine cannot start under a limit on memory' || break
    sh -c "ulimit -v $limit; exec hlsl-driver --version" >/dev/null 2>&1 || continue
    status=0
    sh -c "ulimit -v $limit; exec hlsl-driver -T cs_6_0 a.hlsl -Fo out/object" 2>stderr || status=$?
    if [ "$status" -eq 0 ]; then
        same out/object good
        cp old out/object
    else
        equal "$status" 1
        has stderr 'out of memory'
        untouched
    fi
done

# It is killed when the object is ready and a pipe has yet to be written.
if unless_windows "Wine shows a FIFO or a link of this machine as a plain file"; then
    mkfifo pipe
    hlsl-driver -T cs_6_0 a.hlsl -Fo out/object -Fsh pipe &
    is_nameless() { find "/proc/$!/fd" -lname "$(pwd -P)/out/#*" | grep -q .; }
    is_pending() { is_nameless || ls out/.hlsl-*; }
    eventually is_pending
    is_nameless || rm out/.hlsl-* # not every file system can do without a name
    kill -KILL $!
    wait $! && die 'a killed compile succeeded'
    untouched

    cat pipe > piped &
    succeeds compile -Fo pipe -Fsh /dev/null -MF /dev/null
    wait $!
    same piped good
    [ -p pipe ] || die 'a pipe was replaced'

    cp part.hlsli kept
    ln -s part.hlsli link
    for option in -Fo -Fsh -Fe; do
        fails compile "$option" link
        same part.hlsli kept
    done
fi

# Nor is a response file or a configuration replaced.
succeeds compile -fcgl -Fo a.ir
printf '{MultilibVersion: 1.0, Extensions: hlsl-1, Extends: shipped}' > config.yaml
echo '--multi-lib-config=config.yaml' > options.rsp
cat config.yaml options.rsp > kept
for input in config.yaml options.rsp; do
    for command in 'compile -Fo' 'compile -Fo /dev/null -Fe' 'hlsl-as a.ir -o'; do
        # shellcheck disable=SC2086
        fails $command $input @options.rsp
        has stderr "'$input'"
        cat config.yaml options.rsp | same - kept
    done
done

# The other programs' outputs are as safe as the driver's.
cp old out/object.tar
for command in 'hlsl-as a.ir -o' 'hlsl-opt a.ir -o' 'hlsl-sdk package --variant=dxil/sm6.0 -o'; do
    # shellcheck disable=SC2086
    fails with_file_limit 1 $command out/object.tar
    has stderr "cannot write 'out/object.tar': $too_large"
    same old out/object.tar
    untouched
done
for program in driver as opt val sdk build; do
    fails sh -c "exec hlsl-$program --help > /dev/full"
    has stderr 'cannot write the standard output: No space left on device'
done
