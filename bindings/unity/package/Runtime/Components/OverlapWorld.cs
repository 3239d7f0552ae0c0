using System;
using System.Diagnostics.CodeAnalysis;
using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>
    /// Finds overlaps and pushes colliders apart, after other scripts' LateUpdate. It uses neither
    /// physics nor scaled time, so it works while the game is paused.
    /// </summary>
    [AddComponentMenu("Overlap2d/Overlap World")]
    [DefaultExecutionOrder(10000)]
    [DisallowMultipleComponent]
    [SuppressMessage("Design", "CA1001", Justification = "OnDisable disposes the stage.")]
    public sealed class OverlapWorld : OverlapEventSource
    {
        [Tooltip("Push Apart leaves colliders where they end up. Follow takes them back.")]
        [SerializeField] private OverlapMode mode = OverlapMode.PushApart;

        [Tooltip("The fastest that a collider is pushed.")]
        [SerializeField, Min(0)] private float speed = 5;

        [Tooltip("Seconds are unscaled. A collider's size is the root of its area.")]
        [SerializeField] private OverlapSpeedUnit speedUnit = OverlapSpeedUnit.SizesPerSecond;

        [Tooltip("The least distance between colliders, in canvas or world units.")]
        [SerializeField, Min(0)] private float gap;

        [Tooltip("The axes along which to push. On the XZ plane, Y means Z.")]
        [SerializeField] private PushAxes axes = PushAxes.Both;

        [Tooltip("Keep colliders within their canvas, or else the camera's view.")]
        [SerializeField] private bool keepOnScreen;

        [Tooltip("The least distance from the screen's edge, in canvas or world units.")]
        [SerializeField] private float screenMargin;

        [Tooltip("For colliders that are not on a canvas. Leave empty for the main camera.")]
        [SerializeField] private Camera viewCamera;

        [Tooltip("On a locked axis, colliders keep the order of their homes.")]
        [SerializeField] private bool keepOrder;

        [Tooltip("In Follow, colliders move with their homes, and Speed limits only moving aside.")]
        [SerializeField] private bool ride = true;

        [Tooltip("Scales the most work that a frame does. The rest goes on in later frames.")]
        [SerializeField, Min(0.01f)] private float effort = 1;

        private Stage stage;
        [NonSerialized] private int shownAt;

        public OverlapMode Mode { get => mode; set => mode = value; }
        public float Speed { get => speed; set => speed = value; }
        public OverlapSpeedUnit SpeedUnit { get => speedUnit; set => speedUnit = value; }
        public float Gap { get => gap; set => gap = value; }
        public PushAxes Axes { get => axes; set => axes = value; }
        public bool KeepOnScreen { get => keepOnScreen; set => keepOnScreen = value; }
        public float ScreenMargin { get => screenMargin; set => screenMargin = value; }
        public Camera ViewCamera { get => viewCamera; set => viewCamera = value; }
        public bool KeepOrder { get => keepOrder; set => keepOrder = value; }
        public bool Ride { get => ride; set => ride = value; }
        public float Effort { get => effort; set => effort = value; }

        /// <summary>As of the last frame, nothing will move until something is changed.</summary>
        public bool IsSettled => stage != null && stage.IsSettled;

        internal bool IsAutomatic { get; private set; }

        internal Camera BoundingCamera =>
            !keepOnScreen ? null : viewCamera != null ? viewCamera : Camera.main;

        private Rules Rules => new Rules
        {
            Pushes = mode != OverlapMode.EventsOnly,
            Follows = mode == OverlapMode.Follow,
            Speed = speed,
            SpeedIsInSizes = speedUnit == OverlapSpeedUnit.SizesPerSecond,
            SpeedIsPerFrame = speedUnit == OverlapSpeedUnit.UnitsPerFrame,
            Seconds = Time.unscaledDeltaTime,
            Gap = gap,
            Axes = axes,
            KeepsOrder = keepOrder,
            Rides = ride,
            Effort = effort,
            Bounded = keepOnScreen,
            Margin = screenMargin,
        };

        /// <summary>For queries of the colliders that are on a plane.</summary>
        public OverlapSpace On(OverlapPlane plane) => new OverlapSpace(this, null, plane);

        /// <summary>For queries of the colliders in a canvas's space.</summary>
        public OverlapSpace On(Canvas canvas) => canvas != null
            ? new OverlapSpace(this, canvas, OverlapPlane.XY)
            : throw new ArgumentNullException(nameof(canvas));

        /// <summary>
        /// Has queries see what has changed in its colliders since the last frame. It pushes none,
        /// and raises no event.
        /// </summary>
        public void SyncTransforms()
        {
            if (stage == null)
            {
                return;
            }
            try
            {
                ShowColliders();
                stage.Load(Rules);
            }
            catch (DllNotFoundException missing)
            {
                GiveUp(missing);
            }
        }

        /// <summary>Null if it is off, or has no collider there.</summary>
        internal Probe ProbeOf(SpaceKey key)
        {
            if (shownAt != Registry.Version)
            {
                SyncTransforms();
            }
            return stage?.Find(key)?.Probe;
        }

        /// <summary>Reads one of its colliders anew. Null if that takes no part.</summary>
        internal Probe ProbeFor(OverlapCollider collider, out Member member)
        {
            Reading reading = collider.Read(collider.CurrentLineage);
            member = shownAt != Registry.Version ? null
                : stage?.Find(reading.Space)?.Reload(collider.Actor, ref reading, Rules);
            if (member == null)
            {
                SyncTransforms();
                member = stage?.Find(reading.Space).MemberOf(collider.Actor);
            }
            return member != null && member.TakesPart ? stage.Find(reading.Space).Probe : null;
        }

        internal static void MakeAutomatic()
        {
            var holder = new GameObject("Overlap World (automatic)");
            DontDestroyOnLoad(holder);
            holder.AddComponent<OverlapWorld>().IsAutomatic = true;
        }

        private void Awake() => Registry.Add(this);
        private void OnDestroy() => Registry.Remove(this);

        private void OnEnable()
        {
            // Awake is not called again after scripts are reloaded.
            Registry.Add(this);
            stage = new Stage(Tell, TellOfRoom);
        }

        private void OnDisable()
        {
            stage.Dispose();
            Registry.FinishLater(stage.Book);
            stage = null;
        }

        private void LateUpdate()
        {
            Registry.FinishContacts();
            // Layout groups would otherwise place their children after this, and undo it.
            if (HasColliderOnCanvas())
            {
                Canvas.ForceUpdateCanvases();
            }
            try
            {
                Advance();
            }
            catch (DllNotFoundException missing)
            {
                GiveUp(missing);
            }
        }

        private void GiveUp(DllNotFoundException missing)
        {
            Debug.LogError($"Overlap2d's native library did not load: {missing.Message}", this);
            enabled = false;
        }

        private void Tell(ContactPhase phase, Meeting meeting)
        {
            OverlapCollider.Of(meeting.A).Raise(phase, meeting);
            OverlapCollider.Of(meeting.B).Raise(phase, meeting.Reversed);
            Raise(phase, meeting);
        }

        private void TellOfRoom(Actor actor)
        {
            OverlapCollider collider = OverlapCollider.Of(actor);
            collider.RaiseRoom(collider, actor.IsHidden);
            RaiseRoom(collider, actor.IsHidden);
        }

        private bool HasColliderOnCanvas()
        {
            OverlapWorld fallback = Registry.Fallback;
            foreach (OverlapCollider collider in Registry.Colliders)
            {
                Lineage lineage = collider.CurrentLineage;
                if (lineage.IsOnCanvas && collider.WorldOr(fallback, lineage) == this)
                {
                    return true;
                }
            }
            return false;
        }

        private void Advance()
        {
            // A handler of a late exit may have disabled this.
            if (stage != null)
            {
                ShowColliders();
                stage.Advance(Rules);
            }
        }

        private void ShowColliders()
        {
            OverlapWorld fallback = Registry.Fallback;
            foreach (OverlapCollider collider in Registry.Colliders)
            {
                Lineage lineage = collider.CurrentLineage;
                if (collider.WorldOr(fallback, lineage) == this && !lineage.IsHidden)
                {
                    Reading reading = collider.Read(lineage);
                    stage.See(collider.Actor, ref reading);
                }
            }
            shownAt = Registry.Version;
        }
    }
}
