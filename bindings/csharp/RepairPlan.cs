using System;
using System.Collections.Generic;
using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>Why a finding was left.</summary>
    public enum RepairObstacle
    {
        /// <summary>The limits let none of its surfaces change.</summary>
        Fixed = 0,
        /// <summary>It needs more than MaxMove.</summary>
        TooFar = 1,
        /// <summary>So does one step of its positions, or that leaves their range.</summary>
        TooCoarse = 2,
        /// <summary>Its surfaces share vertices, or are one face.</summary>
        Joined = 3,
        /// <summary>Each move that was tried made another fault.</summary>
        Crowded = 4,
    }

    public sealed class RepairLeftover
    {
        internal RepairLeftover(NativeLeftover native, AuditReport before)
        {
            Finding = before.Findings[native.Finding];
            Obstacle = native.Obstacle;
        }

        public Finding Finding { get; }
        public RepairObstacle Obstacle { get; }
    }

    /// <summary>It is plain managed data, with nothing to dispose.</summary>
    public sealed class RepairPlan
    {
        private readonly NativePlanSummary summary;

        internal unsafe RepairPlan(IntPtr plan, AuditScene scene)
        {
            summary = *ov2_plan_summary_of(plan);
            Before = new AuditReport(ov2_plan_before(plan));
            var edits = new RepairEdit[(int)summary.Edits];
            var cornersOf = new Dictionary<AuditMesh, int[]>();
            for (int i = 0; i < edits.Length; i++)
            {
                NativeEdit edit = *ov2_plan_edit(plan, (IntPtr)i);
                AuditMesh mesh = scene.Meshes[edit.Mesh];
                if (!cornersOf.TryGetValue(mesh, out int[] corners) &&
                    mesh.Reversed && edit.Kind == RepairEditKind.SplitVertices)
                {
                    cornersOf[mesh] = corners = ScenePins.ReversedCorners(mesh);
                }
                edits[i] = new RepairEdit(edit, Before, corners);
            }
            var leftovers = new RepairLeftover[(int)summary.Left];
            for (int i = 0; i < leftovers.Length; i++)
            {
                leftovers[i] = new RepairLeftover(*ov2_plan_leftover(plan, (IntPtr)i), Before);
            }
            Edits = edits;
            Leftovers = leftovers;
        }

        /// <summary>In the order in which to apply them, which is that of their kinds.</summary>
        public IReadOnlyList<RepairEdit> Edits { get; }

        public IReadOnlyList<RepairLeftover> Leftovers { get; }

        /// <summary>The z-fight check of the scene as it was given.</summary>
        public AuditReport Before { get; }

        /// <summary>Of findings.</summary>
        public int Mended => (int)summary.Mended;

        public long MovedVertices => (long)summary.MovedVertices;
        public long SplitVertices => (long)summary.SplitVertices;
        public long MovedInstances => (long)summary.MovedInstances;
        public long DeletedFaces => (long)summary.DeletedFaces;

        /// <summary>In metres.</summary>
        public double LargestMove => summary.LargestMove;

        /// <summary>The limit that was used.</summary>
        public double MaxMove => summary.MaxMove;
    }
}
