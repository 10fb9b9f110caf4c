# The library's folder works alone, wherever it is copied, and says what it lacks.
succeeds make -s -C "$BUILD" install DESTDIR="$PWD/staged"
cp -R "$(find staged -name dxcompiler)" 'my game'
rm -r staged
client() { dxcompiler_client 'my game'; }

succeeds client
equal "$(exports "my game/$DXCOMPILER" | xargs)" 'DxcCreateInstance DxcCreateInstance2'
rm -r 'my game/config'
fails client
has stderr 'cannot find multilib.yaml'
eventually rm "my game/hlsl-worker$EXE" # its last process may still be ending
echo 'not a program' > "my game/hlsl-worker$EXE"
fails client
has stderr 'my game/hlsl-worker'
