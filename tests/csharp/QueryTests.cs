using System;
using System.Collections.Generic;
using System.Linq;
using static Overlap2d.Tests.Expect;

namespace Overlap2d.Tests
{
    /// <summary>Round shapes, contact points, sweeps, the nearest body and the index.</summary>
    internal static class QueryTests
    {
        private static readonly Shape Floor = Shape.Box(At(0, -1), 20, 2);

        public static void CapsulesAndRoundedBoxesKeepTheirMembers()
        {
            Shape pill = Shape.Capsule(At(0, 0), At(4, 0), 1).Moved(At(1, 2));
            Same("(1, 2) (5, 2) (1, 1) 0",
                $"{pill.Corner(0)} {pill.Corner(1)} {pill.Radii} {pill.Degrees}");
            Same(Relation.Touching, Geometry.Relate(pill, Shape.Point(At(6, 2))));
            Throws<ArgumentOutOfRangeException>("2", () => pill.Corner(2));
            var world = new World();
            Shape card = Shape.RoundedBox(At(0, 0), 20, 12, 5, 90).Moved(At(1, 0));
            card = world.Get(world.Add(new BodySettings(card))).Shape;
            Same("(1, 0) (20, 12) (5, 5) 90",
                $"{card.Position} {card.Size} {card.Radii} {card.Degrees}");
            // Three across and four up from the centre of a corner's arc, which is at (2, 5).
            Same(Location.OnBoundary, Geometry.Locate(card, At(5, 9)));
            Refused(ErrorKind.Shape, "radius",
                () => Geometry.Relate(card, Shape.Capsule(At(0, 0), At(1, 0), -1)));
        }

        public static void ABoxSunkInAFloorHasTwoContactPointsAndSharesArea()
        {
            Shape crate = Shape.Box(At(3, 0.75), 2, 2);
            var world = new World();
            Body a = world.Add(new BodySettings(crate)), b = world.Add(new BodySettings(Floor));
            foreach (Manifold met in
                new[] { Geometry.ManifoldOf(crate, Floor), world.ManifoldOf(a, b) })
            {
                Same(2, met.Count);
                Near(1, met.Normal.Y);
                Near(2, Math.Min(met[0].OnA.X, met[1].OnA.X));
                Near(4, Math.Max(met[0].OnA.X, met[1].OnA.X));
                Near(-0.25, met[1].OnA.Y);
                Near(0, met[1].OnB.Y);
                Near(0.25, met[1].Depth);
                Throws<ArgumentOutOfRangeException>("2", () => Near(0, met[2].Depth));
            }
            Near(0.5, Geometry.SharedAreaOf(crate, Floor));
            Near(0.5, world.SharedAreaOf(a, b));
            Same(0, Geometry.ManifoldOf(crate.Moved(At(0, 1)), Floor).Count);
            world.Remove(b);
            Refused(ErrorKind.Stale, "", () => world.SharedAreaOf(a, b));
        }

        public static void SweepsStopAtTheFirstBodyAndNearestFindsIt()
        {
            Shape ball = Shape.Circle(At(0, 5), 1);
            That(Geometry.Sweep(ball, At(6, -8), Floor, out Impact impact), "an impact");
            Near(0.5, impact.Fraction);
            Near(-4, impact.Move.Y);
            Near(3, impact.Point.X);
            Near(1, impact.Normal.Y);
            That(!Geometry.Sweep(ball, At(6, 0), Floor, out impact), "a free move");
            var world = new World();
            Body floor = world.Add(new BodySettings(Floor));
            Body shelf = world.Add(new BodySettings(Floor, At(0, 3)) { Layer = 2 });
            That(world.Sweep(ball, At(0, -8), out Body body, out impact) && body == shelf, "shelf");
            Near(0.125, impact.Fraction);
            That(world.Sweep(ball, At(0, -8), out body, out impact, 1) && body == floor, "floor");
            That(!world.Sweep(ball, At(0, -8), out body, out impact, 1, floor), "nothing");
            That(world.Nearest(ball, out body, out Distance distance) && body == shelf, "shelf");
            Near(3, distance.OnB.Y);
            That(world.Nearest(ball, out body, out distance, ignored: shelf), "the floor");
            Near(4, distance.Length);
            That(!world.Nearest(ball, out body, out distance, 3, 1), "nothing so near");
        }

