// A node's inputs and outputs are described in its metadata, and reached through records.
// run: -T lib_6_8
// contains: @dx.op.annotateNodeRecordHandle
// contains: %dx.types.NodeRecordInfo { i32 357, i32 16 }
// contains: atomicrmw add i32 addrspace(6)*
// contains: @dx.op.finishedCrossGroupSharing
// contains: !{i32 4, i32 5, i32 3}
// contains: !{!"sink", i32 2}
struct [NodeTrackRWInputSharing] Job { uint done; uint3 grid : SV_DispatchGrid; };
struct Result { float2 value; };

[Shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(4, 1, 1)] [numthreads(8, 1, 1)]
void source(RWDispatchNodeInputRecord<Job> job, [MaxRecords(8)] NodeOutput<Result> first,
            [MaxRecordsSharedWith(first)] [NodeArraySize(3)] [NodeID("sink", 2)]
            NodeOutputArray<Result> others)
{
    InterlockedAdd(job.Get().done, 1);
    ThreadNodeOutputRecords<Result> records = others[job.Get().grid.y].GetThreadNodeOutputRecords(1);
    records.Get().value = 1;
    records.OutputComplete();
    Barrier(job, DEVICE_SCOPE | GROUP_SYNC);
    if (job.FinishedCrossGroupSharing())
        first.GetGroupNodeOutputRecords(2).OutputComplete();
}
