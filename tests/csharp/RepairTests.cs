using System;
using System.Linq;
using static Overlap2d.Tests.Expect;

namespace Overlap2d.Tests
{
    internal static class RepairTests
    {
        // A board, and a decal that shares its first corner. They face +z.
        private static readonly float[] Sign =
            { 0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 4, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0 };

        public static void ADecalIsSplitOffAndLiftedToItsFrontWhicheverWayItIsWound()
        {
            foreach (bool reversed in new[] { false, true })
            {
                AuditScene scene = SignScene();
                scene.Meshes[0].Reversed = reversed;
                RepairPlan plan = Repair.Plan(scene);
                List("split-vertices move-vertices", plan.Edits.Select(e => Repair.NameOf(e.Kind)));
                RepairEdit split = plan.Edits[0], move = plan.Edits[1];
                Same("5 7", $"{split.Corners.Single()} {split.Vertices.Single()}");
                List("4 5 6 7", move.Vertices.OrderBy(vertex => vertex));
                That(move.Positions.All(at => at.Z * (reversed ? -1 : 1) > 0), "a lift");
                Near(Math.Abs(move.Positions[0].Z), plan.LargestMove);
                Same(plan.Before.Findings[0], move.Finding);
                Same("1 4 1 0 -1", $"{plan.Mended} {plan.MovedVertices} {plan.SplitVertices} " +
                    $"{plan.Leftovers.Count} {move.Instance}");
            }
        }

        public static void LimitsAreKeptAndWhatTheyPreventIsNamed()
        {
            var limits = new RepairMeshLimits { Step = new Vec3(0, 0, 1.0 / 2048) };
            var options = new RepairOptions { Meshes = { limits }, MaxMove = 0.01 };
            Func<RepairPlan> plan = () => Repair.Plan(SignScene(), null, options);
            Same(0.0, plan().Edits[1].Positions[0].Z * 2048 % 1);
            Same(0.01, plan().MaxMove);
            limits.Step = new Vec3(1, 1, 1);
            Same(RepairObstacle.TooCoarse, plan().Leftovers.Single().Obstacle);
            limits.NoMoves = limits.NoDeletions = true;
            Same("fixed", Repair.NameOf(plan().Leftovers.Single().Obstacle));
            limits.Step = new Vec3(-1, 0, 0);
            Refused(ErrorKind.Argument, "limits of mesh 0: step", () => plan());
            options.Meshes.Add(limits);
            Throws<ArgumentException>("Meshes", () => plan());
        }

        public static void OfTwoPlacementsTheOneThatMayMoveDoes()
        {
            AuditScene scene = SignScene();
            scene.Meshes[0].Indices = new[] { 0, 1, 2, 3 };
            scene.Meshes[0].FaceSizes = new[] { 4 };
            scene.Meshes[0].FaceMaterials = null;
            scene.Instances.Add(new AuditInstance());
            double[] moved = { 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0 };
            scene.Instances.Add(new AuditInstance { Transform = moved });
            foreach (int free in new[] { 0, 1 })
            {
                var options = new RepairOptions();
                options.Instances.AddRange(
                    new[] { 0, 1 }.Select(i => new RepairInstanceLimits { NoMoves = i != free }));
                RepairEdit edit = Repair.Plan(scene, null, options).Edits.Single();
                Same(free, edit.Instance);
                That(edit.Move.Z != 0 && edit.Move.X == 0 && edit.Vertices.Count == 0, "a lift");
                options.Instances[0].Skinning = new double[9];
                Throws<ArgumentException>("Skinning", () => Repair.Plan(scene, null, options));
            }
        }

        public static void AnInstanceMayHaveMaterialsOfItsOwn()
        {
            AuditScene scene = SignScene();
            var options = new AuditOptions { Checks = AuditChecks.ZFight };
            scene.Instances.Add(new AuditInstance { FaceMaterials = new[] { 1, 1 } });
            List("1", Audit.Run(scene, options).Findings[0].Lists.Select(list => list.Material));
            scene.Instances[0].FaceMaterials = new[] { 1 };
            Throws<ArgumentException>("instance 0, FaceMaterials", () => Audit.Run(scene));
            scene.Instances[0].Mesh = 1;
            Refused(ErrorKind.Argument, "instance 0", () => Audit.Run(scene));
        }

        public static void TheCallerChoosesWhatToMendAndMayThrow()
        {
            var options = new RepairOptions { MustMend = finding => finding.Area > 2 };
            Same(0, Repair.Plan(SignScene(), null, options).Edits.Count);
            options.MustMend = finding => finding.Area > 0.5;
            Same(1, Repair.Plan(SignScene(), null, options).Mended);
            options.MustMend = _ => { throw new FormatException("mine"); };
            Throws<FormatException>("mine", () => Repair.Plan(SignScene(), null, options));
            Same(0, Repair.Plan(new AuditScene()).Edits.Count);
        }

        private static AuditScene SignScene() => new AuditScene
        {
            Meshes =
            {
                new AuditMesh
                {
                    Positions = VectorArray.Packed(Sign, 3),
                    Indices = new[] { 0, 1, 2, 3, 6, 0, 4, 5 },
                    FaceSizes = new[] { 4, 4 },
                    FaceMaterials = new[] { 0, 1 },
                },
            },
            Materials = { new AuditMaterial(), new AuditMaterial() },
        };
    }
}
