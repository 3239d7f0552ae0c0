using System;
using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>A finding as the window shows it.</summary>
    internal sealed class Issue
    {
        private readonly PartScene scene;
        private readonly Finding finding;

        internal Issue(PartScene scene, Finding finding, int? maxLightmapSize)
        {
            this.scene = scene;
            this.finding = finding;
            Parts = finding.Lists.Select(scene.PartOf).Distinct().ToList();
            string ground = finding.Cause == ContestCause.Ground ? " and the ground" : "";
            Text = $"{Wording.Headline(scene.Subject, finding)}\n{NamesOf(Parts)}{ground}. " +
                $"{DescribeSides()}{Wording.Advice(finding, maxLightmapSize)}";
        }

        internal Severity Severity => finding.Severity;
        internal List<Part> Parts { get; }
        internal string Text { get; }

        /// <summary>It is of the kind that Mend is for, though it may be in an asset.</summary>
        internal bool IsMendable => Severity == Severity.Error &&
            (finding.Kind == FindingKind.ZFight || finding.Kind == FindingKind.BackToBack);

        private bool IsSurface => scene.Subject == Subject.Surfaces;

        /// <summary>
        /// Three for each face on that side which is in the scene rather than an asset. Outside a
        /// contest, every face is one to change.
        /// </summary>
        internal IEnumerable<Vec3> CornersOn(ContestSide side) =>
            finding.Lists.Where(list => scene.PartOf(list).Asset == null)
                .SelectMany(list => scene.CornersOf(list, FacesOn(side, list)));

        /// <summary>A box to look at: around the contested regions, or else the faces.</summary>
        internal bool TryFrame(out Vec3 low, out Vec3 high)
        {
            List<Vec3> corners =
                CornersOn(ContestSide.Change).Concat(CornersOn(ContestSide.Keep)).ToList();
            low = finding.Low;
            high = finding.High;
            if (corners.Count > 0 && (!IsSurface || finding.Kind == FindingKind.TooThin))
            {
                low = corners.Aggregate((a, b) => Each(Math.Min, a, b));
                high = corners.Aggregate((a, b) => Each(Math.Max, a, b));
            }
            return corners.Count > 0;
        }

        private static Vec3 Each(Func<double, double, double> pick, Vec3 a, Vec3 b) =>
            new Vec3(pick(a.X, b.X), pick(a.Y, b.Y), pick(a.Z, b.Z));

        private static IEnumerable<int> FacesOn(ContestSide side, FaceList list) =>
            list.Faces.Where(
                (_, i) => side == (list.Sides.Count > 0 ? list.Sides[i] : ContestSide.Change));

        private string NamesOf(List<Part> parts) => Wording.Names(parts.ConvertAll(
            part => IsSurface ? $"\"{part.Name}\"" : $"mesh \"{part.Mesh.Name}\""));

        private string DescribeSides()
        {
            List<FaceList> changed =
                finding.Lists.Where(list => list.Sides.Contains(ContestSide.Change)).ToList();
            int faces = changed.Sum(list => FacesOn(ContestSide.Change, list).Count());
            return faces == 0 ? "" : $"To change: {Wording.Count(faces, "triangle")} of " +
                $"{NamesOf(changed.Select(scene.PartOf).Distinct().ToList())}. ";
        }
    }
}
