#line 7 "../scripts/../tests/shaders/preprocess/conditions.hlsl"
one




two
#line 25 "../scripts/../tests/shaders/preprocess/conditions.hlsl"
three


four


five
