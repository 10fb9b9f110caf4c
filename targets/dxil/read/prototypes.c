/* prototypes.c: parameters come in groups: a type's letter, a colon, names, and a blank. */
#include "targets/dxil/read/prototypes.h"

#include "compiler/support/buffer.h"

#include <stdlib.h>

#define ELEMENT "i:element,row b:column "
#define PLACE "r:buffer i:index,offset "
#define FOUR "o:v0,v1,v2,v3 b:mask "
#define GATHER "r:texture,sampler f:u,v,w,layer i:offsetU,offsetV "
#define SAMPLE GATHER "i:offsetW "
#define GRAD "f:dudx,dvdx,dwdx,dudy,dvdy,dwdy "
#define FEEDBACK "r:map,texture,sampler f:u,v,w,layer "
#define LANES "i:lanes0,lanes1,lanes2,lanes3 "
#define RAY "f:x,y,z,tMin,dx,dy,dz,tMax "
#define TRACE "r:scene i:flags,mask,groupOffset,groupStride,miss " RAY "o:payload "

/* Sorted by class. One that is not here has no parameters. */
static const struct prototype {
    char class[40], parameters[120];
} prototypes[] = {
    {"allocateNodeOutputRecords", "n:output i:count 1:perThread "},
    {"allocateRayQuery", "i:rayFlags "},
    {"allocateRayQuery2", "i:rayFlags,queryFlags "},
    {"annotateHandle", "r:handle s:properties "},
    {"annotateNodeHandle", "n:output s:properties "},
    {"annotateNodeRecordHandle", "c:records s:properties "},
    {"atomicBinOp", "r:resource i:operation,x,y,z o:value "},
    {"atomicCompareExchange", "r:resource i:x,y,z o:expected,value "},
    {"attributeAtVertex", ELEMENT "b:vertex "},
    {"barrier", "i:mode "},
    {"barrierByMemoryHandle", "r:resource i:semantics "},
    {"barrierByMemoryType", "i:memory,semantics "},
    {"barrierByNodeRecordHandle", "c:records i:semantics "},
    {"binary", "o:a,b "},
    {"binaryWithCarryOrBorrow", "o:a,b "},
    {"binaryWithTwoOuts", "o:a,b "},
    {"bitcastF16toI16", "h:value "},
    {"bitcastF32toI32", "f:value "},
    {"bitcastF64toI64", "d:value "},
    {"bitcastI16toF16", "w:value "},
    {"bitcastI32toF32", "i:value "},
    {"bitcastI64toF64", "l:value "},
    {"bufferLoad", PLACE},
    {"bufferStore", PLACE FOUR},
    {"bufferUpdateCounter", "r:buffer b:step "},
    {"calculateLOD", "r:texture,sampler f:u,v,w 1:clamped "},
    {"callShader", "i:shader o:parameter "},
    {"cbufferLoad", "r:buffer i:offset,alignment "},
    {"cbufferLoadLegacy", "r:buffer i:row "},
    {"checkAccessFullyMapped", "o:status "},
    {"createHandle", "b:class i:range,index 1:nonUniform "},
    {"createHandleForLib", "o:resource "},
    {"createHandleFromBinding", "s:binding i:index 1:nonUniform "},
    {"createHandleFromHeap", "i:index 1:sampler,nonUniform "},
    {"createNodeInputRecordHandle", "i:input "},
    {"createNodeOutputHandle", "i:output "},
    {"cutStream", "b:stream "},
    {"discard", "1:condition "},
    {"dispatchMesh", "i:x,y,z o:payload "},
    {"dispatchRaysDimensions", "b:axis "},
    {"dispatchRaysIndex", "b:axis "},
    {"domainLocation", "b:axis "},
    {"dot", "o:a,b "},
    {"dot2", "o:ax,ay,bx,by "},
    {"dot2AddHalf", "o:sum h:ax,ay,bx,by "},
    {"dot3", "o:ax,ay,az,bx,by,bz "},
    {"dot4", "o:ax,ay,az,aw,bx,by,bz,bw "},
    {"dot4AddPacked", "o:sum i:a,b "},
    {"emitIndices", "i:primitive,a,b,c "},
    {"emitStream", "b:stream "},
    {"emitThenCutStream", "b:stream "},
    {"evalCentroid", ELEMENT},
    {"evalSampleIndex", ELEMENT "i:sample "},
    {"evalSnapped", ELEMENT "i:offsetX,offsetY "},
    {"finishedCrossGroupSharing", "c:records "},
    {"getDimensions", "r:resource i:level "},
    {"getInputRecordCount", "c:records "},
    {"getNodeRecordPtr", "c:records i:index "},
    {"groupId", "i:axis "},
    {"hitObject_Attributes", "t:hit o:attributes "},
    {"hitObject_FromRayQuery", "i:query "},
    {"hitObject_FromRayQueryWithAttrs", "i:query,kind o:attributes "},
    {"hitObject_Invoke", "t:hit o:payload "},
    {"hitObject_LoadLocalRootTableConstant", "t:hit i:offset "},
    {"hitObject_MakeMiss", "i:flags,miss " RAY},
    {"hitObject_SetShaderTableIndex", "t:hit i:index "},
    {"hitObject_StateMatrix", "t:hit i:row,column "},
    {"hitObject_StateScalar", "t:hit "},
    {"hitObject_StateVector", "t:hit i:axis "},
    {"hitObject_TraceRay", TRACE},
    {"incrementOutputCount", "n:output i:count 1:perThread "},
    {"indexNodeHandle", "n:outputs i:index "},
    {"isSpecialFloat", "o:value "},
    {"legacyDoubleToFloat", "d:value "},
    {"legacyDoubleToSInt32", "d:value "},
    {"legacyDoubleToUInt32", "d:value "},
    {"legacyF16ToF32", "i:value "},
    {"legacyF32ToF16", "f:value "},
    {"loadInput", ELEMENT "i:vertex "},
    {"loadOutputControlPoint", ELEMENT "i:point "},
    {"loadPatchConstant", ELEMENT},
    {"makeDouble", "i:low,high "},
    {"maybeReorderThread", "t:hit i:hint,hintBits "},
    {"nodeOutputIsValid", "n:output "},
    {"objectRayDirection", "b:axis "},
    {"objectRayOrigin", "b:axis "},
    {"objectToWorld", "i:row b:column "},
    {"outputComplete", "c:records "},
    {"pack4x8", "b:mode o:x,y,z,w "},
    {"quadOp", "o:value b:direction "},
    {"quadReadLaneAt", "o:value i:lane "},
    {"quadVote", "1:condition b:operation "},
    {"quaternary", "o:width,offset,value,into "},
    {"rawBufferLoad", PLACE "b:mask i:alignment "},
    {"rawBufferStore", PLACE FOUR "i:alignment "},
    {"rawBufferVectorLoad", PLACE "i:alignment "},
    {"rawBufferVectorStore", PLACE "o:vector i:alignment "},
    {"rayQuery_Abort", "i:query "},
    {"rayQuery_CommitNonOpaqueTriangleHit", "i:query "},
    {"rayQuery_CommitProceduralPrimitiveHit", "i:query f:t "},
    {"rayQuery_Proceed", "i:query "},
    {"rayQuery_StateMatrix", "i:query,row b:column "},
    {"rayQuery_StateScalar", "i:query "},
    {"rayQuery_StateVector", "i:query b:axis "},
    {"rayQuery_TraceRayInline", "i:query r:scene i:flags,mask " RAY},
    {"renderTargetGetSamplePosition", "i:sample "},
    {"reportHit", "f:t i:kind o:attributes "},
    {"sample", SAMPLE "f:clamp "},
    {"sampleBias", SAMPLE "f:bias,clamp "},
    {"sampleCmp", SAMPLE "f:reference,clamp "},
    {"sampleCmpBias", SAMPLE "f:reference,bias,clamp "},
    {"sampleCmpGrad", SAMPLE "f:reference " GRAD "f:clamp "},
    {"sampleCmpLevel", SAMPLE "f:reference,level "},
    {"sampleCmpLevelZero", SAMPLE "f:reference "},
    {"sampleGrad", SAMPLE GRAD "f:clamp "},
    {"sampleLevel", SAMPLE "f:level "},
    {"setMeshOutputCounts", "i:vertices,primitives "},
    {"splitDouble", "o:value "},
    {"storeOutput", ELEMENT "o:value "},
    {"storePatchConstant", ELEMENT "o:value "},
    {"storePrimitiveOutput", ELEMENT "o:value i:primitive "},
    {"storeVertexOutput", ELEMENT "o:value i:vertex "},
    {"tempRegLoad", "i:index "},
    {"tempRegStore", "i:index o:value "},
    {"tertiary", "o:a,b,c "},
    {"texture2DMSGetSamplePosition", "r:texture i:sample "},
    {"textureGather", GATHER "i:channel "},
    {"textureGatherCmp", GATHER "i:channel f:reference "},
    {"textureGatherRaw", GATHER},
    {"textureLoad", "r:texture i:levelOrSample,x,y,z,offsetX,offsetY,offsetZ "},
    {"textureStore", "r:texture i:x,y,z " FOUR},
    {"textureStoreSample", "r:texture i:x,y,z " FOUR "i:sample "},
    {"threadId", "i:axis "},
    {"threadIdInGroup", "i:axis "},
    {"traceRay", TRACE},
    {"unary", "o:value "},
    {"unaryBits", "o:value "},
    {"unpack4x8", "b:mode i:bytes "},
    {"vectorReduce", "o:vector "},
    {"waveActiveAllEqual", "o:value "},
    {"waveActiveBallot", "1:condition "},
    {"waveActiveBit", "o:value b:operation "},
    {"waveActiveOp", "o:value b:operation,unsigned "},
    {"waveAllOp", "1:condition "},
    {"waveAllTrue", "1:condition "},
    {"waveAnyTrue", "1:condition "},
    {"waveMatch", "o:value "},
    {"waveMultiPrefixBitCount", "1:condition " LANES},
    {"waveMultiPrefixOp", "o:value " LANES "b:operation,unsigned "},
    {"wavePrefixOp", "o:value b:operation,unsigned "},
    {"waveReadLaneAt", "o:value i:lane "},
    {"waveReadLaneFirst", "o:value "},
    {"worldRayDirection", "b:axis "},
    {"worldRayOrigin", "b:axis "},
    {"worldToObject", "i:row b:column "},
    {"writeSamplerFeedback", FEEDBACK "f:clamp "},
    {"writeSamplerFeedbackBias", FEEDBACK "f:bias,clamp "},
    {"writeSamplerFeedbackGrad", FEEDBACK GRAD "f:clamp "},
    {"writeSamplerFeedbackLevel", FEEDBACK "f:level "},
};

