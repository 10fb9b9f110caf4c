// A linker initializes the statics of exported functions before an entry point starts. An attribute
// that only one stage has makes a function that stage's shader.
// run: -T lib_6_3
// contains: @llvm.global_ctors = appending global
// contains: define void @shade()
// contains: define internal void @_GLOBAL__sub_I_constructor.hlsl()
// contains: @dx.op.textureLoad
Texture1D<float> start;
static float count = start[0];
export float next() { return count++; }
[earlydepthstencil] float4 shade() : SV_Target { return 1; }
