// The object types and their methods.

object SamplerState : sampler;
object SamplerComparisonState : sampler, comparison;
object sampler = SamplerState;
object sampler1D = SamplerState;
object sampler2D = SamplerState;
object sampler3D = SamplerState;
object samplerCUBE = SamplerState;

object Texture1D<Texel = float4> : texture1d;
object Texture1DArray<Texel = float4> : texture1darray;
object Texture2D<Texel = float4> : texture2d;
object Texture2DArray<Texel = float4> : texture2darray;
object Texture2DMS<Texel = float4, optional samples> : texture2dms;
object Texture2DMSArray<Texel = float4, optional samples> : texture2dmsarray;
object Texture3D<Texel = float4> : texture3d;
object TextureCube<Texel = float4> : texturecube;
object TextureCubeArray<Texel = float4> : texturecubearray;
object RWTexture1D<Texel> : texture1d, writable;
object RWTexture1DArray<Texel> : texture1darray, writable;
object RWTexture2D<Texel> : texture2d, writable;
object RWTexture2DArray<Texel> : texture2darray, writable;
object RWTexture2DMS<Texel, optional samples> : texture2dms, writable;
object RWTexture2DMSArray<Texel, optional samples> : texture2dmsarray, writable;
object RWTexture3D<Texel> : texture3d, writable;
object RasterizerOrderedTexture1D<Texel> : texture1d, ordered;
object RasterizerOrderedTexture1DArray<Texel> : texture1darray, ordered;
object RasterizerOrderedTexture2D<Texel> : texture2d, ordered;
object RasterizerOrderedTexture2DArray<Texel> : texture2darray, ordered;
object RasterizerOrderedTexture3D<Texel> : texture3d, ordered;

object Buffer<Texel = float4> : typedbuffer;
object RWBuffer<Texel> : typedbuffer, writable;
object RasterizerOrderedBuffer<Texel> : typedbuffer, ordered;
object ByteAddressBuffer : rawbuffer;
object RWByteAddressBuffer : rawbuffer, writable;
object RasterizerOrderedByteAddressBuffer : rawbuffer, ordered;
object StructuredBuffer<Data> : structuredbuffer;
object RWStructuredBuffer<Data> : structuredbuffer, writable;
object RasterizerOrderedStructuredBuffer<Data> : structuredbuffer, ordered;
object AppendStructuredBuffer<Data> : structuredbuffer, append;
object ConsumeStructuredBuffer<Data> : structuredbuffer, consume;
object ConstantBuffer<Struct> : constantbuffer;
object TextureBuffer<Struct> : texturebuffer;
object RaytracingAccelerationStructure : accelerationstructure;

object InputPatch<Data, points> : inputpatch;
object OutputPatch<Data, points> : outputpatch;
object PointStream<Data> : points;
object LineStream<Data> : lines;
object TriangleStream<Data> : triangles;

family AnySampler = SamplerState, SamplerComparisonState;
family Planar = Texture2D, Texture2DArray;
family Cube = TextureCube, TextureCubeArray;
family Gathered = Planar, Cube;
family Compared = Gathered, Texture1D, Texture1DArray;
family Sampled = Compared, Texture3D;
family Loaded = Planar, Texture1D, Texture1DArray, Texture3D;
family ReadMultisampled = Texture2DMS, Texture2DMSArray;
family WriteMultisampled = RWTexture2DMS, RWTexture2DMSArray;
family Multisampled = ReadMultisampled, WriteMultisampled;
family WriteTyped = RWBuffer, RWTexture1D, RWTexture1DArray, RWTexture2D, RWTexture2DArray,
    RWTexture3D, RasterizerOrderedBuffer, RasterizerOrderedTexture1D, RasterizerOrderedTexture1DArray,
    RasterizerOrderedTexture2D, RasterizerOrderedTexture2DArray, RasterizerOrderedTexture3D;
family Unfiltered = Buffer, WriteTyped;
family Measured = Sampled, Unfiltered;
family WriteRaw = RWByteAddressBuffer, RasterizerOrderedByteAddressBuffer;
family Raw = ByteAddressBuffer, WriteRaw;
family Counted = RWStructuredBuffer, RasterizerOrderedStructuredBuffer;
family Indexed = StructuredBuffer, Counted;
family Structured = Indexed, AppendStructuredBuffer, ConsumeStructuredBuffer;
family Stream = PointStream, LineStream, TriangleStream;

intrinsic ValueX NonUniformResourceIndex(ValueX index) = __nonuniform;

// Tiled resources

family Status = only uint;
intrinsic bool CheckAccessFullyMapped(Status status) = __ismapped;
intrinsic T __report(T read) = __convert;
intrinsic T __report(T read, out uint status) { status = __status<uint>(read); return read; }

