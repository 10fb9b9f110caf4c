// Arithmetic. An argument outside a family is converted to the family's first member, unless the
// family says `only`.

family Real = float, half, float16_t, min10float, min16float;
family AnyReal = Real, double;
family Integer = int, uint, int16_t, uint16_t, int64_t, uint64_t;
family Unsigned = uint, uint16_t, uint64_t, min16uint;
family Number = AnyReal, Integer, min12int, min16int, min16uint;
family Value = Number, bool;
family Double = only double;
family Bits32 = only uint, int, float, half;
family Bits16 = only uint16_t, int16_t, float16_t;
family Packed = int, uint, int16_t, uint16_t;
family Clamped = only int, int16_t;

// Each component

intrinsic NumberX abs(NumberX x) where Number is Unsigned = __convert;
intrinsic NumberX abs(NumberX x) = __abs;
intrinsic NumberX min(NumberX a, NumberX b) = __min;
intrinsic NumberX max(NumberX a, NumberX b) = __max;
intrinsic NumberX mad(NumberX a, NumberX b, NumberX c) = __mad;
intrinsic DoubleX fma(DoubleX a, DoubleX b, DoubleX c) = __fma;
intrinsic NumberX clamp(NumberX x, NumberX low, NumberX high) { return __min(__max(x, low), high); }
intrinsic intX sign(NumberX x) where Number is Unsigned { return (intX)(x != 0); }
intrinsic intX sign(NumberX x) { return (intX)(x > 0) - (intX)(x < 0); }
intrinsic AnyRealX saturate(AnyRealX x) = __saturate;
intrinsic AnyRealX rcp(AnyRealX x) { return 1 / x; }

intrinsic RealX floor(RealX x) = __floor;
intrinsic RealX ceil(RealX x) = __ceil;
intrinsic RealX trunc(RealX x) = __trunc;
intrinsic RealX round(RealX x) = __round;
intrinsic RealX frac(RealX x) = __frac;
intrinsic RealX modf(RealX x, out RealX whole) { whole = __trunc(x); return x - whole; }
intrinsic RealX fmod(RealX x, RealX y)
{
    RealX ratio = x / y, part = __frac(__abs(ratio));
    return __select<RealX>(ratio >= 0, part, -part) * y;
}

intrinsic RealX sqrt(RealX x) = __sqrt;
intrinsic RealX rsqrt(RealX x) = __rsqrt;
intrinsic RealX pow(RealX x, RealX y) = __pow;
intrinsic RealX exp2(RealX x) = __exp2;
intrinsic RealX log2(RealX x) = __log2;
intrinsic RealX exp(RealX x) { return __exp2(x * 1.4426950408889634); }
intrinsic RealX log(RealX x) { return __log2(x) * 0.6931471805599453; }
intrinsic RealX log10(RealX x) { return __log2(x) * 0.3010299956639812; }
intrinsic RealX ldexp(RealX x, RealX exponent) { return __exp2(exponent) * x; }

// Direct3D's mantissa has no sign.
intrinsic floatX frexp(floatX x, out floatX exponent)
{
    intX bits = asint(x), keep = -(intX)(x != 0);
    exponent = (floatX)((((bits & 0x7f800000) - 0x3f000000) & keep) >> 23);
    return asfloat(((bits & 0x007fffff) | 0x3f000000) & keep);
}

intrinsic RealX sin(RealX x) = __sin;
intrinsic RealX cos(RealX x) = __cos;
intrinsic RealX tan(RealX x) = __tan;
intrinsic RealX asin(RealX x) = __asin;
intrinsic RealX acos(RealX x) = __acos;
intrinsic RealX atan(RealX x) = __atan;
intrinsic RealX sinh(RealX x) = __sinh;
intrinsic RealX cosh(RealX x) = __cosh;
intrinsic RealX tanh(RealX x) = __tanh;
intrinsic void sincos(RealX x, out RealX sine, out RealX cosine) { sine = __sin(x); cosine = __cos(x); }
intrinsic RealX degrees(RealX x) { return x * 57.29577951308232; }
intrinsic RealX radians(RealX x) { return x * 0.017453292519943295; }
intrinsic RealX atan2(RealX y, RealX x)
{
    RealX angle = __atan(y / x), pi = 3.141592653589793;
    RealX turn = select(y < 0, -pi, pi);
    return select(x == 0, turn * 0.5, select(x < 0, angle + turn, angle));
}

