using System.Collections.Generic;
using System.Linq;

namespace Overlap2d.Core
{
    /// <summary>The points of a polygon or an edge, as handles show and change them.</summary>
    internal sealed class Corners
    {
        private readonly List<Vec2> points;
        private readonly bool repeatsFirst;
        private readonly bool isRing;
        private readonly Vec3 origin;

        /// <summary>The frame takes the object's coordinates to the world.</summary>
        internal Corners(Reading reading, Affine frame)
        {
            points = reading.Outline.Corners.ToList();
            // A ring that ends with its first point has one handle for both, and so stays closed.
            repeatsFirst = points.Count > 3 && points[0] == points[points.Count - 1];
            points.RemoveRange(points.Count - (repeatsFirst ? 1 : 0), repeatsFirst ? 1 : 0);
            isRing = repeatsFirst || !reading.Outline.IsOpen;
            origin = frame.Origin;
            Across = frame.X;
            Up = reading.OutlineUsesZ ? frame.Z : frame.Y;
        }

        internal Vec3 Across { get; }
        internal Vec3 Up { get; }
        internal Vec3 Normal => Across.Cross(Up);

        /// <summary>Of handles. With no plane to drag them in, there are none.</summary>
        internal int Count => Normal.Dot(Normal) > 0 ? points.Count : 0;

        internal int SideCount => Count < 2 ? 0 : isRing ? Count : Count - 1;
        internal bool CanRemove => points.Count > (isRing ? 3 : 2);
        internal IEnumerable<Vec2> Points => points.Concat(points.Take(repeatsFirst ? 1 : 0));

        internal Vec3 PlaceOf(int corner) => InWorld(points[corner]);
        internal Vec3 MiddleOf(int side) => InWorld(Middle(side));

        /// <summary>By the part of a move in the world that lies in the outline's plane.</summary>
        internal void Drag(int corner, Vec3 move) =>
            points[corner] += new Affine(Across, Up, Normal, origin).Unapply(move).Flat();

        internal void Split(int side) => points.Insert(side + 1, Middle(side));
        internal void Remove(int corner) => points.RemoveAt(corner);

        private Vec2 Middle(int side) => (points[side] + points[(side + 1) % points.Count]) * 0.5;
        private Vec3 InWorld(Vec2 at) => origin.Plus(Across.Times(at.X)).Plus(Up.Times(at.Y));
    }
}
