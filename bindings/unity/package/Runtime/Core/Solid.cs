using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    /// <summary>An outline as the library takes it. It is made again only after a change.</summary>
    internal sealed class Solid : IDisposable
    {
        private Outline outline;
        private Stretch stretch;
        private Polygon polygon;
        private double unitArea;
        private double unitRadius;

        /// <summary>One, or the segments of an edge.</summary>
        internal List<Shape> Shapes { get; } = new List<Shape>(1);

        internal Vec2 Scale => stretch.Scale;
        internal double Degrees => stretch.After;
        internal bool IsFlat => stretch.IsFlat;

        /// <summary>Why the corners make no shape; or null.</summary>
        internal string Fault { get; private set; }

        /// <summary>The root of the area.</summary>
        internal double Size => Math.Sqrt(unitArea * stretch.Area);

        /// <summary>At least the distance of any point from the centre.</summary>
        internal double Radius => unitRadius * stretch.Largest;

        public void Dispose() => polygon?.Dispose();

        /// <summary>Takes where the outline's axes lie. Returns whether that changed it.</summary>
        internal bool Update(Outline given, Vec2 x, Vec2 y)
        {
            var now = new Stretch(x * given.Size.X, y * given.Size.Y);
            bool reshaped = given.Kind != outline.Kind || given.Corners != outline.Corners ||
                (now.Before != stretch.Before && Fault == null);
            bool changed = reshaped || !now.Is(stretch);
            outline = given;
            stretch = now;
            if (reshaped)
            {
                Reshape();
            }
            return changed;
        }

        private void Reshape()
        {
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
                Shapes.Add(box ? Shape.Box(default(Vec2), 1, 1, stretch.Before)
                    : Shape.Circle(default(Vec2), 1));
            }
        }

        // The library does not shear a shape, so the first turn goes into its corners.
        private Vec2[] TurnCorners()
        {
            double angle = stretch.Before * Math.PI / 180;
            var x = new Vec2(Math.Cos(angle), Math.Sin(angle));
            var y = new Vec2(-x.Y, x.X);
            Vec2[] corners = outline.Corners;
            var turned = new Vec2[corners.Length];
            unitRadius = 0;
            for (int i = 0; i < corners.Length; i++)
            {
                turned[i] = (x * corners[i].X) + (y * corners[i].Y);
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
