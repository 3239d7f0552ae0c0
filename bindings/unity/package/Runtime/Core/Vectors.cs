using System;

namespace Overlap2d.Core
{
    internal static class Vectors
    {
        internal static Vec3 Plus(this Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        internal static Vec3 Times(this Vec3 a, double by) =>
            new Vec3(a.X * by, a.Y * by, a.Z * by);
        internal static Vec2 Flat(this Vec3 a) => new Vec2(a.X, a.Y);

        internal static double Dot(this Vec3 a, Vec3 b) => (a.X * b.X) + (a.Y * b.Y) + (a.Z * b.Z);

        internal static double Length(this Vec3 a) => Math.Sqrt(a.Dot(a));

        internal static Vec3 Cross(this Vec3 a, Vec3 b) => new Vec3(
            (a.Y * b.Z) - (a.Z * b.Y), (a.Z * b.X) - (a.X * b.Z), (a.X * b.Y) - (a.Y * b.X));

        internal static double Dot(this Vec2 a, Vec2 b) => (a.X * b.X) + (a.Y * b.Y);
        internal static double Cross(this Vec2 a, Vec2 b) => (a.X * b.Y) - (a.Y * b.X);
        internal static double Length(this Vec2 a) => Math.Sqrt(a.Dot(a));

        internal static Vec2 Turned(this Vec2 a, double degrees)
        {
            double angle = degrees * Math.PI / 180;
            var x = new Vec2(Math.Cos(angle), Math.Sin(angle));
            return (x * a.X) + (new Vec2(-x.Y, x.X) * a.Y);
        }

        internal static bool IsFinite(this Vec2 a) => IsFinite(a.X) && IsFinite(a.Y);
        internal static bool IsFinite(this Vec3 a) => a.Flat().IsFinite() && IsFinite(a.Z);
        internal static bool IsFinite(double value) => Math.Abs(value) <= double.MaxValue;

        /// <summary>NaN becomes the low end.</summary>
        internal static double Clamp(double value, double low, double high) =>
            value > low ? Math.Min(value, high) : low;
    }
}
