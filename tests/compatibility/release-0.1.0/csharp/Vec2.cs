using System;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>A point or a move in the plane, with y up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec2 : IEquatable<Vec2>
    {
        public readonly double X;
        public readonly double Y;

        public Vec2(double x, double y)
        {
            X = x;
            Y = y;
        }

        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);
        public static Vec2 operator -(Vec2 a) => new Vec2(-a.X, -a.Y);
        public static Vec2 operator *(Vec2 a, double by) => new Vec2(a.X * by, a.Y * by);
        public static bool operator ==(Vec2 a, Vec2 b) => a.X == b.X && a.Y == b.Y;
        public static bool operator !=(Vec2 a, Vec2 b) => !(a == b);

        public bool Equals(Vec2 other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override bool Equals(object obj) => obj is Vec2 && Equals((Vec2)obj);

        // Adding zero gives -0 the hash of 0, which it equals.
        public override int GetHashCode() =>
            unchecked(((X + 0.0).GetHashCode() * 31) + (Y + 0.0).GetHashCode());

        public override string ToString() => FormattableString.Invariant($"({X:R}, {Y:R})");
    }
}
