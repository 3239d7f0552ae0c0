using System;
using System.Collections.Generic;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>
    /// Bodies that collide and push each other apart, with no clock. It is for one thread at a
    /// time. A call that throws changes no body. Lists that are passed in are cleared and filled.
    /// </summary>
    public sealed unsafe class World : IDisposable
    {
        private readonly OwnedHandle handle;

        public World()
        {
            IntPtr made;
            Check(ov2_world_create(null, &made));
            handle = new OwnedHandle(made, ov2_world_free);
        }

        private enum Mode
        {
            Step,
            Solve,
            Follow,
        }

        public void Dispose() => handle.Dispose();

        /// <summary>The body's home is its position.</summary>
        public Body Add(BodySettings settings)
        {
            NativeBodySettings native = settings.ToNative();
            NativeError error;
            ulong id;
            using (settings.Shape.Lend(&native.Shape))
            {
                Check(ov2_body_add(handle, &native, &id, &error), &error);
                handle.Keep(id, settings.Shape.Outline);
            }
            return new Body(id);
        }

        /// <summary>
        /// Adds a pinned segment from each point to the next, unless they are the same. To close a
        /// ring, end with its first point.
        /// </summary>
        public Body[] AddWalls(
            IReadOnlyList<Vec2> points, uint layer = 1, uint mask = uint.MaxValue, ulong user = 0)
        {
            var walls = new List<Body>(Require.NotNull(points, nameof(points)).Count);
            var wall = new BodySettings(default(Shape))
            {
                Pinned = true,
                Layer = layer,
                Mask = mask,
                User = user,
            };
            try
            {
                for (int i = 1; i < points.Count; i++)
                {
                    if (points[i] != points[i - 1])
                    {
                        wall.Shape = Shape.Segment(points[i - 1], points[i]);
                        walls.Add(Add(wall));
                    }
                }
            }
            catch (Overlap2dException)
            {
                walls.ForEach(Remove);
                throw;
            }
            return walls.Count > 0 ? walls.ToArray()
                : throw new ArgumentException("Walls need two different points.", nameof(points));
        }

        public void Remove(Body body)
        {
            Check(ov2_body_remove(handle, body.Id));
            handle.Keep(body.Id, null);
        }

        /// <summary>To resize, turn or pin a body: get, change, set.</summary>
        public BodySettings Get(Body body)
        {
            var native = new NativeBodySettings { Size = (IntPtr)sizeof(NativeBodySettings) };
            Check(ov2_body_get(handle, body.Id, &native));
            return new BodySettings(Shape.From(native.Shape, handle.Kept(body.Id)), native);
        }

        /// <summary>Another position is as Move. What is already so disturbs nothing.</summary>
        public void Set(Body body, BodySettings settings)
        {
            NativeBodySettings native = settings.ToNative();
            NativeError error;
            Shape shape = settings.Shape;
            bool kept = shape.Outline == handle.Kept(body.Id);
            using (kept ? shape.LendEvenIfDisposed(&native.Shape) : shape.Lend(&native.Shape))
            {
                Check(ov2_body_set(handle, body.Id, &native, &error), &error);
                handle.Keep(body.Id, shape.Outline);
            }
        }

        public Vec2 PositionOf(Body body)
        {
            Vec2 position;
            Check(ov2_body_position(handle, body.Id, &position));
            return position;
        }

        /// <summary>Puts the body there at once, and makes that its home.</summary>
        public void Move(Body body, Vec2 position) =>
            Check(ov2_body_move(handle, body.Id, position));

        /// <summary>Where Follow tries to keep the body.</summary>
        public void SetHome(Body body, Vec2 home) =>
            Check(ov2_body_set_home(handle, body.Id, home));

        /// <summary>Where the last push is taking the body, or else its position.</summary>
        public Vec2 TargetOf(Body body)
        {
            Vec2 target;
            Check(ov2_body_target(handle, body.Id, &target));
            return target;
        }

        /// <summary>As SetHome, for all the bodies or the first so many.</summary>
        public void SetHomes(Body[] bodies, Vec2[] homes, int? count = null)
        {
            IntPtr used = CountOf(bodies, homes, nameof(homes), count);
            fixed (Body* ids = bodies)
            fixed (Vec2* points = homes)
            {
                Check(ov2_world_set_homes(handle, ids, points, used));
            }
        }

        /// <summary>As PositionOf, for all the bodies or the first so many.</summary>
        public void PositionsOf(Body[] bodies, Vec2[] positions, int? count = null)
        {
            IntPtr used = CountOf(bodies, positions, nameof(positions), count);
            fixed (Body* ids = bodies)
            fixed (Vec2* points = positions)
            {
                Check(ov2_world_positions(handle, ids, points, used));
            }
        }

        /// <summary>Finds the contacts, and compares them with the last. Nothing moves.</summary>
        public void Update(List<Contact> contacts)
        {
            Require.NotNull(contacts, nameof(contacts));
            IntPtr found, count;
            using (new Loan(handle))
            {
                Check(ov2_world_update(handle, &found, &count));
                contacts.Clear();
                for (int i = 0; i < (int)count; i++)
                {
                    contacts.Add(((Contact*)found)[i]);
                }
            }
        }

        /// <summary>Those with a point in common with the shape, and a layer in the mask.</summary>
        public void Query(Shape shape, List<Body> bodies, uint mask = uint.MaxValue)
        {
            Require.NotNull(bodies, nameof(bodies));
            NativeShape native;
            IntPtr found, count;
            using (new Loan(handle))
            using (shape.Lend(&native))
            {
                Check(ov2_world_query(handle, &native, mask, &found, &count), &native);
                Fill(bodies, found, count);
            }
        }

        /// <summary>Finds the first body on a ray, if there is one.</summary>
        public bool Cast(
            Vec2 from, Vec2 direction, out Body body, out Hit hit,
            double maxDistance = double.PositiveInfinity, uint mask = uint.MaxValue)
        {
            ulong id;
            Check(ov2_world_cast(handle, from, direction, maxDistance, mask, &id, out hit));
            body = new Body(id);
            return !body.IsNone;
        }

        /// <summary>Finds the nearest body to a shape, which is A of the distance.</summary>
        public bool Nearest(
            Shape shape, out Body body, out Distance distance,
            double maxDistance = double.PositiveInfinity, uint mask = uint.MaxValue,
            Body ignored = default(Body))
        {
            NativeShape native;
            using (shape.Lend(&native))
            {
                int status = ov2_world_nearest(
                    handle, &native, maxDistance, mask, ignored.Id, out body, out distance);
                Check(status, &native);
            }
            return !body.IsNone;
        }

        /// <summary>Finds the first body that blocks a shape's move. Nothing moves.</summary>
        public bool Sweep(
            Shape shape, Vec2 move, out Body body, out Impact impact, uint mask = uint.MaxValue,
            Body ignored = default(Body))
        {
            NativeShape native;
            using (shape.Lend(&native))
            {
                int status =
                    ov2_world_sweep(handle, &native, move, mask, ignored.Id, out body, out impact);
                Check(status, &native);
            }
            return !body.IsNone;
        }

        /// <summary>
        /// Moves a body, sliding along those that it meets, sensors aside, and lists them in order.
        /// Returns where it ends, which is its new home.
        /// </summary>
        public Vec2 Slide(Body body, Vec2 move, List<SlideTouch> touches = null)
        {
            IntPtr found, count;
            using (new Loan(handle))
            {
                Check(ov2_body_slide(handle, body.Id, move, &found, &count));
                touches?.Clear();
                for (int i = 0; i < (int)count; i++)
                {
                    touches?.Add(((SlideTouch*)found)[i]);
                }
            }
            return PositionOf(body);
        }

        /// <summary>Of two bodies where they are, on any layers.</summary>
        public Manifold ManifoldOf(Body a, Body b)
        {
            NativeManifold manifold;
            Check(ov2_body_manifold(handle, a.Id, b.Id, &manifold));
            return new Manifold(manifold);
        }

        /// <summary>Of two bodies where they are, on any layers.</summary>
        public double SharedAreaOf(Body a, Body b)
        {
            double area;
            Check(ov2_body_shared_area(handle, a.Id, b.Id, &area));
            return area;
        }

        /// <summary>Moves overlapping bodies a little apart, where they then stay.</summary>
        public PushResult Step(PushOptions options = null, List<Body> unplaced = null) =>
            Push(Mode.Step, options, unplaced);

        /// <summary>Ends with no overlap, and the least movement that it can find.</summary>
        public PushResult Solve(PushOptions options = null, List<Body> unplaced = null) =>
            Push(Mode.Solve, options, unplaced);

        /// <summary>Moves each body a little towards the free place nearest its home.</summary>
        public PushResult Follow(PushOptions options = null, List<Body> unplaced = null) =>
            Push(Mode.Follow, options, unplaced);

        private static IntPtr CountOf(Body[] bodies, Vec2[] points, string name, int? count)
        {
            int used = Require.Count(bodies, count, nameof(bodies));
            if (Require.NotNull(points, name).Length < used)
            {
                throw new ArgumentException($"{name}: {points.Length} for {used} bodies.");
            }
            return (IntPtr)used;
        }

        private static void Fill(List<Body> bodies, IntPtr found, IntPtr count)
        {
            bodies.Clear();
            for (int i = 0; i < (int)count; i++)
            {
                bodies.Add(((Body*)found)[i]);
            }
        }

        private PushResult Push(Mode mode, PushOptions options, List<Body> unplaced)
        {
            NativePushOptions native = options?.Values ?? NativePushOptions.Defaults();
            NativePushResult result;
            NativeError error;
            using (new Loan(handle))
            {
                int status = mode == Mode.Step ? ov2_world_step(handle, &native, &result, &error)
                    : mode == Mode.Solve ? ov2_world_solve(handle, &native, &result, &error)
                    : ov2_world_follow(handle, &native, &result, &error);
                Check(status, &error);
                if (unplaced != null)
                {
                    Fill(unplaced, result.Unplaced, result.UnplacedCount);
                }
            }
            return new PushResult(result);
        }
    }
}
