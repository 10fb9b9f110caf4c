#line 7 "/tmp/trust/src/tests/shaders/preprocess/conditions.hlsl"
one




two
#line 25 "/tmp/trust/src/tests/shaders/preprocess/conditions.hlsl"
three


four


five
