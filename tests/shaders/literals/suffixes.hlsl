// Suffixes, and the kinds in which operands meet.
// options: -T cs_6_2 -enable-16bit-types
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename Wanted, typename T> void is(T given) { _Static_assert(Same<Wanted, T>::value, "type"); }

[numthreads(1, 1, 1)] void main()
{
    half h = 1;
    int16_t s = 1;
    is<uint>(1u);
    is<int>(1l);
    is<uint>(0x1l);
    is<int64_t>(1ll);
    is<half>(1.0h);
    is<double>(1.0l);
    is<half>(h * 0.5);
    is<float>(h * 0.5f);
    is<float>(s * 0.5);
    is<int16_t>(s + s);
    is<int16_t>(s << 1u);
    is<uint64_t>(1ll + 1u);
    is<int>(true + true);
    is<int>(-true);
    is<bool2>(int2(1, 2) < 1.5);
}
