#line 6 "/tmp/trust/src/tests/shaders/preprocess/legacy-expansion.hlsl"
t3 x
