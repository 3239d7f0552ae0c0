using System;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>The C functions, and the turning of their statuses into exceptions.</summary>
    internal static unsafe class Native
    {
#if !UNITY_EDITOR && (UNITY_IOS || UNITY_WEBGL || (UNITY_ANDROID && ENABLE_IL2CPP))
        // These players have the C source compiled into them. Android with Mono does not.
        private const string Name = "__Internal";
#elif UNITY_5_3_OR_NEWER
        // On Windows, overlap2d.dll would be taken for this assembly, Overlap2d.dll.
        private const string Name = "overlap2d_native";
#else
        private const string Name = "overlap2d";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        internal static string Text(IntPtr text) => Marshal.PtrToStringAnsi(text);

        internal static void Check(int status)
        {
            if (status != 0)
            {
                throw new Overlap2dException((ErrorKind)status, Text(ov2_status_text(status)));
            }
        }

        internal static void Check(int status, NativeError* error)
        {
            if (status != 0)
            {
                throw new Overlap2dException((ErrorKind)status, Text((IntPtr)error->Message));
            }
        }

        /// <summary>For a call with no message: asks what is wrong with a shape.</summary>
        internal static void Check(int status, NativeShape* a, NativeShape* b = null)
        {
            if (status != 0)
            {
                NativeError error;
                Check(ov2_shape_check(a, &error), &error);
                Check(b == null ? 0 : ov2_shape_check(b, &error), &error);
                Check(status);
            }
        }

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_version();

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_kernel_name();

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_status_text(int status);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_polygon_create(
            Vec2* corners, IntPtr* ringSizes, IntPtr ringCount, void* allocator, IntPtr* polygon,
            NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_polygon_free(IntPtr polygon);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_shape_check(NativeShape* shape, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_shape_bounds(
            NativeShape* shape, out Vec2 low, out Vec2 high);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_orient(Vec2 from, Vec2 to, Vec2 point, int* side);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_relate(NativeShape* a, NativeShape* b, int* relation);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_intersects(NativeShape* a, NativeShape* b, byte* answer);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_interiors_meet(NativeShape* a, NativeShape* b, byte* answer);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_locate(NativeShape* shape, Vec2 point, int* location);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_intersection_of(
            NativeShape* a, NativeShape* b, NativeIntersection* common);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_distance_of(
            NativeShape* a, NativeShape* b, Distance* distance);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_penetration_of(
            NativeShape* a, NativeShape* b, Penetration* penetration);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_batch_penetration(
            NativeShape* a, NativeShape* b, IntPtr count, Penetration* penetrations,
            NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_manifold_of(
            NativeShape* a, NativeShape* b, NativeManifold* manifold);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_shared_area_of(NativeShape* a, NativeShape* b, double* area);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_impact_of(
            NativeShape* a, Vec2 move, NativeShape* b, out Impact impact);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_cast_ray(
            NativeShape* shape, Vec2 from, Vec2 direction, out Hit hit);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_cast_segment(
            NativeShape* shape, Vec2 from, Vec2 to, out Hit hit);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_batch_relate(
            NativeBatch* a, NativeBatch* b, byte* relations, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_batch_intersects(
            NativeBatch* a, NativeBatch* b, byte* answers, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_batch_interiors_meet(
            NativeBatch* a, NativeBatch* b, byte* answers, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_batch_locate(
            NativeShape* shape, NativeBatch* points, byte* locations, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_index_create(void* allocator, IntPtr* index);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_index_free(IntPtr index);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_index_set(
            OwnedHandle index, NativeShape* shapes, IntPtr count, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_index_pairs(
            OwnedHandle index, IntPtr other, MeetingRule rule, IntPtr* pairs, IntPtr* count,
            NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_index_query(
            OwnedHandle index, NativeShape* shape, MeetingRule rule, int* found, IntPtr capacity,
            IntPtr* count, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_create(void* allocator, IntPtr* world);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_world_free(IntPtr world);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_body_defaults(NativeBodySettings* settings, IntPtr size);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_add(
            OwnedHandle world, NativeBodySettings* settings, ulong* body, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_remove(OwnedHandle world, ulong body);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_get(
            OwnedHandle world, ulong body, NativeBodySettings* settings);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_set(
            OwnedHandle world, ulong body, NativeBodySettings* settings, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_position(OwnedHandle world, ulong body, Vec2* position);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_move(OwnedHandle world, ulong body, Vec2 position);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_set_home(OwnedHandle world, ulong body, Vec2 home);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_target(OwnedHandle world, ulong body, Vec2* target);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_set_homes(
            OwnedHandle world, Body* bodies, Vec2* homes, IntPtr count);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_positions(
            OwnedHandle world, Body* bodies, Vec2* positions, IntPtr count);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_update(
            OwnedHandle world, IntPtr* contacts, IntPtr* count);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_query(
            OwnedHandle world, NativeShape* shape, uint mask, IntPtr* bodies, IntPtr* count);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_cast(
            OwnedHandle world, Vec2 from, Vec2 direction, double maxDistance, uint mask,
            ulong* body, out Hit hit);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_nearest(
            OwnedHandle world, NativeShape* shape, double maxDistance, uint mask, ulong ignored,
            out Body body, out Distance distance);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_sweep(
            OwnedHandle world, NativeShape* shape, Vec2 move, uint mask, ulong ignored,
            out Body body, out Impact impact);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_slide(
            OwnedHandle world, ulong body, Vec2 move, IntPtr* touches, IntPtr* count);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_manifold(
            OwnedHandle world, ulong a, ulong b, NativeManifold* manifold);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_body_shared_area(
            OwnedHandle world, ulong a, ulong b, double* area);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_push_defaults(NativePushOptions* options, IntPtr size);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_step(
            OwnedHandle world, NativePushOptions* options, NativePushResult* result,
            NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_solve(
            OwnedHandle world, NativePushOptions* options, NativePushResult* result,
            NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_world_follow(
            OwnedHandle world, NativePushOptions* options, NativePushResult* result,
            NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_audit_defaults(NativeAuditOptions* options, IntPtr size);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_audit(
            NativeScene* scene, NativeAuditOptions* options, IntPtr* report, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern NativeSummary* ov2_report_summary(IntPtr report);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern NativeFinding* ov2_report_finding(IntPtr report, IntPtr index);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern NativeUvGroup* ov2_report_uv_group(IntPtr report, IntPtr index);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_report_free(IntPtr report);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_finding_kind_name(FindingKind kind);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_severity_name(Severity severity);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_reason_name(FindingReason reason);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_contest_cause_name(ContestCause cause);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern int ov2_repair_plan(
            NativeScene* scene, NativeAuditOptions* auditOptions, NativeRepairOptions* options,
            IntPtr* plan, NativeError* error);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern NativePlanSummary* ov2_plan_summary_of(IntPtr plan);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern NativeEdit* ov2_plan_edit(IntPtr plan, IntPtr index);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern NativeLeftover* ov2_plan_leftover(IntPtr plan, IntPtr index);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_plan_before(IntPtr plan);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern void ov2_plan_free(IntPtr plan);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_edit_kind_name(RepairEditKind kind);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_edit_reason_name(RepairReason reason);

        [DllImport(Name, CallingConvention = Cdecl)]
        internal static extern IntPtr ov2_obstacle_name(RepairObstacle obstacle);
    }
}
