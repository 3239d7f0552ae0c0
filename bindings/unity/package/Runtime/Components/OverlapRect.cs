using Overlap2d.Core;
using UnityEngine;

namespace Overlap2d
{
    /// <summary>The rectangle of the object's RectTransform, as it is in each frame.</summary>
    [AddComponentMenu("Overlap2d/Overlap Rect")]
    [RequireComponent(typeof(RectTransform))]
    public sealed class OverlapRect : OverlapCollider
    {
        internal override bool FitsRect => true;
        internal override Outline Outline => BoxOr(Vector2.zero, Vector2.zero);
    }
}
