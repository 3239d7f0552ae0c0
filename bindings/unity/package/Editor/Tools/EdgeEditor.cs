using UnityEditor;
using UnityEngine;

namespace Overlap2d.Editing
{
    [CustomEditor(typeof(OverlapEdge))]
    [CanEditMultipleObjects]
    internal sealed class EdgeEditor : PointsEditor
    {
        protected override void Store(Vector2[] points) => ((OverlapEdge)target).Points = points;
    }
}
