# Programs outside the tree build against an installation that has been moved, and run.
succeeds make -s -C "$BUILD" install DESTDIR="$PWD/staged"
mv "$(dirname "$(find staged -name libexec)")" moved
export PKG_CONFIG_PATH="$PWD/moved/lib/pkgconfig"
sanitizers=$(sanitizer_flags)

# shellcheck disable=SC2046,SC2086
for compiler in 'cc -std=c99' 'c++ -x c++'; do
    succeeds $compiler $sanitizers -Wall -Wextra -pedantic -Werror \
        "$SOURCE/examples/api/archive.c" $(pkg-config --cflags --libs libhlsl) -o archive
    ./archive >tint.dxil
    valid tint.dxil
done

# With the static library, the worker is found from the program.
# shellcheck disable=SC2086
succeeds cc $sanitizers -Imoved/include "$SOURCE/examples/api/archive.c" moved/lib/libhlsl.a \
    -pthread -o moved/bin/archive
moved/bin/archive >static.dxil
same tint.dxil static.dxil

{ nm -g --defined-only moved/lib/libhlsl.a && nm -D --defined-only moved/lib/libhlsl.so; } >symbols
equal "$(awk 'NF == 3 && $3 !~ /^hlsl_/' symbols)" ''

# Python cannot load a library that needs a sanitizer's runtime.
if [ -z "$sanitizers" ]; then
    python3 "$SOURCE/examples/api/compile.py" moved/lib/libhlsl.so.1 \
        -T cs_6_0 "$SOURCE/examples/blur.hlsl" >python.dxil
    succeeds hlsl-driver -T cs_6_0 "$SOURCE/examples/blur.hlsl" -Fo direct.dxil
    same python.dxil direct.dxil
fi
