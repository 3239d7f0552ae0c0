using System;
using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    internal enum Subject
    {
        Surfaces,
        TextureUvs,
        LightmapUvs,
    }

    internal sealed class InspectionSettings
    {
        internal bool ZFighting;
        internal bool TextureUvs;
        internal bool AcrossMeshes;
        internal bool LightmapUvs;
        internal double TexelsPerUnit;
        internal int? MaxLightmapSize;
        internal bool Strict;
        internal bool RenderProfile;
        internal bool DoubleSided;
        internal double? Ground;

        /// <summary>The parts may be only some of those in the scene.</summary>
        internal bool IsSelection;

        /// <summary>Gives the texels of the engine's texture, or null.</summary>
        internal Func<object, AuditImage> ReadTexture;

        internal AuditEvidence Evidence => Strict ? AuditEvidence.Strict : AuditEvidence.All;

        // The lowest plane of a selection may be a ceiling.
        internal AuditOptions ForSurfaces(bool isWhole) => new AuditOptions
        {
            Checks = AuditChecks.ZFight,
            Evidence = isWhole ? Evidence : Evidence & ~AuditEvidence.Underside,
            DoubleSided = DoubleSided,
            Ground = Ground,
        };
    }

    /// <summary>The audits that the window runs, and what they found.</summary>
    internal sealed class Inspection
    {
        private readonly List<Issue> issues = new List<Issue>();
        private readonly int partCount;

        internal Inspection(
            IEnumerable<Part> given, IEnumerable<string> unread, InspectionSettings settings)
        {
            Unchecked = unread.ToList();
            // In this order, the first user of each level's mesh is in the same LOD group.
            List<Part> parts =
                Sound(given, Unchecked).OrderBy(part => part.Levels[0].Group).ToList();
            partCount = parts.Count;
            if (settings.ZFighting)
            {
                foreach (IGrouping<object, Part> together in parts.GroupBy(part => part.Asset))
                {
                    Run(
                        new PartScene(Subject.Surfaces, together, settings),
                        settings.ForSurfaces(together.Key != null || !settings.IsSelection));
                }
            }
            if (settings.TextureUvs)
            {
                Run(new PartScene(Subject.TextureUvs, parts, settings), new AuditOptions
                {
                    Checks = AuditChecks.Uv,
                    Profile = settings.RenderProfile ? UvProfile.Render : UvProfile.Default,
                    Evidence = settings.Evidence,
                    UvSet = 0,
                    TextureSizes = true,
                });
            }
            if (settings.LightmapUvs)
            {
                IEnumerable<Part> lit = parts.Where(part => part.HasLightmap);
                Run(new PartScene(Subject.LightmapUvs, lit, settings), new AuditOptions
                {
                    Checks = AuditChecks.Uv,
                    Profile = UvProfile.Lightmap,
                    Evidence = AuditEvidence.Strict,
                    TexelsPerUnit = settings.TexelsPerUnit,
                    MaxLightmapSize = settings.MaxLightmapSize,
                });
            }
            Issues = issues.OrderByDescending(issue => issue.Severity).ToList();
        }

        /// <summary>Worst first.</summary>
        internal List<Issue> Issues { get; }

        /// <summary>What was left out, and why.</summary>
        internal List<string> Unchecked { get; }

        internal string Summary => partCount == 0 ? "There are no meshes to check."
            : $"{Wording.Count(partCount, "object")}: {Tally(Severity.Error)}, " +
                $"{Tally(Severity.Warning)}, {Tally(Severity.Note)}";

        /// <summary>Those that the library can take. It adds a line for each broken one.</summary>
        internal static List<Part> Sound(IEnumerable<Part> parts, List<string> faults) =>
            WithoutBroken(parts.Where(part => part.HasArea).ToList(), faults).ToList();

        private string Tally(Severity severity) => Wording.Count(
            issues.Count(issue => issue.Severity == severity), Audit.NameOf(severity));

        // One such mesh would make the library refuse the whole scene.
        private static IEnumerable<Part> WithoutBroken(List<Part> parts, List<string> faults)
        {
            var broken = new HashSet<PartMesh>(
                parts.Select(part => part.Mesh).Distinct().Where(mesh => !mesh.IsFinite));
            foreach (Part part in parts)
            {
                if (broken.Contains(part.Mesh) || !(part.Posed?.All(Vectors.IsFinite) ?? true))
                {
                    faults.Add($"\"{part.Name}\": its mesh has a NaN or infinite coordinate.");
                }
                else
                {
                    yield return part;
                }
            }
        }

        private void Run(PartScene scene, AuditOptions options)
        {
            try
            {
                // Each copy of a mesh has the same UV faults. The first of them is the worst.
                issues.AddRange(Audit.Run(scene.Scene, options).Findings
                    .GroupBy(scene.IdentityOf).Select(repeats => repeats.First())
                    .Select(finding => new Issue(scene, finding, options.MaxLightmapSize)));
            }
            catch (Exception refusal)
                when (refusal is Overlap2dException || refusal is DllNotFoundException)
            {
                Unchecked.Add($"{Wording.NameOf(scene.Subject)}: {refusal.Message}.");
            }
        }
    }
}
