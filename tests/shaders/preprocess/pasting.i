#line 9 "../scripts/../tests/shaders/preprocess/pasting.hlsl"
tSLOT t3 left right <<=
abc "a \"b\\n\" c"
