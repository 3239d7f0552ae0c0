using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    /// <summary>What a query found, in the unit of the space's user.</summary>
    internal struct Sighting
    {
        internal Actor Actor;
        internal Vec2 Point;

        /// <summary>Out of what was found.</summary>
        internal Vec2 Normal;
        internal double Distance;
    }

    /// <summary>
    /// Answers scripts' queries of one space, in the user's unit. Each query fills Found anew.
    /// </summary>
    internal sealed class Probe
    {
        private const double Farthest = 1e29;

        // The search for the nearest widens so many times, by so much, and then takes in all.
        private const int Widenings = 4;
        private const double Widening = 4;

        private readonly Space space;
        private readonly World world;
        private readonly List<Body> bodies = new List<Body>();
        private readonly List<SlideTouch> touches = new List<SlideTouch>(24);
        private readonly List<Member> kin = new List<Member>();

        internal Probe(Space space, World world)
        {
            this.space = space;
            this.world = world;
        }

        internal List<Sighting> Found { get; } = new List<Sighting>(24);

        private double Unit => space.Unit;

        internal void OverlapPoint(Vec2 point, uint mask)
        {
            Found.Clear();
            world.Query(Shape.Point(point * Unit), bodies, mask);
            foreach (Body body in bodies)
            {
                NoteOnce(space.MemberOf(body));
            }
        }

        internal void Raycast(Vec2 from, Vec2 direction, double most, uint mask)
        {
            Found.Clear();
            // A script's direction is often an input or a velocity, and so at times zero.
            if (direction != default(Vec2) &&
                world.Cast(from * Unit, direction, out Body body, out Hit hit, most * Unit, mask))
            {
                Note(space.MemberOf(body), hit.Point, hit.Normal, hit.Distance);
            }
        }

        internal void Nearest(Vec2 point, double most, uint mask)
        {
            Found.Clear();
            Shape shape = Shape.Point(point * Unit);
            if (world.Nearest(shape, out Body body, out Distance gap, most * Unit, mask))
            {
                Note(space.MemberOf(body), gap);
            }
        }

        internal void Nearest(Member asker, double most, uint mask)
        {
            Found.Clear();
            double limit = Math.Min(most * Unit, Farthest), reach = asker.Radius;
            for (int round = 0; limit >= 0; round++, reach *= Widening)
            {
                reach = round < Widenings ? Math.Min(reach, limit) : limit;
                Gather(asker, new Vec2(-reach, -reach), new Vec2(reach, reach), mask);
                if (NoteNearestWithin(asker, reach) || reach == limit)
                {
                    return;
                }
            }
        }

        internal void Overlaps(Member asker, uint mask)
        {
            Found.Clear();
            Gather(asker, default(Vec2), default(Vec2), mask);
            foreach (Body body in bodies)
            {
                Member other = space.MemberOf(body);
                Manifold met = DeepestWith(asker, body);
                if (met.Count > 0 && met[0].Depth > asker.Noise + other.Noise)
                {
                    NoteOnce(other);
                }
            }
        }

        /// <summary>Of equals it takes the oldest, so that a highlight does not flicker.</summary>
        internal Actor MostCovered(Member asker, uint mask)
        {
            Overlaps(asker, mask);
            Member best = null;
            double most = 0;
            foreach (Sighting seen in Found)
            {
                Member other = space.MemberOf(seen.Actor);
                double area = SharedArea(asker, other), tie = 1e-9 * most;
                if (area > most + tie || (best != null && area >= most - tie && other.Id < best.Id))
                {
                    best = other;
                    most = area;
                }
            }
            return best?.Actor;
        }

        internal double SharedArea(Member a, Member b) =>
            a.IsOpen || b.IsOpen ? 0 : world.SharedAreaOf(a.Body, b.Body) / (Unit * Unit);

        /// <summary>With an edge, they are those of its deepest segment.</summary>
        internal void ContactPoints(Member asker, Member other)
        {
            Found.Clear();
            var deepest = default(Manifold);
            foreach (Body body in other.Bodies)
            {
                deepest = Deeper(deepest, DeepestWith(asker, body));
            }
            for (int i = 0; i < deepest.Count; i++)
            {
                Note(other, deepest[i].OnB, deepest.Normal, -deepest[i].Depth);
            }
        }

        internal void Sweep(Member asker, Vec2 given, uint mask)
        {
            Found.Clear();
            Vec2 move = given * Unit;
            Gather(
                asker, new Vec2(Math.Min(move.X, 0), Math.Min(move.Y, 0)),
                new Vec2(Math.Max(move.X, 0), Math.Max(move.Y, 0)), mask);
            double least = double.PositiveInfinity;
            foreach (Body body in bodies)
            {
                Member other = space.MemberOf(body);
                for (int i = 0; i < asker.Bodies.Count && !other.IsSensor; i++)
                {
                    Shape moving = asker.ShapeOf(asker.Bodies[i]), still = other.ShapeOf(body);
                    double noise = asker.Noise + other.Noise;
                    if (Blocks(moving, move, still, noise, out Impact impact) &&
                        impact.Fraction < least)
                    {
                        least = impact.Fraction;
                        Found.Clear();
                        NoteImpact(asker, body, impact);
                    }
                }
            }
        }

        /// <summary>Returns the move that was made.</summary>
        internal Vec2 Slide(Member asker, Vec2 move)
        {
            Found.Clear();
            if (asker.IsOpen)
            {
                throw new InvalidOperationException("An edge has no area, so it cannot slide.");
            }
            Vec2 start = asker.Place, end;
            // The library would stop it at its own children.
            space.ListSolidKin(asker, kin);
            SetSensors(true);
            try
            {
                end = world.Slide(asker.Body, move * Unit, touches);
            }
            finally
            {
                SetSensors(false);
            }
            foreach (SlideTouch touch in touches)
            {
                Note(space.MemberOf(touch.Body), touch.Point, touch.Normal, 0);
            }
            asker.Arrive(end);
            return (end - start) * (1 / Unit);
        }

        /// <summary>
        /// What a nudge by the rounding of floats would miss is not in the way: the floor that it
        /// stands on, or the seam of the next tile.
        /// </summary>
        private static bool Blocks(
            Shape moving, Vec2 move, Shape still, double noise, out Impact impact)
        {
            double length = move.Length();
            bool blocks = Geometry.Sweep(moving, move, still, out impact);
            for (int i = 0; i < 3 && blocks && length > 0; i++)
            {
                Vec2 way = i == 0 ? move : new Vec2(-move.Y, move.X) * (i == 1 ? 1 : -1);
                Shape nudged = moving.Moved(way * (2 * noise / length));
                blocks = Geometry.Sweep(nudged, move, still, out Impact other);
                impact = (other.Fraction - impact.Fraction) * length > 64 * noise ? other : impact;
            }
            return blocks;
        }

        private static Manifold Deeper(Manifold a, Manifold b) =>
            a.Count == 0 || (b.Count > 0 && b[0].Depth > a[0].Depth) ? b : a;

        private Manifold DeepestWith(Member asker, Body body)
        {
            var deepest = default(Manifold);
            foreach (Body own in asker.Bodies)
            {
                deepest = Deeper(deepest, world.ManifoldOf(own, body));
            }
            return deepest;
        }

        /// <summary>Lists the bodies that it may meet, in a widened box around it.</summary>
        private void Gather(Member asker, Vec2 down, Vec2 up, uint mask)
        {
            Vec2 size = up - down + (new Vec2(2, 2) * (asker.Radius + asker.Noise));
            world.Query(Shape.Box(asker.Place + ((down + up) * 0.5), size.X, size.Y), bodies, mask);
            int kept = 0;
            for (int i = 0; i < bodies.Count; i++)
            {
                Member other = space.MemberOf(bodies[i]);
                if (asker.Reading.Traits.Meets(other.Reading.Traits) && !space.AreKin(asker, other))
                {
                    bodies[kept++] = bodies[i];
                }
            }
            bodies.RemoveRange(kept, bodies.Count - kept);
        }

        private bool NoteNearestWithin(Member asker, double reach)
        {
            foreach (Body body in bodies)
            {
                Member other = space.MemberOf(body);
                foreach (Body own in asker.Bodies)
                {
                    Distance gap = Geometry.DistanceOf(asker.ShapeOf(own), other.ShapeOf(body));
                    if (gap.Length <= reach)
                    {
                        reach = gap.Length;
                        Found.Clear();
                        Note(other, gap);
                    }
                }
            }
            return Found.Count > 0;
        }

        private void SetSensors(bool sensor)
        {
            foreach (Member member in kin)
            {
                foreach (Body body in member.Bodies)
                {
                    BodySettings settings = world.Get(body);
                    settings.Sensor = sensor;
                    world.Set(body, settings);
                }
            }
        }

        // The library gives no point or normal for an overlap at the start.
        private void NoteImpact(Member asker, Body body, Impact impact)
        {
            Manifold met =
                impact.Normal == default(Vec2) ? DeepestWith(asker, body) : default(Manifold);
            Note(
                space.MemberOf(body), met.Count > 0 ? met[0].OnB : impact.Point,
                met.Count > 0 ? met.Normal : impact.Normal, impact.Move.Length());
        }

        private void NoteOnce(Member member)
        {
            for (int i = 0; i < Found.Count && member.IsOpen; i++)
            {
                if (Found[i].Actor == member.Actor)
                {
                    return;
                }
            }
            Note(member, default(Vec2), default(Vec2), 0);
        }

        private void Note(Member member, Distance gap) => Note(
            member, gap.OnB, (gap.OnA - gap.OnB) * (gap.Length > 0 ? 1 / gap.Length : 0),
            gap.Length);

        private void Note(Member member, Vec2 point, Vec2 normal, double distance) =>
            Found.Add(new Sighting
            {
                Actor = member.Actor,
                Point = point * (1 / Unit),
                Normal = normal,
                Distance = distance / Unit,
            });
    }
}
