using System;
using System.Collections.Generic;
using System.Linq;
using static Overlap2d.Tests.Expect;

namespace Overlap2d.Tests
{
    internal static class WorldTests
    {
        public static void KeepsEverySetting()
        {
            using (var world = new World())
            {
                var given = new BodySettings(Shape.Ellipse(At(1, 2), 3, 4, 90), At(5, 6))
                {
                    Degrees = 7,
                    Scale = At(8, 9),
                    Weight = 10,
                    Pace = 11,
                    Layer = 12,
                    Mask = 13,
                    Sensor = true,
                    User = ulong.MaxValue,
                    Reach = 14,
                };
                Body body = world.Add(given);
                Same(given, world.Get(body));
                given.Sensor = false;
                given.Pinned = true;
                given.Shape = Shape.Polygon(Square(), At(1, 2), 90);
                world.Set(body, given);
                Same(given, world.Get(body));
            }
        }

        public static void SettingsMadeWithNoConstructorHaveNoLimitOfReach()
        {
            using (var world = new World())
            {
                Body body = world.Add(new BodySettings
                {
                    Shape = Shape.Circle(At(0, 0), 1),
                    Scale = At(1, 1),
                    Weight = 1,
                    Pace = 1,
                });
                Same(double.PositiveInfinity, world.Get(body).Reach);
            }
        }

        public static void SetsHomesAndReadsPositionsInBulk()
        {
            using (var world = new World())
            {
                Body[] bodies = { world.Add(Card(0)), world.Add(Card(20)), default(Body) };
                Vec2[] points = { At(0, 50), At(20, 60) };
                world.SetHomes(bodies, points, 2);
                Refused(ErrorKind.NotFinite, "NaN", () =>
                    world.SetHomes(bodies, new[] { At(9, 9), At(double.NaN, 0) }, 2));
                Refused(ErrorKind.Stale, "stale", () => world.SetHomes(bodies, new Vec2[3]));
                Throws<ArgumentException>("homes: 2 for 3", () => world.SetHomes(bodies, points));
                Throws<ArgumentException>("positions", () => world.PositionsOf(bodies, points));
                Throws<ArgumentOutOfRangeException>("4", () => world.SetHomes(bodies, points, 4));
                Throws<ArgumentOutOfRangeException>("-1", () => world.SetHomes(bodies, points, -1));
                world.SetHomes(Array.Empty<Body>(), Array.Empty<Vec2>());

                world.Follow(new PushOptions { MaxStep = 2 });
                Same(At(20, 60), world.TargetOf(bodies[1]));
                world.PositionsOf(bodies, points, 1);
                Near(2, points[0].Y);
                Same(At(20, 60), points[1]);
            }
        }

        public static void ReportsContactsInPhases()
        {
            using (var world = new World())
            {
                Body left = world.Add(Card(0, 7)), right = world.Add(Card(9, 8));
                var contacts = new List<Contact>();
                world.Update(contacts);
                Contact contact = contacts.Single();
                bool leftIsA = contact.A == left;
                Same(leftIsA ? right : left, contact.B);
                List(leftIsA ? "7 8" : "8 7", new[] { contact.UserA, contact.UserB });
                Near(leftIsA ? -1 : 1, contact.Normal.X);
                Near(1, contact.Depth);
                Same(ContactPhase.Begin, contact.Phase);
                world.Update(contacts);
                Same(ContactPhase.Stay, contacts.Single().Phase);
                world.Move(right, At(10, 0));
                world.Update(contacts);
                Same(ContactPhase.End, contacts.Single().Phase);
            }
        }

        public static void QueriesAndCasts()
        {
            using (var world = new World())
            {
                BodySettings other = Card(20);
                other.Layer = 2;
                Body near = world.Add(Card(0)), far = world.Add(other);
                var found = new List<Body> { near };
                world.Query(Shape.Circle(At(10, 0), 6), found, 2);
                Same(far, found.Single());
                That(world.Cast(At(-9, 0), At(1, 0), out Body body, out Hit hit), "a hit");
                Same(near, body);
                Near(4, hit.Distance);
                That(!world.Cast(At(-9, 0), At(1, 0), out body, out hit, 23, 2), "a miss");
                That(body.IsNone, "no body");
            }
        }

        public static void StepsSolvesAndFollows()
        {
            using (var world = new World())
            {
                BodySettings pin = Card(0);
                pin.Pinned = true;
                world.Add(pin);
                Body card = world.Add(Card(2));
                var options = new PushOptions { Axes = PushAxes.XOnly, Gap = 3, MaxStep = 0.5 };
                PushResult result = world.Step(options);
                Same(1, result.MovedCount);
                That(!result.Settled, "more steps to come");
                Near(2.5, world.PositionOf(card).X, 0.01);

                That(world.Solve(options).Settled, "a solved layout");
                Near(13, world.PositionOf(card).X, 0.2);

                world.SetHome(card, At(20, 0));
                That(Enumerable.Range(0, 99).Any(frame => world.Follow(options).Settled), "rest");
                Same(At(20, 0), world.PositionOf(card));
            }
        }

        public static void RidesWithItsHome()
        {
            using (var world = new World())
            {
                Body card = world.Add(Card(0));
                var options = new PushOptions { Ride = true };
                world.Follow(options);
                world.SetHome(card, At(500, 0));
                world.Follow(options);
                Near(500, world.PositionOf(card).X);
            }
        }

