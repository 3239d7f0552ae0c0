// A test double of the parts of UnityEngine that the package uses. What is public has Unity's
// signature; what is internal is for the tests. Like Unity, it works in floats.
using System;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y)
        {
            this.x = x;
            this.y = y;
        }

        public static Vector2 zero => new Vector2(0, 0);
        public static Vector2 one => new Vector2(1, 1);
        public float magnitude => (float)Math.Sqrt((x * x) + (y * y));

        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, Vector2 b) => new Vector2(a.x * b.x, a.y * b.y);
        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);

        public override string ToString() => $"({x:R}, {y:R})";
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 one => new Vector3(1, 1, 1);
        public float magnitude => Numeric.Length();

        internal N.Vector3 Numeric => new N.Vector3(x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Numeric + b.Numeric);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Numeric - b.Numeric);
        public static Vector3 operator *(Vector3 a, float d) => Of(a.Numeric * d);

        public override string ToString() => $"({x:R}, {y:R}, {z:R})";

        internal static Vector3 Of(N.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
    }

    public struct Vector4
    {
        public float x, y, z, w;
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public static Quaternion identity => Euler(0, 0, 0);

        // About z, then x, then y.
        public static Quaternion Euler(float x, float y, float z)
        {
            var q = N.Quaternion.CreateFromYawPitchRoll(
                y / Mathf.Rad2Deg, x / Mathf.Rad2Deg, z / Mathf.Rad2Deg);
            return new Quaternion { x = q.X, y = q.Y, z = q.Z, w = q.W };
        }
    }

    public struct Matrix4x4
    {
        // System.Numerics multiplies rows, so this is the transpose.
        internal N.Matrix4x4 Numeric;

        public static Matrix4x4 identity => Of(N.Matrix4x4.Identity);
        public Matrix4x4 inverse =>
            N.Matrix4x4.Invert(Numeric, out N.Matrix4x4 m) ? Of(m) : Of(default(N.Matrix4x4));

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) =>
            Of(rhs.Numeric * lhs.Numeric);

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => Of(
            N.Matrix4x4.CreateScale(s.Numeric) *
            N.Matrix4x4.CreateFromQuaternion(new N.Quaternion(q.x, q.y, q.z, q.w)) *
            N.Matrix4x4.CreateTranslation(pos.Numeric));

        public Vector4 GetRow(int index) => Row(N.Matrix4x4.Transpose(Numeric), index);
        public Vector4 GetColumn(int index) => Row(Numeric, index);

        public Vector3 MultiplyPoint(Vector3 point)
        {
            var v = N.Vector4.Transform(point.Numeric, Numeric);
            return new Vector3(v.X / v.W, v.Y / v.W, v.Z / v.W);
        }

        internal static Matrix4x4 Of(N.Matrix4x4 numeric) => new Matrix4x4 { Numeric = numeric };

        private static Vector4 Row(N.Matrix4x4 m, int index)
        {
            var v = N.Vector4.Transform(
                index == 0 ? N.Vector4.UnitX : index == 1 ? N.Vector4.UnitY
                : index == 2 ? N.Vector4.UnitZ : N.Vector4.UnitW, m);
            return new Vector4 { x = v.X, y = v.Y, z = v.Z, w = v.W };
        }
    }

    public struct Rect : IEquatable<Rect>
    {
        public Rect(float x, float y, float width, float height)
            : this(new Vector2(x, y), new Vector2(width, height))
        {
        }

        public Rect(Vector2 position, Vector2 size)
        {
            min = position;
            this.size = size;
        }

        public Vector2 min { get; }
        public Vector2 size { get; }
        public Vector2 max => min + size;
        public Vector2 center => min + (size * 0.5f);

        public static bool operator ==(Rect lhs, Rect rhs) => lhs.Equals(rhs);
        public static bool operator !=(Rect lhs, Rect rhs) => !lhs.Equals(rhs);

        public bool Equals(Rect other) =>
            (min - other.min).magnitude + (max - other.max).magnitude == 0;
        public override bool Equals(object obj) => obj is Rect && Equals((Rect)obj);
        public override int GetHashCode() => min.GetHashCode();
    }

    public struct Bounds
    {
        public Vector3 min { get; private set; }
        public Vector3 max { get; private set; }

        public void Encapsulate(Vector3 point) => SetMinMax(
            Vector3.Of(N.Vector3.Min(min.Numeric, point.Numeric)),
            Vector3.Of(N.Vector3.Max(max.Numeric, point.Numeric)));

        public void SetMinMax(Vector3 min, Vector3 max)
        {
            this.min = min;
            this.max = max;
        }
    }

    public struct Ray
    {
        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }

        public Vector3 GetPoint(float distance) => origin + (direction * distance);
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a)
        {
            this.r = r;
            this.g = g;
            this.b = b;
            this.a = a;
        }

        public static Color white => new Color(1, 1, 1, 1);
        public static Color black => new Color(0, 0, 0, 1);
        public static Color clear => new Color(0, 0, 0, 0);
        public static Color red => new Color(1, 0, 0, 1);
        public static Color green => new Color(0, 1, 0, 1);
        public static Color yellow => new Color(1, 0.92f, 0.016f, 1);

        public Color linear => new Color(Linear(r), Linear(g), Linear(b), a);

        // No test looks at hues.
        public static Color HSVToRGB(float H, float S, float V) => new Color(V, V, V, 1);

        public override string ToString() => $"RGBA({r}, {g}, {b}, {a})";

        private static float Linear(float gamma) =>
            gamma <= 0.04045f ? gamma / 12.92f : (float)Math.Pow((gamma + 0.055) / 1.055, 2.4);
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    }

    public struct Mathf
    {
        public const float Rad2Deg = 57.29578f;

        public static float Sin(float f) => (float)Math.Sin(f);
        public static float Cos(float f) => (float)Math.Cos(f);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    }
}
