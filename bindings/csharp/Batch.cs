using System;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>
    /// Points, segments or triangles in the caller's arrays. Each test takes shape i of A with
    /// shape i of B. The counts must match, unless one is 1: that shape meets all of the other.
    /// </summary>
    public readonly unsafe struct Batch
    {
        private readonly ShapeKind kind;
        private readonly VectorArray vertices;
        private readonly int[] indices;
        private readonly int xAxis;
        private readonly int yAxis;

        private Batch(ShapeKind kind, VectorArray vertices, int[] indices, int xAxis, int yAxis)
        {
            int corners = indices?.Length ?? vertices.Count;
            if (corners % (int)kind != 0)
            {
                throw new ArgumentException($"{corners} corners are not shapes of {(int)kind}.");
            }
            Count = corners / (int)kind;
            this.kind = kind;
            this.vertices = vertices;
            this.indices = indices;
            this.xAxis = xAxis;
            this.yAxis = yAxis;
        }

        private enum Question
        {
            Relate,
            Intersects,
            InteriorsMeet,
        }

        /// <summary>Of shapes.</summary>
        public int Count { get; }

        /// <summary>With no indices, the vertices are taken in order.</summary>
        public static Batch Points(VectorArray vertices, int[] indices = null) =>
            new Batch(ShapeKind.Point, vertices, indices, 0, 1);

        public static Batch Segments(VectorArray vertices, int[] indices = null) =>
            new Batch(ShapeKind.Segment, vertices, indices, 0, 1);

        public static Batch Triangles(VectorArray vertices, int[] indices = null) =>
            new Batch(ShapeKind.Triangle, vertices, indices, 0, 1);

        /// <summary>Which numbers of a vector are x and y: (0, 2) is the XZ plane.</summary>
        public Batch OnAxes(int x, int y)
        {
            Require.Within(x, 0, int.MaxValue - 1, nameof(x));
            Require.Within(y, 0, int.MaxValue - 1, nameof(y));
            return new Batch(kind, vertices, indices, x, y);
        }

        public static void Relate(Batch a, Batch b, Relation[] answers)
        {
            fixed (Relation* at = Require.NotNull(answers, nameof(answers)))
            {
                Ask(Question.Relate, a, b, (byte*)at, answers.Length);
            }
        }

        public static void Intersects(Batch a, Batch b, bool[] answers) =>
            Ask(Question.Intersects, a, b, answers);

        public static void InteriorsMeet(Batch a, Batch b, bool[] answers) =>
            Ask(Question.InteriorsMeet, a, b, answers);

        public static void Locate(Shape shape, Batch points, Location[] answers)
        {
            RequireRoom(Require.NotNull(answers, nameof(answers)).Length, points.Count);
            NativeShape native;
            NativeBatch batch;
            NativeError error;
            fixed (Location* at = answers)
            fixed (int* indicesAt = points.indices)
            {
                using (shape.Lend(&native))
                using (points.Lock(indicesAt, &batch))
                {
                    Check(ov2_batch_locate(&native, &batch, (byte*)at, &error), &error);
                }
            }
        }

        /// <summary>
        /// As Geometry.PenetrationOf, for shape i of A and shape i of B, of any kinds. With a
        /// count, only the first so many are used.
        /// </summary>
        public static void PenetrationsOf(
            Shape[] a, Shape[] b, Penetration[] answers, int? count = null)
        {
            int used = Require.Count(a, count, nameof(a));
            Require.Length(Require.Count(b, count, nameof(b)), used, nameof(b));
            RequireRoom(Require.NotNull(answers, nameof(answers)).Length, used);
            NativeError error;
            using (ShapeLoans loans = ShapeLoans.WithRoom(2 * used))
            {
                loans.Lend(a, used, 0);
                loans.Lend(b, used, used);
                fixed (NativeShape* shapes = loans.Shapes)
                fixed (Penetration* at = answers)
                {
                    int status =
                        ov2_batch_penetration(shapes, shapes + used, (IntPtr)used, at, &error);
                    Check(status, &error);
                }
            }
        }

        private static void Ask(Question question, Batch a, Batch b, bool[] answers)
        {
            fixed (bool* at = Require.NotNull(answers, nameof(answers)))
            {
                Ask(question, a, b, (byte*)at, answers.Length);
            }
        }

        private static void Ask(Question question, Batch a, Batch b, byte* answers, int room)
        {
            RequireRoom(room, a.Count == 1 ? b.Count : a.Count);
            NativeBatch first, second;
            NativeError error;
            fixed (int* indicesOfA = a.indices, indicesOfB = b.indices)
            {
                using (a.Lock(indicesOfA, &first))
                using (b.Lock(indicesOfB, &second))
                {
                    int status = question == Question.Relate
                        ? ov2_batch_relate(&first, &second, answers, &error)
                        : question == Question.Intersects
                        ? ov2_batch_intersects(&first, &second, answers, &error)
                        : ov2_batch_interiors_meet(&first, &second, answers, &error);
                    Check(status, &error);
                }
            }
        }

        private static void RequireRoom(int room, int count)
        {
            if (room < count)
            {
                throw new ArgumentException($"There are {count} answers, but room for {room}.");
            }
        }

        private Pin Lock(int* pinnedIndices, NativeBatch* native)
        {
            Pin pin = vertices.Lock(Math.Max(xAxis, yAxis) + 1, nameof(vertices), out IntPtr data);
            *native = new NativeBatch
            {
                Kind = kind,
                Type = vertices.Type,
                Count = (IntPtr)Count,
                X = data + (xAxis * vertices.NumberSize),
                Y = data + (yAxis * vertices.NumberSize),
                Stride = (IntPtr)Math.Max(vertices.Stride, vertices.NumberSize), // 0 in a default
                Indices = (IntPtr)pinnedIndices,
                VertexCount = (IntPtr)vertices.Count,
            };
            return pin;
        }
    }
}
