using System;

namespace Overlap2d.Core
{
    /// <summary>
    /// A transform in doubles: where it takes each axis, and the origin. Products of these have
    /// none of the noise of the engine's float matrices.
    /// </summary>
    internal readonly struct Affine
    {
        internal readonly Vec3 X;
        internal readonly Vec3 Y;
        internal readonly Vec3 Z;
        internal readonly Vec3 Origin;

        internal Affine(Vec3 x, Vec3 y, Vec3 z, Vec3 origin)
        {
            X = x;
            Y = y;
            Z = z;
            Origin = origin;
        }

        /// <summary>Makes the XZ plane the XY plane.</summary>
        internal static Affine SwapYZ =>
            new Affine(new Vec3(1, 0, 0), new Vec3(0, 0, 1), new Vec3(0, 1, 0), default(Vec3));

        internal bool HasInverse =>
            Math.Abs(X.Dot(Y.Cross(Z))) > 1e-6 * X.Length() * Y.Length() * Z.Length();

        internal static Affine Scaling(double by, Vec2 thenMove = default(Vec2)) => new Affine(
            new Vec3(by, 0, 0), new Vec3(0, by, 0), new Vec3(0, 0, by),
            new Vec3(thenMove.X, thenMove.Y, 0));

        /// <summary>Scales, turns by the quaternion (vector, real), then moves.</summary>
        internal static Affine Of(Vec3 move, Vec3 vector, double real, Vec3 scale) => new Affine(
            Turn(new Vec3(scale.X, 0, 0), vector, real),
            Turn(new Vec3(0, scale.Y, 0), vector, real),
            Turn(new Vec3(0, 0, scale.Z), vector, real),
            move);

        internal Vec3 Direction(Vec3 v) => X.Times(v.X).Plus(Y.Times(v.Y)).Plus(Z.Times(v.Z));
        internal Vec3 Point(Vec3 p) => Direction(p).Plus(Origin);

        internal Affine After(Affine inner) => new Affine(
            Direction(inner.X), Direction(inner.Y), Direction(inner.Z), Point(inner.Origin));

        internal Affine Moved(Vec3 by) => new Affine(X, Y, Z, Origin.Plus(by));

        internal Affine Plus(Affine other, double times) => new Affine(
            X.Plus(other.X.Times(times)), Y.Plus(other.Y.Times(times)),
            Z.Plus(other.Z.Times(times)), Origin.Plus(other.Origin.Times(times)));

        /// <summary>The direction that this takes to the move. It must have an inverse.</summary>
        internal Vec3 Unapply(Vec3 move) =>
            new Vec3(move.Dot(Y.Cross(Z)), move.Dot(Z.Cross(X)), move.Dot(X.Cross(Y)))
                .Times(1 / X.Dot(Y.Cross(Z)));

        /// <summary>The direction that this takes to the move, with no change of depth.</summary>
        internal Vec3 Undo(Vec2 move)
        {
            var across = new Vec3(X.X, Y.X, Z.X);
            var up = new Vec3(X.Y, Y.Y, Z.Y);
            var deep = new Vec3(X.Z, Y.Z, Z.Z);
            Vec3 normal = across.Cross(up);
            // Flat objects often have a depth scale of 0. The shortest direction does for them.
            double volume = normal.Dot(deep);
            if (volume * volume <= 1e-12 * normal.Dot(normal) * deep.Dot(deep))
            {
                deep = normal;
            }
            return up.Cross(deep).Times(move.X).Plus(deep.Cross(across).Times(move.Y))
                .Times(1 / normal.Dot(deep));
        }

        private static Vec3 Turn(Vec3 v, Vec3 vector, double real)
        {
            // A float quaternion's length is only near 1.
            Vec3 twice = vector.Cross(v).Times(2 / (vector.Dot(vector) + (real * real)));
            return v.Plus(twice.Times(real)).Plus(vector.Cross(twice));
        }
    }
}