intrinsic RealX lerp(RealX a, RealX b, RealX s) { return a + s * (b - a); }
intrinsic RealX step(RealX edge, RealX x) { return __select<RealX>(x < edge, (RealX)0, (RealX)1); }
intrinsic RealX smoothstep(RealX low, RealX high, RealX x)
{
    RealX s = __saturate((x - low) / (high - low));
    return s * s * (3 - s * 2);
}

intrinsic boolX isnan(RealX x) = __isnan;
intrinsic boolX isinf(RealX x) = __isinf;
intrinsic boolX isfinite(RealX x) = __isfinite;
intrinsic boolX isnormal(RealX x) = __isnormal;

// Logic

intrinsic boolX and(boolX a, boolX b) = __and;
intrinsic boolX or(boolX a, boolX b) = __or;
intrinsic ValueX select(bool condition, ValueX a, ValueX b) = __select;
intrinsic ValueX select(boolX condition, ValueX a, ValueX b) = __select;
intrinsic AnySampler select(bool condition, AnySampler a, AnySampler b) { return condition ? a : b; }

intrinsic bool any(boolN x) where N > 1 = __any;
intrinsic bool any(boolN x) where N == 1 = __convert;
intrinsic bool any(boolRxC x)
{
    boolC found = x[0];
    [unroll] for (int row = 1; row < R; row++)
        found = or(found, x[row]);
    return any(found);
}
intrinsic bool all(boolN x) where N > 1 = __all;
intrinsic bool all(boolN x) where N == 1 = __convert;
intrinsic bool all(boolRxC x)
{
    boolC holds = x[0];
    [unroll] for (int row = 1; row < R; row++)
        holds = and(holds, x[row]);
    return all(holds);
}

// Bits

intrinsic uintX countbits(IntegerX x) = __countbits;
intrinsic uintX firstbitlow(IntegerX x) = __firstbitlow;
intrinsic uintX firstbithigh(IntegerX x) = __firstbithigh;
intrinsic IntegerX reversebits(IntegerX x) = __reversebits;
intrinsic floatX asfloat(Bits32X x) = __bitcast;
intrinsic intX asint(Bits32X x) = __bitcast;
intrinsic uintX asuint(Bits32X x) = __bitcast;
intrinsic float16_tX asfloat16(Bits16X x) = __bitcast;
intrinsic int16_tX asint16(Bits16X x) = __bitcast;
intrinsic uint16_tX asuint16(Bits16X x) = __bitcast;
intrinsic uintX f32tof16(floatX x) = __f32tof16;
intrinsic floatX f16tof32(uintX x) = __f16tof32;
intrinsic doubleX asdouble(uintX low, uintX high) = __makedouble;
intrinsic void asuint(doubleN x, out uintN low, out uintN high)
{
    low = high = 0;
    [unroll] for (int i = 0; i < N; i++) {
        uint2 words = __splitdouble<uint2>(x[i]);
        low[i] = words.x;
        high[i] = words.y;
    }
}
intrinsic void asuint(doubleRxC x, out uintRxC low, out uintRxC high)
{
    low = high = 0;
    [unroll] for (int row = 0; row < R; row++)
        asuint(x[row], low[row], high[row]);
}

intrinsic uintN AddUint64(uintN a, uintN b) where N == 2
{
    uint2 sum = a + b;
    return uint2(sum.x, sum.y + (uint)(sum.x < a.x));
}
intrinsic uintN AddUint64(uintN a, uintN b) where N == 4
{
    return uint4(AddUint64(a.xy, b.xy), AddUint64(a.zw, b.zw));
}

intrinsic int4 D3DCOLORtoUBYTE4(float4 color) { return (int4)(color.zyxw * 255.001953); }

// The four runs of four bytes that start in the first word.
intrinsic uint4 __windows(uint2 words)
{
    return uint4(words.x, (words.x >> uint3(8, 16, 24)) | (words.y << uint3(24, 16, 8)));
}
intrinsic uint4 msad4(uint reference, uint2 source, uint4 sums)
{
    return __msad((uint4)reference, __windows(source), sums);
}