static int compare_classes(const void *class, const void *prototype)
{
    return strcmp(class, ((const struct prototype *)prototype)->class);
}

static const char *parameters_of(enum operation operation)
{
    /* This one shares a class's name, but not its parameters. */
    if (operation == DX_WAVE_PREFIX_COUNT)
        operation = DX_WAVE_COUNT;
    const struct prototype *prototype =
        bsearch(operation_info[operation].class, prototypes, COUNT_OF(prototypes),
                sizeof *prototypes, compare_classes);
    return prototype != NULL ? prototype->parameters : "";
}

void operation_parameters(enum operation operation, char types[MAX_ARGUMENTS + 1])
{
    char type = '\0';
    for (const char *next = parameters_of(operation); *next != '\0'; next++) {
        if (*next == ':')
            type = next[-1];
        if (*next == ':' || *next == ',')
            *types++ = type;
    }
    *types = '\0';
}

static bool shares_class(enum operation operation)
{
    for (enum operation other = DX_NONE; other < DX_OPERATION_COUNT; other++)
        if (other != operation &&
            text_equal(operation_info[other].class, operation_info[operation].class))
            return true;
    return false;
}

const char *operation_synopsis(struct arena *arena, enum operation operation)
{
#define AS_NAME(name, ...) [DX_##name] = #name,
    static const char names[DX_OPERATION_COUNT][32] = {OPERATIONS(AS_NAME)};
#undef AS_NAME
    struct buffer text = {.arena = arena};
    if (shares_class(operation)) {
        for (const char *first = names[operation], *next = first; *next != '\0'; next++)
            if (*next != '_')
                buffer_put_u8(&text, next == first || next[-1] == '_' ? *next : ascii_lower(*next));
    } else {
        buffer_puts(&text, operation_info[operation].class);
        text.bytes[0] -= 'a' - 'A';
    }
    buffer_puts(&text, "(");
    for (const char *first = parameters_of(operation), *group = first; *group != '\0';) {
        int length = (int)strcspn(group, " ");
        buffer_printf(&text, "%s%.*s", group == first ? "" : ",", length - 2, group + 2);
        group += length + 1;
    }
    buffer_puts(&text, ")");
    return buffer_text(&text);
}
