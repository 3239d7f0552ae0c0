using System;
using System.Collections.Generic;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>
    /// A checked outline, prepared for fast queries. It never changes, so threads may share it.
    /// It may be disposed at any time: a world or a call that uses it keeps it until done.
    /// </summary>
    public sealed unsafe class Polygon : IDisposable
    {
        private volatile bool disposed;

        /// <summary>
        /// Copies the rings. Either winding will do, and repeated and collinear corners are fine.
        /// Rings may touch at points, but not cross or share a stretch of edge.
        /// </summary>
        public Polygon(IEnumerable<Vec2> shell, params IEnumerable<Vec2>[] holes)
        {
            Require.NotNull(shell, nameof(shell));
            Require.NotNull(holes, nameof(holes));
            var corners = new List<Vec2>();
            var sizes = new IntPtr[1 + holes.Length];
            for (int ring = 0; ring < sizes.Length; ring++)
            {
                int before = corners.Count;
                IEnumerable<Vec2> next = ring == 0 ? shell : holes[ring - 1];
                corners.AddRange(Require.NotNull(next, nameof(holes)));
                sizes[ring] = (IntPtr)(corners.Count - before);
            }
            corners.Add(default(Vec2)); // An empty array would be pinned as NULL.
            IntPtr made;
            NativeError error;
            fixed (Vec2* cornersAt = corners.ToArray())
            fixed (IntPtr* sizesAt = sizes)
            {
                Check(ov2_polygon_create(
                    cornersAt, sizesAt, (IntPtr)sizes.Length, null, &made, &error), &error);
            }
            Handle = new OwnedHandle(made, ov2_polygon_free);
        }

        internal OwnedHandle Handle { get; }

        public void Dispose()
        {
            disposed = true;
            Handle.Dispose();
        }

        // A handle that is on loan stays open after Dispose, so it cannot tell.
        internal void RequireNotDisposed() => Require.NotDisposed(disposed, nameof(Polygon));
    }
}
