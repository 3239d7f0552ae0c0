using System;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>A point or a direction in an audited scene.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3
    {
        public readonly double X;
        public readonly double Y;
        public readonly double Z;

        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X:R}, {Y:R}, {Z:R})");
    }
}
