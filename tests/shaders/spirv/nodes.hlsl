// A node's inputs and outputs are arrays of payloads, whose types say where they go.
// run: -T lib_6_8 -spirv -fspv-target-env=vulkan1.3
// needs: recent-tools
// contains: OpExecutionModeId %source MaxNumWorkgroupsAMDX %uint_4 %uint_2 %uint_1
// contains: OpExecutionModeId %source ShaderIndexAMDX %uint_2
// contains: OpExecutionModeId %source MaxNodeRecursionAMDX %uint_3
// contains: OpExecutionMode %gather CoalescingAMDX
// contains: OpExecutionModeId %gather SharesInputWithAMDX
// contains: OpExecutionMode %single LocalSize 1 1 1
// contains: OpMemberDecorate %Job 1 Offset 4
// contains: OpMemberDecorate %Size 0 PayloadDispatchIndirectAMDX
// contains: OpDecorate %Job TrackFinishWritingAMDX
// contains: PayloadNodeBaseIndexAMDX %uint_6
// contains: PayloadNodeArraySizeAMDX %uint_9
// contains: NodeMaxPayloadsAMDX %uint_5
// contains: NodeSharesPayloadLimitsWithAMDX
// contains: OpConstantStringAMDX "sink"
// contains: OpAllocateNodePayloadsAMDX
// contains: %uint_4 %uint_1 %uint_0
// contains: OpEnqueueNodePayloadsAMDX
// contains: OpIsNodePayloadValidAMDX
// contains: OpAllocateNodePayloadsAMDX
// contains: %uint_2 %uint_2 %uint_7
// contains: OpControlBarrier
// contains: OpEnqueueNodePayloadsAMDX
// contains: OpFinishWritingNodePayloadAMDX
// contains: OpNodePayloadArrayLengthAMDX
struct Size { uint3 grid : SV_DispatchGrid; };
struct [NodeTrackRWInputSharing] Job { bool is_odd; Size size; float2x3 turn; uint list[3]; };
struct Result { uint count; float3 place; };
RWStructuredBuffer<uint> data;

[Shader("node")] [NodeMaxDispatchGrid(4, 2, 1)] [NodeID("source", 2)] [NodeMaxRecursionDepth(3)]
[numthreads(8, 1, 1)]
void source(RWDispatchNodeInputRecord<Job> job, uint thread : SV_GroupIndex,
            [MaxRecordsSharedWith(first)] [NodeArraySize(9)] [NodeID("sink", 6)] [AllowSparseNodes]
            NodeOutputArray<Result> others,
            [MaxRecords(5)] NodeOutput<Result> first, [MaxRecords(1)] EmptyNodeOutput signal)
{
    ThreadNodeOutputRecords<Result> own = first.GetThreadNodeOutputRecords(1);
    own.Get().count = job.Get().list[thread] + job.Get().is_odd;
    own.OutputComplete();
    if (others[7].IsValid()) {
        GroupNodeOutputRecords<Result> common = others[7].GetGroupNodeOutputRecords(2);
        common[1].place = job.Get().turn[0];
        Barrier(common, GROUP_SCOPE | GROUP_SYNC);
        common.OutputComplete();
    }
    if (job.FinishedCrossGroupSharing())
        signal.GroupIncrementOutputCount(GetRemainingRecursionLevels() > 0);
}

[Shader("node")] [NodeLaunch("coalescing")] [NodeShareInputOf("single")] [numthreads(8, 1, 1)]
void gather([MaxRecords(7)] GroupNodeInputRecords<Result> results)
{
    Result last = results[results.Count() - 1];
    data[last.count] = asuint(last.place.z);
}

[Shader("node")] [NodeLaunch("thread")]
void single(ThreadNodeInputRecord<Result> result) { data[0] = result.Get().count; }
