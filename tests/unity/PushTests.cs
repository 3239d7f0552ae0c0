using System;
using System.Linq;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    internal static class PushTests
    {
        private static readonly OverlapMode[] Modes = { OverlapMode.PushApart, OverlapMode.Follow };

        public static void SpeedIsPerUnscaledSecondOrPerFrameAndAHitchIsCut()
        {
            Near(5 * 20 * 0.02, FirstStep(OverlapSpeedUnit.SizesPerSecond, 0.02f), 1e-4);
            Near(5 * 20 * 0.1, FirstStep(OverlapSpeedUnit.SizesPerSecond, 30), 1e-4);
            Near(5 * 0.02, FirstStep(OverlapSpeedUnit.UnitsPerSecond, 0.02f), 1e-4);
            Near(5, FirstStep(OverlapSpeedUnit.UnitsPerFrame, 0.02f), 1e-4);
        }

        public static void WeightGapAndAxesAreKept()
        {
            Play();
            Canvas canvas = MakeCanvas();
            canvas.scaleFactor = 3;
            OverlapWorld world = MakeWorld(OverlapMode.PushApart);
            world.Gap = 10;
            world.Axes = PushAxes.YOnly;
            OverlapRect light = Card(canvas, 90, 30), heavy = Card(canvas, 0, 0);
            heavy.Weight = 3;
            Settle(world);
            IsAt(90, 90, RectOf(light).anchoredPosition, 1);
            IsAt(0, -20, RectOf(heavy).anchoredPosition, 1);
        }

        public static void ACrowdComesToRestOnEveryKindOfCanvas()
        {
            foreach (OverlapMode mode in Modes)
            {
                foreach (RenderMode render in Enum.GetValues(typeof(RenderMode)))
                {
                    Play();
                    Canvas canvas = MakeCanvas(render);
                    canvas.worldCamera = MakeCamera(new Vector3(0, 0, -100));
                    canvas.scaleFactor = 1.3333f;
                    OverlapRect[] cards = Crowd(canvas, 20);
                    Settle(MakeWorld(mode, canvas));
                    AreDrawnApart(cards);
                    canvas.worldCamera.transform.position = new Vector3(9000.1f, 7, 3);
                    canvas.transform.localRotation = Quaternion.Euler(10, 50, 20);
                    StayStill(cards);
                    Same(0, cards.Count(card => card.IsOverlapping));
                }
            }
        }

        // Floats are 1/128 apart there, which is coarser than the library's clearance.
        public static void FarFromTheOriginNothingJittersOrMeetsAgain()
        {
            foreach (OverlapMode mode in Modes)
            {
                Play();
                OverlapWorld world = MakeWorld(mode);
                world.transform.localRotation = Quaternion.Euler(0, 0, 31);
                OverlapCircle[] discs = Enumerable.Range(0, 12)
                    .Select(i => Disc("disc", 100000 + (i % 4 * 0.5f), 70000 + (i / 4 * 0.5f)))
                    .ToArray();
                Array.ForEach(discs, disc => disc.transform.SetParent(world.transform, false));
                Settle(world);
                world.Entered += contact => Player.Console.Add("entered again");
                StayStill(discs);
                for (int i = 0; i < 20; i++)
                {
                    world.transform.position += new Vector3(0.37f, 0, 0);
                    Frames();
                }
                Settle(world);
                StayStill(discs);
            }
        }

        public static void NeighboursInARowDoNotMeetByRounding()
        {
            Play();
            Canvas canvas = MakeCanvas();
            canvas.scaleFactor = 0.7f;
            MakeWorld(OverlapMode.EventsOnly);
            OverlapRect[] row = Enumerable.Range(0, 30)
                .Select(i => Card(canvas, i * 33.333f, 0, 33.333f)).ToArray();
            Frames();
            Same(0, row.Count(card => card.IsOverlapping));
        }

        public static void FollowRemembersAHomeThatIsSetOnlyOnce()
        {
            OverlapRect plate = Displaced(out OverlapRect wall);
            IsAt(0, 80, plate.Home);
            // None of these is a new home.
            plate.gameObject.SetActive(false);
            Frames();
            plate.gameObject.SetActive(true);
            Canvas.Screen = new Vector2(1280, 720);
            Frames(3);
            wall.enabled = false;
            Settle(plate.World);
            IsAt(0, 80, RectOf(plate).anchoredPosition);
        }

        public static void FollowTakesOnlyWhatAScriptChanged()
        {
            OverlapRect plate = Displaced(out OverlapRect wall);
            RectOf(plate).anchoredPosition += new Vector2(10, 0);
            Frames();
            plate.Home += new Vector3(0, 1, 0);
            wall.Sensor = true;
            Settle(plate.World);
            IsAt(10, 81, RectOf(plate).anchoredPosition);
        }

        public static void FollowHoldsStillUnderAScriptOrALayoutThatSetsItEachFrame()
        {
            OverlapRect plate = Displaced(out _);
            Vector2 rest = RectOf(plate).anchoredPosition;
            Action putBack = () => RectOf(plate).anchoredPosition = new Vector2(0, 80);
            for (int i = 0; i < 20; i++)
            {
                Player.PendingLayout = i < 10 ? putBack : null;
                putBack();
                Frames();
                Same(rest, RectOf(plate).anchoredPosition);
                Same(false, plate.IsOverlapping);
            }
        }

        public static void FollowDoesNotLagBehindAFastCameraButGlidesHome()
        {
            OverlapRect plate = Displaced(out OverlapRect wall);
            for (int i = 1; i <= 5; i++)
            {
                RectOf(plate).anchoredPosition = new Vector2(300 * i, 80);
                RectOf(wall).anchoredPosition = new Vector2(300 * i, 0);
                Frames();
                IsAt(300 * i, 100, RectOf(plate).anchoredPosition, 1);
            }
            wall.enabled = false;
            Frames(1, 0.01f);
            IsAt(1500, 95, RectOf(plate).anchoredPosition, 1);
        }

        public static void WithoutRideSpeedLimitsAllMovementAndTheTargetIsAhead()
        {
            OverlapRect plate = Displaced(out OverlapRect wall);
            Vector2 rest = RectOf(plate).anchoredPosition;
            plate.World.Ride = false;
            plate.Home = new Vector3(0, 400, 0);
            Frames(1, 0.01f);
            IsAt(0, rest.y + 5, RectOf(plate).anchoredPosition, 1e-3);
            IsAt(0, 400, plate.Target, 1e-3);
            IsAt(0, 0, wall.Target);
        }

        public static void ANewFollowerAppearsInItsFreePlace()
        {
            OverlapRect plate = Displaced(out OverlapRect wall);
            OverlapRect late = Card(wall.transform.parent, -70, 0, 100, 20);
            RectOf(late).anchorMin = RectOf(late).anchorMax = Vector2.one;
            Frames(1, 0.001f);
            IsAt(-100, 0, RectOf(late).anchoredPosition, 1);
            wall.enabled = plate.enabled = false;
            Frames(1, 0.001f);
            IsAt(-100, 0, RectOf(late).anchoredPosition, 1);
        }

        public static void PlatesStackOneWayInTheOrderOfTheirHomes()
        {
            Play();
            Canvas canvas = MakeCanvas();
            OverlapWorld world = MakeWorld(OverlapMode.Follow);
            world.Axes = PushAxes.PlusY;
            world.KeepOrder = true;
            // Left to itself, the heavy one would stay at home.
            OverlapRect low = Card(canvas, 0, 0), heavy = Card(canvas, 5, 10);
            heavy.Weight = 100;
            Settle(world);
            IsAt(0, 0, RectOf(low).anchoredPosition, 1);
            IsAt(5, 100, RectOf(heavy).anchoredPosition, 1);
        }

        public static void AHomeOutOfRangeStopsNoOtherCollider()
        {
            OverlapRect plate = Displaced(out OverlapRect wall);
            OverlapRect lost = Card(wall.transform.parent, 500, 0);
            Frames();
            lost.Home = new Vector3(1e35f, 0, 0);
            Player.Frame(0.01f);
            Logged("The OverlapRect on \"Panel\" is left out: its position must be within 1e30.");
            wall.enabled = false;
            Settle(plate.World);
            IsAt(0, 80, RectOf(plate).anchoredPosition);
        }

        public static void AScriptThatDrivesIntoAWallIsHeldBack()
        {
            Play();
            Canvas canvas = MakeCanvas();
            Card(canvas, 0, 0, 100, 900).Pinned = true;
            OverlapRect card = Card(canvas, 120, 0);
            for (int i = 0; i < 100; i++)
            {
                RectOf(card).anchoredPosition += new Vector2(-3, 1);
                Frames();
            }
            IsAt(100, 100, RectOf(card).anchoredPosition, 1);
        }

        public static void AChildDoesNotDriveItsParentAway()
        {
            Play();
            OverlapRect card = Card(MakeCanvas(), 0, 0), badge = Card(card, 40, 40, 30, 30);
            badge.Pinned = true;
            StayStill(new[] { card, badge });
            Same(false, card.IsOverlapping);
            Card(card.transform.parent, 102, 40).Pinned = true;
            StayStill(new[] { card, badge });
            Same(true, badge.IsOverlapping);
        }

        public static void CardsAreKeptOnAScreenThatShrinksOrSaidToHaveNoRoom()
        {
            foreach (OverlapMode mode in Modes)
            {
                Play();
                Canvas canvas = MakeCanvas();
                canvas.scaleFactor = 2;
                OverlapWorld world = MakeWorld(mode);
                world.KeepOnScreen = true;
                world.ScreenMargin = 5;
                OverlapRect card = Card(canvas, 600, -400), huge = Card(canvas, 0, 0, 5000, 10);
                Settle(world);
                IsAt(425, -215, RectOf(card).anchoredPosition, 0.01);
                Canvas.Screen = new Vector2(800, 600);
                Settle(world);
                IsAt(145, -95, RectOf(card).anchoredPosition, 0.01);
                That(card.HasRoom && !huge.HasRoom, "room for one");
            }
        }

        public static void ShapesAreKeptInAnyCamerasView()
        {
            var random = new Random(4);
            for (int i = 0; i < 24; i++)
            {
                Play();
                Camera camera = MakeCamera(
                    new Vector3(3, 12, -4), random.Between(20, 90), i % 3 * random.Between(0, 180));
                camera.orthographic = i % 2 == 0;
                OverlapWorld world = MakeWorld(OverlapMode.Follow);
                world.KeepOnScreen = true;
                OverlapCircle disc =
                    Put<OverlapCircle>("disc", i % 4 < 2 ? 900 : -900, 2, i % 8 < 4 ? 900 : -900);
                disc.Plane = OverlapPlane.XZ;
                disc.Radius = 0.001f;
                Settle(world);
                Vector3 pixel = camera.WorldToScreenPoint(disc.transform.position);
                Near(960, pixel.x, 961);
                Near(540, pixel.y, 541);
                StayStill(new[] { disc });
            }
        }

        public static void ACameraThatIsNotTheMainOneBoundsOnlyIfChosen()
        {
            Play();
            Camera camera = MakeCamera(new Vector3(0, 0, -10));
            camera.IsTaggedMain = false;
            OverlapWorld world = MakeWorld(OverlapMode.Follow);
            world.KeepOnScreen = true;
            OverlapCircle disc = Disc("disc", 50);
            Settle(world);
            IsAt(50, 0, disc.transform.position);
            world.ViewCamera = camera;
            Settle(world);
            Near(960, camera.WorldToScreenPoint(disc.transform.position).x, 960);
        }

        public static void AFrameMakesNoGarbage()
        {
            foreach (OverlapMode mode in Modes)
            {
                Play();
                MakeCamera(new Vector3(0, 0, -10));
                MakeWorld(mode).KeepOnScreen = true;
                OverlapRect[] cards = Crowd(MakeCanvas(), 10);
                OverlapPolygon spinner = Put<OverlapPolygon>("spinner", 0, 0);
                int stays = 0;
                spinner.Sensor = true;
                spinner.Stayed += contact => stays++;
                Disc("disc", 0);
                long before = 0;
                for (int i = 0; i < 120; i++)
                {
                    before = i == 60 ? GC.GetAllocatedBytesForCurrentThread() : before;
                    RectOf(cards[0]).anchoredPosition = new Vector2(i % 30 * 4, 0);
                    RectOf(cards[1]).sizeDelta = new Vector2(50 + (i % 30), 40);
                    spinner.transform.localRotation = Quaternion.Euler(0, 0, i);
                    Player.Frame(0.02f);
                }
                long made = GC.GetAllocatedBytesForCurrentThread() - before;
                Same(0L, made, "bytes");
                That(before > 0 && stays == 119, "a working counter, and events");
            }
        }

        private static double FirstStep(OverlapSpeedUnit unit, float seconds)
        {
            Play();
            Time.timeScale = 0;
            Canvas canvas = MakeCanvas();
            canvas.scaleFactor = 2;
            MakeWorld(OverlapMode.PushApart).SpeedUnit = unit;
            Card(canvas, 0, 0, 400, 900).Pinned = true;
            OverlapRect card = Card(canvas, 100, 0, 40, 10);
            Frames(1, seconds);
            return RectOf(card).anchoredPosition.x - 100;
        }

        private static OverlapRect[] Crowd(Canvas canvas, int count)
        {
            var random = new Random(5);
            return Enumerable.Range(0, count).Select(i =>
            {
                OverlapRect card = Card(
                    canvas, random.Between(-150, 150), random.Between(-99, 99),
                    random.Between(40, 120), 40);
                RectOf(card).anchorMin = RectOf(card).anchorMax = new Vector2(0.4f, 0.6f);
                card.transform.localRotation = Quaternion.Euler(0, 0, i % 3 * 25);
                return card;
            }).ToArray();
        }

        /// <summary>A plate whose home, (0, 80), is 20 deep in a pinned wall.</summary>
        private static OverlapRect Displaced(out OverlapRect wall)
        {
            Play();
            Canvas canvas = MakeCanvas();
            wall = Card(canvas, 0, 0);
            wall.Pinned = true;
            OverlapRect plate = Card(canvas, 0, 80);
            foreach (RectTransform rect in new[] { RectOf(wall), RectOf(plate) })
            {
                rect.anchorMin = rect.anchorMax = Vector2.one;
            }
            Settle(MakeWorld(OverlapMode.Follow));
            IsAt(0, 100, RectOf(plate).anchoredPosition, 1);
            return plate;
        }
    }
}
