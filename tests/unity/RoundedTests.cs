using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    /// <summary>Capsules and rounded rects.</summary>
    internal static class RoundedTests
    {
        public static void CardsWhoseCutCornersAloneOverlapAreClear()
        {
            Play();
            Canvas canvas = MakeCanvas();
            canvas.scaleFactor = 2;
            MakeWorld(OverlapMode.EventsOnly);
            OverlapRoundedRect a = Rounded(canvas, 0, 0), b = Rounded(canvas, 84.1f, 92.1f);
            // The arcs' centres are 24.1 and 32.1 apart, and their radii add up to 40.
            Frames();
            That(!a.IsOverlapping, "cards apart");
            RectOf(b).anchoredPosition = new Vector2(83.9f, 91.9f);
            Frames();
            That(a.IsOverlapping, "an overlap");
            b.FitRect = false;
            Frames();
            That(!a.IsOverlapping, "a card of its own small size");
        }

        public static void ACapsuleFitsItsRectAndItsPivotAndIsPushed()
        {
            Play();
            Canvas canvas = MakeCanvas();
            OverlapCapsule pill = Panel(canvas, 0, 0, 200, 40).gameObject
                .AddComponent<OverlapCapsule>();
            RectOf(pill).pivot = Vector2.zero;
            Card(canvas, 100, -40).Pinned = true;
            Settle(pill.World);
            IsAt(0, 10, RectOf(pill).anchoredPosition, 0.2);
            Near((160 * 40) + (Math.PI * 400), pill.GetSharedArea(Card(canvas, 0, 0, 900, 900)), 1);
        }

        public static void ACapsuleStaysOneAndCornersStayCircularUnderAnyScale()
        {
            Play();
            OverlapCircle all = Disc("all", 0);
            all.Radius = 99;
            OverlapCapsule pill = Put<OverlapCapsule>("pill", 0, 0);
            Near(1 + (Math.PI / 4), pill.GetSharedArea(all), 1e-5);
            pill.transform.localScale = new Vector3(-6, 1, 1);
            Near(8 + Math.PI, pill.GetSharedArea(all), 1e-5);
            OverlapRoundedRect card = Put<OverlapRoundedRect>("card", 0, 0);
            card.Radius = 0.25f;
            card.transform.localScale = new Vector3(2, 5, 1);
            Near(10 - ((4 - Math.PI) / 4), card.GetSharedArea(all), 1e-5);
            card.Radius = float.NaN;
            Near(10, card.GetSharedArea(all), 1e-5);
            pill.Size = Vector2.zero;
            Same(0f, pill.GetSharedArea(all));
            Frames();
        }

        public static void TheGizmoLiesOnTheBodyUnderShearAndMirroring()
        {
            var random = new Random(5);
            for (int round = 0; round < 40; round++)
            {
                Play();
                Transform parent = Empty();
                parent.localScale = new Vector3(round % 2 == 0 ? 2 : -2, random.Between(1, 4), 1);
                OverlapRoundedRect card = Put<OverlapRoundedRect>("card", 1, 2);
                card.transform.SetParent(parent, false);
                card.transform.localRotation = Quaternion.Euler(0, 0, round < 4 ? 0 : round * 37);
                card.Center = new Vector2(0.5f, -1);
                card.Size = new Vector2(random.Between(0.5f, 3), random.Between(0.5f, 3));
                card.Radius = random.Between(0.1f, 1);
                Gizmos.Starts.Clear();
                EditorHooks.Call<DrawGizmo>(card, GizmoType.Selected);
                Vector2 middle = card.transform.TransformPoint(card.Center);
                OverlapSpace space = card.World.On(OverlapPlane.XY);
                Same(52, Gizmos.Starts.Count);
                foreach (Vector2 corner in Gizmos.Starts.Select(point => (Vector2)point))
                {
                    Vector2 inward = middle - corner;
                    That(space.Raycast(corner - inward, inward, out OverlapHit hit), "a hit");
                    IsAt(corner.x, corner.y, hit.Point, 1e-4);
                }
                // A query from a collider goes by a polygon in place of a sheared body.
                OverlapCircle far = Disc("far", 30, 10);
                far.Radius = 1;
                That(far.FindNearest(out OverlapHit near), "the card");
                far.enabled = false;
                space.FindNearest(new Vector2(30, 10), out OverlapHit exact);
                Near(exact.Distance - 1, near.Distance, 0.02);
            }
        }

        private static OverlapRoundedRect Rounded(Canvas canvas, float x, float y)
        {
            var card = Panel(canvas, x, y).gameObject.AddComponent<OverlapRoundedRect>();
            card.Radius = 20;
            return card;
        }
    }
}
