# hlsl-build while it runs: progress, Ctrl-C, a kill, and make's jobserver.
# A job with N above 1 waits for as long as the header that it includes is a pipe.
cat > a.hlsl <<'END'
#if N > 1
#include "gate"
#endif
float4 main() : SV_Target { return N; }
END
shaders() { echo "{BuildVersion: 1, Shaders: [{File: a.hlsl, Profile: ps_6_0, Axes: {N: [$1]}}]}" > a.yaml; }
close_gate() { rm -f gate && mkfifo gate; }
open_gate() { rm gate && touch gate; }
started() { [ "$(grep -c ' runs: ' log)" -eq "$1" ]; }
ended_by() {
    status=0
    wait $! || status=$?
    equal "$(kill -l "$status")" "$1"
}
goes_on() {
    equal "$(ls -A "$1")" .cache
    succeeds hlsl-build a.yaml -o "$1"
    has stderr '2 cached, 0 not preprocessed, 0 only preprocessed, 2 compiled'
    equal "$(find "$1" -name '.hlsl-*')" ''
}
shaders '0, 1, 2, 3'

# A worker reads a file once, so one writer serves both jobs that include the pipe.
close_gate
echo > gate &
succeeds hlsl-build a.yaml -o once -j1
has stderr '4 compiled'

# Wine turns this signal into Ctrl-C.
if ! unless_windows "the rest needs this machine's terminals, process ids and pipes"; then
    close_gate
    exec 3<> gate # or Wine reads its end at once
    env --default-signal=INT hlsl-build a.yaml -o typed -j1 2> log &
    eventually grep '^2 of 4 jobs' log
    kill -INT $!
    fails wait $!
    has log 'interrupted after 2 of 4 jobs'
    open_gate
    goes_on typed
    exit 0
fi

# On a terminal there is a bar, which Ctrl-C erases.
close_gate
mkfifo keys
TERM=xterm env --default-signal=INT script -qefc 'exec hlsl-build a.yaml -o typed -j1' /dev/null < keys > screen &
exec 3> keys
eventually grep '\[##########          ] 2 of 4 jobs, [0-9]*:[0-9][0-9] left' screen
printf '\003' >&3
ended_by INT
exec 3>&-
has screen "$(printf '\r\033[Kinterrupted after 2 of 4 jobs')"
open_gate
goes_on typed

# A log gets plain lines. What a killed writer left goes, and what a live one has pending stays.
close_gate
hlsl-build a.yaml -o killed -j1 2> log &
eventually grep -x '2 of 4 jobs, [0-9]*:[0-9][0-9] left' log
kill -KILL $!
ended_by KILL
lacks log "$(printf '\r')"
open_gate
touch "killed/.cache/v1/.hlsl-$!-0-0"
goes_on killed
touch "killed/objects/.hlsl-$!-300-0" "killed/.hlsl-$!-1-0" "killed/.hlsl-$$-1-0"
succeeds hlsl-build a.yaml -o killed
equal "$(find killed -name '.hlsl-*')" "killed/.hlsl-$$-1-0"

# Each job but the first takes a token, and all go back, even from a build that is told to end.
shaders '2, 3, 4, 5'
mkfifo tokens
exec 4<> tokens
for server in fifo:tokens 4,4; do
    close_gate
    MAKEFLAGS="-j9 --jobserver-auth=$server" hlsl-build a.yaml -o made --explain 2> log &
    eventually started 1
    sleep 0.1
    started 1 || die 'a job started without a token'
    printf + >&4
    [ "$(nproc)" -eq 1 ] || eventually started 2
    kill -TERM $!
    ended_by TERM
    printf . >&4
    equal "$(dd bs=9 count=1 <&4 2> /dev/null)" +.
done
open_gate
printf +- >&4
succeeds env MAKEFLAGS=--jobserver-auth=fifo:tokens hlsl-build a.yaml -o made
equal "$(dd bs=9 count=1 <&4 2> /dev/null | wc -c)" 2
