using System;
using System.Runtime.CompilerServices;

namespace Overlap2d.Core
{
    /// <summary>Colliders meet only within a space: a plane, a display or a canvas.</summary>
    internal readonly struct SpaceKey : IEquatable<SpaceKey>
    {
        private readonly object owner;
        private readonly int number;

        private SpaceKey(object owner, int number)
        {
            this.owner = owner;
            this.number = number;
        }

        public bool Equals(SpaceKey other) => owner == other.owner && number == other.number;
        public override bool Equals(object obj) => obj is SpaceKey && Equals((SpaceKey)obj);
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(owner) ^ number;

        internal static SpaceKey Plane(bool xz) => new SpaceKey(null, xz ? -2 : -1);
        internal static SpaceKey Display(int index) => new SpaceKey(null, index);
        internal static SpaceKey Of(object owner) => new SpaceKey(owner, 0);
    }

    /// <summary>What the engine says of a collider in one frame.</summary>
    internal struct Reading
    {
        internal SpaceKey Space;

        /// <summary>Takes a stored position into the space, whose plane is XY.</summary>
        internal Affine Parent;

        /// <summary>The position as the engine stores it.</summary>
        internal Vec3 Stored;

        /// <summary>The object's own turn and scale; its origin is not used.</summary>
        internal Affine Own;

        internal Outline Outline;

        /// <summary>The outline is meant for the object's XZ plane.</summary>
        internal bool OnGround;

        internal Traits Traits;

        /// <summary>The nearest collider on a parent, or null.</summary>
        internal Actor Above;

        /// <summary>
        /// The object's axis for the outline's y. A sprite that was turned to lie on the ground
        /// has its XZ plane edge on, and means its XY.
        /// </summary>
        internal bool OutlineUsesZ => OnGround &&
            Math.Abs(Across.Cross(Seen(Own.Z))) >= 1e-3 * Math.Abs(Across.Cross(Seen(Own.Y)));

        internal Vec2 Across => Seen(Own.X);
        internal Vec2 Up => Seen(OutlineUsesZ ? Own.Z : Own.Y);

        /// <summary>Where the anchored position (0, 0) is, in the parent's coordinates.</summary>
        internal static Vec2 AnchorPoint(
            Vec2 parentLow, Vec2 parentSize, Vec2 anchorMin, Vec2 anchorMax, Vec2 pivot)
        {
            Vec2 span = anchorMax - anchorMin;
            return parentLow + new Vec2(
                parentSize.X * (anchorMin.X + (span.X * pivot.X)),
                parentSize.Y * (anchorMin.Y + (span.Y * pivot.Y)));
        }

        internal Vec2 Seen(Vec3 direction) => Parent.Direction(direction).Flat();
    }

    internal struct Traits
    {
        internal double Weight;
        internal double Reach;
        internal uint Layer;
        internal uint Mask;
        internal bool Pinned;
        internal bool Sensor;

        internal bool CanBePushed => !Pinned && !Sensor;

        internal bool Meets(Traits other) => (Layer & other.Mask) != 0 && (Mask & other.Layer) != 0;

        internal bool Is(Traits other) => Weight.Equals(other.Weight) && Reach == other.Reach &&
            Layer == other.Layer && Mask == other.Mask &&
            Pinned == other.Pinned && Sensor == other.Sensor;
    }
}
