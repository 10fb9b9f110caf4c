// Shader model 6.9 separates finding a hit from shading it, and can reorder threads between.

object dx::HitObject : hitobject;
family Query = RayQuery;

intrinsic HitObject HitObject::MakeNop() = __hit_nop;
intrinsic HitObject HitObject::MakeMiss(uint flags, uint miss, RayDesc ray)
{
    return __hit_miss<dx::HitObject>(flags, miss, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
}
intrinsic HitObject HitObject::FromRayQuery(Query query) = __hit_query;
intrinsic HitObject HitObject::FromRayQuery(Query query, uint kind, T data) where T is struct
{
    return __hit_custom<dx::HitObject>(data, query, kind);
}
intrinsic HitObject HitObject::TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask,
    uint offset, uint stride, uint miss, RayDesc ray, inout T data) where T is struct
{
    return __hit_trace<dx::HitObject>(data, scene, flags, mask, offset, stride, miss,
        ray.Origin, ray.TMin, ray.Direction, ray.TMax);
}
intrinsic void HitObject::Invoke(HitObject hit, inout T data) where T is struct { __hit_invoke<void>(data, hit); }

intrinsic void HitObject.GetAttributes(out T data) where T is struct { __hit_attributes<void>(data, self); }
intrinsic void HitObject.SetShaderTableIndex(uint index) inout { self = __hit_record(self, index); }
intrinsic uint HitObject.LoadLocalRootTableConstant(uint offset) = __hit_constant;
intrinsic bool HitObject.IsHit() = __hit_value<RAY_IS_HIT>;
intrinsic bool HitObject.IsMiss() = __hit_value<RAY_IS_MISS>;
intrinsic bool HitObject.IsNop() = __hit_value<RAY_IS_NOP>;
intrinsic uint HitObject.GetShaderTableIndex() = __hit_value<RAY_RECORD_INDEX>;
intrinsic uint HitObject.GetHitKind() = __hit_value<RAY_HIT_KIND>;
intrinsic float HitObject.GetRayTCurrent() = __hit_value<RAY_T>;
intrinsic uint HitObject.GetRayFlags() = __hit_value<RAY_FLAGS>;
intrinsic float HitObject.GetRayTMin() = __hit_value<RAY_T_MIN>;
intrinsic float3 HitObject.GetWorldRayOrigin() = __hit_value<RAY_WORLD_ORIGIN>;
intrinsic float3 HitObject.GetWorldRayDirection() = __hit_value<RAY_WORLD_DIRECTION>;
intrinsic float3 HitObject.GetObjectRayOrigin() = __hit_value<RAY_OBJECT_ORIGIN>;
intrinsic float3 HitObject.GetObjectRayDirection() = __hit_value<RAY_OBJECT_DIRECTION>;
intrinsic uint HitObject.GetPrimitiveIndex() = __hit_value<RAY_PRIMITIVE_INDEX>;
intrinsic uint HitObject.GetGeometryIndex() = __hit_value<RAY_GEOMETRY_INDEX>;
intrinsic uint HitObject.GetInstanceIndex() = __hit_value<RAY_INSTANCE_INDEX>;
intrinsic uint HitObject.GetInstanceID() = __hit_value<RAY_INSTANCE_ID>;
intrinsic float3x4 HitObject.GetObjectToWorld3x4() = __hit_value<RAY_OBJECT_TO_WORLD>;
intrinsic float4x3 HitObject.GetObjectToWorld4x3() { return transpose(self.GetObjectToWorld3x4()); }
intrinsic float3x4 HitObject.GetWorldToObject3x4() = __hit_value<RAY_WORLD_TO_OBJECT>;
intrinsic float4x3 HitObject.GetWorldToObject4x3() { return transpose(self.GetWorldToObject3x4()); }

intrinsic void dx::MaybeReorderThread(HitObject hit) = __reorder;
intrinsic void dx::MaybeReorderThread(HitObject hit, uint hint, uint bits) = __reorder;
intrinsic void dx::MaybeReorderThread(uint hint, uint bits) { __reorder<void>(_, hint, bits); }
