# The library's folder works alone, wherever it is copied, and says what it lacks.
succeeds make -s -C "$BUILD" install DESTDIR="$PWD/staged"
cp -R "$(find staged -name dxcompiler)" 'my game'
rm -r staged
client() { env LD_LIBRARY_PATH='my game' "$BUILD/tests/run-dxcompiler-threads" 1; }

succeeds client
equal "$(nm -D --defined-only 'my game/libdxcompiler.so' | awk '$2 == "T" { print $3 }' | xargs)" \
    'DxcCreateInstance DxcCreateInstance2'
rm -r 'my game/config'
fails client
has stderr 'cannot find multilib.yaml'
echo 'not a program' > 'my game/hlsl-worker'
fails client
has stderr 'my game/hlsl-worker'