        public static void AddsAWallForEachSideOfAPolylineOrNone()
        {
            using (var world = new World())
            {
                Vec2[] corners = Cases.Corners("-3 -50, -3 50, -3 50, 40 50");
                Refused(ErrorKind.NotFinite, "", () =>
                    world.AddWalls(new[] { At(4, -50), At(4, 50), At(double.NaN, 0) }));
                Throws<ArgumentException>("two", () => world.AddWalls(new Vec2[2]));
                Body[] walls = world.AddWalls(corners, layer: 2, mask: 1, user: 7);
                Same(2, walls.Length);
                Same(
                    new BodySettings(Shape.Segment(At(-3, 50), At(40, 50)))
                    {
                        Pinned = true,
                        Layer = 2,
                        Mask = 1,
                        User = 7,
                    },
                    world.Get(walls[1]));
                Body card = world.Add(Card(0));
                world.Solve();
                Near(2, world.PositionOf(card).X, 0.1);
            }
        }

        public static void ListsBodiesWithNoRoom()
        {
            using (var world = new World())
            {
                BodySettings heavy = Card(0);
                heavy.Weight = 5;
                world.Add(heavy);
                Body light = world.Add(Card(1));
                var unplaced = new List<Body>();
                var options = new PushOptions { Low = At(-7, -7), High = At(7, 7) };
                Same(1, world.Solve(options, unplaced).UnplacedCount);
                Same(light, unplaced.Single());
            }
        }

        public static void ThrowsTheLibrarysWords()
        {
            var world = new World();
            Body body = world.Add(Card(0));
            Refused(ErrorKind.Argument, "weight", () => world.Add(default(BodySettings)));
            Refused(ErrorKind.Argument, "gap", () => world.Step(new PushOptions { Gap = -1 }));
            Refused(ErrorKind.Argument, "effort", () => world.Step(new PushOptions { Effort = 0 }));
            world.Remove(body);
            Refused(ErrorKind.Stale, "stale", () => world.PositionOf(body));
            Refused(ErrorKind.Stale, "removed", () => world.Set(body, Card(0)));
            world.Dispose();
            world.Dispose();
            Throws<ObjectDisposedException>("", () => world.Add(Card(0)));
            Throws<ObjectDisposedException>("", () => world.Step());
        }

        public static void KeepsADisposedPolygonUntilItsLastBodyLetsGo()
        {
            Polygon outline = Square();
            Shape shape = Shape.Polygon(outline);
            var world = new World();
            Body[] bodies = Enumerable.Range(0, 3)
                .Select(i => world.Add(new BodySettings(shape, At(20 * i, 0)))).ToArray();
            Refused(ErrorKind.Argument, "pace", () =>
                world.Add(new BodySettings(shape) { Pace = 0 }));
            outline.Dispose();
            Throws<ObjectDisposedException>("Polygon", () => Geometry.Relate(shape, shape));
            Throws<ObjectDisposedException>("Polygon", () => world.Add(new BodySettings(shape)));

            world.Remove(bodies[0]);
            world.Set(bodies[1], Card(20));
            BodySettings last = world.Get(bodies[2]);
            last.Scale = At(2, 2);
            world.Set(bodies[2], last);
            That(world.Cast(At(99, 1), At(-1, 0), out Body body, out Hit hit), "a hit");
            Near(60, hit.Point.X);
            That(!outline.Handle.IsClosed, "a live polygon");
            world.Dispose();
            That(outline.Handle.IsClosed, "a freed polygon");
        }

        public static void KeepsAPolygonThatNothingElseHolds()
        {
            using (var world = new World())
            {
                for (int i = 0; i < 50; i++)
                {
                    world.Add(new BodySettings(Shape.Polygon(Square()), At(20 * i, 0)));
                    new World().Add(new BodySettings(Shape.Polygon(Square())));
                }
                GC.Collect();
                GC.WaitForPendingFinalizers();
                var found = new List<Body>();
                world.Query(Shape.Segment(At(0, 5), At(1000, 5)), found);
                Same(50, found.Count);
            }
        }

        public static void MakesNoGarbageInASteadyFrame()
        {
            var world = new World();
            Shape square = Shape.Polygon(Square());
            Body[] bodies = Enumerable.Range(0, 8).Select(i => world.Add(Card(3 * i))).ToArray();
            var contacts = new List<Contact>(99);
            var found = new List<Body>(99);
            var options = new PushOptions();
            Float3[] vertices = Float3.Of(0, 0, 0, 1, 0, 0, 0, 1, 0);
            bool[] answers = new bool[1];
            var points = new Vec2[bodies.Length];
            Action frame = () =>
            {
                world.Set(bodies[0], new BodySettings(square));
                world.Set(bodies[1], world.Get(bodies[1]));
                world.Move(bodies[2], world.PositionOf(bodies[3]));
                world.SetHome(bodies[3], At(0, 0));
                world.PositionsOf(bodies, points);
                world.SetHomes(bodies, points, 2);
                world.TargetOf(bodies[0]);
                world.Update(contacts);
                world.Step(options, found);
                world.Follow();
                world.Solve(options);
                world.Query(square, found);
                world.Cast(At(0, 0), At(1, 0), out Body body, out Hit hit);
                Geometry.PenetrationOf(square, Shape.Circle(hit.Point, 1));
                Batch batch = Batch.Triangles(VectorArray.OfFloats(vertices));
                Batch.Intersects(batch, batch, answers);
            };
            Same(0, GarbageOf(frame));
            That(GarbageOf(() => found = new List<Body>()) > 0, "a meter that sees garbage");
        }

        private static Polygon Square() => new Polygon(Cases.Corners("0 0, 10 0, 10 10, 0 10"));

        private static BodySettings Card(double x, ulong user = 0) =>
            new BodySettings(Shape.Box(At(0, 0), 10, 10), At(x, 0)) { User = user };
    }
}
