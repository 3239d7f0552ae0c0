using System;
using System.Runtime.InteropServices;

namespace Overlap2d
{
    /// <summary>Names a body in its world, which never reuses it. The default is none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Body : IEquatable<Body>
    {
        internal readonly ulong Id;

        internal Body(ulong id)
        {
            Id = id;
        }

        public bool IsNone => Id == 0;

        public static bool operator ==(Body a, Body b) => a.Id == b.Id;
        public static bool operator !=(Body a, Body b) => a.Id != b.Id;

        public bool Equals(Body other) => Id == other.Id;
        public override bool Equals(object obj) => obj is Body && Equals((Body)obj);
        public override int GetHashCode() => Id.GetHashCode();
        public override string ToString() => $"body {Id:x}";
    }

    /// <summary>Start from the constructor that takes a shape, which sets the defaults.</summary>
    public struct BodySettings
    {
        /// <summary>Has area, or is a pinned segment. It is scaled, turned, then moved.</summary>
        public Shape Shape;
        public Vec2 Position;
        public double Degrees;
        /// <summary>(1, 1); negative mirrors.</summary>
        public Vec2 Scale;
        /// <summary>1; a heavier body moves less, and is given up later.</summary>
        public double Weight;
        /// <summary>1; its share of the options' MaxStep.</summary>
        public double Pace;
        /// <summary>1. Bodies meet if each one's mask has a bit of the other's layer.</summary>
        public uint Layer;
        /// <summary>All bits.</summary>
        public uint Mask;
        /// <summary>Is never pushed.</summary>
        public bool Pinned;
        /// <summary>Has contacts, but neither pushes nor is pushed.</summary>
        public bool Sensor;
        /// <summary>Comes back in contacts.</summary>
        public ulong User;

        // Null is infinite, so that settings made with no constructor have no limit either.
        private double? reach;

        public BodySettings(Shape shape, Vec2 position = default(Vec2))
            : this(shape, NativeBodySettings.Defaults())
        {
            Position = position;
        }

        internal BodySettings(Shape shape, NativeBodySettings native)
        {
            Shape = shape;
            Position = native.Position;
            Degrees = native.Degrees;
            Scale = native.Scale;
            Weight = native.Weight;
            Pace = native.Pace;
            Layer = native.Layer;
            Mask = native.Mask;
            Pinned = native.Pinned != 0;
            Sensor = native.Sensor != 0;
            User = native.User;
            reach = null;
            Reach = native.Reach;
        }

        /// <summary>The farthest that it may be from home; infinity.</summary>
        public double Reach
        {
            get => reach ?? double.PositiveInfinity;
            set => reach = double.IsPositiveInfinity(value) ? (double?)null : value;
        }

        /// <summary>All but the shape, which has to be lent.</summary>
        internal unsafe NativeBodySettings ToNative() => new NativeBodySettings
        {
            Size = (IntPtr)sizeof(NativeBodySettings),
            Position = Position,
            Degrees = Degrees,
            Scale = Scale,
            Weight = Weight,
            Pace = Pace,
            Layer = Layer,
            Mask = Mask,
            Pinned = Convert.ToByte(Pinned),
            Sensor = Convert.ToByte(Sensor),
            User = User,
            Reach = Reach,
        };
    }

    public enum ContactPhase
    {
        Begin = 0,
        Stay = 1,
        End = 2,
    }

    /// <summary>
    /// Two bodies whose interiors meet, or met at the last update. A is the same of the two
    /// throughout. At the end, either may have been removed.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Contact
    {
        public readonly Body A;
        public readonly Body B;
        public readonly ulong UserA;
        public readonly ulong UserB;
        /// <summary>The way out for A; zero at the end.</summary>
        public readonly Vec2 Normal;
        public readonly double Depth;
        public readonly ContactPhase Phase;
    }

    /// <summary>What a sliding body ran into.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct SlideTouch
    {
        public readonly Body Body;
        public readonly Vec2 Point;
        /// <summary>A unit vector out of that body.</summary>
        public readonly Vec2 Normal;
    }
}
