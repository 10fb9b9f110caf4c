# A library finds its worker through a link, and starts it though TMPDIR is of no use.
unless_windows 'it needs links, TMPDIR and a script for a worker' || exit 0
mkdir game real
cp "$BUILD/libdxcompiler.so" real
ln -s ../real/libdxcompiler.so game
printf '#!/bin/sh\ntouch "%s/started"\nexec "%s/hlsl-worker" "$@"\n' "$PWD" "$BUILD" >real/hlsl-worker
chmod +x real/hlsl-worker

succeeds env TMPDIR="$PWD/absent" LD_LIBRARY_PATH=game "$BUILD/tests/run-dxcompiler-threads" 1
succeeds test -e started
