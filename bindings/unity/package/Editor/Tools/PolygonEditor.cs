using UnityEditor;
using UnityEngine;

namespace Overlap2d.Editing
{
    [CustomEditor(typeof(OverlapPolygon))]
    [CanEditMultipleObjects]
    internal sealed class PolygonEditor : PointsEditor
    {
        protected override void Store(Vector2[] points) => ((OverlapPolygon)target).Points = points;
    }
}