// Sampling. A primitive takes the texture, sampler, position, offset, level or bias, value to
// compare with, least level and two gradients.

intrinsic Element Sampled.Sample(SamplerState state, floatP position,
    optional intO offset, optional float least, optional out Status status)
{
    return __report(__sample<Element>(self, state, position, offset, _, _, least), status);
}
intrinsic Element Sampled.SampleBias(SamplerState state, floatP position, float bias,
    optional intO offset, optional float least, optional out Status status)
{
    return __report(__sample<Element>(self, state, position, offset, bias, _, least), status);
}
intrinsic Element Sampled.SampleLevel(SamplerState state, floatP position, float level,
    optional intO offset, optional out Status status)
{
    return __report(__samplelevel<Element>(self, state, position, offset, level), status);
}
intrinsic Element Sampled.SampleGrad(SamplerState state, floatP position, floatD dx, floatD dy,
    optional intO offset, optional float least, optional out Status status)
{
    return __report(__samplegrad<Element>(self, state, position, offset, _, _, least, dx, dy), status);
}
intrinsic float Compared.SampleCmp(SamplerComparisonState state, floatP position, float depth,
    optional intO offset, optional float least, optional out Status status)
{
    return __report(__sample<float>(self, state, position, offset, _, depth, least), status);
}
intrinsic float Compared.SampleCmpBias(SamplerComparisonState state, floatP position, float depth,
    float bias, optional intO offset, optional float least, optional out Status status)
{
    return __report(__sample<float>(self, state, position, offset, bias, depth, least), status);
}
intrinsic float Compared.SampleCmpLevel(SamplerComparisonState state, floatP position, float depth,
    float level, optional intO offset, optional out Status status)
{
    return __report(__samplelevel<float>(self, state, position, offset, level, depth), status);
}
intrinsic float Compared.SampleCmpLevelZero(SamplerComparisonState state, floatP position,
    float depth, optional intO offset, optional out Status status)
{
    return __report(__samplelevel<float>(self, state, position, offset, 0.0f, depth), status);
}
intrinsic float Compared.SampleCmpGrad(SamplerComparisonState state, floatP position, float depth,
    floatD dx, floatD dy, optional intO offset, optional float least, optional out Status status)
{
    return __report(__samplegrad<float>(self, state, position, offset, _, depth, least, dx, dy), status);
}
intrinsic float Sampled.CalculateLevelOfDetail(SamplerState state, floatD position) = __lod<LOD_CLAMPED>;
intrinsic float Sampled.CalculateLevelOfDetailUnclamped(SamplerState state, floatD position) = __lod;
intrinsic float Compared.CalculateLevelOfDetail(SamplerComparisonState state, floatD position) = __lod<LOD_CLAMPED>;
intrinsic float Compared.CalculateLevelOfDetailUnclamped(SamplerComparisonState state, floatD position) = __lod;
intrinsic float2 Multisampled.GetSamplePosition(int index) = __sampleposition;

// Gathering

intrinsic Component4 Gathered.Gather(SamplerState state, floatP position,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 0>(self, state, position, offset), status);
}
intrinsic Component4 Gathered.GatherRed(SamplerState state, floatP position,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 0>(self, state, position, offset), status);
}
intrinsic Component4 Gathered.GatherGreen(SamplerState state, floatP position,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 1>(self, state, position, offset), status);
}
intrinsic Component4 Gathered.GatherBlue(SamplerState state, floatP position,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 2>(self, state, position, offset), status);
}
intrinsic Component4 Gathered.GatherAlpha(SamplerState state, floatP position,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 3>(self, state, position, offset), status);
}
intrinsic Component4 Gathered.GatherCmp(SamplerComparisonState state, floatP position, float depth,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 0>(self, state, position, offset, _, depth), status);
}
intrinsic Component4 Gathered.GatherCmpRed(SamplerComparisonState state, floatP position, float depth,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 0>(self, state, position, offset, _, depth), status);
}
intrinsic Component4 Gathered.GatherCmpGreen(SamplerComparisonState state, floatP position, float depth,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 1>(self, state, position, offset, _, depth), status);
}
intrinsic Component4 Gathered.GatherCmpBlue(SamplerComparisonState state, floatP position, float depth,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 2>(self, state, position, offset, _, depth), status);
}
intrinsic Component4 Gathered.GatherCmpAlpha(SamplerComparisonState state, floatP position, float depth,
    optional intO offset, optional out Status status)
{
    return __report(__gather<Component4, 3>(self, state, position, offset, _, depth), status);
}
intrinsic Component4 Planar.GatherRaw(SamplerState state, floatP position,
    optional int2 offset, optional out Status status)
{
    return __report(__gatherraw<Component4>(self, state, position, offset), status);
}

