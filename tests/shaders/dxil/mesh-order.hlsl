// An amplification shader dispatches once, on every path.
// run: -T as_6_5
struct Payload { uint value; };
groupshared Payload payload;

[numthreads(1, 1, 1)] void main(uint group : SV_GroupID)
{
    payload.value = group;
    if (group > 0)
        DispatchMesh(1, 1, 1, payload); // error: on every path
}
