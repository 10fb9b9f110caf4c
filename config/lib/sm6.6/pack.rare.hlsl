// Shader model 6.6 packs and unpacks bytes.

intrinsic uint4 unpack_u8u32(uint8_t4_packed word) = __unpack;
intrinsic int4 unpack_s8s32(int8_t4_packed word) = __unpack;
intrinsic uint16_t4 unpack_u8u16(uint8_t4_packed word) = __unpack;
intrinsic int16_t4 unpack_s8s16(int8_t4_packed word) = __unpack;
intrinsic uint8_t4_packed pack_u8(Packed4 v) = __pack;
intrinsic int8_t4_packed pack_s8(Packed4 v) = __pack;
intrinsic uint8_t4_packed pack_clamp_u8(Clamped4 v) = __pack<PACK_CLAMP_UNSIGNED>;
intrinsic int8_t4_packed pack_clamp_s8(Clamped4 v) = __pack<PACK_CLAMP_SIGNED>;
