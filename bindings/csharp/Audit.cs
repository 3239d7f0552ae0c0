using System;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>Finds UV overlap and z-fighting.</summary>
    public static unsafe class Audit
    {
        /// <summary>Works on the calling thread. Any number of runs may go on at once.</summary>
        public static AuditReport Run(AuditScene scene, AuditOptions options = null)
        {
            Require.NotNull(scene, nameof(scene));
            NativeAuditOptions nativeOptions = (options ?? new AuditOptions()).ToNative();
            NativeError error;
            IntPtr report = IntPtr.Zero;
            try
            {
                using (var pins = new ScenePins())
                using (var images = new ImageLoans(scene.LoadImage))
                {
                    NativeScene native = pins.Lock(scene);
                    native.Images = images.Source;
                    int status = ov2_audit(&native, &nativeOptions, &report, &error);
                    images.ThrowIfFailed();
                    Check(status, &error);
                }
                return new AuditReport(report);
            }
            finally
            {
                ov2_report_free(report);
            }
        }

        /// <summary>The word that the command's reports use, such as "uv-overlap".</summary>
        public static string NameOf(FindingKind kind) => Text(ov2_finding_kind_name(kind));

        public static string NameOf(Severity severity) => Text(ov2_severity_name(severity));
        public static string NameOf(FindingReason reason) => Text(ov2_reason_name(reason));
        public static string NameOf(ContestCause cause) => Text(ov2_contest_cause_name(cause));
    }
}
