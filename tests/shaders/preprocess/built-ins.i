#line 5 "../scripts/../tests/shaders/preprocess/built-ins.hlsl"
0 0 1 5
#line 70 "other.hlsl"
70 "other.hlsl"
