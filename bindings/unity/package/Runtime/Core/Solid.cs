using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    /// <summary>An outline as the library takes it. It is made again only after a change.</summary>
    internal sealed class Solid : IDisposable
    {
        private Outline outline;
        private Stretch stretch;
        private Rounding rounding;
        private Polygon polygon;
        private Polygon scaled; // for queries, which take no scale
        private Vec2 scaledBy;
        private double unitArea;
        private double unitRadius;

        /// <summary>One, or the segments of an edge.</summary>
        internal List<Shape> Shapes { get; } = new List<Shape>(1);

        internal Vec2 Scale => OfBody.Scale;
        internal double Degrees => OfBody.After;
        internal bool IsFlat => stretch.IsFlat;

        /// <summary>Why the corners make no shape; or null.</summary>
        internal string Fault { get; private set; }

        /// <summary>The root of the area.</summary>
        internal double Size => Math.Sqrt(IsRounded ? rounding.Area : unitArea * stretch.Area);

        /// <summary>At least the distance of any point from the centre.</summary>
        internal double Radius => unitRadius * stretch.Largest;

        private bool IsRounded => outline.Kind == ShapeKind.RoundedBox;
        private Stretch OfBody => IsRounded ? rounding.Stretch : stretch;

        public void Dispose()
        {
            polygon?.Dispose();
            ForgetScaled();
        }

        /// <summary>Takes where the outline's axes lie. Returns whether that changed it.</summary>
        internal bool Update(Outline given, Vec2 x, Vec2 y)
        {
            var now = new Stretch(x * given.Size.X, y * given.Size.Y);
            Rounding round = given.Kind == ShapeKind.RoundedBox && !now.IsFlat
                ? new Rounding(given, x, y) : default(Rounding);
            bool reshaped = given.Kind != outline.Kind || given.Corners != outline.Corners ||
                (now.Before != stretch.Before && Fault == null) ||
                !round.Is(rounding) || round.Stretch.Before != rounding.Stretch.Before;
            bool changed = reshaped || !now.Is(stretch);
            outline = given;
            stretch = now;
            rounding = round;
            if (reshaped)
            {
                Reshape();
            }
            return changed;
        }

        /// <summary>One of the shapes as its body lies there, with no scale left over.</summary>
        internal Shape Placed(int index, Vec2 at)
        {
            var size = new Vec2(Math.Abs(Scale.X), Math.Abs(Scale.Y));
            if (outline.IsOpen)
            {
                return Shape.Segment(
                    at + stretch.Scaled(Shapes[index].Corner(0)).Turned(Degrees),
                    at + stretch.Scaled(Shapes[index].Corner(1)).Turned(Degrees));
            }
            if (outline.Kind == ShapeKind.Ellipse)
            {
                return size.X == size.Y ? Shape.Circle(at, size.X)
                    : Shape.Ellipse(at, size.X, size.Y, Degrees);
            }
            if (outline.Kind == ShapeKind.Polygon || OfBody.Before != 0)
            {
                return Shape.Polygon(ScaledPolygon(), at, Degrees);
            }
            return IsRounded ? rounding.At(at, Degrees) : Shape.Box(at, size.X, size.Y, Degrees);
        }

        private Polygon ScaledPolygon()
        {
            // Turning an object changes the last bits of its scale.
            if (scaled == null || (Scale - scaledBy).Length() > 1e-12 * OfBody.Largest)
            {
                ForgetScaled();
                Vec2[] corners = IsRounded ? rounding.Trace() : outline.Corners ??
                    Outline.Box(default(Vec2), new Vec2(1, 1)).Trace(default(Vec2), default(Vec2));
                Vec2 size = IsRounded ? Shapes[0].Size : new Vec2(1, 1);
                var placed = new Vec2[corners.Length];
                for (int i = 0; i < corners.Length; i++)
                {
                    var corner = new Vec2(corners[i].X * size.X, corners[i].Y * size.Y);
                    placed[i] = OfBody.Scaled(corner.Turned(OfBody.Before));
                }
                scaled = new Polygon(placed);
                scaledBy = Scale;
            }
            return scaled;
        }

        private void ForgetScaled()
        {
            scaled?.Dispose();
            scaled = null;
        }

        private void Reshape()
        {
            ForgetScaled();
            bool box = outline.Kind == ShapeKind.Box;
            unitArea = outline.Kind == ShapeKind.Ellipse ? Math.PI : 1;
            unitRadius = 1;
            Fault = null;
            Shapes.Clear();
            if (outline.Kind == ShapeKind.Polygon)
            {
                PreparePolygon();
            }
            else if (outline.IsOpen)
            {
                PrepareSegments();
            }
            else
            {
                Shapes.Add(IsRounded ? rounding.At(default(Vec2), OfBody.Before)
                    : box ? Shape.Box(default(Vec2), 1, 1, stretch.Before)
                    : Shape.Circle(default(Vec2), 1));
            }
        }

        // The library does not shear a shape, so the first turn goes into its corners.
        private Vec2[] TurnCorners()
        {
            Vec2[] corners = outline.Corners;
            var turned = new Vec2[corners.Length];
            unitRadius = 0;
            for (int i = 0; i < corners.Length; i++)
            {
                turned[i] = corners[i].Turned(stretch.Before);
                unitRadius = Math.Max(unitRadius, corners[i].Length());
            }
            return turned;
        }

        private void PreparePolygon()
        {
            Vec2[] corners = outline.Corners;
            double twiceArea = 0;
            for (int i = 0; i < corners.Length; i++)
            {
                twiceArea += corners[i].Cross(corners[(i + 1) % corners.Length]);
            }
            unitArea = Math.Abs(twiceArea) / 2;
            polygon?.Dispose();
            try
            {
                polygon = new Polygon(TurnCorners());
                Shapes.Add(Shape.Polygon(polygon));
            }
            catch (Overlap2dException refusal)
            {
                Fault = refusal.Message;
            }
        }

        private void PrepareSegments()
        {
            Vec2[] corners = TurnCorners();
            for (int i = 1; i < corners.Length; i++)
            {
                if (corners[i] != corners[i - 1])
                {
                    Shapes.Add(Shape.Segment(corners[i - 1], corners[i]));
                }
            }
            Fault = Shapes.Count == 0 ? "it needs two different points" : null;
        }
    }
}
