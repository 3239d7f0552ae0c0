using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Overlap2d.Compatibility
{
    /// <summary>Reaches each C function of the release's binding, and prints the answers.</summary>
    internal static class Calls
    {
        private static readonly Vec2 Origin = new Vec2(0, 0);
        private static readonly Shape Card = Shape.Box(Origin, 4, 2);
        private static readonly Shape Wedge = Shape.Triangle(Origin, At(4, 0), At(0, 4));

        private static void Main()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            Show("library", Library.Version.Split('.').Length, Library.Kernel.Length > 0);
            Shapes();
            Measures();
            Batches();
            Bodies();
            Pushes();
            ZFights();
            Uvs();
        }

        private static Vec2 At(double x, double y) => new Vec2(x, y);

        private static Vec2[] Square(double low, double high) =>
            new[] { At(low, low), At(high, low), At(high, high), At(low, high) };

        private static void Show(string name, params object[] values) =>
            Console.WriteLine($"{name}: {string.Join(" ", values)}");

        private static void ShowRefusal(Action call)
        {
            try
            {
                call();
            }
            catch (Overlap2dException refusal)
            {
                Show("refused", refusal.Kind, refusal.Message.Length > 0);
            }
        }

        private static void Shapes()
        {
            using (var frame = new Polygon(Square(-4, 4), Square(-2, 2)))
            {
                Shape[] shapes =
                {
                    Shape.Point(At(1, 0.5)), Shape.Segment(At(2, -3), At(2, 3)), Wedge,
                    Shape.Box(Origin, 2, 4, 90), Shape.Circle(At(7, 0), 1),
                    Shape.Ellipse(Origin, 5, 9, 90), Shape.Polygon(frame, At(1, 0), 90),
                };
                foreach (Shape shape in shapes)
                {
                    shape.Moved(At(10, 20)).GetBounds(out Vec2 low, out Vec2 high);
                    Show(
                        $"{shape.Kind}", low, high, Geometry.Relate(shape, Card),
                        Geometry.Intersects(shape, Card), Geometry.InteriorsMeet(shape, Card),
                        Geometry.Locate(shape, At(2, 0)));
                }
            }
            ShowRefusal(() => Geometry.Relate(Shape.Point(At(double.NaN, 0)), Card));
            ShowRefusal(() => Geometry.Relate(Shape.Circle(Origin, -1), Card));
            ShowRefusal(() => new Polygon(new[] { Origin, At(1, 1), At(1, 0), At(0, 1) }));
        }

        private static void Measures()
        {
            Show("orient", Geometry.Orient(Origin, At(1, 0), At(5, -1)));
            Intersection common = Geometry.IntersectionOf(Wedge, Wedge.Moved(At(2, 0)));
            Show("intersection", common.Count, common.Area, common[0] + common[1] + common[2]);
            Distance distance = Geometry.DistanceOf(Card, Shape.Circle(At(7, 0), 1));
            Show("distance", distance.Length, distance.OnA, distance.OnB);
            Penetration way = Geometry.PenetrationOf(Card.Moved(At(2.5, 0)), Card);
            Show("penetration", way.Depth, way.Direction, way.Move);
            bool hits = Geometry.CastRay(Card, At(-5, 0), At(1, 0), out Hit hit);
            Show("ray", hits, hit.Distance, hit.Point, hit.Normal);
            hits = Geometry.CastSegment(Card, At(0.5, 5), At(0.5, 0), out hit);
            Show("segment", hits, hit.Distance, hit.Point, hit.Normal);
        }

        private static void Batches()
        {
            float[] vertices = { 0, 7, 0, 0, 7, 4, 4, 7, 0 };
            Batch floor =
                Batch.Triangles(VectorArray.Packed(vertices, 3), new[] { 0, 2, 1 }).OnAxes(0, 2);
            Batch points = Batch.Points(new[] { At(1, 1), At(2, 0), At(9, 9) });
            var relations = new Relation[3];
            var places = new Location[3];
            bool[] meet = new bool[3], inside = new bool[3];
            Batch.Relate(points, floor, relations);
            Batch.Intersects(points, floor, meet);
            Batch.InteriorsMeet(points, Batch.Segments(new[] { Origin, At(2, 2) }), inside);
            Batch.Locate(Wedge, points, places);
            for (int i = 0; i < points.Count; i++)
            {
                Show("batch", relations[i], meet[i], inside[i], places[i]);
            }
        }

        private static void Bodies()
        {
            using (var world = new World())
            {
                var pinned = new BodySettings(Card) { Pinned = true, Layer = 2, User = 7 };
                Body wall = world.Add(pinned);
                Body probe = world.Add(new BodySettings(Card, At(0, 1.5)) { User = 8 });
                var contacts = new List<Contact>();
                world.Update(contacts);
                Contact met = contacts.Single();
                Show("contact", met.A == wall, met.UserA, met.UserB, met.Normal, met.Depth);
                Show("phase", met.Phase);
                var found = new List<Body>();
                world.Query(Card, found, 2);
                Show("query", found.Single() == wall);
                bool hits = world.Cast(At(0, 9), At(0, -1), out Body struck, out Hit hit, 20, 2);
                Show("cast", hits, struck == wall, hit.Distance);

                world.Set(probe, new BodySettings(Wedge, At(50, 1))
                {
                    Degrees = 90,
                    Scale = At(2, 3),
                    Weight = 4,
                    Pace = 0.5,
                    Layer = 5,
                    Mask = 6,
                    Sensor = true,
                });
                BodySettings got = world.Get(probe);
                Show(
                    "settings", got.Shape.Kind, got.Position, got.Degrees, got.Scale, got.Weight,
                    got.Pace, got.Layer, got.Mask, got.Pinned, got.Sensor);
                world.Remove(probe);
                ShowRefusal(() => world.PositionOf(probe));
            }
        }

        private static void Pushes()
        {
            using (var world = new World())
            {
                world.Add(new BodySettings(Card) { Pinned = true });
                Body label = world.Add(new BodySettings(Card, At(0, 1.5)));
                PushResult result = world.Step(new PushOptions { MaxStep = 0.1 });
                Show("step", result.MovedCount, result.Settled, world.PositionOf(label));
                result = world.Solve(new PushOptions { Gap = 1 });
                Show("solve", result.MovedCount, result.Settled, world.PositionOf(label));
                world.Move(label, At(1, 0));
                world.SetHome(label, At(1, 0));
                world.Solve(new PushOptions { Axes = PushAxes.XOnly });
                Show("along x", world.PositionOf(label));
                world.SetHome(label, At(10, 0));
                for (int i = 0; i < 200; i++)
                {
                    world.Follow(new PushOptions { MaxStep = 1 });
                }
                Show("follow", world.PositionOf(label));
                var unplaced = new List<Body>();
                var cramped = new PushOptions { Low = At(-2, -1), High = At(2, 1) };
                result = world.Solve(cramped, unplaced);
                Show("no room", result.UnplacedCount, unplaced.Single() == label);
            }
        }

        private static AuditMesh Panel(Vec2[] uvs) => new AuditMesh
        {
            Positions = Square(0, 2).Select(corner => new Vec3(corner.X, corner.Y, 0)).ToArray(),
            Indices = new[] { 0, 1, 2, 3 },
            FaceSizes = new[] { 4 },
            FaceMaterials = new[] { 0 },
            UvSets = { uvs },
        };

        // The library weighs evidence only when asked, so these severities stay.
        private static void ShowReport(AuditReport report)
        {
            Show(
                "report", report.Faces, report.UvOverlappingFaces, report.UvDegenerateFaces,
                report.ZFightFaces, report.BackToBackFaces, report.Errors, report.Warnings,
                report.Notes);
            foreach (UvGroup group in report.UvGroups)
            {
                Show(
                    "group", group.UvSet, group.Material, group.Mesh, group.Width, group.Height,
                    group.FaceCount, group.IslandCount, group.Covered, group.CoveredTwice);
            }
            foreach (Finding one in report.Findings)
            {
                Show(
                    Audit.NameOf(one.Kind), Audit.NameOf(one.Severity), Audit.NameOf(one.Reason),
                    one.UvSet, one.FaceCount, one.IslandCount, one.Area, one.Low, one.High,
                    one.Distance, one.PassingResolution, one.Cure, one.Triangles.Count > 0);
                foreach (FaceList list in one.Lists)
                {
                    Show("faces", list.Mesh, list.Instance, list.Material, list.Faces.Single());
                }
            }
        }

        private static void ZFights()
        {
            var scene = new AuditScene
            {
                Meshes = { Panel(Square(0, 1)), Panel(Square(0, 1)) },
                Materials = { new AuditMaterial { DoubleSided = true } },
            };
            var options = new AuditOptions { Checks = AuditChecks.ZFight, KeepRegions = true };
            options.Camera = new AuditCamera { NearPlane = 0.1, FarPlane = 500, Distance = 100 };
            ShowReport(Audit.Run(scene, options));

            scene.Meshes[1].Reversed = true;
            scene.Instances.Add(new AuditInstance { Mesh = 0 });
            scene.Instances.Add(new AuditInstance
            {
                Mesh = 1,
                Transform = new[] { 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0.01 },
            });
            options = new AuditOptions { Checks = AuditChecks.ZFight, Gap = 0.02, MinWidth = 0.1 };
            ShowReport(Audit.Run(scene, options));
            scene.Instances[0].Variant = new DetailLevel(1, 0);
            scene.Instances[1].Variant = new DetailLevel(1, 1);
            ShowReport(Audit.Run(scene, options));
            scene.Instances[1].Mesh = 5;
            ShowRefusal(() => Audit.Run(scene));
        }

        private static void Uvs()
        {
            var scene = new AuditScene
            {
                Meshes = { Panel(Square(0.125, 0.5)), Panel(Square(1.375, 1.75)) },
                Materials = { new AuditMaterial { TextureWidth = 64, TextureHeight = 32 } },
            };
            var options = new AuditOptions { Checks = AuditChecks.Uv, TextureSizes = true };
            options.Wrap = true;
            options.Ignored.Add(FindingKind.UvRange);
            ShowReport(Audit.Run(scene, options));

            scene.Meshes[1] = Panel(Square(0.53125, 0.75));
            ShowReport(Audit.Run(scene, new AuditOptions
            {
                Checks = AuditChecks.Uv,
                Profile = UvProfile.Bake,
                Scope = UvScope.Scene,
                Resolution = 128,
                Padding = 12,
            }));
        }
    }
}
