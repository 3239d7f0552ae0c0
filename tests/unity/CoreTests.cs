using System;
using Overlap2d.Core;
using static Overlap2d.Tests.Expect;

namespace Overlap2d.Tests
{
    /// <summary>The arithmetic of the layer that is free of Unity.</summary>
    internal static class CoreTests
    {
        public static void AStretchIsTheMapThatItWasMadeFrom()
        {
            var random = new Random(1);
            for (int i = 0; i < 500; i++)
            {
                Vec2 x = Any(random).Flat(), y = Any(random).Flat();
                y = i % 2 == 0 ? y : At(-x.Y, x.X) * y.X;
                var stretch = new Stretch(x, y);
                Near(0, (Through(stretch, At(1, 0)) - x).Length());
                Near(0, (Through(stretch, At(0, 1)) - y).Length());
                That(i % 2 == 0 || stretch.Before == 0, "no shear");
            }
        }

        public static void AFloatQuarterTurnIsExact()
        {
            const float half = 0.7071068f;
            var turn =
                Affine.Of(default(Vec3), new Vec3(0, 0, half), 0.7071067f, new Vec3(2, 2, 1));
            var stretch = new Stretch(turn.X.Flat(), turn.Y.Flat());
            Same(90.0, stretch.After);
            Same(stretch.Scale.X, stretch.Scale.Y);
        }

        public static void AMoveIsUndoneWithoutChangingDepth()
        {
            var random = new Random(2);
            for (int i = 0; i < 200; i++)
            {
                bool flattened = i % 4 == 0;
                Vec3 z = flattened ? default(Vec3) : Any(random);
                var frame = new Affine(Any(random), Any(random), z, Any(random));
                Vec3 local = frame.Undo(At(3, -2)), moved = frame.Direction(local);
                Near(0, (moved.Flat() - At(3, -2)).Length(), 1e-6);
                Near(0, flattened ? local.Z : moved.Z, 1e-6);
            }
        }

        public static void AStraightViewIsItsOwnRoom()
        {
            // |x - 10| <= 4 and |y + 1| <= 2
            var room =
                Room.InView(new Vec3(0.25, 0, -2.5), new Vec3(0, 0.5, 0.5), new Vec3(0, 0, 1));
            Same(At(6, -3), room.Low);
            Same(At(14, 1), room.High);
        }

        public static void ACameraThatLooksAwayOrAlongThePlaneSetsNoBounds()
        {
            Vec3 x = new Vec3(1, 0, 0);
            Same(Room.Boundless, Room.InView(x, new Vec3(0, 1, 0), new Vec3(0, 0, -5)));
            Same(Room.Boundless, Room.InView(x, new Vec3(0, 1e-9, -2), new Vec3(0, 1, 5)));
        }

        public static void SettingsOutOfRangeCountAsTheNearest()
        {
            var options = new PushOptions();
            var rules = new Rules { Speed = double.NaN, Gap = -1, Bounded = true, Margin = 1e9 };
            rules.Fill(options, new Room(At(0, 0), At(200, 100)));
            Same(0.0, options.MaxStep);
            Same(0.0, options.Gap);
            Same(0.01, options.Effort);
            Near(0, (options.Low - At(99, 49.5)).Length());
            Near(0, (options.High - At(101, 50.5)).Length());
        }

        private static Vec3 Any(Random random) =>
            new Vec3(random.Between(-2, 2), random.Between(-2, 2), random.Between(-2, 2));

        private static Vec2 Turned(Vec2 v, double degrees)
        {
            double angle = degrees * Math.PI / 180;
            return (v * Math.Cos(angle)) + (At(-v.Y, v.X) * Math.Sin(angle));
        }

        private static Vec2 Through(Stretch stretch, Vec2 v)
        {
            v = Turned(v, stretch.Before);
            return Turned(At(v.X * stretch.Scale.X, v.Y * stretch.Scale.Y), stretch.After);
        }
    }
}
