using System;
using System.Collections.Generic;

namespace Overlap2d
{
    public enum RepairEditKind
    {
        /// <summary>
        /// Each of Corners gets the new vertex at the same place in Vertices: a copy of the one
        /// that it had, with all its attributes. They are numbered on from the mesh's last.
        /// </summary>
        SplitVertices = 0,
        /// <summary>Each of Vertices goes to its place in Positions.</summary>
        MoveVertices = 1,
        /// <summary>By Move, and nothing else with it.</summary>
        MoveInstance = 2,
        DeleteFaces = 3,
    }

    public enum RepairReason
    {
        /// <summary>Other faces draw the same.</summary>
        Duplicate = 0,
        /// <summary>The faces lie between parts that touch.</summary>
        Inner = 1,
        /// <summary>It is lifted, so that it wins.</summary>
        Decal = 2,
        /// <summary>The lesser of surfaces in one plane.</summary>
        Lesser = 3,
        /// <summary>Another move would have brought it into a contest.</summary>
        MakesWay = 4,
    }

    /// <summary>
    /// Faces, corners and vertices have the numbers that the scene gave them. A list that the kind
    /// does not use is empty.
    /// </summary>
    public sealed class RepairEdit
    {
        // Its pointers are dead once the constructor has returned.
        private readonly NativeEdit values;

        internal RepairEdit(NativeEdit native, AuditReport before, int[] reversedCornersOrNull)
        {
            values = native;
            Finding = before.Findings[native.Finding];
            Faces = Integers(native.Faces);
            Corners = Array.ConvertAll(
                Integers(native.Corners), corner => reversedCornersOrNull?[corner] ?? corner);
            Vertices = Integers(native.Vertices);
            Positions = Points(native.Positions);
        }

        public RepairEditKind Kind => values.Kind;
        public RepairReason Reason => values.Reason;

        /// <summary>One of those that it serves, in the plan's Before.</summary>
        public Finding Finding { get; }

        public int Mesh => values.Mesh;

        /// <summary>-1 unless it is what moves.</summary>
        public int Instance => values.Instance;

        /// <summary>Ascending.</summary>
        public IReadOnlyList<int> Faces { get; }

        /// <summary>Places in the mesh's Indices, also if it is Reversed.</summary>
        public IReadOnlyList<int> Corners { get; }

        public IReadOnlyList<int> Vertices { get; }

        /// <summary>In the mesh's space, rounded as they will be stored.</summary>
        public IReadOnlyList<Vec3> Positions { get; }

        /// <summary>In the world.</summary>
        public Vec3 Move => values.Move;

        /// <summary>In metres, of any point that it moves in any placement.</summary>
        public double LargestMove => values.LargestMove;

        private unsafe int[] Integers(IntPtr from)
        {
            int[] copy = new int[from == IntPtr.Zero ? 0 : (int)values.Count];
            for (int i = 0; i < copy.Length; i++)
            {
                copy[i] = ((int*)from)[i];
            }
            return copy;
        }

        private unsafe Vec3[] Points(IntPtr from)
        {
            var copy = new Vec3[from == IntPtr.Zero ? 0 : (int)values.Count];
            for (int i = 0; i < copy.Length; i++)
            {
                copy[i] = ((Vec3*)from)[i];
            }
            return copy;
        }
    }
}
