// The mistakes in a library's own declarations.
// run: -T lib_6_8 -spirv
struct [raypayload] Payload {
    float sound : read(caller) : write(miss);
    float bare;                                   // error: needs 'read' and 'write'
    float unread : write(caller);                 // error: no later stage reads it
    float unwritten : read(miss) : write(miss);   // error: no later stage reads it
    float odd : read(caller) : write(miss, pixel); // error: not 'pixel'
};
TriangleHitGroup group = {"any", 3};              // error: must be a constant string
[shader("pixel")] [shader("vertex")] void two() {} // error: conflicts
[NodeLaunch("sideways")] void launch() {}         // error: must be one of
