// Members and elements that do not exist.
struct Light { float3 position; };
[numthreads(1, 1, 1)] void main()
{
    float2 v = 0;
    float2x2 m = 0;
    Light light = (Light)0;
    float items[2] = {0, 0}, x;
    x = v.z;             // error: out of bounds
    v = v.xg;            // error: mixes 'xyzw' and 'rgba'
    x = v.xxxxx;         // error: more than four
    x = m._m20;          // error: out of bounds
    x = m._00;           // error: out of bounds
    v = m._m00_11;       // error: mixes the forms
    x = m.x;             // error: as in '_m00'
    x = light.positon;   // error: did you mean 'position'?
    x = items[2];        // error: index 2 is out of the bounds of 'float[2]'
    x = v[-1];           // error: index -1
    x = items[v];        // error: an index must be a scalar
    x = x[0];            // error: cannot index
    x = items.Length;    // error: only in HLSL 2016
    if (1 > 2)
        x = items[2];
}
