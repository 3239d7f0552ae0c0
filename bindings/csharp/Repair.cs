using System;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>Plans how to mend z-fights, for the caller to apply to its own meshes.</summary>
    public static unsafe class Repair
    {
        /// <summary>
        /// Works on the calling thread, and changes nothing. The audit's Checks are not read. A
        /// plan with leftovers is still safe to apply.
        /// </summary>
        public static RepairPlan Plan(
            AuditScene scene, AuditOptions auditOptions = null, RepairOptions options = null)
        {
            Require.NotNull(scene, nameof(scene));
            options = options ?? new RepairOptions();
            NativeAuditOptions audit = (auditOptions ?? new AuditOptions()).ToNative();
            NativeError error;
            IntPtr plan = IntPtr.Zero;
            try
            {
                using (var pins = new ScenePins())
                using (var images = new ImageLoans(scene.LoadImage))
                using (var filter = new FindingFilter(options.MustMend))
                {
                    NativeScene native = pins.Lock(scene);
                    native.Images = images.Source;
                    NativeRepairOptions repair = options.ToNative(scene, pins);
                    repair.Filter = filter.Hook;
                    int status = ov2_repair_plan(&native, &audit, &repair, &plan, &error);
                    images.ThrowIfFailed();
                    filter.ThrowIfFailed();
                    Check(status, &error);
                }
                return new RepairPlan(plan, scene);
            }
            finally
            {
                ov2_plan_free(plan);
            }
        }

        /// <summary>The word that the command's reports use, such as "move-vertices".</summary>
        public static string NameOf(RepairEditKind kind) => Text(ov2_edit_kind_name(kind));

        public static string NameOf(RepairReason reason) => Text(ov2_edit_reason_name(reason));
        public static string NameOf(RepairObstacle obstacle) => Text(ov2_obstacle_name(obstacle));
    }
}
