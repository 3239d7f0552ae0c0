using System.Linq;
using Overlap2d.Core;
using UnityEditor;
using UnityEngine;

namespace Overlap2d.Editing
{
    /// <summary>Scene handles that drag, add and remove the points of a polygon or edge.</summary>
    internal abstract class PointsEditor : Editor
    {
        // In shares of the size that Unity gives a handle there.
        private const float CornerSize = 0.05f, MiddleSize = 0.03f;

        private bool editing;
        private bool removing;

        public override void OnInspectorGUI()
        {
            if (GUILayout.Toggle(editing, "Edit Points", GUI.skin.button) != editing)
            {
                SetEditing(!editing);
            }
            if (editing)
            {
                EditorGUILayout.HelpBox(
                    "Drag a point to move it. Click the middle of a side to add one. Hold Ctrl " +
                    "(Cmd on a Mac) and click a point to remove it.", MessageType.None);
            }
            DrawDefaultInspector();
        }

        protected abstract void Store(Vector2[] points);

        protected void OnDisable()
        {
            if (editing)
            {
                SetEditing(false);
            }
        }

        protected void OnSceneGUI()
        {
            if (!editing)
            {
                return;
            }
            // A handle that is held must not turn into another.
            removing = GUIUtility.hotControl == 0 ? EditorGUI.actionKey : removing;
            var collider = (OverlapCollider)target;
            var corners = new Corners(
                collider.Read(new Lineage(collider.transform)),
                collider.transform.localToWorldMatrix.ToAffine());
            string change = removing ? OfferRemoval(corners) : OfferMoves(corners);
            if (change != null)
            {
                Undo.RecordObject(collider, change);
                Store(corners.Points.Select(Conversions.ToVector2).ToArray());
                PrefabUtility.RecordPrefabInstancePropertyModifications(collider);
            }
        }

        private static bool IsClicked(Vec3 place, float share)
        {
            Vector3 at = place.ToVector3();
            float size = share * HandleUtility.GetHandleSize(at);
            return Handles.Button(at, Quaternion.identity, size, 2 * size, Handles.DotHandleCap);
        }

        private static Vector3 UnitOf(Vec3 v) => v.Times(1 / v.Length()).ToVector3();

        // These two return the name of the change that the user made; or null.
        private static string OfferRemoval(Corners corners)
        {
            using (new Handles.DrawingScope(Color.red))
            {
                for (int i = 0; i < corners.Count && corners.CanRemove; i++)
                {
                    if (IsClicked(corners.PlaceOf(i), CornerSize))
                    {
                        corners.Remove(i);
                        return "Remove Point";
                    }
                }
            }
            return null;
        }

        private static string OfferMoves(Corners corners)
        {
            string change = null;
            using (new Handles.DrawingScope(Color.green))
            {
                for (int i = 0; i < corners.Count; i++)
                {
                    Vector3 at = corners.PlaceOf(i).ToVector3();
                    EditorGUI.BeginChangeCheck();
                    Vector3 to = Handles.Slider2D(
                        at, UnitOf(corners.Normal), UnitOf(corners.Across),
                        UnitOf(corners.Normal.Cross(corners.Across)),
                        CornerSize * HandleUtility.GetHandleSize(at), Handles.DotHandleCap,
                        Vector2.zero);
                    if (EditorGUI.EndChangeCheck())
                    {
                        corners.Drag(i, (to - at).ToVec3());
                        change = "Move Point";
                    }
                }
                for (int i = 0; i < corners.SideCount; i++)
                {
                    if (IsClicked(corners.MiddleOf(i), MiddleSize))
                    {
                        corners.Split(i);
                        return "Add Point";
                    }
                }
            }
            return change;
        }

        // The move tool would take the clicks that are meant for a point under it.
        private void SetEditing(bool on)
        {
            Tools.hidden = editing = on;
            SceneView.RepaintAll();
        }
    }
}
