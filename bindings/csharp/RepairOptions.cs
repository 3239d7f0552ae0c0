using System;
using System.Collections.Generic;

namespace Overlap2d
{
    public sealed class RepairOptions
    {
        /// <summary>
        /// The metres that any point may move. 0 means fifty base gaps, or five times a camera's
        /// cure if that is more.
        /// </summary>
        public double MaxMove { get; set; }

        /// <summary>One for each of the scene's meshes; or none, for no limits.</summary>
        public List<RepairMeshLimits> Meshes { get; } = new List<RepairMeshLimits>();

        /// <summary>The same for its instances.</summary>
        public List<RepairInstanceLimits> Instances { get; } = new List<RepairInstanceLimits>();

        /// <summary>
        /// Is asked about each finding of the scene and of each trial, on the calling thread. What
        /// it throws, the call throws. With null, the errors are mended.
        /// </summary>
        public Predicate<Finding> MustMend { get; set; }

        /// <summary>All but the filter.</summary>
        internal unsafe NativeRepairOptions ToNative(AuditScene scene, ScenePins pins)
        {
            Require.Length(
                Meshes.Count, Meshes.Count == 0 ? 0 : scene.Meshes.Count, nameof(Meshes));
            Require.Length(
                Instances.Count, Instances.Count == 0 ? 0 : scene.Instances.Count,
                nameof(Instances));
            for (int i = 0; i < Instances.Count; i++)
            {
                long numbers = 9L * scene.Instances[i].Positions.Count;
                Require.Length(
                    Instances[i]?.Skinning?.Length ?? numbers, numbers, $"instance {i}, Skinning");
            }
            return new NativeRepairOptions
            {
                Size = (IntPtr)sizeof(NativeRepairOptions),
                MaxMove = MaxMove,
                Meshes = pins.LockEach(Meshes, "limits of mesh", (one, _) => one.ToNative()),
                Instances =
                    pins.LockEach(Instances, "limits of instance", (one, _) => one.ToNative(pins)),
            };
        }
    }

    /// <summary>What the caller can do to one mesh. Lengths are in the mesh's own space.</summary>
    public sealed class RepairMeshLimits
    {
        public bool NoMoves { get; set; }
        public bool NoSplits { get; set; }
        public bool NoDeletions { get; set; }

        /// <summary>Positions are stored as floats, though they were given as doubles.</summary>
        public bool AsFloats { get; set; }

        /// <summary>A vertex must stay between Low and High.</summary>
        public bool HasRange { get; set; }

        public Vec3 Low { get; set; }
        public Vec3 High { get; set; }

        /// <summary>A vertex moves by whole steps, as when quantised; 0 for any amount.</summary>
        public Vec3 Step { get; set; }

        internal unsafe NativeMeshLimits ToNative() => new NativeMeshLimits
        {
            Size = (IntPtr)sizeof(NativeMeshLimits),
            NoMoves = Convert.ToByte(NoMoves),
            NoSplits = Convert.ToByte(NoSplits),
            NoDeletions = Convert.ToByte(NoDeletions),
            AsFloats = Convert.ToByte(AsFloats),
            HasRange = Convert.ToByte(HasRange),
            Low = Low,
            High = High,
            Step = Step,
        };
    }

    public sealed class RepairInstanceLimits
    {
        public bool NoMoves { get; set; }

        /// <summary>
        /// For an instance with positions of its own: three rows of three for each vertex, which
        /// take a move of the mesh's vertex to that of the instance's. Null if they move alike.
        /// </summary>
        public double[] Skinning { get; set; }

        internal unsafe NativeInstanceLimits ToNative(ScenePins pins) => new NativeInstanceLimits
        {
            Size = (IntPtr)sizeof(NativeInstanceLimits),
            NoMoves = Convert.ToByte(NoMoves),
            Skinning = pins.Lock(Skinning),
        };
    }
}
