#line 11 "/tmp/trust/src/tests/shaders/preprocess/rescanning.hlsl"
self + 1; ping; [7]; 2 * 9 * next; wrap;
