#line 6 "../scripts/../tests/shaders/preprocess/legacy-expansion.hlsl"
t3 x