        public static void ABodySlidesAlongAFloorToAWall()
        {
            var world = new World();
            Body floor = world.Add(new BodySettings(Floor));
            Body wall = world.AddWalls(new[] { At(5, 0), At(5, 9) })[0];
            Body crate = world.Add(new BodySettings(Shape.Box(At(0, 0), 2, 2), At(0, 2)));
            var touches = new List<SlideTouch> { default(SlideTouch) };
            Same(At(4, 1), world.Slide(crate, At(100, -100), touches));
            List($"{floor} {wall}", touches.Select(touch => touch.Body));
            Near(-1, touches[1].Normal.X);
            Near(5, touches[1].Point.X);
            Refused(ErrorKind.NotFinite, "", () => world.Slide(crate, At(double.NaN, 0)));
        }

        public static void ABatchGivesEachPairsWayOut()
        {
            Shape[] a = Enumerable.Range(0, 100)
                .Select(i => i % 3 == 0 ? Square(0) : Shape.Circle(At(0, 1), 1))
                .Select((shape, i) => shape.Moved(At(0, -i / 128.0))).ToArray();
            Shape[] b = Enumerable.Repeat(Floor, 100).ToArray();
            var answers = new Penetration[100];
            Batch.PenetrationsOf(a, b, answers, 0);
            Batch.PenetrationsOf(a, b, answers, 99);
            for (int i = 0; i < 100; i++)
            {
                Near(i < 99 ? i / 128.0 : 0, answers[i].Move.Y);
            }
            Throws<ArgumentException>("99", () => Batch.PenetrationsOf(a, new Shape[99], answers));
            Throws<ArgumentException>("room", () => Batch.PenetrationsOf(a, b, new Penetration[9]));
            b[77] = Shape.Circle(At(0, 0), -1);
            Refused(ErrorKind.Shape, "77", () => Batch.PenetrationsOf(a, b, answers));
            a[3].Outline.Dispose();
            Throws<ObjectDisposedException>("", () => Batch.PenetrationsOf(a, b, answers));
        }

        public static void AnIndexFindsPairsAndKeepsItsPolygons()
        {
            Shape[] shapes = { Square(0), Square(1), Square(1.5), Square(9) };
            ShapeIndex index = new ShapeIndex(), other = new ShapeIndex();
            index.Set(shapes);
            other.Set(new[] { Shape.Point(At(9, 0)), Floor }, 1);
            Array.ForEach(shapes, shape => shape.Outline.Dispose());
            var pairs = new List<ShapePair>();
            index.Pairs(pairs);
            List("(0, 1) (1, 2)", pairs.OrderBy(pair => pair.A));
            index.Pairs(pairs, MeetingRule.Interiors);
            List("(1, 2)", pairs);
            index.Pairs(other, pairs);
            List("(3, 0)", pairs);
            var found = new List<int>();
            index.Query(Floor, found);
            List("0 1 2 3", found.OrderBy(place => place));
            index.Query(Floor, found, MeetingRule.Interiors);
            List("", found);
            Refused(ErrorKind.Shape, "1",
                () => index.Set(new[] { Floor, Shape.Circle(At(0, 0), -1) }));
            index.Query(Floor, found);
            That(index.Count == 0 && found.Count == 0, "an empty index");
            other.Dispose();
            Throws<ObjectDisposedException>("", () => index.Pairs(other, pairs));
        }

        public static void TheyMakeNoGarbage()
        {
            Shape[] shapes = { Square(0), Floor, Shape.Capsule(At(0, 0), At(0, 1), 1) };
            var world = new World();
            Body[] bodies = Array.ConvertAll(shapes, shape => world.Add(new BodySettings(shape)));
            var index = new ShapeIndex();
            var answers = new Penetration[3];
            var pairs = new List<ShapePair>();
            var found = new List<int>();
            var touches = new List<SlideTouch>(24);
            Same(0, GarbageOf(() =>
            {
                Batch.PenetrationsOf(shapes, shapes, answers);
                Geometry.SharedAreaOf(shapes[0], shapes[2]);
                Geometry.Sweep(shapes[0], Geometry.ManifoldOf(Floor, Floor)[0].OnA, Floor, out _);
                index.Set(shapes);
                index.Pairs(pairs);
                index.Query(shapes[0], found);
                world.Nearest(shapes[0], out _, out _);
                world.Sweep(shapes[0], At(1, 1), out _, out _);
                world.Slide(bodies[0], At(1, -1), touches);
                world.ManifoldOf(bodies[0], bodies[1]);
                world.SharedAreaOf(bodies[0], bodies[1]);
            }));
        }

        private static Shape Square(double left) =>
            Shape.Polygon(new Polygon(Cases.Corners("0 0, 1 0, 1 1, 0 1")), At(left, 0));
    }
}
