// Only the groupshared memory that is used counts towards the limit.
// run: -T cs_6_0
groupshared float unused[8192];
groupshared float4 fits[2048];
groupshared float extra[2]; // error: exceeds the limit of 32768 bytes
RWStructuredBuffer<float> data;

[numthreads(1, 1, 1)] void main(uint i : SV_GroupID)
{
    data[0] = fits[i].x;
    data[1] = extra[i];
}
