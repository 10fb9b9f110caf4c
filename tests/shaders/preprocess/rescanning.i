#line 11 "../scripts/../tests/shaders/preprocess/rescanning.hlsl"
self + 1; ping; [7]; 2 * 9 * next; wrap;
