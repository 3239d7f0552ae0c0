using System.Collections.Generic;
using System.Linq;
using static System.FormattableString;

namespace Overlap2d.Core
{
    /// <summary>What the window says.</summary>
    internal static class Wording
    {
        internal const int MostNames = 3;

        internal static string Names(List<string> names) =>
            string.Join(", ", names.Take(MostNames)) +
            (names.Count > MostNames ? $" and {names.Count - MostNames} more" : "");

        internal static string Why(RepairObstacle obstacle) =>
            obstacle == RepairObstacle.Fixed ? "none of its surfaces may be changed"
            : obstacle == RepairObstacle.TooFar ? "it needs a move that could be seen"
            : obstacle == RepairObstacle.TooCoarse ? "its positions are too coarse for a small move"
            : obstacle == RepairObstacle.Joined ? "its surfaces are joined"
            : "each move that was tried made another fault";

        internal static string Count(int count, string noun) =>
            Invariant($"{count} {noun}{(count == 1 ? "" : "s")}");

        /// <summary>Text that is equal only for equal numbers.</summary>
        internal static string Exactly(IEnumerable<double> numbers) =>
            string.Join(",", numbers.Select(number => Invariant($"{number:G17}")));

        internal static string NameOf(Subject subject) =>
            subject == Subject.Surfaces ? "Surfaces"
            : subject == Subject.TextureUvs ? "Texture UVs" : "Lightmap UVs";

        internal static string Headline(Subject subject, Finding finding)
        {
            string reason =
                finding.Reason == FindingReason.None ? "" : $" ({Audit.NameOf(finding.Reason)})";
            string cause =
                finding.Cause == ContestCause.None ? "" : $", {Audit.NameOf(finding.Cause)}";
            string size =
                subject == Subject.Surfaces ? Invariant($", {finding.Area:G3} m²")
                : finding.Kind == FindingKind.UvPadding
                    ? Invariant($", {finding.Distance:0.0} texels apart")
                : finding.Area > 0 ? Invariant($", {finding.Area:0.0} texels") : "";
            return $"{Audit.NameOf(finding.Severity)}: {Audit.NameOf(finding.Kind)}{reason}. " +
                $"{NameOf(subject)}, {Count(finding.FaceCount, "triangle")}{size}{cause}";
        }

        /// <summary>The library's advice, and where Unity has a setting for it.</summary>
        internal static string Advice(Finding finding, int? maxLightmapSize) => finding.Advice + (
            finding.Reason == FindingReason.Generated
                ? " See Generate Lightmap UVs in the model's import settings."
            : finding.Kind != FindingKind.UvPadding ? ""
            : finding.UvGroup?.Width >= maxLightmapSize
                ? $" See the model's Pack Margin. Max Lightmap Size holds it to {maxLightmapSize}."
            : " See the model's Pack Margin, and Scale In Lightmap.");
    }
}
