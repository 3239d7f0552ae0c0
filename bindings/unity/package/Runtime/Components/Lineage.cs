using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>What is above a collider, and the space that this puts it in.</summary>
    internal readonly struct Lineage
    {
        internal readonly OverlapWorld World;
        internal readonly OverlapCollider Above;
        private readonly Canvas own;
        private readonly Canvas nearest;
        private readonly Canvas root;

        internal Lineage(Transform transform)
        {
            transform.TryGetComponent(out World);
            transform.TryGetComponent(out own);
            Above = null;
            nearest = root = null;
            for (Transform parent = transform.parent; parent != null; parent = parent.parent)
            {
                if (World == null)
                {
                    parent.TryGetComponent(out World);
                }
                if (Above == null && parent.TryGetComponent(out OverlapCollider found) &&
                    found.enabled)
                {
                    Above = found;
                }
                if (parent.TryGetComponent(out Canvas canvas))
                {
                    nearest = nearest != null ? nearest : canvas;
                    root = canvas;
                }
            }
        }

        internal bool IsOnCanvas => root != null;

        /// <summary>To disable a canvas is a common way to hide what is on it.</summary>
        internal bool IsHidden =>
            (own != null && !own.enabled) || (IsOnCanvas && !(root.enabled && nearest.enabled));

        private bool IsOnScreen => IsOnCanvas && root.renderMode != RenderMode.WorldSpace;

        /// <summary>The coordinates in which the transform stores its position.</summary>
        internal Affine FrameOf(Transform transform, bool xz)
        {
            // A canvas's own transform is left out, since its camera moves it.
            Transform top = IsOnCanvas ? root.transform : null;
            var frame = Affine.Scaling(1, Placement.OriginOf(transform));
            for (Transform up = transform.parent; up != top && up != null; up = up.parent)
            {
                frame = up.LocalAffine().After(frame);
            }
            return IsOnScreen
                ? Affine.Scaling(root.scaleFactor, root.pixelRect.center.ToVec2()).After(frame)
                : xz && !IsOnCanvas ? Affine.SwapYZ.After(frame) : frame;
        }

        internal SpaceKey SpaceOf(bool xz) => IsOnCanvas ? SpaceOfRoot(root) : SpaceKey.Plane(xz);

        /// <summary>That of the colliders on a canvas, which may be a nested one.</summary>
        internal static SpaceKey SpaceOn(Canvas canvas)
        {
            var above = new Lineage(canvas.transform);
            return SpaceOfRoot(above.IsOnCanvas ? above.root : canvas);
        }

        private static SpaceKey SpaceOfRoot(Canvas root)
        {
            if (root.renderMode == RenderMode.WorldSpace)
            {
                return SpaceKey.Of(root);
            }
            Camera camera =
                root.renderMode == RenderMode.ScreenSpaceCamera ? root.worldCamera : null;
            if (camera == null)
            {
                return SpaceKey.Display(root.targetDisplay);
            }
            bool fillsDisplay = camera.targetTexture == null && camera.rect == new Rect(0, 0, 1, 1);
            return fillsDisplay ? SpaceKey.Display(camera.targetDisplay) : SpaceKey.Of(camera);
        }

        /// <summary>A plane is taken at the transform's depth. The camera may be null.</summary>
        internal Room RoomOf(Transform transform, bool xz, Camera camera)
        {
            if (IsOnCanvas)
            {
                Rect rect = IsOnScreen ? root.pixelRect : ((RectTransform)root.transform).rect;
                return new Room(
                    rect.min.ToVec2(), rect.max.ToVec2(), IsOnScreen ? root.scaleFactor : 1);
            }
            if (camera == null)
            {
                return Room.Boundless;
            }
            Matrix4x4 clip = camera.projectionMatrix * camera.worldToCameraMatrix;
            Vector3 at = transform.position;
            return Room.InView(
                OnPlane(clip.GetRow(0), xz, at), OnPlane(clip.GetRow(1), xz, at),
                OnPlane(clip.GetRow(3), xz, at));
        }

        private static Vec3 OnPlane(Vector4 row, bool xz, Vector3 at) => xz
            ? new Vec3(row.x, row.z, ((double)row.y * at.y) + row.w)
            : new Vec3(row.x, row.y, ((double)row.z * at.z) + row.w);
    }
}
