using System;
using System.Collections.Generic;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>What an audit found. It is plain managed data, with nothing to dispose.</summary>
    public sealed class AuditReport
    {
        private readonly NativeSummary summary;

        internal unsafe AuditReport(IntPtr report)
        {
            summary = *ov2_report_summary(report);
            var groups = new List<UvGroup>();
            NativeUvGroup* group;
            while ((group = ov2_report_uv_group(report, (IntPtr)groups.Count)) != null)
            {
                groups.Add(new UvGroup(*group));
            }
            var findings = new List<Finding>();
            NativeFinding* finding;
            while ((finding = ov2_report_finding(report, (IntPtr)findings.Count)) != null)
            {
                findings.Add(new Finding(*finding, groups));
            }
            UvGroups = groups;
            Findings = findings;
        }

        /// <summary>Worst first.</summary>
        public IReadOnlyList<Finding> Findings { get; }

        public IReadOnlyList<UvGroup> UvGroups { get; }
        public long Faces => (long)summary.Faces;
        public long UvOverlappingFaces => (long)summary.UvOverlappingFaces;
        public long UvDegenerateFaces => (long)summary.UvDegenerateFaces;
        public long ZFightFaces => (long)summary.ZfightFaces;
        public long BackToBackFaces => (long)summary.BackToBackFaces;
        public int Errors => (int)summary.Errors;
        public int Warnings => (int)summary.Warnings;
        public int Notes => (int)summary.Notes;

        /// <summary>The least that was used, in metres.</summary>
        public double Gap => summary.Gap;
    }

    /// <summary>Faces whose UVs were compared with one another.</summary>
    public sealed class UvGroup
    {
        private readonly NativeUvGroup values;

        internal UvGroup(NativeUvGroup native)
        {
            values = native;
        }

        public int UvSet => values.UvSet;

        /// <summary>The one that its faces have in common; -1 where they may differ.</summary>
        public int Material => values.Material;

        /// <summary>The one that its faces have in common; -1 where they may differ.</summary>
        public int Mesh => values.Mesh;

        /// <summary>It is only those of the mesh's faces that have no material.</summary>
        public bool WithoutMaterial => values.WithoutMaterial != 0;

        /// <summary>Of the texture, in texels.</summary>
        public int Width => values.Resolution.Width;

        public int Height => values.Resolution.Height;
        public int FaceCount => (int)values.FaceCount;
        public int IslandCount => (int)values.IslandCount;

        /// <summary>In texels.</summary>
        public double Covered => values.Covered;

        public double CoveredTwice => values.CoveredTwice;

        /// <summary>Like a palette or a trim sheet, on which islands overlap by design.</summary>
        public bool LooksShared => values.LooksShared != 0;

        /// <summary>The occlusion or lightmap whose faces it brings together; or -1.</summary>
        public int BakedImage => unchecked((int)values.BakedImage);
    }
}
