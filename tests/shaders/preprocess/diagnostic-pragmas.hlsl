// The diagnostic pragmas hold from where they stand until they are popped.
float2 quiet(float4 v)
{
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
    return v;
#pragma dxc diagnostic pop
}
float2 loud(float4 v) { return v; } // warning: -Wconversion
_Pragma("dxc diagnostic error \"-Wconversion\"")
float2 refused(float4 v) { return v; } // error: -Wconversion
[numthreads(1, 1, 1)] void main() {}
