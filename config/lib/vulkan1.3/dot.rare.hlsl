// Vulkan 1.3 has dot products of packed bytes.

intrinsic uint dot4add_u8packed(uint a, uint b, uint sum) = __dot4add;
intrinsic int dot4add_i8packed(uint a, uint b, int sum) = __dot4add;
