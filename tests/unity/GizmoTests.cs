using System.Linq;
using UnityEditor;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    internal static class GizmoTests
    {
        public static void TheyAreWhiteApartAndRedWhenTheyMeetInBothModes()
        {
            foreach (bool playing in new[] { false, true })
            {
                Play(playing);
                OverlapCircle a = Disc("a", 0), b = Disc("b", 1), c = Disc("c", 5);
                AreDrawn(Color.white, a, b, c);
                b.transform.position = new Vector3(0.9f, 0, 0);
                AreDrawn(Color.red, a, b);
                AreDrawn(Color.white, c);
                b.transform.SetParent(MakeWorld(OverlapMode.Follow).transform, true);
                MakeWorld(OverlapMode.Follow);
                AreDrawn(Color.white, a, b);
                IsAt(0, 0, a.transform.position);
                Same(playing ? 3 : 2, All<OverlapWorld>().Length);
            }
        }

        public static void AnEnabledWorldIsPreferredInBothModes()
        {
            foreach (bool playing in new[] { true, false })
            {
                Play(playing);
                MakeWorld(OverlapMode.EventsOnly).enabled = false;
                OverlapCircle a = Disc("a", 0), b = Disc("b", 0.5f);
                b.World = MakeWorld(OverlapMode.EventsOnly);
                AreDrawn(Color.red, a, b);
            }
        }

        public static void AColliderThatComesIntoViewLaterHasItsPresentColour()
        {
            Play(false);
            OverlapCircle a = Disc("a", 0), b = Disc("b", 5), c = Disc("c", 9);
            AreDrawn(Color.white, a);
            c.transform.position = b.transform.position;
            EditorApplication.timeSinceStartup += 1;
            AreDrawn(Color.red, b);
        }

        public static void DisabledCollidersAndPrefabAssetsDoNotCount()
        {
            Play(false);
            Disc("disabled", 0).enabled = false;
            Disc("asset", 0).gameObject.IsAsset = true;
            AreDrawn(Color.white, Disc("a", 0));
        }

        public static void AnInvalidPolygonIsYellowAndLogsNothing()
        {
            Play(false);
            OverlapPolygon bow = Put<OverlapPolygon>("bow", 0, 0);
            bow.Points = Ring(0, 0, 1, 1, 1, 0, 0, 1);
            AreDrawn(Color.yellow, bow);
            Logged("");
        }

        public static void OutlinesLieOnTheShapes()
        {
            Play(false);
            OverlapRect card = Card(MakeCanvas(RenderMode.WorldSpace), 10, 20, 4, 2);
            RectOf(card).pivot = Vector2.zero;
            AreDrawn(Color.white, card);
            List("(14, 22, 0) (10, 22, 0) (10, 20, 0) (14, 20, 0)", Gizmos.Starts);
            OverlapCircle disc = Put<OverlapCircle>("disc", 1, 2, 3);
            disc.Plane = OverlapPlane.XZ;
            AreDrawn(Color.white, disc);
            Near(3.5, Gizmos.Starts.Max(point => point.z), 1e-6);
            That(Gizmos.Starts.All(point => point.y == 2), "a level ring");
        }

        public static void AnEdgeIsDrawnOpen()
        {
            Play(false);
            OverlapEdge edge = Put<OverlapEdge>("edge", 1, 0);
            edge.Points = Ring(0, 0, 1, 0, 1, 1, 0, 1);
            AreDrawn(Color.white, edge);
            List("(1, 0, 0) (2, 0, 0) (2, 1, 0)", Gizmos.Starts);
        }

        private static void AreDrawn(Color color, params OverlapCollider[] colliders)
        {
            foreach (OverlapCollider collider in colliders)
            {
                Gizmos.Starts.Clear();
                EditorHooks.Call<DrawGizmo>(collider, GizmoType.NonSelected);
                Same(color, Gizmos.color, collider.name);
                That(Gizmos.Starts.Count >= 3, "an outline");
            }
        }
    }
}
