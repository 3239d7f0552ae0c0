using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>A box whose shorter sides are half circles, under any scale.</summary>
    [AddComponentMenu("Overlap2d/Overlap Capsule")]
    public sealed class OverlapCapsule : OverlapCollider
    {
        [Tooltip("On a RectTransform, take its rectangle in place of Center and Size.")]
        [SerializeField] private bool fitRect = true;

        [SerializeField] private Vector2 center;
        [SerializeField] private Vector2 size = new Vector2(1, 2);

        public bool FitRect { get => fitRect; set => fitRect = value; }
        public Vector2 Center { get => center; set => center = value; }
        public Vector2 Size { get => size; set => size = value; }

        internal override bool FitsRect => fitRect && transform is RectTransform;
        internal override Outline Outline => BoxOr(center, size).Rounded(double.PositiveInfinity);
    }
}
