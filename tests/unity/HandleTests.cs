using System;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    internal static class HandleTests
    {
        private static Editor Inspector;

        public static void APointIsDraggedAddedAndRemovedEachWithUndo()
        {
            Play(false);
            OverlapPolygon shape = Put<OverlapPolygon>("shape", 10, 0);
            shape.Points = Ring(0, 0, 2, 0, 0, 2);
            Edit(shape);
            That(Use(12, 0, 0, new Vector3(1, -1, 5)), "a corner");
            That(Use(10, 1, 0), "the middle of the closing side");
            List("(0, 0) (3, -1) (0, 2) (0, 1)", shape.Points);
            That(Use(10, 0, 0, null, true), "a corner to remove");
            List("(3, -1) (0, 2) (0, 1)", shape.Points);
            That(!Use(10, 2, 0, null, true), "a triangle to keep its corners");
            Same(3, PrefabUtility.Recorded.Count(one => one == shape));
            Undo.PerformUndo();
            Undo.PerformUndo();
            List("(0, 0) (3, -1) (0, 2)", shape.Points);
            Undo.PerformUndo();
            That(Use(12, 0, 0, default(Vector3)), "the corner where it was");
        }

        public static void HandlesLieOnTheOutlineUnderAnyTransformAndFollowThePointer()
        {
            foreach (OverlapPlane plane in new[] { OverlapPlane.XY, OverlapPlane.XZ })
            {
                Play(false);
                bool xz = plane == OverlapPlane.XZ;
                Transform parent = Empty();
                parent.localScale = xz ? new Vector3(-3, 0, 2) : new Vector3(-3, 2, 0);
                OverlapPolygon shape = Put<OverlapPolygon>("shape", 1, 2, 3);
                shape.transform.SetParent(parent, false);
                shape.transform.localRotation = Quaternion.Euler(0, xz ? 30 : 0, xz ? 0 : 30);
                shape.Plane = plane;
                Func<Vector3> drawn = () => shape.transform.TransformPoint(xz
                    ? new Vector3(shape.Points[1].x, 0, shape.Points[1].y)
                    : (Vector3)shape.Points[1]);
                Vector3 from = drawn(), by = xz ? new Vector3(1, 0, 2) : new Vector3(1, 2, 0);
                Edit(shape);
                That(Use(from.x, from.y, from.z, by), "a corner");
                Near(0, (drawn() - from - by).magnitude, 1e-5);
            }
        }

        public static void AnOpenEdgeHasNoClosingSideAndARingStaysClosed()
        {
            Play(false);
            OverlapEdge edge = Put<OverlapEdge>("edge", 0, 0);
            edge.Points = Ring(0, 0, 2, 0, 2, 2);
            Edit(edge);
            That(!Use(1, 1, 0), "no side from the last to the first");
            That(Use(2, 0, 0, null, true) && !Use(0, 0, 0, null, true), "two points kept");
            edge.Points = Ring(0, 0, 2, 0, 2, 2, 0, 0);
            That(Use(1, 1, 0) && Use(0, 0, 0, new Vector3(-1, 0, 0)), "a side and a corner");
            List("(-1, 0) (2, 0) (2, 2) (1, 1) (-1, 0)", edge.Points);
            Use(-1, 0, 0, null, true);
            List("(2, 0) (2, 2) (1, 1) (2, 0)", edge.Points);
            edge.Points = Ring();
            That(!Use(0, 0, 0), "no handle with no points");
        }

        public static void AKeyPressedInMidDragRemovesNothingAndTheToolsComeBack()
        {
            Play(false);
            OverlapPolygon shape = Put<OverlapPolygon>("shape", 0, 0);
            shape.Points = Ring(0, 0, 2, 0, 2, 2, 0, 2);
            Edit(shape);
            Use(9, 9, 9);
            GUIUtility.hotControl = 1;
            That(Use(2, 2, 0, Vector3.one, true), "the drag to go on");
            GUIUtility.hotControl = 0;
            That(Tools.hidden, "no move tool");
            Inspector.Send("OnDisable");
            That(!Tools.hidden && !Use(0, 0, 0, Vector3.one), "the move tool, and no handles");
        }

        private static void Edit(OverlapCollider collider)
        {
            Undo.Clear();
            Inspector = (Editor)Activator.CreateInstance(EditorHooks.Tools.GetTypes().Single(
                type => type.GetCustomAttribute<CustomEditor>()?.Inspected == collider.GetType()));
            Inspector.target = collider;
            GUILayout.Click = "Edit Points";
            Inspector.OnInspectorGUI();
        }

        /// <summary>Returns whether a handle was there.</summary>
        private static bool Use(float x, float y, float z, Vector3? drag = null, bool key = false)
        {
            Undo.IncrementCurrentGroup();
            Handles.Press = new Vector3(x, y, z);
            Handles.Drag = drag;
            EditorGUI.actionKey = key;
            Inspector.Send("OnSceneGUI");
            Logged("");
            return Handles.Press == null;
        }
    }
}
