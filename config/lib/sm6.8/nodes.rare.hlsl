// Shader model 6.8 has work graphs, and barriers by flags.

intrinsic uint GetRemainingRecursionLevels() = __node_levels;

intrinsic void Barrier(uint memory, uint semantics) = __barrier_flagged;
intrinsic void Barrier(Fenced memory, uint semantics) = __barrier_flagged;
