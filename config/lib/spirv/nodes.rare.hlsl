// What the nodes of a work graph need beyond their objects, and barriers by flags.

intrinsic uint GetRemainingRecursionLevels() = __node_levels;

intrinsic void Barrier(uint memory, uint semantics) = __barrier_flagged;
intrinsic void Barrier(Fenced memory, uint semantics) = __barrier_flagged;
