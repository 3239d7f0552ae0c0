using System.Linq;
using Overlap2d.Samples;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    /// <summary>Each sample, as one component in an empty scene.</summary>
    internal static class SampleTests
    {
        public static void APointHasASideAndADistance()
        {
            Start<PointAndSegment>();
            Says("left of the segment, 120 pixels");
            Drag("Point", Vector2.zero, new Vector2(190, -160));
            Says("right of the segment, 50 pixels");
            Near(50, RectOf(Named("Shortest")).sizeDelta.x, 1e-3);
        }

        public static void SegmentsCrossTouchAndPart()
        {
            Start<TwoSegments>();
            Says("Overlapping, at (33, 17)");
            Drag("B1", Vector2.zero, new Vector2(-150, 100));
            Says("Touching, at (0, 0)");
            Drag("B1", Vector2.zero, new Vector2(-10, 20));
            Says("Disjoint, 22 pixels apart");
        }

        public static void ATriangleIsDraggedOverTheGround()
        {
            Start<TwoTriangles>();
            Says("Disjoint");
            Camera camera = All<Camera>().Single();
            Vector2 from = camera.WorldToScreenPoint(new Vector3(2.1f, 0, 0));
            Drag("Sheet", from, camera.WorldToScreenPoint(new Vector3(-1.9f, 0, 0.1f)));
            Near(0, (Named("B").position - new Vector3(-2, 0, 0.1f)).magnitude, 0.01);
            Says("Contains, sharing 1.1");
            Same(2, All<Renderer>().Count(one => one.sharedMaterial.color.g == 0));
            Drag("Sheet", from, Vector2.zero);
            Says("Contains");
        }

        public static void BoxesPartWhilePaused()
        {
            Start<PausedBoxes>();
            OverlapRect[] boxes = All<OverlapRect>();
            Same(0f, Time.timeScale);
            That(All<Image>().Any(box => box.color.Equals(Color.red)), "red boxes");
            Settle(boxes[0].World);
            Drag("Box 0", RectOf(boxes[0]).anchoredPosition, RectOf(boxes[5]).anchoredPosition);
            Settle(boxes[0].World);
            AreDrawnApart(boxes);
            That(All<Image>().All(box => box.color.Equals(Color.white)), "white boxes");
            Player.Unload();
            Same(1f, Time.timeScale);
        }

        public static void NameplatesStayNearTheirWalkersAndEndApart()
        {
            Start<Nameplates>();
            Canvas.Screen = new Vector2(800, 450);
            OverlapRect[] plates = All<OverlapRect>();
            Frames(200);
            Time.timeScale = 0;
            Settle(plates[0].World);
            AreDrawnApart(plates);
            float[] away = Enumerable.Range(0, plates.Length)
                .Select(
                    i => (Named($"Plate {i}").position - Named($"Walker {i}").position).magnitude)
                .ToArray();
            That(away.Max() < 120 && away.Any(length => length > 27), "some pushed, none far");
        }

        public static void ACardStopsAtTheWallAndDropsIntoASlot()
        {
            Start<DropTargets>();
            Drag("Card", Vector2.zero, new Vector2(0, 260));
            IsAt(0, -55, RectOf(Named("Card")).anchoredPosition, 1e-4);
            Drag("Card", Vector2.zero, new Vector2(250, 0));
            Drag("Card", Vector2.zero, new Vector2(0, 185));
            Drag("Card", Vector2.zero, new Vector2(-170, 0));
            Says("Slot 3: 5973 square");
            IsAt(110, 130, RectOf(Named("Card")).anchoredPosition);
        }

        private static void Start<T>() where T : Component
        {
            Play();
            Put<T>("Sample", 0, 0, 0);
            Frames(2);
            Same(1, All<EventSystem>().Length);
        }

        private static Transform Named(string name) =>
            All<Transform>().Single(one => one.name == name);

        private static void Says(string words)
        {
            string caption = All<Text>()[0].text;
            That(caption.Contains(words), $"{words} in {caption}");
        }

        private static void Drag(string name, Vector2 from, Vector2 to)
        {
            var pointer =
                new PointerEventData { pressPosition = from, position = to, delta = to - from };
            Named(name).TryGetComponent(out SampleDrag handler);
            handler.OnBeginDrag(pointer);
            handler.OnDrag(pointer);
            Frames(2);
            handler.OnEndDrag(pointer);
        }
    }
}
