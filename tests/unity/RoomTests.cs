using System;
using System.Collections.Generic;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    /// <summary>Reach, and the events of colliders that lose and find room.</summary>
    internal static class RoomTests
    {
        private static readonly List<string> Heard = new List<string>();

        public static void ReachIsInCanvasUnitsAndOnlyForFollow()
        {
            OverlapRect plate = Covered(out _);
            plate.Reach = 30;
            Hears(plate.World, "");
            IsAt(0, 100, RectOf(plate).anchoredPosition, 1);

            plate = Covered(out _);
            plate.World.Mode = OverlapMode.PushApart;
            Hears(plate.World, "");
            IsAt(0, 100, RectOf(plate).anchoredPosition, 1);
        }

        public static void TheColliderAndTheWorldHearOfEachChangeOnce()
        {
            OverlapRect plate = Covered(out OverlapRect wall);
            OverlapWorld world = plate.World;
            world.Events.OnHidden.AddListener(one => Heard.Add($"world-{one == plate}"));
            world.Events.OnShown.AddListener(one => Heard.Add($"world+{one == plate}"));
            Hears(world, "hidden world-True");
            Same(false, plate.HasRoom);
            IsAt(0, 80, RectOf(plate).anchoredPosition);
            wall.enabled = false;
            Hears(world, "shown world+True");
            Same(true, plate.HasRoom);
        }

        public static void APooledColliderIsToldOnlyOfWhatHasChanged()
        {
            OverlapRect plate = Covered(out OverlapRect wall);
            OverlapWorld world = plate.World;
            Hears(world, "hidden");
            foreach (string expected in new[] { "", "shown" })
            {
                plate.gameObject.SetActive(false);
                Hears(world, "");
                wall.Sensor = expected == "shown";
                plate.gameObject.SetActive(true);
                Hears(world, expected);
            }
        }

        public static void AWorldThatNoLongerPushesShowsAll()
        {
            OverlapWorld world = Covered(out _).World;
            Hears(world, "hidden");
            world.Mode = OverlapMode.EventsOnly;
            Hears(world, "shown");
        }

        public static void AHandlerMayThrowOrStopTheWorld()
        {
            OverlapRect plate = Covered(out OverlapRect wall);
            OverlapRect second = Card(wall.transform.parent, 0, -80);
            OverlapWorld world = plate.World;
            second.Reach = 10;
            second.Hidden += one => Heard.Add("second");
            plate.Hidden += one => throw new InvalidOperationException("oops");
            plate.Hidden += one => world.enabled = false;
            Player.Frame(0.01f);
            Same(1, Player.Console.RemoveAll(line => line.Contains("oops")));
            List("hidden", Heard);
            world.enabled = true;
            Hears(world, "hidden second");
        }

        private static void Hears(OverlapWorld world, string expected)
        {
            Settle(world);
            List(expected, Heard);
            Heard.Clear();
        }

        /// <summary>A plate with a reach of 10, whose home is 20 deep in a pinned wall.</summary>
        private static OverlapRect Covered(out OverlapRect wall)
        {
            Play();
            Heard.Clear();
            Canvas canvas = MakeCanvas();
            canvas.scaleFactor = 3;
            MakeWorld(OverlapMode.Follow);
            wall = Card(canvas, 0, 0);
            wall.Pinned = true;
            OverlapRect plate = Card(canvas, 0, 80);
            plate.Reach = 10;
            plate.Hidden += one => Heard.Add("hidden");
            plate.Shown += one => Heard.Add("shown");
            return plate;
        }
    }
}