// Loading texels

intrinsic Element Loaded.Load(intL position, optional intO offset, optional out Status status)
{
    return __report(__fetch<Element>(self, _, (intP)position, offset, position[P]), status);
}
intrinsic Element Unfiltered.Load(intP position, optional out Status status)
{
    return __report(__fetch<Element>(self, _, position), status);
}
intrinsic Element ReadMultisampled.Load(intP position, int index,
    optional int2 offset, optional out Status status)
{
    return __report(__fetch<Element>(self, _, position, offset, index), status);
}
intrinsic Element WriteMultisampled.Load(intP position, int index, optional out Status status)
{
    return __report(__fetch<Element>(self, _, position, _, index), status);
}

// Sizes. The extents come first, then any layers.

intrinsic uintE Sampled.__extents() { return __size<uintE>(self, 0u); }
intrinsic uintE Unfiltered.__extents() = __size;
intrinsic void __split(uint2 v, out uint x, out uint y) { x = v.x; y = v.y; }
intrinsic void __split(uint3 v, out uint x, out uint y, out uint z) { x = v.x; y = v.y; z = v.z; }

intrinsic void Measured.GetDimensions(out uint width) where E == 1 { width = self.__extents().x; }
intrinsic void Measured.GetDimensions(out uint width, out uint height) where E == 2
{
    __split(self.__extents(), width, height);
}
intrinsic void Measured.GetDimensions(out uint width, out uint height, out uint depth) where E == 3
{
    __split(self.__extents(), width, height, depth);
}
intrinsic void Sampled.GetDimensions(uint level, out uint width, out uint levels) where E == 1
{
    width = __size<uint>(self, level);
    levels = __levels<uint>(self);
}
intrinsic void Sampled.GetDimensions(uint level, out uint width, out uint height, out uint levels)
    where E == 2
{
    __split(__size<uint2>(self, level), width, height);
    levels = __levels<uint>(self);
}
intrinsic void Sampled.GetDimensions(uint level, out uint width, out uint height, out uint depth,
    out uint levels) where E == 3
{
    __split(__size<uint3>(self, level), width, height, depth);
    levels = __levels<uint>(self);
}
intrinsic void Multisampled.GetDimensions(out uint width, out uint height, out uint samples)
    where E == 2
{
    __split(__size<uint2>(self), width, height);
    samples = __samples<uint>(self);
}
intrinsic void Multisampled.GetDimensions(out uint width, out uint height, out uint layers,
    out uint samples) where E == 3
{
    __split(__size<uint3>(self), width, height, layers);
    samples = __samples<uint>(self);
}
intrinsic void Raw.GetDimensions(out uint bytes) { bytes = __size<uint>(self); }
intrinsic void Structured.GetDimensions(out uint count, out uint stride)
{
    count = __size<uint>(self);
    stride = __stride<uint>(self);
}

// Structured buffers

intrinsic Element Indexed.Load(uint index, optional out Status status) { return __report(self[index], status); }
intrinsic uint Counted.IncrementCounter() = __counter<COUNTER_INCREMENT>;
intrinsic uint Counted.DecrementCounter() = __counter<COUNTER_DECREMENT>;
intrinsic void AppendStructuredBuffer.Append(Element value)
{
    __element<Element>(self, __counter<uint, COUNTER_INCREMENT>(self)) = value;
}
intrinsic Element ConsumeStructuredBuffer.Consume()
{
    return __element<Element>(self, __counter<uint, COUNTER_DECREMENT>(self));
}

// Raw buffers

intrinsic T Raw.Load<T = uint>(uint address, optional out Status status)
{
    return __report(__element<T>(self, address), status);
}
intrinsic uint2 Raw.Load2(uint address, optional out Status status) { return self.Load<uint2>(address, status); }
intrinsic uint3 Raw.Load3(uint address, optional out Status status) { return self.Load<uint3>(address, status); }
intrinsic uint4 Raw.Load4(uint address, optional out Status status) { return self.Load<uint4>(address, status); }
intrinsic void WriteRaw.Store(uint address, T value) { __element<T>(self, address) = value; }
intrinsic void WriteRaw.Store2(uint address, uint2 value) { __element<uint2>(self, address) = value; }
intrinsic void WriteRaw.Store3(uint address, uint3 value) { __element<uint3>(self, address) = value; }
intrinsic void WriteRaw.Store4(uint address, uint4 value) { __element<uint4>(self, address) = value; }

// Streams

intrinsic void Stream.Append(Element vertex) = __emit;
intrinsic void Stream.RestartStrip() = __endstrip;
