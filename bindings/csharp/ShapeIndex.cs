using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>What counts as meeting.</summary>
    public enum MeetingRule
    {
        /// <summary>As Geometry.Intersects.</summary>
        AnyPoint = 0,
        /// <summary>As Geometry.InteriorsMeet.</summary>
        Interiors = 1,
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ShapePair
    {
        public readonly int A;
        public readonly int B;

        public override string ToString() => FormattableString.Invariant($"({A}, {B})");
    }

    /// <summary>
    /// Finds, exactly, which of many shapes meet each other or a given shape. They are known by
    /// their places in the array last set. Lists that are passed in are cleared and filled, in no
    /// useful order. Threads may query at once; the other calls are for one thread at a time.
    /// </summary>
    public sealed unsafe class ShapeIndex : IDisposable
    {
        [ThreadStatic] private static int[] spare;

        private readonly OwnedHandle handle;

        public ShapeIndex()
        {
            IntPtr made;
            Check(ov2_index_create(null, &made));
            handle = new OwnedHandle(made, ov2_index_free);
        }

        public int Count { get; private set; }

        public void Dispose() => handle.Dispose();

        /// <summary>
        /// Replaces the contents with all the shapes, or the first so many, and keeps their
        /// polygons. If the library refuses one, the index is empty.
        /// </summary>
        public void Set(Shape[] shapes, int? count = null)
        {
            int used = Require.Count(shapes, count, nameof(shapes));
            NativeError error;
            using (new Loan(handle))
            using (ShapeLoans loans = ShapeLoans.WithRoom(used))
            {
                loans.Lend(shapes, used, 0);
                fixed (NativeShape* natives = loans.Shapes)
                {
                    int status = ov2_index_set(handle, natives, (IntPtr)used, &error);
                    KeepPolygons(shapes, status == 0 ? used : 0);
                    Check(status, &error);
                }
            }
        }

        /// <summary>Each pair that meets, once, with A less than B.</summary>
        public void Pairs(List<ShapePair> pairs, MeetingRule rule = MeetingRule.AnyPoint) =>
            FindPairs(null, pairs, rule);

        /// <summary>Each A of this index with each B of the other that it meets.</summary>
        public void Pairs(
            ShapeIndex other, List<ShapePair> pairs, MeetingRule rule = MeetingRule.AnyPoint) =>
            FindPairs(Require.NotNull(other, nameof(other)).handle, pairs, rule);

        public void Query(Shape shape, List<int> found, MeetingRule rule = MeetingRule.AnyPoint)
        {
            Require.NotNull(found, nameof(found));
            spare = spare ?? Array.Empty<int>();
            int count = FindInto(spare, shape, rule);
            if (count > spare.Length)
            {
                spare = new int[Math.Max(count, 2 * spare.Length)];
                FindInto(spare, shape, rule);
            }
            found.Clear();
            for (int i = 0; i < count; i++)
            {
                found.Add(spare[i]);
            }
        }

        private void KeepPolygons(Shape[] shapes, int count)
        {
            for (int i = 0; i < Math.Max(count, Count); i++)
            {
                handle.Keep((ulong)i, i < count ? shapes[i].Outline : null);
            }
            Count = count;
        }

        private int FindInto(int[] found, Shape shape, MeetingRule rule)
        {
            NativeShape native;
            NativeError error;
            IntPtr count;
            fixed (int* at = found)
            {
                using (shape.Lend(&native))
                {
                    int status = ov2_index_query(
                        handle, &native, rule, at, (IntPtr)found.Length, &count, &error);
                    Check(status, &error);
                }
            }
            return (int)count;
        }

        private void FindPairs(OwnedHandle otherOrNull, List<ShapePair> pairs, MeetingRule rule)
        {
            Require.NotNull(pairs, nameof(pairs));
            NativeError error;
            IntPtr found, count;
            using (new Loan(handle))
            using (new Loan(otherOrNull))
            {
                IntPtr other = otherOrNull?.DangerousGetHandle() ?? IntPtr.Zero;
                Check(ov2_index_pairs(handle, other, rule, &found, &count, &error), &error);
                pairs.Clear();
                for (int i = 0; i < (int)count; i++)
                {
                    pairs.Add(((ShapePair*)found)[i]);
                }
            }
        }
    }
}
