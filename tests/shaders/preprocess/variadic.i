#line 6 "../scripts/../tests/shaders/preprocess/variadic.hlsl"
f(1) f(1, 2, (3, 4)) g(5, 6)
