// Records are out of reach once they are complete.
// run: -T lib_6_8
struct Result { float value; };

[Shader("node")] [NodeLaunch("thread")] void source([MaxRecords(1)] NodeOutput<Result> output)
{
    ThreadNodeOutputRecords<Result> records = output.GetThreadNodeOutputRecords(1);
    records.OutputComplete();
    records.Get().value = 1; // error: after their OutputComplete
}
