#line 6 "/tmp/trust/src/tests/shaders/preprocess/variadic.hlsl"
f(1) f(1, 2, (3, 4)) g(5, 6)
