# Programs outside the tree build against an installation that has been moved, and run.
succeeds make -s -C "$BUILD" install DESTDIR="$PWD/staged"
mv "$(dirname "$(find staged -name libexec)")" moved
export PKG_CONFIG_PATH="$PWD/moved/lib/pkgconfig"
sanitizers=$(sanitizer_flags)
export WINEPATH="Z:$PWD/moved/bin"
shared=moved/lib/libhlsl.so
! on_windows || shared=moved/bin/hlsl.dll

# shellcheck disable=SC2046,SC2086
for compiler in 'target_cc -std=c99' 'c++ -x c++'; do
    [ "${compiler%% *}" = target_cc ] || unless_windows 'C++ needs another cross compiler' || continue
    succeeds $compiler $sanitizers -Wall -Wextra -pedantic -Werror \
        "$SOURCE/examples/api/archive.c" $(pkg-config --cflags --libs libhlsl) -o archive
    ./archive >tint.dxil
    valid tint.dxil
done

# With the static library, the worker is found from the program.
# shellcheck disable=SC2086
succeeds target_cc $sanitizers -Imoved/include "$SOURCE/examples/api/archive.c" moved/lib/libhlsl.a \
    -pthread ${EXE:+-static} -o moved/bin/archive
wrap_programs moved/bin
moved/bin/archive >static.dxil
same tint.dxil static.dxil

{ nm -g --defined-only moved/lib/libhlsl.a | awk 'NF == 3 { print $3 }' && exports $shared; } >symbols
equal "$(grep -c '^hlsl_create$' symbols) $(grep -v '^hlsl_' symbols)" '2 '

# Python cannot load a library that needs a sanitizer's runtime.
if [ -z "$sanitizers" ] && unless_windows 'there is no Python under Wine'; then
    python3 "$SOURCE/examples/api/compile.py" moved/lib/libhlsl.so.1 \
        -T cs_6_0 "$SOURCE/examples/blur.hlsl" >python.dxil
    succeeds hlsl-driver -T cs_6_0 "$SOURCE/examples/blur.hlsl" -Fo direct.dxil
    same python.dxil direct.dxil
fi
