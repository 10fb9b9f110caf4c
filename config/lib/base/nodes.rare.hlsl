// The inputs and outputs of a work graph's nodes. Only a node shader can have one.

object ThreadNodeInputRecord<Struct> : nodeinput, thread;
object GroupNodeInputRecords<Struct> : nodeinput, group;
object DispatchNodeInputRecord<Struct> : nodeinput, dispatch;
object RWThreadNodeInputRecord<Struct> : nodeinput, thread, writable;
object RWGroupNodeInputRecords<Struct> : nodeinput, group, writable;
object RWDispatchNodeInputRecord<Struct> : nodeinput, dispatch, writable;
object EmptyNodeInput : nodeinput, group;
object NodeOutput<Struct> : nodeoutput;
object NodeOutputArray<Struct> : nodeoutputarray;
object EmptyNodeOutput : nodeoutput;
object EmptyNodeOutputArray : nodeoutputarray;
object ThreadNodeOutputRecords<Struct> : noderecords, thread, writable;
object GroupNodeOutputRecords<Struct> : noderecords, group, writable;

family OneRecord = ThreadNodeInputRecord, RWThreadNodeInputRecord, DispatchNodeInputRecord,
    RWDispatchNodeInputRecord;
family InputRecords = GroupNodeInputRecords, RWGroupNodeInputRecords;
family OutputRecords = ThreadNodeOutputRecords, GroupNodeOutputRecords;
family Records = InputRecords, OutputRecords;
family CountedInput = InputRecords, EmptyNodeInput;
family AnyOutput = NodeOutput, EmptyNodeOutput;
family Fenced = Counted, WriteRaw, WriteTyped, WriteMultisampled, AppendStructuredBuffer,
    ConsumeStructuredBuffer, OneRecord, Records;

intrinsic Element OneRecord.Get() = __element;
intrinsic Element Records.Get(optional uint index) = __element;
intrinsic Element Records.__subscript(uint index) = __element;
intrinsic uint CountedInput.Count() = __node_count;
intrinsic bool RWDispatchNodeInputRecord.FinishedCrossGroupSharing() = __node_finish;

intrinsic NodeOutput NodeOutputArray.__subscript(uint index) = __node_at;
intrinsic EmptyNodeOutput EmptyNodeOutputArray.__subscript(uint index) = __node_at;
intrinsic bool AnyOutput.IsValid() = __node_isvalid;
intrinsic ThreadNodeOutputRecords NodeOutput.GetThreadNodeOutputRecords(uint count) = __node_allocate;
intrinsic GroupNodeOutputRecords NodeOutput.GetGroupNodeOutputRecords(uint count) = __node_allocate;
intrinsic void EmptyNodeOutput.ThreadIncrementOutputCount(uint count) = __node_increment<NODE_THREAD>;
intrinsic void EmptyNodeOutput.GroupIncrementOutputCount(uint count) = __node_increment<NODE_GROUP>;
intrinsic void OutputRecords.OutputComplete() = __node_complete;
