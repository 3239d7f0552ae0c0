using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>How a shape A stands to a shape B. From Overlapping on, interiors meet.</summary>
    public enum Relation : byte
    {
        /// <summary>No common point.</summary>
        Disjoint = 0,
        /// <summary>Common points, but the interiors do not meet.</summary>
        Touching = 1,
        /// <summary>Neither covers the other.</summary>
        Overlapping = 2,
        /// <summary>A covers B.</summary>
        Contains = 3,
        /// <summary>B covers A.</summary>
        Within = 4,
        Equal = 5,
    }

    /// <summary>Where a point is. A segment's boundary is its ends, and a point has none.</summary>
    public enum Location : byte
    {
        Outside = 0,
        OnBoundary = 1,
        Inside = 2,
    }

    /// <summary>What two points, segments or triangles have in common.</summary>
    public readonly struct Intersection
    {
        private readonly NativeIntersection common;

        internal Intersection(NativeIntersection common)
        {
            this.common = common;
        }

        /// <summary>0 for nothing, 1 for a point, 2 for a segment, 3 to 6 for a polygon.</summary>
        public int Count => (int)common.Count;

        public double Area => common.Area;

        /// <summary>The corners, counter-clockwise. Each is the true corner, rounded.</summary>
        public unsafe Vec2 this[int index]
        {
            get
            {
                Require.Within(index, 0, Count - 1, nameof(index));
                NativeIntersection copy = common;
                return ((Vec2*)copy.Corners)[index];
            }
        }
    }

    /// <summary>A closest pair of points; a common point twice, if there is one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Distance
    {
        /// <summary>0 exactly when the shapes have a common point.</summary>
        public readonly double Length;
        public readonly Vec2 OnA;
        public readonly Vec2 OnB;
    }

    /// <summary>The way out for A. All zero exactly when the interiors do not meet.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Penetration
    {
        /// <summary>The interiors of a.Moved(Move) and B do not meet.</summary>
        public readonly Vec2 Move;
        /// <summary>Of the move, as a unit vector.</summary>
        public readonly Vec2 Direction;
        public readonly double Depth;
    }

    /// <summary>The first point of a ray or segment that is in a shape; grazing counts.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Hit
    {
        internal readonly byte Found;
        /// <summary>From the start, as a length.</summary>
        public readonly double Distance;
        public readonly Vec2 Point;
        /// <summary>A unit vector out of the shape; zero if the start is in or on it.</summary>
        public readonly Vec2 Normal;
    }

    /// <summary>A point of each shape. Moving A out by the depth brings them together.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ManifoldPoint
    {
        public readonly Vec2 OnA;
        public readonly Vec2 OnB;
        public readonly double Depth;
    }

    /// <summary>The contact points of shapes that touch or overlap.</summary>
    public readonly struct Manifold
    {
        private readonly NativeManifold values;

        internal Manifold(NativeManifold native)
        {
            values = native;
        }

        /// <summary>0 if they have no common point; 2 where edges lie along each other.</summary>
        public int Count => (int)values.Count;

        /// <summary>The way out for A, as a unit vector.</summary>
        public Vec2 Normal => values.Normal;

        /// <summary>The deeper one is first.</summary>
        public unsafe ManifoldPoint this[int index]
        {
            get
            {
                Require.Within(index, 0, Count - 1, nameof(index));
                NativeManifold copy = values;
                return ((ManifoldPoint*)copy.Points)[index];
            }
        }
    }

    /// <summary>
    /// The first touch that blocks a move. If the interiors meet at the start, it is all zero.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Impact
    {
        internal readonly byte Found;
        /// <summary>Of the move that can be made; 1 if nothing is in the way.</summary>
        public readonly double Fraction;
        /// <summary>That part. After Moved by it, the interiors still do not meet.</summary>
        public readonly Vec2 Move;
        public readonly Vec2 Point;
        /// <summary>A unit vector out of the obstacle.</summary>
        public readonly Vec2 Normal;
    }
}
