using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Overlap2d.Tests.Expect;
using static Overlap2d.Tests.Scenes;

namespace Overlap2d.Tests
{
    internal static class EdgeTests
    {
        public static void ADiscThatIsDrivenIntoACornerStaysInIt()
        {
            Play();
            MakeWorld(OverlapMode.PushApart);
            OverlapEdge edge = Put<OverlapEdge>("edge", 0, 0);
            edge.Points = Ring(-9, 0, -2, 0, -2, 0, 0, 0, 0, 9);
            OverlapCircle disc = Disc("disc", -4, 1);
            for (int i = 0; i < 200; i++)
            {
                disc.transform.position += new Vector3(0.03f, -0.03f, 0);
                Frames();
            }
            IsAt(-0.5f, 0.5f, disc.transform.position, 0.02);
            IsAt(0, 0, edge.transform.position);
        }

        public static void ItGoesWithItsTransformAndItsPoints()
        {
            Play();
            OverlapWorld world = MakeWorld(OverlapMode.Follow);
            OverlapEdge edge = Put<OverlapEdge>("edge", 0, 9);
            OverlapCircle disc = Disc("disc", 0.2f, 0);
            // It now runs from (0, -1) to (0, 19).
            edge.transform.localScale = new Vector3(20, 1, 1);
            edge.transform.localRotation = Quaternion.Euler(0, 0, 90);
            Settle(world);
            IsAt(0.5f, 0, disc.transform.position, 0.02);
            edge.transform.position += new Vector3(0.1f, 0, 0);
            Settle(world);
            IsAt(0.6f, 0, disc.transform.position, 0.02);
            edge.Points = Ring(-0.5f, 5, 0, 5, 0.5f, 5);
            Settle(world);
            IsAt(0.2f, 0, disc.transform.position, 1e-6);
        }

        public static void SeveralSegmentsMakeOneContactAtTheDeepest()
        {
            foreach (bool sensor in new[] { false, true })
            {
                Play();
                MakeWorld(OverlapMode.EventsOnly);
                OverlapEdge edge = Put<OverlapEdge>("edge", 0, 0);
                edge.Points = Ring(-9, 0, 1, 0, 0, 1, 0, -1);
                edge.Sensor = sensor;
                var told = new List<OverlapContact>();
                edge.Entered += told.Add;
                edge.Stayed += told.Add;
                OverlapCircle disc = Disc("disc", -0.2f, 0.4f);
                Frames();
                Same(disc, told.Single().Other);
                Near(0.3, told[0].Depth, 1e-3);
                IsAt(1, 0, told[0].Normal, 1e-3);
            }
        }

        public static void BadPointsAreReportedOnceAndLeaveNoWallBehind()
        {
            foreach (Vector2[] points in new[]
            {
                Ring(), Ring(0, 0), Ring(0, 0, 0, 0), Ring(-1, 0, 1, 0, float.NaN, 0),
            })
            {
                Play();
                Put<OverlapEdge>("edge", 0, 0).Points = points;
                OverlapCircle disc = Disc("disc", 0, 0.1f);
                Player.Frame(0.01f);
                Player.Frame(0.01f);
                string said = Player.Console.Single();
                That(said.Contains("The OverlapEdge on \"edge\" is left out: "), said);
                IsAt(0, 0.1f, disc.transform.position);
            }
        }
    }
}
