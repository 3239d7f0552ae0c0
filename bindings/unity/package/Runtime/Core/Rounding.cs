using System;

namespace Overlap2d.Core
{
    /// <summary>
    /// A rounded box as it lies in its space. Its corners stay circular under any scale or shear,
    /// and a capsule stays a capsule.
    /// </summary>
    internal readonly struct Rounding
    {
        private const int ArcSteps = 12;

        /// <summary>What is left to the body: a turn, and any shear.</summary>
        internal readonly Stretch Stretch;

        private readonly Vec2 size;
        private readonly double radius;
        private readonly double cosine;
        private readonly double sine;

        /// <summary>From where the outline's axes lie, which must span some area.</summary>
        internal Rounding(Outline outline, Vec2 x, Vec2 y)
        {
            double width = x.Length(), height = y.Length();
            size = new Vec2(Math.Abs(outline.Size.X) * width, Math.Abs(outline.Size.Y) * height);
            radius = Vectors.Clamp(
                outline.Radius * Math.Min(width, height), 0, Math.Min(size.X, size.Y) / 2);
            Vec2 across = x * (1 / width), up = y * (1 / height);
            Stretch = new Stretch(across, up);
            cosine = across.Dot(up);
            sine = Math.Abs(across.Cross(up));
        }

        internal double Area => ((size.X * size.Y) - ((4 - Math.PI) * radius * radius)) * sine;

        internal bool Is(Rounding other) => size == other.size && radius == other.radius;

        internal Shape At(Vec2 center, double degrees) =>
            Shape.RoundedBox(center, size.X, size.Y, radius, degrees);

        /// <summary>Points around it, each in shares of its width and its height.</summary>
        internal Vec2[] Trace()
        {
            double arc = radius * Math.Min(Math.Abs(Stretch.Scale.X), Math.Abs(Stretch.Scale.Y));
            var core = new Vec2(
                Math.Max((size.X / 2) - (arc / sine), 0), Math.Max((size.Y / 2) - (arc / sine), 0));
            // The angle of the first side's normal, with the width along x.
            double side = Math.Atan2(sine, cosine) - (Math.PI / 2);
            var ring = new Vec2[4 * (ArcSteps + 1)];
            for (int i = 0; i < ring.Length / 2; i++)
            {
                bool first = i <= ArcSteps;
                double from = first ? side : Math.PI / 2, to = first ? Math.PI / 2 : side + Math.PI;
                double angle = from + ((to - from) * (i % (ArcSteps + 1)) / ArcSteps);
                double up = arc * Math.Sin(angle) / sine;
                double across = (arc * Math.Cos(angle)) - (up * cosine);
                ring[i] = new Vec2(
                    ((first ? core.X : -core.X) + across) / size.X, (core.Y + up) / size.Y);
                ring[i + (ring.Length / 2)] = -ring[i];
            }
            return ring;
        }
    }
}
