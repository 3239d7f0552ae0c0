using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>A box with its corners rounded off, as by CSS's border-radius.</summary>
    [AddComponentMenu("Overlap2d/Overlap Rounded Rect")]
    public sealed class OverlapRoundedRect : OverlapCollider
    {
        [Tooltip("On a RectTransform, take its rectangle in place of Center and Size.")]
        [SerializeField] private bool fitRect = true;

        [SerializeField] private Vector2 center;
        [SerializeField] private Vector2 size = new Vector2(1, 1);

        [Tooltip("Of the corners. More than half the shorter side counts as that half.")]
        [SerializeField, Min(0)] private float radius = 0.125f;

        public bool FitRect { get => fitRect; set => fitRect = value; }
        public Vector2 Center { get => center; set => center = value; }
        public Vector2 Size { get => size; set => size = value; }
        public float Radius { get => radius; set => radius = value; }

        internal override bool FitsRect => fitRect && transform is RectTransform;
        internal override Outline Outline => BoxOr(center, size).Rounded(radius);

        // The editor calls this when the component is added. UI is measured in far smaller units.
        private void Reset() => radius = FitsRect ? 12 : radius;
    }
}