// Geometry

intrinsic Number dot(NumberN a, NumberN b) where Number is Real, N > 1 = __dot;
intrinsic Number dot(NumberN a, NumberN b)
{
    Number sum = a[0] * b[0];
    [unroll] for (int i = 1; i < N; i++)
        sum = __mad(a[i], b[i], sum);
    return sum;
}
intrinsic Real length(RealN x) where N > 1 { return __sqrt(dot(x, x)); }
intrinsic Real length(RealN x) where N == 1 = __abs;
intrinsic Real distance(RealN a, RealN b) { return length(a - b); }
intrinsic RealN normalize(RealN x) { return x * __rsqrt(dot(x, x)); }
intrinsic Real3 cross(Real3 a, Real3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
intrinsic RealN reflect(RealN ray, RealN normal) { return ray - dot(ray, normal) * 2 * normal; }
intrinsic RealN refract(RealN ray, RealN normal, Real ratio)
{
    Real cosine = dot(ray, normal), square = 1 - ratio * ratio * (1 - cosine * cosine);
    return select(square >= 0, ratio * ray - (ratio * cosine + __sqrt(square)) * normal, (RealN)0);
}
intrinsic RealN faceforward(RealN normal, RealN ray, RealN facing)
{
    return select(dot(ray, facing) < 0, normal, -normal);
}
intrinsic Number4 dst(Number4 a, Number4 b) { return Number4(1, a.y * b.y, a.z, b.w); }
intrinsic Real4 lit(Real diffuse, Real specular, Real power)
{
    Real highlight = select(or(diffuse < 0, specular < 0), 0, __pow(specular, power));
    return Real4(1, select(diffuse < 0, 0, diffuse), highlight, 1);
}

// Matrices

intrinsic NumberR mul(NumberRxK a, NumberK b) where Number is AnyReal, R > 1, K > 1 = __product;
intrinsic NumberC mul(NumberK a, NumberKxC b) where Number is AnyReal, K > 1, C > 1 = __product;
intrinsic NumberRxC mul(NumberRxK a, NumberKxC b) where Number is AnyReal, R > 1, K > 1, C > 1 = __product;
intrinsic Number mul(Number a, Number b) = __mul;
intrinsic NumberN mul(Number a, NumberN b) { return a * b; }
intrinsic NumberN mul(NumberN a, Number b) { return a * b; }
intrinsic NumberRxC mul(Number a, NumberRxC b) { return a * b; }
intrinsic NumberRxC mul(NumberRxC a, Number b) { return a * b; }
intrinsic Number mul(NumberN a, NumberN b) { return dot(a, b); }
intrinsic NumberC mul(NumberK a, NumberKxC b)
{
    NumberC sum = a[0] * b[0];
    [unroll] for (int i = 1; i < K; i++)
        sum = __mad((NumberC)a[i], b[i], sum);
    return sum;
}
intrinsic NumberR mul(NumberRxK a, NumberK b)
{
    NumberR product = 0;
    [unroll] for (int row = 0; row < R; row++)
        product[row] = dot(a[row], b);
    return product;
}
intrinsic NumberRxC mul(NumberRxK a, NumberKxC b)
{
    NumberRxC product = 0;
    [unroll] for (int row = 0; row < R; row++)
        product[row] = mul(a[row], b);
    return product;
}

intrinsic ValueCxR transpose(ValueRxC m) where Value is AnyReal, R > 1, C > 1 = __transpose;
intrinsic ValueCxR transpose(ValueRxC m)
{
    ValueCxR turned = (ValueCxR)0;
    [unroll] for (int i = 0; i < R * C; i++)
        turned[i % C][i / C] = m[i / C][i % C];
    return turned;
}

intrinsic Real determinant(RealNxN m) where N == 1 { return m._11; }
intrinsic Real determinant(RealNxN m) where N == 2 { return m._11 * m._22 - m._12 * m._21; }
intrinsic Real determinant(RealNxN m) where N == 3 { return dot(m[0], cross(m[1], m[2])); }
intrinsic Real determinant(RealNxN m) where N == 4
{
    Real3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    return dot(cross(a, b), c * m._44 - d * m._34) + dot(cross(c, d), a * m._24 - b * m._14);
}
