using System;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    /// <summary>The scripts of docs/nameplates.md, set up as that page says.</summary>
    internal static class ManualTests
    {
        public static void PlatesPartHideInACrowdAndGoHome()
        {
            Play();
            Camera camera = MakeCamera(new Vector3(0, 2, -10));
            RectTransform layer = Panel(MakeCanvas(), 0, 0, 1920, 1080);
            Add(layer, "NameplateLayer");
            Transform[] units = Enumerable.Range(0, 12).Select(i => Empty($"Unit {i}")).ToArray();
            OverlapRect[] plates = units.Select(unit => Card(layer, 0, 0, 100, 24)).ToArray();
            for (int i = 0; i < units.Length; i++)
            {
                plates[i].gameObject.AddComponent<Image>();
                Component script = Add(plates[i], "Nameplate");
                script.GetType().GetField("Unit").SetValue(script, units[i]);
            }
            Settle(plates[0].World);
            OverlapRect[] shown = plates.Where(IsDrawn).ToArray();
            That(shown.Length > 2 && shown.Length < plates.Length, "only some in a crowd");
            AreDrawnApart(shown);

            for (int i = 0; i < units.Length; i++)
            {
                units[i].position = new Vector3((i % 4 * 3) - 4, i / 4, 0);
            }
            Settle(plates[0].World);
            That(plates.All(IsDrawn), "all once they have room");
            Vector2 head = camera.WorldToScreenPoint(new Vector3(-4, 2, 0));
            IsAt(head.x, head.y, plates[0].transform.position, 0.1);
        }

        public static void AHeldCardShovesAnotherWhilePaused()
        {
            Play();
            Time.timeScale = 0;
            RectTransform menu = Panel(MakeCanvas(), 0, 0, 800, 600);
            OverlapWorld world = menu.gameObject.AddComponent<OverlapWorld>();
            OverlapRect[] cards = { Card(menu, 0, 0), Card(menu, 200, 10) };
            Component held = Add(cards[0], "DraggedCard");
            Frames();
            var pointer = new PointerEventData { delta = new Vector2(5, 0) };
            ((IBeginDragHandler)held).OnBeginDrag(pointer);
            for (int i = 0; i < 40; i++)
            {
                ((IDragHandler)held).OnDrag(pointer);
                Frames();
            }
            Settle(world);
            IsAt(200, 0, RectOf(cards[0]).anchoredPosition, 1e-3);
            AreDrawnApart(cards);
            ((IEndDragHandler)held).OnEndDrag(pointer);
            That(!cards[0].Pinned, "a card that is let go to be free");
        }

        private static bool IsDrawn(Component plate) =>
            plate.TryGetComponent(out Image image) && image.enabled;

        // The scripts are compiled from the page, so only the tests' own build has them.
        private static Component Add(Component to, string script)
        {
            Type type = Assembly.LoadFrom("Manual.dll").GetType(script, true);
            MethodInfo add = typeof(GameObject).GetMethod("AddComponent", Type.EmptyTypes);
            return (Component)add.MakeGenericMethod(type).Invoke(to.gameObject, null);
        }
    }
}
