// Effect syntax is passed over.
// expect: data = 1
RWStructuredBuffer<int> data < string name = "result"; int size = 4; >; // warning: annotation
SamplerState old = sampler_state { Filter = LINEAR; };                   // warning: sampler_state
SamplerState newer { Filter = MIN_MAG_MIP_LINEAR; };                     // warning: state block
BlendState blend { BlendEnable[0] = FALSE; };                            // warning: effect object
[numthreads(1, 1, 1)] void main() { data[0] = 1; }
technique11 Main { pass P { SetComputeShader(CompileShader(cs_5_0, main())); } } // warning: technique
