using System;
using System.Collections.Generic;

namespace Overlap2d.Core
{
    /// <summary>
    /// A collider within one space. Its place is kept in doubles, and is taken from the engine
    /// only when something else has moved it. So the engine's rounding never feeds back.
    /// </summary>
    internal sealed class Member : IDisposable
    {
        // Two units in the last place of a float.
        private const double FloatNoise = 1.0 / (1 << 22);

        // The most that the library takes for a coordinate or a pace.
        private const double Limit = 1e30;

        internal Reading Reading;

        private readonly Solid solid = new Solid();
        private readonly World world;
        private readonly List<Body> bodies = new List<Body>(1); // an edge has one for each segment
        private Traits traits;
        private double pace;
        private bool follows;
        private Vec2 offset; // from the object's origin to the outline's centre
        private Vec2 shown;
        private Vec2 stored; // the engine's rounding of that
        private Vec3 storedHome;

        internal Member(Actor actor, ulong id, World world)
        {
            Actor = actor;
            Id = id;
            this.world = world;
        }

        internal Actor Actor { get; }
        internal ulong Id { get; }
        internal bool WasSeen { get; set; }
        internal Vec2 Home { get; private set; }

        /// <summary>No frame has passed since its bodies were added.</summary>
        internal bool IsFresh { get; set; }

        /// <summary>Where its bodies are.</summary>
        internal Vec2 Place => shown;

        internal double Radius => solid.Radius;

        /// <summary>The overlap that rounding its transform could cause.</summary>
        internal double Noise => FloatNoise *
            (shown.Length() + Reading.Seen(Reading.Stored).Length() + solid.Radius);

        internal bool TakesPart => bodies.Count > 0;
        internal bool IsFree => TakesPart && traits.CanBePushed;
        internal bool IsSensor => traits.Sensor;
        internal bool IsOpen => Reading.Outline.IsOpen;
        internal List<Body> Bodies => bodies;

        /// <summary>Of one that takes part, and is not an edge.</summary>
        internal Body Body => bodies[0];

        /// <summary>The stored position that a free one is on its way to.</summary>
        internal Vec3 Target => StoredAt(world.TargetOf(Body));

        /// <summary>
        /// Brings the bodies up to date, all but their homes. One that a parent carries is a
        /// sensor.
        /// </summary>
        internal void Load(Rules rules, double unit, bool carried)
        {
            Actor.Observe(Reading.Stored);
            Actor.Member = this;
            if (!rules.Follows)
            {
                Actor.ForgetHome();
            }
            Vec2 across = Reading.Across, up = Reading.Up;
            offset = (across * Reading.Outline.Center.X) + (up * Reading.Outline.Center.Y);
            storedHome = Actor.Home;
            Home = PlaceOf(storedHome);
            if (!PlaceOf(Actor.Stored).IsFinite() || !Reading.Outline.Size.IsFinite())
            {
                Withdraw("its position, size or scale is NaN or infinite");
                return;
            }
            // Homes are set in one call, which a single bad one would fail for all.
            if (!(Math.Max(Math.Abs(Home.X), Math.Abs(Home.Y)) <= Limit))
            {
                Withdraw("its position must be within 1e30");
                return;
            }
            bool reshaped = solid.Update(Reading.Outline, across, up);
            if (solid.Fault != null || solid.IsFlat)
            {
                Withdraw(solid.Fault);
                return;
            }
            try
            {
                Traits wanted = Reading.Traits;
                wanted.Sensor |= carried;
                wanted.Reach = rules.ReachOf(wanted.Reach, unit);
                Configure(rules, wanted, reshaped);
                Actor.SetFault(null);
            }
            catch (Overlap2dException refusal)
            {
                Withdraw(refusal.Message);
            }
        }

        /// <summary>Puts a free one where the push has put its body.</summary>
        internal void Show(Vec2 position)
        {
            if (position != shown || (follows && PlaceOf(Actor.Stored) != stored))
            {
                Actor.Displace(StoredAt(position));
                shown = position;
                stored = PlaceOf(Actor.Stored);
            }
            if (!follows)
            {
                Actor.ForgetHome();
            }
        }

        /// <summary>Puts it where a slide has put its body, and makes that its home.</summary>
        internal void Arrive(Vec2 position)
        {
            Show(position);
            Actor.ForgetHome();
        }

        internal Shape ShapeOf(Body body) => solid.Placed(bodies.IndexOf(body), shown);

        public void Dispose()
        {
            RemoveBodies();
            solid.Dispose();
            // It may be in another world by now.
            if (Actor.Member == this)
            {
                Actor.Member = null;
                Actor.IsUnplaced = false;
            }
        }

        private Vec2 PlaceOf(Vec3 position) => Reading.Parent.Point(position).Flat() + offset;
        private Vec3 StoredAt(Vec2 place) => storedHome.Plus(Reading.Parent.Undo(place - Home));

        private void Configure(Rules rules, Traits wanted, bool reshaped)
        {
            if (bodies.Count != solid.Shapes.Count)
            {
                RemoveBodies();
            }
            bool followed = follows;
            follows = rules.Follows && wanted.CanBePushed;
            IsFresh |= !TakesPart;
            bool isNew = !TakesPart || (IsFresh && follows);
            Vec2 place = PlaceOf(Actor.Stored);
            bool moved = isNew || (!follows && place != stored);
            if (moved)
            {
                shown = stored = place;
            }
            // A new follower appears in its free place, and does not glide there.
            double wantedPace = isNew && follows ? Limit : rules.SpeedIsInSizes ? solid.Size : 1;
            if (isNew || reshaped || !wanted.Is(traits) || wantedPace != pace)
            {
                traits = wanted;
                pace = wantedPace;
                SetBodies(isNew && follows ? Home : shown);
            }
            // Moving also ends a home that was set for Follow.
            for (int i = 0; i < bodies.Count && !follows && (moved || followed); i++)
            {
                world.Move(bodies[i], shown);
            }
        }

        private void SetBodies(Vec2 position)
        {
            for (int i = 0; i < solid.Shapes.Count; i++)
            {
                var settings = new BodySettings(solid.Shapes[i], position)
                {
                    Scale = solid.Scale,
                    Degrees = solid.Degrees,
                    Weight = Vectors.Clamp(traits.Weight, 1e-6, 1e6),
                    Pace = pace,
                    Layer = traits.Layer,
                    Mask = traits.Mask,
                    Pinned = traits.Pinned,
                    Sensor = traits.Sensor,
                    Reach = traits.Reach,
                    User = Id,
                };
                if (i < bodies.Count)
                {
                    world.Set(bodies[i], settings);
                }
                else
                {
                    bodies.Add(world.Add(settings));
                }
            }
        }

        private void Withdraw(string faultOrNull)
        {
            RemoveBodies();
            Actor.SetFault(faultOrNull);
        }

        private void RemoveBodies()
        {
            foreach (Body body in bodies)
            {
                world.Remove(body);
            }
            bodies.Clear();
        }
    }
}
