/* rules.h: what the validator demands. A rule has the name that DXC gives it, misspellings
 * included, except for Container.Valid and Container.Digest, which have none there. */
#ifndef HLSL_DXIL_VALIDATE_RULES_H
#define HLSL_DXIL_VALIDATE_RULES_H

/* clang-format off */
#define RULES(X) /* area, name, what is wrong if it is broken */ \
    X(Container, Valid, "the container is damaged") \
    X(Container, Digest, "the digest is not that of the container") \
    X(Container, PartInvalid, "a part does not belong in this container") \
    X(Container, PartRepeated, "a part appears twice") \
    X(Container, PartMissing, "a part is missing") \
    X(Container, PartMatches, "a part does not agree with the module") \
    X(Container, RootSignatureIncompatible, "the root signature does not suit the shader") \
    X(Bitcode, Valid, "the module is not valid LLVM") \
    \
    X(Meta, WellFormed, "metadata is missing or malformed") \
    X(Meta, Known, "DXIL has no such named metadata") \
    X(Meta, Used, "DXIL has no such attachment") \
    X(Meta, Target, "the triple is not dxil-ms-dx") \
    X(Meta, VersionSupported, "the module asks for an unknown version of the validator") \
    X(Meta, FlagsUsage, "the shader flags are not those that the code needs") \
    X(Meta, EntryFunction, "the entry point has no body") \
    X(Meta, InvalidControlFlowHint, "a control flow hint is unknown") \
    X(Meta, BranchFlatten, "a branch is both [branch] and [flatten]") \
    X(Meta, ForceCaseOnSwitch, "[forcecase] is on something other than a switch") \
    X(Meta, ControlFlowHintNotOnControlFlow, "a control flow hint is on something that does not branch") \
    X(Meta, DenseResIDs, "the resources of a class are not numbered from zero without gaps") \
    X(Meta, ValidSamplerMode, "a sampler's mode is unknown") \
    X(Meta, CoherenceNotOnAppendConsume, "a buffer with a counter is coherent") \
    X(Meta, StructBufAlignment, "a structured buffer's stride is not a multiple of 4") \
    X(Meta, StructBufAlignmentOutOfBound, "a structured buffer's stride is over 2048 bytes") \
    X(Meta, TextureType, "a typed resource's element is over 16 bytes") \
    X(Meta, SemanticLen, "a semantic is empty, or over 64 characters") \
    X(Meta, SemaKindValid, "an element's kind of system value is unknown") \
    X(Meta, SemaKindMatchesName, "a system value has the name of another") \
    X(Meta, SignatureCompType, "an element's component type is unknown") \
    X(Meta, InterpModeValid, "an element's interpolation is unknown") \
    X(Meta, IntegerInterpMode, "an integer is interpolated") \
    X(Meta, SemanticCompType, "a system value has the wrong type") \
    X(Meta, SemanticShouldBeAllocated, "an element has no register") \
    X(Meta, SemanticShouldNotBeAllocated, "a system value has a register, and may not") \
    X(Meta, SemanticIndexMax, "a system value's index is too large") \
    X(Meta, SystemValueRows, "a system value has several rows") \
    X(Meta, NoSemanticOverlap, "a semantic and its index appear twice") \
    X(Meta, ClipCullMaxRows, "clip and cull distances take more than two registers") \
    X(Meta, BarycentricsInterpolation, "barycentrics are not interpolated") \
    X(Meta, BarycentricsTwoPerspectives, "two barycentrics treat perspective alike") \
    X(Meta, SignatureOutOfRange, "an element lies outside the 32 registers of four") \
    X(Meta, SignatureOverlap, "two elements overlap") \
    X(Meta, SignatureIndexConflict, "a system value shares a register with an array") \
    X(Meta, SignatureIllegalComponentOrder, "a register's user values, system values and generated values are out of order") \
    X(Meta, SignatureDataWidth, "a register holds both 16-bit and 32-bit values") \
    X(Meta, InterpModeInOneRow, "a register is interpolated in two ways") \
    X(Meta, TessellatorPartition, "a hull shader has no partitioning") \
    X(Meta, TessellatorOutputPrimitive, "a hull shader has no output primitive") \
    X(Meta, MaxTessFactor, "the greatest tessellation factor is not from 1 to 64") \
    \
    X(Decl, DxilFnExtern, "only a library may import a function") \
    X(Decl, UsedExternalFunction, "a function is declared but not called") \
    X(Decl, UsedInternal, "a variable or a resource is not used") \
    X(Decl, NotUsedExternal, "the code uses a variable that is defined elsewhere") \
    X(Decl, FnIsCalled, "a function is used as a value") \
    X(Decl, FnAttribute, "DXIL has no such attribute") \
    X(Decl, FnFlattenParam, "only a library's function may take a struct") \
    X(Decl, DxilNsReserved, "a variable holds a type whose name starts with 'dx.'") \
    X(Decl, ShaderReturnVoid, "an entry point returns a value") \
    X(Decl, ExtraArgs, "a ray tracing shader has too many parameters") \
    X(Decl, ShaderMissingArg, "a ray tracing shader has too few parameters") \
    X(Decl, PayloadStruct, "a parameter of a ray tracing shader is not a struct") \
    X(Decl, AllocateRayQueryFlagsAreConst, "a ray query's flags are not constant") \
    X(Decl, AllowOpacityMicromapsExpectedGivenForceOMM2State, "a ray query forces opacity micromaps that it does not allow") \
    X(Decl, MultipleNodeInputs, "a node has several inputs") \
    X(Decl, NodeLaunchInputType, "a node's input does not suit its launch") \
    \
    X(Flow, Reducible, "a loop has several entrances") \
    X(Flow, DeadLoop, "a loop has no exit") \
    X(Flow, NoRecursion, "a function calls itself") \
    X(Flow, FunctionCall, "an entry point has parameters") \
    \
    X(Types, NoVector, "vectors need a library, or shader model 6.9 and two components") \
    X(Types, NoMultiDim, "an array has several dimensions") \
    X(Types, NoPtrToPtr, "memory holds a pointer") \
    X(Types, I8, "code computes with 8-bit integers") \
    \
    X(Instr, Allowed, "this shader may not have such an instruction") \
    X(Instr, NoReadingUninitialized, "an undefined value is used") \
    X(Instr, NoIDivByZero, "a signed integer is divided by zero") \
    X(Instr, NoUDivByZero, "an unsigned integer is divided by zero") \
    X(Instr, ExtractValue, "a field is taken from a struct that no operation returns") \
    X(Instr, InBoundsAccess, "a constant index is out of bounds") \
    X(Instr, PtrBitCast, "a pointer is cast to a type of another size") \
    X(Instr, StructBitCast, "a pointer to a struct is cast") \
    X(Instr, MinPrecisonBitCast, "a value of minimum precision is reinterpreted") \
    X(Instr, NoGenericPtrAddrSpaceCast, "a pointer is cast to another address space") \
    X(Instr, FailToResloveTGSMPointer, "a pointer to groupshared memory does not lead to one variable") \
    X(Instr, AtomicOpNonGroupsharedOrRecord, "an atomic operation is on neither groupshared memory nor a record") \
    X(Instr, AtomicConst, "an atomic operation is on a constant") \
    X(Instr, IllegalDXILOpCode, "an operation's number is unknown") \
    X(Instr, IllegalDXILOpFunction, "an operation is called through another's function") \
    X(Instr, Oload, "an operation has no overload for this type") \
    X(Instr, CallOload, "an operation's function has the wrong type") \
    X(Instr, OpConst, "an argument must be constant") \
    X(Instr, OpConstRange, "an argument names no element or resource") \
    X(Instr, OperandRange, "a constant argument is out of range") \
    X(Instr, NoIndefiniteAsin, "asin is taken of an infinity") \
    X(Instr, NoIndefiniteAcos, "acos is taken of an infinity") \
    X(Instr, NoIndefiniteLog, "a logarithm is taken of an infinity") \
    X(Instr, NoIndefiniteDsxy, "a derivative is taken of an infinity") \
    X(Instr, SignatureOperationNotInEntry, "an input or an output is used outside an entry point") \
    X(Instr, EvalInterpolationMode, "an input that is not interpolated is evaluated") \
    X(Instr, CannotPullPosition, "SV_Position is evaluated") \
    X(Instr, AttributeAtVertexNoInterpolation, "an interpolated input is read at a vertex") \
    X(Instr, BarrierModeForNonCS, "a barrier needs a thread group") \
    X(Instr, BarrierModeNoMemory, "a barrier orders no memory") \
    X(Instr, BarrierModeUselessUGroup, "a barrier orders resources for both the group and the device") \
    X(Instr, BarrierFlagInvalid, "a barrier has an unknown flag") \
    X(Instr, BarrierNonConstantFlagArgument, "a barrier's flags are not constant") \
    X(Instr, BarrierRequiresNode, "a barrier on records is outside a node") \
    X(Instr, MultipleSetMeshOutputCounts, "a mesh's counts are set twice") \
    X(Instr, NonDominatingSetMeshOutputCounts, "a mesh's output can be written before its counts are set") \
    X(Instr, MultipleGetMeshPayload, "a mesh's payload is fetched twice") \
    X(Instr, NotOnceDispatchMesh, "an amplification shader must call DispatchMesh in one place") \
    X(Instr, NonDominatingDispatchMesh, "an amplification shader can return without DispatchMesh") \
    X(Instr, SVConflictingLaunchMode, "a system value does not suit the node's launch") \
    X(Instr, NodeRecordHandleUseAfterComplete, "records are used after OutputComplete") \
    X(Instr, UndefHitObject, "a hit object is undefined") \
    X(Instr, HandleNotFromCreateHandle, "a handle does not lead to one resource") \
    X(Instr, CBufferClassForCBufferHandle, "a row is read from something other than a constant buffer") \
    X(Instr, CBufferOutOfBound, "a constant buffer is read past its end") \
    X(Instr, SamplerModeForSample, "plain sampling uses a comparison sampler") \
    X(Instr, SamplerModeForSampleC, "a comparison uses a plain sampler") \
    X(Instr, SamplerModeForLOD, "a level of detail needs shader model 6.8 with this sampler") \
    X(Instr, SampleCompType, "a texture of this component type cannot be sampled") \
    X(Instr, ResourceClassForSamplerGather, "a writable resource is sampled") \
    X(Instr, ResourceClassForUAVStore, "a read-only resource is written") \
    X(Instr, ResourceKindForSample, "this kind of resource cannot be sampled") \
    X(Instr, ResourceKindForSampleC, "this kind of resource cannot be sampled with a comparison") \
    X(Instr, ResourceKindForGather, "this kind of resource cannot be gathered") \
    X(Instr, ResourceKindForCalcLOD, "this kind of resource has no level of detail") \
    X(Instr, ResourceKindForGetDim, "this kind of resource has no dimensions") \
    X(Instr, ResourceKindForTextureLoad, "a texel cannot be loaded from this kind of resource") \
    X(Instr, ResourceKindForTextureStore, "a texel cannot be stored in this kind of resource") \
    X(Instr, ResourceKindForBufferLoadStore, "this kind of resource is not such a buffer") \
    X(Instr, ResourceCoordinateMiss, "a coordinate is undefined") \
    X(Instr, ResourceCoordinateTooMany, "there are more coordinates than the texture has") \
    X(Instr, ResourceOffsetMiss, "one of a texel's offsets is undefined") \
    X(Instr, ResourceOffsetTooMany, "there are more offsets than the texture takes") \
    X(Instr, TextureOffset, "before shader model 6.7, an offset must be a constant from -8 to 7") \
    X(Instr, ImmBiasForSampleB, "a constant bias is not from -16 to 15.99") \
    X(Instr, OffsetOnUAVLoad, "a writable texture is loaded with an offset") \
    X(Instr, MipOnUAVLoad, "a writable texture is loaded at a level") \
    X(Instr, SampleIndexForLoad2DMS, "a multisampled texture is loaded without a sample") \
    X(Instr, MipLevelForGetDimension, "a buffer's size is asked for at a level") \
    X(Instr, UndefResultForGetDimension, "a dimension is read that the resource does not have") \
    X(Instr, CoordinateCountForRawTypedBuf, "a raw or typed buffer is given two coordinates") \
    X(Instr, CoordinateCountForStructBuf, "a structured buffer is given one coordinate") \
    X(Instr, ConstAlignForRawBuf, "an alignment is not constant") \
    X(Instr, WriteMaskForTypedUAVStore, "a typed store does not write all four components") \
    X(Instr, WriteMaskGapForUAV, "a store's mask has a gap") \
    X(Instr, UndefinedValueForUAVStore, "an undefined value is stored in a resource") \
    X(Instr, WriteMaskMatchValueForUAVStore, "a store has a value that its mask leaves out") \
    X(Instr, CheckAccessFullyMapped, "CheckAccessFullyMapped is given something other than a status") \
    X(Instr, AtomicIntrinNonUAV, "an atomic operation is on a read-only resource") \
    X(Instr, BufferUpdateCounterOnResHasCounter, "a counter is changed that the resource does not have") \
    X(Instr, OnlyOneAllocConsume, "a counter goes both up and down") \
    \
    X(Sm, Name, "the shader model is unknown, or lacks this stage") \
    X(Sm, DxilVersion, "the version of DXIL is not that of the shader model") \
    X(Sm, ProgramVersion, "a part's header names another stage or model than the module") \
    X(Sm, Opcode, "this stage or shader model lacks the operation") \
    X(Sm, OpcodeInInvalidFunction, "the operation is not allowed in this function, or needs a later model") \
    X(Sm, Operand, "this stage's inputs are not arrays of vertices") \
    X(Sm, IsSpecialFloat, "classifying a half needs shader model 6.9") \
    X(Sm, 64bitRawBufferLoadStore, "64-bit access to a buffer needs shader model 6.3") \
    X(Sm, IncompatibleStage, "an entry point calls a function that its stage cannot run") \
    X(Sm, IncompatibleDerivInComputeShaderModel, "derivatives in a thread group need shader model 6.6") \
    X(Sm, IncompatibleDerivLaunch, "a node that is launched by threads takes derivatives") \
    X(Sm, IncompatibleThreadGroupDim, "derivatives need a thread group of whole quads") \
    X(Sm, IncompatibleRequiresGroup, "a barrier for the group runs without one") \
    X(Sm, TGSMUnsupported, "this stage has no groupshared memory") \
    X(Sm, MaxTGSMSizeOnEntry, "there is too much groupshared memory") \
    X(Sm, InvalidResourceKind, "a resource's kind is unknown") \
    X(Sm, InvalidResourceCompType, "a typed resource's component type is not allowed") \
    X(Sm, InvalidSamplerFeedbackType, "a kind of sampler feedback is unknown") \
    X(Sm, InvalidTextureKindOnUAV, "a cube is writable") \
    X(Sm, SampleCountOnlyOn2DMS, "a resource that is not multisampled has a count of samples") \
    X(Sm, CounterOnlyOnStructBuf, "a resource with a counter is not a structured buffer") \
    X(Sm, ROVOnlyInPS, "a rasterizer-ordered view is outside a pixel shader") \
    X(Sm, CBufferTemplateTypeMustBeStruct, "a constant buffer's content is not a struct") \
    X(Sm, CBufferSize, "a constant buffer is over 65536 bytes") \
    X(Sm, ResourceRangeOverlap, "two resources share a register") \
    X(Sm, Semantic, "a system value cannot stand in this signature") \
    X(Sm, NoInterpMode, "an element of this signature cannot be interpolated") \
    X(Sm, ConstantInterpMode, "a primitive's output is interpolated") \
    X(Sm, StreamIndexRange, "an element is in a stream that does not exist") \
    X(Sm, MultiStreamMustBePoint, "a geometry shader with several streams does not output points") \
    X(Sm, CSNoSignatures, "a compute or ray tracing shader has inputs or outputs") \
    X(Sm, UndefinedOutput, "a system value is not wholly written") \
    X(Sm, PSTargetIndexMatchesRow, "a render target is not in the register of its index") \
    X(Sm, PSTargetCol0, "a render target does not start at x") \
    X(Sm, PSMultipleDepthSemantic, "a pixel shader has several depths") \
    X(Sm, PSConsistentInterp, "a bounded depth needs SV_Position at the centroid or the sample") \
    X(Sm, PSCoverageAndInnerCoverage, "a pixel shader reads both coverage and inner coverage") \
    X(Sm, ThreadGroupChannelRange, "a side of the thread group is out of range") \
    X(Sm, MaxTheadGroup, "the group has too many threads") \
    X(Sm, WaveSizeValue, "a wave size is not a power of two from 4 to 128") \
    X(Sm, WaveSizeMaxGreaterThanMin, "the greatest wave size is below the least") \
    X(Sm, WaveSizePreferredInRange, "the preferred wave size is outside the range") \
    X(Sm, WaveSizeNeedsSM66or67, "a single wave size is for shader models 6.6 and 6.7") \
    X(Sm, WaveSizeRangeNeedsSM68Plus, "a range of wave sizes needs shader model 6.8") \
    X(Sm, GSOutputVertexCountRange, "a geometry shader outputs more than 1024 vertices") \
    X(Sm, GSTotalOutputVertexDataRange, "a geometry shader outputs more than 1024 components") \
    X(Sm, GSInstanceCountRange, "a geometry shader's instances are not from 1 to 32") \
    X(Sm, GSValidInputPrimitive, "a geometry shader's input primitive is unknown") \
    X(Sm, GSValidOutputPrimitiveTopology, "a geometry shader's output topology is unknown") \
    X(Sm, ValidDomain, "the tessellator's domain is unknown") \
    X(Sm, HSInputControlPointCountRange, "a hull shader reads more than 32 control points") \
    X(Sm, DSInputControlPointCountRange, "a domain shader reads more than 32 control points") \
    X(Sm, ZeroHSInputControlPointWithInput, "a hull shader has inputs, but no control points") \
    X(Sm, OutputControlPointCountRange, "a hull shader's output control points are not from 1 to 32") \
    X(Sm, IsoLineOutputPrimitiveMismatch, "isolines are output as triangles") \
    X(Sm, TriOutputPrimitiveMismatch, "triangles or quads are output as lines") \
    X(Sm, TessFactorForDomain, "a hull shader lacks a tessellation factor") \
    X(Sm, TessFactorSizeMatchDomain, "the number of edge factors does not suit the domain") \
    X(Sm, InsideTessFactorSizeMatchDomain, "the number of inside factors does not suit the domain") \
    X(Sm, DomainLocationIdxOOB, "the domain has no such coordinate") \
    X(Sm, MeshShaderMaxVertexCount, "a mesh has more than 256 vertices") \
    X(Sm, MeshShaderMaxPrimitiveCount, "a mesh has more than 256 primitives") \
    X(Sm, MeshTotalSigRowCount, "a mesh's outputs take more than 32 registers") \
    X(Sm, MeshShaderOutputSize, "a mesh's outputs are over 32768 bytes") \
    X(Sm, MeshShaderInOutSize, "a mesh's payload and outputs are over 48128 bytes") \
    X(Sm, MeshShaderPayloadSize, "a mesh's payload is over 16384 bytes") \
    X(Sm, MeshShaderPayloadSizeDeclared, "a mesh's payload is larger than declared") \
    X(Sm, AmplificationShaderPayloadSize, "a dispatched payload is over 16384 bytes") \
    X(Sm, RayShaderPayloadSize, "a ray's payload or attributes are larger than declared")
/* clang-format on */

#define AS_RULE(area, name, text) RULE_##area##name,
enum rule {
    RULES(AS_RULE) VALIDATOR_RULE_COUNT
};
#undef AS_RULE

struct rule_info {
    char name[56], text[84];
};

extern const struct rule_info rule_info[VALIDATOR_RULE_COUNT];

#endif
