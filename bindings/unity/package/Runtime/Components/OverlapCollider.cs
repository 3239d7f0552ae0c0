using System.Collections.Generic;
using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>A shape that takes part in a world for as long as it is enabled.</summary>
    [DisallowMultipleComponent]
    public abstract partial class OverlapCollider : OverlapEventSource
    {
        private readonly Actor actor;
        private readonly LinkedListNode<OverlapCollider> entry;

        [Tooltip("Leave empty for the nearest world among the parents, else any world.")]
        [SerializeField] private OverlapWorld world;

        [Tooltip("Not used on a canvas.")]
        [SerializeField] private OverlapPlane plane = OverlapPlane.XY;

        [Tooltip("Pushes others, but is never pushed.")]
        [SerializeField] private bool pinned;

        [Tooltip("Has events, but neither pushes nor is pushed.")]
        [SerializeField] private bool sensor;

        [Tooltip("The heavier of two colliders moves less.")]
        [SerializeField, Min(0.001f)] private float weight = 1;

        [Tooltip("Two colliders meet only if each lists the other's layer.")]
        [SerializeField] private LayerMask collidesWith = -1;

        [Tooltip("In Follow, the farthest that it may be from home, in canvas or world units.")]
        [SerializeField, Min(0)] private float reach = float.PositiveInfinity;

        private Lineage lineage;
        [System.NonSerialized] private int lineageVersion = -1;

        internal OverlapCollider()
        {
            actor = new Actor(new Puppet(this));
            entry = new LinkedListNode<OverlapCollider>(this);
        }

        /// <summary>The one that it is in. Set null to have it found again.</summary>
        public OverlapWorld World
        {
            get => WorldOr(Registry.Fallback, CurrentLineage);
            set
            {
                if (world != value)
                {
                    Registry.NoteChange();
                }
                world = value;
            }
        }

        public OverlapPlane Plane { get => plane; set => plane = value; }
        public bool Pinned { get => pinned; set => pinned = value; }
        public bool Sensor { get => sensor; set => sensor = value; }
        public float Weight { get => weight; set => weight = value; }
        public LayerMask CollidesWith { get => collidesWith; set => collidesWith = value; }
        public float Reach { get => reach; set => reach = value; }

        /// <summary>
        /// Where it was put, before Follow moved it aside: an anchored position for UI, otherwise
        /// a local one. Setting this sets that position.
        /// </summary>
        public Vector3 Home
        {
            get
            {
                actor.Observe(Placement.Read(transform));
                return actor.Home.ToVector3();
            }
            set => actor.Resettle(value.ToVec3());
        }

        /// <summary>Where the last frame's push is taking it, in the coordinates of Home.</summary>
        public Vector3 Target => (actor.Member != null && actor.Member.IsFree
            ? actor.Member.Target : Placement.Read(transform)).ToVector3();

        /// <summary>It has had more entries than exits.</summary>
        public bool IsOverlapping => actor.ContactCount > 0;

        /// <summary>
        /// False while there is no place for it on screen and in reach, and others pass through it.
        /// </summary>
        public bool HasRoom => !actor.IsUnplaced;

        internal abstract Outline Outline { get; }
        internal Actor Actor => actor;

        /// <summary>Its box is that of its RectTransform, which is on the object's XY.</summary>
        internal virtual bool FitsRect => false;

        internal Lineage CurrentLineage
        {
            get
            {
                // Unity tells of a new parent only while the collider is running.
                if (lineageVersion != Registry.Version || entry.List == null)
                {
                    lineage = new Lineage(transform);
                    lineageVersion = Registry.Version;
                }
                return lineage;
            }
        }

        private bool IsXZ => plane == OverlapPlane.XZ;

        internal static OverlapCollider Of(Actor actor) => ((Puppet)actor.Puppet).Collider;

        internal OverlapWorld WorldOr(OverlapWorld fallback, Lineage above) =>
            world != null ? world : above.World != null ? above.World : fallback;

        internal Outline BoxOr(Vector2 center, Vector2 size)
        {
            if (!FitsRect)
            {
                return Outline.Box(center.ToVec2(), size.ToVec2());
            }
            Rect rect = ((RectTransform)transform).rect;
            return Outline.Box(rect.min.ToVec2() + (rect.size.ToVec2() * 0.5), rect.size.ToVec2());
        }

        internal Reading Read(Lineage above) => new Reading
        {
            Space = above.SpaceOf(IsXZ),
            Parent = above.FrameOf(transform, IsXZ),
            Stored = Placement.Read(transform),
            Own = transform.LocalAffine(),
            Outline = Outline,
            OnGround = IsXZ && !above.IsOnCanvas && !FitsRect,
            Above = above.Above != null ? above.Above.actor : null,
            Traits = new Traits
            {
                Weight = weight,
                Reach = reach,
                Layer = 1u << gameObject.layer,
                Mask = unchecked((uint)collidesWith.value),
                Pinned = pinned || this is OverlapEdge,
                Sensor = sensor,
            },
        };

        private void OnEnable() => Registry.Add(entry);
        private void OnDisable() => Registry.Remove(entry);
        private void OnTransformParentChanged() => ForgetLineage();
        private void OnCanvasHierarchyChanged() => ForgetLineage();

        // Its world must hear too, or queries would go by its old parents.
        private void ForgetLineage()
        {
            lineageVersion = -1;
            Registry.NoteChange();
        }

        // If the collider had this interface, users' assemblies would have to reference the core.
        private sealed class Puppet : IPuppet
        {
            internal Puppet(OverlapCollider collider)
            {
                Collider = collider;
            }

            public bool IsLive => Collider != null && Collider.entry.List != null;

            internal OverlapCollider Collider { get; }

            public Vec3 Store(Vec3 position)
            {
                Placement.Write(Collider.transform, position.ToVector3());
                return Placement.Read(Collider.transform);
            }

            public Room MeasureRoom() => Collider.CurrentLineage.RoomOf(
                Collider.transform, Collider.IsXZ, Collider.World.BoundingCamera);

            public void Complain(string fault) => Debug.LogError(
                $"The {Collider.GetType().Name} on \"{Collider.name}\" is left out: {fault}.",
                Collider);
        }
    }
}
