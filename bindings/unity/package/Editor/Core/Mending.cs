using System;
using System.Collections.Generic;
using System.Linq;
using static System.FormattableString;

namespace Overlap2d.Core
{
    /// <summary>
    /// What the Mend button is to do. It takes all the parts of a scene, so that no move makes a
    /// contest with one that was not chosen.
    /// </summary>
    internal sealed class Mending
    {
        private readonly InspectionSettings settings;
        private readonly int mended;
        private double largestMove;

        internal Mending(IEnumerable<Part> given, InspectionSettings settings)
        {
            this.settings = settings;
            List<Part> parts = Inspection.Sound(given, new List<string>());
            // A copy of a mesh no longer follows its model, so transforms are tried first.
            var scene = new PartScene(Subject.Surfaces, parts, settings);
            RepairPlan plan = Plan(scene, false, 0);
            int faults = plan.Mended + plan.Leftovers.Count;
            TakeMoves(scene, plan);
            if (plan.Leftovers.Count > 0 && largestMove < plan.MaxMove)
            {
                scene = new PartScene(Subject.Surfaces, parts, settings, LeewayOf);
                plan = Plan(scene, true, plan.MaxMove - largestMove);
                TakeMoves(scene, plan);
                TakeMeshes(scene, plan);
            }
            mended = Math.Max(faults - plan.Leftovers.Count, 0);
            Left = plan.Leftovers.Select(left => Explain(scene, left)).ToList();
        }

        /// <summary>In the world. Nothing else moves with a part, not even its children.</summary>
        internal Dictionary<Part, Vec3> Moves { get; } = new Dictionary<Part, Vec3>();

        internal List<MendedMesh> Meshes { get; } = new List<MendedMesh>();

        /// <summary>What is not mended, and why.</summary>
        internal List<string> Left { get; }

        internal string SummaryFor(string folder)
        {
            string saved = Meshes.Count == 1 ? "1 mesh" : $"{Meshes.Count} meshes";
            return Moves.Count + Meshes.Count == 0 ? "Nothing was changed."
                : $"Mended {mended} of {Wording.Count(mended + Left.Count, "error")}." +
                (Moves.Count > 0 ? $" Moved {Wording.Count(Moves.Count, "object")}." : "") +
                (Meshes.Count > 0 ? $" Saved {saved} in {folder}." : "") +
                (largestMove > 0 ? Invariant($" The largest move is {1000 * largestMove:G2} mm.")
                    : "");
        }

        private static string Explain(PartScene scene, RepairLeftover left)
        {
            List<Part> rivals = left.Finding.Lists.Select(scene.PartOf).Distinct().ToList();
            IEnumerable<string> held = rivals.Where(part => part.Restraints.MeshObstacle != null)
                .Take(Wording.MostNames)
                .Select(part => $" \"{part.Name}\" {part.Restraints.MeshObstacle}.");
            return $"{Wording.Names(rivals.ConvertAll(part => $"\"{part.Name}\""))}: " +
                $"{Wording.Why(left.Obstacle)}.{string.Concat(held)}";
        }

        private static Leeway LeewayOf(Part part) => part.Restraints.LeewayOf(part);

        private RepairPlan Plan(PartScene scene, bool editsMeshes, double maxMove)
        {
            var options = new RepairOptions
            {
                MaxMove = maxMove,
                MustMend = finding => finding.Severity == Severity.Error &&
                    finding.Lists.Any(list => scene.PartOf(list).Restraints.IsChosen),
            };
            options.Meshes.AddRange(scene.ByMesh
                .Select(part => editsMeshes ? LeewayOf(part) : Leeway.None)
                .Select(leeway => new RepairMeshLimits
                {
                    NoMoves = (leeway & Leeway.Moves) == 0,
                    NoSplits = (leeway & Leeway.Splits) == 0,
                    NoDeletions = (leeway & Leeway.Deletions) == 0,
                    AsFloats = true,
                }));
            options.Instances.AddRange(scene.ByInstance.Select(
                part => new RepairInstanceLimits { NoMoves = !part.Restraints.CanMove(part) }));
            return Repair.Plan(scene.Scene, settings.ForSurfaces(!settings.IsSelection), options);
        }

        private void TakeMoves(PartScene scene, RepairPlan plan)
        {
            foreach (RepairEdit edit in plan.Edits.Where(edit => edit.Instance >= 0))
            {
                Part part = scene.ByInstance[edit.Instance];
                Moves[part] = Moves.Obtain(part, _ => default(Vec3)).Plus(edit.Move);
                part.Transform = part.Transform.Moved(edit.Move);
                largestMove = Math.Max(largestMove, Moves[part].Length());
            }
        }

        private void TakeMeshes(PartScene scene, RepairPlan plan)
        {
            foreach (IGrouping<int, RepairEdit> edits in
                plan.Edits.Where(edit => edit.Instance < 0).GroupBy(edit => edit.Mesh))
            {
                List<Part> users = scene.UsersOf(edits.Key);
                Meshes.Add(new MendedMesh(users, edits));
                largestMove = Math.Max(largestMove, edits.Max(edit => edit.LargestMove) +
                    users.Max(part => Moves.TryGetValue(part, out Vec3 move) ? move.Length() : 0));
            }
        }
    }
}
