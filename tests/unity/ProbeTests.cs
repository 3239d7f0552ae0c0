using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    /// <summary>The components' queries, and move-and-slide.</summary>
    internal static class ProbeTests
    {
        private static readonly List<OverlapHit> Hits = new List<OverlapHit>(24);
        private static readonly List<OverlapCollider> Colliders = new List<OverlapCollider>(24);

        public static void ItSlidesAlongAFloorToAWallBeforeTheFirstFrame()
        {
            foreach (OverlapMode mode in Enum.GetValues(typeof(OverlapMode)))
            {
                Play();
                MakeWorld(mode);
                Block("floor", 0, -0.5f, 20, 1);
                Put<OverlapEdge>("wall", 5, 0).Points = Ring(0, 0, 0, 9);
                Block("trigger", 2, 1, 1, 9).Sensor = true;
                OverlapCapsule player = Put<OverlapCapsule>("player", 0, 2, 7);
                IsAt(4.5f, -1, player.MoveAndSlide(new Vector2(1000, -1000), Hits), 1e-6);
                List("floor wall", Hits.Select(hit => hit.Collider.name));
                IsAt(0, 1, Hits[0].Normal, 1e-6);
                IsAt(1, 0, Hits[0].Point, 1e-5);
                Frames(3);
                IsAt(4.5f, 1, player.transform.position, 1e-5);
                IsAt(4.5f, 1, player.Home, 1e-5);
                Same(7f, player.transform.position.z);
                That(!player.IsOverlapping, "no overlap");
            }
        }

        public static void AWalkOverTilesPlacedInFloatsNeverSnags()
        {
            foreach (bool round in new[] { false, true })
            {
                Play();
                for (int i = 0; i < 60; i++)
                {
                    Block("tile", 100 + (i * 0.7f), 3.3f, 0.7f, 0.7f);
                }
                OverlapRoundedRect player = Put<OverlapRoundedRect>("player", 100, 4.15f);
                player.Radius = round ? 0.3f : 0;
                for (int frame = 0; frame < 300; frame++)
                {
                    That(!player.Sweep(new Vector2(2, 0), out _), $"a way ahead at {frame}");
                    That(!player.Sweep(new Vector2(0, 1), out _), "a way up");
                    That(player.Sweep(new Vector2(0, -1), out OverlapHit below), "ground");
                    IsAt(0, 1, below.Normal, 1e-3);
                    Near(0, below.Distance, 1e-4);
                    IsAt(0.11f, 0, player.MoveAndSlide(new Vector2(0.11f, -0.2f), Hits), 1e-4);
                    That(Hits.Count > 0 && Hits.All(hit => hit.Normal.y > 0.99), "only floor");
                    Frames();
                    // Writing the position makes the body take the engine's rounding.
                    player.transform.position += new Vector3(frame % 7 == 0 ? 0.001f : 0, 0, 0);
                }
            }
        }

        public static void OnTheGroundPlaneAndOnAScaledCanvasItMovesInTheirUnits()
        {
            Play();
            OverlapCollider wall = Block("wall", 0, 0, 9, 1), player = Disc("player", 0, 3);
            wall.Plane = player.Plane = OverlapPlane.XZ;
            wall.transform.position = new Vector3(0, 0, 5);
            player.MoveAndSlide(new Vector2(1, 9));
            Same("(1, 3, 4)", $"{player.transform.position}");
            Canvas canvas = MakeCanvas();
            canvas.scaleFactor = 2;
            OverlapRect card = Card(canvas, 0, 0);
            Card(canvas, 300, 0);
            That(card.Sweep(new Vector2(500, 0), out OverlapHit hit), "the other card");
            Near(200, hit.Distance, 1e-4);
            IsAt(200, 10, card.MoveAndSlide(new Vector2(500, 10), Hits), 1e-4);
            IsAt(200, 10, RectOf(card).anchoredPosition, 1e-4);
            Near(480 + 250, Hits[0].Point.x, 1e-4);
            Canvas inner = Panel(canvas, 0, 0).gameObject.AddComponent<Canvas>();
            Same(1, card.World.On(inner).OverlapPoint(new Vector2(480 + 240, 270), Colliders));
            Same(card, Colliders[0]);
            Same(0, card.World.On(OverlapPlane.XY).OverlapPoint(Vector2.zero, Colliders));
        }

        public static void ItsOwnChildrenAndOtherLayersAreNeverInItsWay()
        {
            Play();
            MakeWorld(OverlapMode.EventsOnly);
            OverlapCollider player = Block("player", 0, 0, 1, 1);
            OverlapCollider shield = Block("shield", 1, 0, 1, 1);
            shield.transform.SetParent(player.transform, true);
            Block("ghost", 3, 0, 1, 1).CollidesWith = 2;
            Block("wall", 6, 0, 1, 1).gameObject.layer = 4;
            That(player.FindNearest(out OverlapHit hit) && hit.Collider.name == "wall", "the wall");
            That(player.Sweep(new Vector2(9, 0), out hit) && hit.Distance == 5, "the wall");
            That(!player.Sweep(new Vector2(9, 0), out hit, ~(1 << 4)), "nothing on other layers");
            IsAt(5, 0, player.MoveAndSlide(new Vector2(9, 0)));
            player.World.SyncTransforms();
            That(Disc("ball", 6, 0).Sweep(new Vector2(0, 1), out hit, 1), "a solid shield");
            Same(shield, hit.Collider);
        }

        public static void AChildMayBecomeItsParentsParentBetweenQueries()
        {
            Play();
            OverlapCircle a = Disc("a", 0), b = Disc("b", 3);
            b.transform.SetParent(a.transform, true);
            That(!a.FindNearest(out _) && !b.FindNearest(out _), "neither child nor carrier");
            b.transform.SetParent(null, true);
            That(a.FindNearest(out _), "one that has left it");
            a.transform.SetParent(b.transform, true);
            That(!a.FindNearest(out _), "no carrier");
        }

        public static void ADraggedCardFindsTheSlotThatItCoversMost()
        {
            Play();
            Canvas canvas = MakeCanvas();
            canvas.scaleFactor = 3;
            OverlapRect left = Card(canvas, 0, 0), right = Card(canvas, 100, 0);
            OverlapRect card = Card(canvas, 0, 500);
            left.Sensor = right.Sensor = true;
            Frames();
            Same(null, card.FindMostCovered());
            RectOf(card).anchoredPosition = new Vector2(60, 10);
            Same(right, card.FindMostCovered());
            Same(2, card.GetOverlaps(Colliders));
            Near(40 * 90, card.GetSharedArea(left), 1e-3);
            RectOf(card).anchoredPosition = new Vector2(50, 10);
            Same(left, card.FindMostCovered());
            RectOf(card).anchoredPosition = new Vector2(100, 0);
            Same(1, card.GetOverlaps(Colliders));
            Same(0f, card.GetSharedArea(Disc("elsewhere", 0)));
        }

        public static void ContactPointsAreOnTheOtherWithTheirDepths()
        {
            Play();
            OverlapCollider crate = Block("crate", 3, 0.75f, 2, 2);
            OverlapEdge edge = Put<OverlapEdge>("edge", 0, 0);
            edge.Points = Ring(-9, 5, -9, 0, 9, 0);
            OverlapCollider[] floors = { Block("floor", 0, -1, 20, 2), edge };
            foreach (OverlapCollider floor in floors)
            {
                Same(2, crate.GetContactPoints(floor, Hits));
                Hits.Sort((a, b) => a.Point.x.CompareTo(b.Point.x));
                IsAt(2, 0, Hits[0].Point, 1e-6);
                IsAt(4, 0, Hits[1].Point, 1e-6);
                IsAt(0, 1, Hits[1].Normal, 1e-6);
                Near(-0.25, Hits[1].Distance, 1e-6);
            }
            Same(0, crate.GetContactPoints(null, Hits));
            Throws<InvalidOperationException>("edge", () => edge.MoveAndSlide(Vector2.one));
        }

        // The expected gaps come from the corners as the engine would draw them.
        public static void NearestAndSweepAgreeWithTheDrawnCornersUnderAnyTransform()
        {
            var random = new Random(3);
            for (int round = 0; round < 60; round++)
            {
                Play();
                OverlapCollider a = Skewed(random, 0, round % 3, out Shape first);
                float far = round % 5 == 0 ? 9000 : 40;
                OverlapCollider b = Skewed(random, far, round / 3 % 3, out Shape second);
                Distance gap = Geometry.DistanceOf(first, second);
                That(a.FindNearest(out OverlapHit hit) && hit.Collider == b, "the other");
                Near(gap.Length, hit.Distance, far * 1e-6);
                That(!a.FindNearest(out _, hit.Distance * 0.99f), "nothing nearer");
                Vec2 across = At(2 * far, 0);
                bool blocked = Geometry.Sweep(first, across, second, out Impact impact);
                Same(blocked, a.Sweep(new Vector2(2 * far, 0), out hit));
                Near(blocked ? impact.Move.X : 0, hit.Distance, far * 1e-4);
            }
        }

        public static void OthersAreSeenAsAtTheLastSyncButComeAndGoAtOnce()
        {
            Play();
            OverlapCircle disc = Disc("disc", 5);
            OverlapSpace space = disc.World.On(OverlapPlane.XY);
            Frames();
            disc.transform.position = new Vector3(8, 0, 0);
            That(space.Raycast(Vector2.zero, new Vector2(3, 0), out OverlapHit hit), "a hit");
            Near(4.5, hit.Distance, 1e-6);
            disc.World.SyncTransforms();
            That(space.FindNearest(Vector2.zero, out hit), "the disc");
            IsAt(7.5f, 0, hit.Point, 1e-6);
            IsAt(-1, 0, hit.Normal, 1e-6);
            That(!space.FindNearest(Vector2.zero, out _, 7), "nothing so near");
            That(!space.Raycast(Vector2.zero, Vector2.zero, out _), "nothing on no ray");
            OverlapCircle later = Disc("later", 2);
            That(space.FindNearest(Vector2.zero, out hit) && hit.Collider == later, "the new one");
            Player.Destroy(later.gameObject);
            That(space.FindNearest(Vector2.zero, out hit) && hit.Collider == disc, "the old one");
            disc.World = MakeWorld(OverlapMode.EventsOnly, Empty("parent", Empty()).parent);
            That(!space.FindNearest(Vector2.zero, out _), "nothing left in this world");
        }

        public static void OneThatTakesNoPartFindsNothingAndStays()
        {
            foreach (int way in new[] { 0, 1, 2, 3 })
            {
                Play(way != 0);
                OverlapWorld world = MakeWorld(OverlapMode.EventsOnly);
                OverlapCircle disc = Disc("disc", 0), other = Disc("other", 0.5f);
                disc.enabled = way != 1;
                world.enabled = way != 2;
                disc.Radius = way == 3 ? 0 : 1;
                Colliders.Add(other);
                Same(0, disc.GetOverlaps(Colliders));
                That(!disc.FindNearest(out _) && !disc.Sweep(Vector2.one, out _), "nothing");
                IsAt(0, 0, disc.MoveAndSlide(Vector2.one, Hits));
                Same(0f, other.GetSharedArea(disc));
                Logged("");
            }
            That(!default(OverlapSpace).FindNearest(Vector2.zero, out _), "nothing in no space");
        }

        public static void AMoveOfNaNIsRefusedAndChangesNothing()
        {
            Play();
            OverlapCircle disc = Disc("disc", 1);
            var move = new Vector2(float.NaN, 0);
            Refused(ErrorKind.NotFinite, "", () => disc.MoveAndSlide(move));
            Refused(ErrorKind.NotFinite, "", () => disc.Sweep(move, out _));
            IsAt(1, 0, disc.transform.position);
        }

        public static void QueriesChangeNoPushAndNoEventEvenFromHandlers()
        {
            foreach (OverlapMode mode in new[] { OverlapMode.PushApart, OverlapMode.Follow })
            {
                Same(Story(mode, false), Story(mode, true));
            }
        }

        public static void TheyMakeNoGarbage()
        {
            Play();
            OverlapCollider floor = Block("floor", 0, -1, 99, 1);
            OverlapPolygon spinner = Put<OverlapPolygon>("spinner", 3, 0);
            OverlapCapsule player = Put<OverlapCapsule>("player", 0, 1);
            Block("hat", 0, 2.5f, 1, 1).transform.SetParent(player.transform, true);
            player.Pinned = spinner.Sensor = true;
            spinner.transform.localScale = new Vector3(2, 3, 1);
            int frame = 0, found = 0;
            Same(0L, GarbageOf(() =>
            {
                spinner.transform.localRotation = Quaternion.Euler(0, 0, ++frame);
                player.Size = new Vector2(1, 2 - (frame * 0.01f));
                player.MoveAndSlide(new Vector2(0.01f, -1), Hits);
                found += spinner.Sweep(new Vector2(-5, 0), out _) ? 1 : 0;
                found += player.FindNearest(out _) && spinner.FindMostCovered() == floor ? 1 : 0;
                spinner.GetContactPoints(floor, Hits);
                player.World.SyncTransforms();
                OverlapSpace space = player.World.On(OverlapPlane.XY);
                found += space.OverlapPoint(new Vector2(3, 0), Colliders);
                space.Raycast(Vector2.zero, Vector2.one, out _);
                space.FindNearest(Vector2.zero, out _);
                Player.Frame(0.02f);
            }));
            Same(3 * frame, found);
        }

        private static string Story(OverlapMode mode, bool asks)
        {
            Play();
            var story = new List<string>();
            OverlapWorld world = MakeWorld(mode);
            OverlapCircle[] discs = Enumerable.Range(0, 6)
                .Select(i => Disc($"{i}", i * 0.25f, i % 2 * 0.125f)).ToArray();
            Array.ForEach(discs, disc => disc.Reach = 0.5f);
            Action ask = () => Array.ForEach(asks ? discs : Array.Empty<OverlapCircle>(), disc =>
            {
                disc.FindNearest(out _);
                world.SyncTransforms();
            });
            world.Entered += contact => story.Add($"{contact.Collider.name}{contact.Other.name}");
            world.Stayed += _ => ask();
            world.Hidden += disc => story.Add($"hid {disc.name}");
            world.Hidden += _ => ask();
            for (int frame = 0; frame < 20; frame++)
            {
                ask();
                Frames();
                story.AddRange(discs.Select(disc => $"{disc.transform.position} {disc.HasRoom}"));
            }
            return string.Join(" ", story);
        }

        private static OverlapRoundedRect Block(string name, float x, float y, float w, float h)
        {
            OverlapRoundedRect block = Put<OverlapRoundedRect>(name, x, y);
            block.Size = new Vector2(w, h);
            block.Radius = 0;
            block.Pinned = true;
            return block;
        }

        private static OverlapCollider Skewed(Random random, float x, int kind, out Shape drawn)
        {
            Transform parent = Empty(), own = Empty("own", parent);
            parent.position = new Vector3(x, 0, 0);
            parent.localScale = new Vector3(random.Between(1, 3), -random.Between(1, 3), 1);
            own.localRotation = Quaternion.Euler(0, 0, random.Next(2) * random.Between(0, 360));
            Vector2[] corners = kind == 0 ? Ring(-0.5f, -0.5f, 0.5f, -0.5f, 0.5f, 0.5f, -0.5f, 0.5f)
                : kind == 1 ? Ring(-1, -1, 2, -1, 0.5f, 0.5f, -1, 2) : Ring(-1, -1, 1, 2);
            Vec2[] seen = corners.Select(corner => own.TransformPoint(corner))
                .Select(point => new Vec2(point.x - (double)x, point.y)).ToArray();
            drawn = (kind == 2 ? Shape.Segment(seen[0], seen[1]) : Shape.Polygon(new Polygon(seen)))
                .Moved(At(x, 0));
            if (kind == 0)
            {
                own.gameObject.AddComponent<OverlapRoundedRect>().Radius = 0;
            }
            else if (kind == 1)
            {
                own.gameObject.AddComponent<OverlapPolygon>().Points = corners;
            }
            else
            {
                own.gameObject.AddComponent<OverlapEdge>().Points = corners;
            }
            return own.GetComponentsInChildren<OverlapCollider>(true)[0];
        }
    }
}
