#line 9 "/tmp/trust/src/tests/shaders/preprocess/pasting.hlsl"
tSLOT t3 left right <<=
abc "a \"b\\n\" c"
