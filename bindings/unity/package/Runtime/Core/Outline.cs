using System;

namespace Overlap2d.Core
{
    /// <summary>A collider's shape, in its object's own coordinates.</summary>
    internal readonly struct Outline
    {
        private const int EllipseCorners = 48;

        internal readonly ShapeKind Kind;
        internal readonly Vec2 Center;

        /// <summary>What stretches the unit square or circle; (1, 1) for the others.</summary>
        internal readonly Vec2 Size;

        /// <summary>A polygon's or an edge's. Other corners come as another array.</summary>
        internal readonly Vec2[] Corners;

        /// <summary>Of a rounded box's corners; infinite for a capsule.</summary>
        internal readonly double Radius;

        private Outline(
            ShapeKind kind, Vec2 center, Vec2 size, Vec2[] corners = null, double radius = 0)
        {
            Radius = radius;
            Kind = kind;
            Center = center;
            Size = size;
            Corners = corners;
        }

        internal bool IsOpen => Kind == ShapeKind.Segment;

        internal static Outline Box(Vec2 center, Vec2 size) =>
            new Outline(ShapeKind.Box, center, size);

        internal static Outline Ellipse(Vec2 center, Vec2 radii) =>
            new Outline(ShapeKind.Ellipse, center, radii);

        internal static Outline Polygon(Vec2[] corners) =>
            new Outline(ShapeKind.Polygon, default(Vec2), new Vec2(1, 1), corners);

        internal static Outline Edge(Vec2[] corners) =>
            new Outline(ShapeKind.Segment, default(Vec2), new Vec2(1, 1), corners);

        internal Outline Rounded(double radius) =>
            radius > 0 ? new Outline(ShapeKind.RoundedBox, Center, Size, null, radius) : this;

        /// <summary>
        /// The corners of a line to draw, which is a ring unless it is open. It takes where the
        /// outline's axes lie in its space.
        /// </summary>
        internal Vec2[] Trace(Vec2 x, Vec2 y)
        {
            if (Corners != null)
            {
                return Corners;
            }
            Vec2 center = Center, size = Size;
            if (Kind == ShapeKind.RoundedBox && !new Stretch(x * size.X, y * size.Y).IsFlat)
            {
                return Array.ConvertAll(new Rounding(this, x, y).Trace(), share =>
                    center + new Vec2(share.X * Math.Abs(size.X), share.Y * Math.Abs(size.Y)));
            }
            bool box = Kind != ShapeKind.Ellipse;
            var ring = new Vec2[box ? 4 : EllipseCorners];
            for (int i = 0; i < ring.Length; i++)
            {
                double angle = 2 * Math.PI * (box ? i + 0.5 : i) / ring.Length;
                var unit = new Vec2(Math.Cos(angle), Math.Sin(angle));
                unit = box ? new Vec2(Math.Sign(unit.X), Math.Sign(unit.Y)) * 0.5 : unit;
                ring[i] = Center + new Vec2(unit.X * Size.X, unit.Y * Size.Y);
            }
            return ring;
        }
    }
}
