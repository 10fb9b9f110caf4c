// A texture's properties and an output's may be the same two numbers, and are still of two types.
// run: -T lib_6_8 -enable-16bit-types
// contains: %dx.types.NodeInfo { i32 6, i32 264 }
// contains: %dx.types.ResourceProperties { i32 6, i32 264 }
struct Record { uint words[66]; };
Texture1DArray<half> lines;
[Shader("node")] [NodeLaunch("thread")] void fill([MaxRecords(1)] NodeOutput<Record> output)
{
    ThreadNodeOutputRecords<Record> records = output.GetThreadNodeOutputRecords(1);
    records.Get().words[0] = lines[uint2(0, 0)];
    records.OutputComplete();
}
