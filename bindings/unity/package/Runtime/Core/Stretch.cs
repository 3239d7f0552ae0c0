using System;

namespace Overlap2d.Core
{
    /// <summary>
    /// A linear map of the plane as a turn, a scale and a turn, as bodies take it.
    /// </summary>
    internal readonly struct Stretch
    {
        // A little over what the rounding of float angles and scales can make.
        private const double Noise = 1e-6;
        private const double DegreesPerRadian = 180 / Math.PI;

        /// <summary>The turn before the scale; 0 unless the map shears.</summary>
        internal readonly double Before;
        internal readonly Vec2 Scale;
        internal readonly double After;

        /// <summary>From where the map takes the two axes.</summary>
        internal Stretch(Vec2 x, Vec2 y)
        {
            double width = x.Length();
            if (Math.Abs(x.Dot(y)) <= Noise * width * y.Length())
            {
                Before = 0;
                Scale = width > 0 ? Evened(width, x.Cross(y) / width) : default(Vec2);
                After = Snapped(AngleOf(x));
                return;
            }
            // The sum of a turn and a mirroring, each with an even scale.
            Vec2 turn = new Vec2(x.X + y.Y, x.Y - y.X) * 0.5;
            Vec2 mirror = new Vec2(x.X - y.Y, x.Y + y.X) * 0.5;
            Before = (AngleOf(turn) - AngleOf(mirror)) / 2;
            Scale = new Vec2(turn.Length() + mirror.Length(), turn.Length() - mirror.Length());
            After = (AngleOf(turn) + AngleOf(mirror)) / 2;
        }

        internal double Largest => Math.Max(Math.Abs(Scale.X), Math.Abs(Scale.Y));
        internal double Area => Math.Abs(Scale.X * Scale.Y);

        /// <summary>Scaled to nothing, or seen edge on.</summary>
        internal bool IsFlat => Area <= Math.Max(Noise * Largest * Largest, 1e-30);

        internal bool Is(Stretch other) =>
            Before == other.Before && Scale == other.Scale && After == other.After;

        internal Vec2 Scaled(Vec2 v) => new Vec2(v.X * Scale.X, v.Y * Scale.Y);

        private static double AngleOf(Vec2 v) => Math.Atan2(v.Y, v.X) * DegreesPerRadian;

        // Circles and upright boxes have faster tests, which noise would lose them.
        private static Vec2 Evened(double x, double y) =>
            new Vec2(x, Math.Abs(x - Math.Abs(y)) <= 1e-12 * x ? x * Math.Sign(y) : y);

        private static double Snapped(double degrees)
        {
            double right = 90 * Math.Round(degrees / 90);
            return Math.Abs(degrees - right) <= Noise * DegreesPerRadian ? right : degrees;
        }
    }
}
