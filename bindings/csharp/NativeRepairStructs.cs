using System;
using System.Runtime.InteropServices;

// The structs of repair.h, mirrored as in NativeStructs.cs. In an int, -1 is OV2_NONE.
namespace Overlap2d
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeMeshLimits
    {
        internal IntPtr Size;
        internal byte NoMoves, NoSplits, NoDeletions, AsFloats, HasRange;
        internal Vec3 Low, High, Step;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeInstanceLimits
    {
        internal IntPtr Size;
        internal byte NoMoves;
        internal IntPtr Skinning;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeRepairOptions
    {
        internal IntPtr Size;
        internal double MaxMove;
        internal IntPtr Meshes, Instances;
        internal NativeHook Filter;
        internal IntPtr Before;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEdit
    {
        internal RepairEditKind Kind;
        internal RepairReason Reason;
        internal int Finding, Mesh, Instance;
        internal IntPtr Count, Faces, Corners, Vertices, Positions;
        internal Vec3 Move;
        internal double LargestMove;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeLeftover
    {
        internal int Finding;
        internal RepairObstacle Obstacle;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativePlanSummary
    {
        internal IntPtr Mended, Left, Edits;
        internal IntPtr MovedVertices, SplitVertices, MovedInstances, DeletedFaces;
        internal double LargestMove, MaxMove;
    }
}
