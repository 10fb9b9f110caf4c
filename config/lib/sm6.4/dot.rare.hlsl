// Shader model 6.4 has packed dot products.

intrinsic float dot2add(float16_t2 a, float16_t2 b, float sum) = __dot2add;
intrinsic uint dot4add_u8packed(uint a, uint b, uint sum) = __dot4add;
intrinsic int dot4add_i8packed(uint a, uint b, int sum) = __dot4add;
