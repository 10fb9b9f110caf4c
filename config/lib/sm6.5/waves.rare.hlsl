// Shader model 6.5 can partition a wave.

intrinsic uint4 WaveMatch(NumberN value)
{
    uint4 match = __wave_match<uint4>(value[0]);
    [unroll] for (int i = 1; i < N; i++)
        match &= __wave_match<uint4>(value[i]);
    return match;
}
intrinsic uint4 WaveMatch(NumberRxC value)
{
    uint4 match = WaveMatch(value[0]);
    [unroll] for (int row = 1; row < R; row++)
        match &= WaveMatch(value[row]);
    return match;
}

intrinsic uint WaveMultiPrefixCountBits(bool bit, uint4 mask)
{
    return __wave_multiprefixcount<uint>(bit, mask.x, mask.y, mask.z, mask.w);
}
intrinsic NumberX WaveMultiPrefixSum(NumberX value, uint4 mask)
{
    return __wave_multiprefix<COMBINE_ADD>(value, mask.x, mask.y, mask.z, mask.w);
}
intrinsic NumberX WaveMultiPrefixProduct(NumberX value, uint4 mask)
{
    return __wave_multiprefix<COMBINE_MUL>(value, mask.x, mask.y, mask.z, mask.w);
}
intrinsic IntegerX WaveMultiPrefixBitAnd(IntegerX value, uint4 mask)
{
    return __wave_multiprefix<COMBINE_AND>(value, mask.x, mask.y, mask.z, mask.w);
}
intrinsic IntegerX WaveMultiPrefixBitOr(IntegerX value, uint4 mask)
{
    return __wave_multiprefix<COMBINE_OR>(value, mask.x, mask.y, mask.z, mask.w);
}
intrinsic IntegerX WaveMultiPrefixBitXor(IntegerX value, uint4 mask)
{
    return __wave_multiprefix<COMBINE_XOR>(value, mask.x, mask.y, mask.z, mask.w);
}
